//! The flat picture, with pan and zoom, and the row that measures it.

use eframe::egui::emath::{GuiRounding, TSTransform};
use eframe::egui::{self, Align, Color32, Layout, Mesh, Pos2, Rect, Response, RichText, Sense, Vec2, vec2};
use graph_eval::Type;
use graph_eval::authoring::draw::Subject;

use crate::derived::{BINS, Look, Picture, Shot};
use crate::ui::context::EditorContext;
use crate::ui::theme;
use crate::ui::widgets::{self, WHOLE_TEXTURE};
use crate::view::{Mode, Viewer};

/// Past the upper end, neighbouring pixels would be the same float.
const ZOOM: [f32; 2] = [0.25, 4096.0];

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext, subject: &Subject, response: &Response) {
    let (viewer, area, density) = (&mut editor.view.viewer, response.rect, ui.pixels_per_point());
    let one = Rect::from_min_size(Pos2::ZERO, Vec2::from(subject.span()));
    let whole = if viewer.mode == Mode::Tiled { one.scale_from_center(3.0) } else { one };
    navigate(ui, viewer, response, whole);
    let to_screen = to_screen(viewer, area, whole, density);

    let visible = (to_screen * whole).intersect(area).round_to_pixels(density);
    if visible.is_positive() {
        let pixels = [visible.width(), visible.height()].map(|side| (side * density).round() as usize);
        let look = Look::Flat { window: to_screen.inverse() * visible, filter: viewer.filter };
        editor.derived.preview.want(Shot {
            subject: subject.clone(),
            look,
            pixels,
            z: viewer.z,
            time: viewer.time,
        });
    }
    let preview = &editor.derived.preview;
    let picture = preview.drawn.picture.as_deref();
    if let Some((picture, texture)) = picture.zip(preview.texture.as_ref()) {
        // Where it was drawn for, so that it follows the pointer until the next one comes.
        let (painter, place) = (ui.painter_at(area), (to_screen * picture.window).round_to_pixels(density));
        if picture.values.ty == Type::Color {
            widgets::paint_checkers(&painter, place.intersect(area));
        }
        painter.image(texture.id(), place, WHOLE_TEXTURE, Color32::WHITE);
    }
    let pointer = response.hover_pos().map(|pointer| to_screen.inverse() * pointer);
    ui.horizontal(|ui| {
        ui.set_min_height(ui.spacing().interact_size.y);
        picture.inspect(|picture| measures(ui, viewer, picture, pointer));
    });
}

/// On whole pixels, so that at rest each texel is shown as it is.
fn to_screen(viewer: &Viewer, area: Rect, whole: Rect, density: f32) -> TSTransform {
    let scale = ((area.size() / whole.size()).min_elem() * viewer.zoom * density).floor().max(1.0) / density;
    let origin = area.center() - (whole.center().to_vec2() + viewer.pan) * scale;
    TSTransform::new(origin.round_to_pixels(density).to_vec2(), scale)
}

fn navigate(ui: &egui::Ui, viewer: &mut Viewer, response: &Response, whole: Rect) {
    let fit = (response.rect.size() / whole.size()).min_elem();
    viewer.pan -= response.drag_delta() / (fit * viewer.zoom);
    if let Some(pointer) = response.hover_pos() {
        let (offset, zoom) = (
            (pointer - response.rect.center()) / fit,
            (viewer.zoom * widgets::take_zoom(ui)).clamp(ZOOM[0], ZOOM[1]),
        );
        viewer.pan += offset / viewer.zoom - offset / zoom;
        viewer.zoom = zoom;
    }
    viewer.pan = viewer.pan.clamp(-whole.size() / 2.0, whole.size() / 2.0);
    if response.double_clicked() {
        (viewer.zoom, viewer.pan) = (1.0, Vec2::ZERO);
    }
}

