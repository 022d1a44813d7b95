//! Vector helpers that give the same bits on every instruction set.

use fearless_simd::{Level, prelude::*};

use crate::fused::Fused;

/// An array with a value per axis. A closure or an iterator could miss being inlined, and with it the instruction set.
macro_rules! per_axis {
    ($dimensions:expr, |$axis:ident| $value:expr) => {{
        let $axis = 0;
        let mut values = [$value; $dimensions];
        let mut $axis = 1;
        while $axis < $dimensions {
            values[$axis] = $value;
            $axis += 1;
        }
        values
    }};
}

/// In a debug build, a function of its own. Unoptimised code gives every inlined value its own place on the stack, and a
/// few copies of a noise would overflow that.
macro_rules! own_frame {
    ($simd:expr, $value:expr) => {
        if cfg!(debug_assertions) {
            $simd.vectorize(
                #[inline(always)]
                || $value,
            )
        } else {
            $value
        }
    };
}

/// A vector of floats for each axis.
pub(crate) type Vector<S, const D: usize> = [<S as Simd>::f32s; D];
/// A lattice point in each lane.
pub(crate) type Point<S, const D: usize> = [<S as Simd>::i32s; D];

/// A multiple of every instruction set's lanes.
pub(crate) const WIDEST: usize = 16;

/// One operand of a batch: a value per sample, or one that all samples share.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    Same(f32),
    Each(&'a [f32]),
}

impl Input<'_> {
    /// The value for one sample.
    #[inline(always)]
    pub fn get(self, index: usize) -> f32 {
        match self {
            Self::Same(value) => value,
            Self::Each(values) => values[index],
        }
    }

    /// The vector of samples from `start` on.
    #[inline(always)]
    pub(crate) fn load<S: Simd>(self, simd: S, start: usize) -> S::f32s {
        match self {
            Self::Same(value) => S::f32s::splat(simd, value),
            Self::Each(values) => load(simd, &values[start..]),
        }
    }

    /// The same operand, for the samples from `start` on.
    #[inline(always)]
    pub fn skip(self, start: usize) -> Self {
        match self {
            Self::Same(_) => self,
            Self::Each(values) => Self::Each(&values[start..]),
        }
    }
}

/// The first vector of `values`, padded with the last of them.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, values: &[f32]) -> S::f32s {
    match values.get(..S::f32s::LEN) {
        Some(whole) => S::f32s::from_slice(simd, whole),
        None => {
            let mut padded = S::f32s::splat(simd, values[values.len() - 1]);
            padded.as_mut_slice()[..values.len()].copy_from_slice(values);
            padded
        }
    }
}

/// Writes as many lanes as `out` has room for.
#[inline(always)]
pub(crate) fn store<S: Simd, V: SimdFloat<S, Element = f32>>(vector: V, out: &mut [f32]) {
    match out.get_mut(..V::LEN) {
        Some(whole) => vector.store_slice(whole),
        None => out.copy_from_slice(&vector.as_slice()[..out.len()]),
    }
}

/// Asks for the cache line so many floats `ahead` of `pixels`. There need be none.
/// The processor does not foresee a strip's step to the next row, and simple noise then waits on its stores.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(crate) fn prefetch_ahead<S: Simd>(simd: S, pixels: &[f32], ahead: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn prefetch(sse2: Sse2, address: *const f32) {
                _mm_prefetch::<_MM_HINT_T0>(address.cast())
            }
        );
        prefetch(sse2, pixels.as_ptr().wrapping_add(ahead));
    }
}

