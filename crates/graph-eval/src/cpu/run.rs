//! Runs a tape over scattered points or a grid, a block of samples at a time.

use std::ops::Range;

use fearless_simd::Level;
use noise_core::internal::{BLOCK, Input};

use super::arithmetic::LANES;
use super::machine::{Machine, Samples};
use super::pairs::Plane;
use super::schedule::{Rate, Schedule};
use super::step::COORDINATES;
use super::{Pixels, Tape};

/// Past this many floats in registers, blocks narrow to save memory rather than time.
const MOST_FLOATS: usize = 1 << 22;
/// The samples for which the values of pairs are worked out ahead, if that is enough rows to share most.
const PAIRED_SAMPLES: usize = 1 << 16;
const FEWEST_PAIRED_ROWS: usize = 16;
/// Enough that starting a phase's grid kernels costs little beside running them.
const PHASE_ROWS: usize = 128;

impl Tape {
    /// `at` is x, y, z and time, and time is the same for all points. There is a buffer for each result.
    pub(crate) fn sample(&self, at: [Input; COORDINATES], pixels: &dyn Pixels, buffers: &mut [&mut [f32]]) {
        if let Some(lone) = &self.lone_sum {
            return lone.sum.borrowed().sample(self.level, &at, buffers[0]);
        }
        let count = buffers[0].len() / self.scattered.results[0].len();
        self.sample_into(at, pixels, buffers, 0..count);
    }

    /// The points go to these `samples` of the buffers.
    fn sample_into(
        &self,
        at: [Input; COORDINATES],
        pixels: &dyn Pixels,
        buffers: &mut [&mut [f32]],
        samples: Range<usize>,
    ) {
        let block = even_block(samples.len(), self.scattered.registers[Rate::Sample as usize]);
        let mut paired = vec![0.0; block * self.paired_values];
        Machine::with(self.level, &self.scattered, pixels, [LANES, 0, 0, block, 0], |machine| {
            machine.run_stage(Rate::Once, 1, &at);
            for first in samples.clone().step_by(block) {
                let (at, len) =
                    (at.map(|input| input.skip(first - samples.start)), block.min(samples.end - first));
                if self.pairs.is_empty() {
                    machine.run_samples(Samples { len, row: None, inputs: &at }, buffers, first);
                    continue;
                }
                let mut unfilled = paired.chunks_mut(block).map(|values| &mut values[..len]);
                for pair in &self.pairs {
                    for shifted in &pair.shifted(at[pair.axis], len, at[3]) {
                        let mut at = at;
                        at[pair.axis] = Input::Each(shifted);
                        pair.source.sample(
                            at,
                            pixels,
                            &mut Vec::from_iter(unfilled.by_ref().take(pair.sources())),
                        );
                    }
                }
                let inputs: Vec<Input> =
                    at.into_iter().chain(paired.chunks(block).map(Input::Each)).collect();
                machine.run_samples(Samples { len, row: None, inputs: &inputs }, buffers, first);
            }
        });
    }

    /// Every x from `columns` with every y from `rows` and every z from `slices`, row by row. There is a buffer for
    /// each result.
    pub(crate) fn fill(
        &self,
        [columns, rows, slices]: [&[f32]; 3],
        time: f32,
        pixels: &dyn Pixels,
        buffers: &mut [&mut [f32]],
    ) {
        if buffers[0].is_empty() {
            return;
        }
        let Some(schedule) = &self.grid else {
            return self.fill_by_rows([columns, rows, slices], time, pixels, buffers);
        };
        let mut grid = GridRun { level: self.level, schedule, pixels, columns, time, buffers };
        if self.pairs.is_empty() {
            return grid.fill(&[], rows, slices, 0);
        }
        let (height, mut first) = ((PAIRED_SAMPLES / columns.len()).max(FEWEST_PAIRED_ROWS), 0);
        for &z in slices {
            for rows in rows.chunks(height) {
                let planes: Vec<Plane> =
                    self.pairs.iter().map(|pair| pair.plane([columns, rows], z, time, pixels)).collect();
                grid.fill(&planes, rows, &[z], first);
                first += rows.len() * columns.len();
            }
        }
    }

    fn fill_by_rows(
        &self,
        [columns, rows, slices]: [&[f32]; 3],
        time: f32,
        pixels: &dyn Pixels,
        buffers: &mut [&mut [f32]],
    ) {
        let lines = slices.iter().flat_map(|&z| rows.iter().map(move |&y| [y, z, time].map(Input::Same)));
        for ([y, z, time], first) in lines.zip((0..).step_by(columns.len())) {
            self.sample_into(
                [Input::Each(columns), y, z, time],
                pixels,
                buffers,
                first..first + columns.len(),
            );
        }
    }
}

