//! The buttons that a dialog's body asks for.

use eframe::egui::{self, RichText};

use super::theme;
use crate::action::Action;

#[derive(Default)]
pub struct Offer {
    pub buttons: Vec<(&'static str, Action)>,
    /// A button that cannot be pressed yet. It keeps the others in their places.
    pub withheld: Option<&'static str>,
    /// The first button counts as pressed.
    pub is_accepted: bool,
    /// It stands above them, where it cannot scroll out of sight.
    pub remark: Option<RichText>,
}

impl Offer {
    pub fn of(buttons: Vec<(&'static str, Action)>) -> Self {
        Self { buttons, ..Self::default() }
    }

    /// Says why a button cannot be pressed.
    pub fn refusal(ui: &egui::Ui, verb: &'static str, reason: &str) -> Self {
        Self::withholding(verb, RichText::new(reason).color(theme::colors(ui).problem))
    }

    pub fn withholding(verb: &'static str, remark: RichText) -> Self {
        Self { withheld: Some(verb), remark: Some(remark), ..Self::default() }
    }
}

/// The button for writing files of which so many are there already, and a warning if any are.
pub fn verb_for(ui: &egui::Ui, replaced: usize, otherwise: &'static str) -> (&'static str, Option<RichText>) {
    let warning = match replaced {
        0 => return (otherwise, None),
        1 => "A file of this name exists, and will be replaced.".to_owned(),
        _ => format!("{replaced} of these files exist, and will be replaced."),
    };
    ("Replace", Some(RichText::new(warning).color(ui.visuals().warn_fg_color)))
}
