//! The 3D view.

use std::fs;

use editor::derived::{Material, Scene, Shape, Tone};
use eframe::egui::{Color32, ColorImage, PointerButton, vec2};
use graph_eval::Graph;
use graph_eval::authoring::Scope;
use graph_eval::authoring::kinds::Role;

use crate::driver::Editor;
use crate::files::Dropped;

const HILLS: &str =
    r#""hills": Perlin(frequency: 5), "across": LinearRamp(), "down": LinearRamp(to: (0, 1))"#;

fn text(nodes: &str) -> String {
    format!("(settings: (size: 64), nodes: {{{HILLS}, {nodes}}})")
}

fn staged(nodes: &str) -> Editor {
    let mut editor = Editor::on(&text(nodes));
    editor.harness.state_mut().derived.stage.quality.cells = 96;
    editor.click("3D");
    editor
}

/// The picture, once the file has these nodes.
fn with(editor: &mut Editor, nodes: &str) -> ColorImage {
    fs::write(editor.path("graph.ron"), text(nodes)).unwrap();
    editor.wait_until(|editor| editor.text() == text(nodes));
    editor.settle();
    editor.stage()
}

fn set_up(editor: &mut Editor, change: impl FnOnce(&mut Scene)) -> ColorImage {
    change(&mut editor.harness.state_mut().tab.view.viewer.scene);
    editor.settle();
    editor.stage()
}

fn at(image: &ColorImage, x: f32, y: f32) -> Color32 {
    image[((x * image.width() as f32) as usize, (y * image.height() as f32) as usize)]
}

/// The mean over all pixels and channels, in levels.
pub fn difference(a: &ColorImage, b: &ColorImage) -> f32 {
    let levels = a.as_raw().iter().zip(b.as_raw()).map(|(a, b)| f32::from(a.abs_diff(*b)));
    levels.sum::<f32>() / a.as_raw().len() as f32
}

fn from_above(scene: &mut Scene) {
    (scene.shape, scene.yaw, scene.pitch, scene.tone) = (Some(Shape::Plane), 0.0, Some(1.55), Tone::Clipped);
}

#[test]
fn every_map_counts_wired_or_not_and_under_its_other_spellings() {
    let red = r##""Base Color": Output(value: "#d02010")"##;
    let mut editor = staged(red);
    let mut seen = vec![editor.stage()];
    let middle = at(&seen[0], 0.5, 0.5);
    assert!(
        middle.r() > 150 && middle.r() > 3 * middle.g() && seen[0].pixels[0] == Color32::TRANSPARENT,
        "{middle:?}"
    );
    for map in [
        r#""roughness": Output(value: 0.1)"#,
        r#""metalness": Output(value: 1)"#,
        r#""AO": Output(value: 0)"#,
        r##""emissive": Output(value: "#0000ff")"##,
        r#""opacity": Output(value: 0.3)"#,
        r#""height": Output(value: Link("hills"))"#,
        r#""normal": Output(value: (0.8, 0.5, 0.9))"#,
    ] {
        let picture = with(&mut editor, &format!("{red}, {map}"));
        assert!(seen.iter().all(|other| difference(other, &picture) > 0.5), "{map}");
        seen.push(picture);
    }
}

