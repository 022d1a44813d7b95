use std::sync::Arc;

use editor::derived::ThumbnailSource;
use eframe::egui::{Color32, ColorImage, Event, Key, PointerButton, vec2};
use graph_eval::Graph;

use crate::driver::{CHAIN, Editor};

fn showing(settings: &str, node: &str) -> Editor {
    Editor::on(&format!(
        r#"(settings: ({settings}), nodes: {{"node": {node}, "out": Output(value: Link("node"))}})"#
    ))
}

fn image(editor: &Editor) -> Arc<ColorImage> {
    let drawn = &editor.app().derived.preview.drawn;
    drawn.image.clone().unwrap_or_else(|| panic!("{:?}", drawn.failure))
}

#[test]
fn it_starts_on_an_example_drawn_by_the_gpu_and_follows_the_selection_unless_pinned() {
    let mut editor = Editor::start(tempfile::tempdir().unwrap(), false);
    let marble = Graph::example("marble").unwrap();
    assert_eq!(editor.app().derived.preview.drawn.pipelines_built, 1);
    editor.assert_preview_shows(&marble, "color");
    editor.select("veins");
    editor.assert_preview_shows(&marble, "height");
    editor.key(Key::P);
    editor.select("cells");
    editor.assert_preview_shows(&marble, "height");
    assert!(!editor.app().document.has_changes());
}

