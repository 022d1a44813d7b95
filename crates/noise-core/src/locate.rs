//! The first pass over a block: from coordinates to cells, and how far into them the samples are.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::block::{Block, vectors};
use crate::lanes::{Input, load};
use crate::lattice::{Blend, split};
use crate::layer::Layer;

/// How far from 0 the latest coordinates go. The layers of a sum mostly read the same ones.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reach {
    address: usize,
    reach: f32,
}

impl Reach {
    /// It is never too small, and is NaN if a coordinate is.
    pub(crate) fn of(&mut self, level: Level, at: Input, len: usize) -> f32 {
        let Input::Each(coordinates) = at else { return f32::INFINITY };
        if self.address != coordinates.as_ptr().addr() {
            let bits = dispatch!(level, _ => largest_bits(&coordinates[..len]));
            *self = Self { address: coordinates.as_ptr().addr(), reach: f32::from_bits(bits) };
        }
        self.reach
    }
}

#[inline(always)]
fn largest_bits(values: &[f32]) -> u32 {
    let mut largest = 0;
    for value in values {
        largest = value.abs().to_bits().max(largest);
    }
    largest
}

/// Writes the cell of each of `len` coordinates, and how far into it they are. For value noise that is eased.
pub(crate) fn locate(
    level: Level,
    layer: &Layer,
    axis: usize,
    at: Input,
    len: usize,
    out: [&mut Block<f32>; 2],
) {
    locate_within(level, layer, axis, at, f32::INFINITY, len, out);
}

/// The same, for coordinates within `reach` of 0.
pub(crate) fn locate_within(
    level: Level,
    layer: &Layer,
    axis: usize,
    at: Input,
    reach: f32,
    len: usize,
    out: [&mut Block<f32>; 2],
) {
    dispatch!(level, simd => locate_on(simd, layer, axis, at, reach, len, out));
}

#[inline(always)]
fn locate_on<S: Simd>(
    simd: S,
    layer: &Layer,
    axis: usize,
    at: Input,
    reach: f32,
    len: usize,
    [cells, fractions]: [&mut Block<f32>; 2],
) {
    let (axis, blend, farthest) =
        (layer.lattice_axis(axis), layer.kernel.pattern.blend(), layer.kernel.pattern.farthest_cell());
    macro_rules! put {
        ($start:expr, $located:expr, $blend:expr) => {{
            let [cell, t] = $located;
            cells.store::<S, S::f32s>($start, cell);
            fractions.store($start, $blend.weight(simd, t));
        }};
    }
    let coordinates = match at {
        Input::Each(coordinates) => &coordinates[..len],
        Input::Same(coordinate) => {
            let located = split(simd, axis.place(simd, S::f32s::splat(simd, coordinate)), farthest);
            for start in vectors(simd, len) {
                put!(start, located, blend);
            }
            return;
        }
    };

    // Most coordinates are nowhere near `farthest`, and the usual blends have loops with no choice left in them.
    let is_near = (reach * axis.scale.abs() + axis.shift.abs()) * axis.frequency.abs() < 0.5 * farthest;
    let whole = if is_near { len - len % S::f32s::LEN } else { 0 };
    macro_rules! near {
        ($blend:expr) => {
            for (start, vector) in vectors(simd, whole).zip(coordinates.chunks_exact(S::f32s::LEN)) {
                let position = axis.place(simd, S::f32s::from_slice(simd, vector));
                put!(start, [position.floor(), position - position.floor()], $blend);
            }
        };
    }
    match blend {
        Blend::Linear => near!(Blend::Linear),
        Blend::Smooth => near!(Blend::Smooth),
        _ => near!(blend),
    }
    for start in vectors(simd, len - whole) {
        let position = axis.place(simd, load(simd, &coordinates[whole + start..]));
        put!(whole + start, split(simd, position, farthest), blend);
    }
}
