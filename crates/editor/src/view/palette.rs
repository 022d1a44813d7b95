//! The state of the search that adds a node, while it is open.

use eframe::egui::Pos2;

use crate::document::Join;

pub struct Palette {
    /// On the screen. The node goes here too.
    pub(crate) at: Pos2,
    pub(crate) join: Join,
    pub(crate) query: String,
    pub(crate) highlighted: usize,
    /// The click that opened it must not close it.
    pub(crate) is_new: bool,
}

impl Palette {
    pub fn new(at: Pos2, join: Join) -> Self {
        Self { at, join, query: String::new(), highlighted: 0, is_new: true }
    }
}
