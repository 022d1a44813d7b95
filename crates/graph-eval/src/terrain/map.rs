//! A number for each cell of a grid.

use std::ops::{Index, IndexMut};

use noise_core::Hash;

use super::Grid;
use crate::plane::threads;

/// The cells that a thread takes at a time.
pub(super) const CELLS_A_TASK: usize = 1 << 15;

/// What a noise is for. Each has numbers of its own.
#[derive(Clone, Copy)]
pub(super) enum Noise {
    Bumps,
    Flaws,
    BendsAcross,
    BendsDown,
    Meanders,
    Turns,
}

#[derive(Clone)]
pub(crate) struct Map {
    pub(super) grid: Grid,
    /// Row by row.
    pub(super) values: Vec<f32>,
}

impl Map {
    pub(super) fn filled(grid: Grid, value: f32) -> Self {
        Self { grid, values: vec![value; grid.cells()] }
    }

    /// `fill` writes the row at a y. It runs on all threads.
    pub(super) fn from_rows(grid: Grid, fill: impl Fn(usize, &mut [f32]) + Sync) -> Self {
        let mut map = Self::filled(grid, 0.0);
        for_rows(grid, &mut map.values, fill);
        map
    }

    pub(super) fn from_cells(grid: Grid, value: impl Fn(usize) -> f32) -> Self {
        Self { grid, values: (0..grid.cells()).map(value).collect() }
    }

    /// White noise in -1..1.
    pub(super) fn noise(grid: Grid, noise: Noise, seed: u32) -> Self {
        let seed = Hash::Xx.bits([noise as i32, grid.density as i32], seed);
        Self::from_rows(grid, |y, row| {
            for (x, value) in row.iter_mut().enumerate() {
                *value = (Hash::Xx.bits([x as i32, y as i32], seed) >> 8) as f32 / (1 << 23) as f32 - 1.0;
            }
        })
    }

    pub(crate) fn map(&self, change: impl Fn(f32) -> f32) -> Self {
        Self { grid: self.grid, values: self.values.iter().map(|&value| change(value)).collect() }
    }

    pub(crate) fn zip(&self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        let values = self.values.iter().zip(&other.values).map(|(&own, &other)| combine(own, other));
        Self { grid: self.grid, values: values.collect() }
    }

    /// As [`zip`](Self::zip), in place.
    pub(super) fn update(&mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) {
        self.values.iter_mut().zip(&other.values).for_each(|(own, &other)| *own = combine(*own, other));
    }

    /// The lowest and the highest value.
    pub(super) fn range(&self) -> [f32; 2] {
        let widen = |[low, high]: [f32; 2], &value: &f32| [low.min(value), high.max(value)];
        self.values.iter().fold([f32::MAX, f32::MIN], widen)
    }

    /// The mean in which each value counts for as much as itself, so that zeros do not count.
    pub(super) fn typical(&self) -> f32 {
        let add = |[sum, squares]: [f64; 2], value: f64| [sum + value, squares + value * value];
        let [sum, squares] = self.values.iter().copied().map(f64::from).fold([f64::MIN_POSITIVE, 0.0], add);
        (squares / sum) as f32
    }

    /// The rise over the run along x and y.
    #[inline(always)]
    pub(super) fn gradient_at(&self, x: usize, y: usize) -> [f32; 2] {
        let [right, _, below, _, left, _, above, _] = self.grid.neighbours_at(x, y);
        let per_run = 0.5 * self.grid.density;
        [(self[right] - self[left]) * per_run, (self[below] - self[above]) * per_run]
    }

    pub(super) fn slopes(&self) -> Self {
        Self::from_rows(self.grid, |y, row| {
            for (x, slope) in row.iter_mut().enumerate() {
                let [across, down] = self.gradient_at(x, y);
                *slope = (across * across + down * down).sqrt();
            }
        })
    }

    pub(super) fn row(&self, y: usize) -> &[f32] {
        &self.values[y * self.grid.size[0]..][..self.grid.size[0]]
    }

    /// A row from the column `first` on, with `more` cells than it has. A loop over that meets no edge, and becomes SIMD.
    pub(super) fn shifted_row(&self, y: isize, first: isize, more: usize) -> Vec<f32> {
        let row = self.row(self.grid.fold(1, y));
        let (width, end) = (row.len() as isize, first + (row.len() + more) as isize);
        let [from, to] = [first, end].map(|x| x.clamp(0, width));
        let outside = |x: isize| row[self.grid.fold(0, x)];
        let mut cells = Vec::with_capacity(row.len() + more);
        cells.extend((first..end.min(0)).map(outside));
        cells.extend_from_slice(&row[from as usize..to as usize]);
        cells.extend((first.max(width)..end).map(outside));
        cells
    }

    /// Orders cells by height, and equal ones by place. [`cell_of`] gives the cell back.
    #[inline(always)]
    pub(super) fn rank(&self, cell: usize) -> u64 {
        let bits = (self[cell] + 0.0).to_bits();
        let rising = if bits >> 31 == 0 { bits | 1 << 31 } else { !bits };
        u64::from(rising) << 32 | cell as u64
    }
}

pub(super) fn cell_of(rank: u64) -> usize {
    rank as u32 as usize
}

/// Calls `fill` with each row of something that has an item for each cell, on all threads.
pub(super) fn for_rows<T: Send>(grid: Grid, items: &mut [T], fill: impl Fn(usize, &mut [T]) + Sync) {
    let (width, rows) = (grid.size[0], CELLS_A_TASK.div_ceil(grid.size[0]));
    threads::map(items.chunks_mut(rows * width).enumerate().collect(), |(index, band)| {
        (index * rows..).zip(band.chunks_mut(width)).for_each(|(y, row)| fill(y, row));
    });
}

impl Index<usize> for Map {
    type Output = f32;

    #[inline(always)]
    fn index(&self, cell: usize) -> &f32 {
        &self.values[cell]
    }
}

impl IndexMut<usize> for Map {
    #[inline(always)]
    fn index_mut(&mut self, cell: usize) -> &mut f32 {
        &mut self.values[cell]
    }
}
