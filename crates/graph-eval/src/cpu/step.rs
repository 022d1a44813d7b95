//! Steps: the form between the IR and a schedule, which `layers`, `pairs` and `absorb` rewrite.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use noise_core::internal::{Kernel, Layer};
use smallvec::SmallVec;

use super::compound::Compound;
use crate::ir::Primitive;

/// An index into [`Steps::steps`].
pub(super) type Id = usize;
/// The node that a step came from. It is narrow because every step has one.
pub(super) type Origin = Option<u16>;

/// The steps of x, y, z and time come first.
pub(super) const COORDINATES: usize = 4;

/// Of a noise or a branch.
pub(super) const MOST_COMPONENTS: usize = 4;
/// So that a single point can keep them on the stack.
pub(super) const MOST_BRANCH_INPUTS: usize = 32;

// The bits of `Steps::axes`.
pub(super) const X: u8 = 1;
pub(super) const Y: u8 = 2;
pub(super) const Z: u8 = 4;
pub(super) const TIME: u8 = 8;
/// It reads a bake.
pub(super) const BAKE: u8 = 16;

/// Scalar work in static single assignment form, with no calls and no loops.
#[derive(Clone, Debug)]
pub(super) struct Steps {
    pub(super) steps: Vec<Step>,
    /// For each step, the coordinates that it depends on.
    pub(super) axes: Vec<u8>,
    pub(super) origins: Vec<Origin>,
    /// For each result, a step per component.
    pub(super) results: Vec<Vec<Id>>,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub(super) work: Work,
    /// Inline for every primitive: a million small allocations leave a heap that the system cannot take back.
    pub(super) operands: SmallVec<[Id; 4]>,
}

#[derive(Clone, Debug)]
pub(super) enum Work {
    /// Floats and integers alike are carried as `f32` bits.
    Constant(f32),
    /// x, y, z or time, and after those the values of each [`Pair`](super::Pair), or a branch's inputs.
    Input(usize),
    Primitive(Primitive),
    Compound(Compound),
    /// Its operands are [`NoiseScalars`]. It gives the first component.
    Noise(Kernel),
    /// A further component of its operand, a noise or a branch. It comes before any other of those does.
    Component(usize),
    /// One channel of a bake. Its operands are a [`Read`](super::Read).
    Read(usize),
    /// Operands: x, y, z and time for each layer.
    Sum(Arc<Sum>),
    /// Steps that run only where the first operand is less than the second, or only where it is not. The other operands
    /// are their inputs. It gives the first component.
    Branch {
        index: usize,
        wants_less: bool,
    },
}

/// The operands of a [`Work::Noise`]. Those that its kernel does not take are 0.
#[derive(Clone, Copy)]
pub(super) struct NoiseScalars<T> {
    /// x, y, z and time, in cells.
    pub(super) coordinates: [T; COORDINATES],
    /// The cells after which each of those repeats.
    pub(super) periods: [T; COORDINATES],
    pub(super) seed: T,
    /// The jitter and the smoothness of cellular noise.
    pub(super) controls: [T; 2],
}

impl<T: Copy> NoiseScalars<T> {
    pub(super) fn list(self) -> Vec<T> {
        [&self.coordinates[..], &self.periods, &[self.seed], &self.controls].concat()
    }

    pub(super) fn from_list(list: &[T]) -> Self {
        let &[x, y, z, time, x_period, y_period, z_period, time_period, seed, jitter, smoothness] = list
        else {
            unreachable!("`list` made them")
        };
        let periods = [x_period, y_period, z_period, time_period];
        Self { coordinates: [x, y, z, time], periods, seed, controls: [jitter, smoothness] }
    }

    pub(super) fn map<U>(self, convert: impl Fn(T) -> U) -> NoiseScalars<U> {
        NoiseScalars {
            coordinates: self.coordinates.map(&convert),
            periods: self.periods.map(&convert),
            seed: convert(self.seed),
            controls: self.controls.map(&convert),
        }
    }
}

/// A weighted sum of noises whose seeds and periods are constant, times `scale`.
#[derive(Clone, Debug)]
pub(super) struct Sum {
    pub(super) layers: Vec<Layer>,
    pub(super) scale: f32,
}

impl Sum {
    /// Whether it cannot overflow, and so may be written straight to a result.
    pub(super) fn is_finite(&self) -> bool {
        (2.0 * self.layers.iter().map(|layer| layer.weight.abs()).sum::<f32>() * self.scale).is_finite()
    }

