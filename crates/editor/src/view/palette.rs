//! The state of the search that adds or finds a node, while it is open.

use eframe::egui::Pos2;
use graph_eval::authoring::values::Link;

use crate::document::Join;

pub struct Palette {
    /// On the screen.
    pub(crate) at: Pos2,
    pub(crate) purpose: Purpose,
    pub(crate) query: String,
    pub(crate) highlighted: usize,
    /// The click that opened it must not close it.
    pub(crate) is_new: bool,
}

pub enum Purpose {
    /// Adds a node where the search is.
    Add(Join),
    /// Adds a node that reads this port or, if it takes no picture, one where the search is.
    AddAfter(Link),
    Find,
}

impl Palette {
    pub fn new(at: Pos2, purpose: Purpose) -> Self {
        Self { at, purpose, query: String::new(), highlighted: 0, is_new: true }
    }
}
