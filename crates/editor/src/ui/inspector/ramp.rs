//! Edits the stops of a colour ramp.

use eframe::egui::{self, Mesh, Rangef, Rect, Rgba, RichText, Sense, Stroke, pos2, vec2};
use graph_eval::Type;
use graph_eval::authoring::values::{Stop, Value, from_hex, from_srgb_bytes, to_srgb_bytes};

use super::{color, handle};
use crate::derived::Response;
use crate::ui::{theme, widgets};
use crate::view::labels;

const BAR: f32 = 34.0;
const STOP_COLOR: &str = "Colour of the stop";

/// Evenly spaced.
const PRESETS: [(&str, &[&str]); 12] = [
    ("Grey", &["000000", "ffffff"]),
    ("Stone", &["1f1d1c", "4a4540", "7b746b", "a59d91", "d2cbbf"]),
    ("Sand", &["6b4a2b", "b58a55", "dcbc86", "f3e2b8"]),
    ("Wood", &["2e1a0e", "633a1c", "96622f", "c59355"]),
    ("Rust", &["24130d", "5f2512", "a14a1b", "cf8a45", "8a8580"]),
    ("Moss", &["141c0d", "2f4a1a", "5f7f2a", "a9b85a"]),
    ("Terrain", &["0b2a55", "16508a", "3f96b8", "d9c98f", "4f8a35", "2c5a2a", "6f6252", "9a9088", "ffffff"]),
    ("Fire", &["000000", "5c0a00", "d93a00", "ffa31a", "fff3c4"]),
    ("Ice", &["0a2238", "2b6c96", "8fcbe6", "f2fbff"]),
    ("Sky", &["2a63b8", "5f9be0", "c9def2", "ffffff"]),
    ("Nebula", &["03020c", "2a0f52", "8c1f7a", "f2704f", "ffe9b8"]),
    ("Neon", &["12003d", "e01a9a", "ffd23f", "1ae0c8"]),
];

pub fn ramp(ui: &mut egui::Ui, current: &[Stop], response: Option<Response>) -> Option<Value> {
    let (id, range) =
        (ui.id().with("chosen stop"), handle::fitting(current.iter().map(|stop| stop.position)));
    let mut chosen = ui.data(|data| data.get_temp(id)).unwrap_or(0_usize);
    let (stops, _) = handle::while_held(ui, (current.to_vec(), range), |ui, (stops, range)| {
        chosen = chosen.min(stops.len() - 1);
        bar(ui, stops, &mut chosen, *range, response);
        ui.horizontal(|ui| chosen_stop(ui, stops, &mut chosen, *range));
        stops[chosen].color =
            color::picker(ui, STOP_COLOR, stops[chosen].color).unwrap_or(stops[chosen].color);
        ui.horizontal(|ui| whole_ramp(ui, stops, *range));
    });
    ui.data_mut(|data| data.insert_temp(id, chosen));
    let as_value = |stop: &Stop| {
        Value::Tuple(vec![Value::number(stop.position), Value::of_type(Type::Color, stop.color)])
    };
    (stops != current).then(|| Value::List(stops.iter().map(as_value).collect()))
}

/// The ramp over a range, with a handle under it for each stop.
fn bar(
    ui: &mut egui::Ui,
    stops: &mut Vec<Stop>,
    chosen: &mut usize,
    range: Rangef,
    response: Option<Response>,
) {
    let (area, pointer) = ui
        .allocate_exact_size(vec2(handle::free_width(ui), BAR + handle::SIZE + 3.0), Sense::click_and_drag());
    let pointer = widgets::named(pointer, "Ramp").on_hover_text("Click to add a stop. Drag one to move it.");
    let strip = area.shrink2(vec2(handle::SIZE / 2.0, 0.0)).with_max_y(area.top() + BAR);
    let x_of = |stop: &Stop| egui::remap_clamp(stop.position, range, strip.x_range());

    if let Some(at) =
        pointer.interact_pointer_pos().filter(|_| ui.input(|input| input.pointer.primary_pressed()))
    {
        let distance = |index: &usize| (x_of(&stops[*index]) - at.x).abs();
        match (0..stops.len())
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .filter(|near| distance(near) < handle::SIZE * 0.6)
        {
            Some(near) => *chosen = near,
            None => {
                let position = handle::clicked((at.x - strip.left()) / strip.width(), range);
                let shade = response.as_ref().map_or(stops[*chosen].color, |response| response.at(position));
                stops.push(Stop { position, color: from_srgb_bytes(to_srgb_bytes(shade)) });
                *chosen = settle(stops, stops.len() - 1);
            }
        }
    }
    if pointer.is_pointer_button_down_on()
        && let Some((start, moved)) = handle::grip(ui, pointer.id, stops[*chosen].position)
        && pointer.dragged()
    {
        stops[*chosen].position = handle::dragged(start, moved.x / strip.width(), range);
        *chosen = settle(stops, *chosen);
    }

    let shades =
        Vec::from_iter(response.iter().flat_map(|response| response.over(range)).map(|(_, shade)| shade));
    paint_gradient(ui.painter(), strip, &shades);
    let colors = theme::colors(ui);
    for index in (0..stops.len()).chain([*chosen]) {
        let (tip, [r, g, b, _]) = (pos2(x_of(&stops[index]), strip.bottom() - 2.0), stops[index].color);
        let outline =
            if index == *chosen { Stroke::new(2.0, colors.accent) } else { Stroke::new(1.0, colors.faint) };
        ui.painter().add(handle::marker(tip, Rgba::from_rgb(r, g, b), outline));
    }
}