struct GridRun<'a, 'b> {
    level: Level,
    schedule: &'a Schedule,
    pixels: &'a dyn Pixels,
    columns: &'a [f32],
    time: f32,
    buffers: &'a mut [&'b mut [f32]],
}

impl GridRun<'_, '_> {
    /// Fills the buffers from the sample `first` on. It works down one strip of columns at a time.
    fn fill(&mut self, planes: &[Plane], rows: &[f32], slices: &[f32], first: usize) {
        let (columns, [width, height]) = (self.columns, self.strip_size(self.columns.len(), rows.len()));
        let mut inputs = vec![Input::Same(self.time); COORDINATES + paired_rows(planes, 0).count()];
        Machine::with(
            self.level,
            self.schedule,
            self.pixels,
            [LANES, width, height, width, width],
            |machine| {
                for (left, xs) in (0..).step_by(width).zip(columns.chunks(width)) {
                    for (slice, &z) in slices.iter().enumerate() {
                        (inputs[0], inputs[2]) = (Input::Each(xs), Input::Same(z));
                        machine.run_stage(Rate::Once, 1, &inputs);
                        machine.run_stage(Rate::Column, xs.len(), &inputs);
                        for (top, ys) in (0..).step_by(height).zip(rows.chunks(height)) {
                            inputs[1] = Input::Each(ys);
                            machine.run_stage(Rate::Row, ys.len(), &inputs);
                            let tile = Tile {
                                left,
                                top,
                                width: xs.len(),
                                height: ys.len(),
                                first: first + (slice * rows.len() + top) * columns.len() + left,
                                has_new_columns: top == 0 && (slice == 0 || self.schedule.columns_read_z),
                            };
                            self.fill_tile(machine, tile, planes, &mut inputs);
                        }
                    }
                }
            },
        );
    }

    fn fill_tile<'p>(
        &mut self,
        machine: &mut Machine,
        tile: Tile,
        planes: &'p [Plane],
        inputs: &mut [Input<'p>],
    ) {
        let stride = self.columns.len();
        for (index, phase) in self.schedule.phases.iter().enumerate() {
            if tile.has_new_columns || self.schedule.has_phases() {
                machine.start_phase(phase.clone(), tile.width);
            }
            machine.set_rows(tile.height);
            if machine.write_rows(0..tile.height, &mut self.buffers[0][tile.first..], stride) {
                return;
            }
            for row in 0..tile.height {
                for (input, values) in
                    inputs[COORDINATES..].iter_mut().zip(paired_rows(planes, tile.top + row))
                {
                    *input = Input::Each(&values[tile.left..]);
                }
                let samples = Samples { len: tile.width, row: Some(row), inputs };
                machine.enter_cells(row, samples);
                match index + 1 == self.schedule.phases.len() {
                    true => machine.run_samples(samples, self.buffers, tile.first + row * stride),
                    false => machine.run_phase(samples),
                }
            }
        }
    }

    fn strip_size(&self, columns: usize, rows: usize) -> [usize; 2] {
        let [_, per_column, per_row, per_sample, per_cell] = self.schedule.registers;
        let height = even_block(rows, per_row);
        let (height, rows_kept) =
            if self.schedule.has_phases() { (height.min(PHASE_ROWS), PHASE_ROWS) } else { (height, 1) };
        [even_block(columns, per_column + per_sample * rows_kept + per_cell), height]
    }
}

fn paired_rows(planes: &[Plane], row: usize) -> impl Iterator<Item = &[f32]> {
    planes.iter().flat_map(move |plane| plane.row(row))
}

/// Some rows of a strip.
#[derive(Clone, Copy)]
struct Tile {
    left: usize,
    top: usize,
    width: usize,
    height: usize,
    /// The sample of the buffers at its top left corner.
    first: usize,
    /// Otherwise the grid kernels can go on from the tile before.
    has_new_columns: bool,
}

/// The length, in whole vectors, that cuts `count` samples into the fewest blocks of about one size.
fn even_block(count: usize, registers: usize) -> usize {
    let longest = 1 << (MOST_FLOATS / registers.max(1)).clamp(LANES, BLOCK).ilog2();
    count.div_ceil(count.div_ceil(longest).max(1)).max(1).next_multiple_of(LANES)
}
