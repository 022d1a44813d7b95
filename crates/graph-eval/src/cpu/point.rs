//! Runs a tape at one point, with a float per register and no allocation.

use fearless_simd::{dispatch, prelude::*};
use noise_core::internal::Input;

use super::noises::{coordinates, run_noise};
use super::registers::with_memory;
use super::schedule::{Operand, Rate, Register, Task};
use super::step::{COORDINATES, Work};
use super::{NoPixels, Pixels, Read, Tape};
use crate::ir::{apply_once, finite};

/// Enough for nearly any graph.
const REGISTERS_ON_STACK: usize = 48;

struct Point<'a> {
    tape: &'a Tape,
    at: &'a [f32; COORDINATES],
    pixels: &'a dyn Pixels,
    /// The values of the tape's pairs.
    paired: &'a [f32],
    /// The registers of the two stages, in turn.
    memory: &'a mut [f32],
    /// The second and third components of the last noise.
    spare: [f32; 2],
}

impl Tape {
    /// The only result at x, y, z and time. Components that it lacks are 0.
    pub(crate) fn point(&self, at: [f32; COORDINATES], pixels: &dyn Pixels) -> [f32; 4] {
        match self.pairs.is_empty() {
            true => self.run_point(&at, pixels, &[], |point| point.first_result()),
            false => self.point_with_pairs(at, pixels),
        }
    }

    #[inline(never)]
    fn point_with_pairs(&self, at: [f32; COORDINATES], pixels: &dyn Pixels) -> [f32; 4] {
        with_memory(self.paired_values, |paired| {
            self.fill_paired(at, pixels, paired);
            self.run_point(&at, pixels, paired, |point| point.first_result())
        })
    }

    fn fill_paired(&self, at: [f32; COORDINATES], pixels: &dyn Pixels, paired: &mut [f32]) {
        let mut unfilled = paired.iter_mut();
        for pair in &self.pairs {
            for &along in &pair.sides.point(at, &NoPixels)[..2] {
                let mut shifted = at;
                shifted[pair.axis] = along;
                pair.source.run_point(&shifted, pixels, &[], |point| {
                    for (result, value) in pair.source.scattered.results.iter().zip(&mut unfilled) {
                        *value = finite(point.read(result[0]));
                    }
                });
            }
        }
    }

    /// Gives what `read` makes of the registers once every task has run.
    #[inline(always)]
    fn run_point<R>(
        &self,
        at: &[f32; COORDINATES],
        pixels: &dyn Pixels,
        paired: &[f32],
        read: impl FnOnce(&Point) -> R,
    ) -> R {
        let [once, .., per_sample, _] = self.scattered.registers;
        match 2 * once.max(per_sample) {
            ..=REGISTERS_ON_STACK => {
                self.run_point_in(&mut [0.0; REGISTERS_ON_STACK], at, pixels, paired, read)
            }
            floats => with_memory(floats, |memory| self.run_point_in(memory, at, pixels, paired, read)),
        }
    }

    /// As a closure this would not be inlined, which costs a tenth of a simple point's time.
    #[inline(always)]
    fn run_point_in<R>(
        &self,
        memory: &mut [f32],
        at: &[f32; COORDINATES],
        pixels: &dyn Pixels,
        paired: &[f32],
        read: impl FnOnce(&Point) -> R,
    ) -> R {
        dispatch!(self.level, simd => {
            let mut point = Point { tape: self, at, pixels, paired, memory, spare: [0.0; 2] };
            point.run(simd);
            read(&point)
        })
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
    fn run<S: Simd>(&mut self, simd: S) {
        let schedule = &self.tape.scattered;
        for stage in [Rate::Once, Rate::Sample] {
            for task in &schedule.stages[stage as usize] {
                self.memory[slot(task.to)] = match (&task.work, &task.abreast, &task.operands[..]) {
                    (&Work::Input(axis @ ..COORDINATES), ..) => self.at[axis],
                    (_, Some(abreast), &[x, y, z, ..]) => {
                        abreast.sample(simd.level(), self.read(x), self.read(y), self.read(z))
                    }
                    (&Work::Primitive(primitive), _, operands) => {
                        let mut values = [0.0; 4];
                        for (value, &operand) in values.iter_mut().zip(operands) {
                            *value = self.read(operand);
                        }
                        apply_once(simd, primitive, values)
                    }
                    _ => self.run_other(task),
                };
            }
        }
    }

    #[inline(always)]
    fn first_result(&self) -> [f32; 4] {
        let mut value = [0.0; 4];
        for (component, &result) in value.iter_mut().zip(&self.tape.scattered.results[0]) {
            *component = finite(self.read(result));
        }
        value
    }

    #[inline(never)]
    fn run_other(&mut self, task: &Task) -> f32 {
        let (level, read) = (self.tape.level, |operand| Input::Same(self.read(operand)));
        let mut out = [[0.0]; 3];
        match task.work {
            Work::Sum(ref sum) => sum.borrowed().sample(level, coordinates(task, read), &mut out[0]),
            Work::Noise(kernel) => {
                run_noise(level, kernel, task, read, out.each_mut().map(|out| &mut out[..]));
                self.spare = [out[1][0], out[2][0]];
            }
            Work::Read(channel) => {
                self.pixels.read(channel, &Read::from_list(|index| read(task.operands[index])), &mut out[0]);
            }
            Work::Component(index) => return self.spare[index - 1],
            Work::Input(index) => return self.paired[index - COORDINATES],
            Work::Constant(_) | Work::Primitive(_) => unreachable!("these are operands, or done in line"),
        }
        out[0][0]
    }
}
