//! Any noise at arbitrary points, a block at a time.
//!
//! Points that lie close together, as those of a warped image do, come in runs that share a cell. Each run
//! is then hashed once, into a table. Otherwise the usual noises hash as they go, in `direct`.

mod cellular;
mod direct;
mod follow;
mod octave;
mod pass;
mod way;

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use self::cellular::search;
use self::direct::{Direct, PAIR, in_pairs};
use self::follow::follow;
use self::octave::Octave;
use self::pass::Pass;
use self::way::{Path, Way};
use crate::block::{BLOCK, Block, vectors};
use crate::hash::Hash;
use crate::kernel::{Aspect, Pattern};
use crate::lanes::{Input, store};
use crate::layer::Layer;
use crate::locate::{Reach, locate_within};
use crate::points::{Perlin, PerlinSlope, Simplex};
use crate::runs::Runs;
use crate::sum::{Sum, Term};
use crate::table::{Cells, Table};
use crate::value::{Flat, Value};

/// Room for these is made at once, so that later calls allocate nothing.
const USUAL_OCTAVES: usize = 32;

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
        octaves: Vec::with_capacity(USUAL_OCTAVES),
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
    octaves: Vec<Octave>,
}

/// The x, y, z and time of some samples.
type Points<'a> = [Input<'a>; 4];

impl Sum<'_> {
    /// Writes the sum at points that all layers share.
    pub fn sample(self, level: Level, at: &Points, out: &mut [f32]) {
        SCRATCH.with_borrow_mut(|scratch| {
            // The direct loop keeps nothing for each sample, so it needs no blocks.
            let (all, kernel) = (0..self.layers.len(), self.layers[0].kernel);
            let is_direct = out.len() > BLOCK
                && at[..kernel.dimensions].iter().all(|at| matches!(at, Input::Each(_)))
                && self.layers.iter().all(|layer| layer.kernel == kernel)
                && Path::new(level, at, BLOCK).way_of(&self.layers[0]) == Way::Direct;
            let (long, rest) = out.split_at_mut(if is_direct { out.len() / PAIR * PAIR } else { 0 });
            if is_direct {
                scratch.add_directly(level, self, all.clone(), (at, None), long);
            }
            for (out, start) in rest.chunks_mut(BLOCK).zip((long.len()..).step_by(BLOCK)) {
                scratch.add(level, self, all.clone(), &at.map(|input| input.skip(start)), out);
            }
        });
    }

    /// For at most a block of samples. `at` gives the points of the layer with an index.
    pub fn sample_apart<'a>(self, level: Level, at: impl Fn(usize) -> Points<'a>, out: &mut [f32]) {
        SCRATCH.with_borrow_mut(|scratch| {
            (0..self.layers.len())
                .for_each(|layer| scratch.add(level, self, layer..layer + 1, &at(layer), out));
        });
    }
}

impl Layer {
    /// For a kernel that [has a direct loop](crate::kernel::Kernel::has_direct_loop), with the bits of a seed for each
    /// of at most a block of samples in place of its own.
    pub fn sample_seeded(&self, level: Level, at: &Points, seeds: &[f32], out: &mut [f32]) {
        let layer = Self { seed: 0, ..*self };
        SCRATCH.with_borrow_mut(|scratch| {
            scratch.add_directly(level, Sum::of(&layer), 0..1, (at, Some(seeds)), out)
        });
    }

    /// Writes each component of a kernel that has several to a slice of `out`.
    pub fn sample_components(&self, level: Level, at: &Points, out: &mut [&mut [f32]]) {
        let count = out[0].len();
        SCRATCH.with_borrow_mut(|scratch| {
            for start in (0..count).step_by(BLOCK) {
                let len = BLOCK.min(count - start);
                scratch.reaches = Default::default();
                let at = at.map(|input| input.skip(start));
                scratch.put(
                    level,
                    Path::new(level, &at, len).way_of(self),
                    self,
                    Term::new(self, false),
                    &at,
                    len,
                );
                for (out, values) in out.iter_mut().zip(&scratch.values) {
                    out[start..][..len].copy_from_slice(&values.0[..len]);
                }
            }
        });
    }
}

