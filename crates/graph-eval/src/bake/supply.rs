//! The bakes of one program, and the way to run its tape with every tile that it reads.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::reader::{Reader, Wants};
use super::schedule::{Progress, Schedule, Stop};
use super::tiles::{TILE_SIDE, Tiles, covering, places};
use super::{Bake, Cache};
use crate::cpu::Pixels;
use crate::limits;
use crate::plane::{Plane, Rect, threads};

/// One sample in this many along each axis finds every tile, even where the picture is shrunk a few times.
const SPARSE_STEP: usize = TILE_SIDE as usize / 4;
/// Past this many, the tiles at hand are let go before more are added.
const MOST_TILES_AT_HAND: usize = 4096;

#[derive(Debug)]
pub(crate) struct Supply {
    pub(crate) bakes: Vec<Arc<Bake>>,
    cache: Arc<Cache>,
    /// The tiles that were read last, so that reading them again asks nothing of the cache.
    at_hand: Mutex<Arc<Tiles>>,
    /// Held while baking, so that threads which want the same tiles make them once.
    turn: Mutex<()>,
}

/// A few of the columns or rows, with the first and the last.
pub(crate) fn sparse<T: Copy>(all: &[T]) -> Vec<T> {
    all.iter().step_by(SPARSE_STEP).chain(all.get(1..).and_then(<[T]>::last)).copied().collect()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Supply {
    pub(crate) fn new(bakes: Vec<Arc<Bake>>, cache: &Arc<Cache>) -> Self {
        Self { bakes, cache: Arc::clone(cache), at_hand: Mutex::default(), turn: Mutex::default() }
    }

    /// Calls `run` until it has missed no tile, and gives its last result.
    pub(crate) fn run<T>(&self, mut run: impl FnMut(&dyn Pixels) -> T) -> T {
        let mut tiles = Arc::clone(&lock(&self.at_hand));
        loop {
            let (result, misses) = Reader::run(&self.bakes, &tiles, &mut run);
            if misses.is_empty() {
                return result;
            }
            let more = self.make_surely(misses);
            self.keep_at_hand(&more);
            Arc::make_mut(&mut tiles).extend(more);
        }
    }

    /// Makes the tiles that `survey` reads. The cache finds them for as long as the result is kept.
    pub(crate) fn prepare(
        &self,
        survey: impl FnOnce(&dyn Pixels),
        progress: Progress,
    ) -> Result<Tiles, Stop> {
        self.or_piecemeal(self.make(self.wants(survey), limits::BAKE_BYTES, progress))
    }

    /// Optional filters stand in the way of no size. They are then baked a piece at a time, as they are read.
    fn or_piecemeal<T: Default>(&self, outcome: Result<T, Stop>) -> Result<T, Stop> {
        match outcome {
            Err(Stop::TooLarge { .. }) if self.bakes.iter().all(|bake| bake.is_optional) => Ok(T::default()),
            outcome => outcome,
        }
    }

    /// The most memory that [`prepare`](Self::prepare) would take with nothing in the cache. It bakes nothing.
    pub(crate) fn peak_bytes(&self, survey: impl FnOnce(&dyn Pixels)) -> Result<u64, Stop> {
        let cache = Cache::default();
        let schedule = Schedule::new(self.wants(survey), &cache, limits::BAKE_BYTES);
        self.or_piecemeal(
            schedule.map(|schedule| schedule.bytes_alive().map(|(_, bytes)| bytes).fold(0, u64::max)),
        )
    }

    pub(crate) fn keep_at_hand(&self, tiles: &Tiles) {
        let mut at_hand = lock(&self.at_hand);
        if tiles.keys().all(|id| at_hand.contains_key(id)) {
            return;
        }
        if at_hand.len() > MOST_TILES_AT_HAND {
            *at_hand = Arc::default();
        }
        Arc::make_mut(&mut at_hand).extend(tiles.iter().map(|(&id, tile)| (id, Arc::clone(tile))));
    }

    /// Some tiles, each given by its bake's place, its time and its own place.
    #[cfg(feature = "gpu")]
    pub(crate) fn tiles(&self, wanted: impl Iterator<Item = (usize, f32, [i32; 2])>) -> Tiles {
        let mut wants = Wants::default();
        wanted.for_each(|(bake, time, place)| {
            wants.add(&self.bakes[bake], self.bakes[bake].tile_id(time, place))
        });
        self.make_surely(wants)
    }

    /// The tiles that `survey` reads, as [`tiles`](Self::tiles) takes them. It has the same bakes as `surveyed`.
    #[cfg(feature = "gpu")]
    pub(crate) fn read_by(
        &self,
        surveyed: &Self,
        survey: impl Fn(&dyn Pixels),
    ) -> Vec<(usize, f32, [i32; 2])> {
        // Where it reads may depend on what it has read.
        let mut tiles = Tiles::new();
        while let Some(misses) =
            Some(Reader::run(&surveyed.bakes, &tiles, &survey).1).filter(|misses| !misses.is_empty())
        {
            tiles.extend(surveyed.make_surely(misses));
        }
        let mut read = Vec::new();
        for (index, bake) in self.bakes.iter().enumerate() {
            let own = tiles.keys().filter(|id| id.bake == bake.key);
            read.extend(own.map(|id| (index, f32::from_bits(id.time), id.place)));
        }
        read
    }

    /// A plane for each channel of some pixels of a still bake.
    pub(crate) fn planes(&self, bake: usize, rect: Rect) -> Result<Vec<Plane>, Stop> {
        let (bake, mut wants) = (&self.bakes[bake], Wants::default());
        places(covering(rect)).for_each(|place| wants.add(bake, bake.tile_id(0.0, place)));
        let tiles = self.make(wants, limits::BAKE_BYTES, &|_| ControlFlow::Continue(()))?;
        Ok((0..bake.channels).map(|channel| bake.plane(&tiles, 0.0, channel, rect)).collect())
    }

    fn wants(&self, survey: impl FnOnce(&dyn Pixels)) -> Wants {
        Reader::run(&self.bakes, &Tiles::new(), survey).1
    }

    /// For a caller that cannot fail, and so asks for little at a time.
    fn make_surely(&self, wants: Wants) -> Tiles {
        self.make(wants, u64::MAX, &|_| ControlFlow::Continue(())).expect("nothing is there to stop it")
    }

    fn make(&self, wants: Wants, most_bytes: u64, progress: Progress) -> Result<Tiles, Stop> {
        let _turn = (!threads::is_in_pool()).then(|| lock(&self.turn));
        Schedule::new(wants, &self.cache, most_bytes)?.run(progress)
    }
}
