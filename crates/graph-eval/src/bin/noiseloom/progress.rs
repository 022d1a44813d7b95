//! The bar that shows how far a command is. Only a terminal has it.

use std::ops::ControlFlow;

use indicatif::{ProgressBar, ProgressStyle};

const STEPS_A_JOB: f32 = 10_000.0;

/// It is wiped when it is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(jobs: usize) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(ProgressBar::new(jobs as u64 * STEPS_A_JOB as u64).with_style(style))
    }

    /// What to tell the share of one of the jobs that is done.
    pub fn of_job(&self, index: usize) -> impl Fn(f32) -> ControlFlow<()> + Sync {
        move |share| {
            self.0.set_position(((index as f32 + share) * STEPS_A_JOB) as u64);
            ControlFlow::Continue(())
        }
    }

    /// Hides the bar while something is printed.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