fn chosen_stop(ui: &mut egui::Ui, stops: &mut Vec<Stop>, chosen: &mut usize, range: Rangef) {
    let (position, width) = (&mut stops[*chosen].position, (handle::free_width(ui) - 156.0).max(36.0));
    if widgets::slider(ui, "Position of the stop", position, [range.min, range.max], width)
        .on_hover_text("Its position")
        .changed()
    {
        *chosen = settle(stops, *chosen);
    }
    stops[*chosen].color =
        color::swatch(ui, STOP_COLOR, stops[*chosen].color).unwrap_or(stops[*chosen].color);
    if ui
        .add_enabled_ui(stops.len() > 1, |ui| widgets::icon(ui, "🗑", "Remove the stop", false))
        .inner
        .clicked()
    {
        stops.remove(*chosen);
        *chosen = (*chosen).min(stops.len() - 1);
    }
}

fn whole_ramp(ui: &mut egui::Ui, stops: &mut Vec<Stop>, range: Rangef) {
    ui.menu_button("Presets", |ui| {
        for (name, hexes) in PRESETS {
            let shades: Vec<[f32; 4]> = hexes.iter().filter_map(|hex| from_hex(hex)).collect();
            let entry = ui.add(egui::Button::new(name).min_size(vec2(190.0, 0.0)));
            paint_gradient(
                ui.painter(),
                entry.rect.shrink(3.0).with_min_x(entry.rect.left() + 62.0),
                &shades,
            );
            if entry.clicked() {
                let position = |index: usize| (index as f32 / (shades.len() - 1) as f32 * 1e3).round() / 1e3;
                *stops = shades
                    .iter()
                    .enumerate()
                    .map(|(index, &color)| Stop { position: position(index), color })
                    .collect();
            }
        }
    });
    if ui.button("Reverse").clicked() {
        stops.reverse();
        stops
            .iter_mut()
            .for_each(|stop| stop.position = ((range.min + range.max - stop.position) * 1e5).round() / 1e5);
    }
    if range.span() > 1.0 {
        let text = format!("From {} to {}", labels::of_number(range.min), labels::of_number(range.max));
        ui.add(egui::Label::new(RichText::new(text).weak()).truncate());
    }
}

/// Puts a stop that has moved back in order, and returns its index.
fn settle(stops: &mut Vec<Stop>, moved: usize) -> usize {
    let stop = stops.remove(moved);
    let [least, most] = [false, true].map(|ties| {
        stops.partition_point(|other| {
            other.position < stop.position || (ties && other.position == stop.position)
        })
    });
    stops.insert(moved.clamp(least, most), stop);
    moved.clamp(least, most)
}

fn paint_gradient(painter: &egui::Painter, area: Rect, shades: &[[f32; 4]]) {
    widgets::paint_checkers(painter, area);
    let mut mesh = Mesh::default();
    for (column, &shade) in (0..).zip(shades) {
        for y in [0.0, 1.0] {
            let at = area.lerp_inside(vec2(column as f32 / (shades.len() - 1) as f32, y));
            mesh.colored_vertex(at, widgets::on_screen(shade));
        }
        if column > 0 {
            mesh.add_triangle(2 * column - 2, 2 * column - 1, 2 * column);
            mesh.add_triangle(2 * column - 1, 2 * column, 2 * column + 1);
        }
    }
    painter.add(mesh);
}
