//! Drags that are under way on the canvas.

use eframe::egui::Pos2;
use graph_eval::authoring::values::Note;

use super::board::{Board, End};

/// A wire with one end at the pointer.
pub struct WireDrag {
    pub anchor: End,
    /// The input that it was taken off.
    pub lifted: Option<End>,
    /// The card under the pointer, which shows all of its inputs meanwhile.
    pub unfolded: Option<usize>,
}

impl WireDrag {
    /// Taking hold of a wired input picks its wire up.
    pub fn from_pin(board: &Board, pin: End) -> Self {
        let wire = board.wires.iter().find(|wire| wire.to == pin);
        Self { anchor: wire.map_or(pin, |wire| wire.from), lifted: wire.map(|wire| wire.to), unfolded: None }
    }
}

/// A note and the pointer as they were when the drag began.
pub struct NoteDrag {
    pub note: Note,
    pub pointer: Pos2,
    /// The nodes inside the note, which move with it.
    pub nodes: Vec<(String, Pos2)>,
}
