//! Weighted sums of layers. Every path adds them by the formulas here, so that all agree exactly.

use fearless_simd::prelude::*;

use crate::block::Block;
use crate::formula::Outcome;
use crate::fused::Fused;
use crate::kernel::Pattern;
use crate::layer::Layer;

/// The sum of some layers, each of one component, times `scale`. They have the same
/// dimensions, and all or none are turbulent.
#[derive(Clone, Copy, Debug)]
pub struct Sum<'a> {
    pub layers: &'a [Layer],
    pub scale: f32,
}

impl<'a> Sum<'a> {
    pub fn of(layer: &'a Layer) -> Self {
        Self { layers: std::slice::from_ref(layer), scale: 1.0 }
    }

    /// What the terms are added to.
    pub(crate) fn start(self) -> f32 {
        let plain = self.layers.iter().filter(|layer| !layer.turbulent);
        plain.fold(0.0, |start, layer| start + layer.weight * layer.kernel.to_unit()[1])
    }

    /// Whether the tops of the layers' cells are summed apart from the rises below them. The first sum
    /// changes only from cell to cell, which leaves a grid one multiply-add per layer.
    pub(crate) fn is_split(self) -> bool {
        let is_ramp = |layer: &Layer| matches!(layer.kernel.pattern, Pattern::Value(_)) && !layer.turbulent;
        self.layers.len() > 1 && self.layers.iter().all(is_ramp)
    }
}

/// How what a formula gives enters a sum. Bringing that into 0..1 is left to the weight and the sum's start.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Term {
    pub(crate) weight: f32,
    /// What becomes 0.5, which is where turbulence folds.
    pub(crate) middle: f32,
    pub(crate) turbulent: bool,
    pub(crate) is_split: bool,
}

impl Term {
    pub(crate) fn new(layer: &Layer, is_split: bool) -> Self {
        let (Layer { turbulent, weight, .. }, [unit, offset]) = (*layer, layer.kernel.to_unit());
        let weight = weight * unit * if turbulent { 2.0 } else { 1.0 };
        Self { weight, middle: (0.5 - offset) / unit, turbulent, is_split }
    }

    #[inline(always)]
    pub(crate) fn add<S: Simd, V: SimdFloat<S, Element = f32>>(self, value: V, sum: V) -> V {
        if self.turbulent { self.add_folded(value, sum) } else { value.fused(self.weight, sum) }
    }

    #[inline(always)]
    pub(crate) fn add_folded<S: Simd, V: SimdFloat<S, Element = f32>>(self, value: V, sum: V) -> V {
        (value - self.middle).abs().fused(self.weight, sum)
    }

    /// The second sum stays as it is, unless this one is split.
    #[inline(always)]
    pub(crate) fn add_ramp<S: Simd, V: SimdFloat<S, Element = f32>>(
        self,
        [top, rise, along]: [V; 3],
        [sum, rises]: [V; 2],
    ) -> [V; 2] {
        match self.is_split {
            true => [top.fused(self.weight, sum), rise.fused(along * self.weight, rises)],
            false => [self.add(rise.fused(along, top), sum), rises],
        }
    }

    /// Unless it is turbulent, each product goes straight into the sum, with the weight in its factor.
    #[inline(always)]
    pub(crate) fn add_products<S: Simd, V: SimdFloat<S, Element = f32>>(
        self,
        first: V,
        products: [[V; 2]; 3],
        sum: V,
    ) -> V {
        let weighted = per_axis!(3, |index| [products[index][0], products[index][1] * self.weight]);
        match self.turbulent {
            true => self.add_folded(sum_products(&products, first), sum),
            false => sum_products(&weighted, first.fused(self.weight, sum)),
        }
    }

    /// Adds the first component to a pair of sums.
    #[inline(always)]
    pub(crate) fn add_outcome<S: Simd>(
        self,
        outcome: Outcome<S>,
        [sum, rises]: [S::f32s; 2],
    ) -> [S::f32s; 2] {
        match outcome {
            Outcome::Value(value) | Outcome::Components([value, ..]) => [self.add(value, sum), rises],
            Outcome::Products(first, products) => [self.add_products(first, products, sum), rises],
            Outcome::Ramp(ramp) => self.add_ramp(ramp, [sum, rises]),
        }
    }

    /// The first two blocks are the sums, unless the outcome has several components.
    #[inline(always)]
    pub(crate) fn put<S: Simd>(
        self,
        simd: S,
        outcome: Outcome<S>,
        blocks: &mut [Block<f32>; 3],
        start: usize,
    ) {
        if let Outcome::Components(components) = outcome {
            for (block, &component) in blocks.iter_mut().zip(&components) {
                block.store(start, component);
            }
            return;
        }
        let [sum, rises] = self.add_outcome(outcome, per_axis!(2, |part| blocks[part].load(simd, start)));
        blocks[0].store(start, sum);
        if let Outcome::Ramp(_) = outcome {
            blocks[1].store(start, rises);
        }
    }
}

#[inline(always)]
pub(crate) fn sum_products<S: Simd, V: SimdFloat<S, Element = f32>>(products: &[[V; 2]; 3], mut sum: V) -> V {
    for [number, factor] in products {
        sum = number.fused(*factor, sum);
    }
    sum
}
