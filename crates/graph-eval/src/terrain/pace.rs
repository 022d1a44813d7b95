//! Tells a caller how far a simulation is, and hears whether to stop.

use std::ops::{ControlFlow, Range};

/// The caller asked for it.
#[derive(Debug)]
pub(crate) struct Stopped;

/// Some part of the whole work.
#[derive(Clone, Copy)]
pub(crate) struct Pace<'a> {
    listener: &'a (dyn Fn(f32) -> ControlFlow<()> + Sync),
    start: f32,
    width: f32,
}

impl<'a> Pace<'a> {
    pub(crate) fn new(listener: &'a (dyn Fn(f32) -> ControlFlow<()> + Sync)) -> Self {
        Self { listener, start: 0.0, width: 1.0 }
    }

    pub(super) fn part(self, shares: Range<f32>) -> Self {
        let width = self.width * (shares.end - shares.start);
        Self { start: self.start + self.width * shares.start, width, ..self }
    }

    /// One part for each of some jobs, by how much work it is.
    pub(super) fn split(self, works: impl Iterator<Item = usize> + Clone) -> impl Iterator<Item = Self> {
        let total = works.clone().sum::<usize>() as f32;
        works.scan(0, move |done, work| {
            let before = std::mem::replace(done, *done + work);
            Some(self.part(before as f32 / total..*done as f32 / total))
        })
    }

    pub(super) fn reached(self, done: usize, total: usize) -> Result<(), Stopped> {
        (self.listener)(self.start + self.width * done as f32 / total as f32).continue_value().ok_or(Stopped)
    }
}
