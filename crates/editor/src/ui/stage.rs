//! The 3D view, and what sets it up.

use std::f32::consts::FRAC_PI_2;

use eframe::egui::{self, Align, Color32, Layout, PointerButton, Response, Sense, vec2};
use glam::Vec3;

use super::context::EditorContext;
use super::preview::remarks;
use super::widgets::{self, WHOLE_TEXTURE, choice, named, row, slider};
use super::{misfit, theme};
use crate::action::{Action, FileTask};
use crate::derived::{Environment, Material, Request, Scene, Shape, Tone};

const RADIANS_PER_POINT: f32 = 0.01;
const ZOOM: [f32; 2] = [0.5, 12.0];
/// In seconds.
const PATIENCE: f32 = 0.1;

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
    let Some(previewed) = editor.view.previewed(editor.scope) else {
        return drop(ui.centered_and_justified(|ui| ui.weak("Select a node, or add an Output.")));
    };
    let is_chosen = !editor.view.selection.is_empty() || editor.view.pinned.is_some();
    let material = Material::of(editor.root(), &previewed, is_chosen);
    ui.horizontal(|ui| toolbar(ui, editor, &material));
    if editor.scope.path().is_empty() {
        misfit::show(ui, editor, |_| true);
    }

    let (area, response) =
        ui.allocate_exact_size(ui.available_size().max(vec2(16.0, 16.0)), Sense::click_and_drag());
    let (viewer, derived) = (&mut editor.view.viewer, &mut *editor.derived);
    navigate(ui, &mut viewer.scene, &material, &named(response, "3D view"));
    let pixels = [area.width(), area.height()].map(|side| (side * ui.pixels_per_point()).round() as usize);
    let request =
        Request { material: &material, scene: viewer.scene, pixels, z: viewer.z, time: viewer.time };
    derived.stage.update(&mut derived.pictures, &request);
    paint_ground(ui, area);
    derived
        .stage
        .screen
        .iter()
        .for_each(|screen| _ = ui.painter().image(screen.id, area, WHOLE_TEXTURE, Color32::WHITE));
    if derived.stage.is_busy() {
        ui.ctx().request_repaint_after_secs(PATIENCE);
    }
    let is_refining = derived.stage.is_busy() && !(viewer.is_playing && derived.shows_animation());
    remarks::show(ui, area, derived.stage.failure.as_deref(), is_refining, derived.stage.progress);
}

/// It is a little brighter above, as a studio's wall is.
fn paint_ground(ui: &egui::Ui, area: egui::Rect) {
    let (colors, mut mesh) = (theme::colors(ui), egui::Mesh::default());
    mesh.add_colored_rect(area, colors.canvas);
    mesh.vertices[..2].iter_mut().for_each(|vertex| vertex.color = colors.control);
    ui.painter().add(mesh);
}

fn navigate(ui: &egui::Ui, scene: &mut Scene, material: &Material, response: &Response) {
    let (moved, shape) =
        (response.drag_delta() * RADIANS_PER_POINT, scene.shape.unwrap_or(material.usual_shape));
    if response.dragged_by(PointerButton::Secondary)
        || (response.dragged() && ui.input(|input| input.modifiers.shift))
    {
        let height = scene
            .sun_height
            .unwrap_or(scene.environment.unwrap_or(shape.usual_environment()).usual_sun_height());
        scene.sun_angle = (scene.sun_angle + moved.x.to_degrees() + 180.0).rem_euclid(360.0) - 180.0;
        scene.sun_height = Some((height - moved.y.to_degrees() / 2.0).clamp(2.0, 88.0));
    } else if response.dragged_by(PointerButton::Middle) {
        let (backwards, right) = (scene.backwards(shape), Vec3::Y.cross(scene.backwards(shape)).normalize());
        scene.target += (backwards.cross(right) * moved.y - right * moved.x) * 0.7 / scene.zoom;
    } else if response.dragged() {
        let pitch = scene.pitch.unwrap_or(shape.usual_pitch()) + moved.y;
        (scene.yaw, scene.pitch) =
            (scene.yaw - moved.x, Some(pitch.clamp(0.02 - FRAC_PI_2, FRAC_PI_2 - 0.02)));
    }
    if response.hovered() {
        scene.zoom = (scene.zoom * widgets::take_zoom(ui)).clamp(ZOOM[0], ZOOM[1]);
    }
    if response.double_clicked() {
        let Scene { yaw, pitch, zoom, target, .. } = Scene::default();
        *scene = Scene { yaw, pitch, zoom, target, ..*scene };
    }
}

fn name_of(shape: Shape) -> &'static str {
    match shape {
        Shape::Sphere => "Sphere",
        Shape::Cube => "Cube",
        Shape::Cylinder => "Cylinder",
        Shape::Torus => "Torus",
        Shape::Plane => "Plane",
        Shape::Terrain => "Terrain",
        Shape::Globe => "Globe",
        Shape::Block => "Volume: block",
        Shape::Cloud => "Volume: cloud",
        Shape::Solid => "Volume: solid",
        Shape::Mesh => "Your mesh",
    }
}