fn measures(ui: &mut egui::Ui, viewer: &mut Viewer, picture: &Picture, pointer: Option<Pos2>) {
    let (ty, filter) = (picture.values.ty, &mut viewer.filter);
    let names = if ty == Type::Color { ["R", "G", "B", "A"] } else { ["X", "Y", "Z", "W"] };
    ui.spacing_mut().item_spacing.x = 1.0;
    for (channel, name) in names.into_iter().enumerate().take(ty.components()).filter(|_| ty != Type::Float) {
        let is_alone = filter.channel == Some(channel);
        if widgets::icon(ui, name, &format!("Show {name} alone"), is_alone).clicked() {
            filter.channel = (!is_alone).then_some(channel);
        }
    }
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.add_space(if ty == Type::Float { 0.0 } else { 6.0 });
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        histogram(ui, picture);
        let under_pointer = pointer.and_then(|pointer| value_at(picture, pointer));
        if under_pointer.is_none() && (picture.clipped > 0.0 || filter.marks_clipping) {
            let text = RichText::new(format!("{:.1}% clips", 100.0 * picture.clipped))
                .color(ui.visuals().warn_fg_color);
            ui.toggle_value(&mut filter.marks_clipping, text)
                .on_hover_text("Marks values above 1 in red, and below 0 in blue");
        }
        if under_pointer.is_none()
            && viewer.zoom != 1.0
            && ui.button("Fit").on_hover_text("Or double-click the picture").clicked()
        {
            (viewer.zoom, viewer.pan) = (1.0, Vec2::ZERO);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let text = under_pointer.map_or(RichText::new(format!("{ty:?}")).weak(), |value| {
                RichText::new(widgets::brief(value))
            });
            ui.add(egui::Label::new(text).truncate());
        });
    });
}

fn value_at(picture: &Picture, at: Pos2) -> Option<&[f32]> {
    let (share, [width, height]) = ((at - picture.window.min) / picture.window.size(), picture.values.size);
    let [column, row] = [(share.x, width), (share.y, height)]
        .map(|(share, count)| (0.0..1.0).contains(&share).then_some((share * count as f32) as usize));
    picture.values.pixels().nth(row? * width + column?)
}

fn histogram(ui: &mut egui::Ui, picture: &Picture) {
    let (area, response) =
        ui.allocate_exact_size(vec2(1.5 * BINS as f32, ui.spacing().interact_size.y), Sense::hover());
    paint_histogram(ui, area, picture);
    widgets::named(response, "Histogram").on_hover_ui(|ui| {
        let (area, _) = ui.allocate_exact_size(vec2(4.0 * BINS as f32, 110.0), Sense::hover());
        paint_histogram(ui, area, picture);
        let all = picture.values.numbers.iter().copied();
        let range = [all.clone().fold(f32::MAX, f32::min), all.fold(f32::MIN, f32::max)];
        ui.label(format!(
            "Levels in the file, from 0 to 1. Values run from {:.3} to {:.3}.",
            range[0], range[1]
        ));
    });
}

fn paint_histogram(ui: &egui::Ui, area: Rect, picture: &Picture) {
    // These add up to grey where they overlap.
    const PRIMARIES: [Color32; 3] = [
        Color32::from_rgb_additive(170, 25, 20),
        Color32::from_rgb_additive(15, 140, 25),
        Color32::from_rgb_additive(10, 30, 160),
    ];
    ui.painter().rect_filled(area, 3, Color32::from_gray(16));
    let (tallest, mut mesh) =
        (picture.histograms.iter().flatten().copied().max().unwrap_or(1), Mesh::default());
    for (histogram, primary) in picture.histograms.iter().zip(PRIMARIES) {
        let color = if picture.histograms.len() == 1 { Color32::from_gray(190) } else { primary };
        for (bin, &count) in histogram.iter().enumerate() {
            let top = vec2(bin as f32 / BINS as f32, 1.0 - (count as f32 / tallest as f32).sqrt());
            mesh.add_colored_rect(
                Rect::from_min_max(
                    area.lerp_inside(top),
                    area.lerp_inside(vec2(top.x + 1.0 / BINS as f32, 1.0)),
                ),
                color,
            );
        }
    }
    ui.painter().add(mesh);
    if picture.clipped > 0.0 {
        ui.painter().rect_stroke(area, 3, (1.0, theme::colors(ui).accent), egui::StrokeKind::Inside);
    }
}
