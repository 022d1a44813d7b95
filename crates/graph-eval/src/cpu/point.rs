//! Runs a tape at one point, with a float per register and no allocation.

use fearless_simd::{dispatch, prelude::*};
use noise_core::internal::Input;

use super::Tape;
use super::noises::{coordinates, run_noise};
use super::registers::with_memory;
use super::schedule::{Operand, Rate, Register, Task};
use super::step::{COORDINATES, Work};
use crate::ir::{apply_once, finite};

/// Enough for nearly any graph.
const REGISTERS_ON_STACK: usize = 48;

struct Point<'a> {
    tape: &'a Tape,
    at: &'a [f32; COORDINATES],
    /// The values of the tape's pairs.
    paired: &'a [f32],
    /// The registers of the two stages, in turn.
    memory: &'a mut [f32],
    /// The second and third components of the last noise.
    spare: [f32; 2],
}

impl Tape {
    /// The only result at x, y, z and time. Components that it lacks are 0.
    pub(crate) fn point(&self, at: [f32; COORDINATES]) -> [f32; 4] {
        let mut value = [0.0; 4];
        self.point_into(at, &mut value);
        value
    }

    /// Writes the components of all the results in turn.
    fn point_into(&self, at: [f32; COORDINATES], out: &mut [f32]) {
        let [once, .., per_sample, _] = self.scattered.registers;
        let mut run = |memory: &mut [f32]| {
            let (paired, memory) = memory.split_at_mut(self.paired_values);
            self.pairs_at(at, paired);
            dispatch!(self.level, simd => Point { tape: self, at: &at, paired, memory, spare: [0.0; 2] }.run(simd, out))
        };
        match self.paired_values + 2 * once.max(per_sample) {
            ..=REGISTERS_ON_STACK => run(&mut [0.0; REGISTERS_ON_STACK]),
            floats => with_memory(floats, run),
        }
    }

    #[inline(always)]
    fn pairs_at(&self, at: [f32; COORDINATES], mut unfilled: &mut [f32]) {
        for pair in &self.pairs {
            for &along in &pair.sides.point(at)[..2] {
                let mut shifted = at;
                shifted[pair.axis] = along;
                pair.source.point_into(shifted, unfilled);
                unfilled = &mut unfilled[pair.sources()..];
            }
        }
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
    fn run<S: Simd>(mut self, simd: S, out: &mut [f32]) {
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
        for (component, &result) in out.iter_mut().zip(schedule.results.iter().flatten()) {
            *component = finite(self.read(result));
        }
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
            Work::Component(index) => return self.spare[index - 1],
            Work::Input(index) => return self.paired[index - COORDINATES],
            Work::Constant(_) | Work::Primitive(_) => unreachable!("these are operands, or done in line"),
        }
        out[0][0]
    }
}
