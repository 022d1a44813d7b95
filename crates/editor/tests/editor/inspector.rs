use eframe::egui::{Color32, ColorImage, Event, Key, PointerButton, ViewportId, vec2};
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
    let built = editor.app().derived.pictures.pipelines_built();
    assert_eq!(built, 1);
    let mut texts = std::collections::HashSet::new();
    for (node, widget) in [("noise", "Frequency"), ("odd", "Ramp")] {
        editor.select(node);
        let start = editor.rect(widget).left_center() + vec2(7.0, 0.0);
        editor.hold(start, start + vec2(9.0, 0.0));
        for step in 0..120 {
            editor.hover(start + vec2(10.0 + step as f32 * if node == "odd" { 2.0 } else { 1.25 }, 0.0));
            editor.settle();
            texts.insert(editor.text());
        }
        editor.button(start, PointerButton::Primary, false);
    }
    editor.settle();
    assert!(texts.len() >= 200, "{}", texts.len());
    assert_eq!(editor.app().derived.pictures.pipelines_built(), built);
    editor.assert_preview_shows(editor.graph(), "out");
    assert_eq!(editor.text().lines().zip(original.lines()).filter(|(now, before)| now != before).count(), 2);
    (0..2).for_each(|_| editor.keys(CONTROL, Key::Z));
    assert_eq!(editor.text(), original);
}

#[test]
fn numbers_are_typed_reset_rolled_and_exposed() {
    let mut editor = Editor::on(CHAIN);
    editor.select("noise");
    editor.fill_in("Frequency", "300.25");
    editor.assert_has(&["frequency: 300.25"]);
    editor.fill_in("Frequency", "1e99");
    editor.assert_has(&["frequency: 300.25"]);
    editor.click("Roll another seed");
    editor.assert_has(&["seed: "]);
    editor.click("Reset Seed");
    editor.fill_in("Frequency", "7");
    editor.assert_has(&["ValueNoise(frequency: 7)"]);

    let before = pictures(editor.graph());
    editor.click("Turn Frequency into a Param");
    assert_eq!(pictures(editor.graph()), before);
    editor.click_at(editor.near("out", vec2(0.0, 300.0)), PointerButton::Primary, 1);
    editor.fill_in("Frequency", "9");
    assert_eq!(editor.graph().params().collect::<Vec<_>>(), [("frequency", &[9.0][..])]);
    editor.fill_in("Width", "128");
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
        editor.harness.state_mut().tab.view.select(vec![descriptor.kind.to_owned()]);
        (0..2).for_each(|_| editor.step());
        assert!(
            editor.rect(&descriptor.help.replace('`', "")).right() <= width,
            "{} is too wide",
            descriptor.kind
        );
    }
    assert!(!editor.app().tab.document.has_changes());
}

#[test]
fn a_broken_node_is_marked_while_the_rest_draws_and_mending_it_recovers() {
    let mut editor = Editor::on(&CHAIN.replace("Unknown(a: 1)", "Perlin(frequncy: 3)"));
    editor.assert_preview_shows(editor.graph(), "out");
    editor.click("1 problem");
    editor.click_at(editor.rect("Picture").left_bottom() + vec2(40.0, 100.0), PointerButton::Primary, 1);
    assert_eq!(editor.app().tab.view.selection, ["odd"]);
    assert!(editor.preview().failure().unwrap().contains("did you mean `frequency`"));

    editor.key(Key::F2);
    editor.key(Key::Escape);
    editor.click("Remove frequncy");
    assert!(editor.graph().problems().is_empty() && editor.preview().picture.is_some());
}

