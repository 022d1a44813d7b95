//! One point of a sum, with its layers side by side in the lanes of a vector.

use fearless_simd::{Level, dispatch, f32x4, prelude::*};

use crate::field::Field;
use crate::formula::{Formula, Outcome};
use crate::fused::Fused;
use crate::hash::{Fast, Hash, Hasher};
use crate::kernel::{Aspect, Kernel, Pattern};
use crate::lanes::WIDEST;
use crate::lattice::{Period, split};
use crate::points::{Perlin, Simplex};
use crate::sum::{Sum, Term};
use crate::value::Value;

/// A sum whose layers are one still noise, read at the same point.
#[derive(Clone, Debug)]
pub struct Abreast {
    kernel: Kernel,
    wraps: bool,
    count: usize,
    start: f32,
    scale: f32,
    /// Along x, y and z, each layer's scale, shift, frequency and period.
    axes: [[[f32; WIDEST]; 4]; 3],
    keys: [u32; WIDEST],
    terms: [Term; WIDEST],
}

impl Abreast {
    /// For up to 16 layers of value noise with the `Fast` hash, of Perlin noise or of simplex noise.
    pub fn new(sum: Sum) -> Option<Self> {
        let (kernel, count, is_split) = (sum.layers[0].kernel, sum.layers.len(), sum.is_split());
        let is_known = matches!(
            kernel.pattern,
            Pattern::Value(_) | Pattern::Perlin(Aspect::Value) | Pattern::Simplex(Aspect::Value)
        );
        let is_usual = kernel.hash == Hash::Fast && kernel.dimensions > 1 && !kernel.reads(3);
        if !is_known || !is_usual || count > WIDEST || sum.layers.iter().any(|layer| layer.kernel != kernel) {
            return None;
        }
        let mut abreast = Self {
            kernel,
            wraps: sum.layers.iter().any(|layer| !layer.is_plain()),
            count,
            start: sum.start(),
            scale: sum.scale,
            axes: Default::default(),
            keys: Default::default(),
            terms: Default::default(),
        };
        for (lane, layer) in sum.layers.iter().enumerate() {
            for (index, [scales, shifts, frequencies, periods]) in abreast.axes.iter_mut().enumerate() {
                let axis = layer.lattice_axis(index);
                (scales[lane], shifts[lane]) = (axis.scale, axis.shift);
                (frequencies[lane], periods[lane]) = (axis.frequency, axis.period);
            }
            (abreast.keys[lane], abreast.terms[lane]) =
                (Fast::new(layer.seed).start(), Term::new(layer, is_split));
        }
        Some(abreast)
    }

    pub fn sample(&self, level: Level, x: f32, y: f32, z: f32) -> f32 {
        macro_rules! run {
            ($formula:expr, $dimensions:literal) => {
                dispatch!(level, simd => self.run_on::<_, _, $dimensions>(simd, $formula, [x, y, z]))
            };
        }
        match (self.kernel.pattern, self.kernel.dimensions) {
            (Pattern::Value(_), 2) => run!(Value, 2),
            (Pattern::Value(_), _) => run!(Value, 3),
            (Pattern::Perlin(_), 2) => run!(Perlin, 2),
            (Pattern::Perlin(_), _) => run!(Perlin, 3),
            (_, 2) => run!(Simplex::<false>, 2),
            _ => run!(Simplex::<false>, 3),
        }
    }

    #[inline(always)]
    fn run_on<S: Simd, F: Formula, const D: usize>(&self, simd: S, formula: F, at: [f32; 3]) -> f32 {
        let (lanes, pattern) = (S::f32s::LEN, self.kernel.pattern);
        let mut sums = [f32x4::splat(simd, self.start), f32x4::splat(simd, 0.0)];
        for (start, terms) in (0..WIDEST).step_by(lanes).zip(self.terms[..self.count].chunks(lanes)) {
            let mut field = Field::<S, Fast, D>::plain(simd, Fast::new(0));
            field.key = S::u32s::from_slice(simd, &self.keys[start..][..lanes]);
            let located = per_axis!(D, |axis| {
                let [scale, shift, frequency, period] = per_axis!(4, |number| S::f32s::from_slice(
                    simd,
                    &self.axes[axis][number][start..][..lanes]
                ));
                if self.wraps {
                    field.periods[axis] = Period::each(simd, period);
                }
                split(simd, scale.fused(at[axis], shift) * frequency, pattern.farthest_cell())
            });
            let t = per_axis!(D, |axis| pattern.blend().weight(simd, located[axis][1]));
            let outcome = formula.at(&field, per_axis!(D, |axis| located[axis][0]), t);
            if let (Outcome::Ramp(ramp), true) = (outcome, terms[0].is_split) {
                // The usual sum has a loop with no choice in it.
                for (lane, term) in terms.iter().enumerate() {
                    let ramp = per_axis!(3, |part| f32x4::splat(simd, ramp[part][lane]));
                    sums = Term { is_split: true, ..*term }.add_ramp(ramp, sums);
                }
                continue;
            }
            for (lane, term) in terms.iter().enumerate() {
                match outcome {
                    Outcome::Ramp(ramp) => {
                        sums = term.add_ramp(per_axis!(3, |part| f32x4::splat(simd, ramp[part][lane])), sums)
                    }
                    Outcome::Products(first, products) => {
                        let products = per_axis!(3, |index| per_axis!(2, |part| f32x4::splat(
                            simd,
                            products[index][part][lane]
                        )));
                        sums[0] = term.add_products(f32x4::splat(simd, first[lane]), products, sums[0]);
                    }
                    Outcome::Value(value) | Outcome::Components([value, ..]) => {
                        sums[0] = term.add(f32x4::splat(simd, value[lane]), sums[0])
                    }
                }
            }
        }
        (sums[0][0] + sums[1][0]) * self.scale
    }
}
