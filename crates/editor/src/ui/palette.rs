//! The search that adds a node.

use eframe::egui::{self, Key, RichText};
use graph_eval::authoring::kinds::{Descriptor, Wiring};

use super::context::EditorContext;
use super::search::{Found, search};
use super::{theme, widgets};
use crate::document::Join;
use crate::view::Palette;

const LIST_HEIGHT: f32 = 240.0;

pub fn palette(context: &egui::Context, editor: &mut EditorContext) {
    let Some(mut palette) = editor.view.palette.take() else { return };
    let area =
        egui::Area::new("palette".into()).order(egui::Order::Foreground).fade_in(false).fixed_pos(palette.at);
    let shown =
        area.show(context, |ui| egui::Frame::popup(ui.style()).show(ui, |ui| list(ui, &mut palette)).inner);
    let is_dismissed =
        shown.response.clicked_elsewhere() || context.input(|input| input.key_pressed(Key::Escape));
    if let Some(descriptor) = shown.inner {
        let edit = editor.view.canvas.addition(descriptor, palette.at, palette.join);
        editor.edit(edit);
    } else if std::mem::take(&mut palette.is_new) || !is_dismissed {
        editor.view.palette = Some(palette);
    }
}

fn list(ui: &mut egui::Ui, palette: &mut Palette) -> Option<&'static Descriptor> {
    ui.set_width(260.0);
    let id = egui::Id::new("palette search");
    if !ui.memory(|memory| memory.has_focus(id)) {
        // What is typed before the box has the focus must not be lost.
        ui.input_mut(|input| {
            for event in input.events.extract_if(.., |event| matches!(event, egui::Event::Text(_))) {
                palette.query.extend(if let egui::Event::Text(text) = event { Some(text) } else { None });
            }
        });
        widgets::focus(ui.ctx(), id, [palette.query.chars().count(); 2]);
    }
    let search_box = ui.add(
        egui::TextEdit::singleline(&mut palette.query)
            .id(id)
            .hint_text("Search nodes")
            .desired_width(f32::INFINITY),
    );
    palette.query = palette.query.trim_start().to_owned();
    let mut found = search(&palette.query);
    if matches!(palette.join, Join::Reading(_)) {
        found.retain(|found| found.descriptor.fields.iter().any(|field| field.wiring != Wiring::Never));
    }
    let [up, down, enter] =
        [Key::ArrowUp, Key::ArrowDown, Key::Enter].map(|key| ui.input(|input| input.key_pressed(key)));
    let highlighted = if search_box.changed() { 0 } else { palette.highlighted };
    palette.highlighted =
        (highlighted + usize::from(down)).saturating_sub(usize::from(up)).min(found.len().saturating_sub(1));

    let mut chosen = found.get(palette.highlighted).map(|found| found.descriptor).filter(|_| enter);
    egui::ScrollArea::vertical()
        .min_scrolled_height(LIST_HEIGHT)
        .max_height(LIST_HEIGHT)
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, found) in found.iter().enumerate() {
                let entry = entry(ui, found, index == palette.highlighted);
                if index == palette.highlighted && (up || down || search_box.changed()) {
                    entry.scroll_to_me(None);
                }
                if entry.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
                    palette.highlighted = index;
                }
                chosen = chosen.or(entry.clicked().then_some(found.descriptor));
            }
        });
    ui.separator();
    ui.allocate_ui(egui::vec2(ui.available_width(), 58.0), |ui| {
        ui.set_min_height(58.0);
        let help = found
            .get(palette.highlighted)
            .map_or("No node goes by that name.", |found| found.descriptor.help);
        ui.label(RichText::new(help).small().weak());
    });
    chosen
}

fn entry(ui: &mut egui::Ui, Found { descriptor, alias }: &Found, is_highlighted: bool) -> egui::Response {
    let tint = theme::of_category(descriptor.category).lerp_to_gamma(theme::colors(ui).text, 0.5);
    let aside =
        RichText::new(alias.map_or(format!("{:?}", descriptor.category), |alias| format!("“{alias}”")))
            .small()
            .color(tint);
    ui.add(
        egui::Button::selectable(is_highlighted, descriptor.kind)
            .right_text(aside)
            .min_size([ui.available_width(), 0.0].into()),
    )
}
