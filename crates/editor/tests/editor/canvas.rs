use eframe::egui::{Event, Key, PointerButton, vec2};
use graph_eval::Graph;
use graph_eval::authoring::Contents;

use crate::driver::{BOTH, CHAIN, CONTROL, Editor, pictures};

pub const LEVELLED: &str = r#"(
    nodes: {
        "noise": ValueNoise(frequency: 4.0),
        "tone": Invert(value: Link("noise")),
        "out": Output(value: Link("tone")),
    },
    layout: {"noise": (0, 0), "tone": (250, 0), "out": (500, 0)},
)
"#;

#[test]
fn coloured_turbulence_can_be_built_saved_and_undone() {
    let mut editor = Editor::on(CHAIN);
    editor.add("turb", editor.near("odd", vec2(170.0, 0.0)));
    editor.click_at(editor.near("odd", vec2(340.0, 0.0)), PointerButton::Secondary, 1);
    editor.enter("ramp");
    for (from, to) in [("noise", "turbulence"), ("turbulence", "colorize"), ("colorize", "out")] {
        editor.wire(from, to);
    }
    editor.select("out");
    editor.keys(CONTROL, Key::S);

    let saved = Graph::load(editor.path("graph.ron")).unwrap();
    assert_eq!(saved.text(), editor.text());
    editor.assert_has(&[
        "// Kept.",
        "Unknown(a: 1)",
        r#"Turbulence(source: Link("noise"))"#,
        r#"Colorize(value: Link("turbulence"))"#,
    ]);
    editor.assert_preview_shows(&saved, "out");
    (0..5).for_each(|_| editor.keys(CONTROL, Key::Z));
    assert_eq!(editor.text(), CHAIN);
    (0..5).for_each(|_| editor.keys(BOTH, Key::Z));
    assert_eq!(editor.text(), saved.text());
}

#[test]
fn the_search_knows_aliases_and_forgives_missing_letters() {
    let mut editor = Editor::on(CHAIN);
    for (query, kind) in
        [("fbm", "Octaves"), ("voronoi", "Cellular"), ("nrml map", "NormalMap"), ("KALEI", "Kaleidoscope")]
    {
        editor.click_at(editor.near("odd", vec2(-20.0, -40.0)), PointerButton::Primary, 1);
        editor.key(Key::Space);
        editor.enter(query);
        editor.assert_has(&[&format!("{kind}()")]);
    }
}

#[test]
fn a_wire_dropped_on_the_canvas_adds_a_wired_node() {
    let mut editor = Editor::on(CHAIN);
    editor.drag(editor.pin("noise", "color", false), editor.near("odd", vec2(220.0, 100.0)));
    editor.enter("warp");
    editor.drag(editor.pin("warp", "by", true), editor.near("odd", vec2(170.0, -50.0)));
    editor.enter("curl");
    editor.drag(editor.pin("warp", "value", false), editor.near("warp", vec2(220.0, 100.0)));
    editor.enter("output");
    editor.enter("bent");
    editor.assert_has(&[
        r#""bent": Output(value: Link("warp"))"#,
        r#"Warp(source: Link("noise", "color"), by: Link("curl"))"#,
    ]);
}

#[test]
fn the_library_adds_by_click_and_by_drag() {
    let mut editor = Editor::on(CHAIN);
    editor.click("Add Perlin");
    editor.fill_in("Search the Library", "zzzz");
    assert!(editor.shows("No node goes by that name"));
    editor.fill_in("Search the Library", "fbm");
    editor.drag(
        editor.rect("Add Octaves").center(),
        editor.pin("noise", "value", false).lerp(editor.pin("out", "value", true), 0.5),
    );
    editor.assert_has(&[
        "Perlin()",
        r#"Octaves(source: Link("noise"))"#,
        r#"Output(value: Link("octaves"))"#,
    ]);
}

