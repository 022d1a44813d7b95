//! How often each step has to run.

use crate::cpu::step::{Id, Step, Steps, Work, X, Y, Z};
use crate::ir::Primitive;

/// How the samples of one run lie. Time is the same for all.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::cpu) enum Arrangement {
    /// x comes from the column and y from the row, and all have the same z.
    Grid,
    Scattered,
}

/// How often a value changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::cpu) enum Rate {
    Once,
    Column,
    Row,
    Sample,
    /// It changes along a row, but down a column only when the row enters another cell.
    Cell,
}

pub(in crate::cpu) const RATES: usize = 5;

/// The steps that run together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    Every(Rate),
    /// Whenever this step, the floor of something that changes with the row, has a new value.
    Cell {
        floor: Id,
    },
}

impl Stage {
    pub(super) fn rate(self) -> Rate {
        match self {
            Self::Every(rate) => rate,
            Self::Cell { .. } => Rate::Cell,
        }
    }
}

pub(super) struct Rates<'s> {
    steps: &'s Steps,
    arrangement: Arrangement,
    /// For each step that depends on the row only through one floor, that floor. Empty if there are no cell stages.
    floors: Vec<Option<Id>>,
}

impl<'s> Rates<'s> {
    pub(super) fn new(steps: &'s Steps, arrangement: Arrangement) -> Self {
        let floors = if arrangement == Arrangement::Grid { floors(steps) } else { Vec::new() };
        Self { steps, arrangement, floors }
    }

    pub(super) fn drop_cell_stages(&mut self) {
        self.floors.clear();
    }

    /// By the coordinates that the step depends on, and so never [`Rate::Cell`].
    pub(super) fn rate(&self, id: Id) -> Rate {
        let reads = |axes: u8| self.steps.axes[id] & axes != 0;
        match (self.arrangement, reads(X), reads(Y)) {
            (Arrangement::Scattered, ..) if reads(X | Y | Z) => Rate::Sample,
            (_, true, true) => Rate::Sample,
            (_, true, false) => Rate::Column,
            (_, false, true) => Rate::Row,
            (_, false, false) => Rate::Once,
        }
    }

    pub(super) fn stage(&self, id: Id) -> Stage {
        match (self.rate(id), self.floors.get(id)) {
            (Rate::Sample, Some(&Some(floor))) => Stage::Cell { floor },
            (rate, _) => Stage::Every(rate),
        }
    }
}

fn floors(steps: &Steps) -> Vec<Option<Id>> {
    let mut floors: Vec<Option<Id>> = Vec::with_capacity(steps.steps.len());
    for (id, Step { work, operands }) in steps.steps.iter().enumerate() {
        let mut sources =
            operands.iter().filter(|&&operand| steps.axes[operand] & Y != 0).map(|&operand| floors[operand]);
        let shared = sources.next().flatten().filter(|&floor| sources.all(|other| other == Some(floor)));
        let is_floor = matches!(work, Work::Primitive(Primitive::Floor)) && steps.axes[id] & (X | Y) == Y;
        floors.push(shared.or(is_floor.then_some(id)));
    }
    floors
}
