//! Where the water of each cell goes, and an order in which to follow it.
//!
//! Water runs straight down the steepest of the eight triangles around a cell, and is shared between the two neighbours
//! at its far corners (Tarboton, 1997). So it can take any direction, and turns smoothly as the land changes.

use fearless_simd::{Level, dispatch, f32x8, prelude::*, u32x8};

use super::Map;
use super::map::for_rows;

/// The order follows the water from this many rows at a time, which keeps it in the cache.
const ROWS_A_WAVE: usize = 16;
const LANES: usize = 8;
/// Each side of a cell, with the corners next to it, as columns and rows of the 3 x 3 around it.
const TRIANGLES: [[[usize; 2]; 3]; 4] =
    [[[2, 1], [2, 0], [2, 2]], [[1, 2], [2, 2], [0, 2]], [[0, 1], [0, 2], [0, 0]], [[1, 0], [0, 0], [2, 0]]];

/// The way down from one cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    /// Two lower neighbours, or one twice. A cell that has none has itself.
    to: [u32; 2],
    /// How much goes to the second.
    share: f32,
}

impl Link {
    /// The value of a map where the water arrives.
    #[inline(always)]
    pub(super) fn below(self, map: &Map) -> f32 {
        let [first, second] = [map[self.to[0] as usize], map[self.to[1] as usize]];
        first + (second - first) * self.share
    }

    /// How far that is, in cells.
    #[inline(always)]
    pub(super) fn length(self) -> f32 {
        (1.0 + self.share * self.share).sqrt()
    }

    /// Adds to a map where the water arrives.
    #[inline(always)]
    pub(super) fn pour(self, amount: f32, map: &mut Map) {
        map[self.to[0] as usize] += amount * (1.0 - self.share);
        map[self.to[1] as usize] += amount * self.share;
    }

    /// With its share moved away from a `threshold` in 0..1, so that the water keeps together.
    pub(super) fn narrowed(self, threshold: f32, by: f32) -> Self {
        Self { share: (self.share + (self.share - threshold) * by).clamp(0.0, 1.0), ..self }
    }
}

#[derive(Default)]
pub(super) struct Streams {
    links: Vec<Link>,
    /// Each cell comes before those that it drains to.
    order: Vec<u32>,
}

impl Streams {
    pub(super) fn new(land: &Map, outlets: &[bool]) -> Self {
        let mut streams = Self::default();
        streams.route(land, outlets);
        streams
    }

    /// Finds them anew, in the same memory.
    pub(super) fn route(&mut self, land: &Map, outlets: &[bool]) {
        self.links.resize(land.grid.cells(), Link::default());
        for_rows(land.grid, &mut self.links, |y, links| {
            dispatch!(Level::new(), simd => link_row(simd, land, y, links));
            let first = y * links.len();
            for (cell, link) in (first..).zip(links).filter(|&(cell, _)| outlets[cell]) {
                *link = Link { to: [cell as u32; 2], share: 0.0 };
            }
        });
        self.sort(land.grid.size[0] * ROWS_A_WAVE);
    }

    /// Each cell that water leaves, after all that drain to it. Reversed, it climbs from the outlets.
    pub(super) fn downstream(&self) -> impl DoubleEndedIterator<Item = (usize, Link)> {
        let links = self.order.iter().map(|&cell| (cell as usize, self.links[cell as usize]));
        links.filter(|&(cell, link)| link.to[0] as usize != cell)
    }

    /// Adds to each cell of a map all that is upstream of it.
    pub(super) fn gather(&self, map: &mut Map) {
        self.downstream().for_each(|(cell, link)| link.pour(map[cell], map));
    }

