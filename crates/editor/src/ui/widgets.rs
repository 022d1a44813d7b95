//! Small pieces that several panels share.

use eframe::egui::epaint::RectShape;
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    self, Color32, DragValue, Pos2, Rect, Response, Sense, Shape, TextureId, Vec2, pos2, vec2,
};
use graph_eval::authoring::values::to_srgb_bytes;

use super::theme;

const LABEL_WIDTH: f32 = 96.0;
const CHECKER: f32 = 12.0;
pub const ICON: f32 = 20.0;
pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// A texture, and its width and height.
type SizedPicture = (TextureId, Vec2);

/// A label with its help, and a widget beside it.
pub fn row<R>(ui: &mut egui::Ui, label: &str, help: &str, widget: impl FnOnce(&mut egui::Ui) -> R) -> R {
    let row = ui.horizontal_top(|ui| {
        let size = vec2(LABEL_WIDTH.min(0.36 * ui.available_width()), ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(egui::Label::new(label).truncate()).on_hover_text(help);
        });
        ui.push_id(label, widget).inner
    });
    row.inner
}

pub fn heading(ui: &mut egui::Ui, text: &str) {
    ui.label(egui::RichText::new(text).heading().strong());
}

/// Gives a widget that shows no words a name for screen readers.
pub fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

pub fn icon(ui: &mut egui::Ui, glyph: &str, name: &str, is_on: bool) -> Response {
    let button = egui::Button::selectable(is_on, glyph).min_size(Vec2::splat(ICON));
    let scope = ui.scope(|ui| {
        ui.spacing_mut().button_padding = vec2(2.0, 0.0);
        ui.add_sized(Vec2::splat(ICON), button)
    });
    named(scope.inner, name).on_hover_text(name)
}

/// A bar to drag across its range, or to click and type any number in.
pub fn slider(
    ui: &mut egui::Ui,
    name: &str,
    value: &mut f32,
    [least, most]: [f32; 2],
    width: f32,
) -> Response {
    let (colors, before, behind) = (theme::colors(ui), *value, ui.painter().add(Shape::Noop));
    let scope = ui.scope(|ui| {
        ui.spacing_mut().interact_size.x = width;
        let widgets = &mut ui.visuals_mut().widgets;
        widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
        (widgets.hovered.weak_bg_fill, widgets.active.weak_bg_fill) =
            (colors.text.gamma_multiply(0.08), Color32::TRANSPARENT);
        let range = match ui.ctx().is_being_dragged(ui.next_auto_id()) {
            true => least.min(most).min(before)..=most.max(least).max(before),
            false => f32::NEG_INFINITY..=f32::INFINITY,
        };
        // A short bar would be too twitchy at its own scale.
        let speed = ((most - least).abs() / width.max(200.0)).max(1e-6);
        let format = |number: f64, _| match number.abs() {
            1e-3..1e7 | 0.0 => (((number * 1e5).round() / 1e5) as f32 + 0.0).to_string(),
            _ => format!("{:e}", number as f32),
        };
        ui.add(
            DragValue::new(value)
                .range(range)
                .speed(speed)
                .custom_formatter(format)
                .update_while_editing(false),
        )
    });
    let (mut response, area) = (named(scope.inner, name), scope.response.rect);
    let x_of = |number: f32| {
        area.lerp_inside(vec2(
            egui::emath::inverse_lerp(least..=most, number).unwrap_or(0.0).clamp(0.0, 1.0),
            0.0,
        ))
        .x
    };
    // A signed value fills from 0.
    let filled = Rect::from_x_y_ranges(
        egui::Rangef::new(x_of(if least * most < 0.0 { 0.0 } else { least }), x_of(*value)).as_positive(),
        area.y_range(),
    );
    ui.painter().set(
        behind,
        vec![Shape::rect_filled(area, 4, colors.control), Shape::rect_filled(filled, 4, colors.selection)],
    );
    if !value.is_finite() {
        *value = before;
    }
    response.flags.set(egui::response::Flags::CHANGED, *value != before);
    response
}

