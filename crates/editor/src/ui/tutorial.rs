//! The tutorial of the manual, a step at a time, in a small window over the panels.

use eframe::egui::{self, Align2, vec2};

use super::widgets::{formatted, heading};

const PAGE: &str = include_str!(env!("TUTORIAL"));

/// Each numbered step's title and text.
fn steps() -> Vec<(&'static str, String)> {
    let mut steps: Vec<(&str, String)> = Vec::new();
    for line in PAGE.lines() {
        let numbered = line.split_once(". **").filter(|(number, _)| number.parse::<u8>().is_ok());
        match (numbered.and_then(|(_, rest)| rest.split_once("** ")), steps.last_mut()) {
            (Some((title, text)), _) => steps.push((title.trim_end_matches('.'), text.to_owned())),
            (None, Some((_, text))) if line.starts_with("   ") => *text += &format!(" {}", line.trim()),
            (None, Some(_)) => break,
            (None, None) => {}
        }
    }
    steps
}

/// `current` is the step that is shown, if the window is open.
pub fn tutorial(context: &egui::Context, current: &mut Option<usize>) {
    let (Some(mut index), mut is_open) = (*current, true) else { return };
    let steps = steps();
    let window = egui::Window::new("Tutorial")
        .open(&mut is_open)
        .collapsible(false)
        .resizable(false)
        .order(egui::Order::Foreground);
    let corner = context.content_rect().right_bottom() - vec2(10.0, 32.0);
    window.pivot(Align2::RIGHT_BOTTOM).default_pos(corner).default_width(310.0).show(context, |ui| {
        let Some((title, text)) = steps.get(index) else { return };
        heading(ui, title);
        let place = format!("Step {} of {}", index + 1, steps.len());
        ui.label(formatted(ui, text));
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            index -= usize::from(ui.add_enabled(index > 0, egui::Button::new("Back")).clicked());
            index += usize::from(
                ui.add(
                    egui::Button::new(if index + 1 < steps.len() { "Next" } else { "Finish" }).selected(true),
                )
                .clicked(),
            );
            ui.weak(place);
        });
    });
    *current = (is_open && index < steps.len()).then_some(index);
}
