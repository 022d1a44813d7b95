//! Any noise at arbitrary points, a block at a time.
//!
//! Points that lie close together, as those of a warped image do, come in runs that share a cell. Each run
//! is then hashed once, into a table. Otherwise the usual noises hash as they go.

mod cellular;
mod follow;
mod pass;

use std::cell::RefCell;

use fearless_simd::{Level, dispatch, prelude::*};

use self::cellular::search;
use self::follow::follow;
use self::pass::Pass;
use crate::block::{BLOCK, Block, vectors};
use crate::hash::Hash;
use crate::kernel::{Aspect, Pattern};
use crate::lanes::{Input, WIDEST, store};
use crate::lattice::Blend;
use crate::layer::{Axis, Layer};
use crate::locate::{Reach, locate_within};
use crate::points::{Perlin, PerlinSlope, Simplex};
use crate::runs::Runs;
use crate::sum::{Sum, Term};
use crate::table::{Cells, Table};
use crate::value::{Flat, Value};

/// Runs pay for finding them where fewer cells than this are crossed per sample.
const RUNS_PAY: f32 = 0.4;
/// A formula that can hash as it goes is quick, so runs beat it only below this many.
const RUNS_BEAT_HASHING: f32 = 0.15;
/// `follow` mispredicts a branch at each crossing, so it pays only below this many.
const FOLLOWING_PAYS: f32 = 0.06;

thread_local! {
    /// Kept between calls, because clearing it would cost more than a few points do.
    pub(crate) static SCRATCH: RefCell<Box<Scratch>> = RefCell::new(Box::new(Scratch {
        cells: [Block::ZERO; 3],
        fractions: [Block::ZERO; 3],
        reaches: Default::default(),
        runs: Runs::NONE,
        run_cells: [Block::ZERO; 3],
        tables: Default::default(),
        points: [[Block([0; _]); 2]; 2],
        values: [Block::ZERO; 3],
    }));
}

/// What the passes over one block hand to each other.
pub(crate) struct Scratch {
    pub(crate) cells: [Block<f32>; 3],
    pub(crate) fractions: [Block<f32>; 3],
    reaches: [Reach; 3],
    runs: Runs,
    pub(crate) run_cells: [Block<f32>; 3],
    /// The second is for cellular noise's wider search.
    tables: [Table; 2],
    /// For a grid: the lattice points on either side of some cells, along two axes.
    pub(crate) points: [[Block<i32>; 2]; 2],
    values: [Block<f32>; 3],
}

impl Sum<'_> {
    /// `at` gives the x, y, z and time of the layer with an index.
    pub fn sample<'a>(self, level: Level, at: impl Fn(usize) -> [Input<'a>; 4], out: &mut [f32]) {
        let is_split = self.is_split();
        SCRATCH.with_borrow_mut(|scratch| {
            for (out, start) in out.chunks_mut(BLOCK).zip((0..).step_by(BLOCK)) {
                scratch.values[0].0[..out.len()].fill(self.start());
                scratch.values[1].0[..out.len()].fill(0.0);
                scratch.reaches = Default::default();
                for (index, layer) in self.layers.iter().enumerate() {
                    let at = at(index).map(|input| input.skip(start));
                    scratch.put(level, layer, Term::new(layer, is_split), &at, out.len());
                }
                finish(level, &scratch.values, self.scale, out);
            }
        });
    }
}

impl Layer {
    /// Writes each component of a kernel that has several to a slice of `out`.
    pub fn sample_components(&self, level: Level, at: &[Input; 4], out: &mut [&mut [f32]]) {
        let count = out[0].len();
        SCRATCH.with_borrow_mut(|scratch| {
            for start in (0..count).step_by(BLOCK) {
                let len = BLOCK.min(count - start);
                scratch.reaches = Default::default();
                scratch.put(level, self, Term::new(self, false), &at.map(|input| input.skip(start)), len);
                for (out, values) in out.iter_mut().zip(&scratch.values) {
                    out[start..][..len].copy_from_slice(&values.0[..len]);
                }
            }
        });
    }