    /// Kahn's algorithm. A cell is written to the queue before it is known to be ready, which saves a branch.
    fn sort(&mut self, cells_a_wave: usize) {
        let (cells, queue) = (self.links.len(), &mut self.order);
        // Each cell also waits for its own wave.
        let mut waits = vec![1_u8; cells];
        for (cell, link) in self.links.iter().enumerate() {
            let is_real = u8::from(link.to[0] as usize != cell);
            link.to.iter().for_each(|&to| waits[to as usize] += is_real);
        }
        queue.resize(cells + 1, 0);
        let (mut head, mut tail) = (0, 0);
        let mut release = |cell: u32, queue: &mut [u32], tail: &mut usize| {
            let waits = &mut waits[cell as usize];
            // A cell with no way down releases itself twice more, and must not come to 0 again.
            *waits = waits.wrapping_sub(1);
            queue[*tail] = cell;
            *tail += usize::from(*waits == 0);
        };
        for first in (0..cells).step_by(cells_a_wave) {
            (first..cells.min(first + cells_a_wave)).for_each(|cell| release(cell as u32, queue, &mut tail));
            while head < tail {
                let [first, second] = self.links[queue[head] as usize].to;
                release(first, queue, &mut tail);
                release(second, queue, &mut tail);
                head += 1;
            }
        }
        queue.truncate(tail);
    }
}

#[inline(always)]
fn link_row<S: Simd>(simd: S, land: &Map, y: usize, links: &mut [Link]) {
    let (grid, zero) = (land.grid, f32x8::splat(simd, 0.0));
    let rows = [-1, 0, 1].map(|step| land.shifted_row(y as isize + step, -1, LANES + 2));
    let starts = [-1, 0, 1].map(|step| (grid.fold(1, y as isize + step) * grid.size[0]) as u32);
    let columns = Vec::from_iter((-1..(links.len() + LANES + 1) as isize).map(|x| grid.fold(0, x) as u32));
    for (x, links) in (0..).step_by(LANES).zip(links.chunks_mut(LANES)) {
        let (height, own) = neighbour(simd, &rows, &starts, &columns[x..], x, [1, 1]);
        // The drops are to a side, and on from there to a corner.
        let (mut steepest, mut drops, mut ends) = (zero, [zero; 2], [own; 2]);
        for [side, before, after] in TRIANGLES {
            let side = neighbour(simd, &rows, &starts, &columns[x..], x, side);
            let before = neighbour(simd, &rows, &starts, &columns[x..], x, before);
            let after = neighbour(simd, &rows, &starts, &columns[x..], x, after);
            let is_after = after.0.simd_lt(before.0);
            let corner = (is_after.select(after.0, before.0), is_after.select(after.1, before.1));
            let (first, on) = (height - side.0, (side.0 - corner.0).max(zero));
            let diagonal = (height - corner.0).max(zero);
            let squared = on.simd_ge(first).select(diagonal * diagonal * 0.5, first * first + on * on);
            let wins = squared.simd_gt(steepest);
            steepest = wins.select(squared, steepest);
            drops = [wins.select(first, drops[0]), wins.select(on, drops[1])];
            ends = [wins.select(side.1, ends[0]), wins.select(corner.1, ends[1])];
        }
        let is_diagonal = drops[1].simd_ge(drops[0]);
        let share = is_diagonal.select(zero + 1.0, drops[1] / drops[0] + 0.0);
        let to = [is_diagonal.select(ends[1], ends[0]), share.simd_gt(zero).select(ends[1], ends[0])];
        let (to, share) = ([to[0].to_array(), to[1].to_array()], share.to_array());
        for (lane, link) in links.iter_mut().enumerate() {
            *link = Link { to: [to[0][lane], to[1][lane]], share: share[lane] };
        }
    }
}

/// The heights and the numbers of the cells at a column and a row of the 3 x 3 around each of some cells.
#[inline(always)]
fn neighbour<S: Simd>(
    simd: S,
    rows: &[Vec<f32>; 3],
    starts: &[u32; 3],
    columns: &[u32],
    x: usize,
    [column, row]: [usize; 2],
) -> (f32x8<S>, u32x8<S>) {
    let heights = f32x8::from_slice(simd, &rows[row][x + column..][..LANES]);
    (heights, u32x8::from_slice(simd, &columns[column..][..LANES]) + starts[row])
}
