//! Where work is done that no frame may wait for.
//!
//! On a desktop that is a [`Worker`]'s thread. A web page has none, and starts *helpers*: copies of the program with
//! memory of their own, each of which runs one [`Service`]. All that passes between them is a `message`.

mod answerer;
mod latest;
pub mod message;
mod worker;

pub use self::answerer::{Answerer, Progress, Question, service_of};
pub use self::latest::{Latest, Same};
pub use self::worker::{Background, RankedQueue, Worker};

/// What a helper does.
pub trait Service {
    fn receive(&mut self, message: &[u8], page: &dyn Page);

    /// Does a little of what is left. Returns whether there may be more.
    fn step(&mut self, _: &dyn Page) -> bool {
        false
    }
}

/// A helper's way back.
pub trait Page: Sync {
    fn post(&self, message: &[u8]);

    /// Whether the page wants its messages read now. Asking takes about a millisecond.
    fn is_interrupted(&self) -> bool;
}
