//! The 3D view, and the row that sets it up.

use std::f32::consts::FRAC_PI_2;

use eframe::egui::{self, Color32, Response};
use graph_eval::Type;
use graph_eval::authoring::draw::{Space, Subject};
use graph_eval::authoring::kinds::Role;

use crate::derived::{Look, Orbit, Shape, Shot};
use crate::ui::context::EditorContext;
use crate::ui::widgets::{self, WHOLE_TEXTURE};

const MAPS: [&str; 4] = ["color", "height", "normal", "roughness"];
const RADIANS_PER_POINT: f32 = 0.01;

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext, subject: &Subject, response: &Response) {
    let (maps, viewer, area) = (maps(editor, subject), &mut editor.view.viewer, response.rect);
    navigate(ui, &mut viewer.orbit, response);
    let pixels = [area.width(), area.height()].map(|side| (side * ui.pixels_per_point()) as usize);
    let orbit = match (viewer.orbit.shape, editor.document.graph().space()) {
        (Shape::Sphere, Space::Sphere) => Orbit { shape: Shape::Globe, repeats: 1, ..viewer.orbit },
        _ => viewer.orbit,
    };
    let (look, preview) = (Look::Solid { maps: Box::new(maps), orbit }, &mut editor.derived.preview);
    preview.want(Shot { subject: subject.clone(), look, pixels, z: viewer.z, time: viewer.time });
    if let Some(texture) = preview.texture.as_ref().filter(|_| preview.drawn.picture.is_none()) {
        ui.painter().image(texture.id(), area, WHOLE_TEXTURE, Color32::WHITE);
    }
    ui.horizontal(|ui| controls(ui, &mut viewer.orbit));
}

/// The whole material, so that it can be watched while any node is edited. In a graph with no
/// such outputs, the previewed node stands in for the colour or the height.
fn maps(editor: &EditorContext, previewed: &Subject) -> [Option<Subject>; 4] {
    let root = editor.scope.outwards().last().unwrap_or(editor.scope);
    let mut maps = MAPS.map(|name| {
        let mut outputs = root.contents().nodes_with(Role::Output);
        let output = outputs.find(|output| output.public_name().eq_ignore_ascii_case(name))?;
        output.field("value")?.source().map(|_| root.subject(output.first_port().id()))
    });
    if maps.iter().all(Option::is_none) {
        let is_height = previewed.port().signal().is_some_and(|signal| signal.ty == Type::Float);
        maps[usize::from(is_height)] = Some(previewed.clone());
    }
    maps
}

fn navigate(ui: &egui::Ui, orbit: &mut Orbit, response: &Response) {
    let turn = response.drag_delta() * RADIANS_PER_POINT;
    (orbit.yaw, orbit.pitch) = (orbit.yaw + turn.x, (orbit.pitch + turn.y).clamp(-FRAC_PI_2, FRAC_PI_2));
    if response.hovered() {
        orbit.distance = (orbit.distance / widgets::take_zoom(ui)).clamp(1.5, 8.0);
    }
    if response.double_clicked() {
        *orbit =
            Orbit { shape: orbit.shape, relief: orbit.relief, repeats: orbit.repeats, ..Orbit::default() };
    }
}

fn controls(ui: &mut egui::Ui, orbit: &mut Orbit) {
    for shape in [Shape::Plane, Shape::Sphere, Shape::Cube] {
        ui.selectable_value(&mut orbit.shape, shape, format!("{shape:?}"));
    }
    ui.add(egui::DragValue::new(&mut orbit.repeats).range(1..=4).speed(0.03).prefix("×"))
        .on_hover_text("How often the picture repeats");
    ui.weak("relief");
    widgets::slider(ui, "relief", &mut orbit.relief, [0.0, 0.6], ui.available_width().max(40.0));
}
