//! The buttons that a dialog's body asks for.

use eframe::egui;

use super::theme;
use crate::action::Action;

#[derive(Default)]
pub struct Offer {
    pub buttons: Vec<(&'static str, Action)>,
    /// The first button counts as pressed.
    pub is_accepted: bool,
}

impl Offer {
    pub fn of(buttons: Vec<(&'static str, Action)>) -> Self {
        Self { buttons, is_accepted: false }
    }

    /// Shows why nothing is offered.
    pub fn refusal(ui: &mut egui::Ui, reason: &str) -> Self {
        ui.colored_label(theme::colors(ui).problem, reason);
        Self::default()
    }
}

/// Warns of files that are about to be replaced, and names the button for it.
pub fn verb_for(ui: &mut egui::Ui, replaced: usize, otherwise: &'static str) -> &'static str {
    let warning = match replaced {
        0 => return otherwise,
        1 => "A file of this name exists, and will be replaced.".to_owned(),
        _ => format!("{replaced} of these files exist, and will be replaced."),
    };
    ui.colored_label(ui.visuals().warn_fg_color, warning);
    "Replace"
}
