//! `fract(amplitude * sin(dot(cell, steps)))`. The amplitude magnifies any error thousands of
//! times, so a driver's own `sin` would give another picture: everything here is fixed point.

use std::f64::consts::TAU;

use fearless_simd::prelude::*;

use super::hasher::Hasher;
use super::seed::mix_seed;

/// Magnitudes of the odd polynomial for sin(t * 90 degrees), highest first, with 31 fraction bits.
/// The last is one unit high, to make up for products that truncate.
const QUARTER_SINE: [u32; 6] = [0x1cca, 0x5_4050, 0x99_6897, 0xa33_5e03, 0x52ae_f394, 0xc90f_daa3];

/// A number as 32 bits and 16 finer ones.
#[derive(Clone, Copy)]
struct Fixed {
    coarse: u32,
    fine: u32,
}

impl Fixed {
    const fn new(in_coarse_units: f64) -> Self {
        let bits = (in_coarse_units * 65536.0) as u64;
        Self { coarse: (bits >> 16) as u32, fine: bits as u32 & 0xffff }
    }

    /// An angle, where the 32 bits span one turn.
    const fn angle(radians: f64) -> Self {
        Self::new(radians / TAU % 1.0 * (1_u64 << 32) as f64)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Sine {
    key: u32,
    steps: [Fixed; 4],
    /// Doubled, which turns the sine's 31 fraction bits into 32: overflow then drops the whole part.
    amplitude: Fixed,
}

impl Sine {
    const CLASSIC: Self = Self::formula([1000.0, 6832.0, 3571.0, 9187.0], 5224.0);
    const REY: Self = Self::formula([12.9898, 78.233, 45.164, 51.473], 43758.5453);

    const fn formula([x, y, z, w]: [f64; 4], amplitude: f64) -> Self {
        Self {
            key: 0,
            steps: [Fixed::angle(x), Fixed::angle(y), Fixed::angle(z), Fixed::angle(w)],
            amplitude: Fixed::new(2.0 * amplitude),
        }
    }

    pub(crate) fn classic(seed: u32) -> Self {
        Self::CLASSIC.seeded(seed)
    }

    pub(crate) fn rey(seed: u32) -> Self {
        Self::REY.seeded(seed)
    }

    /// A new phase alone could equal a move by some cells, so the amplitude changes too.
    fn seeded(mut self, seed: u32) -> Self {
        self.key = mix_seed(seed);
        self.amplitude.coarse += self.key & 0xfff;
        self
    }
}

/// The top half of the 64-bit product, less up to 2. WGSL has no wider integer.
#[inline(always)]
fn multiply_high<S: Simd, V: SimdInt<S, Element = u32>>(a: V, b: V) -> V {
    (a >> 16) * (b >> 16) + (((a >> 16) * (b & 0xffff)) >> 16) + (((a & 0xffff) * (b >> 16)) >> 16)
}

impl Hasher for Sine {
    #[inline(always)]
    fn start(self) -> u32 {
        self.key
    }

    #[inline(always)]
    fn absorb<S: Simd>(self, _: S, phase: S::u32s, cell: S::i32s, axis: usize) -> S::u32s {
        let step = self.steps[axis];
        let fine = (cell * step.fine as i32 + 0x8000) >> 16;
        phase + cell.cast_unsigned() * step.coarse + fine.cast_unsigned()
    }

    #[inline(always)]
    fn finish<S: Simd>(self, simd: S, phase: S::u32s, _: usize) -> S::u32s {
        let falling = ((phase << 1).cast_signed() >> 31).cast_unsigned();
        let negative = (phase.cast_signed() >> 31).cast_unsigned();
        let quarter = (phase << 2) ^ falling;
        let square = multiply_high(quarter, quarter);
        let mut sum = S::u32s::splat(simd, QUARTER_SINE[0]);
        for &coefficient in &QUARTER_SINE[1..] {
            sum = S::u32s::splat(simd, coefficient) - multiply_high(square, sum);
        }
        let sine = multiply_high(quarter, sum);
        (sine * self.amplitude.coarse + (sine >> 16) * self.amplitude.fine) ^ negative
    }
}
