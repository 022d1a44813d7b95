use editor::app::{FILTERED, Launch};
use editor::derived::{Layout, Source};
use eframe::egui::{Color32, Event, Id, Key, PointerButton, vec2};
use graph_eval::Graph;

use crate::driver::{CHAIN, Editor};

pub fn showing(settings: &str, node: &str) -> Editor {
    Editor::on(&format!(
        r#"(settings: ({settings}), nodes: {{"node": {node}, "out": Output(value: Link("node"))}})"#
    ))
}

#[test]
fn an_example_is_drawn_by_the_gpu_and_follows_the_selection_unless_pinned() {
    let mut editor = Editor::launch(
        tempfile::tempdir().unwrap(),
        Launch { graph: Some("marble".into()), ..Launch::default() },
    );
    let marble = Graph::example("marble").unwrap();
    assert_eq!(editor.app().derived.pictures.pipelines_built(), 1);
    editor.assert_preview_shows(&marble, "color");
    editor.select("veins");
    editor.assert_preview_shows(&marble, "height");
    editor.key(Key::P);
    editor.select("cells");
    editor.assert_preview_shows(&marble, "height");
    assert!(!editor.app().tab.document.has_changes());
}

#[test]
fn any_port_and_any_channel_can_be_shown() {
    let mut editor = Editor::on(CHAIN);
    editor.select("noise");
    editor.click("Port");
    editor.click("color");
    let colored = editor.image();
    editor.assert_preview_shows(
        &Graph::parse(&CHAIN.replace(r#"Link("noise")"#, r#"Link("noise", "color")"#)).unwrap(),
        "out",
    );
    editor.click("Show G alone");
    assert!(
        editor
            .image()
            .pixels
            .iter()
            .zip(&colored.pixels)
            .all(|(grey, color)| *grey == Color32::from_gray(color.g()))
    );
}

#[test]
fn only_a_view_that_is_zoomed_out_shows_fine_noise_as_its_mean() {
    let mut editor = showing("size: 2048", "Perlin(frequency: 1500)");
    let filtered = |editor: &Editor| editor.app().derived.pictures.slot(Id::new(FILTERED))?.screen.clone();
    assert!(filtered(&editor).is_none());
    editor.hover(editor.rect("Picture").center());
    editor.send(Event::Zoom(0.5));
    editor.wait_until(|editor| filtered(editor).is_some());
    let shown = editor.pixels_of(&filtered(&editor).unwrap().1);
    assert!(shown.pixels.iter().all(|pixel| pixel.r().abs_diff(128) <= 1));
    assert!(editor.values().0.iter().any(|&value| value > 0.8));
}

#[test]
fn zooming_and_panning_evaluate_anew_and_the_pointer_reads_the_value() {
    let mut editor = showing("", "Position()");
    let middle = editor.rect("Picture").center();
    editor.hover(middle);
    editor.send(Event::Zoom(64.0));
    editor.drag(middle, middle - vec2(100.0, 0.0));
    let (values, [width, _]) = editor.values();
    let xs = &values[..width];
    assert!(xs.len() >= 300 && xs.is_sorted_by(|a, b| a < b) && xs[xs.len() - 1] - xs[0] < 0.03);
    let layout = editor.preview().picture.as_ref().unwrap().framing.layout;
    assert!(matches!(layout, Layout::Window { window, .. } if window.center().x > 0.503));
    assert!(editor.shows("0.500  0.500  0.000"));
}

#[test]
fn the_tiling_view_lays_nine_copies_side_by_side() {
    let mut editor = showing("", "Position()");
    editor.click("3×3");
    let image = editor.image();
    let seams = image.pixels[..image.size[0]].windows(2).filter(|pair| pair[1].r() < pair[0].r());
    assert_eq!(seams.count(), 2);
}

#[test]
fn the_histogram_counts_levels_and_clipping_is_marked() {
    let nodes = r#""at": Position(), "x": Split(value: Link("at")), "wide": Math(a: Link("x"), b: 2, operation: Multiply)"#;
    let mut editor = Editor::on(&format!(r#"(nodes: {{{nodes}, "out": Output(value: Link("wide"))}})"#));
    let measures = editor.preview().measures.clone().unwrap();
    let total: u32 = measures.levels[0].iter().sum();
    assert!(
        (measures.levels[0][63] as f32 / total as f32 - 0.5).abs() < 0.02 && !measures.levels[0].contains(&0)
    );
    editor.click(&format!("{:.1}% clips", 100.0 * measures.clipped(None)));
    let image = editor.image();
    let [left, right] = [10, image.size[0] - 10].map(|column| image.pixels[column]);
    assert!(left.r() == left.g() && right.r() > 2 * right.g());
}

#[test]
fn time_plays_pauses_and_scrubs_and_z_slices() {
    let mut editor = showing("", "Perlin(dimensions: 3)");
    editor.select("node");
    assert_eq!(editor.app().tab.view.viewer.time, 0.0);
    editor.harness.state_mut().tab.view.viewer.is_playing = false;
    editor.click("Animate");
    editor.harness.key_press(Key::K);
    editor.wait_until(|editor| editor.app().tab.view.viewer.time > 0.5);
    editor.key(Key::K);
    editor.assert_preview_shows(editor.graph(), "out");
    editor.fill_in("Time", "2.5");
    assert_eq!(editor.app().tab.view.viewer.time, 2.5);
    editor.assert_preview_shows(editor.graph(), "out");

    let before = editor.image();
    editor.fill_in("Slice", "0.4");
    assert!(editor.image() != before);
}

#[test]
fn badges_switch_tiling_on_and_point_at_what_breaks_it() {
    let mut editor =
        Editor::on(&CHAIN.replace("Unknown(a: 1)", "Position()").replace("4.0", r#"Link("odd")"#));
    editor.click("Tiles");
    editor.click("~ Tiles");
    assert_eq!(editor.app().tab.view.selection, ["odd"]);
    editor.hover(editor.header("odd"));
    editor.key(Key::Delete);
    editor.click("Loops");
    assert!(editor.shows("✔ Tiles") && editor.shows("✔ Loops"));
}

#[test]
fn a_variation_gives_its_seed_and_the_shader_can_be_copied() {
    let mut editor = Editor::on(CHAIN);
    editor.click("Variations");
    editor.click("Variation 4");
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
    editor.harness.state_mut().tab.view.select(vec!["odd".to_owned()]);
    editor.step();
    assert!(editor.preview().screen.is_some(), "the last picture stays up");
    editor.wait_until(|editor| editor.preview().picture.as_ref().unwrap().is_coarse);
    assert!(editor.app().derived.pictures.pipelines_built() == 2 && editor.image().size[0] < 300);
    editor.select("out");
    editor.assert_preview_shows(editor.graph(), "out");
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
    let flat = editor.image();
    editor.click("Space");
    editor.click("Sphere");
    editor.assert_has(&["space: Sphere"]);
    let (values, [width, height]) = editor.values();
    let mut map = vec![0.0; width * height];
    editor.graph().compile_for_size("out", [width as u32, height as u32]).unwrap().fill(0.0, &mut map);
    assert!(width == 2 * height && map.iter().zip(&values).all(|(a, b)| (a - b).abs() < 1e-3));

    editor.click("Space");
    editor.click("Auto");
    assert!(editor.graph().problems().is_empty() && editor.image() == flat);
}

#[test]
fn a_seam_that_is_not_proved_away_is_measured() {
    let mut editor = showing("tile: true", "RadialRamp()");
    assert!(editor.shows("~ Tiles") && !editor.shows("1 problem"));
    editor.select("node");
    editor.fill_in("Center x", "0.8");
    assert!(editor.shows("✖ Tiles") && editor.shows("1 problem"));
}

fn thumbnail_of(editor: &mut Editor, node: &str) -> (eframe::egui::ColorImage, Vec<f32>) {
    let app = editor.harness.state_mut();
    let source =
        Source::Node(app.tab.scope.subject(app.tab.scope.contents().find(node).unwrap().first_port().id()));
    let thumbnail = app.derived.thumbnails.still("probe".into(), &source).unwrap();
    let (texture, value) = (thumbnail.texture.clone().unwrap(), thumbnail.value.clone());
    (editor.pixels_of(&texture), value)
}

#[test]
fn a_thumbnail_has_its_pictures_shape_and_no_detail_finer_than_its_own_pixels() {
    // Stripes that are exactly one pixel of a thumbnail apart, and so level when measured over one.
    let nodes =
        r#""lines": Bands(count: 64, distortion: 0, phase: 0.25), "bumps": NormalMap(height: Link("lines"))"#;
    let mut editor = Editor::on(&format!(r#"(settings: (size: (4096, 2048)), nodes: {{{nodes}}})"#));
    let (image, first_pixel) = thumbnail_of(&mut editor, "bumps");
    assert!(image.size == [128, 64] && (first_pixel[0] - 0.5).abs() < 0.01, "{first_pixel:?}");
}

#[test]
fn a_thumbnail_that_moves_is_played_by_the_gpu() {
    let mut editor = Editor::on(CHAIN);
    editor.harness.state_mut().tab.view.viewer.is_playing = false;
    std::fs::write(editor.path("graph.ron"), CHAIN.replace("Unknown(a: 1)", "Perlin(animate: true)"))
        .unwrap();
    editor.wait_until(|editor| editor.text().contains("animate"));
    editor.settle();
    let before = thumbnail_of(&mut editor, "odd").0;
    assert_eq!(editor.app().derived.thumbnails.pipelines_built(), 0);

    editor.fill_in("Time", "1.5");
    let (after, mut expected) = (thumbnail_of(&mut editor, "odd").0, vec![0.0; 128 * 128]);
    let moving = Graph::parse(&editor.text().replace(r#"Link("noise")"#, r#"Link("odd")"#)).unwrap();
    moving.compile_for_size("out", [64; 2]).unwrap().fill(1.5, &mut expected[..64 * 64]);
    assert!(after != before && editor.app().derived.thumbnails.pipelines_built() == 1);
    assert!((f32::from(after[(40, 40)].r()) / 255.0 - expected[20 * 64 + 20]).abs() < 0.04);
}

#[test]
fn the_cpu_and_the_gpu_show_every_type_as_its_file_has_it() {
    let clear = r##""clear": Colorize(value: Link("noise"), stops: [(0.2, "#ff802000"), (0.8, "#1040ff")])"##;
    for source in [r#""noise""#, r#""noise", "color""#, r#""clear""#, r#""flow""#] {
        let text = format!(
            r#"(nodes: {{"noise": Perlin(), "flow": Curl(), {clear}, "out": Output(value: Link({source}))}})"#
        );
        for on_gpu in [true, false] {
            let mut editor = Editor::on(CHAIN);
            editor.app().derived.graphics.set_evaluates(on_gpu);
            std::fs::write(editor.path("graph.ron"), &text).unwrap();
            editor.wait_until(|editor| editor.text() == text);
            editor.settle();
            assert_eq!(editor.app().derived.pictures.pipelines_built(), 1 + u32::from(on_gpu));
            editor.assert_preview_shows(editor.graph(), "out");
        }
    }
}

#[test]
fn the_gpu_draws_what_follows_a_filter_and_an_edit_there_bakes_nothing() {
    let nodes = r#""noise": Perlin(frequency: 9), "soft": Blur(source: Link("noise")),
        "more": Math(operation: Multiply, a: Link("soft"), b: 0.5), "out": Output(value: Link("more"))"#;
    for settings in ["tile: true", "tile: false"] {
        let mut editor = Editor::on(&format!("(settings: (size: 512, {settings}), nodes: {{{nodes}}})"));
        editor.assert_preview_shows(editor.graph(), "out");
        let baked = editor.graph().tiles_baked();
        let text = editor.text().replace("b: 0.5", "b: 0.9");
        std::fs::write(editor.path("graph.ron"), &text).unwrap();
        editor.wait_until(|editor| editor.text() == text);
        editor.settle();
        assert_eq!(editor.graph().tiles_baked(), baked);
        editor.assert_preview_shows(editor.graph(), "out");
        assert_eq!((editor.app().derived.pictures.pipelines_built(), editor.preview().missed), (1, None));
    }
}

#[test]
fn the_cpu_draws_again_what_the_gpu_lacked_a_tile_for() {
    // A few stray pixels read the filter from far away. No grid of every 16th pixel has both their x and their y.
    let nodes = r#""noise": Perlin(), "soft": Blur(source: Link("noise")),
        "stray": Formula(text: "vec2(0.5 + step(length(position.xy - vec2(0.317, 0.34)), 0.005), 0.5)"),
        "moved": Warp(source: Link("soft"), by: Link("stray"), strength: 3), "out": Output(value: Link("moved"))"#;
    let editor = Editor::on(&format!("(settings: (size: 256), nodes: {{{nodes}}})"));
    assert_eq!(editor.graph().problems(), []);
    assert!(editor.preview().missed.is_some());
    editor.assert_preview_shows(editor.graph(), "out");
}

#[test]
fn with_no_thread_a_drag_a_bake_thumbnails_and_the_3d_view_all_finish() {
    let folder = tempfile::tempdir().unwrap();
    let text = CHAIN.replace("Unknown(a: 1)", r#"Blur(source: Link("noise"))"#);
    std::fs::write(folder.path().join("graph.ron"), text).unwrap();
    let launch =
        Launch { graph: Some(folder.path().join("graph.ron")), has_no_threads: true, ..Launch::default() };
    let mut editor = Editor::launch(folder, launch);
    editor.select("noise");
    let slider = editor.rect("Frequency").center();
    editor.drag(slider, slider + vec2(30.0, 0.0));
    assert!(!editor.text().contains("4.0") && editor.app().derived.thumbnails.pipelines_built() > 0);
    editor.assert_preview_shows(editor.graph(), "out");
    let [sharp, soft] = ["noise", "odd"].map(|node| thumbnail_of(&mut editor, node).0);
    assert!(sharp != soft && crate::stage::difference(&sharp, &soft) < 8.0);
    editor.harness.state_mut().preferences.panels.reveal(editor::storage::Panel::Stage);
    editor.settle();
    assert!(editor.stage().pixels.iter().any(|pixel| pixel.a() == 255));
}

#[test]
fn signed_and_tiny_values_are_fitted_unless_they_are_an_outputs() {
    let nodes = r#""disc": Circle(), "gap": Reroute(value: Link("disc", "distance")),
        "faint": Math(operation: Multiply, a: Link("disc"), b: 0.002), "out": Output(value: Link("faint"))"#;
    let mut editor = Editor::on(&format!("(nodes: {{{nodes}}})"));
    let middle_and_corner = |editor: &mut Editor, node: &str| {
        editor.harness.state_mut().tab.view.select(vec![node.to_owned()]);
        editor.settle();
        let image = editor.image();
        [image[(image.width() / 2, image.height() / 2)], image[(0, 0)]]
    };
    let [inside, outside] = middle_and_corner(&mut editor, "gap");
    assert!(inside.b() > 200 && inside.b() > inside.r() && outside.r() > 200 && outside.r() > outside.b());
    assert_eq!(middle_and_corner(&mut editor, "faint"), [Color32::WHITE, Color32::BLACK]);
    assert_eq!(thumbnail_of(&mut editor, "faint").0[(64, 64)], Color32::WHITE);
    assert_eq!(middle_and_corner(&mut editor, "out")[0], Color32::from_gray(1));
    editor.click("Fit the range");
    assert_eq!(middle_and_corner(&mut editor, "out")[0], Color32::WHITE);
}

#[test]
fn the_wipe_keeps_the_picture_from_before_an_edit() {
    let mut editor = Editor::on(CHAIN);
    editor.select("noise");
    let before = editor.image();
    editor.click("A/B");
    editor.fill_in("Frequency", "9");
    let kept = editor.app().derived.pictures.slot("kept".into()).unwrap().screen.clone().unwrap().1;
    assert!(editor.pixels_of(&kept) == before && editor.image() != before);
    let (line, width) = (editor.rect("Wipe").center(), editor.rect("Picture").width());
    editor.drag(line, line + vec2(width / 4.0, 0.0));
    assert!((editor.app().tab.view.viewer.wipe.as_ref().unwrap().share - 0.75).abs() < 0.01);
}

#[test]
fn handles_on_the_picture_move_size_and_turn_a_node_or_the_param_that_feeds_it() {
    let mut editor = Editor::on(
        r#"(nodes: {"reach": Param(value: 0.35), "disc": Circle(radius: Link("reach")), "moved": Transform(source: Link("disc"))})"#,
    );
    let number = |editor: &Editor, node: &str, field: &str| match editor
        .contents()
        .find(node)
        .unwrap()
        .field(field)
        .unwrap()
        .value()
    {
        graph_eval::authoring::values::FieldValue::Literal(literal) => literal.components,
        other => panic!("{other:?}"),
    };
    for (node, handle, to, holder, field, expected) in [
        ("disc", "Center", [0.3, 0.6], "disc", "center", &[0.3, 0.6][..]),
        ("disc", "Radius", [0.5, 0.6], "reach", "value", &[0.2]),
        ("moved", "Offset", [0.6, 0.4], "moved", "offset", &[0.1, -0.1, 0.0]),
        ("moved", "Scale", [0.725, 0.9], "moved", "scale", &[0.5, 2.0, 1.0]),
        ("moved", "Rotation", [0.9, 0.4], "moved", "rotation", &[90.0]),
    ] {
        editor.select(node);
        let area = editor.rect("Picture");
        let to = area.center() + (eframe::egui::Vec2::from(to) - vec2(0.5, 0.5)) * area.size().min_elem();
        editor.drag(editor.rect(&format!("{handle} handle")).center(), to);
        let found = number(&editor, holder, field);
        assert!(
            found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 0.02 * b.abs().max(0.5)),
            "{handle}: {found:?}"
        );
    }
}

#[test]
fn variations_show_the_output_that_reads_the_selection_and_can_vary_params() {
    let nodes = r#""size": Param(value: 4, min: 1, max: 16), "cells": Cellular(frequency: Link("size")),
        "mask": Output(value: 1), "out": Output(value: Link("cells", "edge"))"#;
    let mut editor = Editor::on(&format!("(nodes: {{{nodes}}})"));
    editor.select("cells");
    editor.click("Variations");
    assert_eq!(editor.value_of("Varied output"), "out");
    editor.click_where("Seed", |area| area.top() < 120.0);
    editor.click("Variation 2");
    let size = editor.graph().params().next().unwrap().1[0];
    assert!(
        size != 4.0
            && size.fract() == 0.0
            && (1.0..=16.0).contains(&size)
            && editor.contents().settings().seed == 0
    );
}
