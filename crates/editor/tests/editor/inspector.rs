use eframe::egui::{Key, PointerButton, vec2};
use graph_eval::authoring::kinds;
use graph_eval::authoring::values::FieldValue;

use crate::driver::{CHAIN, CONTROL, Editor, pictures};

fn tinted() -> Editor {
    let ramp = r##"Colorize(value: Link("noise"), stops: [(0, "#000000"), (1, "#ffffff")])"##;
    Editor::on(
        &CHAIN
            .replace("Unknown(a: 1)", ramp)
            .replace(r#"Output(value: Link("noise"))"#, r#"Output(value: Link("odd"))"#),
    )
}

#[test]
fn two_hundred_changes_to_numbers_and_stops_build_no_pipeline_and_are_a_step_a_drag() {
    let mut editor = tinted();
    let original = editor.text();
    editor.click("Keep this node in the preview");
    let built = editor.app().derived.preview.drawn.pipelines_built;
    assert_eq!(built, 1);
    let mut texts = std::collections::HashSet::new();
    for (node, widget) in [("noise", "frequency"), ("odd", "Ramp")] {
        editor.select(node);
        let start = editor.rect(widget).left_center() + vec2(7.0, 0.0);
        editor.hold(start, start + vec2(9.0, 0.0));
        for step in 0..120 {
            editor.hover(start + vec2(10.0 + step as f32 * if node == "odd" { 2.0 } else { 1.25 }, 0.0));
            editor.wait_until(|editor| !editor.app().derived.preview.is_busy());
            texts.insert(editor.text());
        }
        editor.button(start, PointerButton::Primary, false);
    }
    editor.settle();
    assert!(texts.len() >= 200, "{}", texts.len());
    assert_eq!(editor.app().derived.preview.drawn.pipelines_built, built);
    editor.assert_preview_shows(editor.graph(), "out");
    assert_eq!(editor.text().lines().zip(original.lines()).filter(|(now, before)| now != before).count(), 2);
    (0..2).for_each(|_| editor.keys(CONTROL, Key::Z));
    assert_eq!(editor.text(), original);
}

#[test]
fn numbers_are_typed_reset_rolled_and_exposed() {
    let mut editor = Editor::on(CHAIN);
    editor.select("noise");
    editor.fill_in("frequency", "300.25");
    editor.assert_has(&["frequency: 300.25"]);
    editor.fill_in("frequency", "1e99");
    editor.assert_has(&["frequency: 300.25"]);
    editor.click("Roll another seed");
    editor.assert_has(&["seed: "]);
    editor.click("Reset seed");
    editor.fill_in("frequency", "7");
    editor.assert_has(&["ValueNoise(frequency: 7)"]);

    let before = pictures(editor.graph());
    editor.click("Turn frequency into a Param");
    assert_eq!(pictures(editor.graph()), before);
    editor.click_at(editor.near("out", vec2(0.0, 300.0)), PointerButton::Primary, 1);
    editor.fill_in("frequency", "9");
    assert_eq!(editor.graph().params().collect::<Vec<_>>(), [("frequency", &[9.0][..])]);
    editor.fill_in("width", "128");
    editor.assert_has(&["size: (128, 64)"]);
}

#[test]
fn a_ramp_takes_stops_hex_colours_and_presets() {
    let mut editor = tinted();
    editor.select("odd");
    editor.click("Ramp");
    editor.fill_in("Colour of the stop as hex", "FF8000");
    editor.assert_has(&[r##"[(0, "#000000"), (0.5, "#ff8000"), (1, "#ffffff")]"##]);
    editor.click("Remove the stop");
    assert!(!editor.text().contains("ff8000"));
    editor.menu("Presets", "Fire");
    editor.assert_has(&[r##"(0.5, "#d93a00")"##]);
}

#[test]
fn a_curve_takes_points() {
    let mut editor = Editor::on(&CHAIN.replace("Unknown(a: 1)", "Curve(points: [(0, 0), (1, 1)])"));
    editor.select("odd");
    let area = editor.rect("Curve").shrink(7.0);
    editor.click_at(area.lerp_inside(vec2(0.5, 0.25)), PointerButton::Primary, 1);
    editor.assert_has(&["[(0, 0), (0.5, 0.75), (1, 1)]"]);
}

#[test]
fn every_kind_can_be_inspected_without_being_changed() {
    let nodes: String =
        kinds::all().iter().map(|descriptor| format!("{0:?}: {0}(),", descriptor.kind)).collect();
    let mut editor = Editor::on(&format!("(nodes: {{{nodes}}})"));
    editor.click("Keep this node in the preview");
    let width = editor.rect("Picture").right() + 1.0;
    for descriptor in kinds::all() {
        editor.harness.state_mut().view.select(vec![descriptor.kind.to_owned()]);
        (0..2).for_each(|_| editor.step());
        assert!(editor.shows(descriptor.help), "{}", descriptor.kind);
        assert!(editor.rect(descriptor.help).right() <= width, "{} is too wide", descriptor.kind);
    }
    assert!(!editor.app().document.has_changes());
}

#[test]
fn a_broken_node_is_marked_while_the_rest_draws_and_mending_it_recovers() {
    let mut editor = Editor::on(&CHAIN.replace("Unknown(a: 1)", "Perlin(frequncy: 3)"));
    editor.assert_preview_shows(editor.graph(), "out");
    editor.click("1 problem");
    editor.click_at(editor.rect("Picture").left_bottom() + vec2(40.0, 100.0), PointerButton::Primary, 1);
    assert_eq!(editor.app().view.selection, ["odd"]);
    assert!(
        editor.app().derived.preview.drawn.failure.as_ref().unwrap().contains("did you mean `frequency`")
    );

    editor.key(Key::F2);
    editor.key(Key::Escape);
    editor.click("Remove frequncy");
    assert!(editor.graph().problems().is_empty() && editor.app().derived.preview.drawn.image.is_some());
}

#[test]
fn what_is_typed_counts_when_another_node_is_clicked() {
    let mut editor = Editor::on(CHAIN);
    for (widget, text, result) in
        [("frequency", "12", "frequency: 12"), ("Name of the node", "base", r#""base": ValueNoise"#)]
    {
        editor.select("noise");
        editor.click(widget);
        editor.keys(CONTROL, Key::A);
        editor.send(eframe::egui::Event::Text(text.to_owned()));
        editor.select("out");
        editor.assert_has(&[result]);
        assert_eq!(editor.app().view.selection, ["out"]);
    }
}

#[test]
fn dragging_a_curve_s_point_along_one_axis_keeps_the_other_even_outside_the_square() {
    let points = "Curve(points: [(-0.01, 0), (0.333, 0.75), (0.5, 1.01), (1.01, 1)])";
    let mut editor = Editor::on(&CHAIN.replace("Unknown(a: 1)", points));
    editor.select("odd");
    let area = editor.rect("Curve").shrink(7.0);
    for (from, by) in [
        ([0.0, 1.0], [0.0, -0.25]),
        ([0.333, 0.25], [0.0, 0.25]),
        ([0.5, 0.0], [0.25, 0.0]),
        ([1.0, 0.0], [0.0, 0.5]),
    ] {
        let from = area.lerp_inside(vec2(from[0], from[1]));
        editor.drag(from, from + vec2(by[0], by[1]) * area.size());
    }
    editor.assert_has(&["[(-0.01, 0.25), (0.333, 0.5), (0.75, 1.01), (1.01, 0.5)]"]);
}

#[test]
fn a_stop_outside_the_ramp_moves_only_as_far_as_it_is_dragged() {
    let ramp = r##"Colorize(stops: [(-0.5, "#000000"), (2, "#ffffff")])"##;
    let mut editor = Editor::on(&CHAIN.replace("Unknown(a: 1)", ramp));
    editor.select("odd");
    let strip = editor.rect("Ramp").shrink2(vec2(7.0, 0.0));
    editor.drag(strip.left_center(), strip.left_center() + vec2(0.0, 15.0));
    editor.drag(strip.right_center(), strip.center());
    editor.assert_has(&[r##"[(-0.5, "#000000"), (1.5, "#ffffff")]"##]);
}

#[test]
fn a_formula_with_a_fault_stays_in_its_box_until_it_is_mended() {
    let mut editor = Editor::on(&CHAIN.replace("Unknown(a: 1)", r#"Formula(a: Link("noise"))"#));
    editor.select("odd");
    editor.fill_in("text", "sine(a * 9)");
    assert!(editor.shows("did you mean `sin`?"));
    let field = editor.contents().find("odd").unwrap().field("text").unwrap();
    assert_eq!((field.value(), field.fault()), (FieldValue::Formula("sine(a * 9)"), Some(0..4)));
    editor.fill_in("text", "fract(a * 9)");
    editor.assert_has(&[r#"text: "fract(a * 9)""#]);
    assert_eq!(editor.graph().problems(), []);
}

#[test]
fn a_number_that_tiling_rounds_shows_what_it_runs_at() {
    let mut editor = Editor::on(&CHAIN.replace("size: 64", "size: 64, tile: true").replace("4.0", "1.3"));
    editor.select("noise");
    assert!(editor.shows("frequency of 1.3 runs at 2"));
    editor.fill_in("frequency", "3");
    assert!(!editor.shows("runs at"));
}

#[test]
fn params_show_their_help_and_fold_away_by_group() {
    let param = r#"Param(name: "wetness", group: "Weather", help: "How much it has rained.")"#;
    let mut editor = Editor::on(&CHAIN.replace("Unknown(a: 1)", param));
    editor.click_at(editor.near("out", vec2(0.0, 300.0)), PointerButton::Primary, 1);
    editor.hover(editor.rect("wetness").left_center() - vec2(85.0, 0.0));
    (0..120).for_each(|_| editor.step());
    assert!(editor.shows("How much it has rained."));
    editor.click("Weather");
    (0..30).for_each(|_| editor.step());
    assert!(!editor.shows("wetness"));
}