/// For each lane, the lane of `values` that `picks` names.
#[inline(always)]
pub(crate) fn pick<S: Simd>(simd: S, values: S::f32s, picks: S::u32s) -> S::f32s {
    // AVX2 and AVX-512 do this in one instruction, but take several to move bytes.
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{
            __m256, __m256i, __m512, __m512i, _mm256_permutevar8x32_ps, _mm512_permutexvar_ps,
        };

        use fearless_simd::{f32x8, f32x16, kernel, u32x8, u32x16};
        kernel!(
            #[inline(always)]
            fn permute_8(avx2: Avx2, values: __m256, picks: __m256i) -> __m256 {
                _mm256_permutevar8x32_ps(values, picks)
            }
        );
        kernel!(
            #[inline(always)]
            fn permute_16(avx512: Avx512, values: __m512, picks: __m512i) -> __m512 {
                _mm512_permutexvar_ps(picks, values)
            }
        );
        macro_rules! permute {
            ($permute:ident, $token:ident, $floats:ident, $uints:ident) => {{
                let (values, picks) = (
                    $floats::from_slice($token, values.as_slice()),
                    $uints::from_slice($token, picks.as_slice()),
                );
                let picked: $floats<_> = $permute($token, values.into(), picks.into()).simd_into($token);
                return S::f32s::from_slice(simd, picked.as_slice());
            }};
        }
        match simd.level() {
            Level::Avx2(avx2) => permute!(permute_8, avx2, f32x8, u32x8),
            Level::Avx512(avx512) => permute!(permute_16, avx512, f32x16, u32x16),
            _ => {}
        }
    }
    let bytes = picks * u32::from_ne_bytes([4; 4]) + S::u32s::splat(simd, u32::from_ne_bytes([0, 1, 2, 3]));
    values.swizzle_dyn(bytes.bitcast::<S::u8s>())
}

/// `a ^ b ^ c`. AVX-512 does this in one instruction, but the compiler would first share out the pairs.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(crate) fn xor3<S: Simd>(simd: S, a: S::u32s, b: S::u32s, c: S::u32s) -> S::u32s {
    #[cfg(target_arch = "x86_64")]
    if let Level::Avx512(avx512) = simd.level() {
        use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi32};

        use fearless_simd::u32x16;
        fearless_simd::kernel!(
            #[inline(always)]
            fn odd_bits(avx512: Avx512, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
                _mm512_ternarylogic_epi32::<0b1001_0110>(a, b, c)
            }
        );
        let [a, b, c] = per_axis!(3, |index| u32x16::from_slice(avx512, [a, b, c][index].as_slice()));
        let bits: u32x16<_> = odd_bits(avx512, a.into(), b.into(), c.into()).simd_into(avx512);
        return S::u32s::from_slice(simd, bits.as_slice());
    }
    a ^ b ^ c
}

const IS_X86: bool = cfg!(any(target_arch = "x86", target_arch = "x86_64"));

/// `max`, but `bound` for NaN and for a tie between zeros. That is what x86's instruction does.
#[inline(always)]
pub fn at_least<S: Simd, V: SimdFloat<S>>(value: V, bound: V) -> V {
    if IS_X86 { value.max(bound) } else { value.simd_gt(bound).select(value, bound) }
}

/// The counterpart of [`at_least`] for `min`.
#[inline(always)]
pub fn at_most<S: Simd, V: SimdFloat<S>>(value: V, bound: V) -> V {
    if IS_X86 { value.min(bound) } else { value.simd_lt(bound).select(value, bound) }
}

#[inline(always)]
pub(crate) fn lerp<S: Simd, V: SimdFloat<S, Element = f32>>(from: V, to: V, weight: V) -> V {
    weight.fused(to - from, from)
}

#[inline(always)]
pub(crate) fn dot<S: Simd, const D: usize>(_: S, a: Vector<S, D>, b: Vector<S, D>) -> S::f32s {
    let mut sum = a[0] * b[0];
    for axis in 1..D {
        sum = a[axis].fused(b[axis], sum);
    }
    sum
}

/// The remainder in `0..divisor`, exact for whole numbers below 2^24.
#[inline(always)]
pub(crate) fn modulo<S: Simd, V: SimdFloat<S, Element = f32>>(value: V, divisor: V) -> V {
    (value / divisor).floor().fused(-divisor, value)
}

/// How many values have the `bits` of the first. Whole vectors of them are compared at once.
#[inline]
pub fn run_length<T: Copy>(values: &[T], bits: impl Fn(T) -> u32) -> usize {
    let is_same = |value: &T| bits(*value) == bits(values[0]);
    let is_all_same = |vector: &&[T; WIDEST]| {
        is_same(&vector[WIDEST - 1]) && vector.iter().fold(true, |all, value| all & is_same(value))
    };
    let whole = WIDEST * values.as_chunks().0.iter().take_while(is_all_same).count();
    whole + values[whole..].iter().take_while(|value| is_same(value)).count()
}

/// Every instruction set that this processor can run, best first.
pub fn instruction_sets() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_avx512().map(Level::Avx512),
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
        Some(Level::baseline()),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(best)];
    levels.into_iter().flatten().collect()
}
