//! Reading, finding and arranging the nodes of a graph.

use std::collections::HashSet;

use editor::view::canvas::board::Board;
use editor::view::canvas::notes;
use eframe::egui::{Event, Key, Modifiers, PointerButton, Rect, vec2};
use graph_eval::Graph;

use crate::canvas::LEVELLED;
use crate::driver::{CONTROL, Editor};

fn areas(editor: &Editor) -> Vec<(String, Rect)> {
    let area = |name: &str| (name.to_owned(), editor.app().tab.view.canvas.card_area(name).unwrap());
    editor.contents().nodes().map(|node| area(node.name())).collect()
}

#[track_caller]
fn assert_apart(editor: &Editor) {
    let areas = areas(editor);
    for (index, (name, area)) in areas.iter().enumerate() {
        assert_eq!(areas[..index].iter().find(|(_, other)| other.intersects(*area)), None, "{name}");
    }
}

fn is_in_view(editor: &Editor, node: &str) -> bool {
    let canvas = &editor.app().tab.view.canvas;
    let area = canvas.card_area(node).unwrap();
    [area.min, area.max].iter().all(|&corner| canvas.area().unwrap().contains(canvas.to_screen(corner)))
}

fn place(editor: &Editor, node: &str) -> [f32; 2] {
    editor.contents().find(node).unwrap().position().unwrap()
}

#[test]
fn a_card_says_what_its_node_does_and_with_which_values() {
    let editor = Editor::on(
        r#"(nodes: {"math 2": Math(operation: Multiply, b: 2.5), "levels": Levels(white: 0.8), "worn": Blend(mode: HardLight),
            "formula": Formula(text: "let q = a * 2; sin(q)"), "normal_map": NormalMap(convention: DirectX)})"#,
    );
    let board = Board::new(&editor.app().tab.scope, &HashSet::new());
    let texts =
        Vec::from_iter(board.cards.iter().map(|card| [&card.title, &card.subtitle, &card.key_values]));
    let expected = [
        ["Multiply", "", "b 2.5"],
        ["Levels", "", "white 0.8"],
        ["worn", "Hard light blend", ""],
        ["Formula", "sin(q)", ""],
        ["Normal map", "", "DirectX"],
    ];
    assert_eq!(texts, expected);
}

#[test]
fn tidying_puts_a_chain_in_order_and_framing_shows_it_all() {
    let mut editor = Editor::on(&LEVELLED.replace("(250, 0)", "(-900, 700)").replace("(500, 0)", "(-10, 5)"));
    editor.keys(Modifiers::NONE, Key::L);
    editor.key(Key::F);
    let canvas = &editor.app().tab.view.canvas;
    let [noise, tone, out] = ["noise", "tone", "out"].map(|name| canvas.card_area(name).unwrap());
    assert!(noise.right() < tone.left() && tone.right() < out.left());
    assert!(
        [noise.min, out.max].iter().all(|&corner| canvas.area().unwrap().contains(canvas.to_screen(corner)))
    );
}

#[test]
fn tidying_keeps_each_node_in_its_frame_and_puts_outputs_last() {
    let mut editor = Editor::on(Graph::example("peeling-paint").unwrap().text());
    let members = |editor: &Editor| {
        let inside =
            |note| areas(editor).into_iter().filter(move |(_, area)| notes::area(note).contains_rect(*area));
        Vec::from_iter(
            editor.contents().notes().iter().map(|note| Vec::from_iter(inside(note).map(|(name, _)| name))),
        )
    };
    let (before, text) = (members(&editor), editor.text());
    editor.key(Key::L);
    assert!(members(&editor) == before && editor.text() != text);
    assert_apart(&editor);
    let frames = Vec::from_iter(editor.contents().notes().iter().map(notes::area));
    assert!(
        frames
            .iter()
            .enumerate()
            .all(|(index, frame)| frames[..index].iter().all(|other| !other.intersects(*frame)))
    );
    let outputs = Vec::from_iter(editor.graph().outputs());
    let (last, others): (Vec<_>, Vec<_>) =
        areas(&editor).into_iter().partition(|(name, _)| outputs.contains(&name.as_str()));
    assert!(last.iter().all(|(_, output)| others.iter().all(|(_, other)| other.right() < output.left())));
}

