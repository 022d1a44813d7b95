//! Handles on the picture for the selected node's places, sizes and angle.

use eframe::egui::emath::{Rot2, TSTransform};
use eframe::egui::{self, Color32, Pos2, Rect, Sense, Shape, Stroke, Vec2, vec2};
use graph_eval::Type;
use graph_eval::authoring::NodeView;
use graph_eval::authoring::draw::{Space, Subject};
use graph_eval::authoring::kinds::Handle;
use graph_eval::authoring::values::Value;

use crate::document::Edit;
use crate::ui::context::EditorContext;
use crate::ui::inspector::Number;
use crate::ui::{theme, widgets};
use crate::view::labels;

const GRIP: f32 = 16.0;
/// From the middle to the handle that turns it, in points.
const ARM: f32 = 56.0;
/// Half the side of the box that stands for a scale of 1.
const UNIT_BOX: f32 = 0.25;

/// What the handles of one node are measured from, in the graph's space.
#[derive(Clone, Copy)]
struct Origin {
    /// The node's first place.
    point: Pos2,
    /// That place, moved by any offset.
    middle: Pos2,
    turn: Rot2,
    arm: f32,
}

pub fn show(
    ui: &egui::Ui,
    editor: &mut EditorContext,
    subject: &Subject,
    area: Rect,
    to_screen: TSTransform,
) {
    let Some(node) = editor.view.selected(editor.scope).filter(|_| subject.space() != Space::Sphere) else {
        return;
    };
    let Some(origin) = Origin::of(node, ARM / to_screen.scaling) else { return };
    let (painter, accent) = (ui.painter_at(area), theme::colors(ui).accent);
    let mut fields = Vec::from_iter(
        node.fields().filter_map(|field| Some((field, field.spec().handle?, Number::of(field)?))),
    );
    // An offset of 0 lies on its pivot, and is the one that is meant.
    fields.sort_by_key(|(_, handle, _)| *handle == Handle::Offset);
    for (field, handle, number) in fields {
        let Some(place) = origin.place_of(handle, &number) else { continue };
        let outline =
            Vec::from_iter(origin.outline(handle, &number, place).into_iter().map(|point| to_screen * point));
        painter.add(Shape::line(outline.clone(), (3.0, Color32::from_black_alpha(90))));
        painter.add(Shape::line(outline, (1.0, accent)));

        // One that is out of the picture waits at its edge.
        let (center, name) =
            (area.shrink(GRIP / 3.0).clamp(to_screen * place), labels::of_name(field.name()));
        let grip = ui.interact(
            Rect::from_center_size(center, Vec2::splat(GRIP)),
            ui.id().with(field.id()),
            Sense::drag(),
        );
        let grip = widgets::named(grip, &format!("{name} handle"))
            .on_hover_text(name)
            .on_hover_cursor(egui::CursorIcon::Grab);
        let (fill, edge) = (
            if grip.hovered() || grip.dragged() { Color32::WHITE } else { accent },
            Stroke::new(1.5, Color32::BLACK),
        );
        match handle {
            Handle::Point | Handle::Offset | Handle::Rotation => painter.circle(center, 5.5, fill, edge),
            _ => painter.rect(
                Rect::from_center_size(center, Vec2::splat(9.0)),
                1,
                fill,
                edge,
                egui::StrokeKind::Middle,
            ),
        };
        if let Some(pointer) = grip.interact_pointer_pos().filter(|_| grip.drag_delta() != Vec2::ZERO) {
            let value = origin.value_for(
                handle,
                &number,
                to_screen.inverse() * pointer,
                ui.input(|input| input.modifiers.shift),
            );
            editor.edit(Edit::Set(number.slot, value));
        }
    }
}

impl Origin {
    /// `None` for a node with no place that is known.
    fn of(node: NodeView, arm: f32) -> Option<Self> {
        let number = |handle| Number::of(node.fields().find(|field| field.spec().handle == Some(handle))?);
        let (point, offset) =
            (number(Handle::Point)?.pair().to_pos2(), number(Handle::Offset).map(|offset| offset.pair()));
        let turn =
            Rot2::from_angle(number(Handle::Rotation).map_or(0.0, |degrees| degrees.first().to_radians()));
        Some(Self { point, middle: point + offset.unwrap_or_default(), turn, arm })
    }

    /// `None` for a handle that is not on the picture.
    fn place_of(self, handle: Handle, number: &Number) -> Option<Pos2> {
        let reach = match handle {
            Handle::Point => return Some(number.pair().to_pos2()),
            Handle::Offset => Vec2::ZERO,
            Handle::Radius if number.field_type == Type::Float => vec2(number.first(), 0.0),
            Handle::Radius => number.pair() * std::f32::consts::FRAC_1_SQRT_2,
            Handle::Size => number.pair() / 2.0,
            Handle::Scale => number.pair() * UNIT_BOX,
            Handle::Rotation => vec2(0.0, -self.arm),
            Handle::Black | Handle::White | Handle::Midtones => return None,
        };
        Some(self.middle + self.turn * reach)
    }

    fn outline(self, handle: Handle, number: &Number, place: Pos2) -> Vec<Pos2> {
        let round_middle = |reach: Vec2| self.middle + self.turn * reach;
        match handle {
            Handle::Radius => (0..=64)
                .map(|step| {
                    round_middle(Vec2::angled(step as f32 / 64.0 * std::f32::consts::TAU) * number.pair())
                })
                .collect(),
            Handle::Size | Handle::Scale => {
                let corners =
                    [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0)];
                corners
                    .map(|corner| round_middle(corner * (self.turn.inverse() * (place - self.middle))))
                    .into()
            }
            Handle::Rotation => vec![self.middle, place],
            _ => vec![self.point, place],
        }
    }

    /// `is_held` keeps a size's shape, and an angle to steps of 15 degrees.
    fn value_for(self, handle: Handle, number: &Number, pointer: Pos2, is_held: bool) -> Value {
        let (reach, before) = (self.turn.inverse() * (pointer - self.middle), number.pair());
        let sized = |size: Vec2| {
            if is_held && before != Vec2::ZERO { before * size.length() / before.length() } else { size }
        };
        let pair = match handle {
            Handle::Offset => pointer - self.point,
            Handle::Radius if number.field_type == Type::Float => Vec2::splat(reach.length()),
            Handle::Radius => sized(reach.abs() * std::f32::consts::SQRT_2),
            Handle::Size => sized(reach.abs() * 2.0),
            Handle::Scale => sized(reach / UNIT_BOX),
            Handle::Rotation => {
                let way = pointer - self.middle;
                let (degrees, step) = (way.x.atan2(-way.y).to_degrees(), if is_held { 15.0 } else { 1.0 });
                Vec2::splat((degrees / step).round() * step)
            }
            _ => pointer.to_vec2(),
        };
        number.with_pair((pair * 1e3).round() / 1e3)
    }
}
