//! Hands a tape the pixels that there are, and notes the tiles that it misses.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use noise_core::internal::{Input, mix_seed};

use super::Bake;
use super::tiles::{TILE_PIXELS, TILE_SIDE, TileId, Tiles};
use crate::cpu::{Pixels, Read};
use crate::passes::Key;

/// Samples whose four pixels are fetched before they are blended.
const BATCH: usize = 64;

/// The tiles that are wanted, by bake and time. Those upstream come first.
#[derive(Default)]
pub(super) struct Wants(pub(super) BTreeMap<(usize, Key, u32), Want>);

pub(super) struct Want {
    pub(super) bake: Arc<Bake>,
    pub(super) time: f32,
    pub(super) places: BTreeSet<[i32; 2]>,
}

impl Wants {
    pub(super) fn add(&mut self, bake: &Arc<Bake>, id: TileId) {
        let new = || Want { bake: Arc::clone(bake), time: f32::from_bits(id.time), places: BTreeSet::new() };
        self.0.entry((bake.depth, id.bake, id.time)).or_insert_with(new).places.insert(id.place);
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (key, want) in other.0 {
            match self.0.get_mut(&key) {
                Some(known) => known.places.extend(want.places),
                None => _ = self.0.insert(key, want),
            }
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = TileId> {
        self.0.values().flat_map(|want| want.places.iter().map(|&place| want.bake.tile_id(want.time, place)))
    }
}

/// 0 and 1 at random, so that a warp by a missing picture shows how far it may push.
#[derive(Default)]
pub(crate) struct StandIns(Cell<u32>);

impl StandIns {
    pub(crate) fn draw(&self) -> f32 {
        (mix_seed(self.0.replace(self.0.get().wrapping_add(1))) & 1) as f32
    }
}

pub(super) struct Reader<'a> {
    bakes: &'a [Arc<Bake>],
    tiles: &'a Tiles,
    misses: RefCell<Wants>,
    stand_ins: StandIns,
}

impl<'a> Reader<'a> {
    /// What `run` gives, and the tiles that it read and are not among `tiles`. If there are any, it is wrong.
    pub(super) fn run<T>(
        bakes: &'a [Arc<Bake>],
        tiles: &'a Tiles,
        run: impl FnOnce(&dyn Pixels) -> T,
    ) -> (T, Wants) {
        let reader = Self { bakes, tiles, misses: RefCell::default(), stand_ins: StandIns::default() };
        (run(&reader), reader.misses.into_inner())
    }
}

impl Pixels for Reader<'_> {
    fn read(&self, channel: usize, at: &Read<Input>, out: &mut [f32]) {
        let (bake, time) = (&self.bakes[at.bake.get(0) as usize], at.time.get(0));
        // An opaque colour has no alpha, and another variant of it may.
        if channel >= bake.channels {
            return out.fill(1.0);
        }
        let mut source = Channel { reader: self, bake, time, channel, recent: [None; 4] };
        for (first, out) in (0..).step_by(BATCH).zip(out.chunks_mut(BATCH)) {
            let [columns, rows, [left, right], [top, bottom]] =
                [at.columns, at.rows, at.column_weights, at.row_weights]
                    .map(|[a, b]| [a.skip(first), b.skip(first)]);
            source.fetch(columns[0], rows[0], out);
            let is_on_centres = [(left, 1.0), (right, 0.0), (top, 1.0), (bottom, 0.0)]
                .into_iter()
                .all(|(weights, wanted)| is_all(weights, out.len(), wanted));
            if is_on_centres {
                continue;
            }
            let mut others = [[0.0; BATCH]; 3];
            for ((column, row), other) in [(1, 0), (0, 1), (1, 1)].into_iter().zip(&mut others) {
                source.fetch(columns[column], rows[row], &mut other[..out.len()]);
            }
            for (index, out) in out.iter_mut().enumerate() {
                let blend = |a: f32, b: f32| a * left.get(index) + b * right.get(index);
                let (upper, lower) =
                    (blend(*out, others[0][index]), blend(others[1][index], others[2][index]));
                *out = upper * top.get(index) + lower * bottom.get(index);
            }
        }
    }
}

fn is_all(values: Input, len: usize, wanted: f32) -> bool {
    match values {
        Input::Same(value) => value == wanted,
        Input::Each(values) => values[..len].iter().fold(true, |all, &value| all & (value == wanted)),
    }
}

/// Whether each column is the one after the last, as in a picture that is not warped.
fn are_in_a_row(columns: Input, len: usize) -> bool {
    let Input::Each(columns) = columns else { return false };
    columns[1..len].iter().zip(columns).fold(true, |all, (next, column)| all & (next - column == 1.0))
}

/// The place of a pixel's tile, and its index there.
fn locate([x, y]: [i32; 2]) -> ([i32; 2], usize) {
    let within = y.rem_euclid(TILE_SIDE) * TILE_SIDE + x.rem_euclid(TILE_SIDE);
    ([x >> TILE_SIDE.ilog2(), y >> TILE_SIDE.ilog2()], within as usize)
}

/// A tile's place, and one channel of it unless it is missing.
type Found<'a> = ([i32; 2], Option<&'a [f32]>);

struct Channel<'a> {
    reader: &'a Reader<'a>,
    bake: &'a Arc<Bake>,
    time: f32,
    channel: usize,
    /// By whether their column and row are odd, so that the four tiles round a corner are all here.
    recent: [Option<Found<'a>>; 4],
}

impl<'a> Channel<'a> {
    fn fetch(&mut self, columns: Input, rows: Input, out: &mut [f32]) {
        if are_in_a_row(columns, out.len()) && is_all(rows, out.len(), rows.get(0)) {
            return self.copy_row([columns.get(0) as i32, rows.get(0) as i32], out);
        }
        let mut last = None;
        for (index, out) in out.iter_mut().enumerate() {
            let (place, within) = locate([columns.get(index) as i32, rows.get(index) as i32]);
            let tile = match last {
                Some((known, tile)) if known == place => tile,
                _ => last.insert(self.find(place)).1,
            };
            *out = match tile {
                Some(tile) => tile[within],
                None => self.reader.stand_ins.draw(),
            };
        }
    }

    fn copy_row(&mut self, [mut x, y]: [i32; 2], mut out: &mut [f32]) {
        while !out.is_empty() {
            let (place, within) = locate([x, y]);
            let (part, rest) =
                out.split_at_mut(out.len().min((TILE_SIDE - x.rem_euclid(TILE_SIDE)) as usize));
            match self.find(place).1 {
                Some(tile) => part.copy_from_slice(&tile[within..][..part.len()]),
                None => part.fill_with(|| self.reader.stand_ins.draw()),
            }
            (x, out) = (x.wrapping_add(part.len() as i32), rest);
        }
    }

    fn find(&mut self, place: [i32; 2]) -> Found<'a> {
        let recent = &mut self.recent[(place[0] & 1 | (place[1] & 1) << 1) as usize];
        if let Some(found) = recent.filter(|(known, _)| *known == place) {
            return found;
        }
        let id = self.bake.tile_id(self.time, place);
        let tile = self.reader.tiles.get(&id);
        if tile.is_none() && self.bake.has_tile(place) {
            self.reader.misses.borrow_mut().add(self.bake, id);
        }
        *recent.insert((place, tile.map(|tile| &tile[self.channel * TILE_PIXELS..][..TILE_PIXELS])))
    }
}
