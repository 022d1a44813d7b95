//! Sorts steps into stages by how often their values change, and gives them registers.

use std::collections::HashMap;
use std::ops::Range;

use noise_core::internal::Abreast;

use super::step::{COORDINATES, Id, Step, Steps, Work};
use crate::ir::Primitive;

/// Each layer on a grid keeps tens of kilobytes. Past this many, they take turns in phases.
const MOST_STRIPS: usize = 128;
/// Few enough to stay in cache.
const STRIPS_PER_PHASE: usize = 32;

/// In the first four, bit 0 is set if a value changes along a row, and bit 1 if it changes down a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rate {
    Once,
    Column,
    Row,
    Sample,
    /// It changes along a row, but down a column only when the row enters another cell.
    Cell,
}

pub(super) const RATES: usize = 5;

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

#[derive(Clone, Debug)]
pub(super) struct Task {
    pub(super) work: Work,
    pub(super) operands: Box<[Operand]>,
    /// Never one of the operands.
    pub(super) to: Register,
    /// For a sum whose x depends only on the column, and whose y and z only on the row: which of its
    /// phase's grid kernels runs it.
    pub(super) grid: Option<u32>,
    /// The same sum, for a single point.
    pub(super) abreast: Option<Box<Abreast>>,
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
    pub(super) results: Vec<Operand>,
    pub(super) reads_time: bool,
    /// Whether grid kernels must start afresh for each slice of a volume.
    pub(super) columns_read_z: bool,
}

impl Schedule {
    /// `coordinates` are the rates of x, y, z and time.
    pub(super) fn new(steps: &Steps, coordinates: [Rate; COORDINATES]) -> Self {
        let whole = Self::build(steps, coordinates, false);
        let on_grid = whole.stages[Rate::Sample as usize].iter().filter(|task| task.grid.is_some());
        match on_grid.map(|task| task.work.layers().len()).sum() {
            ..=MOST_STRIPS => whole,
            _ => Self::build(steps, coordinates, true),
        }
    }

    /// Phases pass over each row several times, so they have no cell stages.
    fn build(steps: &Steps, coordinates: [Rate; COORDINATES], in_phases: bool) -> Self {
        let rate = |id: Id| {
            let axes = (0..COORDINATES).filter(|axis| steps.axes[id] >> axis & 1 == 1);
            [Rate::Once, Rate::Column, Rate::Row, Rate::Sample]
                [axes.fold(0, |bits, axis| bits | coordinates[axis] as usize)]
        };
        let suits_grid = |at: &[Id]| {
            use Rate::{Column, Once, Row};
            matches!([0, 1, 2, 3].map(|axis| rate(at[axis])), [Column, Row | Once, Row | Once, Once])
        };
        let floors = if coordinates.contains(&Rate::Row) { floors(steps, rate) } else { Vec::new() };
        let (mut schedule, mut unread) = (Self::default(), steps.use_counts());
        // A cell stage reads its floor too.
        floors.iter().flatten().for_each(|&floor| unread[floor] += u32::from(unread[floor] > 0));
        let mut placed = vec![Operand::Constant(0.0); steps.steps.len()];
        // Cell stages run at different times, so none may reuse another's registers.
        let mut free: HashMap<(usize, Option<Id>), Vec<u32>> = HashMap::new();
        let mut cell_stages: HashMap<Id, usize> = HashMap::new();
        let (mut grids, mut strips, mut phase_start) = (0.., 0, 0);

        for (id, Step { work, operands }) in steps.steps.iter().enumerate() {
            if let Work::Constant(value) = *work {
                placed[id] = Operand::Constant(value);
                continue;
            }
            if unread[id] == 0 {
                continue;
            }
            let floor = floors.get(id).copied().flatten().filter(|_| rate(id) == Rate::Sample && !in_phases);
            let rate = if floor.is_some() { Rate::Cell } else { rate(id) };
            let on_grid = rate == Rate::Sample
                && work.layers().first().is_some_and(|layer| layer.kernel.grid_kind().is_some())
                && operands.chunks(4).all(suits_grid);
            if on_grid && in_phases && strips >= STRIPS_PER_PHASE {
                let end = schedule.stages[Rate::Sample as usize].len();
                schedule.phases.push(phase_start..end);
                (grids, strips, phase_start) = (0.., 0, end);
            }
            if on_grid {
                strips += work.layers().len();
                schedule.columns_read_z |=
                    operands.chunks(4).any(|at| (steps.axes[at[0]] | steps.axes[at[3]]) & 4 != 0);
            }

            let (free, count) =
                (free.entry((rate as usize, floor)).or_default(), &mut schedule.registers[rate as usize]);
            let to = Register { rate, index: free.pop().unwrap_or(*count as u32) };
            *count = (*count).max(to.index as usize + 1);
            placed[id] = Operand::Register(to);
            // Reads from a later stage, and by the results, are never counted off: those registers stay.
            for &operand in operands {
                if let Operand::Register(register) = placed[operand]
                    && register.rate == rate
                {
                    unread[operand] -= 1;
                    free.extend((unread[operand] == 0).then_some(register.index));
                }
            }

            let abreast = match work {
                Work::Sum(sum)
                    if coordinates[0] == Rate::Sample
                        && operands.chunks(4).all(|at| at == &operands[..4]) =>
                {
                    Abreast::new(sum.borrowed()).map(Box::new)
                }
                _ => None,
            };
            let operands = operands.iter().map(|&operand| placed[operand]).collect();
            let task = Task {
                work: work.clone(),
                operands,
                to,
                grid: on_grid.then(|| grids.next()).flatten(),
                abreast,
            };
            let Some(floor) = floor else {
                schedule.stages[rate as usize].push(task);
                continue;
            };
            let stage = *cell_stages.entry(floor).or_insert_with(|| {
                schedule.cell_stages.push(CellStage { floor: placed[floor], tasks: Vec::new() });
                schedule.cell_stages.len() - 1
            });
            schedule.cell_stages[stage].tasks.push(task);
        }
        schedule.phases.push(phase_start..schedule.stages[Rate::Sample as usize].len());
        schedule.reads_time = steps.results.iter().any(|&id| steps.axes[id] >> 3 == 1);
        schedule.results = steps.results.iter().map(|&id| placed[id]).collect();
        schedule
    }

    pub(super) fn has_phases(&self) -> bool {
        self.phases.len() > 1
    }

    /// Whether the last task alone makes the result and cannot overflow, and so may write it in place.
    pub(super) fn ends_in_result(&self) -> bool {
        let Some(Task { work: Work::Sum(sum), to, .. }) = self.stages[Rate::Sample as usize].last() else {
            return false;
        };
        let bound = 2.0 * sum.layers.iter().map(|layer| layer.weight.abs()).sum::<f32>() * sum.scale;
        self.results == [Operand::Register(*to)] && bound.is_finite()
    }
}

/// For each step that depends on the row only through one floor, that floor.
fn floors(steps: &Steps, rate: impl Fn(Id) -> Rate) -> Vec<Option<Id>> {
    let mut floors: Vec<Option<Id>> = Vec::with_capacity(steps.steps.len());
    for (id, Step { work, operands }) in steps.steps.iter().enumerate() {
        let mut sources = operands
            .iter()
            .filter(|&&operand| rate(operand) as usize & 2 != 0)
            .map(|&operand| floors[operand]);
        let shared = sources.next().flatten().filter(|&floor| sources.all(|other| other == Some(floor)));
        let is_floor = matches!(work, Work::Primitive(Primitive::Floor)) && rate(id) == Rate::Row;
        floors.push(shared.or(is_floor.then_some(id)));
    }
    floors
}