    pub(super) fn borrowed(&self) -> noise_core::internal::Sum<'_> {
        noise_core::internal::Sum { layers: &self.layers, scale: self.scale }
    }
}

impl Step {
    /// For a sum whose layers all read the same coordinates, those.
    pub(super) fn shared_point(&self) -> Option<&[Id]> {
        let first = self.operands.get(..COORDINATES).filter(|_| matches!(self.work, Work::Sum(_)))?;
        self.operands.chunks(COORDINATES).all(|at| at == first).then_some(first)
    }

    /// What stands in the place of a step that nothing reads any more.
    pub(super) fn unused() -> Self {
        Self { work: Work::Constant(0.0), operands: SmallVec::new() }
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
        let mut steps =
            Self { steps: Vec::new(), axes: Vec::new(), origins: Vec::new(), results: Vec::new() };
        (0..COORDINATES).for_each(|axis| _ = steps.push(Work::Input(axis), &[], None));
        steps
    }

    pub(super) fn push(&mut self, work: Work, operands: &[Id], origin: Origin) -> Id {
        let own = match work {
            Work::Input(axis) => 1 << axis,
            Work::Read(_) => BAKE,
            _ => 0,
        };
        self.push_on(
            operands.iter().fold(own, |axes, &operand| axes | self.axes[operand]),
            work,
            operands,
            origin,
        )
    }

    /// For a step whose axes are known.
    pub(super) fn push_on(&mut self, axes: u8, work: Work, operands: &[Id], origin: Origin) -> Id {
        self.axes.push(axes);
        self.origins.push(origin);
        self.steps.push(Step { work, operands: operands.into() });
        self.steps.len() - 1
    }

    /// The steps that some results need. `input` is a step that becomes a coordinate, and its axis.
    pub(super) fn part<'r>(
        &self,
        results: impl Iterator<Item = &'r [Id]> + Clone,
        input: Option<(Id, usize)>,
    ) -> Self {
        let mut moved_to: HashMap<Id, Id> = (0..COORDINATES).map(|axis| (axis, axis)).chain(input).collect();
        let (mut needed, mut pending) = (BTreeSet::new(), Vec::from_iter(results.clone().flatten().copied()));
        while let Some(id) = pending.pop() {
            if !moved_to.contains_key(&id) && needed.insert(id) {
                pending.extend(&self.steps[id].operands);
            }
        }
        let mut part = Self::new();
        for id in needed {
            let operands: Vec<Id> = self.steps[id].operands.iter().map(|operand| moved_to[operand]).collect();
            moved_to.insert(id, part.push(self.steps[id].work.clone(), &operands, self.origins[id]));
        }
        let moved = |components: &[Id]| components.iter().map(|component| moved_to[component]).collect();
        Self { results: results.map(moved).collect(), ..part }
    }

    pub(super) fn constant(&self, id: Id) -> Option<f32> {
        if let Work::Constant(value) = self.steps[id].work { Some(value) } else { None }
    }

    /// The operands of a step, if it is that primitive.
    pub(super) fn operands_if(&self, id: Id, primitive: Primitive) -> Option<&[Id]> {
        let step = &self.steps[id];
        matches!(step.work, Work::Primitive(own) if own == primitive).then_some(&step.operands[..])
    }

    /// `x * scale + shift` as x, scale and shift.
    pub(super) fn affine(&self, id: Id) -> Option<(Id, f32, f32)> {
        let operands = self.operands_if(id, Primitive::MultiplyAdd)?;
        let (inner, scale) = self.with_constant(operands[0], operands[1])?;
        Some((inner, scale, self.constant(operands[2])?))
    }

    pub(super) fn constant_operation(&self, id: Id, commutative: Primitive) -> Option<(Id, f32)> {
        self.operands_if(id, commutative).and_then(|operands| self.with_constant(operands[0], operands[1]))
    }

    /// The varying one of two operands, and the other's value.
    pub(super) fn with_constant(&self, a: Id, b: Id) -> Option<(Id, f32)> {
        self.constant(b).map(|value| (a, value)).or_else(|| self.constant(a).map(|value| (b, value)))
    }

    /// For each step, how many results and needed steps read it.
    pub(super) fn use_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.steps.len()];
        self.results.iter().flatten().for_each(|&id| counts[id] += 1);
        for (id, step) in self.steps.iter().enumerate().rev() {
            if counts[id] > 0 {
                step.operands.iter().for_each(|&operand| counts[operand] += 1);
            }
        }
        counts
    }
}
