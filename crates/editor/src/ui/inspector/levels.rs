//! The histogram of a node's input, with handles for its black point, its midtones and its white point.

use eframe::egui::{self, Color32, Id, Rangef, Rect, Sense, Shape, Stroke, Vec2, pos2, vec2};
use graph_eval::authoring::NodeView;
use graph_eval::authoring::kinds::Handle;
use graph_eval::authoring::values::Value;

use super::handle;
use super::number::Number;
use crate::derived::{Framing, Layout, Measures, Source, response_curve};
use crate::document::Edit;
use crate::ui::context::EditorContext;
use crate::ui::{theme, widgets};
use crate::view::labels;

const HEIGHT: f32 = 130.0;
const MEASURED_PIXELS: usize = 256;
const GAMMAS: Rangef = Rangef { min: 0.1, max: 10.0 };

/// Does nothing for a node with no black point and white point that can be set.
pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext, node: NodeView) {
    let number = |handle| Number::of(node.fields().find(|field| field.spec().handle == Some(handle))?);
    let (Some(black), Some(white)) = (number(Handle::Black), number(Handle::White)) else { return };
    let measures = node.main_input().and_then(|input| input.source()).and_then(|source| {
        let (source, viewer) = (Source::Node(editor.scope.subject(source.id())), &editor.view.viewer);
        let framing = Framing { layout: Layout::Whole(MEASURED_PIXELS), z: viewer.z, time: viewer.time };
        editor.derived.pictures.want(Id::new("levels"), &source, framing).measures.clone()
    });
    let extent = measures.as_ref().map_or(Rangef::new(0.0, 1.0), |measures| measures.extent());
    let range = handle::while_held(
        ui,
        handle::fitting([black.first(), white.first(), extent.min, extent.max].into_iter()),
        |_, _| {},
    );

    let (area, _) =
        ui.allocate_exact_size(vec2(handle::free_width(ui), HEIGHT + handle::SIZE + 4.0), Sense::hover());
    let plot = area.shrink2(vec2(handle::SIZE / 2.0, 0.0)).with_max_y(area.top() + HEIGHT);
    let x_of = |value: f32| egui::remap(value, range, plot.x_range());
    paint(ui, plot, node, measures.as_deref(), range, [black.first(), white.first()]);

    let (midtones, length) = (number(Handle::Midtones), white.first() - black.first());
    let mut drag = |name: &str, value: f32, fill: Color32, to_edit: &dyn Fn(f32) -> Edit| {
        let tip = pos2(x_of(value), plot.bottom() - 2.0);
        let grip = Rect::from_center_size(
            tip + Vec2::Y * handle::SIZE * 0.6,
            vec2(handle::SIZE, 1.4 * handle::SIZE),
        );
        let grip =
            widgets::named(ui.interact(grip, ui.id().with(name), Sense::drag()), name).on_hover_text(name);
        let colors = theme::colors(ui);
        ui.painter().add(handle::marker(
            tip,
            fill,
            Stroke::new(1.5, if grip.hovered() { colors.accent } else { colors.faint }),
        ));
        let held = grip.is_pointer_button_down_on().then(|| handle::grip(ui, grip.id, value)).flatten();
        if let Some((start, moved)) = held.filter(|_| grip.drag_delta() != Vec2::ZERO) {
            editor.edit(to_edit(handle::dragged(start, moved.x / plot.width(), range)));
        }
    };
    let set = |number: &Number, value: f32| Edit::Set(number.slot.clone(), Value::number(value));
    if let Some(gamma) = midtones.filter(|_| length != 0.0) {
        // The handle stands at the input that comes out as mid grey.
        let gamma_for =
            |value: f32| GAMMAS.clamp(((value - black.first()) / length).clamp(1e-4, 0.999).log(0.5));
        let middle = black.first() + length * 0.5_f32.powf(gamma.first());
        drag("Midtones", middle, Color32::GRAY, &|value| {
            set(&gamma, (gamma_for(value) * 100.0).round() / 100.0)
        });
    }
    drag("Black point", black.first(), Color32::BLACK, &|value| set(&black, value));
    drag("White point", white.first(), Color32::WHITE, &|value| set(&white, value));

    ui.horizontal(|ui| {
        let bulk = measures.map(|measures| measures.bulk).filter(|bulk| bulk.span() > 0.0);
        let auto = ui
            .add_enabled(bulk.is_some(), egui::Button::new("Auto"))
            .on_hover_text("Stretches the input from black to white");
        if let Some(bulk) = bulk.filter(|_| auto.clicked()) {
            let steps = 10_f32.powf(2.0 - bulk.span().log10().floor());
            let [least, most] = [bulk.min, bulk.max].map(|end| (end * steps).round() / steps);
            editor.edit(Edit::All(vec![set(&black, least), set(&white, most)]));
        }
        bulk.inspect(|bulk| {
            drop(ui.weak(format!(
                "The input runs from {} to {}.",
                labels::of_number(bulk.min),
                labels::of_number(bulk.max)
            )))
        });
    });
}

fn paint(
    ui: &egui::Ui,
    plot: Rect,
    node: NodeView,
    measures: Option<&Measures>,
    range: Rangef,
    ends: [f32; 2],
) {
    let (painter, colors) = (ui.painter_at(plot), theme::colors(ui));
    let x_of = |value: f32| egui::remap(value, range, plot.x_range());
    painter.rect_filled(plot, 4, colors.canvas);
    if let Some(measures) = measures {
        let area = Rect::from_x_y_ranges(
            x_of(measures.extent().min)..=x_of(measures.extent().max),
            plot.shrink(3.0).top()..=plot.bottom(),
        );
        widgets::paint_bars(
            &painter,
            area,
            &measures.spread,
            measures.spread.into_iter().max().unwrap_or(1),
            colors.faint,
        );
    }
    for cut_off in [plot.with_max_x(x_of(ends[0].min(ends[1]))), plot.with_min_x(x_of(ends[0].max(ends[1])))]
    {
        painter.rect_filled(cut_off, 0, colors.panel.gamma_multiply(0.6));
    }
    if let Some(response) = response_curve(node) {
        let line = response
            .over(range)
            .map(|(value, result)| pos2(x_of(value), plot.bottom() - 1.0 - result[0] * (HEIGHT - 2.0)));
        painter.add(Shape::line(line.collect(), Stroke::new(1.5, colors.accent)));
    }
}
