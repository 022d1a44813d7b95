//! The squares that a bake is kept in.

use std::sync::Arc;

use hashbrown::HashMap;

use super::Bake;
use crate::ir::finite;
use crate::passes::Key;
use crate::plane::{Plane, Rect};

pub(crate) const TILE_SIDE: i32 = 64;
pub(crate) const TILE_PIXELS: usize = (TILE_SIDE * TILE_SIDE) as usize;

/// One channel after another, each row by row. Pixels past the end of a bake are 0.
pub(crate) type Tile = Arc<[f32]>;
pub(crate) type Tiles = HashMap<TileId, Tile>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TileId {
    pub(super) bake: Key,
    /// Its bits, and 0 for a bake that is still.
    pub(super) time: u32,
    /// In tiles from the image's corner.
    pub(super) place: [i32; 2],
}

impl Bake {
    pub(crate) fn tile_id(&self, time: f32, place: [i32; 2]) -> TileId {
        TileId { bake: self.key, time: if self.is_animated { (time + 0.0).to_bits() } else { 0 }, place }
    }

    pub(crate) fn has_tile(&self, place: [i32; 2]) -> bool {
        let is_within = |axis: usize, size: i32| (0..=(size - 1) / TILE_SIDE).contains(&place[axis]);
        (0..2).all(|axis| self.recipe.size()[axis].is_none_or(|size| is_within(axis, size)))
    }

    pub(super) fn tile_bytes(&self) -> u64 {
        (self.channels * TILE_PIXELS * size_of::<f32>()) as u64
    }

    /// The pixels that it has in a rectangle of tiles.
    pub(super) fn pixels_of(&self, tiles: Rect) -> Rect {
        let end =
            |axis: usize| (tiles.end[axis] * TILE_SIDE).min(self.recipe.size()[axis].unwrap_or(i32::MAX));
        Rect { start: tiles.start.map(|tile| tile * TILE_SIDE), end: [end(0), end(1)] }
    }

    /// The rectangle of tiles of a bake that is not endless.
    pub(super) fn all_tiles(&self) -> Rect {
        covering(Rect { start: [0; 2], end: self.recipe.size().map(Option::unwrap_or_default) })
    }

    /// Some pixels of one channel, from tiles that cover them. Past its edge it repeats, or else its last pixel does.
    pub(super) fn plane(&self, tiles: &Tiles, time: f32, channel: usize, rect: Rect) -> Plane {
        let (size, periods) = (self.recipe.size(), self.recipe.periods());
        let fold = |axis: usize, pixel: i32| match (periods[axis], size[axis]) {
            (Some(period), _) => pixel.rem_euclid(period),
            (None, size) => size.map_or(pixel, |size| pixel.clamp(0, size - 1)),
        };
        let columns = Vec::from_iter(rect.columns().map(|x| fold(0, x)));
        let place = |pixel: i32| pixel.div_euclid(TILE_SIDE);
        let within = |pixel: i32| pixel.rem_euclid(TILE_SIDE) as usize;
        Plane::from_rows(rect, |y, row| {
            let (y, mut out) = (fold(1, y), row.iter_mut());
            for run in columns.chunk_by(|&a, &b| place(a) == place(b)) {
                let tile = &tiles[&self.tile_id(time, [place(run[0]), place(y)])];
                let values = &tile[channel * TILE_PIXELS + within(y) * TILE_SIDE as usize..];
                run.iter().zip(&mut out).for_each(|(&x, out)| *out = values[within(x)]);
            }
        })
    }

    /// One tile of planes that cover it.
    pub(super) fn cut_tile(&self, planes: &[Plane], place: [i32; 2]) -> Tile {
        let mut tile = Tile::from_iter(std::iter::repeat_n(0.0, planes.len() * TILE_PIXELS));
        let rect = self.pixels_of(single(place));
        for (plane, channel) in planes.iter().zip(Arc::make_mut(&mut tile).chunks_mut(TILE_PIXELS)) {
            for (y, row) in rect.rows().zip(channel.chunks_mut(TILE_SIDE as usize)) {
                let values = &plane.row_from(rect.start[0], y)[..rect.width()];
                // With no infinity and no -0, a weight of 0 is the same as not reading a pixel.
                row.iter_mut().zip(values).for_each(|(to, &value)| *to = finite(value) + 0.0);
            }
        }
        tile
    }
}

/// A rectangle of one tile.
pub(super) fn single([x, y]: [i32; 2]) -> Rect {
    Rect::new(x..x + 1, y..y + 1)
}

/// Every tile of a rectangle of them.
pub(super) fn places(tiles: Rect) -> impl Iterator<Item = [i32; 2]> {
    tiles.rows().flat_map(move |y| tiles.columns().map(move |x| [x, y]))
}

/// The rectangle of tiles that holds these pixels.
pub(super) fn covering(pixels: Rect) -> Rect {
    let tile = |pixel: i32| pixel.div_euclid(TILE_SIDE);
    Rect { start: pixels.start.map(tile), end: pixels.end.map(|end| tile(end - 1) + 1) }
}
