//! A file that is no graph as it stands, as text to mend.

use std::path::PathBuf;

use eframe::egui::text::{CCursor, LayoutJob};
use eframe::egui::{self, TextBuffer, TextFormat};
use graph_eval::Error;
use graph_eval::authoring::edit::Draft;

use super::offer::Offer;
use super::{theme, widgets};
use crate::action::{Action, Opening};

pub struct MendForm {
    pub(super) path: PathBuf,
    text: String,
    /// What is wrong, with its line and column.
    fault: Option<(String, [usize; 2])>,
    seeks_fault: bool,
}

impl MendForm {
    /// A text box slows down past this.
    const MOST_BYTES: usize = 1 << 20;

    /// `None` unless it is the text that is at fault, and it is short enough to show.
    pub fn new(path: PathBuf, text: &str) -> Option<Self> {
        let text = Some(text).filter(|text| text.len() <= Self::MOST_BYTES)?.replace("\r\n", "\n");
        Some(Self { fault: Some(fault_in(&text)?), path, text, seeks_fault: true })
    }

    pub fn show(&mut self, ui: &mut egui::Ui) -> Offer {
        let (colors, id) = (theme::colors(ui), egui::Id::new("mended text"));
        ui.horizontal_wrapped(|ui| match &self.fault {
            Some((message, _)) => {
                ui.colored_label(colors.problem, message);
                self.seeks_fault |= ui.button("Go to it").clicked();
            }
            None => drop(
                ui.colored_label(colors.good, "It can be read now. The file changes only when you save."),
            ),
        });
        let place = self.fault.as_ref().map(|&(_, place)| place);
        let mut layouter = |ui: &egui::Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = marked(ui, text.as_str(), place.map(|[line, _]| line));
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let height = (ui.ctx().content_rect().height() - 230.0).min(480.0);
        egui::ScrollArea::vertical().id_salt(id).max_height(height).min_scrolled_height(height).show(
            ui,
            |ui| {
                let edit = egui::TextEdit::multiline(&mut self.text)
                    .id(id)
                    .code_editor()
                    .desired_width(f32::INFINITY);
                let shown = edit.layouter(&mut layouter).desired_rows(12).show(ui);
                if let Some([line, column]) =
                    place.filter(|_| !ui.is_sizing_pass() && std::mem::take(&mut self.seeks_fault))
                {
                    let before: usize =
                        self.text.split_inclusive('\n').take(line - 1).map(|line| line.chars().count()).sum();
                    widgets::focus(ui.ctx(), id, [before + column - 1; 2]);
                    let cursor = shown.galley.pos_from_cursor(CCursor::new(before + column - 1));
                    ui.scroll_to_rect(
                        cursor.translate(shown.galley_pos.to_vec2()),
                        Some(egui::Align::Center),
                    );
                }
                if widgets::named(shown.response.response, "Text of the file").changed() {
                    self.fault = fault_in(&self.text);
                }
            },
        );
        match self.fault {
            Some(_) => Offer { withheld: Some("Open"), ..Offer::default() },
            None => {
                Offer::of(vec![("Open", Action::Open(Opening::Mended(self.path.clone(), self.text.clone())))])
            }
        }
    }
}

fn fault_in(text: &str) -> Option<(String, [usize; 2])> {
    match Draft::parse(text).err()? {
        Error::Invalid(problems) => problems.into_iter().next().map(|problem| {
            (
                format!("Line {}: {}", problem.line, problem.message),
                [problem.line, problem.column].map(|count| count.max(1)),
            )
        }),
        error => Some((error.to_string(), [1; 2])),
    }
}

fn marked(ui: &egui::Ui, text: &str, faulty_line: Option<usize>) -> LayoutJob {
    let (colors, mut job) = (theme::colors(ui), LayoutJob::default());
    let plain = TextFormat::simple(egui::TextStyle::Monospace.resolve(ui.style()), colors.text);
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        let background =
            if Some(number) == faulty_line { colors.problem.gamma_multiply(0.25) } else { plain.background };
        job.append(line, 0.0, TextFormat { background, ..plain.clone() });
    }
    job
}