/// Gives the text only once typing is done, since half a name may be another node's.
pub fn text(
    ui: &mut egui::Ui,
    name: &str,
    current: &str,
    takes_focus: bool,
    is_multiline: bool,
) -> Option<String> {
    drafted_text(ui, name, current, |ui, draft, id| {
        if takes_focus {
            select_all(ui.ctx(), id, current);
        }
        let edit =
            if is_multiline { egui::TextEdit::multiline(draft) } else { egui::TextEdit::singleline(draft) };
        ui.add(edit.id(id).desired_width(f32::INFINITY))
    })
}

/// Keeps what is being typed into the box that `show` adds, and gives it once the box is left.
pub fn drafted_text(
    ui: &mut egui::Ui,
    name: &str,
    current: &str,
    show: impl FnOnce(&mut egui::Ui, &mut String, egui::Id) -> Response,
) -> Option<String> {
    let id = ui.id().with(name);
    let mut draft = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.to_owned());
    let response = named(show(ui, &mut draft, id), name);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft.clone()));
    }
    let is_accepted = response.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape));
    (is_accepted && draft.trim() != current).then(|| draft.trim().to_owned())
}

/// Puts the cursor in a text box, so that typing replaces what is there.
pub fn select_all(context: &egui::Context, id: egui::Id, text: &str) {
    focus(context, id, [0, text.chars().count()]);
}

/// Gives a text box the keyboard, with these characters selected.
pub fn focus(context: &egui::Context, id: egui::Id, selected: [usize; 2]) {
    let mut state = egui::TextEdit::load_state(context, id).unwrap_or_default();
    let ends = selected.map(egui::text::CCursor::new);
    state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
    state.store(context, id);
    context.memory_mut(|memory| memory.request_focus(id));
}

/// Returns an option other than the current one, if one was picked.
pub fn choice<T: Copy + PartialEq>(
    ui: &mut egui::Ui,
    name: &str,
    options: &[(T, &str)],
    current: T,
    width: f32,
) -> Option<T> {
    let shown = options.iter().find(|(option, _)| *option == current).map_or("", |(_, label)| label);
    let mut chosen = current;
    let menu = egui::ComboBox::from_id_salt(name)
        .width(width)
        .height(480.0)
        .truncate()
        .selected_text(shown)
        .show_ui(ui, |ui| {
            for &(option, label) in options {
                ui.selectable_value(&mut chosen, option, label);
            }
        });
    named(menu.response, name);
    (chosen != current).then_some(chosen)
}

/// A picture to click, in a square. `draw` is asked for its texture and its shape only if it is on the screen.
pub fn tile(
    ui: &mut egui::Ui,
    name: &str,
    side: f32,
    is_current: bool,
    draw: impl FnOnce() -> Option<SizedPicture>,
) -> Response {
    let (area, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    paint_tile(ui, area, &response, name, is_current, draw);
    response
}

/// A [`tile`] with a line under it.
pub fn captioned_tile(
    ui: &mut egui::Ui,
    name: &str,
    caption: &str,
    side: f32,
    draw: impl FnOnce() -> Option<SizedPicture>,
) -> Response {
    let (area, response) = ui.allocate_exact_size(vec2(side, captioned_height(side)), Sense::click());
    paint_tile(ui, area.with_max_y(area.top() + side), &response, name, false, draw);
    if ui.is_rect_visible(area) {
        let mut job = LayoutJob::simple_singleline(
            caption.to_owned(),
            egui::FontId::proportional(caption_size(side)),
            theme::colors(ui).text,
        );
        (job.wrap, job.halign) = (TextWrapping::truncate_at_width(side + 4.0), egui::Align::Center);
        ui.painter().galley(
            area.center_top() + vec2(0.0, side + 2.0),
            ui.painter().layout_job(job),
            Color32::WHITE,
        );
    }
    response
}

fn caption_size(side: f32) -> f32 {
    if side < 90.0 { 11.0 } else { 13.0 }
}

pub fn captioned_height(side: f32) -> f32 {
    side + caption_size(side) + 9.0
}

fn paint_tile(
    ui: &egui::Ui,
    area: Rect,
    response: &Response,
    name: &str,
    is_current: bool,
    draw: impl FnOnce() -> Option<SizedPicture>,
) {
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, name));
    if !ui.is_rect_visible(area) {
        return;
    }
    let colors = theme::colors(ui);
    ui.painter().rect_filled(area, 5, colors.card);
    draw().into_iter().for_each(|picture| paint_picture(ui.painter(), area, 5, picture));
    if is_current || response.hovered() {
        let color = if is_current { colors.accent } else { colors.strong };
        ui.painter().rect_stroke(area, 5, (2.0, color), egui::StrokeKind::Inside);
    }
}

