//! Carries out tasks over a block of samples.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use noise_core::internal::{Grid, Input};

use super::arithmetic::{LANES, apply, finite_lanes};
use super::noises::{coordinates, run_noise};
use super::reads::{Pixels, Read};
use super::registers::{Layout, Place, Reader, with_memory};
use super::schedule::{Operand, RATES, Rate, Schedule, Task};
use super::step::Work;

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
    /// The second and third components of the last noise.
    spare: [&'a mut [f32]; 2],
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
        with_memory(layout.floats + 2 * longest, |memory| {
            let (memory, spare) = memory.split_at_mut(layout.floats);
            let (spare, ends_in_result) = (spare.split_at_mut(longest).into(), schedule.ends_in_result());
            work(&mut Machine {
                level,
                schedule,
                pixels,
                layout,
                memory,
                spare,
                phase: &schedule.stages[Rate::Sample as usize],
                grids: Vec::new(),
                ends_in_result,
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
            let Work::Primitive(primitive) = task.work else {
                self.run_other(task, samples, None);
                continue;
            };
            let mut places = [Place::Same(0.0); 4];
            for (place, &operand) in places.iter_mut().zip(&task.operands) {
                *place = self.layout.place(operand, samples.row, |offset| self.memory[offset]);
            }
            apply(simd, primitive, &places, self.layout.offset(task.to), samples.len, self.memory);
        }
    }

    /// `result` stands in for the task's register.
    #[inline(never)]
    fn run_other(&mut self, task: &Task, Samples { len, row, inputs }: Samples, result: Option<&mut [f32]>) {
        let (before, rest) = self.memory.split_at_mut(self.layout.offset(task.to));
        let (register, after) = rest.split_at_mut(len);
        let (reader, out) = (Reader { layout: &self.layout, before, after, row }, result.unwrap_or(register));
        let read = |operand| reader.read(operand);
        match (&task.work, task.grid, row) {
            (Work::Sum(_), Some(grid), Some(row)) => {
                self.grids[grid as usize].sum_rows(row..row + 1, out, len)
            }
            (Work::Sum(sum), ..) => sum.borrowed().sample(self.level, coordinates(task, read), out),
            (&Work::Noise(kernel), ..) => {
                let [second, third] = &mut self.spare;
                run_noise(self.level, kernel, task, read, [out, second, third]);
            }
            (&Work::Read(channel), ..) => {
                self.pixels.read(channel, &Read::from_list(|index| read(task.operands[index])), out);
            }
            (&Work::Component(index), ..) => out.copy_from_slice(&self.spare[index - 1][..len]),
            (&Work::Input(index), ..) => match inputs[index] {
                Input::Same(value) => out.fill(value),
                Input::Each(values) => out.copy_from_slice(&values[..len]),
            },
            (Work::Constant(_) | Work::Primitive(_), ..) => {
                unreachable!("these are operands, or done in line")
            }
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
        let values = finite_lanes(
            simd,
            match component {
                Input::Same(value) => f32x16::splat(simd, value),
                Input::Each(values) => f32x16::from_slice(simd, &values[start..start + LANES]),
            },
        );
        for (pixel, &value) in pixels.iter_mut().zip(values.as_array()) {
            pixel[index] = value;
        }
    }
    pixels
}
