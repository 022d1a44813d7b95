//! The box in which a formula is typed.

use std::ops::Range;

use eframe::egui::text::LayoutJob;
use eframe::egui::{self, Key, KeyboardShortcut, Modifiers, TextBuffer, TextFormat};

use super::{theme, widgets};

/// Gives the text once Enter is pressed or the box is left. `fault` is underlined until the text changes.
pub fn formula(ui: &mut egui::Ui, name: &str, current: &str, fault: Option<Range<usize>>) -> Option<String> {
    let mut layouter = |ui: &egui::Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = marked(ui, text.as_str(), fault.clone().filter(|_| text.as_str() == current));
        job.wrap.max_width = width;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let entered = widgets::drafted_text(ui, name, current, |ui, draft, id| {
        let new_line = KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter);
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift);
        let edit = egui::TextEdit::multiline(draft).id(id).desired_rows(3).return_key(new_line);
        let response = ui.add(edit.layouter(&mut layouter).desired_width(f32::INFINITY));
        if is_entered && response.has_focus() {
            response.surrender_focus();
        }
        response
    });
    ui.label(egui::RichText::new("Enter applies it, and Shift+Enter starts a line.").small().weak());
    entered
}

fn marked(ui: &egui::Ui, text: &str, fault: Option<Range<usize>>) -> LayoutJob {
    let colors = theme::colors(ui);
    let plain = TextFormat::simple(egui::TextStyle::Monospace.resolve(ui.style()), colors.text);
    let wrong =
        TextFormat { color: colors.problem, underline: (1.5, colors.problem).into(), ..plain.clone() };
    let (Range { start, end }, mut job) = (fault.unwrap_or_default(), LayoutJob::default());
    job.append(&text[..start], 0.0, plain.clone());
    job.append(&text[start..end], 0.0, wrong);
    job.append(&text[end..], 0.0, plain);
    job
}