#[test]
fn nodes_added_by_keyboard_chain_and_none_lands_on_another_or_out_of_sight() {
    let mut editor = Editor::on(LEVELLED);
    editor.select("noise");
    for (query, name) in [
        ("levels", "levels"),
        ("ramp", "colorize"),
        ("invert", "invert"),
        ("clamp", "clamp"),
        ("perlin", "perlin"),
    ] {
        editor.key(Key::Tab);
        editor.enter(query);
        assert!(is_in_view(&editor, name), "{name}");
    }
    editor.assert_has(&[
        r#"Levels(value: Link("noise"))"#,
        r#"Colorize(value: Link("levels"))"#,
        r#"Clamp(value: Link("invert"))"#,
        "Perlin()",
    ]);
    editor.keys(CONTROL, Key::D);
    editor.click("Turn Frequency into a Param");
    assert!(is_in_view(&editor, "frequency"));
    assert_apart(&editor);
    (0..7).for_each(|_| editor.keys(CONTROL, Key::Z));
    assert_eq!(editor.text(), LEVELLED);
}

#[test]
fn shift_clicks_select_and_keys_move_align_and_distribute() {
    let mut editor = Editor::on(&LEVELLED.replace("(250, 0)", "(180, 90)").replace("(500, 0)", "(500, -40)"));
    editor.select("noise");
    editor.keys(CONTROL, Key::ArrowRight);
    editor.key(Key::ArrowDown);
    editor.keys(Modifiers::SHIFT, Key::ArrowRight);
    assert_eq!(place(&editor, "tone"), [230.0, 100.0]);
    for node in ["noise", "out"] {
        let pos = editor.header(node);
        editor.hover(pos);
        editor.harness.event(Event::ModifiersChanged(Modifiers::SHIFT));
        for pressed in [true, false] {
            editor.harness.event(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::SHIFT,
            });
            editor.step();
        }
        editor.send(Event::ModifiersChanged(Modifiers::NONE));
    }
    assert_eq!(editor.app().tab.view.selection, ["tone", "noise", "out"]);
    editor.keys(Modifiers::ALT, Key::ArrowUp);
    editor.menu("Arrange", "Distribute across");
    assert_eq!(
        ["noise", "tone", "out"].map(|node| place(&editor, node)),
        [[0.0, -40.0], [250.0, -40.0], [500.0, -40.0]]
    );
    editor.keys(Modifiers::ALT, Key::ArrowLeft);
    assert_eq!(place(&editor, "out")[0], 0.0);
    assert_apart(&editor);
}

#[test]
fn a_node_is_found_by_what_it_does_and_the_minimap_leads_elsewhere() {
    let mut editor = Editor::on(&LEVELLED.replace("(250, 0)", "(2500, 0)").replace("(500, 0)", "(5000, 0)"));
    assert!(!editor.shows("Minimap"));
    editor.keys(CONTROL, Key::F);
    editor.enter("invert");
    assert!(
        editor.app().tab.view.selection == ["tone"]
            && is_in_view(&editor, "tone")
            && !is_in_view(&editor, "out")
    );
    editor.click_at(editor.rect("Minimap").right_center() - vec2(6.0, 0.0), PointerButton::Primary, 1);
    assert!(is_in_view(&editor, "out") && !is_in_view(&editor, "tone"));
    editor.key(Key::F);
    assert!(is_in_view(&editor, "tone") && !is_in_view(&editor, "out"));
}

#[test]
fn a_frame_takes_a_colour_that_is_saved() {
    let mut editor = Editor::on(LEVELLED);
    editor.select("noise");
    editor.keys(CONTROL, Key::J);
    editor.enter("Base");
    editor.click("Green");
    editor.assert_has(&[r##"color: "#4f8a45""##]);
    assert_eq!(editor.graph().problems(), []);
}

#[test]
fn a_group_is_saved_to_the_library_and_added_to_another_graph_as_a_copy() {
    let mut editor = Editor::on(LEVELLED);
    editor.select("tone");
    editor.keys(CONTROL, Key::G);
    editor.key(Key::F2);
    editor.enter("negative");
    editor.keys(CONTROL, Key::L);
    editor.click("Save");
    assert!(editor.path("home/groups/negative.ron").is_file());

    editor.keys(CONTROL, Key::N);
    for query in ["perlin", "negative"] {
        editor.key(Key::Tab);
        editor.enter(query);
    }
    editor.assert_has(&["Invert(", r#"Link("perlin")"#]);
    assert!(editor.graph().files().is_empty() && editor.graph().problems().is_empty(), "{}", editor.text());
}

#[test]
fn a_node_is_previewed_as_on_its_card_and_a_wire_on_a_picture_finds_the_input_of_its_name() {
    let nodes = r#""cells": Cellular(), "out": Output(value: Link("cells", "random")), "cell": PerCell()"#;
    let mut editor = Editor::on(&format!("(nodes: {{{nodes}}})"));
    editor.select("cells");
    assert_eq!(editor.value_of("Port"), "random");
    editor.drag(editor.pin("cells", "random", false), editor.near("cell", vec2(58.0, 70.0)));
    editor.assert_has(&[r#"PerCell(random: Link("cells", "random"))"#]);
}
