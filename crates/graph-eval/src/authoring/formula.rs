//! What an editor needs to colour, complete and check a formula while it is typed.

use super::FieldView;
use crate::formula::Formula;
pub use crate::formula::{Fault, Word, WordKind, pieces, words};

impl FieldView<'_> {
    /// What would be wrong if its formula were this text, with the node's inputs as they are.
    pub fn fault_in(self, text: &str) -> Option<Fault> {
        self.checked.width_of(&Formula::new(text)).err()
    }
}
