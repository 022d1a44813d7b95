//! Joins noises, the scaling of their coordinates, and their weighted sum into one step.
//!
//! That saves their trips through memory, and on a grid it keeps the sum in registers. It can change how
//! the sum rounds, so what is fused depends on the steps alone.

use noise_core::internal::{Axis, Kernel, Layer};

use super::step::{Id, Step, Steps, Sum, Work};
use crate::ir::Primitive::{self, Abs, Add, Multiply, MultiplyAdd, Subtract};

/// Longer sums are left to ordinary steps, so that one step's state stays in cache.
const MOST_LAYERS: usize = 32;

pub(super) fn fuse(steps: &mut Steps) {
    let uses = steps.use_counts();
    for id in (0..steps.steps.len()).filter(|&id| uses[id] > 0) {
        if let Some((sum, operands)) = (Fuser { steps, uses: &uses }).fused(&steps.steps[id]) {
            let fused = Step { work: Work::Sum(sum.into()), operands: operands.into() };
            for operand in std::mem::replace(&mut steps.steps[id], fused).operands {
                // A sum that is now part of this one would otherwise keep its own copy of the layers.
                let is_absorbed = uses[operand] == 1 && !steps.steps[id].operands.contains(&operand);
                if is_absorbed && matches!(steps.steps[operand].work, Work::Sum(_)) {
                    steps.steps[operand] = Step { work: Work::Constant(0.0), operands: Box::default() };
                }
            }
        }
    }
}

type Fused = (Sum, Vec<Id>);

struct Fuser<'a> {
    steps: &'a Steps,
    uses: &'a [u32],
}

impl Fuser<'_> {
    fn fused(&self, step: &Step) -> Option<Fused> {
        match (&step.work, &step.operands[..]) {
            (&Work::Noise(kernel), operands) if kernel.width() == 1 => self.single(kernel, operands),
            (Work::Primitive(Abs), &[centred]) => self.turbulent(centred),
            (Work::Primitive(Add), &[sum, term]) => self.extended(sum, term, 1.0),
            (Work::Primitive(MultiplyAdd), &[a, b, sum]) => {
                let (term, weight) = self.with_constant(a, b)?;
                self.extended(sum, term, weight)
            }
            (Work::Primitive(Multiply), &[a, b]) => {
                let (sum, scale) = self.with_constant(a, b)?;
                self.unscaled(sum).map(|(sum, operands)| (Sum { scale, ..sum }, operands))
            }
            _ => None,
        }
    }

    fn single(&self, kernel: Kernel, operands: &[Id]) -> Option<Fused> {
        let mut layer = Layer::new(kernel, self.steps.constant(operands[8])?.to_bits());
        layer.controls = [self.steps.constant(operands[9])?, self.steps.constant(operands[10])?];
        let mut coordinates = operands[..4].to_vec();
        for (index, (axis, coordinate)) in layer.axes.iter_mut().zip(&mut coordinates).enumerate() {
            axis.period = self.steps.constant(operands[4 + index])?;
            *coordinate = self.absorb_scaling(*coordinate, axis);
        }
        Some((Sum { layers: vec![layer], scale: 1.0 }, coordinates))
    }

    /// Moves as much of `(x * scale + shift) * frequency` as is there into `axis`, and returns x.
    fn absorb_scaling(&self, mut id: Id, axis: &mut Axis) -> Id {
        if let Some((inner, frequency)) = self.constant_operation(id, Multiply) {
            (id, axis.frequency) = (inner, frequency);
        }
        if let Some((inner, scale)) = self.constant_operation(id, Multiply) {
            (id, axis.scale) = (inner, scale);
        } else if let Some((inner, shift)) = self.constant_operation(id, Add) {
            (id, axis.shift) = (inner, shift);
        } else if let Some(&[inner, shift]) = self.operands(id, Subtract)
            && let Some(shift) = self.steps.constant(shift)
        {
            (id, axis.shift) = (inner, -shift);
        } else if let Some((inner, scale, shift)) = self.affine(id) {
            (id, axis.scale, axis.shift) = (inner, scale, shift);
        }
        id
    }

    fn turbulent(&self, centred: Id) -> Option<Fused> {
        let (noise, 2.0, -1.0) = self.affine(centred).filter(|_| self.uses[centred] == 1)? else {
            return None;
        };
        let (mut sum, operands) = self.unscaled(noise)?;
        let [layer @ Layer { turbulent: false, .. }] = &mut sum.layers[..] else { return None };
        layer.turbulent = true;
        Some((sum, operands))
    }

    fn extended(&self, sum: Id, term: Id, weight: f32) -> Option<Fused> {
        let ((mut sum, mut operands), (term, coordinates)) = (self.unscaled(sum)?, self.unscaled(term)?);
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

    /// A sum that nothing else reads, and whose scale is still free.
    fn unscaled(&self, id: Id) -> Option<Fused> {
        match &self.steps.steps[id] {
            Step { work: Work::Sum(sum), operands } if self.uses[id] == 1 && sum.scale == 1.0 => {
                Some((Sum::clone(sum), operands.to_vec()))
            }
            _ => None,
        }
    }

    fn operands(&self, id: Id, primitive: Primitive) -> Option<&[Id]> {
        let step = &self.steps.steps[id];
        matches!(step.work, Work::Primitive(own) if own == primitive).then_some(&step.operands[..])
    }

    /// `x * scale + shift` as x, scale and shift.
    fn affine(&self, id: Id) -> Option<(Id, f32, f32)> {
        let operands = self.operands(id, MultiplyAdd)?;
        let (inner, scale) = self.with_constant(operands[0], operands[1])?;
        Some((inner, scale, self.steps.constant(operands[2])?))
    }

    fn constant_operation(&self, id: Id, commutative: Primitive) -> Option<(Id, f32)> {
        self.operands(id, commutative).and_then(|operands| self.with_constant(operands[0], operands[1]))
    }

    /// The varying one of two operands, and the other's value.
    fn with_constant(&self, a: Id, b: Id) -> Option<(Id, f32)> {
        self.steps
            .constant(b)
            .map(|value| (a, value))
            .or_else(|| self.steps.constant(a).map(|value| (b, value)))
    }
}