#[test]
fn what_is_typed_counts_when_another_node_is_clicked() {
    let mut editor = Editor::on(CHAIN);
    for (widget, text, result) in
        [("Frequency", "12", "frequency: 12"), ("Name of the node", "base", r#""base": ValueNoise"#)]
    {
        editor.select("noise");
        editor.click(widget);
        editor.keys(CONTROL, Key::A);
        editor.send(eframe::egui::Event::Text(text.to_owned()));
        editor.select("out");
        editor.assert_has(&[result]);
        assert_eq!(editor.app().tab.view.selection, ["out"]);
    }
}

#[test]
fn a_formula_with_a_fault_stays_in_its_box_until_it_is_mended() {
    let mut editor = Editor::on(&CHAIN.replace("Unknown(a: 1)", r#"Formula(a: Link("noise"))"#));
    editor.select("odd");
    editor.fill_in("Text", "sine(a * 9)");
    assert!(editor.shows("did you mean sin?"));
    let field = editor.contents().find("odd").unwrap().field("text").unwrap();
    assert_eq!(
        (field.value(), field.fault_in("sine(a * 9)").unwrap().span),
        (FieldValue::Formula("sine(a * 9)"), 0..4)
    );
    editor.fill_in("Text", "fract(a * 9)");
    editor.assert_has(&[r#"text: "fract(a * 9)""#]);
    assert_eq!(editor.graph().problems(), []);
}

#[test]
fn a_number_that_tiling_rounds_shows_what_it_runs_at() {
    let mut editor = Editor::on(&CHAIN.replace("size: 64", "size: 64, tile: true").replace("4.0", "1.3"));
    editor.select("noise");
    assert!(editor.shows("frequency of 1.3 runs at 2"));
    editor.fill_in("Frequency", "3");
    assert!(!editor.shows("runs at"));
}

#[test]
fn params_show_their_help_and_fold_away_by_group() {
    let param = r#"Param(name: "wetness", group: "Weather", help: "How much it has rained.")"#;
    let mut editor = Editor::on(&CHAIN.replace("Unknown(a: 1)", param));
    editor.click_at(editor.near("out", vec2(0.0, 300.0)), PointerButton::Primary, 1);
    editor.hover(editor.rect("Wetness").left_center() - vec2(85.0, 0.0));
    (0..120).for_each(|_| editor.step());
    assert!(editor.shows("How much it has rained."));
    editor.click("Weather");
    (0..30).for_each(|_| editor.step());
    assert!(!editor.shows("Wetness"));
}

#[test]
fn a_curve_fits_points_outside_the_square_and_takes_typed_numbers() {
    let mut editor =
        Editor::on(&CHAIN.replace("Unknown(a: 1)", "Curve(points: [(-1, 0), (0.333, 1.5), (1, 2)])"));
    editor.select("odd");
    let area = editor.rect("Curve").shrink(7.0);
    let from = area.lerp_inside(vec2(0.6665, 0.25));
    editor.drag(from, from + vec2(0.0, 0.5) * area.size());
    editor.assert_has(&["[(-1, 0), (0.333, 0.5), (1, 2)]"]);
    editor.fill_in("Out of the point", "-3");
    editor.fill_in("In of the point", "7");
    editor.assert_has(&["[(-1, 0), (1, -3), (1, 2)]"]);
}

#[test]
fn a_ramp_fits_stops_outside_0_to_1_and_one_can_be_dragged_past_another() {
    let ramp = r##"Colorize(stops: [(-0.5, "#000000"), (0.25, "#ff0000"), (2, "#ffffff")])"##;
    let mut editor = Editor::on(&CHAIN.replace("Unknown(a: 1)", ramp));
    editor.select("odd");
    let strip = editor.rect("Ramp").shrink2(vec2(7.0, 0.0));
    editor.drag(strip.left_center(), strip.center());
    editor.assert_has(&[r##"[(0.25, "#ff0000"), (0.75, "#000000"), (2, "#ffffff")]"##]);
}

#[test]
fn a_field_that_became_a_param_keeps_its_slider_and_the_param_keeps_the_picture() {
    let mut editor = tinted();
    editor.select("noise");
    editor.click("Turn Frequency into a Param");
    editor.fill_in("Frequency", "9");
    editor.assert_has(&["Param(value: 9", r#"frequency: Link("frequency")"#]);
    let noise = editor.image();
    editor.select("frequency");
    assert!(editor.image() == noise);
    editor.fill_in("Value", "5");
    assert!(
        editor.image() != noise && editor.image().pixels.iter().any(|pixel| pixel.r().abs_diff(128) > 60)
    );
}

#[test]
fn levels_has_handles_on_its_inputs_histogram_and_stretches_it_at_a_click() {
    let nodes = r#""ramp": LinearRamp(), "dull": Remap(value: Link("ramp"), to_min: 0.3, to_max: 0.6), "tone": Levels(value: Link("dull"))"#;
    let mut editor = Editor::on(&format!("(nodes: {{{nodes}}})"));
    editor.select("dull");
    assert!(editor.shows("From min"));
    editor.select("tone");
    let [black, white] = ["Black point", "White point"].map(|handle| editor.rect(handle).center());
    editor.drag(editor.rect("Midtones").center(), black.lerp(white, 0.25));
    editor.drag(white, black.lerp(white, 0.8));
    editor.assert_has(&["gamma: 2", "white: 0.8"]);
    editor.click("Auto");
    editor.assert_has(&["black: 0.30", "white: 0.599"]);
}

#[test]
fn the_colour_picker_has_hsv_and_an_eyedropper_and_leaves_the_ramp_in_view() {
    let mut editor = tinted();
    editor.harness.state_mut().preferences.panels = editor::storage::Panels::side_by_side();
    editor.key(Key::Home);
    editor.select("odd");
    editor.click("Colour of the stop");
    assert!(editor.rect("Saturation and value").top() > editor.rect("Ramp").bottom());
    for (name, number) in [("Hue", "210"), ("Saturation", "50"), ("Value", "80")] {
        let square = editor.rect("Saturation and value");
        editor.click_where(name, |area| area.top() >= square.top());
        editor.enter(number);
    }
    editor.assert_has(&[r##"(0, "#6699cc")"##]);

    editor.tap("Pick a colour from the window");
    let mut window = ColorImage::filled([1280, 720], Color32::BLACK);
    window[(400, 200)] = Color32::from_rgb(0x12, 0x34, 0x56);
    editor.send(Event::Screenshot {
        viewport_id: ViewportId::ROOT,
        user_data: Default::default(),
        image: window.into(),
    });
    editor.click_at([400.5, 200.5].into(), PointerButton::Primary, 1);
    editor.assert_has(&[r##"(0, "#123456")"##]);
    assert_eq!(editor.app().tab.view.selection, ["odd"]);
}

#[test]
fn a_formula_is_completed_and_checked_while_it_is_typed() {
    let mut editor = Editor::on(&CHAIN.replace("Unknown(a: 1)", "Formula()"));
    editor.select("odd");
    editor.click("Text");
    editor.keys(CONTROL, Key::A);
    editor.send(Event::Text("let wave = 2; smoo".to_owned()));
    editor.key(Key::Tab);
    editor.send(Event::Text("0, wa".to_owned()));
    editor.click("wave");
    editor.send(Event::Text(")".to_owned()));
    assert!(editor.shows("takes 3") && !editor.app().tab.document.has_changes());
    editor.key(Key::Backspace);
    editor.send(Event::Text(", a)".to_owned()));
    editor.key(Key::Enter);
    editor.assert_has(&[r#"text: "let wave = 2; smoothstep(0, wave, a)""#]);
}

#[test]
fn f1_shows_the_reference_of_the_selected_node() {
    let mut editor = Editor::on(CHAIN);
    editor.select("noise");
    editor.key(Key::F1);
    assert!(
        kinds::find("ValueNoise")
            .unwrap()
            .outputs
            .iter()
            .all(|port| editor.shows(&port.help.replace('`', "")))
    );
}
