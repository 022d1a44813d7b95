//! Which sums run on grid kernels, and how those take turns when there are too many to stay in cache.

use std::collections::HashMap;
use std::ops::Range;

use super::rates::{Rate, Rates, Stage};
use crate::cpu::step::{COORDINATES, Id, Step, Steps, Z};

/// Each layer on a grid keeps tens of kilobytes. Past this many, they take turns in phases.
const MOST_LAYERS: usize = 128;
/// Few enough to stay in cache.
const LAYERS_A_PHASE: usize = 32;

#[derive(Default)]
pub(super) struct GridKernels {
    /// For each step that has a grid kernel, the kernel's place among those of its phase.
    pub(super) indices: HashMap<Id, u32>,
    /// Each is a range of the tasks that run for every sample.
    pub(super) phases: Vec<Range<usize>>,
    pub(super) columns_read_z: bool,
    layers: usize,
}

impl GridKernels {
    /// All in one phase.
    pub(super) fn new(steps: &Steps, rates: &Rates, tasks: impl Iterator<Item = Id>) -> Self {
        Self::cut_after(usize::MAX, steps, rates, tasks)
    }

    pub(super) fn in_phases(steps: &Steps, rates: &Rates, tasks: impl Iterator<Item = Id>) -> Self {
        Self::cut_after(LAYERS_A_PHASE, steps, rates, tasks)
    }

    pub(super) fn needs_phases(&self) -> bool {
        self.layers > MOST_LAYERS
    }

    fn cut_after(most_layers: usize, steps: &Steps, rates: &Rates, tasks: impl Iterator<Item = Id>) -> Self {
        let mut all = Self::default();
        let (mut phase, mut kernels, mut layers) = (0..0, 0, 0);
        for id in tasks.filter(|&id| rates.stage(id) == Stage::Every(Rate::Sample)) {
            let step = &steps.steps[id];
            if suits_grid(step, rates) {
                if layers >= most_layers {
                    all.phases.push(phase.clone());
                    (phase.start, kernels, layers) = (phase.end, 0, 0);
                }
                all.indices.insert(id, kernels);
                all.columns_read_z |=
                    coordinates(step).any(|[x, _, _, time]| (steps.axes[x] | steps.axes[time]) & Z != 0);
                all.layers += step.work.layers().len();
                (kernels, layers) = (kernels + 1, layers + step.work.layers().len());
            }
            phase.end += 1;
        }
        all.phases.push(phase);
        all
    }
}

/// Whether it is a sum that has a grid kernel, in which x depends only on the column, and y and z only on the row.
pub(super) fn suits_grid(step: &Step, rates: &Rates) -> bool {
    use Rate::{Column, Once, Row};
    step.work.layers().first().is_some_and(|layer| layer.kernel.grid_kind().is_some())
        && coordinates(step)
            .all(|at| matches!(at.map(|id| rates.rate(id)), [Column, Row | Once, Row | Once, Once]))
}

/// Of each layer of a sum.
fn coordinates(sum: &Step) -> impl Iterator<Item = [Id; COORDINATES]> {
    sum.operands.as_chunks().0.iter().copied()
}
