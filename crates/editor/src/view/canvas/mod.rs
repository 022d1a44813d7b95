//! The node canvas without its widgets: cards, wires, their places, and the part that is in view.

mod arrange;
pub mod board;
pub mod card;
mod columns;
mod drag;
pub mod notes;
mod state;
mod tidy;

pub use self::drag::{NoteDrag, WireDrag};
pub use self::state::{Canvas, ZOOM};