/// As large as fits the area, in its own shape.
pub fn paint_picture(painter: &egui::Painter, area: Rect, rounding: u8, (texture, size): SizedPicture) {
    let area = Rect::from_center_size(area.center(), size * (area.size() / size).min_elem());
    painter.add(RectShape::filled(area, rounding, Color32::WHITE).with_texture(texture, WHOLE_TEXTURE));
}

/// The bars of a histogram. They grow with the root of their count, so that a few pixels still show.
pub fn paint_bars(painter: &egui::Painter, area: Rect, counts: &[u32], tallest: u32, color: Color32) {
    let (mut mesh, width) = (egui::Mesh::default(), 1.0 / counts.len() as f32);
    for (bin, &count) in counts.iter().enumerate() {
        let top = vec2(bin as f32 * width, 1.0 - (count as f32 / tallest as f32).sqrt());
        mesh.add_colored_rect(
            Rect::from_min_max(area.lerp_inside(top), area.lerp_inside(vec2(top.x + width, 1.0))),
            color,
        );
    }
    painter.add(mesh);
}

/// Linear RGBA.
pub fn on_screen(linear: [f32; 4]) -> Color32 {
    let [red, green, blue, alpha] = to_srgb_bytes(linear);
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// What shows through a transparent colour.
pub fn paint_checkers(painter: &egui::Painter, area: Rect) {
    let painter = painter.with_clip_rect(area);
    painter.rect_filled(area, 0, Color32::from_gray(70));
    let [columns, rows] = [area.width(), area.height()].map(|side| (side / CHECKER).ceil() as usize);
    let mut mesh = egui::Mesh::default();
    for (column, row) in
        (0..rows).flat_map(|row| (row % 2..columns).step_by(2).map(move |column| (column, row)))
    {
        let corner = area.min + vec2(column as f32, row as f32) * CHECKER;
        mesh.add_colored_rect(Rect::from_min_size(corner, Vec2::splat(CHECKER)), Color32::from_gray(100));
    }
    painter.add(mesh);
}

/// Numbers at a glance.
pub fn brief(numbers: &[f32]) -> String {
    numbers.iter().map(|number| format!("{number:.3}")).collect::<Vec<_>>().join("  ")
}

/// How much the wheel or a pinch zooms in this frame. Takes the scrolling, so that nothing else acts on it.
pub fn take_zoom(ui: &egui::Ui) -> f32 {
    ui.input_mut(|input| {
        input.zoom_delta() * (std::mem::take(&mut input.smooth_scroll_delta).y / 250.0).exp()
    })
}

/// What stands between backticks is picked out.
pub fn formatted(ui: &egui::Ui, text: &str) -> LayoutJob {
    let (colors, mut job) = (theme::colors(ui), LayoutJob::default());
    for (piece, color) in text.split('`').zip([colors.text, colors.accent].into_iter().cycle()) {
        job.append(piece, 0.0, egui::TextFormat::simple(egui::TextStyle::Body.resolve(ui.style()), color));
    }
    job
}
