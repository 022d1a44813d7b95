//! The distance to the nearest point, in 2D.
//!
//! A column's nine points stay the same down a whole cell, and over each half of it only some three can be
//! the nearest. Those are picked once, and tried on several rows at a time. The square roots are taken in the same
//! loop, since they have a unit of their own.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::batch::{SCRATCH, Scratch};
use crate::block::{BLOCK, Block, vectors};
use crate::fused::Fused;
use crate::kernel::Metric;
use crate::lanes::{Input, WIDEST, at_most, load, prefetch_ahead, store};
use crate::layer::Layer;
use crate::locate::locate;
use crate::runs::Runs;
use crate::sum::{Sum, Term};
use crate::table::{Cells, Table};

/// Rows that share each load of a point. Their distances fill half of AVX2's registers.
const ROWS_TOGETHER: usize = 8;
/// No point outside the nine is nearer than the root of this.
const SURE: f32 = 0.997;
/// Far more than rounding can change a squared distance by.
const MARGIN: f32 = 1e-4;
/// In columns. The rows below would not do, since rows of a power of two all compete for one set of the cache.
const PREFETCH_AHEAD: usize = 64;
/// Of the two halves of a cell.
const MIDDLES: [f32; 2] = [0.25, 0.75];
/// With fewer rows to a half cell, picking points would cost more than it saves.
const FEWEST_ROWS: usize = 3;

#[derive(Clone, Copy)]
struct Row {
    y: f32,
    cell: f32,
    t: f32,
}

impl Row {
    /// Its cell, and the half of that which it is in.
    fn band(self) -> (f32, usize) {
        (self.cell, usize::from(self.t >= 0.5))
    }
}

pub(super) struct CellStrip {
    /// With a weight of 1.
    layer: Layer,
    term: Term,
    time: f32,
    xs: Vec<f32>,
    fractions: Block<f32>,
    runs: Runs,
    run_cells: [Block<f32>; 3],
    table: Table,
    rows: Vec<Row>,
    is_too_fine: bool,
    /// The row of cells whose points are in `table`.
    cell: Option<f32>,
    /// For each vector of columns and each half of those cells, a bit for each point that may be nearest.
    picked: [[u16; 2]; BLOCK / 4],
    /// The rows that are in `distances`, where they were not written straight to their place.
    ready: Range<usize>,
    distances: Vec<f32>,
}

/// Writes the sum to `out`, whose rows start `stride` floats apart.
pub(super) fn sum_rows(
    level: Level,
    strips: &mut [CellStrip],
    rows: Range<usize>,
    scale: f32,
    out: &mut [f32],
    stride: usize,
) {
    let width = strips[0].xs.len();
    match strips {
        [strip @ CellStrip { term: Term { weight: 1.0, turbulent: false, .. }, .. }] if scale == 1.0 => {
            strip.write_rows(level, rows, out, stride)
        }
        _ => (rows.zip(out.chunks_mut(stride)))
            .for_each(|(row, out)| sum_row(level, strips, row, scale, &mut out[..width])),
    }
}

fn sum_row(level: Level, strips: &mut [CellStrip], row: usize, scale: f32, out: &mut [f32]) {
    let mut values = Block::ZERO;
    out.fill(0.0);
    let last = strips.len() - 1;
    for (index, strip) in strips.iter_mut().enumerate() {
        strip.write_row(level, row, &mut values.0[..out.len()]);
        dispatch!(level, simd => add(simd, strip.term, &values, if index == last { scale } else { 1.0 }, out));
    }
}

#[inline(always)]
fn add<S: Simd>(simd: S, term: Term, values: &Block<f32>, scale: f32, sums: &mut [f32]) {
    for start in vectors(simd, sums.len()) {
        store(term.add(values.load(simd, start), load(simd, &sums[start..])) * scale, &mut sums[start..]);
    }
}