#[test]
fn any_port_and_any_channel_can_be_shown() {
    let mut editor = Editor::on(CHAIN);
    editor.select("noise");
    editor.click("Port");
    editor.click("color");
    let colored = image(&editor);
    editor.assert_preview_shows(
        &Graph::parse(&CHAIN.replace(r#"Link("noise")"#, r#"Link("noise", "color")"#)).unwrap(),
        "out",
    );
    editor.click("Show G alone");
    assert!(
        image(&editor)
            .pixels
            .iter()
            .zip(&colored.pixels)
            .all(|(grey, color)| *grey == Color32::from_gray(color.g()))
    );
}

#[test]
fn zooming_and_panning_evaluate_anew_and_the_pointer_reads_the_value() {
    let mut editor = showing("", "Position()");
    let middle = editor.rect("Picture").center();
    editor.hover(middle);
    editor.send(Event::Zoom(64.0));
    editor.drag(middle, middle - vec2(100.0, 0.0));
    let picture = editor.app().derived.preview.drawn.picture.clone().unwrap();
    let xs: Vec<f32> = picture.values.pixels().take(picture.values.size[0]).map(|pixel| pixel[0]).collect();
    assert!(xs.len() >= 300 && xs.is_sorted_by(|a, b| a < b) && xs[xs.len() - 1] - xs[0] < 0.03);
    assert!(picture.window.center().x > 0.503);
    assert!(editor.shows("0.500  0.500  0.000"));
}

#[test]
fn the_tiling_view_lays_nine_copies_side_by_side() {
    let mut editor = showing("", "Position()");
    editor.click("3×3");
    let image = image(&editor);
    let seams = image.pixels[..image.size[0]].windows(2).filter(|pair| pair[1].r() < pair[0].r());
    assert_eq!(seams.count(), 2);
}

#[test]
fn the_histogram_counts_levels_and_clipping_is_marked() {
    let nodes = r#""at": Position(), "x": Split(value: Link("at")), "wide": Math(a: Link("x"), b: 2, operation: Multiply)"#;
    let mut editor = Editor::on(&format!(r#"(nodes: {{{nodes}, "out": Output(value: Link("wide"))}})"#));
    let picture = editor.app().derived.preview.drawn.picture.clone().unwrap();
    let total: u32 = picture.histograms[0].iter().sum();
    assert!(
        (picture.histograms[0][63] as f32 / total as f32 - 0.5).abs() < 0.02
            && !picture.histograms[0].contains(&0)
    );
    editor.click(&format!("{:.1}% clips", 100.0 * picture.clipped));
    let image = image(&editor);
    let [left, right] = [10, image.size[0] - 10].map(|column| image.pixels[column]);
    assert!(left.r() == left.g() && right.r() > 2 * right.g());
}

#[test]
fn time_plays_pauses_and_scrubs_and_z_slices() {
    let mut editor = showing("", "Perlin(dimensions: 3)");
    editor.select("node");
    assert_eq!(editor.app().view.viewer.time, 0.0);
    editor.harness.state_mut().view.viewer.is_playing = false;
    editor.click("animate");
    editor.harness.key_press(Key::K);
    editor.wait_until(|editor| editor.app().view.viewer.time > 0.5);
    editor.key(Key::K);
    editor.assert_preview_shows(editor.graph(), "out");
    editor.fill_in("time", "2.5");
    assert_eq!(editor.app().view.viewer.time, 2.5);
    editor.assert_preview_shows(editor.graph(), "out");

    let before = image(&editor);
    editor.fill_in("z", "0.4");
    assert!(image(&editor) != before);
}

#[test]
fn the_3d_view_uses_every_map_on_every_shape_and_orbits() {
    let outputs = r##""color": Output(value: "#d02010"), "height": Output(value: Link("hills")),
        "normal": Output(value: Link("bumps")), "roughness": Output(value: Link("gloss"))"##
        .replace(r##""#d02010""##, r#"Link("red")"#);
    let nodes = r##""red": Param(value: "#d02010"), "gloss": Param(value: 0.9), "tall": Param(value: 2), "deep": Param(value: 0.1),
        "hills": Perlin(frequency: Link("tall")), "grain": Perlin(frequency: 9), "bumps": NormalMap(height: Link("grain"), depth: Link("deep"))"##;
    let mut editor = Editor::on(&format!("(nodes: {{{nodes}, {outputs}}})"));
    editor.click("3D");
    let first = image(&editor);
    let middle = first.pixels[first.size[1] / 2 * first.size[0] + first.size[0] / 2];
    assert!(
        middle.r() > 100 && middle.r() > 2 * middle.g() && first.pixels[0] == Color32::TRANSPARENT,
        "{middle:?}"
    );

    let mut seen = vec![first];
    let mut assert_new = |editor: &Editor, change: &str| {
        assert!(!seen.contains(&image(editor)), "{change}");
        seen.push(image(editor));
    };
    for (param, value) in [("gloss", "0.2"), ("tall", "5"), ("deep", "0.3"), ("relief", "0.4")] {
        editor.fill_in(param, value);
        assert_new(&editor, param);
    }
    for shape in ["Plane", "Cube"] {
        editor.click(shape);
        assert_new(&editor, shape);
    }
    let center = editor.rect("Picture").center();
    editor.drag(center, center + vec2(40.0, 10.0));
    assert_new(&editor, "orbit");
}

#[test]
fn badges_switch_tiling_on_and_point_at_what_breaks_it() {
    let mut editor =
        Editor::on(&CHAIN.replace("Unknown(a: 1)", "Position()").replace("4.0", r#"Link("odd")"#));
    editor.click("Tiles");
    editor.click("~ Tiles");
    assert_eq!(editor.app().view.selection, ["odd"]);
    editor.hover(editor.header("odd"));
    editor.key(Key::Delete);
    editor.click("Loops");
    assert!(editor.shows("✔ Tiles") && editor.shows("✔ Loops"));
}

#[test]
fn a_variation_gives_its_seed_and_the_shader_can_be_copied() {
    let mut editor = Editor::on(CHAIN);
    editor.click("Variations");
    editor.click("Seed 4");
    assert_eq!(editor.contents().settings().seed, 4);
    editor.click("Shader");
    editor.click("Copy the WGSL");
    assert!(editor.copied.contains("params.seed = 4u;") && editor.shows("struct GraphParams"));
}

#[test]
fn a_heavy_graph_starts_coarse_and_is_dropped_for_the_next_picture() {
    let heavy = r#""a": Octaves(source: Link("noise"), count: 24, lacunarity: 1.1),
        "b": Octaves(source: Link("a"), count: 24, lacunarity: 1.1), "odd": Octaves(source: Link("b"), count: 24, lacunarity: 1.1)"#;
    let text = CHAIN
        .replace(r#""odd": Unknown(a: 1)"#, heavy)
        .replace(r#""odd": (0, 300)"#, r#""odd": (0, 300), "a": (150, 300), "b": (300, 300)"#);
    let mut editor = Editor::on(&text);
    editor.harness.state_mut().view.select(vec!["odd".to_owned()]);
    editor.step();
    assert!(editor.app().derived.preview.texture.is_some(), "the last picture stays up");
    editor.wait_until(|editor| editor.app().derived.preview.drawn.pipelines_built == 2);
    assert!(editor.app().derived.preview.drawn.is_coarse && image(&editor).size[0] < 300);
    editor.select("out");
    editor.assert_preview_shows(editor.graph(), "out");
}

#[test]
fn a_lost_device_is_replaced_and_loses_no_work() {
    let mut editor = Editor::on(CHAIN);
    editor.select("noise");
    editor.fill_in("frequency", "6");
    let lost = editor.app().derived.preview.drawn.device.clone().unwrap();
    lost.destroy();
    editor.fill_in("frequency", "7");
    editor.assert_has(&["frequency: 7"]);
    editor.assert_preview_shows(editor.graph(), "out");
    assert!(editor.app().derived.preview.drawn.device.is_some());
}

#[test]
fn an_idle_editor_draws_nothing() {
    let mut editor = Editor::on(CHAIN);
    editor.select("noise");
    editor.click("Roll another seed");
    editor.click_at(editor.near("out", vec2(0.0, 300.0)), PointerButton::Primary, 1);
    (0..40).for_each(|_| editor.step());
    let viewport = editor.harness.output().viewport_output.values().next().unwrap();
    assert_eq!(viewport.repaint_delay, std::time::Duration::MAX, "{:?}", editor.harness.ctx.repaint_causes());
}

#[test]
fn the_space_is_a_setting_and_a_sphere_shows_as_its_map() {
    let mut editor = showing("size: 64", "Perlin()");
    let flat = image(&editor);
    editor.click("space");
    editor.click("Sphere");
    editor.assert_has(&["space: Sphere"]);
    let picture = editor.app().derived.preview.drawn.picture.clone().unwrap();
    let [width, height] = picture.values.size;
    let mut map = vec![0.0; width * height];
    editor.graph().compile_for_size("out", [width as u32, height as u32]).unwrap().fill(0.0, &mut map);
    assert!(
        width == 2 * height && map.iter().zip(&picture.values.numbers).all(|(a, b)| (a - b).abs() < 1e-3)
    );

    editor.click("space");
    editor.click("Auto");
    assert!(editor.graph().problems().is_empty() && image(&editor) == flat);
}

#[test]
fn a_thumbnail_has_no_detail_finer_than_its_own_pixels() {
    // Stripes that are exactly one pixel of a thumbnail apart, and so level when measured over one.
    let nodes = r#""lines": Bands(count: 128, distortion: 0, phase: 0.25), "bumps": NormalMap(height: Link("lines"))"#;
    let mut editor = Editor::on(&format!(r#"(settings: (size: 4096), nodes: {{{nodes}}})"#));
    let app = editor.harness.state_mut();
    let port = app.scope.contents().find("bumps").unwrap().first_port();
    let bumps = ThumbnailSource::Node(app.scope.subject(port.id()));
    let first_pixel = &app.derived.thumbnails.get("probe".into(), &bumps).unwrap().value;
    assert!((first_pixel[0] - 0.5).abs() < 0.01, "{first_pixel:?}");
}

#[test]
fn a_seam_that_is_not_proved_away_is_measured() {
    let mut editor = showing("tile: true", "RadialRamp()");
    assert!(editor.shows("~ Tiles") && !editor.shows("1 problem"));
    editor.select("node");
    editor.fill_in("center", "0.8");
    assert!(editor.shows("✖ Tiles") && editor.shows("1 problem"));
}

#[test]
fn the_3d_view_wraps_a_spheres_map_round_it_once() {
    // Green on one side of the globe and red on the other, whose border is a great circle.
    let halves = r##""at": Position(), "side": Compare(a: Link("at", "z"), b: 0, then: "#00ff00", otherwise: "#ff0000")"##;
    let mut editor = Editor::on(&format!(
        r#"(settings: (space: Sphere), nodes: {{{halves}, "color": Output(value: Link("side"))}})"#
    ));
    editor.harness.state_mut().view.viewer.orbit.yaw = 0.0;
    editor.click("3D");
    let globe = image(&editor);
    let equator = &globe.pixels[globe.size[1] / 2 * globe.size[0]..][..globe.size[0]];
    assert!(
        equator.iter().any(|pixel| pixel.r() > 100) && equator.iter().all(|pixel| pixel.g() <= pixel.r())
    );
}