#[test]
fn a_node_drops_into_a_wire_and_leaves_it_whole() {
    let mut editor = Editor::on(CHAIN);
    editor.add("invert", editor.near("odd", vec2(250.0, 0.0)));
    editor.drag(editor.header("invert"), editor.near("noise", vec2(310.0, 50.0)));
    editor.assert_has(&[r#"Invert(value: Link("noise"))"#, r#"Output(value: Link("invert"))"#]);
    editor.keys(CONTROL, Key::Delete);
    assert_eq!(editor.text(), CHAIN);
}

#[test]
fn wires_are_picked_up_moved_unplugged_and_rerouted() {
    let mut editor = Editor::on(LEVELLED);
    editor.drag(editor.pin("tone", "value", true), editor.pin("out", "value", true));
    editor.assert_has(&["Invert()", r#"Output(value: Link("noise"))"#]);
    editor.keys(CONTROL, Key::Z);
    assert_eq!(editor.text(), LEVELLED);

    let middle = editor.pin("noise", "value", false).lerp(editor.pin("tone", "value", true), 0.5);
    editor.click_at(middle, PointerButton::Primary, 2);
    editor.assert_has(&[r#"Reroute(value: Link("noise"))"#, r#"Invert(value: Link("reroute"))"#]);
    editor.drag(editor.pin("out", "value", true), editor.near("out", vec2(-60.0, 280.0)));
    editor.assert_has(&["Output()"]);
}

#[test]
fn a_card_unfolds_its_other_inputs_under_a_wire() {
    let mut editor = Editor::on(&CHAIN.replace("Unknown(a: 1)", "Param(value: 3)"));
    editor.hold(editor.pin("odd", "value", false), editor.header("noise"));
    let frequency = editor.pin("noise", "frequency", true);
    editor.hover(frequency);
    editor.button(frequency, PointerButton::Primary, false);
    editor.assert_has(&[r#"ValueNoise(frequency: Link("odd"))"#]);
}

#[test]
fn a_cycle_is_refused_from_a_wire_and_located_from_a_paste_or_a_file() {
    let mut editor = Editor::on(LEVELLED);
    editor.drag(editor.pin("tone", "value", false), editor.pin("noise", "frequency", true));
    assert!(editor.text() == LEVELLED && editor.shows("would make a cycle"));

    let knot = r#""a": Invert(value: Link("b")), "b": Invert(value: Link("a")),"#;
    editor.send(Event::Paste(knot.to_owned()));
    editor.click("1 problem");
    assert!(editor.shows("cycle") && editor.shows(&format!("line {}", editor.graph().problems()[0].line)));
    editor.send(Event::Paste(String::new()));
    editor.send(Event::Paste("not a graph".to_owned()));
    assert!(editor.shows("holds no nodes: 1:1"));

    assert!(Editor::on(&format!("(nodes: {{{knot}}})")).shows("1 problem"));
    assert!(Editor::on("").shows("Line 1: the file is empty"));
}

#[test]
fn nodes_move_and_are_deleted_only_from_over_the_canvas() {
    let mut editor = Editor::on(CHAIN);
    editor.drag(editor.header("odd"), editor.header("odd") + vec2(200.0, 40.0));
    assert_eq!(editor.contents().find("odd").unwrap().position(), Some([200.0, 340.0]));
    editor.hover(editor.rect("Picture").center());
    editor.key(Key::Delete);
    editor.assert_has(&["odd"]);
    editor.hover(editor.header("odd"));
    editor.key(Key::Delete);
    assert!(!editor.text().contains("odd"));
}

#[test]
fn a_boxed_selection_is_duplicated_and_copied_to_another_window() {
    let mut editor = Editor::on(LEVELLED);
    editor.select_between("noise", "tone");
    editor.send(Event::Copy);
    editor.select("out");
    editor.select("tone");
    editor.keys(CONTROL, Key::D);
    editor.assert_has(&[r#""tone 2": Invert(value: Link("noise"))"#]);

    let mut other = Editor::on(CHAIN);
    other.send(Event::Paste(format!("```ron\r\n{}```", editor.copied.replace('\n', "\r\n"))));
    other.assert_has(&[
        r#""noise 2": ValueNoise(frequency: 4.0)"#,
        r#""tone": Invert(value: Link("noise 2"))"#,
    ]);
    assert_eq!(other.app().tab.view.selection, ["noise 2", "tone"]);
}

#[test]
fn a_node_is_renamed_and_bypassed() {
    let mut editor = Editor::on(LEVELLED);
    editor.select("tone");
    editor.key(Key::F2);
    editor.send(Event::Text("négatif".to_owned()));
    editor.key(Key::Enter);
    editor.click_at(editor.header("négatif"), PointerButton::Secondary, 1);
    editor.click("Bypass M");
    editor.assert_has(&[r#"Output(value: Link("négatif"))"#, "bypass: true"]);
    let plain = Graph::parse(CHAIN).unwrap();
    editor.assert_preview_shows(&plain, "out");
    assert_eq!(pictures(editor.graph()), pictures(&plain));
    editor.key(Key::M);
    assert!(!editor.text().contains("bypass"));
}

#[test]
fn a_frame_has_a_title_and_takes_its_nodes_along() {
    let mut editor = Editor::on(LEVELLED);
    editor.select_between("noise", "tone");
    editor.keys(CONTROL, Key::J);
    editor.enter("Base");
    let title = editor.near("noise", vec2(100.0, -30.0));
    editor.drag(title, title + vec2(0.0, -100.0));
    let places =
        ["noise", "tone", "out"].map(|name| editor.contents().find(name).unwrap().position().unwrap()[1]);
    assert_eq!(places, [-100.0, -100.0, 0.0]);

    editor.hover(editor.near("out", vec2(-200.0, 220.0)));
    editor.key(Key::N);
    editor.enter("To do");
    editor.click("Text");
    editor.send(Event::Text("More \"moss\"".to_owned()));
    editor.click("Picture");
    let notes = Contents::of(&Graph::parse(&editor.text()).unwrap()).notes().to_vec();
    assert_eq!([&*notes[0].title, &notes[1].title, &notes[1].text], ["Base", "To do", "More \"moss\""]);
}

#[test]
fn thumbnails_are_drawn_only_when_on_screen_and_out_of_date() {
    let mut editor = Editor::on(
        &LEVELLED
            .replace(r#""out": ("#, r#""far": (0, 3000), "out": ("#)
            .replace(r#""out": O"#, r#""far": Cellular(), "out": O"#),
    );
    editor.hover(editor.header("tone"));
    editor.send(Event::Zoom(8.0));
    let drawn = |editor: &Editor| editor.app().derived.thumbnails.drawn_count;
    let before = drawn(&editor);
    editor.drag(editor.header("tone"), editor.header("tone") + vec2(0.0, 30.0));
    assert_eq!(drawn(&editor), before);
    editor.click_at(editor.near("tone", vec2(0.0, 260.0)), PointerButton::Primary, 1);
    editor.click("Roll another seed");
    assert_eq!(drawn(&editor), before + 3);
    editor.keys(CONTROL, Key::Z);
    assert_eq!(drawn(&editor), before + 3);
}

#[test]
fn a_pinch_zooms_alike_over_a_node_and_beside_it() {
    let mut editor = Editor::on(LEVELLED);
    let width = |editor: &Editor| editor.header("out").x - editor.header("noise").x;
    for offset in [vec2(50.0, 60.0), vec2(50.0, -90.0)] {
        let before = width(&editor);
        editor.hover(editor.near("tone", offset));
        editor.send(Event::Zoom(0.5));
        assert!((width(&editor) / before - 0.5).abs() < 0.01);
    }
}

#[test]
fn a_chain_of_9000_nodes_that_share_a_param_opens_in_columns() {
    let link = |index| format!("\"n{}\": Mix(a: Link(\"n{index}\"), factor: Link(\"p\")),\n", index + 1);
    let links: String = (0..9000).map(link).collect();
    let ends = r#""p": Param(value: 0), "n0": Perlin(), "out": Output(value: Link("n9000"))"#;
    let editor = Editor::on(&format!("(nodes: {{{links} {ends}}})"));
    let areas =
        ["p", "n1", "n2", "n9000", "out"].map(|name| editor.app().tab.view.canvas.card_area(name).unwrap());
    assert!(areas.windows(2).all(|pair| pair[0].right() < pair[1].left()), "{areas:?}");
    editor.assert_preview_shows(editor.graph(), "out");
}

#[test]
fn names_in_other_scripts_get_a_font_from_the_system() {
    let has_letters = |editor: Editor| {
        let font = eframe::egui::FontId::proportional(12.0);
        editor.harness.ctx.fonts_mut(|fonts| fonts.has_glyphs(&font, "高さ"))
    };
    assert!(!has_letters(Editor::on(CHAIN)) && has_letters(Editor::on(&CHAIN.replace("noise", "高さ"))));
}