impl CellStrip {
    pub(super) fn new(level: Level, layer: &Layer, x: Input, width: usize, time: f32) -> Self {
        let mut strip = Self {
            layer: Layer { turbulent: false, weight: 1.0, ..*layer },
            term: Term::new(layer, false),
            time,
            xs: (0..width).map(|column| x.get(column)).collect(),
            fractions: Block::ZERO,
            runs: Runs::NONE,
            run_cells: [Block::ZERO; 3],
            table: Table::default(),
            rows: Vec::new(),
            is_too_fine: false,
            cell: None,
            picked: [[0; 2]; _],
            ready: 0..0,
            distances: Vec::new(),
        };
        let mut cells = [Block::ZERO];
        locate(level, layer, 0, x, width, [&mut cells[0], &mut strip.fractions]);
        strip.runs.find(level, &cells, width, &mut strip.run_cells);
        strip
    }

    pub(super) fn set_rows(&mut self, level: Level, y: Input, count: usize) {
        SCRATCH.with_borrow_mut(|scratch| {
            let Scratch { cells: [cells, ..], fractions: [fractions, ..], .. } = &mut **scratch;
            locate(level, &self.layer, 1, y, count, [cells, fractions]);
            self.rows = (0..count)
                .map(|row| Row { y: y.get(row), cell: cells.0[row], t: fractions.0[row] })
                .collect();
        });
        self.ready = 0..0;
        self.is_too_fine = self.rows.chunk_by(|a, b| a.band() == b.band()).count() * FEWEST_ROWS > count;
    }

    fn write_rows(&mut self, level: Level, mut rows: Range<usize>, mut out: &mut [f32], stride: usize) {
        let width = self.xs.len();
        let is_in_place = rows.len() > 1 && !self.is_too_fine && width.is_multiple_of(WIDEST);
        while !rows.is_empty() {
            let count = match is_in_place {
                true => self.measure_rows(level, rows.clone(), out, stride),
                false => {
                    self.write_row(level, rows.start, &mut out[..width]);
                    1
                }
            };
            (rows.start, out) = (rows.start + count, out.get_mut(count * stride..).unwrap_or_default());
        }
    }

    fn write_row(&mut self, level: Level, row: usize, out: &mut [f32]) {
        if self.is_too_fine {
            return self.search(level, &self.xs, Input::Same(self.rows[row].y), out);
        }
        let stride = out.len().next_multiple_of(WIDEST);
        if row >= self.ready.end {
            let mut distances = std::mem::take(&mut self.distances);
            distances.resize(ROWS_TOGETHER * stride, 0.0);
            self.ready = row..row + self.measure_rows(level, row..self.rows.len(), &mut distances, stride);
            self.distances = distances;
        }
        out.copy_from_slice(&self.distances[(row - self.ready.start) * stride..][..out.len()]);
    }

    /// Writes the first few of these rows, in whole vectors, and says how many.
    fn measure_rows(&mut self, level: Level, rows: Range<usize>, out: &mut [f32], stride: usize) -> usize {
        let first = rows.start;
        let band @ (cell, _) = self.rows[first].band();
        if self.cell.replace(cell) != Some(cell) {
            self.run_cells[1].0[..self.runs.count].fill(cell);
            let cells = Cells { layer: &self.layer, cells: &self.run_cells, time: Input::Same(self.time) };
            self.table.draw(level, cells, 0..self.runs.count, 3);
            dispatch!(level, simd => self.pick_points(simd));
        }
        let count = self.rows[rows].iter().take(ROWS_TOGETHER).take_while(|row| row.band() == band).count();
        dispatch!(level, simd => self.measure(simd, &self.rows[first..first + count], out, stride));
        count
    }

    /// Leaves some points to the general kernel.
    fn search(&self, level: Level, xs: &[f32], ys: Input, out: &mut [f32]) {
        Sum::of(&self.layer).sample(
            level,
            &[Input::Each(xs), ys, Input::Same(0.0), Input::Same(self.time)],
            out,
        );
    }

    /// The same for a vector of columns in a few rows. They go in one batch, since starting one costs the most.
    #[cold]
    fn search_rows(&self, level: Level, columns: Range<usize>, rows: &[Row], out: &mut [f32], stride: usize) {
        let [mut xs, mut ys, mut found] = [[0.0; ROWS_TOGETHER * WIDEST]; 3];
        let width = columns.len();
        for ((row, xs), ys) in rows.iter().zip(xs.chunks_mut(width)).zip(ys.chunks_mut(width)) {
            xs.copy_from_slice(&self.xs[columns.clone()]);
            ys.fill(row.y);
        }
        let found = &mut found[..rows.len() * width];
        self.search(level, &xs, Input::Each(&ys), found);
        for (found, out) in found.chunks(width).zip(out.chunks_mut(stride)) {
            out[columns.clone()].copy_from_slice(found);
        }
    }

