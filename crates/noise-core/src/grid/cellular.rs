//! The distance to the nearest point, in 2D.
//!
//! A column's nine points stay the same down a whole cell, and over each half of it only some three can be
//! the nearest. Those are picked once, and tried on several rows at a time. The square roots are left until a
//! row is written, since that waits for memory anyway.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::batch::{SCRATCH, Scratch};
use crate::block::{BLOCK, Block, vectors};
use crate::kernel::Metric;
use crate::lanes::{Input, at_most, load, prefetch_below, store};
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
/// With fewer rows to a half cell, picking points would cost more than it saves.
const FEWEST_ROWS: usize = 3;

#[derive(Clone, Copy)]
struct Row {
    y: f32,
    cell: f32,
    t: f32,
}

impl Row {
    /// Its cell, and the middle of the half that it is in.
    fn band(self) -> [f32; 2] {
        [self.cell, if self.t < 0.5 { 0.25 } else { 0.75 }]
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
    band: Option<[f32; 2]>,
    /// For each vector of columns, a bit for each point that may be nearest in the band.
    picked: [u16; BLOCK / 4],
    /// The rows whose least squared distances are in `squares`.
    ready: Range<usize>,
    squares: Vec<Block<f32>>,
}

pub(super) fn sum_row(
    level: Level,
    strips: &mut [CellStrip],
    row: usize,
    scale: f32,
    out: &mut [f32],
    stride: usize,
) {
    let out = &mut out[..strips[0].xs.len()];
    if let ([strip @ CellStrip { term: Term { weight: 1.0, turbulent: false, .. }, .. }], 1.0) =
        (&mut *strips, scale)
    {
        return strip.write_row(level, row, out, stride);
    }
    let mut values = Block::ZERO;
    out.fill(0.0);
    let last = strips.len() - 1;
    for (index, strip) in strips.iter_mut().enumerate() {
        strip.write_row(level, row, &mut values.0[..out.len()], 0);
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
            band: None,
            picked: [0; _],
            ready: 0..0,
            squares: vec![Block::ZERO; ROWS_TOGETHER],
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

    fn write_row(&mut self, level: Level, row: usize, out: &mut [f32], stride: usize) {
        if self.is_too_fine {
            return self.search(level, 0, self.rows[row].y, out);
        }
        if row >= self.ready.end {
            self.measure_from(level, row);
        }
        dispatch!(level, simd => self.write_roots(simd, row, out, stride));
    }

    fn measure_from(&mut self, level: Level, first: usize) {
        let band @ [cell, middle] = self.rows[first].band();
        let earlier = self.band.replace(band);
        if earlier.is_none_or(|[earlier, _]| earlier != cell) {
            self.run_cells[1].0[..self.runs.count].fill(cell);
            let cells = Cells { layer: &self.layer, cells: &self.run_cells, time: Input::Same(self.time) };
            self.table.draw(level, cells, 0..self.runs.count, 3);
        }
        if earlier != Some(band) {
            dispatch!(level, simd => self.pick_points(simd, middle));
        }
        let count =
            self.rows[first..].iter().take(ROWS_TOGETHER).take_while(|row| row.band() == band).count();
        self.ready = first..first + count;
        dispatch!(level, simd => self.measure(simd));
    }

    /// Leaves some columns to the general kernel.
    #[cold]
    fn search(&self, level: Level, first: usize, y: f32, out: &mut [f32]) {
        let at = [Input::Each(&self.xs[first..]), Input::Same(y), Input::Same(0.0), Input::Same(self.time)];
        Sum::of(&self.layer).sample(level, |_| at, out);
    }

    /// Keeps the points that, in some lane, come level with the winner at `middle` within a quarter of a cell.
    /// The difference of two squared distances is linear in y, so that takes one comparison.
    #[inline(always)]
    fn pick_points<S: Simd>(&mut self, simd: S, middle: f32) {
        let (table, far) = (self.table.points::<2>(9), S::f32s::splat(simd, f32::MAX));
        for start in vectors(simd, self.xs.len()) {
            let (window, t): (_, S::f32s) = (self.runs.window(simd, start), self.fractions.load(simd, start));
            let (mut squares, mut least, mut winner) = ([far; 9], far, far);
            for (square, [x, y]) in squares.iter_mut().zip(table) {
                let (across, y) = (window.spread(x) - t, window.spread(y));
                *square = (y - middle).mul_add(y - middle, across * across);
                (least, winner) = (at_most(least, *square), square.simd_lt(least).select(y, winner));
            }
            let mut picked = 0;
            for (index, (square, [_, y])) in squares.iter().zip(table).enumerate() {
                let can_win = square.simd_le((window.spread(y) - winner).abs().mul_add(0.5, least + MARGIN));
                picked |= u16::from(can_win.any_true()) << index;
            }
            self.picked[start / S::f32s::LEN] = picked;
        }
    }

    /// Rounds as the general kernel does.
    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S) {
        let (table, rows, squares) =
            (self.table.points::<2>(9), &self.rows[self.ready.clone()], &mut self.squares[..ROWS_TOGETHER]);
        let downs = per_axis!(ROWS_TOGETHER, |row| S::f32s::splat(simd, rows[row.min(rows.len() - 1)].t));
        for start in vectors(simd, self.xs.len()) {
            let (window, t): (_, S::f32s) = (self.runs.window(simd, start), self.fractions.load(simd, start));
            let mut picked = self.picked[start / S::f32s::LEN];
            macro_rules! next_squares {
                () => {{
                    let [x, y] = &table[(picked | 1 << 8).trailing_zeros() as usize];
                    let (across, y) = (window.spread(x) - t, window.spread(y));
                    picked &= picked.wrapping_sub(1);
                    per_axis!(ROWS_TOGETHER, |row| (y - downs[row])
                        .mul_add_precise(y - downs[row], across * across))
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
            for (squares, &least) in squares.iter_mut().zip(&least) {
                squares.store(start, least);
            }
        }
    }

    #[inline(always)]
    fn write_roots<S: Simd>(&self, simd: S, row: usize, out: &mut [f32], stride: usize) {
        let (lanes, squares, scale) =
            (S::f32s::LEN, &self.squares[row - self.ready.start], Metric::Euclidean.scale(2));
        let (whole, rest) = out.split_at_mut(out.len() - out.len() % lanes);
        let mut most = S::f32s::splat(simd, 0.0);
        for (squares, out) in squares.0.chunks_exact(lanes).zip(whole.chunks_exact_mut(lanes)) {
            let squares = S::f32s::from_slice(simd, squares);
            most = most.max(squares);
            prefetch_below(simd, out, stride);
            (squares.sqrt() * scale).store_slice(out);
        }
        if !rest.is_empty() {
            let squares: S::f32s = squares.load(simd, whole.len());
            most = most.max(squares);
            store(squares.sqrt() * scale, rest);
        }
        if most.simd_lt(SURE).all_true() {
            return;
        }
        for (start, out) in vectors(simd, BLOCK).zip(out.chunks_mut(lanes)) {
            if !squares.load::<S, S::f32s>(simd, start).simd_lt(SURE).all_true() {
                self.search(simd.level(), start, self.rows[row].y, out);
            }
        }
    }
}
