//! Runs a tape at one point, with a float per register and no allocation.

use fearless_simd::{Level, dispatch, prelude::*};
use noise_core::internal::Input;

use super::arithmetic::compound_once;
use super::compound::MOST_OPERANDS;
use super::noises::{run_noise, run_sum};
use super::registers::with_memory;
use super::schedule::{Operand, Rate, Register, Schedule, Task};
use super::step::{COORDINATES, MOST_BRANCH_INPUTS, MOST_COMPONENTS, Work};
use super::{NoPixels, Pixels, Read, Tape};
use crate::ir::{apply_once, finite};

/// Enough for nearly any graph.
const REGISTERS_ON_STACK: usize = 48;

/// A schedule, and all that it reads.
#[derive(Clone, Copy)]
struct Call<'a> {
    level: Level,
    schedule: &'a Schedule,
    at: &'a [f32; COORDINATES],
    pixels: &'a dyn Pixels,
    /// The values of the tape's pairs, or the branch's inputs.
    inputs: &'a [f32],
}

struct Point<'a> {
    call: Call<'a>,
    /// The registers of the two stages, in turn.
    memory: &'a mut [f32],
    /// The further components of the last noise or branch.
    spare: [f32; MOST_COMPONENTS - 1],
}

impl Tape {
    /// The only result at x, y, z and time. Components that it lacks are 0.
    #[inline(always)]
    pub(crate) fn point(&self, at: [f32; COORDINATES], pixels: &dyn Pixels) -> [f32; 4] {
        match &self.lone_sum {
            Some(lone) => [lone.abreast.sample(self.level, at[0], at[1], at[2]), 0.0, 0.0, 0.0],
            None => self.point_by_tasks(at, pixels),
        }
    }

    fn point_by_tasks(&self, at: [f32; COORDINATES], pixels: &dyn Pixels) -> [f32; 4] {
        match self.pairs.is_empty() {
            true => self.call(&at, pixels, &[]).run(|point| point.first_result(finite)),
            false => self.point_with_pairs(at, pixels),
        }
    }

    #[inline(never)]
    fn point_with_pairs(&self, at: [f32; COORDINATES], pixels: &dyn Pixels) -> [f32; 4] {
        with_memory(self.paired_values, |paired| {
            self.fill_paired(at, pixels, paired);
            self.call(&at, pixels, paired).run(|point| point.first_result(finite))
        })
    }

    fn fill_paired(&self, at: [f32; COORDINATES], pixels: &dyn Pixels, paired: &mut [f32]) {
        let mut unfilled = paired.iter_mut();
        for pair in &self.pairs {
            for &along in &pair.sides.point(at, &NoPixels)[..2] {
                let mut shifted = at;
                shifted[pair.axis] = along;
                pair.source.call(&shifted, pixels, &[]).run(|point| {
                    for (result, value) in pair.source.scattered.results.iter().zip(&mut unfilled) {
                        *value = finite(point.read(result[0]));
                    }
                });
            }
        }
    }

    #[inline(always)]
    fn call<'a>(&'a self, at: &'a [f32; COORDINATES], pixels: &'a dyn Pixels, inputs: &'a [f32]) -> Call<'a> {
        Call { level: self.level, schedule: &self.scattered, at, pixels, inputs }
    }
}

impl Call<'_> {
    /// Gives what `read` makes of the registers once every task has run.
    #[inline(always)]
    fn run<R>(self, read: impl FnOnce(&Point) -> R) -> R {
        let [once, .., per_sample, _] = self.schedule.registers;
        match 2 * once.max(per_sample) {
            ..=REGISTERS_ON_STACK => self.run_in(&mut [0.0; REGISTERS_ON_STACK], read),
            floats => with_memory(floats, |memory| self.run_in(memory, read)),
        }
    }

    #[inline(always)]
    fn run_in<R>(self, memory: &mut [f32], read: impl FnOnce(&Point) -> R) -> R {
        let mut point = Point { call: self, memory, spare: [0.0; _] };
        point.run();
        read(&point)
    }
}

#[inline(always)]
fn slot(register: Register) -> usize {
    2 * register.index as usize + usize::from(register.rate == Rate::Sample)
}

impl Point<'_> {
    #[inline(always)]
    fn read(&self, operand: Operand) -> f32 {
        match operand {
            Operand::Constant(value) => value,
            Operand::Register(register) => self.memory[slot(register)],
        }
    }

    #[inline(always)]
    fn values<const N: usize>(&self, operands: &[Operand]) -> [f32; N] {
        let mut values = [0.0; N];
        for (value, &operand) in values.iter_mut().zip(operands) {
            *value = self.read(operand);
        }
        values
    }

    fn run(&mut self) {
        dispatch!(self.call.level, simd => self.run_on(simd));
    }

    #[inline(always)]
    fn run_on<S: Simd>(&mut self, simd: S) {
        let schedule = self.call.schedule;
        for stage in [Rate::Once, Rate::Sample] {
            for task in &schedule.stages[stage as usize] {
                self.memory[slot(task.to)] = match (&task.work, &task.abreast, &task.operands[..]) {
                    (&Work::Input(axis @ ..COORDINATES), ..) => self.call.at[axis],
                    (_, Some(abreast), &[x, y, z, ..]) => {
                        abreast.sample(simd.level(), self.read(x), self.read(y), self.read(z))
                    }
                    (&Work::Primitive(primitive), _, operands) => {
                        apply_once(simd, primitive, self.values(operands))
                    }
                    (&Work::Compound(compound), _, operands) => {
                        compound_once(simd, compound, self.values::<MOST_OPERANDS>(operands))
                    }
                    _ => self.run_other(task),
                };
            }
        }
    }

    #[inline(always)]
    fn first_result(&self, finish: impl Fn(f32) -> f32) -> [f32; 4] {
        let mut value = [0.0; 4];
        for (component, &result) in value.iter_mut().zip(&self.call.schedule.results[0]) {
            *component = finish(self.read(result));
        }
        value
    }

    #[inline(never)]
    fn run_other(&mut self, task: &Task) -> f32 {
        let (level, read) = (self.call.level, |operand| Input::Same(self.read(operand)));
        let mut out = [[0.0]; 3];
        match task.work {
            Work::Sum(ref sum) => run_sum(level, sum.borrowed(), task, read, &mut out[0]),
            Work::Noise(kernel) => {
                run_noise(level, kernel, task, read, out.each_mut().map(|out| &mut out[..]));
                self.spare = [out[1][0], out[2][0], 0.0];
            }
            Work::Read(channel) => {
                self.call.pixels.read(
                    channel,
                    &Read::from_list(|index| read(task.operands[index])),
                    &mut out[0],
                );
            }
            Work::Component(index) => return self.spare[index - 1],
            Work::Input(index) => return self.call.inputs[index - COORDINATES],
            Work::Branch { index, wants_less } => {
                let (test, inputs) = task.operands.split_at(2);
                if (self.read(test[0]) < self.read(test[1])) == wants_less {
                    let inputs = &self.values::<MOST_BRANCH_INPUTS>(inputs);
                    let body = Call { schedule: &self.call.schedule.branches[index], inputs, ..self.call };
                    let [first, spare @ ..] = body.run(|body| body.first_result(std::convert::identity));
                    (out[0][0], self.spare) = (first, spare);
                }
            }
            _ => unreachable!("the rest are operands, or done in line"),
        }
        out[0][0]
    }
}
