//! The default value noise in 2D, along a path that stays in each cell for a while.
//!
//! It is so short that finding runs would cost as much as hashing does. This keeps the last cell's corners
//! in registers instead, until a lane leaves that cell.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::block::{Block, vectors};
use crate::field::{Draw, Field};
use crate::formula::{Blended, Corners, Hashed};
use crate::hash::Fast;
use crate::lanes::{Vector, pick};
use crate::lattice::{Blend, LAST_CELL, Period, split};
use crate::layer::Layer;
use crate::sum::Term;
use crate::value::Value;

/// The values at the corners of a cell, row by row.
struct Held<S: Simd>([[S::f32s; 2]; 2]);

impl<S: Simd> Corners<S, 2> for Held<S> {
    #[inline(always)]
    fn at(&self, [x, y, _]: [usize; 3]) -> Vector<S, 2> {
        [self.0[y][x]; 2]
    }
}

/// Adds a layer to `values`. The number of coordinates must be a multiple of the lanes.
pub(super) fn follow(level: Level, layer: &Layer, term: Term, at: [&[f32]; 2], values: &mut [Block<f32>; 3]) {
    match term.is_split {
        true => dispatch!(level, simd => follow_on(simd, layer, Term { is_split: true, ..term }, at, values)),
        false => {
            dispatch!(level, simd => follow_on(simd, layer, Term { is_split: false, ..term }, at, values))
        }
    }
}

#[inline(always)]
fn follow_on<S: Simd>(
    simd: S,
    layer: &Layer,
    term: Term,
    [xs, ys]: [&[f32]; 2],
    values: &mut [Block<f32>; 3],
) {
    let (lanes, axes, nowhere) = (S::f32s::LEN, layer.axes, S::f32s::splat(simd, f32::NAN));
    let periods = per_axis!(2, |axis| Period::new(simd, axes[axis].period));
    let (field, last) = (
        Field { periods, ..Field::plain(simd, Fast::new(layer.seed)) },
        S::u32s::splat(simd, lanes as u32 - 1),
    );
    let (mut cell, mut held) = ([nowhere; 2], Held::<S>([[nowhere; 2]; 2]));
    for (start, (x, y)) in vectors(simd, xs.len()).zip(xs.chunks_exact(lanes).zip(ys.chunks_exact(lanes))) {
        let position = per_axis!(2, |axis| axes[axis].place(simd, S::f32s::from_slice(simd, [x, y][axis])));
        macro_rules! put {
            ($corners:expr, $t:expr) => {{
                let weights = per_axis!(2, |axis| Blend::Smooth.weight(simd, $t[axis]));
                term.put(simd, Value.blend(simd, &$corners, weights), values, start);
            }};
        }
        let t = per_axis!(2, |axis| position[axis] - cell[axis]);
        // As bits, negative numbers and NaN are above 1 too.
        if t[0].to_bits().max(t[1].to_bits()).simd_lt(1_f32.to_bits()).all_true() {
            put!(held, t);
            continue;
        }
        let [[x, across], [y, down]] = per_axis!(2, |axis| split(simd, position[axis], LAST_CELL));
        let hashed = Hashed { field: &field, strides: field.strides([x, y]), draw: Draw::Magnitude };
        let own = Held::<S>(per_axis!(2, |y| per_axis!(2, |x| hashed.at([x, y, 0])[0])));
        put!(own, [across, down]);
        cell = [pick(simd, x, last), pick(simd, y, last)];
        held = Held(per_axis!(2, |y| per_axis!(2, |x| pick(simd, own.0[y][x], last))));
    }
}
