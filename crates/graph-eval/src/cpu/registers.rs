//! Where a tape's values lie, and how a task reads them.

use std::cell::RefCell;

use noise_core::internal::Input;

use super::schedule::{Operand, RATES, Rate, Register, Schedule};

const CACHE_LINE_FLOATS: usize = 16;

thread_local! {
    /// Kept between calls, so that sampling points allocates nothing. One tape may run inside another.
    static SPARE: RefCell<Vec<Vec<f32>>> = RefCell::default();
}

/// Lends floats that start on a cache line, so that no vector straddles two.
pub(super) fn with_memory<T>(floats: usize, work: impl FnOnce(&mut [f32]) -> T) -> T {
    let mut memory = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
    memory.resize(memory.len().max(floats + CACHE_LINE_FLOATS), 0.0);
    let skipped = (memory.as_ptr().addr() / size_of::<f32>()).wrapping_neg() % CACHE_LINE_FLOATS;
    let result = work(&mut memory[skipped..][..floats]);
    SPARE.with_borrow_mut(|spare| spare.push(memory));
    result
}

/// Where each rate's registers lie in one buffer.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    starts: [usize; RATES],
    lengths: [usize; RATES],
    /// Between phases each row needs registers of its own. They are this far apart.
    row_floats: usize,
    first_row: usize,
    pub(super) floats: usize,
}

/// An operand as a stage sees it.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Same(f32),
    /// A value per sample, from this offset on.
    At(usize),
}

impl Layout {
    /// `lengths` are the samples in one register of each rate.
    pub(super) fn new(schedule: &Schedule, lengths: [usize; RATES]) -> Self {
        let floats_before =
            |rate: usize| (0..rate).map(|earlier| schedule.registers[earlier] * lengths[earlier]).sum();
        let (starts, sample): ([usize; RATES], _) =
            (std::array::from_fn(floats_before), Rate::Sample as usize);
        let row_floats = if schedule.has_phases() { schedule.registers[sample] * lengths[sample] } else { 0 };
        let floats = floats_before(RATES) + row_floats * lengths[Rate::Row as usize];
        Self { starts, lengths, row_floats, first_row: starts[sample], floats }
    }

    pub(super) fn set_row(&mut self, row: usize) {
        self.starts[Rate::Sample as usize] = self.first_row + row * self.row_floats;
    }

    #[inline(always)]
    pub(super) fn offset(&self, register: Register) -> usize {
        self.starts[register.rate as usize] + register.index as usize * self.lengths[register.rate as usize]
    }

    /// `row` is that of a stage that runs along a row. `read` gives the float at an offset.
    #[inline(always)]
    pub(super) fn place(&self, operand: Operand, row: Option<usize>, read: impl Fn(usize) -> f32) -> Place {
        match operand {
            Operand::Constant(value) => Place::Same(value),
            Operand::Register(register) => match (register.rate, row, self.offset(register)) {
                (Rate::Once, _, offset) => Place::Same(read(offset)),
                (Rate::Row, Some(row), offset) => Place::Same(read(offset + row)),
                (.., offset) => Place::At(offset),
            },
        }
    }
}

/// Every register but the one being written.
pub(super) struct Reader<'a> {
    pub(super) layout: &'a Layout,
    pub(super) before: &'a [f32],
    /// It ends where the layout does.
    pub(super) after: &'a [f32],
    pub(super) row: Option<usize>,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub(super) fn read(&self, operand: Operand) -> Input<'a> {
        let from = |offset: usize| match offset < self.before.len() {
            true => &self.before[offset..],
            false => &self.after[offset + self.after.len() - self.layout.floats..],
        };
        match self.layout.place(operand, self.row, |offset| from(offset)[0]) {
            Place::Same(value) => Input::Same(value),
            Place::At(offset) => Input::Each(from(offset)),
        }
    }
}