fn toolbar(ui: &mut egui::Ui, editor: &mut EditorContext, material: &Material) {
    let shape = editor.view.viewer.scene.shape.unwrap_or(material.usual_shape);
    let mut shapes = Vec::from_iter(Shape::ALL.map(|shape| (Some(shape), name_of(shape))));
    shapes.retain(|&(shape, _)| shape != Some(Shape::Mesh) || editor.derived.stage.has_mesh());
    shapes.push((None, "Load a mesh…"));
    let scene = &mut editor.view.viewer.scene;
    match choice(ui, "Shape", &shapes, Some(shape), 112.0) {
        Some(None) => editor.actions.push(Action::AskForPath(FileTask::LoadMesh)),
        Some(chosen) => (scene.shape, scene.pitch) = (chosen, None),
        None => {}
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let button = ui.button("Scene ⏷").on_hover_text("The light, the relief and the tone");
        let popup = egui::Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        popup.align(egui::RectAlign::RIGHT_START).show(|ui| {
            ui.set_width(290.0);
            ui.reset_style();
            surface(ui, scene, material, shape);
            ui.separator();
            light(ui, scene, shape);
        });
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let hint = egui::RichText::new("Drag to turn. Right-drag moves the sun.").small().weak();
            ui.add(egui::Label::new(hint).truncate());
        });
    });
}

/// A slider for something that follows the graph until it is moved.
fn setting(ui: &mut egui::Ui, label: &str, help: &str, own: &mut Option<f32>, usual: f32, range: [f32; 2]) {
    row(ui, label, help, |ui| {
        let (mut value, width) =
            (own.unwrap_or(usual), ui.available_width() - widgets::ICON - ui.spacing().item_spacing.x);
        if slider(ui, label, &mut value, range, width).changed() {
            *own = Some(value);
        }
        if own.is_some_and(|own| own != usual)
            && widgets::icon(ui, "⟲", &format!("Reset {label}"), false).clicked()
        {
            *own = None;
        }
    });
}

fn plain_setting(ui: &mut egui::Ui, label: &str, help: &str, value: &mut f32, usual: f32, range: [f32; 2]) {
    let mut own = Some(*value);
    setting(ui, label, help, &mut own, usual, range);
    *value = own.unwrap_or(usual);
}

fn surface(ui: &mut egui::Ui, scene: &mut Scene, material: &Material, shape: Shape) {
    if shape == Shape::Cloud {
        return plain_setting(
            ui,
            "Thickness",
            "How much light the cloud stops.",
            &mut scene.thickness,
            1.0,
            [0.05, 4.0],
        );
    }
    let help = "How far the height moves the surface. By default it is the depth of the normal map.";
    setting(ui, "Relief", help, &mut scene.relief, material.usual_relief, [0.0, 0.5]);
    if shape == Shape::Terrain {
        setting(
            ui,
            "Sea level",
            "0 is no sea.",
            &mut scene.water,
            material.sea_level.unwrap_or(0.0),
            [0.0, 1.0],
        );
    }
    if shape.repeats() {
        row(ui, "Repeats", "How often the picture lies on it.", |ui| {
            (1..=4).for_each(|count| _ = ui.selectable_value(&mut scene.repeats, count, format!("{count}×")));
        });
    }
}

fn light(ui: &mut egui::Ui, scene: &mut Scene, shape: Shape) {
    let environment = scene.environment.unwrap_or(shape.usual_environment());
    row(ui, "Environment", "The light from all sides, which metal and gloss reflect.", |ui| {
        for own in Environment::ALL {
            if ui.selectable_label(own == environment, format!("{own:?}")).clicked() {
                scene.environment = Some(own);
            }
        }
    });
    row(ui, "", "", |ui| ui.checkbox(&mut scene.shows_environment, "Show it behind"));
    let usual_angle = Scene::default().sun_angle;
    plain_setting(
        ui,
        "Sun angle",
        "The environment turns with it.",
        &mut scene.sun_angle,
        usual_angle,
        [-180.0, 180.0],
    );
    setting(
        ui,
        "Sun height",
        "In degrees.",
        &mut scene.sun_height,
        environment.usual_sun_height(),
        [2.0, 88.0],
    );
    plain_setting(ui, "Exposure", "Each 1 doubles the light.", &mut scene.exposure, 0.0, [-3.0, 3.0]);
    row(ui, "Tone", "How bright light is brought into range. Neutral keeps colours as they are.", |ui| {
        for tone in [Tone::Neutral, Tone::Filmic, Tone::Clipped] {
            ui.selectable_value(&mut scene.tone, tone, format!("{tone:?}"));
        }
    });
}
