//! Carries out tasks over a block of samples.

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use noise_core::internal::{Grid, Input};
use smallvec::SmallVec;

use super::arithmetic::{LANES, Operation, finite_lanes, lanes_at};
use super::branch::Taken;
use super::noises::{coordinates, run_noise, run_sum};
use super::reads::{Pixels, Read};
use super::registers::{Layout, Reader, with_memory};
use super::schedule::{Operand, RATES, Rate, Schedule, Task};
use super::step::{COORDINATES, MOST_COMPONENTS, Work};

/// The samples that a stage runs on.
#[derive(Clone, Copy)]
pub(super) struct Samples<'a> {
    pub(super) len: usize,
    /// For a stage that runs along a row of a grid.
    pub(super) row: Option<usize>,
    pub(super) inputs: &'a [Input<'a>],
}

pub(super) struct Machine<'a> {
    level: Level,
    schedule: &'a Schedule,
    pixels: &'a dyn Pixels,
    layout: Layout,
    memory: &'a mut [f32],
    /// The further components of the last noise or branch.
    spare: [&'a mut [f32]; MOST_COMPONENTS - 1],
    /// In a branch, the vectors of the inputs that it runs on.
    taken: Option<Taken>,
    /// The sample stage's tasks of the current phase, and their grid kernels.
    phase: &'a [Task],
    grids: Vec<Grid>,
    ends_in_result: bool,
}

