//! Runs a primitive over a register.

use std::cell::Cell;

use fearless_simd::{f32x16, prelude::*};
use noise_core::internal::{at_least, at_most};

use super::registers::Place;
use crate::ir::{Primitive, with_meaning};

/// Registers hold a multiple of this many samples.
pub(super) const LANES: usize = 16;

/// As [`finite`](crate::ir::finite), for each lane.
#[inline(always)]
pub(super) fn finite_lanes<S: Simd>(simd: S, values: f32x16<S>) -> f32x16<S> {
    let clamped = at_most(at_least(values, f32x16::splat(simd, f32::MIN)), f32x16::splat(simd, f32::MAX));
    values.is_nan().select(f32x16::splat(simd, 0.0), clamped)
}

/// Writes `len` results, and the rest of their last vector, to `memory` from the offset `to`.
#[inline(always)]
pub(super) fn apply<S: Simd>(
    simd: S,
    primitive: Primitive,
    places: &[Place; 4],
    to: usize,
    len: usize,
    memory: &mut [f32],
) {
    let (memory, count) =
        (Cell::from_mut(memory.as_chunks_mut::<LANES>().0).as_slice_of_cells(), len.div_ceil(LANES));
    let out = &memory[to / LANES..][..count];
    // Every mix of shared and varying operands gets a loop of its own, with nothing in it but the arithmetic.
    macro_rules! each {
        (|$($operand:ident),+| $result:expr) => {{
            let [$($operand,)+ ..] = *places;
            each!(settle [$($operand)+] [] $result)
        }};
        (settle [$next:ident $($rest:ident)*] [$($varying:ident)*] $result:expr) => {
            match $next {
                Place::Same(value) => {
                    let $next = f32x16::splat(simd, value);
                    each!(settle [$($rest)*] [$($varying)*] $result)
                }
                Place::At(offset) => {
                    let $next = &memory[offset / LANES..][..count];
                    each!(settle [$($rest)*] [$($varying)* $next] $result)
                }
            }
        };
        (settle [] [$($varying:ident)*] $result:expr) => {
            for index in 0..count {
                $(let $varying = f32x16::load_array(simd, $varying[index].get());)*
                out[index].set($result.to_array());
            }
        };
    }
    with_meaning!(simd, primitive, each);
}
