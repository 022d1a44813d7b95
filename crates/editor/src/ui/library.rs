//! Every kind of node, every part and the artist's own groups, to click or to drag onto the canvas.

use eframe::egui::{self, Id, RichText};
use graph_eval::authoring::kinds::{self, Category};

use super::context::EditorContext;
use super::search::{Item, NO_HIT, describe, search};
use super::{theme, widgets};
use crate::action::{Action, FileTask};
use crate::command::Command;
use crate::document::Join;
use crate::platform::IS_WEB;

const LEAST_TILE: f32 = 64.0;
const GAP: f32 = 6.0;
const MY_GROUPS: &str = "My groups";

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    let query = egui::TextEdit::singleline(&mut editor.view.library_query)
        .hint_text("Search")
        .desired_width(f32::INFINITY);
    widgets::named(ui.add(query), "Search the Library");
    let is_searching = !editor.view.library_query.trim().is_empty();
    let families = Vec::from_iter(kinds::all().chunk_by(|a, b| a.category == b.category));
    let titles = Vec::from_iter(
        families.iter().map(|family| format!("{:?}", family[0].category)).chain([MY_GROUPS.to_owned()]),
    );
    let choices = Vec::from_iter(
        [(None, "All families")]
            .into_iter()
            .chain(titles.iter().enumerate().map(|(place, title)| (Some(place), title.as_str()))),
    );
    let chosen = &mut editor.view.library_family;
    if !is_searching {
        *chosen = widgets::choice(ui, "Family", &choices, *chosen, ui.available_width()).unwrap_or(*chosen);
    }
    let chosen = *chosen;
    egui::ScrollArea::vertical().id_salt((chosen, is_searching)).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(GAP, 2.0);
        if is_searching {
            return hits(ui, editor);
        }
        for (place, title) in
            titles.iter().enumerate().filter(|(place, _)| chosen.is_none_or(|chosen| chosen == *place))
        {
            let family = families.get(place);
            heading(ui, title, family.map_or(Category::Graph, |family| family[0].category));
            match family {
                Some(family) => {
                    grid(ui, editor, &Vec::from_iter(family.iter().map(|&kind| Item::Kind(kind))))
                }
                None => own_groups(ui, editor),
            }
        }
    });
}

fn hits(ui: &mut egui::Ui, editor: &mut EditorContext) {
    let found = search(&editor.view.library_query, editor.library.groups());
    if found.is_empty() {
        ui.weak(NO_HIT);
    }
    grid(ui, editor, &Vec::from_iter(found.into_iter().map(|found| found.item)));
}

fn own_groups(ui: &mut egui::Ui, editor: &mut EditorContext) {
    let groups = Vec::from_iter(editor.library.groups().iter().cloned().map(Item::Group));
    grid(ui, editor, &groups);
    let [group, save] =
        [Command::Group, Command::SaveToLibrary].map(|command| command.shortcut_text(ui.ctx()));
    let hint = format!("Group some nodes with {group}, and save the group here with {save}.");
    ui.label(RichText::new(hint).small().weak());
    let folder = editor.library.folder().map(|folder| folder.display().to_string());
    if !IS_WEB && ui.button("Choose the folder…").on_hover_text(folder.unwrap_or_default()).clicked() {
        editor.actions.push(Action::AskForPath(FileTask::ChooseLibrary));
    }
}

/// With the colour that the family's cards have.
fn heading(ui: &mut egui::Ui, title: &str, category: Category) {
    ui.horizontal(|ui| {
        let (dot, _) = ui.allocate_exact_size(egui::Vec2::splat(8.0), egui::Sense::hover());
        ui.painter().circle_filled(dot.center(), 4.0, theme::of_category(category));
        ui.label(RichText::new(title).strong());
    });
}

fn grid(ui: &mut egui::Ui, editor: &mut EditorContext, items: &[Item]) {
    let width = ui.available_width() - 4.0 + GAP;
    let columns = ((width / (LEAST_TILE + GAP)) as usize).max(1);
    for row in items.chunks(columns) {
        let side = (width / columns as f32 - GAP).floor();
        // Most rows are out of sight.
        let size = egui::vec2(width - GAP, widgets::captioned_height(side));
        match ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size)) {
            true => _ = ui.horizontal_top(|ui| row.iter().for_each(|item| entry(ui, editor, item, side))),
            false => _ = ui.allocate_space(size),
        }
    }
}

fn entry(ui: &mut egui::Ui, editor: &mut EditorContext, item: &Item, side: f32) {
    let label = item.label();
    let draw = || editor.derived.thumbnails.still(Id::new(("library", &label)), &item.picture())?.sized();
    let response = widgets::captioned_tile(ui, &format!("Add {label}"), &label, side, draw)
        .interact(egui::Sense::drag());
    let canvas = &editor.view.canvas;
    if response.dragged() {
        let anchor = egui::PopupAnchor::Pointer;
        egui::Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), response.id, anchor)
            .show(|ui| ui.label(label));
    } else if response.clicked() {
        editor.edit(canvas.addition_in_view(item.addition()));
    } else if let Some(pointer) = canvas.pointer(ui.ctx()).filter(|_| response.drag_stopped()) {
        editor.edit(canvas.addition(item.addition(), pointer, Join::Nothing));
    } else {
        response.on_hover_ui(|ui| describe(ui, item));
    }
}