impl Machine<'_> {
    /// `lengths` are the samples in one register of each rate, in whole vectors.
    pub(super) fn with(
        level: Level,
        schedule: &Schedule,
        pixels: &dyn Pixels,
        lengths: [usize; RATES],
        work: impl FnOnce(&mut Machine),
    ) {
        let (layout, longest) = (Layout::new(schedule, lengths), lengths.into_iter().fold(0, usize::max));
        with_memory(layout.floats + (MOST_COMPONENTS - 1) * longest, |memory| {
            let (memory, spare) = memory.split_at_mut(layout.floats);
            let mut spare = spare.chunks_mut(longest);
            work(&mut Machine {
                level,
                schedule,
                pixels,
                layout,
                memory,
                spare: std::array::from_fn(|_| spare.next().unwrap_or_default()),
                taken: None,
                phase: &schedule.stages[Rate::Sample as usize],
                grids: Vec::new(),
                ends_in_result: schedule.ends_in_result(),
            });
        });
    }

    /// Starts a phase's grid kernels on the columns that the registers now hold.
    pub(super) fn start_phase(&mut self, phase: Range<usize>, width: usize) {
        self.phase = &self.schedule.stages[Rate::Sample as usize][phase];
        let reader = Reader { layout: &self.layout, before: self.memory, after: &[], row: None };
        self.grids.clear();
        for task in self.phase {
            if let (Work::Sum(sum), Some(_)) = (&task.work, task.grid) {
                self.grids.push(Grid::new(
                    self.level,
                    sum.borrowed(),
                    width,
                    coordinates(task, |operand| reader.read(operand)),
                ));
            }
        }
    }

    pub(super) fn set_rows(&mut self, count: usize) {
        let reader = Reader { layout: &self.layout, before: self.memory, after: &[], row: None };
        let tasks = self.phase.iter().filter(|task| task.grid.is_some());
        for (grid, task) in self.grids.iter_mut().zip(tasks) {
            grid.set_rows(count, coordinates(task, |operand| reader.read(operand)));
        }
    }

    /// Writes all the rows at once, if a grid kernel is all that they take.
    pub(super) fn write_rows(&mut self, rows: Range<usize>, out: &mut [f32], stride: usize) -> bool {
        let is_alone = self.ends_in_result && self.schedule.stages[Rate::Sample as usize].len() == 1;
        self.grids.first_mut().filter(|_| is_alone).map(|grid| grid.sum_rows(rows, out, stride)).is_some()
    }

    /// Runs a stage that changes less often than with every sample.
    pub(super) fn run_stage(&mut self, stage: Rate, len: usize, inputs: &[Input]) {
        self.run(&self.schedule.stages[stage as usize], Samples { len, row: None, inputs });
    }

    /// Runs the cell stages that a row enters a new cell of. The first row enters them all.
    pub(super) fn enter_cells(&mut self, row: usize, samples: Samples) {
        for stage in &self.schedule.cell_stages {
            let Operand::Register(floor) = stage.floor else { continue };
            let floors = &self.memory[self.layout.offset(floor)..];
            if row == 0 || floors[row].to_bits() != floors[row - 1].to_bits() {
                self.run(&stage.tasks, samples);
            }
        }
    }

    /// Runs a phase that is not the last.
    pub(super) fn run_phase(&mut self, samples: Samples) {
        self.layout.set_row(samples.row.unwrap_or(0));
        self.run(self.phase, samples);
    }

    /// Runs the last phase, and writes each result to its buffer from the sample `first` on, with its components side
    /// by side.
    pub(super) fn run_samples(&mut self, samples: Samples, buffers: &mut [&mut [f32]], first: usize) {
        self.layout.set_row(samples.row.unwrap_or(0));
        let tasks = self.phase;
        if let (true, Some((last, others))) = (self.ends_in_result, tasks.split_last()) {
            self.run(others, samples);
            return self.run_other(last, samples, Some(&mut buffers[0][first..][..samples.len]));
        }
        self.run(tasks, samples);
        let reader = Reader { layout: &self.layout, before: self.memory, after: &[], row: samples.row };
        for (components, buffer) in self.schedule.results.iter().zip(buffers) {
            let out = &mut buffer[first * components.len()..][..samples.len * components.len()];
            macro_rules! write {
                ($($component:literal)+) => {{
                    let values = [$(reader.read(components[$component])),+];
                    dispatch!(self.level, simd => interleave(simd, values, out))
                }};
            }
            match components.len() {
                1 => write!(0),
                2 => write!(0 1),
                3 => write!(0 1 2),
                _ => write!(0 1 2 3),
            }
        }
    }

    fn run(&mut self, tasks: &[Task], samples: Samples) {
        dispatch!(self.level, simd => self.run_on(simd, tasks, samples));
    }

    #[inline(always)]
    fn run_on<S: Simd>(&mut self, simd: S, tasks: &[Task], samples: Samples) {
        for task in tasks {
            macro_rules! operation {
                () => {
                    Operation {
                        task,
                        layout: &self.layout,
                        memory: Cell::from_mut(self.memory.as_chunks_mut().0).as_slice_of_cells(),
                        row: samples.row,
                        vectors: samples.len.div_ceil(LANES),
                    }
                };
            }
            match task.work {
                Work::Primitive(primitive) => operation!().run_primitive(simd, primitive),
                Work::Compound(compound) => operation!().run_compound(simd, compound),
                _ => self.run_other(task, samples, None),
            }
        }
    }

    /// Runs a branch's body on the samples that take it, and writes its components to those samples of `out`.
    fn run_branch(&mut self, taken: Taken, inputs: &[Input], out: [&mut [f32]; MOST_COMPONENTS]) {
        self.run_stage(Rate::Once, 1, inputs);
        self.taken = Some(taken);
        self.run_stage(Rate::Sample, taken.samples(), inputs);
        let reader = Reader { layout: &self.layout, before: self.memory, after: &[], row: None };
        for (&component, out) in self.schedule.results[0].iter().zip(out) {
            taken.unpack(self.level, reader.read(component), out);
        }
    }

    /// `result` stands in for the task's register.
    #[inline(never)]
    fn run_other(&mut self, task: &Task, Samples { len, row, inputs }: Samples, result: Option<&mut [f32]>) {
        let (before, rest) = self.memory.split_at_mut(self.layout.offset(task.to));
        let (register, after) = rest.split_at_mut(len.next_multiple_of(LANES));
        let reader = Reader { layout: &self.layout, before, after, row };
        let read = |operand| reader.read(operand);
        if let Work::Branch { index, wants_less } = task.work {
            let (test, operands) = task.operands.split_at(2);
            let taken = Taken::new(self.level, [read(test[0]), read(test[1])], wants_less, len);
            if taken.samples() == 0 {
                return;
            }
            let mut inputs = SmallVec::<[Input; 16]>::from_slice(&[Input::Same(0.0); COORDINATES]);
            inputs.extend(operands.iter().map(|&operand| read(operand)));
            let ([second, third, fourth], lengths) = (&mut self.spare, [LANES, 0, 0, taken.samples(), 0]);
            return Machine::with(self.level, &self.schedule.branches[index], self.pixels, lengths, |body| {
                body.run_branch(taken, &inputs, [register, second, third, fourth])
            });
        }
        let out = result.unwrap_or(&mut register[..len]);
        match (&task.work, task.grid, row) {
            (Work::Sum(_), Some(grid), Some(row)) => {
                self.grids[grid as usize].sum_rows(row..row + 1, out, len)
            }
            (Work::Sum(sum), ..) => run_sum(self.level, sum.borrowed(), task, read, out),
            (&Work::Noise(kernel), ..) => {
                let [second, third, _] = &mut self.spare;
                run_noise(self.level, kernel, task, read, [out, second, third]);
            }
            (&Work::Read(channel), ..) => {
                self.pixels.read(channel, &Read::from_list(|index| read(task.operands[index])), out);
            }
            (&Work::Component(index), ..) => out.copy_from_slice(&self.spare[index - 1][..len]),
            (&Work::Input(index), ..) => match (inputs[index], self.taken) {
                (Input::Same(value), _) => out.fill(value),
                (Input::Each(values), Some(taken)) => taken.pack(self.level, values, out),
                (Input::Each(values), None) => out.copy_from_slice(&values[..len]),
            },
            _ => unreachable!("the rest are operands, or done in line"),
        }
    }
}

/// The components are padded to whole vectors.
#[inline(always)]
fn interleave<S: Simd, const N: usize>(simd: S, components: [Input; N], out: &mut [f32]) {
    let (pixels, _) = out.as_chunks_mut::<N>();
    let (whole, rest) = pixels.as_chunks_mut::<LANES>();
    for (index, out) in whole.iter_mut().enumerate() {
        *out = pixels_at(simd, components, index * LANES);
    }
    if !rest.is_empty() {
        rest.copy_from_slice(&pixels_at(simd, components, whole.len() * LANES)[..rest.len()]);
    }
}

#[inline(always)]
fn pixels_at<S: Simd, const N: usize>(simd: S, components: [Input; N], start: usize) -> [[f32; N]; LANES] {
    let mut pixels = [[0.0; N]; LANES];
    for (index, &component) in components.iter().enumerate() {
        let values = finite_lanes(simd, lanes_at(simd, component, start));
        for (pixel, &value) in pixels.iter_mut().zip(values.as_array()) {
            pixel[index] = value;
        }
    }
    pixels
}