    /// Keeps the points that, in some lane, come level with the winner at the middle of a half within a quarter of a cell.
    /// The difference of two squared distances is linear in y, so that takes one comparison.
    #[inline(always)]
    fn pick_points<S: Simd>(&mut self, simd: S) {
        let (table, far) = (self.table.points::<2>(9), S::f32s::splat(simd, f32::MAX));
        for start in vectors(simd, self.xs.len()) {
            let (window, t): (_, S::f32s) = (self.runs.window(simd, start), self.fractions.load(simd, start));
            let (mut points, mut least, mut winners) = ([([far; 2], far); 9], [far; 2], [far; 2]);
            for (point, [x, y]) in points.iter_mut().zip(table) {
                let (across, y) = (window.spread(x) - t, window.spread(y));
                let squares =
                    per_axis!(2, |half| (y - MIDDLES[half]).mul_add(y - MIDDLES[half], across * across));
                winners = per_axis!(2, |half| squares[half].simd_lt(least[half]).select(y, winners[half]));
                (least, *point) = (per_axis!(2, |half| at_most(least[half], squares[half])), (squares, y));
            }
            let mut picked = S::u32s::splat(simd, 0);
            for (index, &(squares, y)) in points.iter().enumerate() {
                for half in 0..2 {
                    let can_win =
                        squares[half].simd_le((y - winners[half]).abs().mul_add(0.5, least[half] + MARGIN));
                    picked |= can_win
                        .select(S::u32s::splat(simd, 1 << (16 * half + index)), S::u32s::splat(simd, 0));
                }
            }
            let bits = picked.as_slice().iter().fold(0, |any, lane| any | lane);
            self.picked[start / S::f32s::LEN] = [bits as u16, (bits >> 16) as u16];
        }
    }

    /// Rounds as the general kernel does.
    #[inline(always)]
    fn measure<S: Simd>(&self, simd: S, rows: &[Row], out: &mut [f32], stride: usize) {
        let (table, lanes, scale) = (self.table.points::<2>(9), S::f32s::LEN, Metric::Euclidean.scale(2));
        // A bit for each vector of columns in which a point outside the nine may be nearer.
        let mut unsure = 0_u128;
        let downs = per_axis!(ROWS_TOGETHER, |row| S::f32s::splat(simd, rows[row.min(rows.len() - 1)].t));
        for start in vectors(simd, self.xs.len()) {
            let (window, t): (_, S::f32s) = (self.runs.window(simd, start), self.fractions.load(simd, start));
            let mut picked = self.picked[start / lanes][rows[0].band().1];
            macro_rules! next_squares {
                () => {{
                    let [x, y] = &table[(picked | 1 << 8).trailing_zeros() as usize];
                    let (across, y) = (window.spread(x) - t, window.spread(y));
                    picked &= picked.wrapping_sub(1);
                    per_axis!(ROWS_TOGETHER, |row| (y - downs[row]).fused(y - downs[row], across * across))
                }};
            }
            let mut least = next_squares!();
            // Most have a second point, and trying one that is not there costs less than a wrong guess.
            loop {
                let squares = next_squares!();
                least = per_axis!(ROWS_TOGETHER, |row| at_most(least[row], squares[row]));
                if picked == 0 {
                    break;
                }
            }
            let mut most = least[0];
            for (row, &least) in least.iter().enumerate() {
                most = most.max(least);
                if row < rows.len() {
                    let out = &mut out[row * stride + start..][..lanes];
                    prefetch_ahead(simd, out, PREFETCH_AHEAD);
                    (least.sqrt() * scale).store_slice(out);
                }
            }
            unsure |= u128::from(!most.simd_lt(SURE).all_true()) << (start / lanes);
        }
        while unsure != 0 {
            let start = unsure.trailing_zeros() as usize * lanes;
            self.search_rows(simd.level(), start..self.xs.len().min(start + lanes), rows, out, stride);
            unsure &= unsure - 1;
        }
    }
}
