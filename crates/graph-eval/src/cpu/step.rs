use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use noise_core::internal::{Kernel, Layer};

use crate::ir::Primitive;

/// An index into [`Steps::steps`].
pub(super) type Id = usize;

/// The steps of x, y, z and time come first.
pub(super) const COORDINATES: usize = 4;

/// Scalar work in static single assignment form, with no calls and no loops.
#[derive(Debug)]
pub(super) struct Steps {
    pub(super) steps: Vec<Step>,
    /// For each step, bits 0 to 3 say whether it depends on x, y, z and time.
    pub(super) axes: Vec<u8>,
    /// One per component.
    pub(super) results: Vec<Id>,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub(super) work: Work,
    pub(super) operands: Box<[Id]>,
}

#[derive(Clone, Debug)]
pub(super) enum Work {
    /// Floats and integers alike are carried as `f32` bits.
    Constant(f32),
    /// x, y, z or time, and after those the two values of each [`Pair`](super::Pair).
    Input(usize),
    Primitive(Primitive),
    /// Operands: x, y, z and time in cells, their four periods, the seed, and two controls.
    /// Gives the first component.
    Noise(Kernel),
    /// A further component of its operand, a noise. It comes before any other noise does.
    Component(usize),
    /// Operands: x, y, z and time for each layer.
    Sum(Arc<Sum>),
}

/// A weighted sum of noises whose seeds and periods are constant, times `scale`.
#[derive(Clone, Debug)]
pub(super) struct Sum {
    pub(super) layers: Vec<Layer>,
    pub(super) scale: f32,
}

impl Sum {
    pub(super) fn borrowed(&self) -> noise_core::internal::Sum<'_> {
        noise_core::internal::Sum { layers: &self.layers, scale: self.scale }
    }
}

impl Work {
    pub(super) fn layers(&self) -> &[Layer] {
        if let Self::Sum(sum) = self { &sum.layers } else { &[] }
    }
}

impl Steps {
    /// With only the coordinates.
    pub(super) fn new() -> Self {
        let mut steps = Self { steps: Vec::new(), axes: Vec::new(), results: Vec::new() };
        (0..COORDINATES).for_each(|axis| _ = steps.push(Work::Input(axis), &[]));
        steps
    }

    pub(super) fn push(&mut self, work: Work, operands: &[Id]) -> Id {
        let own = if let Work::Input(axis) = work { 1 << axis } else { 0 };
        self.axes.push(operands.iter().fold(own, |axes, &operand| axes | self.axes[operand]));
        self.steps.push(Step { work, operands: operands.into() });
        self.steps.len() - 1
    }

    /// The steps that some others need. `input` is a step that becomes a coordinate, and its axis.
    pub(super) fn part(&self, results: &[Id], input: Option<(Id, usize)>) -> Self {
        let mut moved_to: HashMap<Id, Id> = (0..COORDINATES).map(|axis| (axis, axis)).chain(input).collect();
        let (mut needed, mut pending) = (BTreeSet::new(), results.to_vec());
        while let Some(id) = pending.pop() {
            if !moved_to.contains_key(&id) && needed.insert(id) {
                pending.extend(&self.steps[id].operands);
            }
        }
        let mut part = Self::new();
        for id in needed {
            let operands: Vec<Id> = self.steps[id].operands.iter().map(|operand| moved_to[operand]).collect();
            moved_to.insert(id, part.push(self.steps[id].work.clone(), &operands));
        }
        Self { results: results.iter().map(|result| moved_to[result]).collect(), ..part }
    }

    pub(super) fn constant(&self, id: Id) -> Option<f32> {
        if let Work::Constant(value) = self.steps[id].work { Some(value) } else { None }
    }

    /// For each step, how many results and needed steps read it.
    pub(super) fn use_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.steps.len()];
        self.results.iter().for_each(|&id| counts[id] += 1);
        for (id, step) in self.steps.iter().enumerate().rev() {
            if counts[id] > 0 {
                step.operands.iter().for_each(|&operand| counts[operand] += 1);
            }
        }
        counts
    }
}
