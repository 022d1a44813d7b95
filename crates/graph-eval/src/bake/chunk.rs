//! One file of a bake on disk, which has any of the tiles in a square of 8 x 8.
//!
//! It holds a `u64` with a bit for each tile that it has, then those tiles' floats, and then a checksum. All are
//! little-endian, and tiles go row by row.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use siphasher::sip128::{Hasher128, SipHasher13};

use super::tiles::{TILE_PIXELS, Tile, TileId};
use crate::save::Unfinished;

/// In tiles.
const SIDE: i32 = 8;
const SLOTS: i32 = SIDE * SIDE;
const CHECKSUM_BYTES: usize = 16;

pub(super) struct Chunk {
    pub(super) path: PathBuf,
    build: u64,
    /// Its top left tile.
    corner: TileId,
    tile_bytes: usize,
}

/// The place of the top left tile of the chunk that a tile is in.
pub(super) fn corner_of(id: TileId) -> [i32; 2] {
    id.place.map(|tile| tile.div_euclid(SIDE) * SIDE)
}

fn slot_of(id: TileId) -> i32 {
    id.place[1].rem_euclid(SIDE) * SIDE + id.place[0].rem_euclid(SIDE)
}

impl Chunk {
    pub(super) fn new(folder: &Path, build: u64, corner: TileId, channels: usize) -> Self {
        let ([x, y], tile_bytes) = (corner.place, channels * TILE_PIXELS * size_of::<f32>());
        Self { path: folder.join(format!("{x}_{y}.bake")), build, corner, tile_bytes }
    }

    /// Its tiles, unless its file is missing, or is anything but what this build wrote under this name.
    pub(super) fn read(&self) -> Option<Vec<(TileId, Tile)>> {
        let longest = size_of::<u64>() + SLOTS as usize * self.tile_bytes + CHECKSUM_BYTES;
        // Opening a pipe would wait for ever.
        let length = fs::symlink_metadata(&self.path).ok().filter(fs::Metadata::is_file)?.len();
        let mut bytes = vec![0; usize::try_from(length).ok().filter(|&length| length <= longest)?];
        File::open(&self.path).ok()?.read_exact(&mut bytes).ok()?;

        let (contents, checksum) = bytes.split_last_chunk()?;
        let (present, floats) = contents.split_first_chunk()?;
        let present = u64::from_le_bytes(*present);
        if *checksum != self.checksum(contents)
            || floats.len() != present.count_ones() as usize * self.tile_bytes
        {
            return None;
        }
        let [left, top] = self.corner.place;
        let ids = (0..SLOTS)
            .filter(|slot| present >> slot & 1 == 1)
            .map(|slot| TileId { place: [left + slot % SIDE, top + slot / SIDE], ..self.corner });
        let tile = |bytes: &[u8]| bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        Some(ids.zip(floats.chunks(self.tile_bytes).map(tile)).collect())
    }

    /// Writes it anew, with these tiles and those that it had. Of two programs that do so at once, one's are lost.
    pub(super) fn add(&self, tiles: Vec<(TileId, Tile)>) -> io::Result<()> {
        let earlier = self.read().unwrap_or_default();
        let tiles: BTreeMap<i32, Tile> =
            earlier.into_iter().chain(tiles).map(|(id, tile)| (slot_of(id), tile)).collect();
        let present: u64 = tiles.keys().map(|slot| 1 << slot).sum();
        let mut bytes = present.to_le_bytes().to_vec();
        for tile in tiles.values() {
            bytes.extend(Vec::from_iter(tile.iter().map(|float| float.to_le_bytes())).as_flattened());
        }
        bytes.extend(self.checksum(&bytes));

        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // A link would be written through, and a read-only file not at all.
        if fs::symlink_metadata(&self.path)
            .is_ok_and(|found| !found.is_file() || found.permissions().readonly())
        {
            fs::remove_file(&self.path)?;
        }
        // It is not synced: what a crash leaves of it fails the checksum.
        let (unfinished, mut file) = Unfinished::create(&self.path)?;
        file.write_all(&bytes)?;
        drop(file);
        unfinished.finish()
    }

    /// It covers what the file is of, so a sound one under another's name fails too.
    fn checksum(&self, contents: &[u8]) -> [u8; CHECKSUM_BYTES] {
        let TileId { bake, time, place: [x, y] } = self.corner;
        let mut hasher = SipHasher13::new();
        hasher.write(format!("{} {bake} {time} {x} {y} {};", self.build, self.tile_bytes).as_bytes());
        hasher.write(contents);
        hasher.finish128().as_bytes()
    }
}
