//! The flat picture, with pan and zoom, and the wipe between it and one that was kept.

use eframe::egui::emath::{GuiRounding, TSTransform};
use eframe::egui::{self, Align2, Color32, FontId, Id, Pos2, Rect, Response, Sense, Vec2, vec2};
use graph_eval::Type;
use graph_eval::authoring::draw::Subject;
use graph_eval::authoring::kinds::Role;

use super::{FILTERED, PREVIEW, handles, remarks};
use crate::derived::{Filter, Fit, Framing, Layout, Pictures, Slot, Source};
use crate::ui::context::EditorContext;
use crate::ui::widgets::{self, WHOLE_TEXTURE};
use crate::view::{Viewer, Wipe};

/// Past the upper end, neighbouring pixels would be the same float.
const ZOOM: [f32; 2] = [0.125, 4096.0];
const TILES_A_SIDE: f32 = 3.0;
/// In the picture's pixels. Filtering over less would change little.
const LEAST_FOOTPRINT: f32 = 1.5;

/// Returns where the pointer is, in the graph's space.
pub fn show(
    ui: &mut egui::Ui,
    editor: &mut EditorContext,
    subject: &Subject,
    response: &Response,
) -> Option<Pos2> {
    let (viewer, pictures) = (&mut editor.view.viewer, &mut editor.derived.pictures);
    let (area, density, one) =
        (response.rect, ui.pixels_per_point(), Rect::from_min_size(Pos2::ZERO, Vec2::from(subject.span())));
    let whole = if viewer.is_tiled { one.scale_from_center(TILES_A_SIDE) } else { one };
    navigate(ui, viewer, response, whole);
    let to_screen = to_screen(viewer, area, whole, density);
    let visible = (to_screen * whole).intersect(area).round_to_pixels(density);
    let pixels = [visible.width(), visible.height()].map(|side| (side * density).round().max(1.0) as usize);
    let layout = Layout::Window { window: to_screen.inverse() * visible, pixels };
    let framing = Framing { layout, z: viewer.z, time: viewer.time };

    let slot = pictures.want(Id::new(PREVIEW), &Source::Node(subject.clone()), framing);
    let filter = Filter {
        channel: viewer.channel,
        marks_clipping: viewer.marks_clipping,
        fit: fit(viewer, subject, slot),
    };
    let is_playing = viewer.is_playing && slot.picture.as_ref().is_some_and(|picture| picture.is_animated);
    let (failure, is_refining, progress) =
        (slot.failure().map(str::to_owned), !slot.is_final() && !is_playing, slot.progress());
    // The plain picture comes first, and is the one that is measured.
    let is_settled = (slot.is_final() || is_playing) && !ui.input(|input| input.pointer.any_down());
    let far = footprint(viewer, subject, to_screen.scaling * density)
        .map(|footprint| Source::Node(subject.filtered(footprint)));
    let is_filtered = far.is_some_and(|far| {
        let slot = if is_settled {
            Some(pictures.want(Id::new(FILTERED), &far, framing))
        } else {
            pictures.slot(Id::new(FILTERED))
        };
        let picture = slot.and_then(|slot| slot.picture.as_ref());
        picture.is_some_and(|picture| {
            picture.source == far.key()
                && !picture.is_coarse
                && picture.framing.layout == layout
                && picture.framing.z == framing.z
        })
    });
    paint(
        &ui.painter_at(area),
        pictures,
        Id::new(if is_filtered { FILTERED } else { PREVIEW }),
        filter,
        to_screen,
    );
    if let Some(wipe) = &mut viewer.wipe {
        // Both sides have one fit, or equal values would not look alike.
        pictures.want(Id::new("kept"), &Source::Node(wipe.kept.clone()), framing);
        paint(
            &ui.painter_at(area.with_max_x(area.lerp_inside(vec2(wipe.share, 0.0)).x)),
            pictures,
            Id::new("kept"),
            filter,
            to_screen,
        );
        divider(ui, area, wipe);
    }
    handles::show(ui, editor, subject, area, to_screen);
    remarks::show(ui, area, failure.as_deref(), is_refining, progress);
    response.hover_pos().map(|pointer| to_screen.inverse() * pointer)
}

/// The width in space of a pixel of the screen, if the view is zoomed out past the picture's own pixels.
fn footprint(viewer: &Viewer, subject: &Subject, pixels_a_unit: f32) -> Option<f32> {
    let own = subject.size().into_iter().min().unwrap_or(1) as f32;
    let is_zoomed_out = viewer.zoom < if viewer.is_tiled { TILES_A_SIDE } else { 1.0 };
    // In half octaves, so that zooming meets programs that are compiled already.
    (is_zoomed_out && pixels_a_unit * LEAST_FOOTPRINT < own)
        .then(|| ((-2.0 * pixels_a_unit.log2()).round() / 2.0).exp2())
}

/// An Output is shown as its file will be, unless a fit is asked for.
pub(super) fn fit(viewer: &Viewer, subject: &Subject, slot: &Slot) -> Fit {
    let Some((picture, measures)) = slot.picture.as_ref().zip(slot.measures.as_ref()) else {
        return Fit::None;
    };
    let is_needed = || {
        subject.port().node().role() != Role::Output && Fit::is_needed(picture.ty, measures, viewer.channel)
    };
    if viewer.fits_range.unwrap_or_else(is_needed) { Fit::of(measures, viewer.channel) } else { Fit::None }
}

/// Where it was drawn for, so that it follows the pointer until the next one comes.
fn paint(
    painter: &egui::Painter,
    pictures: &mut Pictures,
    place: Id,
    filter: Filter,
    to_screen: TSTransform,
) -> Option<()> {
    let picture = pictures.slot(place)?.picture.clone()?;
    let Layout::Window { window, .. } = picture.framing.layout else { return None };
    let area = (to_screen * window).round_to_pixels(painter.pixels_per_point());
    if picture.ty == Type::Color {
        widgets::paint_checkers(painter, area.intersect(painter.clip_rect()));
    }
    painter.image(pictures.display(place, filter)?.id, area, WHOLE_TEXTURE, Color32::WHITE);
    Some(())
}

fn divider(ui: &egui::Ui, area: Rect, wipe: &mut Wipe) {
    let x = area.lerp_inside(vec2(wipe.share, 0.0)).x;
    let grip = ui.interact(
        Rect::from_x_y_ranges(x - 7.0..=x + 7.0, area.y_range()),
        ui.id().with("wipe"),
        Sense::drag(),
    );
    let grip = widgets::named(grip, "Wipe").on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
    wipe.share = (wipe.share + grip.drag_delta().x / area.width()).clamp(0.02, 0.98);
    let painter = ui.painter_at(area);
    painter.vline(x, area.y_range(), (3.0, Color32::from_black_alpha(120)));
    painter.vline(x, area.y_range(), (1.0, Color32::WHITE));
    for (letter, side) in [("A", -1.0), ("B", 1.0)] {
        let center = egui::pos2(x + 14.0 * side, area.top() + 14.0);
        painter.circle_filled(center, 9.0, Color32::from_black_alpha(190));
        painter.text(center, Align2::CENTER_CENTER, letter, FontId::proportional(12.0), Color32::WHITE);
    }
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
        viewer.show_all();
    }
}
