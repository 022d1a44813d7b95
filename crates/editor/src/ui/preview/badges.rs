//! Whether the picture tiles and loops, as the compiler proves it.

use eframe::egui::{self, RichText};
use graph_eval::internal::{Seam, Value};

use crate::derived::Subject;
use crate::document::Edit;
use crate::ui::settings::USUAL_SECONDS;
use crate::ui::{Desk, theme};

pub const WIDTH: f32 = 132.0;

pub fn show(ui: &mut egui::Ui, desk: &mut Desk, subject: &Subject) {
    let Some(signal) = subject.scope.signal(subject.source) else { return };
    let settings = desk.document.graph().document().settings();
    let loops = Edit::Setting("loop_seconds", Value::number(USUAL_SECONDS));
    let tiles = Edit::Setting("tile", Value::Word("true".to_owned()));
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        badge(
            ui,
            desk,
            subject,
            "Loops",
            signal.seams.looping,
            settings.loop_seconds.is_none().then_some(loops),
        );
        badge(ui, desk, subject, "Tiles", signal.seams.tiling(), (!settings.tile).then_some(tiles));
    });
}

/// `switch_on` is there if the settings do not ask for it.
fn badge(
    ui: &mut egui::Ui,
    desk: &mut Desk,
    subject: &Subject,
    verb: &str,
    seam: Option<Seam>,
    switch_on: Option<Edit>,
) {
    let (colors, scope) = (theme::colors(ui), &subject.scope);
    let culprit = seam
        .and_then(|seam| scope.node_holding(seam.node))
        .map(|node| &scope.graph.document().nodes()[node].name);
    let (text, color, help) = match (&switch_on, seam) {
        (Some(_), _) => {
            (verb.to_owned(), colors.faint, "Off in the graph's settings. Click to switch it on.".to_owned())
        }
        (None, None) => (format!("✔ {verb}"), colors.good, "For all values of the Params.".to_owned()),
        (None, Some(Seam { reason, .. })) => {
            let place = culprit.map_or("A node outside this subgraph".to_owned(), |name| format!("{name:?}"));
            (
                format!("✖ {verb}"),
                colors.problem,
                format!("{place} breaks it, because {reason}. Click to select it."),
            )
        }
    };
    let button = egui::Button::new(RichText::new(text).color(color))
        .fill(color.gamma_multiply(0.14))
        .corner_radius(10);
    if ui.add(button).on_hover_text(help).clicked() {
        match (switch_on, culprit) {
            (Some(edit), _) => desk.edit(edit),
            (None, Some(name)) if std::sync::Arc::ptr_eq(scope, desk.scope) => desk.point_out(name),
            _ => {}
        }
    }
}
