//! Turns each noise, and each chain of noises that a node adds as layers, into one [`Work::Sum`].
//!
//! That saves their trips through memory, and on a grid it keeps the sum in registers. For value and Perlin noise it
//! also changes the rounding, and nothing else in the compiler does. So for those it goes by the shape of the steps
//! alone, and never by what else reads them: a result then has the same bits whichever others share its tape.

use noise_core::internal::{Kernel, Layer, Pattern};

use super::step::{Id, NoiseScalars, Step, Steps, Sum, Work};
use crate::ir::Primitive::{Abs, AddLayer};

/// Longer sums are left to ordinary steps, so that one step's state stays in cache.
const MOST_LAYERS: usize = 32;

pub(super) fn sum_layers(steps: &mut Steps) {
    let uses = steps.use_counts();
    for id in (0..steps.steps.len()).filter(|&id| uses[id] > 0) {
        let Some((sum, operands)) = (Summer { steps, uses: &uses }).sum_for(&steps.steps[id]) else {
            continue;
        };
        let summed = Step { work: Work::Sum(sum.into()), operands: operands.into() };
        for operand in std::mem::replace(&mut steps.steps[id], summed).operands {
            // A sum that is now part of this one would otherwise keep its own copy of the layers.
            let is_absorbed = uses[operand] == 1 && !steps.steps[id].operands.contains(&operand);
            if is_absorbed && matches!(steps.steps[operand].work, Work::Sum(_)) {
                steps.steps[operand] = Step::unused();
            }
        }
    }
}

/// A sum, and the coordinates of each of its layers.
type Summed = (Sum, Vec<Id>);

struct Summer<'a> {
    steps: &'a Steps,
    uses: &'a [u32],
}

impl Summer<'_> {
    fn sum_for(&self, step: &Step) -> Option<Summed> {
        match (&step.work, &step.operands[..]) {
            (&Work::Noise(kernel), operands) if kernel.width() == 1 => self.single(kernel, operands),
            (Work::Primitive(Abs), &[centred]) => self.turbulent(centred),
            (Work::Primitive(AddLayer), &[weight, layer, sum]) => {
                self.extended(sum, layer, self.steps.constant(weight)?)
            }
            _ => None,
        }
    }

    fn single(&self, kernel: Kernel, operands: &[Id]) -> Option<Summed> {
        let operands = NoiseScalars::from_list(operands);
        let NoiseScalars { periods, seed, controls: [jitter, smoothness], .. } =
            operands.map(|id| self.steps.constant(id));
        let mut layer = Layer { controls: [jitter?, smoothness?], ..Layer::new(kernel, seed?.to_bits()) };
        for (axis, period) in layer.axes.iter_mut().zip(periods) {
            axis.period = period?;
        }
        Some((Sum { layers: vec![layer], scale: 1.0 }, operands.coordinates.to_vec()))
    }

    fn turbulent(&self, centred: Id) -> Option<Summed> {
        let (noise, 2.0, -1.0) = self.steps.affine(centred)? else { return None };
        let (mut sum, operands) = self.absorbable(noise, self.uses[noise].max(self.uses[centred]))?;
        let [layer @ Layer { turbulent: false, .. }] = &mut sum.layers[..] else { return None };
        layer.turbulent = true;
        Some((sum, operands))
    }

    fn extended(&self, sum: Id, term: Id, weight: f32) -> Option<Summed> {
        let (mut sum, mut operands) = self.absorbable(sum, self.uses[sum])?;
        let (term, coordinates) = self.absorbable(term, self.uses[term])?;
        let [layer] = term.layers[..] else { return None };
        // Otherwise a layer that is constant along rows, or can use a grid, would lose that.
        let varies_alike =
            operands.iter().zip(&coordinates).all(|(&a, &b)| self.steps.axes[a] == self.steps.axes[b])
                && sum.layers[0].kernel.grid_kind() == layer.kernel.grid_kind()
                && sum.layers[0].turbulent == layer.turbulent
                && sum.layers[0].kernel.dimensions == layer.kernel.dimensions;
        (varies_alike && sum.layers.len() < MOST_LAYERS).then(|| {
            sum.layers.push(Layer { weight, ..layer });
            operands.extend(coordinates);
            (sum, operands)
        })
    }

    /// A copy of a sum to build on. One that has other `readers` is left to be shared, where that changes no bit.
    fn absorbable(&self, id: Id, readers: u32) -> Option<Summed> {
        let Step { work: Work::Sum(sum), operands } = &self.steps.steps[id] else { return None };
        (readers == 1 || is_regrouped(sum.layers[0].kernel)).then(|| (Sum::clone(sum), operands.to_vec()))
    }
}

/// Whether a sum adds the noise's parts one by one, in place of its finished value.
fn is_regrouped(kernel: Kernel) -> bool {
    matches!(kernel.pattern, Pattern::Cells | Pattern::Value(_) | Pattern::Perlin(_))
}
