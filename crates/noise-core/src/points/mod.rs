//! The noises that give each lattice point a random vector: Perlin, simplex and cellular.

mod cellular;
pub(crate) mod perlin;
mod shader;
pub(crate) mod simplex;

use fearless_simd::prelude::*;

pub(crate) use self::cellular::search;
pub(crate) use self::perlin::{Perlin, PerlinSlope};
pub(crate) use self::shader::define;
pub(crate) use self::simplex::Simplex;
use crate::lanes::Vector;

#[inline(always)]
fn dot<S: Simd, const D: usize>(_: S, a: Vector<S, D>, b: Vector<S, D>) -> S::f32s {
    let mut sum = a[0] * b[0];
    for axis in 1..D {
        sum = a[axis].mul_add_precise(b[axis], sum);
    }
    sum
}
