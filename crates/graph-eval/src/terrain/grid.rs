//! The cells that land is simulated on.

use std::f32::consts::SQRT_2;

/// To each of [`Grid::neighbours`], in cells.
pub(super) const DISTANCES: [f32; 8] = [1.0, SQRT_2, 1.0, SQRT_2, 1.0, SQRT_2, 1.0, SQRT_2];

/// A grid counts as a step towards a finer one only if that is this much finer.
const LEAST_REFINEMENT: f32 = 1.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Grid {
    pub(super) size: [usize; 2],
    /// Along an axis on which it does not wrap, water leaves at the edges.
    pub(super) wraps: [bool; 2],
    /// Cells in a unit of space.
    pub(super) density: f32,
}

impl Grid {
    pub(super) fn cells(self) -> usize {
        self.size[0] * self.size[1]
    }

    /// The width of a cell.
    pub(super) fn cell(self) -> f32 {
        self.density.recip()
    }

    /// The same land with another density, unless that is higher.
    pub(super) fn coarsened(self, density: f32) -> Self {
        let density = density.min(self.density);
        let size = self.size.map(|side| ((side as f32 * density / self.density).round() as usize).max(1));
        Self { size, density, ..self }
    }

    /// Grids from the `coarsest` density on, each twice as fine as the one before, and at last this one.
    pub(super) fn levels(self, coarsest: f32) -> Vec<Self> {
        let densities = std::iter::successors(Some(coarsest), |density| Some(density * 2.0));
        let coarser = densities.take_while(|density| density * LEAST_REFINEMENT <= self.density);
        coarser.map(|density| self.coarsened(density)).chain([self]).collect()
    }

    /// A column or a row that may lie past the edge, wrapped or else clamped.
    #[inline(always)]
    pub(super) fn fold(self, axis: usize, index: isize) -> usize {
        match self.size[axis] as isize {
            size if (0..size).contains(&index) => index as usize,
            size if self.wraps[axis] => index.rem_euclid(size) as usize,
            size => index.clamp(0, size - 1) as usize,
        }
    }

    /// Clockwise from the right. Those at odd places are diagonal.
    #[inline(always)]
    pub(super) fn neighbours_at(self, x: usize, y: usize) -> [usize; 8] {
        let [left, right] = [self.fold(0, x as isize - 1), self.fold(0, x as isize + 1)];
        let [above, below] = [self.fold(1, y as isize - 1), self.fold(1, y as isize + 1)];
        let [above, row, below] = [above * self.size[0], y * self.size[0], below * self.size[0]];
        [
            row + right,
            below + right,
            below + x,
            below + left,
            row + left,
            above + left,
            above + x,
            above + right,
        ]
    }

    #[inline(always)]
    pub(super) fn neighbours(self, cell: usize) -> [usize; 8] {
        // Dividing 32 bits is quicker.
        let y = (cell as u32 / self.size[0] as u32) as usize;
        self.neighbours_at(cell - y * self.size[0], y)
    }

    /// The cells at which water leaves.
    pub(super) fn edge(self) -> impl Iterator<Item = usize> {
        let [width, height] = self.size;
        let sides =
            (0..height).filter(move |_| !self.wraps[0]).flat_map(move |y| [y * width, y * width + width - 1]);
        let ends =
            (0..width).filter(move |_| !self.wraps[1]).flat_map(move |x| [x, (height - 1) * width + x]);
        sides.chain(ends)
    }
}
