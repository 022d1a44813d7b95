//! Tells the caller how far a run is, and hears whether to stop.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use crate::Error;

/// How much of a file's time its bakes are taken to need, if it has any.
const BAKING: f64 = 0.75;

#[derive(Clone)]
pub(super) struct Meter<'a> {
    listener: &'a (dyn Fn(f32) -> ControlFlow<()> + Sync),
    samples_a_file: f64,
    files: f64,
    /// How much each sample that it is told of counts for.
    weight: f64,
    /// Held while the listener runs, so that it never hears the share fall.
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    files_done: u64,
    files_in_hand: usize,
    /// Of each file in hand.
    samples_done: f64,
    /// Of the files in hand, if they read bakes.
    share_baked: Option<f64>,
    is_cancelled: bool,
}

impl<'a> Meter<'a> {
    pub(super) fn new(
        listener: &'a (dyn Fn(f32) -> ControlFlow<()> + Sync),
        files: f64,
        samples_a_file: f64,
    ) -> Self {
        Self { listener, samples_a_file, files, weight: 1.0, state: Arc::default() }
    }

    /// The same meter, for samples of which only a `share` are the file's own.
    pub(super) fn counting(&self, share: f64) -> Self {
        Self { weight: share, ..self.clone() }
    }

    pub(super) fn add_samples(&self, samples: usize) -> Result<(), Error> {
        self.tell(|state| state.samples_done += samples as f64 * self.weight)
    }

    /// From now on each sample is one of so many files.
    pub(super) fn start_files(&self, count: usize) -> Result<(), Error> {
        self.tell(|state| state.files_in_hand = count)
    }

    /// So much of what the files in hand read has been baked.
    pub(super) fn set_baked(&self, share: f64) -> Result<(), Error> {
        self.tell(|state| state.share_baked = Some(share.max(state.share_baked.unwrap_or(0.0))))
    }

    /// Whether they were written, skipped or failed.
    pub(super) fn add_files(&self, count: usize) -> Result<(), Error> {
        self.tell(|state| {
            (state.files_done, state.samples_done, state.share_baked) =
                (state.files_done + count as u64, 0.0, None);
        })
    }

    fn tell(&self, advance: impl FnOnce(&mut State)) -> Result<(), Error> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        advance(&mut state);
        let drawn = (state.samples_done / self.samples_a_file).min(1.0);
        let share_in_hand = state.share_baked.map_or(drawn, |baked| BAKING * baked + (1.0 - BAKING) * drawn);
        let files_done = state.files_done as f64 + share_in_hand * state.files_in_hand as f64;
        state.is_cancelled =
            state.is_cancelled || (self.listener)((files_done / self.files) as f32).is_break();
        if state.is_cancelled { Err(Error::Cancelled) } else { Ok(()) }
    }
}
