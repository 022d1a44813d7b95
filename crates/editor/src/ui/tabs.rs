//! A tab for each open graph.

use eframe::egui::{self, CornerRadius, RichText, vec2};

use super::context::EditorContext;
use super::{theme, widgets};
use crate::action::{Action, Departure};
use crate::command::Command;
use crate::document::OpenGraph;

const LONGEST_TITLE: f32 = 160.0;

pub struct TabTitle {
    name: String,
    place: String,
    has_changes: bool,
}

impl TabTitle {
    pub fn of(document: &OpenGraph) -> Self {
        let place = document.path().map_or("Not in a file yet".to_owned(), |path| path.display().to_string());
        Self { name: document.name().to_owned(), place, has_changes: document.has_changes() }
    }
}

/// `front` is the place of the tab that is shown, unless the start screen is.
pub fn tab_strip(ui: &mut egui::Ui, editor: &mut EditorContext, titles: &[TabTitle], front: usize) {
    let scroller = egui::ScrollArea::horizontal()
        .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
    scroller.show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if tab(ui, editor.is_on_start, |ui| title(ui, "Start", editor.is_on_start)).clicked() {
            editor.run(Command::Start);
        }
        for (place, TabTitle { name, place: file, has_changes }) in titles.iter().enumerate() {
            let is_in_front = place == front && !editor.is_on_start;
            let (label, cross) = tab(ui, is_in_front, |ui| {
                let label =
                    widgets::named(title(ui, name, is_in_front), &format!("Tab {name}")).on_hover_text(file);
                if *has_changes {
                    let (area, dot) = ui.allocate_exact_size(vec2(8.0, 8.0), egui::Sense::hover());
                    ui.painter().circle_filled(area.center(), 3.0, theme::colors(ui).accent);
                    widgets::named(dot, "unsaved").on_hover_text("It has unsaved changes");
                }
                (label, widgets::icon(ui, "×", &format!("Close {name}"), false))
            });
            if cross.clicked() || label.middle_clicked() {
                editor.actions.extend([Action::Switch(place), Action::Leave(Departure::CloseTab)]);
            } else if label.clicked() {
                editor.actions.push(Action::Switch(place));
            }
        }
        if widgets::icon(ui, "+", "New graph", false).clicked() {
            editor.run(Command::New);
        }
    });
}

fn tab<R>(ui: &mut egui::Ui, is_in_front: bool, contents: impl FnOnce(&mut egui::Ui) -> R) -> R {
    let fill = if is_in_front { theme::colors(ui).control } else { egui::Color32::TRANSPARENT };
    let frame =
        egui::Frame::NONE.fill(fill).corner_radius(CornerRadius::same(5)).inner_margin(vec2(6.0, 0.0));
    frame.show(ui, contents).inner
}

fn title(ui: &mut egui::Ui, name: &str, is_in_front: bool) -> egui::Response {
    let colors = theme::colors(ui);
    let text = RichText::new(name).color(if is_in_front { colors.strong } else { colors.faint });
    let text = egui::WidgetText::from(text).into_galley(
        ui,
        Some(egui::TextWrapMode::Truncate),
        LONGEST_TITLE,
        egui::TextStyle::Body,
    );
    ui.add(egui::Button::new(text).frame(false))
}
