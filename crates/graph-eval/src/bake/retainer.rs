//! Keeps whole-image bakes alive through a render of many files, however large they are.
//!
//! Any other bake is made again a piece at a time. One missing tile of these costs the whole filter.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Bake;
use super::tiles::{Tile, TileId};
use crate::limits;
use crate::passes::Key;

/// The cache finds what this holds. Of a bake that moves, it holds the latest frame.
#[derive(Default)]
pub(crate) struct Retainer(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    /// The bakes that are yet to be read.
    expected: Vec<Arc<Bake>>,
    held: HashMap<Key, Vec<Tile>>,
}

impl Retainer {
    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// From now on it holds only what these bakes need.
    #[cfg(feature = "files")]
    pub(crate) fn expect_reads_of(&self, bakes: Vec<Arc<Bake>>) {
        let mut contents = self.lock();
        contents.expected = bakes;
        contents.release_needless();
    }

    /// Every tile of a bake that has just been made.
    pub(super) fn offer(&self, bake: Key, tiles: &[(TileId, Tile)]) {
        let mut contents = self.lock();
        contents.held.insert(bake, tiles.iter().map(|(_, tile)| Arc::clone(tile)).collect());
        contents.release_needless();
        let bytes: u64 = contents.held.values().flatten().map(|tile| size_of_val(&**tile) as u64).sum();
        if bytes > limits::BAKE_BYTES {
            contents.held.remove(&bake);
        }
    }
}

impl Contents {
    /// What a held bake was made from is done with, but for the still bakes that its next frame will read.
    fn release_needless(&mut self) {
        let mut pending: Vec<(&Bake, bool)> = self.expected.iter().map(|bake| (&**bake, false)).collect();
        let (mut visited, mut needed) = (HashSet::new(), HashSet::new());
        while let Some((bake, is_for_next_frame)) = pending.pop() {
            if !visited.insert((bake.key, is_for_next_frame)) {
                continue;
            }
            if !(is_for_next_frame && bake.is_animated) {
                needed.insert(bake.key);
            }
            let is_held = self.held.contains_key(&bake.key);
            if !is_held || bake.is_animated {
                pending.extend(bake.upstream.iter().map(|input| (&**input, is_for_next_frame || is_held)));
            }
        }
        self.held.retain(|key, _| needed.contains(key));
    }
}
