//! The tiles of bakes that one dispatch reads, as `pages.wgsl` finds them.
//!
//! They are baked on the CPU. A shader notes each tile that it misses, and runs again once it has them.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::bake::{Supply, TILE_PIXELS, TILE_SIDE, Tiles};

/// For each slot: a key, whether it is taken, and padding.
pub(super) type Miss = [[u32; 4]; 2];
pub(super) const MISS_SLOTS: usize = 8192;
pub(super) const WGSL: &str = include_str!("pages.wgsl");

const _: () = assert!(TILE_SIDE == 64, "`pages.wgsl` counts on it");

/// A bake's place plus 1, the bits of its time, and a tile's column and row.
type PageKey = [u32; 4];

/// The table of pages, and their pixels.
pub type PageContents = (Vec<[[u32; 4]; 2]>, Vec<f32>);

/// Some tiles of a shader's bakes.
pub struct Pages<'s> {
    supply: &'s Supply,
    keys: BTreeSet<PageKey>,
}

impl<'s> Pages<'s> {
    pub(super) fn new(supply: &'s Supply) -> Self {
        Self { supply, keys: BTreeSet::new() }
    }

    /// Each tile is its bake's place, its time and its own place.
    pub(super) fn of(supply: &'s Supply, tiles: Vec<(usize, f32, [i32; 2])>) -> Self {
        let key = |(bake, time, [x, y]): (usize, f32, [i32; 2])| {
            [bake as u32 + 1, time.to_bits(), x.cast_unsigned(), y.cast_unsigned()]
        };
        Self { supply, keys: tiles.into_iter().map(key).collect() }
    }

    /// Equal for equal [contents](Self::contents).
    pub fn id(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.keys.iter().for_each(|&key| (key, self.supply.bakes[parts(key).0].key).hash(&mut hasher));
        hasher.finish()
    }

    /// Returns whether any is new. A position that is no number can ask for a tile that does not exist.
    pub(super) fn add(&mut self, misses: &[Miss]) -> bool {
        let known = self.keys.len();
        let exists = |&key: &PageKey| {
            let (bake, _, place) = parts(key);
            self.supply.bakes.get(bake).is_some_and(|bake| bake.has_tile(place))
        };
        self.keys.extend(misses.iter().map(|[key, _]| *key).filter(exists));
        self.keys.len() > known
    }

    /// Of their pixels.
    pub fn bytes(&self) -> u64 {
        let channels: usize = self.keys.iter().map(|&key| self.supply.bakes[parts(key).0].channels).sum();
        (channels * TILE_PIXELS * size_of::<f32>()) as u64
    }

    /// Bakes any that are not there yet.
    pub fn contents(&self) -> PageContents {
        let tiles: Tiles = self.supply.tiles(self.keys.iter().copied().map(parts));
        // No buffer may be empty, and a table that is mostly free has short searches.
        let (mut table, mut pixels) = (vec![[[0; 4]; 2]; 4 * self.keys.len() + 1], vec![0.0]);
        for &key in &self.keys {
            let (bake, time, place) = parts(key);
            let bake = &self.supply.bakes[bake];
            let mut probe = slot(key) as usize % table.len();
            while table[probe][0][0] != 0 {
                probe = (probe + 1) % table.len();
            }
            table[probe] = [key, [pixels.len() as u32, bake.channels as u32, 0, 0]];
            pixels.extend_from_slice(&tiles[&bake.tile_id(time, place)]);
        }
        (table, pixels)
    }
}

fn parts([bake, time, x, y]: PageKey) -> (usize, f32, [i32; 2]) {
    (bake.wrapping_sub(1) as usize, f32::from_bits(time), [x, y].map(u32::cast_signed))
}

fn slot(key: PageKey) -> u32 {
    let terms = key.into_iter().zip([0x9e37_79b1, 0x85eb_ca6b, 0xc2b2_ae35, 0x27d4_eb2f]);
    let sum = terms.fold(0_u32, |sum, (word, factor)| sum.wrapping_add(word.wrapping_mul(factor)));
    (sum ^ (sum >> 15)).wrapping_mul(0x2c1b_3c6d) >> 8
}
