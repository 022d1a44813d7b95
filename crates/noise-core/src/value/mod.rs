//! Hash noise and value noise.
//!
//! Corners blend in time, then along z, then x, then y. A grid can then do the first two at the lattice
//! points, and the third once per row of cells.

mod shader;

use fearless_simd::prelude::*;

pub(crate) use self::shader::twin;
use crate::field::Draw;
use crate::formula::{Blended, Corners, Outcome};
use crate::lanes::{Vector, lerp};

/// Value noise, as a magnitude of its hash. Its `t` is already eased.
#[derive(Clone, Copy)]
pub(crate) struct Value;

impl Blended for Value {
    const IS_RAMP: bool = true;

    fn draw(_: usize) -> Draw {
        Draw::Magnitude
    }

    #[inline(always)]
    fn blend<S: Simd, const D: usize>(
        self,
        _: S,
        corners: &impl Corners<S, D>,
        t: Vector<S, D>,
    ) -> Outcome<S> {
        let [top, bottom] = per_axis!(2, |y| {
            let ends = per_axis!(2, |x| match D {
                3 => lerp(corners.at([x, y, 0])[0], corners.at([x, y, 1])[0], t[D - 1]),
                _ => corners.at([x, y % D, 0])[0],
            });
            lerp(ends[0], ends[1], t[0])
        });
        Outcome::Ramp([top, bottom - top, t[1 % D]])
    }
}

/// Hash noise.
#[derive(Clone, Copy)]
pub(crate) struct Flat;

impl Blended for Flat {
    const SIDE: usize = 1;

    fn draw(_: usize) -> Draw {
        Draw::Magnitude
    }

    #[inline(always)]
    fn blend<S: Simd, const D: usize>(
        self,
        _: S,
        corners: &impl Corners<S, D>,
        _: Vector<S, D>,
    ) -> Outcome<S> {
        Outcome::Value(corners.at([0; 3])[0])
    }
}
