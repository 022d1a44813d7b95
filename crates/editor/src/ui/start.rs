//! The start screen: templates, recent files, the tutorial and the gallery.

use std::path::PathBuf;

use eframe::egui::{self, ColorImage, Id, RichText, TextureHandle, TextureOptions, vec2};
use graph_eval::Example;
use graph_eval::authoring::files::Place;

use super::context::EditorContext;
use super::{theme, widgets};
use crate::action::{Action, FileTask, Opening};
use crate::command::Command;
use crate::derived::Source;
use crate::document::{TEMPLATES, Template};
use crate::platform::IS_WEB;
use crate::storage::Orphan;
use crate::view::labels;

const SIDEBAR: f32 = 220.0;
const GAP: f32 = 12.0;
const LARGEST_TEMPLATE: f32 = 176.0;
const EXAMPLE: f32 = 116.0;
/// These folders come first, and any others after them.
const SHOWPIECES: [&str; 3] = ["materials", "worlds", "effects"];

pub fn start_screen(ui: &mut egui::Ui, editor: &mut EditorContext, recent: &[PathBuf], copies: &[Orphan]) {
    let colors = theme::colors(ui);
    let frame = |fill| egui::Frame::NONE.fill(fill).inner_margin(20);
    egui::Panel::left("start sidebar").exact_size(SIDEBAR).resizable(false).frame(frame(colors.panel)).show(
        ui,
        |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| sidebar(ui, editor, recent, copies));
        },
    );
    egui::CentralPanel::default().frame(frame(colors.canvas)).show(ui, |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, 4.0);
            templates(ui, editor);
            gallery(ui, editor);
        });
    });
}

fn sidebar(ui: &mut egui::Ui, editor: &mut EditorContext, recent: &[PathBuf], copies: &[Orphan]) {
    ui.label(RichText::new("Noiseloom").size(28.0).strong());
    ui.weak("One graph, the same picture everywhere.");
    ui.add_space(16.0);
    let is_first_visit = recent.is_empty() && copies.is_empty();
    let blank = Action::Command(Command::New);
    let choices = [
        ("Follow the tutorial", vec![Action::Command(Command::Tutorial)]),
        ("New empty graph", vec![blank.clone()]),
        ("New from an image…", vec![blank, Action::AskForPath(FileTask::AddImage)]),
        ("Open a file…", vec![Action::Command(Command::Open)]),
    ];
    for (place, (label, actions)) in choices.into_iter().enumerate() {
        let button = egui::Button::new(label).min_size(vec2(ui.available_width(), 28.0));
        if ui.add(button.selected(place == 0 && is_first_visit)).clicked() {
            editor.actions.extend(actions);
        }
    }
    if IS_WEB {
        section(ui, "In your browser");
        ui.weak("Drop graphs, images and meshes on this page. Your work stays on this computer, and is here after a reload.");
    }
    section(ui, "Recent files");
    if is_first_visit {
        ui.weak("Graphs that you save or open are listed here.");
    }
    let width = ui.available_width();
    let entry =
        |name: &str| egui::Button::selectable(false, name.to_owned()).truncate().min_size(vec2(width, 0.0));
    for path in recent {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ui.add(entry(&name)).on_hover_text(path.display().to_string()).clicked() {
            editor.actions.push(Action::Open(Opening::Graph(Place::File(path.clone()))));
        }
    }
    for copy in copies {
        if ui.add(entry(&copy.snapshot.name)).on_hover_text("The copy that this browser has kept").clicked() {
            editor.actions.push(Action::Open(Opening::Recovered(copy.clone())));
        }
    }
}

fn section(ui: &mut egui::Ui, title: &str) {
    ui.add_space(18.0);
    widgets::heading(ui, title);
    ui.add_space(4.0);
}

/// The side of each of so many tiles in a row.
fn side_for(ui: &egui::Ui, columns: usize) -> f32 {
    ((ui.available_width() - ui.spacing().scroll.bar_width + GAP) / columns as f32 - GAP).floor()
}

fn templates(ui: &mut egui::Ui, editor: &mut EditorContext) {
    widgets::heading(ui, "Start from a template");
    ui.add_space(4.0);
    let side = side_for(ui, TEMPLATES.len()).min(LARGEST_TEMPLATE);
    ui.horizontal_top(|ui| {
        for template in &TEMPLATES {
            let (picture, name) = (picture_of(ui.ctx(), template), format!("New {}", template.name));
            let draw = || picture.map(|picture| (picture.id(), picture.size_vec2()));
            if widgets::captioned_tile(ui, &name, &labels::of_name(template.name), side, draw)
                .on_hover_text(template.summary())
                .clicked()
            {
                editor.actions.push(Action::Open(Opening::Template(template)));
            }
        }
    });
}

fn picture_of(context: &egui::Context, template: &Template) -> Option<TextureHandle> {
    let id = Id::new(("template", template.name));
    context.data(|data| data.get_temp(id)).or_else(|| {
        let mut reader = png::Decoder::new(std::io::Cursor::new(template.picture)).read_info().ok()?;
        let mut bytes = vec![0; reader.output_buffer_size()?];
        let png::OutputInfo { width, height, .. } = reader.next_frame(&mut bytes).ok()?;
        let image = ColorImage::from_rgba_unmultiplied([width as usize, height as usize], &bytes);
        let texture = context.load_texture(template.name, image, TextureOptions::LINEAR);
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        Some(texture)
    })
}

fn gallery(ui: &mut egui::Ui, editor: &mut EditorContext) {
    let mut all: Vec<Example> = graph_eval::examples().collect();
    all.sort_by_key(|example| {
        SHOWPIECES.iter().position(|&folder| folder == example.folder).unwrap_or(usize::MAX)
    });
    let columns = ((ui.available_width() / (EXAMPLE + GAP)) as usize).max(1);
    let side = side_for(ui, columns);
    for folder in all.chunk_by(|a, b| a.folder == b.folder) {
        section(ui, &labels::of_name(folder[0].folder));
        for row in folder.chunks(columns) {
            ui.horizontal_top(|ui| row.iter().for_each(|&example| entry(ui, editor, example, side)));
        }
    }
}

fn entry(ui: &mut egui::Ui, editor: &mut EditorContext, example: Example, side: f32) {
    let draw = || editor.derived.thumbnails.still(Id::new(example.name), &Source::Example(example))?.sized();
    let caption = labels::of_name(&example.name.replace('-', " "));
    if widgets::captioned_tile(ui, &format!("Open {}", example.name), &caption, side, draw)
        .on_hover_text(example.summary())
        .clicked()
    {
        editor.actions.push(Action::Open(Opening::Graph(Place::Example(example))));
    }
}
