//! Cuts an image into terrain tiles, each of which shares its last column and row with the next.

use std::ops::Range;

use super::pattern::{Pattern, Placeholder};
use super::request::refuse_if;
use super::{Options, Projection};
use crate::{Error, limits};

/// An image that is not cut is a grid of one.
#[derive(Clone, Debug)]
pub(super) struct TileGrid {
    /// Its columns and rows.
    pub(super) counts: [u32; 2],
    /// Those to write, counted from the top left.
    pub(super) wanted: [Range<u32>; 2],
}

impl TileGrid {
    pub(super) fn new(pattern: &Pattern, options: &Options) -> Result<Self, Error> {
        let numbers_columns = pattern.has(Placeholder::X);
        let numbers_rows = pattern.has(Placeholder::Y) || pattern.has(Placeholder::Z);
        let Some(counts @ [columns, rows]) = options.tiles else {
            refuse_if(options.tile.is_some(), "one tile needs a grid of tiles to be taken from")?;
            refuse_if(numbers_columns || numbers_rows, "{x}, {y} and {z} are only for a grid of tiles")?;
            return Ok(Self { counts: [1, 1], wanted: [0..1, 0..1] });
        };
        let most = limits::PIXELS_A_SIDE - 1;
        refuse_if(
            !counts.iter().all(|count| (1..=most).contains(count)),
            format!("a grid has from 1 up to the limit of {most} tiles a side"),
        )?;
        check_clashes(options)?;
        options.size.map_or(Ok(()), |[width, height, _]| check_size([width, height], counts))?;

        let Some([x, y]) = options.tile else {
            for (is_ambiguous, placeholder) in
                [(columns > 1 && !numbers_columns, "{x}"), (rows > 1 && !numbers_rows, "{y}")]
            {
                refuse_if(
                    is_ambiguous,
                    format!("several tiles would be written to the same file: put {placeholder} in the path"),
                )?;
            }
            return Ok(Self { counts, wanted: [0..columns, 0..rows] });
        };
        refuse_if(
            x >= columns || y >= rows,
            format!("there is no tile {x},{y}: they run from 0,0 to {},{}", columns - 1, rows - 1),
        )?;
        Ok(Self { counts, wanted: [x..x + 1, y..y + 1] })
    }

    /// The wanted tiles, row by row.
    pub(super) fn tiles(&self) -> impl Iterator<Item = [u32; 2]> {
        self.wanted[1].clone().flat_map(|y| self.wanted[0].clone().map(move |x| [x, y]))
    }

    pub(super) fn first(&self) -> [u32; 2] {
        [self.wanted[0].start, self.wanted[1].start]
    }

    pub(super) fn wants(&self, [x, y]: [u32; 2]) -> bool {
        self.wanted[0].contains(&x) && self.wanted[1].contains(&y)
    }

    /// A row's number from the other side of the grid, if it has that row.
    pub(super) fn mirrored_row(&self, row: u32) -> Option<u32> {
        (self.counts[1] - 1).checked_sub(row)
    }

    /// The columns and rows of pixels that a tile has of an image.
    pub(super) fn pixels(&self, tile: [u32; 2], size: [u32; 2]) -> [Range<i32>; 2] {
        [0, 1].map(|axis| {
            let step = (size[axis] - 1) / self.counts[axis];
            (tile[axis] * step) as i32..((tile[axis] + 1) * step + 1) as i32
        })
    }
}

/// The pixels along a side that come nearest to spanning `span` of them, and divide into `count` tiles.
pub(super) fn nearest_side(span: u32, count: u32) -> u32 {
    side_of((span + count / 2) / count, count)
}

/// Of `count` tiles that lie `step` pixels apart, or as near to that as an image can have them.
fn side_of(step: u32, count: u32) -> u32 {
    step.clamp(1, (limits::PIXELS_A_SIDE - 1) / count) * count + 1
}

fn check_clashes(options: &Options) -> Result<(), Error> {
    refuse_if(
        options.region.is_some(),
        "tiles cover the whole size: leave out the region, or ask for one tile",
    )?;
    refuse_if(options.sheet.is_some(), "each tile is a file of its own: leave out the sheet")?;
    refuse_if(
        options.projection != Projection::Flat,
        "tiles are cut from a plane: ask for the flat projection",
    )?;
    refuse_if(
        options.size.is_some_and(|[.., depth]| depth > 1),
        "a volume cannot be cut into tiles: leave the depth out of the size",
    )
}

fn check_size(size: [u32; 2], counts: [u32; 2]) -> Result<(), Error> {
    let smaller = [0, 1].map(|axis| side_of((size[axis] - 1) / counts[axis], counts[axis]));
    let larger = [0, 1].map(|axis| side_of((size[axis] - 1).div_ceil(counts[axis]), counts[axis]));
    let text = |[width, height]: [u32; 2]| match width == height {
        true => width.to_string(),
        false => format!("{width}x{height}"),
    };
    let mut nearest = vec![text(smaller), text(larger)];
    nearest.dedup();
    let ([columns, rows], nearest) = (counts, nearest.join(" or "));
    refuse_if(
        smaller != size,
        format!(
            "a size of {} does not divide into {columns}x{rows} tiles that share their edges: use {nearest}",
            text(size)
        ),
    )
}
