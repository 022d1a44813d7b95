//! Runs a primitive or a compound over a register.

use std::cell::Cell;

use fearless_simd::{f32x16, prelude::*};
use noise_core::internal::{Input, at_least, at_most};

use super::compound::{Compound, MOST_OPERANDS, with_compound};
use super::registers::{Layout, Place};
use super::schedule::{Operand, Task};
use crate::ir::{Primitive, with_meaning};

/// Registers hold a multiple of this many samples.
pub(super) const LANES: usize = 16;

/// The samples from `start` on, of a register or a constant.
#[inline(always)]
pub(super) fn lanes_at<S: Simd>(simd: S, values: Input, start: usize) -> f32x16<S> {
    match values {
        Input::Same(value) => f32x16::splat(simd, value),
        Input::Each(values) => f32x16::from_slice(simd, &values[start..start + LANES]),
    }
}

/// As [`finite`](crate::ir::finite), for each lane.
#[inline(always)]
pub(super) fn finite_lanes<S: Simd>(simd: S, values: f32x16<S>) -> f32x16<S> {
    let clamped = at_most(at_least(values, f32x16::splat(simd, f32::MIN)), f32x16::splat(simd, f32::MAX));
    values.is_nan().select(f32x16::splat(simd, 0.0), clamped)
}

/// A task, and the registers that it works on.
#[derive(Clone, Copy)]
pub(super) struct Operation<'a> {
    pub(super) task: &'a Task,
    pub(super) layout: &'a Layout,
    pub(super) memory: &'a [Cell<[f32; LANES]>],
    pub(super) row: Option<usize>,
    /// How many it writes.
    pub(super) vectors: usize,
}

/// Before AVX2 a fused multiply-add takes dozens of instructions, beside which little else counts.
const fn emulates_fusing<S: Simd>() -> bool {
    cfg!(any(target_arch = "x86", target_arch = "x86_64")) && S::f32s::LEN < 8
}

/// Every mix of shared and varying operands gets a loop of its own, with nothing in it but the arithmetic. Where that
/// would gain nothing, one loop spares minutes of compiling. Each operation is a function too, since one for all would
/// overflow the stack of an unoptimised build.
macro_rules! each_vector {
    ($simd:ident, $operation:ident, [$($operand:ident)+] [$($constant:ident)*] $result:expr) => {
        $simd.vectorize(#[inline(always)] || {
            let &[$($operand,)+ $($constant,)* ..] = &$operation.task.operands[..] else { unreachable!("it has these") };
            $(let $constant = f32x16::splat($simd, $constant.constant().unwrap_or_default());)*
            let out = $operation.register($operation.layout.offset($operation.task.to));
            if const { emulates_fusing::<S>() } {
                for (index, out) in out.iter().enumerate() {
                    $(let $operand = f32x16::load_array($simd, $operation.lanes($operand, index));)+
                    out.set($result.to_array());
                }
            } else {
                each_vector!(settle $simd $operation out [$($operand)+] [] $result)
            }
        })
    };
    (settle $simd:ident $operation:ident $out:ident [$next:ident $($rest:ident)*] [$($varying:ident)*] $result:expr) => {
        match $operation.layout.place($next, $operation.row, |offset| $operation.float(offset)) {
            Place::Same(value) => {
                let $next = f32x16::splat($simd, value);
                each_vector!(settle $simd $operation $out [$($rest)*] [$($varying)*] $result)
            }
            Place::At(offset) => {
                let $next = $operation.register(offset);
                each_vector!(settle $simd $operation $out [$($rest)*] [$($varying)* $next] $result)
            }
        }
    };
    (settle $simd:ident $operation:ident $out:ident [] [$($varying:ident)*] $result:expr) => {
        for index in 0..$operation.vectors {
            $(let $varying = f32x16::load_array($simd, $varying[index].get());)*
            $out[index].set($result.to_array());
        }
    };
}

impl Operation<'_> {
    #[inline(always)]
    pub(super) fn run_primitive<S: Simd>(self, simd: S, primitive: Primitive) {
        macro_rules! each {
            (|$($operand:ident),+| $result:expr) => { each_vector!(simd, self, [$($operand)+] [] $result) };
        }
        with_meaning!(primitive, each);
    }

    #[inline(always)]
    pub(super) fn run_compound<S: Simd>(self, simd: S, compound: Compound) {
        macro_rules! each {
            (|$($operand:ident),+ $(; $($constant:ident),+)?| $result:expr) => {
                each_vector!(simd, self, [$($operand)+] [$($($constant)+)?] $result)
            };
        }
        with_compound!(compound, each);
    }

    /// One vector of an operand.
    fn lanes(&self, operand: Operand, index: usize) -> [f32; LANES] {
        match self.layout.place(operand, self.row, |offset| self.float(offset)) {
            Place::Same(value) => [value; LANES],
            Place::At(offset) => self.register(offset)[index].get(),
        }
    }

    #[inline(always)]
    fn register(&self, offset: usize) -> &[Cell<[f32; LANES]>] {
        &self.memory[offset / LANES..][..self.vectors]
    }

    #[inline(always)]
    fn float(&self, offset: usize) -> f32 {
        self.memory[offset / LANES].as_array_of_cells()[offset % LANES].get()
    }
}

#[inline(always)]
pub(super) fn compound_once<S: Simd>(simd: S, compound: Compound, operands: [f32; MOST_OPERANDS]) -> f32 {
    macro_rules! once {
        (|$($operand:ident),+ $(; $($constant:ident),+)?| $result:expr) => {{
            let [$($operand,)+ $($($constant,)+)? ..] = operands;
            simd.vectorize(
                #[inline(always)]
                || {
                    $(let $operand = f32x16::splat(simd, $operand);)+
                    $($(let $constant = f32x16::splat(simd, $constant);)+)?
                    ($result)[0]
                },
            )
        }};
    }
    with_compound!(compound, once)
}
