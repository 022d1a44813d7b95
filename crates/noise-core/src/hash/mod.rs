//! Lattice points to values in 0..1. Saved graphs depend on every bit of these functions.

mod fast;
mod hasher;
mod murmur2;
mod permutation;
mod seed;
mod sine;
mod xx;

use fearless_simd::{Level, dispatch, prelude::*};

pub(crate) use self::hasher::Hasher;
pub use self::seed::{mix_seed, mix_seeds};
pub(crate) use self::{fast::Fast, murmur2::Murmur2, permutation::Permutation, sine::Sine, xx::Xx};

/// The function that gives each lattice point its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hash {
    /// Noiseloom's own: the quickest, with no visible or spectral pattern.
    #[default]
    Fast,
    /// Derived from MurmurHash2.
    Murmur2,
    /// xxHash32 of the coordinates as floats, without the length.
    Xx,
    /// Ashima Arts' permutation polynomial. It repeats every 289 cells.
    Permutation,
    /// `fract(5224 sin(1000x + 6832y))`, evaluated in integers.
    Sine,
    /// `fract(43758.5453 sin(12.9898x + 78.233y))`, evaluated in integers.
    Rey,
}

/// Evaluates `$body` with `$hasher` bound to the seeded implementation of `$hash`.
macro_rules! with_hasher {
    ($hash:expr, $seed:expr, $hasher:ident => $body:expr) => {{
        use $crate::hash::{Fast, Hash, Murmur2, Permutation, Sine, Xx};
        match $hash {
            Hash::Fast => {
                let $hasher = Fast::new($seed);
                $body
            }
            Hash::Murmur2 => {
                let $hasher = Murmur2::new($seed);
                $body
            }
            Hash::Xx => {
                let $hasher = Xx::new($seed);
                $body
            }
            Hash::Permutation => {
                let $hasher = Permutation::new($seed);
                $body
            }
            Hash::Sine => {
                let $hasher = Sine::classic($seed);
                $body
            }
            Hash::Rey => {
                let $hasher = Sine::rey($seed);
                $body
            }
        }
    }};
}
pub(crate) use with_hasher;

impl Hash {
    /// Every hash.
    pub const ALL: &[Self] = &[Self::Fast, Self::Murmur2, Self::Xx, Self::Permutation, Self::Sine, Self::Rey];

    /// The raw hash of a lattice point of one to four coordinates.
    ///
    /// Only the top bits of `Fast`, `Sine` and `Rey` are well mixed, and `Permutation` is below 289.
    ///
    /// ```
    /// assert_eq!(noise_core::Hash::Murmur2.bits([655, -182], 0), 2669799576);
    /// ```
    pub fn bits<const N: usize>(self, point: [i32; N], seed: u32) -> u32 {
        const { assert!(N >= 1 && N <= 4, "a lattice point has 1 to 4 coordinates") };
        self.bits_of_slice(&point, seed)
    }

    /// The factor and the term that bring its magnitudes into 0..1.
    pub(crate) fn to_unit(self) -> [f32; 2] {
        fn of<H: Hasher>(_: H) -> [f32; 2] {
            [H::UNIT, H::MIDDLE]
        }
        with_hasher!(self, 0, hasher => of(hasher))
    }

    fn bits_of_slice(self, point: &[i32], seed: u32) -> u32 {
        dispatch!(Level::new(), simd => with_hasher!(self, seed, hasher => one_point(simd, hasher, point)))
    }
}

#[inline(always)]
fn one_point<S: Simd, H: Hasher>(simd: S, hasher: H, point: &[i32]) -> u32 {
    let mut state = S::u32s::splat(simd, hasher.start());
    for (axis, &cell) in point.iter().enumerate() {
        state = hasher.absorb(simd, state, S::i32s::splat(simd, cell), axis);
    }
    hasher.finish(simd, state, point.len())[0]
}
