//! The same map on another grid.

use super::map::for_rows;
use super::{Grid, Map};
use crate::filters::{cubic_weights, spline, weighted_sum};
use crate::plane::whole_and_fraction;

/// A wide blur is worked out on a grid that has at least this many cells in a standard deviation.
const CELLS_A_DEVIATION: f32 = 1.0;

/// The old cells under a new one, each with its weight.
type Taps = Vec<(usize, f32)>;

impl Map {
    /// Cubic, and averaged where the grid is coarser.
    pub(super) fn resized(&self, to: Grid) -> Self {
        if to == self.grid {
            return self.clone();
        }
        let stretch = (self.grid.density / to.density).max(1.0);
        self.filtered(to, 2.0 * stretch, |cells| match cells.abs() / stretch {
            near @ ..1.0 => cubic_weights(near)[1],
            far => cubic_weights(far - 1.0)[0],
        })
    }

    /// To a coarser grid, with the same mean and no overshoot.
    pub(super) fn averaged(&self, to: Grid) -> Self {
        let reach = self.grid.density / to.density;
        self.filtered(to, reach, |cells| reach - cells.abs())
    }

    /// To a finer grid, softly and without overshoot.
    pub(super) fn smoothly_resized(&self, to: Grid) -> Self {
        self.filtered(to, 2.0, |cells| spline(cells.into()) as f32)
    }

    /// By a Gaussian, whose standard deviation is in units of space.
    pub(super) fn blurred(&self, deviation: f32) -> Self {
        let bell = |to: Grid, deviation: f32| {
            let width = deviation * self.grid.density;
            self.filtered(to, 3.0 * width + 0.5, |cells| libm::expf(-0.5 * (cells / width) * (cells / width)))
        };
        let density = ((CELLS_A_DEVIATION / deviation).ceil() as u32).next_power_of_two() as f32;
        if density * 2.0 > self.grid.density {
            return bell(self.grid, deviation);
        }
        // The spline does some of the blurring.
        let rest = (deviation * deviation - 1.0 / (3.0 * density * density)).sqrt();
        bell(self.grid.coarsened(density), rest).smoothly_resized(self.grid)
    }

    /// To a coarser grid, with the lowest value under each cell. No gorge then closes.
    pub(super) fn lowest(&self, to: Grid) -> Self {
        let under = |axis: usize, index: usize| {
            let (from, to) = (self.grid.size[axis], to.size[axis]);
            index * from / to..((index + 1) * from).div_ceil(to)
        };
        let columns = Vec::from_iter((0..to.size[0]).map(|x| under(0, x)));
        Self::from_rows(to, |y, out| {
            out.fill(f32::MAX);
            for row in under(1, y).map(|y| self.row(y)) {
                for (lowest, columns) in out.iter_mut().zip(&columns) {
                    *lowest = row[columns.clone()].iter().copied().fold(*lowest, f32::min);
                }
            }
        })
    }

    /// Cubic, to the finer grid of `shifts`. Those say how many old cells from each place to read, along x and y.
    pub(super) fn warped<const N: usize>(maps: [&Self; N], shifts: &[Self; 2]) -> [Self; N] {
        let (first, to) = (maps[0], shifts[0].grid);
        let mut cells = vec![[0.0; N]; to.cells()];
        let places = Vec::from_iter((0..to.size[0]).map(|x| first.place_of(to, 0, x)));
        for_rows(to, &mut cells, |y, out| {
            let place = first.place_of(to, 1, y);
            for (x, out) in out.iter_mut().enumerate() {
                let at = y * to.size[0] + x;
                let (columns, across) = first.cubic_taps(0, places[x] + shifts[0][at]);
                let (rows, down) = first.cubic_taps(1, place + shifts[1][at]);
                for (out, map) in out.iter_mut().zip(maps) {
                    let along = |row: &[f32]| (0..4).map(|tap| row[columns[tap]] * across[tap]).sum::<f32>();
                    *out = (0..4).map(|tap| along(map.row(rows[tap])) * down[tap]).sum();
                }
            }
        });
        std::array::from_fn(|index| Self::from_cells(to, |at| cells[at][index]))
    }

    /// The four columns or rows around a place, and their weights.
    #[inline(always)]
    fn cubic_taps(&self, axis: usize, place: f32) -> ([usize; 4], [f32; 4]) {
        let (before, past) = whole_and_fraction(place);
        let old = |step: isize| self.grid.fold(axis, before as isize + step);
        ([old(-1), old(0), old(1), old(2)], cubic_weights(past))
    }

    /// Where a column or row of another grid lies among its own.
    #[inline(always)]
    fn place_of(&self, other: Grid, axis: usize, index: usize) -> f32 {
        (index as f32 + 0.5) * self.grid.size[axis] as f32 / other.size[axis] as f32 - 0.5
    }

    /// `weight` takes a distance of up to `reach` in its own cells.
    fn filtered(&self, to: Grid, reach: f32, weight: impl Fn(f32) -> f32) -> Self {
        let taps = |axis: usize, index: usize| -> Taps {
            let middle = self.place_of(to, axis, index);
            let near = (middle - reach).ceil() as isize..=(middle + reach).floor() as isize;
            let total: f32 = near.clone().map(|old| weight(old as f32 - middle)).sum();
            near.map(|old| (self.grid.fold(axis, old), weight(old as f32 - middle) / total)).collect()
        };
        let [columns, rows] =
            [0, 1].map(|axis| Vec::from_iter((0..to.size[axis]).map(|index| taps(axis, index))));
        // The pass along x is the slow one, so it gets the fewer rows.
        if to.size[1] > self.grid.size[1] {
            self.filtered_across(&columns, to).filtered_down(&rows, to)
        } else {
            self.filtered_down(&rows, to).filtered_across(&columns, to)
        }
    }

    fn filtered_across(&self, columns: &[Taps], to: Grid) -> Self {
        Self::from_rows(Grid { size: [to.size[0], self.grid.size[1]], ..to }, |y, out| {
            let row = self.row(y);
            for (out, taps) in out.iter_mut().zip(columns) {
                *out = taps.iter().map(|&(x, weight)| row[x] * weight).sum();
            }
        })
    }

    fn filtered_down(&self, rows: &[Taps], to: Grid) -> Self {
        Self::from_rows(Grid { size: [self.grid.size[0], to.size[1]], ..to }, |y, out| {
            weighted_sum(&Vec::from_iter(rows[y].iter().map(|&(y, weight)| (self.row(y), weight))), out);
        })
    }
}
