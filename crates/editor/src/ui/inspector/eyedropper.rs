//! Picks a colour from anywhere in the window: a preview, a thumbnail or the 3D view.

use std::sync::Arc;

use eframe::egui::{self, Color32, ColorImage, Event, Id, Key, Sense, ViewportCommand, vec2};

use crate::ui::widgets;

/// While it is in use: the window's picture, once that has come.
type Picking = Option<Arc<ColorImage>>;

/// Gives a colour in the frame in which one is clicked.
pub fn button(ui: &mut egui::Ui) -> Option<Color32> {
    let (id, context) = (ui.id().with("eyedropper"), ui.ctx().clone());
    let picking = context.data_mut(|data| data.remove_temp::<Picking>(id));
    if widgets::icon(ui, "💧", "Pick a colour from the window", picking.is_some()).clicked() {
        context.send_viewport_cmd(ViewportCommand::Screenshot(egui::UserData::default()));
        context.data_mut(|data| data.insert_temp::<Picking>(id, None));
        return None;
    }
    let arrived = |event: &Event| {
        if let Event::Screenshot { image, .. } = event { Some(Arc::clone(image)) } else { None }
    };
    let picture = picking?.or_else(|| context.input(|input| input.events.iter().find_map(arrived)));

    // It lies over everything, so that the click selects nothing.
    let window = context.content_rect();
    let cover = egui::Area::new(Id::new("eyedropper"))
        .order(egui::Order::Tooltip)
        .fixed_pos(window.min)
        .constrain(false)
        .fade_in(false);
    let shown = cover.show(&context, |ui| {
        let response =
            ui.allocate_response(window.size(), Sense::click()).on_hover_cursor(egui::CursorIcon::Crosshair);
        let color = response.hover_pos().zip(picture.as_ref()).and_then(|(pointer, picture)| {
            let [x, y] =
                [pointer.x, pointer.y].map(|coordinate| (coordinate * ui.pixels_per_point()) as usize);
            let color = *picture.pixels.get(y * picture.width() + x)?;
            ui.painter().circle(pointer + vec2(24.0, -24.0), 15.0, color, (2.0, Color32::WHITE));
            Some(color)
        });
        (color.filter(|_| response.clicked()), response.secondary_clicked())
    });
    let (picked, is_abandoned) = shown.inner;
    if picked.is_none() && !is_abandoned && !context.input(|input| input.key_pressed(Key::Escape)) {
        if picture.is_none() {
            context.request_repaint();
        }
        context.data_mut(|data| data.insert_temp(id, picture));
    }
    picked
}
