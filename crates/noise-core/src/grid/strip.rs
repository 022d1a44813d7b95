//! What a layer keeps for each column: the lines of the lattice above and below the current row.

use std::cell::RefCell;

use fearless_simd::{Level, dispatch, prelude::*};

use super::corners::{Corners, Line};
use super::kept::Kept;
use crate::batch::{SCRATCH, Scratch};
use crate::block::{Block, vectors};
use crate::kernel::Pattern;
use crate::lanes::{Input, run_length};
use crate::lattice::{Blend, wrap};
use crate::layer::Layer;
use crate::locate::locate;
use crate::points::perlin;
use crate::sum::Term;

const MOST_SPARE: usize = 128;

thread_local! {
    /// Clearing a strip would take as long as summing many rows does.
    static SPARE: RefCell<Vec<Box<Strip>>> = RefCell::default();
}

pub(super) struct Strip {
    pub(super) layer: Layer,
    pub(super) term: Term,
    pub(super) width: usize,
    pub(super) time: f32,
    pub(super) cells: Block<f32>,
    pub(super) fractions: Block<f32>,
    pub(super) weights: Block<f32>,
    pub(super) corners: Corners,
    /// For each row, the factors that its pixels take. Where they go straight into the sum, they hold the weight.
    pub(super) rows: [Block<f32>; 3],
    /// Those that the rows need, in order.
    pub(super) lines: Vec<Line>,
    pub(super) taken: usize,
    /// The row that needs the next line.
    pub(super) due: usize,
    /// What each kind of noise keeps of the last two lines.
    pub(super) kept: Kept,
}

impl Strip {
    pub(super) fn new(
        level: Level,
        layer: &Layer,
        term: Term,
        x: Input,
        width: usize,
        time: f32,
    ) -> Box<Self> {
        let mut strip = SPARE.with_borrow_mut(Vec::pop).unwrap_or_else(|| Self::blank(layer));
        (strip.layer, strip.term, strip.width, strip.time) = (*layer, term, width, time);
        let Self { cells, fractions, weights, corners, .. } = &mut *strip;
        locate(level, layer, 0, x, width, [cells, fractions]);
        match layer.kernel.pattern {
            Pattern::Cells => weights.0[..width].fill(0.0),
            Pattern::Perlin(_) => dispatch!(level, simd => smooth(simd, fractions, width, weights)),
            _ => weights.0[..width].copy_from_slice(&fractions.0[..width]),
        }
        corners.set_columns(level, layer, cells, width);
        strip
    }

    #[cold]
    fn blank(layer: &Layer) -> Box<Self> {
        Box::new(Self {
            layer: *layer,
            term: Term::default(),
            width: 0,
            time: 0.0,
            cells: Block::ZERO,
            fractions: Block::ZERO,
            weights: Block::ZERO,
            corners: Corners::blank(),
            rows: [Block::ZERO; 3],
            lines: Vec::new(),
            taken: 0,
            due: 0,
            kept: Kept::ZERO,
        })
    }

    pub(super) fn recycle(self: Box<Self>) {
        SPARE.with_borrow_mut(|spare| spare.extend((spare.len() < MOST_SPARE).then_some(self)));
    }

    pub(super) fn set_rows(&mut self, level: Level, [y, z]: [Input; 2], count: usize) {
        SCRATCH.with_borrow_mut(|scratch| {
            let Scratch { cells: [cells, ..], fractions: [depths, ..], points: [ys, zs], .. } =
                &mut **scratch;
            let (layer @ Layer { kernel, .. }, rows) = (&self.layer, &mut self.rows);
            locate(
                level,
                layer,
                1,
                if kernel.reads(1) { y } else { Input::Same(0.0) },
                count,
                [cells, &mut rows[0]],
            );
            wrap(level, layer.lattice_axis(1).period, cells, count, ys);
            match kernel.pattern {
                Pattern::Cells => rows[0].0[..count].fill(0.0),
                _ => dispatch!(level, simd => weigh_rows(simd, kernel.pattern, self.term, count, rows)),
            }

            // Most often z is the same for all the rows, and is located only once.
            let z = if kernel.reads(2) { z } else { Input::Same(0.0) };
            let depth_rows = if matches!(z, Input::Same(_)) { 1 } else { count };
            locate(level, layer, 2, z, depth_rows, [cells, depths]);
            wrap(level, layer.axes[2].period, cells, depth_rows, zs);
            let depth = |row: usize| match (kernel.pattern, row.min(depth_rows - 1)) {
                (Pattern::Cells, row) => ([zs[0].0[row], zs[1].0[row]], 0.0),
                (_, row) => ([zs[0].0[row], zs[1].0[row]], depths.0[row]),
            };

            self.lines.clear();
            let (tops, mut row) = (&ys[0].0[..count], 0);
            while row < count {
                let (z, depth) = depth(row);
                let top = Line { row, y: tops[row], z, depth };
                if self.lines.last().is_none_or(|line| (line.y, line.z, line.depth) != (top.y, z, depth)) {
                    self.lines.push(top);
                }
                self.lines.push(Line { y: ys[1].0[row], ..top });
                let is_level = |row: usize| zs[0].0[row] == z[0] && depths.0[row] == depths.0[top.row];
                let in_cell = run_length(&tops[row..], i32::cast_unsigned);
                row += if depth_rows == 1 {
                    in_cell
                } else {
                    (row..row + in_cell).take_while(|&row| is_level(row)).count()
                };
            }
        });
        (self.taken, self.due) = (0, 0);
        self.corners.start_lines();
    }
}

#[inline(always)]
fn smooth<S: Simd>(simd: S, fractions: &Block<f32>, len: usize, weights: &mut Block<f32>) {
    for start in vectors(simd, len) {
        weights.store(start, Blend::Smoother.weight(simd, fractions.load(simd, start)));
    }
}

#[inline(always)]
fn weigh_rows<S: Simd>(simd: S, pattern: Pattern, term: Term, len: usize, rows: &mut [Block<f32>; 3]) {
    let is_perlin = matches!(pattern, Pattern::Perlin(_));
    let weight = if term.is_split || (is_perlin && !term.turbulent) { term.weight } else { 1.0 };
    for start in vectors(simd, len) {
        let t: S::f32s = rows[0].load(simd, start);
        let factors = if is_perlin { perlin::factors(simd, t) } else { [t; 3] };
        for (row, &factor) in rows.iter_mut().zip(&factors) {
            row.store(start, factor * weight);
        }
    }
}