#[test]
fn a_slope_is_lit_alike_from_a_height_and_from_either_convention_of_normal_map() {
    let mut editor = staged(r#""height": Output(value: Link("hills"))"#);
    let from_height = set_up(&mut editor, |scene| {
        from_above(scene);
        scene.relief = Some(0.05);
    });
    let with_normal = |name: &str, convention: &str, green: f32| {
        format!(
            r#""height": Output(value: Link("hills")), "bumps": NormalMap(height: Link("hills"), depth: 0.05, convention: {convention}),
            "file": Formula(text: "vec3(a.x, 0.5 + (a.y - 0.5) * {green}, a.z)", a: Link("bumps")), {name}"#
        )
    };
    let [direct, unknown, named] = [("normal", "bumps"), ("normal", "file"), ("normal_dx", "file")]
        .map(|(name, source)| format!(r#""{name}": Output(value: Link("{source}"))"#));
    for (nodes, is_right) in [
        (with_normal(&direct, "OpenGL", 1.0), true),
        (with_normal(&direct, "DirectX", 1.0), true),
        (with_normal(&named, "OpenGL", -1.0), true),
        (with_normal(&unknown, "OpenGL", -1.0), false),
    ] {
        let difference = difference(&with(&mut editor, &nodes), &from_height);
        assert!(if is_right { difference < 0.3 } else { difference > 1.0 }, "{difference} for {nodes}");
    }
}

#[test]
fn the_side_that_faces_the_sun_is_bright_and_a_ridge_casts_a_shadow() {
    let ridge = r#""ridge": Formula(text: "max(0, 1 - abs(a - 0.5) * 12)", a: Link("down")), "height": Output(value: Link("ridge"))"#;
    let mut editor = staged(ridge);
    for (angle, near_is_lit) in [(0.0, true), (180.0, false)] {
        let picture = set_up(&mut editor, |scene| {
            from_above(scene);
            (scene.relief, scene.sun_angle, scene.sun_height) = (Some(0.1), angle, Some(20.0));
        });
        // On its two slopes, and on the level ground to either side.
        for reach in [0.03, 0.1] {
            let [near, far] = [0.5 + reach, 0.5 - reach].map(|y| i32::from(at(&picture, 0.5, y).g()));
            assert!((near - far) * if near_is_lit { 1 } else { -1 } > 8, "{angle} {reach}: {near} {far}");
        }
    }
}

#[test]
fn emission_comes_through_as_it_is_and_a_mirror_shows_the_environment() {
    let mut editor = staged(
        r##""color": Output(value: "#000000"), "metallic": Output(value: 1), "ao": Output(value: 0), "emission": Output(value: "#4080c0")"##,
    );
    let glow = at(&set_up(&mut editor, from_above), 0.5, 0.5);
    assert!(glow.to_array().iter().zip([0x40, 0x80, 0xc0]).all(|(a, b)| a.abs_diff(b) <= 1), "{glow:?}");

    with(
        &mut editor,
        r##""color": Output(value: "#ffffff"), "metallic": Output(value: 1), "roughness": Output(value: 0)"##,
    );
    editor.click("Shape");
    editor.click("Sphere");
    editor.click("Scene ⏷");
    editor.click("Daylight");
    let [sky, ground] = [0.38, 0.72].map(|y| at(&editor.stage(), 0.5, y));
    assert!(
        sky.b() > sky.r() && sky.b() > 190 && ground.r() > ground.b() && ground.r() < 140,
        "{sky:?} {ground:?}"
    );
}

#[test]
fn every_shape_and_every_gesture_gives_a_picture_of_its_own() {
    let mut editor = staged(
        r#""color": Output(value: Link("hills", "color")), "opacity": Output(value: Link("solid")), "solid": Step(value: Link("hills"), edge: 0.4)"#,
    );
    let mut seen: Vec<ColorImage> = Vec::new();
    let mut assert_new = |picture: ColorImage, change: &str| {
        assert!(picture.pixels.iter().any(|pixel| pixel.a() > 200) && !seen.contains(&picture), "{change}");
        seen.push(picture);
    };
    for shape in Shape::ALL.into_iter().filter(|&shape| shape != Shape::Mesh).rev() {
        assert_new(set_up(&mut editor, |scene| scene.shape = Some(shape)), &format!("{shape:?}"));
    }
    let middle = editor.rect("3D view").center();
    for button in [PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle] {
        editor.hover(middle);
        editor.button(middle, button, true);
        (1..4).for_each(|step| editor.hover(middle + vec2(12.0, 3.0) * step as f32));
        editor.button(middle, button, false);
        editor.settle();
        assert_new(editor.stage(), &format!("{button:?}"));
    }
}

#[test]
fn each_kind_of_graph_opens_on_its_own_shape() {
    let shape = |graph: Graph| {
        let root = Scope::root(&graph.into());
        let first = root.subject(root.contents().nodes_with(Role::Output).next().unwrap().first_port().id());
        Material::of(&root, &first, false).usual_shape
    };
    let of_templates =
        editor::document::TEMPLATES.iter().map(|template| shape(Graph::parse(template.text).unwrap()));
    assert_eq!(
        Vec::from_iter(of_templates),
        [Shape::Sphere, Shape::Sphere, Shape::Terrain, Shape::Globe, Shape::Cloud]
    );
    let of_examples =
        ["alps", "eroded-terrain", "cliff", "solid-wood"].map(|name| shape(Graph::example(name).unwrap()));
    assert_eq!(of_examples, [Shape::Terrain, Shape::Terrain, Shape::Sphere, Shape::Block]);
}

#[test]
fn a_terrain_has_a_sea_up_to_its_sea_level() {
    let mut editor = staged(
        r##""sea_level": Param(value: 0.5), "height": Output(value: Link("across")), "color": Output(value: "#c08040")"##,
    );
    let picture = set_up(&mut editor, |scene| (scene.yaw, scene.pitch) = (0.0, Some(1.55)));
    let [sea, land] = [0.4, 0.6].map(|x| at(&picture, x, 0.5));
    assert!(sea.b() > sea.r() && land.r() > land.b(), "{sea:?} {land:?}");
}

#[test]
fn a_volume_lies_the_same_way_as_a_block_a_cloud_and_a_solid() {
    // Only the corner at the top left of the first slices is filled.
    let corner = r#""corner": Formula(text: "max(position.x, max(position.y, position.z)) < 0.5"), "density": Output(value: Link("corner")), "color": Output(value: Link("corner"))"#;
    let mut editor = staged(corner);
    for shape in [Shape::Block, Shape::Cloud, Shape::Solid] {
        let picture = set_up(&mut editor, |scene| {
            (scene.shape, scene.yaw, scene.pitch) = (Some(shape), 0.0, Some(0.0))
        });
        let is_filled = |[x, y]: [f32; 2]| at(&picture, x, y).g() > 90;
        assert_eq!([[0.4, 0.4], [0.6, 0.4], [0.4, 0.6]].map(is_filled), [true, false, false], "{shape:?}");
    }
}

#[test]
fn a_sphere_stays_round_under_a_level_height_and_under_one_too_fine_to_follow() {
    let mut editor = staged(r#""height": Output(value: 0.5)"#);
    let outline = |picture: ColorImage| Vec::from_iter(picture.pixels.iter().map(|pixel| pixel.a() > 127));
    let round = outline(set_up(&mut editor, |scene| (scene.relief, scene.repeats) = (Some(0.5), 4)));
    for height in ["0.9", r#"Link("fine")"#] {
        let nodes = format!(r#""fine": Checker(count: 64), "height": Output(value: {height})"#);
        let moved = outline(with(&mut editor, &nodes)).into_iter().zip(&round).filter(|(a, b)| a != *b);
        assert!(moved.count() < 50, "{height}");
    }
}

#[test]
fn the_3d_view_wraps_a_spheres_map_round_it_once() {
    // Green on one side of the globe and red on the other, whose border is a great circle.
    let halves = r##""at": Position(), "side": Compare(a: Link("at", "z"), b: 0, then: "#00ff00", otherwise: "#ff0000")"##;
    let mut editor = Editor::on(&format!(
        r#"(settings: (space: Sphere), nodes: {{{halves}, "color": Output(value: Link("side"))}})"#
    ));
    editor.harness.state_mut().tab.view.viewer.scene.yaw = 0.0;
    editor.harness.state_mut().preferences.panels.reveal(editor::storage::Panel::Stage);
    editor.settle();
    let globe = editor.stage();
    let equator = &globe.pixels[globe.size[1] / 2 * globe.size[0]..][..globe.size[0]];
    // The map's middle faces the camera, so its west is on the left.
    let (west, east) = (&equator[..equator.len() / 2 - 2], &equator[equator.len() / 2 + 2..]);
    assert!(west.iter().any(|pixel| pixel.r() > 200) && west.iter().all(|pixel| pixel.g() <= pixel.r()));
    assert!(east.iter().any(|pixel| pixel.g() > 200) && east.iter().all(|pixel| pixel.r() <= pixel.g()));
}

#[test]
fn a_mesh_is_read_from_obj_and_gltf_alike_and_a_faulty_one_says_why() {
    let mut editor = staged(r#""color": Output(value: Link("down"))"#);
    let obj = "\u{feff}# A wall\r\nv -1 1 0\r\nv -1 -1 0\r\nv 1 -1 0\r\nv 1 1 0\r\nvt 0 1\r\nvt 0 0\r\nvt 1 0\r\nvt 1 1\r\nf 1/1 2/2 3/3 4/4\r\n";
    let corners = [[0.0_f32, 0.0], [0.0, 1.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [1.0, 0.0]];
    let numbers = [corners.map(|[u, v]| [u, v, 0.0]).as_flattened(), corners.as_flattened()].concat();
    fs::write(editor.path("wall data.bin"), bytemuck::cast_slice(&numbers)).unwrap();
    let gltf = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"scale": [3, -3, 3], "children": [1]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
            {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 6, "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": 120}], "buffers": [{"uri": "wall%20data.bin", "byteLength": 120}]}"#;
    let mut load = |name: &str, text: &str| {
        fs::write(editor.path(name), text).unwrap();
        let dropped = std::sync::Arc::new(Dropped(editor.path(name)));
        editor.harness.input_mut().dropped_files.push(dropped);
        editor.settle();
        editor.app().derived.stage.failure.clone().map_or_else(|| Ok(editor.stage()), Err)
    };
    let [first, second] =
        [("wall.OBJ", obj), ("wall.gltf", gltf)].map(|(name, text)| load(name, text).unwrap());
    assert!(difference(&first, &second) < 0.05 && at(&first, 0.5, 0.35).g() + 50 < at(&first, 0.5, 0.65).g());
    for (name, text, reason) in [
        ("empty.obj", "v 0 0 0", "no triangles"),
        ("gap.obj", "v 0 0 0\nf 1 2 3", "out of bounds"),
        ("lost.gltf", &gltf.replace("wall%20", ""), "No such file"),
        (
            "short.gltf",
            &gltf.replace(r#""count": 6, "type": "VEC3""#, r#""count": 0, "type": "VEC3""#),
            "cannot read",
        ),
    ] {
        let failure = load(name, text).unwrap_err();
        assert!(failure.contains(name) && failure.contains(reason), "{failure}");
    }
}
