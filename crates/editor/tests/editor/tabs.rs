//! The start screen, several open graphs, and the window round them.

use std::fs;
use std::sync::mpsc;

use editor::app::Launch;
use editor::document::TEMPLATES;
use editor::storage::Panels;
use eframe::egui::{Key, Modifiers, Rect, vec2};
use egui_kittest::kittest::Queryable;
use graph_eval::Graph;

use crate::driver::{BOTH, CHAIN, CONTROL, Editor};
use crate::files::edited;

fn names(editor: &Editor) -> Vec<&str> {
    editor.app().tabs().map(|tab| tab.document.name()).collect()
}

#[test]
fn every_template_is_sound() {
    for template in &TEMPLATES {
        assert_eq!(Graph::parse(template.text).unwrap().problems(), [], "{}", template.name);
    }
}

#[test]
fn the_start_screen_leads_to_a_template_an_example_a_recent_file_and_the_tutorial() {
    let mut editor = Editor::on(CHAIN);
    editor.keys(CONTROL, Key::W);
    for (label, name) in [
        ("New planet", "planet"),
        ("Open bark", "bark"),
        ("graph.ron", "graph"),
        ("Follow the tutorial", "untitled"),
    ] {
        editor.tap("Start");
        editor.tap(label);
        assert_eq!(editor.app().tab.document.name(), name);
    }
    editor.settle();
    assert_eq!(names(&editor), ["planet", "bark", "graph", "untitled"]);
    let manual = include_str!("../../../../docs/tutorial.md");
    for title in manual.lines().filter_map(|line| line.split_once(". **")?.1.split_once(".**")) {
        assert!(editor.shows(title.0), "{title:?}");
        editor.tap(if editor.shows("Finish") { "Finish" } else { "Next" });
    }
    assert!(!editor.shows("Next"));
}

#[test]
fn each_tab_keeps_its_graph_its_selection_and_its_undo_and_quitting_asks_about_each() {
    let mut editor = edited();
    editor.select("noise");
    editor.keys(CONTROL, Key::N);
    editor.key(Key::Tab);
    editor.enter("perlin");
    editor.keys(CONTROL, Key::O);
    editor.enter(editor.path("graph.ron").to_str().unwrap());
    assert!(names(&editor) == ["graph", "untitled"] && editor.app().tab.view.selection == ["noise"]);
    editor.assert_preview_shows(editor.graph(), "out");
    editor.keys(CONTROL, Key::Z);
    assert_eq!(editor.text(), CHAIN);
    editor.keys(BOTH, Key::Z);
    editor.click("Tab untitled");
    editor.assert_has(&["Perlin()"]);

    editor.keys(CONTROL, Key::Q);
    editor.click("Save");
    assert!(!fs::read_to_string(editor.path("graph.ron")).unwrap().contains("odd"));
    assert!(editor.shows("Save the changes to untitled?"));
    editor.click("Cancel");
    editor.assert_has(&["Perlin()"]);
}

#[test]
fn a_lost_device_hands_every_tab_to_an_editor_in_which_the_cpu_takes_over() {
    let (folder, (handover, files)) = (tempfile::tempdir().unwrap(), mpsc::channel());
    let path = folder.path().join("graph.ron");
    fs::write(&path, CHAIN).unwrap();
    let mut editor =
        Editor::launch(folder, Launch { graph: Some(path), handover: Some(handover), ..Launch::default() });
    editor.keys(CONTROL, Key::N);
    editor.key(Key::Tab);
    editor.enter("perlin");
    editor.wire("perlin", "color");
    let (text, graphics) = (editor.text(), editor.app().derived.graphics.clone());
    graphics.device().destroy();
    drop(graphics.device().poll(eframe::wgpu::PollType::wait_indefinitely()));
    editor.step();
    drop(editor.harness);

    let editor =
        Editor::launch(editor.folder, Launch { resumed: files.try_iter().collect(), ..Launch::default() });
    assert!(names(&editor) == ["graph", "untitled"] && editor.text() == text && !editor.shows("Recover"));
    assert_eq!(Vec::from_iter(editor.app().tabs().map(|tab| tab.document.has_changes())), [false, true]);
    editor.assert_preview_shows(editor.graph(), "color");
    assert_eq!(editor.app().derived.pictures.pipelines_built(), 0);
}

#[test]
fn in_the_smallest_window_every_control_is_whole_and_every_dialog_can_be_left() {
    let mut editor = Editor::on(CHAIN);
    let window = Rect::from_min_size([0.0; 2].into(), vec2(800.0, 500.0));
    editor.harness.set_size(window.size());
    editor.harness.state_mut().tab.view.select(vec!["noise".to_owned()]);
    for panels in [Panels::large_canvas(), Panels::side_by_side()] {
        editor.harness.state_mut().preferences.panels = panels;
        editor.settle();
        let picture = editor.rect("Picture").expand2(vec2(1.0, 60.0));
        for label in [
            "Keep this node in the preview",
            "Port",
            "3×3",
            "A/B",
            "Fit the range",
            "Slice",
            "Tiles",
            "Loops",
        ] {
            assert!(picture.contains_rect(editor.rect(label)), "{label}");
        }
        assert!(
            editor.rect("Slice").right() < editor.rect("Tiles").left()
                && window.contains_rect(editor.rect("Reset Frequency"))
        );
    }
    for (modifiers, key) in [
        (CONTROL, Key::E),
        (BOTH, Key::E),
        (CONTROL, Key::O),
        (Modifiers::NONE, Key::F1),
        (Modifiers::SHIFT, Key::F1),
    ] {
        editor.keys(modifiers, key);
        let way_out = if editor.harness.query_by_label("Cancel").is_some() { "Cancel" } else { "Close" };
        assert!(window.contains_rect(editor.rect(way_out)), "{key:?}");
        editor.click(way_out);
    }
}
