//! The jobs that make some tiles, in an order that lets each tile go as soon as its last reader has run.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::job::Job;
use super::reader::{Want, Wants};
use super::tiles::{TILE_SIDE, TileId, Tiles, single};
use super::{Bake, Cache};
use crate::plane::Rect;

/// A job covers a *block* at most. Large ones spend less on the margin that the filter reaches, and small ones take less
/// memory.
const BLOCK_SIDES: [u32; 2] = [1024, 2048];
const REACHES_A_BLOCK: u32 = 8;

/// It is told the share that is done, from any thread.
pub(crate) type Progress<'a> = &'a (dyn Fn(f32) -> ControlFlow<()> + Sync);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stop {
    Cancelled,
    /// The bakes would be past the limit once this node's is made.
    TooLarge {
        node: usize,
    },
}

pub(super) struct Schedule<'c> {
    cache: &'c Cache,
    /// The last runs first.
    jobs: Vec<Job>,
    held: Tiles,
    /// For each tile, how many jobs are yet to read it. The caller counts as one.
    readers: HashMap<TileId, u32>,
}

impl<'c> Schedule<'c> {
    /// It refuses to hold more than `most_bytes` at once.
    pub(super) fn new(mut wants: Wants, cache: &'c Cache, most_bytes: u64) -> Result<Self, Stop> {
        let (readers, asked) =
            (wants.ids().map(|id| (id, 1)).collect(), Vec::from_iter(wants.0.keys().copied()));
        let mut schedule = Self { cache, jobs: Vec::new(), held: Tiles::new(), readers };
        while let Some((key, Want { bake, time, places })) = wants.0.pop_last() {
            if places.len() as u64 * bake.tile_bytes() > most_bytes {
                return Err(Stop::TooLarge { node: bake.recipe.node.index });
            }
            let wanted = places.into_iter().map(|place| bake.tile_id(time, place)).collect();
            let missing =
                Vec::from_iter(cache.find(&bake, wanted, &mut schedule.held).iter().map(|id| id.place));
            if missing.is_empty() {
                continue;
            }
            let reach = bake.recipe.with_settings(time, |baking| bake.recipe.reach(baking));
            for tiles in areas(&bake, &missing, reach, asked.contains(&key)).into_iter().rev() {
                let (job, inputs) = Job::new(&bake, time, tiles, reach);
                job.reads.iter().for_each(|&id| *schedule.readers.entry(id).or_default() += 1);
                schedule.jobs.push(job);
                wants.merge(inputs);
            }
        }
        let too_large = schedule.bytes_alive().find(|&(_, bytes)| bytes > most_bytes);
        too_large
            .map(|(job, _)| job.bake.recipe.node.index)
            .map_or(Ok(schedule), |node| Err(Stop::TooLarge { node }))
    }

    /// Each job in turn, with the memory that is taken while it runs.
    pub(super) fn bytes_alive(&self) -> impl Iterator<Item = (&Job, u64)> {
        let (mut readers, mut sizes, mut alive) = (self.readers.clone(), HashMap::new(), 0);
        self.jobs.iter().rev().map(move |job| {
            for id in job.makes().filter(|id| readers.contains_key(id)) {
                alive += job.bake.tile_bytes() - sizes.insert(id, job.bake.tile_bytes()).unwrap_or(0);
            }
            let during = alive + job.bytes();
            alive -= finish_reading(&mut readers, job).filter_map(|id| sizes.remove(&id)).sum::<u64>();
            (job, during)
        })
    }

    /// Gives the tiles that were wanted.
    pub(super) fn run(mut self, progress: Progress) -> Result<Tiles, Stop> {
        let (total, mut done) = (self.jobs.iter().map(Job::work).sum::<u64>(), 0);
        while let Some(job) = self.jobs.pop() {
            let overall =
                |share: f32| ((done as f64 + f64::from(share) * job.work() as f64) / total as f64) as f32;
            self.run_job(&job, &|share| progress(overall(share)))?;
            finish_reading(&mut self.readers, &job).for_each(|id| drop(self.held.remove(&id)));
            done += job.work();
        }
        Ok(self.held)
    }

    fn run_job(&mut self, job: &Job, progress: Progress) -> Result<(), Stop> {
        let go_on = || progress(0.0).continue_value().ok_or(Stop::Cancelled);
        go_on()?;
        // Programs that share a store each want their own part of other bakes, but all of a whole-image one.
        let is_whole = job.bake.recipe.is_whole();
        let _turn = if is_whole { self.cache.wait_for_turn(&job.bake, job.time, &go_on)? } else { None };
        if is_whole && self.finds_made_meanwhile(job) {
            return Ok(());
        }
        let supply = |wants| Schedule::new(wants, self.cache, u64::MAX)?.run(&|_| progress(0.0));
        let made = job.run(&self.held, supply, progress)?;
        self.cache.keep(&job.bake, &made);
        self.held.extend(made.into_iter().filter(|(id, _)| self.readers.contains_key(id)));
        Ok(())
    }

    /// Takes the tiles that a job is for from the cache, and tells whether it had them all.
    fn finds_made_meanwhile(&mut self, job: &Job) -> bool {
        let wanted =
            job.makes().filter(|id| self.readers.contains_key(id) && !self.held.contains_key(id)).collect();
        self.cache.find(&job.bake, wanted, &mut self.held).is_empty()
    }
}

/// The tiles of which a job was the last reader.
fn finish_reading<'a>(readers: &'a mut HashMap<TileId, u32>, job: &'a Job) -> impl Iterator<Item = TileId> {
    job.reads.iter().copied().filter(|id| {
        let left = readers.get_mut(id).map(|count| (*count -= 1, *count).1);
        left == Some(0) && readers.remove(id).is_some()
    })
}

/// The rectangles of tiles to make so that there are the `missing` ones, from the top down.
///
/// A caller who `asked` for a few will soon ask for their neighbours, and each would pay for the whole margin.
fn areas(bake: &Arc<Bake>, missing: &[[i32; 2]], reach: [i32; 2], asked: bool) -> Vec<Rect> {
    if bake.recipe.is_whole() {
        return vec![bake.all_tiles()];
    }
    let in_tiles = |pixels: u32| (pixels.next_power_of_two() as i32 / TILE_SIDE).max(1);
    let [least, most] = BLOCK_SIDES;
    let block =
        reach.map(|reach| in_tiles((REACHES_A_BLOCK * reach as u32).clamp(least, most).max(reach as u32)));
    let margin = |axis: usize| (bake.chain_reach[axis] * bake.recipe.layout.density[axis]) as u32;
    let grain = [0, 1].map(|axis| in_tiles(margin(axis).min(least)));
    let grain = if asked && (missing.len() as i32) < grain[0] * grain[1] { grain } else { [1; 2] };

    let mut blocks = BTreeMap::<[i32; 2], Rect>::new();
    for &place in missing {
        let start = [0, 1].map(|axis| place[axis].div_euclid(grain[axis]) * grain[axis]);
        let tiles = single(start).union(single([0, 1].map(|axis| start[axis] + grain[axis] - 1)));
        let area = blocks.entry([1, 0].map(|axis| place[axis].div_euclid(block[axis]))).or_insert(tiles);
        *area = area.union(tiles);
    }
    blocks.into_values().collect()
}
