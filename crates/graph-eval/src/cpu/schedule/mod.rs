//! Sorts steps into stages by how often their values change, and gives them registers.
//!
//! `rates` says how often each step runs. By that, `branches` sets aside the work that most samples do not need, and
//! `fuse` joins runs of primitives. `phases` says which steps a grid kernel runs and when, and `allocate` where each value
//! is kept.

mod allocate;
mod branches;
mod fuse;
mod phases;
mod rates;

use std::collections::HashMap;
use std::ops::Range;

use noise_core::internal::Abreast;

use self::allocate::Allocation;
use self::phases::GridKernels;
pub(super) use self::rates::{Arrangement, RATES, Rate};
use self::rates::{Rates, Stage};
use super::step::{Id, Origin, Step, Steps, Work};

/// How deep branches may lie in each other.
const MOST_NESTED_BRANCHES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Register {
    pub(super) rate: Rate,
    pub(super) index: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operand {
    Constant(f32),
    Register(Register),
}

impl Operand {
    #[inline(always)]
    pub(super) fn constant(self) -> Option<f32> {
        if let Self::Constant(value) = self { Some(value) } else { None }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Task {
    pub(super) work: Work,
    /// A sum whose layers all read the same point has that once.
    pub(super) operands: Box<[Operand]>,
    /// Never one of the operands.
    pub(super) to: Register,
    /// For a sum whose x depends only on the column, and whose y and z only on the row: which of its
    /// phase's grid kernels runs it.
    pub(super) grid: Option<u32>,
    /// The same sum, for a single point.
    pub(super) abreast: Option<Box<Abreast>>,
    pub(super) origin: Origin,
}

/// The tasks at [`Rate::Cell`] that need to run only when one floor changes.
#[derive(Clone, Debug)]
pub(super) struct CellStage {
    pub(super) floor: Operand,
    pub(super) tasks: Vec<Task>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Schedule {
    /// Indexed by the first four rates.
    pub(super) stages: [Vec<Task>; 4],
    pub(super) cell_stages: Vec<CellStage>,
    /// Parts of the sample stage. Each runs over many rows before the next does. Nearly always there is one.
    pub(super) phases: Vec<Range<usize>>,
    /// How many registers each rate has.
    pub(super) registers: [usize; RATES],
    /// For each result, an operand per component.
    pub(super) results: Vec<Vec<Operand>>,
    /// Whether grid kernels must start afresh for each slice of a volume.
    pub(super) columns_read_z: bool,
    /// The body of each [`Work::Branch`].
    pub(super) branches: Vec<Self>,
}

impl Schedule {
    /// With branches and compounds, which change no bit.
    pub(super) fn optimised(steps: &Steps, arrangement: Arrangement) -> Self {
        Self::nested(steps, arrangement, 1)
    }

    fn nested(steps: &Steps, arrangement: Arrangement, depth: usize) -> Self {
        let (mut rest, bodies) = match depth {
            ..=MOST_NESTED_BRANCHES => branches::take_out(steps, arrangement),
            _ => (steps.clone(), Vec::new()),
        };
        fuse::fuse(&mut rest, arrangement);
        let branches = bodies.iter().map(|body| Self::nested(body, Arrangement::Scattered, depth + 1));
        Self { branches: branches.collect(), ..Self::new(&rest, arrangement) }
    }

    pub(super) fn new(steps: &Steps, arrangement: Arrangement) -> Self {
        let uses = steps.use_counts();
        let is_task = |&id: &Id| uses[id] > 0 && steps.constant(id).is_none();
        let tasks = || (0..steps.steps.len()).filter(is_task);

        let mut rates = Rates::new(steps, arrangement);
        let mut kernels = GridKernels::new(steps, &rates, tasks());
        if kernels.needs_phases() {
            // Phases pass over each row several times, so they have no cell stages.
            rates.drop_cell_stages();
            kernels = GridKernels::in_phases(steps, &rates, tasks());
        }
        let Allocation { operands: placed, registers } = Allocation::new(steps, &rates, &uses, tasks());
        let place_all = |ids: &[Id]| ids.iter().map(|&id| placed[id]).collect::<Vec<_>>();

        let mut schedule = Self {
            registers,
            results: steps.results.iter().map(|components| place_all(components)).collect(),
            ..Self::default()
        };
        let mut cell_stages = HashMap::new();
        for id in tasks() {
            let (step, Operand::Register(to)) = (&steps.steps[id], placed[id]) else { continue };
            let task = Task {
                work: step.work.clone(),
                operands: place_all(step.shared_point().unwrap_or(&step.operands)).into(),
                to,
                grid: kernels.indices.get(&id).copied(),
                abreast: if arrangement == Arrangement::Scattered { abreast(step) } else { None },
                origin: steps.origins[id],
            };
            match rates.stage(id) {
                Stage::Every(rate) => schedule.stages[rate as usize].push(task),
                Stage::Cell { floor } => {
                    let index = *cell_stages.entry(floor).or_insert_with(|| {
                        schedule.cell_stages.push(CellStage { floor: placed[floor], tasks: Vec::new() });
                        schedule.cell_stages.len() - 1
                    });
                    schedule.cell_stages[index].tasks.push(task);
                }
            }
        }
        Self { phases: kernels.phases, columns_read_z: kernels.columns_read_z, ..schedule }
    }

    pub(super) fn has_phases(&self) -> bool {
        self.phases.len() > 1
    }

    /// Whether the last task alone makes the only result and cannot overflow, and so may write it in place.
    pub(super) fn ends_in_result(&self) -> bool {
        let Some(Task { work: Work::Sum(sum), to, .. }) = self.stages[Rate::Sample as usize].last() else {
            return false;
        };
        self.results == [[Operand::Register(*to)]] && sum.is_finite()
    }
}

/// A sum whose layers all read the same point can put them side by side.
fn abreast(step: &Step) -> Option<Box<Abreast>> {
    let Work::Sum(sum) = &step.work else { return None };
    step.shared_point().and_then(|_| Abreast::new(sum.borrowed())).map(Box::new)
}
