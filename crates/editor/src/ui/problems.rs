use eframe::egui::{self, RichText};

use super::context::EditorContext;
use super::theme;

const MOST_LISTED: usize = 200;

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    let (graph, colors) = (editor.scope.graph(), theme::colors(ui));
    if graph.known_problems().is_empty() {
        ui.weak("No problems.");
    }
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for problem in graph.known_problems().iter().take(MOST_LISTED) {
            let line = RichText::new(format!("line {}", problem.line)).small().weak();
            let entry = egui::Button::selectable(
                false,
                RichText::new(problem.message.replace('`', "")).color(colors.problem),
            )
            .right_text(line);
            let entry = ui.add(entry.wrap().min_size([ui.available_width(), 0.0].into()));
            if let Some(node) = problem.node.as_ref().filter(|_| entry.clicked()) {
                editor.select_and_reveal(node);
            }
        }
    });
}
