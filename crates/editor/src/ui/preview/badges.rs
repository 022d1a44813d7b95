//! Whether the picture tiles and loops, as the compiler proves it or else as it measures.

use eframe::egui::{self, RichText};
use graph_eval::authoring::draw::{Jump, Repetition, SeamCause, Space, Subject};
use graph_eval::authoring::values::Value;

use crate::document::Edit;
use crate::ui::context::EditorContext;
use crate::ui::inspector::settings::USUAL_SECONDS;
use crate::ui::theme;

/// From the right.
pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext, subject: &Subject) {
    if subject.port().signal().is_none() {
        return;
    }
    badge(ui, editor, subject, Repetition::Looping);
    if editor.document.graph().space() != Space::Sphere {
        badge(ui, editor, subject, Repetition::Tiling);
    }
}

fn badge(ui: &mut egui::Ui, editor: &mut EditorContext, subject: &Subject, repetition: Repetition) {
    let (colors, scope) = (theme::colors(ui), subject.scope());
    let (verb, switch_on) = match repetition {
        Repetition::Tiling => ("Tiles", Edit::Setting("tile", Value::Word("true".to_owned()))),
        Repetition::Looping => ("Loops", Edit::Setting("loop_seconds", Value::number(USUAL_SECONDS))),
    };
    let (is_on, seam) = (editor.document.graph().asks_for(repetition), subject.seam_cause(repetition));
    let culprit = seam.and_then(|seam| seam.node).map(|node| scope.contents().node(node).name());
    let (text, color, help) = match (is_on, seam) {
        (false, _) => {
            (verb.to_owned(), colors.faint, "Off in the graph's settings. Click to switch it on.".to_owned())
        }
        (true, None) => {
            (format!("✔ {verb}"), colors.good, "Proved, for all values of the Params.".to_owned())
        }
        (true, Some(SeamCause { reason, .. })) => {
            let place = culprit.map_or("A node outside this subgraph".to_owned(), |name| format!("{name:?}"));
            let (sign, color, finding) = match editor.derived.seams.jump(subject, repetition) {
                None => ("…", colors.faint, format!("Not measured yet. {place} rules out a proof")),
                Some(Jump { shows: false, .. }) => {
                    ("~", colors.good, format!("Measured: no seam shows. {place} rules out a proof"))
                }
                Some(Jump { size, .. }) => {
                    ("✖", colors.problem, format!("The seam measures {size:.3}. {place} breaks it"))
                }
            };
            (format!("{sign} {verb}"), color, format!("{finding}, because {reason}. Click to select it."))
        }
    };
    let button = egui::Button::new(RichText::new(text).color(color))
        .fill(color.gamma_multiply(0.14))
        .corner_radius(10);
    if ui.add(button).on_hover_text(help).clicked() {
        match culprit {
            _ if !is_on => editor.edit(switch_on),
            Some(name) if std::sync::Arc::ptr_eq(scope, editor.scope) => editor.select_and_reveal(name),
            _ => {}
        }
    }
}