impl Scratch {
    /// Adds some layers over at most a block. If they are the last, it writes the finished sum.
    fn add(&mut self, level: Level, sum: Sum, mut layers: Range<usize>, at: &Points, out: &mut [f32]) {
        let (len, path, is_split) = (out.len(), Path::new(level, at, out.len()), sum.is_split());
        self.reaches = Default::default();
        while let Some(index) = layers.next() {
            let (layer, way) = (&sum.layers[index], path.way_of(&sum.layers[index]));
            if way == Way::Direct {
                // Later layers are nearly always finer, and so belong here too.
                layers.start += sum.layers[layers.clone()]
                    .iter()
                    .take_while(|later| later.kernel == layer.kernel)
                    .count();
                self.add_directly(level, sum, index..layers.start, (at, None), out);
                continue;
            }
            if index == 0 {
                self.values[0].0[..len].fill(sum.start());
                self.values[1].0[..len].fill(0.0);
            }
            self.put(level, way, layer, Term::new(layer, is_split), at, len);
            if index + 1 == sum.layers.len() {
                finish(level, &self.values, sum.scale, out);
            }
        }
    }

    /// The same, through the direct loop, and perhaps with a seed for each sample.
    fn add_directly(
        &mut self,
        level: Level,
        sum: Sum,
        layers: Range<usize>,
        (at, seeds): (&Points, Option<&[f32]>),
        out: &mut [f32],
    ) {
        let Self { cells: [xs, ys, zs], fractions: [spare, ..], values, octaves, .. } = self;
        let (kernel, len, is_split) = (sum.layers[layers.start].kernel, out.len(), sum.is_split());
        let (start, is_last) = ((layers.start == 0).then(|| sum.start()), layers.end == sum.layers.len());
        octaves.clear();
        octaves.extend(sum.layers[layers].iter().map(|layer| Octave::new(layer, is_split)));
        let read = |axis: usize, spare| if kernel.reads(axis) { in_pairs(at[axis], len, spare) } else { &[] };
        let (at, seeds) = (
            [read(0, xs), read(1, ys), read(2, zs)],
            seeds.map(|seeds| in_pairs(Input::Each(seeds), len, spare)),
        );
        let finishes = is_last && len.is_multiple_of(PAIR);
        Direct { kernel, octaves, at, seeds, start, values, out: finishes.then_some((out, sum.scale)) }
            .run(level);
        if is_last && !finishes {
            finish(level, values, sum.scale, out);
        }
    }

    fn put(&mut self, level: Level, way: Way, layer: &Layer, term: Term, at: &Points, len: usize) {
        let Self { cells, fractions, reaches, runs, run_cells, tables: [table, wide], values, .. } = self;
        if let (Way::Follow, [Input::Each(xs), Input::Each(ys), ..]) = (way, *at) {
            return follow(level, layer, term, [&xs[..len], &ys[..len]], values);
        }

        let kernel = layer.kernel;
        let time = if kernel.reads(3) { at[3] } else { Input::Same(0.0) };
        for axis in 0..kernel.dimensions {
            let reach = reaches[axis].of(level, at[axis], len);
            locate_within(level, layer, axis, at[axis], reach, len, [&mut cells[axis], &mut fractions[axis]]);
        }
        let mut pass =
            Pass { cells: Cells { layer, cells, time }, sample_cells: cells, fractions, len, term, values };

        let is_usual = kernel.hash == Hash::Fast && kernel.dimensions > 1;
        match kernel.pattern {
            Pattern::Cells if is_usual => return pass.hash(level, Flat),
            Pattern::Simplex(Aspect::Value) => return pass.hash(level, Simplex::<false>),
            Pattern::Simplex(Aspect::Slope) => return pass.hash(level, Simplex::<true>),
            _ => {}
        }

        if way == (Way::Located { has_runs: true }) {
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
