//! A multiplication and an addition with one rounding, which every processor must give the same bits for.

use fearless_simd::prelude::*;

/// For every vector of floats.
pub trait Fused<S: Simd>: SimdFloat<S, Element = f32> {
    /// `self * factor + term`.
    #[inline(always)]
    fn fused(self, factor: impl SimdInto<Self, S>, term: impl SimdInto<Self, S>) -> Self {
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return web::fused(self, factor.simd_into(self.token()), term.simd_into(self.token()));
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        return self.mul_add_precise(factor, term);
    }
}

impl<S: Simd, V: SimdFloat<S, Element = f32>> Fused<S> for V {}

/// WebAssembly's own instruction for it may round twice, and not every browser has it. Doing without takes some sixty
/// others, which if they were inlined would take a compiler gigabytes and half an hour.
///
/// So each use is a call. The editor's page tries the instruction, and if it is right puts it in place of every call.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod web {
    use core::arch::wasm32::v128;

    use fearless_simd::prelude::*;
    use fearless_simd::{WasmSimd128, f32x4};

    const SIMD: WasmSimd128 = WasmSimd128::assume_supported();
    /// The editor's `fuse.js` finds the calls by this last argument.
    const MARK: u64 = 0x9_066c_48b4_eac6;

    #[inline(always)]
    pub(super) fn fused<S: Simd, V: SimdFloat<S, Element = f32>>(mut values: V, factors: V, terms: V) -> V {
        for start in (0..V::LEN / 4).map(|quad| 4 * quad) {
            let quad = |vector: &V| f32x4::from_slice(SIMD, &vector.as_slice()[start..start + 4]).into();
            let sums: f32x4<_> = emulated(quad(&values), quad(&factors), quad(&terms), MARK).simd_into(SIMD);
            sums.store_slice(&mut values.as_mut_slice()[start..start + 4]);
        }
        values
    }

    /// Rust's own calling convention would pass the vectors through memory.
    #[inline(never)]
    #[allow(improper_ctypes_definitions, reason = "only Rust calls it")]
    pub extern "C" fn emulated(values: v128, factors: v128, terms: v128, mark: u64) -> v128 {
        let [values, factors, terms]: [f32x4<_>; 3] =
            [values, factors, terms].map(|quad| quad.simd_into(SIMD));
        // An argument that is not used would be left out.
        if mark == MARK { values.mul_add_precise(factors, terms) } else { values }.into()
    }
}