    /// A guess at how many cells are crossed from one sample to the next. It affects only speed.
    fn crossings(&self, at: &[Input; 4], len: usize) -> f32 {
        const APART: usize = 8;
        if len <= 2 * APART || matches!(at[3], Input::Each(_)) {
            return f32::MAX;
        }
        let along = |(axis, at): (&Axis, &Input)| {
            let distance = |from: usize| (at.get(from + APART) - at.get(from)).abs();
            (distance(0) + distance(len / 2)) * (axis.scale * axis.frequency).abs()
        };
        self.axes.iter().zip(&at[..self.kernel.dimensions]).map(along).sum::<f32>() / (2 * APART) as f32
    }
}

impl Scratch {
    fn put(&mut self, level: Level, layer: &Layer, term: Term, at: &[Input; 4], len: usize) {
        let Self { cells, fractions, reaches, runs, run_cells, tables: [table, wide], values, .. } = self;
        let (kernel, is_plain) = (layer.kernel, layer.is_plain());
        let time = if kernel.reads(3) { at[3] } else { Input::Same(0.0) };
        let crossings = layer.crossings(&[at[0], at[1], at[2], time], len);
        let is_default = (kernel.pattern, kernel.hash, kernel.dimensions)
            == (Pattern::Value(Blend::Smooth), Hash::Fast, 2);
        if let [Input::Each(xs), Input::Each(ys), ..] = *at
            && is_default
            && !kernel.reads(3)
            && crossings < FOLLOWING_PAYS
            && len.is_multiple_of(WIDEST)
        {
            return follow(level, layer, term, [&xs[..len], &ys[..len]], values);
        }

        for axis in 0..kernel.dimensions {
            let reach = reaches[axis].of(level, at[axis], len);
            locate_within(level, layer, axis, at[axis], reach, len, [&mut cells[axis], &mut fractions[axis]]);
        }
        let mut pass =
            Pass { cells: Cells { layer, cells, time }, sample_cells: cells, fractions, len, term, values };

        let is_usual = kernel.hash == Hash::Fast && kernel.dimensions > 1;
        let is_spread_out = is_plain && crossings >= RUNS_BEAT_HASHING;
        match kernel.pattern {
            Pattern::Cells if is_usual => return pass.hash::<_, false>(level, Flat),
            Pattern::Value(_) if is_usual && is_spread_out => return pass.hash::<_, true>(level, Value),
            Pattern::Perlin(Aspect::Value) if is_spread_out => return pass.hash::<_, true>(level, Perlin),
            Pattern::Simplex(Aspect::Value) if is_plain => {
                return pass.hash::<_, true>(level, Simplex::<false>);
            }
            Pattern::Simplex(Aspect::Value) => return pass.hash::<_, false>(level, Simplex::<false>),
            Pattern::Simplex(Aspect::Slope) => return pass.hash::<_, false>(level, Simplex::<true>),
            _ => {}
        }

        if crossings < RUNS_PAY {
            runs.find(level, &cells[..kernel.dimensions], len, run_cells);
            pass.cells.cells = run_cells;
        } else {
            runs.set_apart(level, len);
        }
        match kernel.pattern {
            Pattern::Cellular(metric, feature) => search(level, metric, feature, pass, runs, [table, wide]),
            Pattern::Perlin(Aspect::Value) => pass.blend(level, Perlin, runs, table),
            Pattern::Perlin(Aspect::Slope) => pass.blend(level, PerlinSlope, runs, table),
            Pattern::Cells => pass.blend(level, Flat, runs, table),
            _ => pass.blend(level, Value, runs, table),
        }
    }
}

fn finish(level: Level, values: &[Block<f32>; 3], scale: f32, out: &mut [f32]) {
    dispatch!(level, simd => finish_on(simd, values, scale, out));
}

#[inline(always)]
fn finish_on<S: Simd>(simd: S, [sums, rises, _]: &[Block<f32>; 3], scale: f32, out: &mut [f32]) {
    for start in vectors(simd, out.len()) {
        store(
            (sums.load::<S, S::f32s>(simd, start) + rises.load::<S, S::f32s>(simd, start)) * scale,
            &mut out[start..],
        );
    }
}
