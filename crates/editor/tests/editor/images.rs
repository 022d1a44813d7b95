//! Image nodes and filters.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use graph_eval::Graph;

use crate::driver::{CHAIN, Editor};
use crate::files::Dropped;

pub fn write_png(path: &Path, level: u8) {
    let encoder = png::Encoder::new(fs::File::create(path).unwrap(), 1, 1);
    encoder.write_header().unwrap().write_image_data(&[level]).unwrap();
}

fn shown_level(editor: &Editor) -> Option<u8> {
    editor.preview().screen.as_ref().map(|_| editor.image().pixels[0].r())
}

#[test]
fn a_dropped_image_becomes_a_node_that_follows_its_file_and_can_be_relinked() {
    let mut editor = Editor::on(CHAIN);
    let [logo, other] = ["my \"logo\".PNG", "other.png"].map(|name| editor.path(name));
    write_png(&logo, 40);
    write_png(&other, 90);
    editor.harness.input_mut().dropped_files.push(Arc::new(Dropped(logo.clone())));
    editor.settle();
    editor.assert_has(&[r#""my \"logo\"": Image(file: "my \"logo\".PNG")"#]);
    assert_eq!(shown_level(&editor), Some(40));
    editor.rect("Browse for an image");

    write_png(&logo, 200);
    editor.wait_until(|editor| shown_level(editor) == Some(200));
    fs::remove_file(&logo).unwrap();
    editor.wait_until(|editor| editor.graph().problems().len() == 1);
    editor.fill_in("File", "other.png");
    assert_eq!(shown_level(&editor), Some(90));
}

#[test]
fn an_image_that_was_added_to_an_unsaved_graph_is_saved_by_its_way_from_the_folder() {
    let mut editor = Editor::start(tempfile::tempdir().unwrap(), false);
    let logo = editor.path("logo.png");
    write_png(&logo, 40);
    editor.harness.input_mut().dropped_files.push(Arc::new(Dropped(logo)));
    editor.settle();
    editor.keys(crate::driver::BOTH, eframe::egui::Key::S);
    editor.enter(&editor.path("saved.ron").to_string_lossy());
    assert!(fs::read_to_string(editor.path("saved.ron")).unwrap().contains(r#"Image(file: "logo.png")"#));
}

const FILTERED: &str = r#"(settings: (size: 1024, tile: true), nodes: {
    "noise": Perlin(), "soft": Blur(source: Link("noise")), "levels": Levels(value: Link("soft")),
    "height": Output(value: Link("levels")),
})"#;

#[test]
fn a_filter_is_previewed_and_baked_again_only_when_it_changes() {
    let mut editor = Editor::on(FILTERED);
    editor.assert_preview_shows(&Graph::parse(FILTERED).unwrap(), "height");
    // The thumbnail's, the coarse picture's and the whole one's.
    assert_eq!(editor.graph().tiles_baked(), 4 + 16 + 256);

    editor.select("levels");
    editor.fill_in("White", "0.8");
    editor.menu("Edit", "Undo");
    assert_eq!(editor.graph().tiles_baked(), 4 + 16 + 256);
    editor.select("soft");
    editor.fill_in("Radius", "0.02");
    assert_eq!(editor.graph().tiles_baked(), 2 * (4 + 16 + 256));
}

#[test]
fn an_image_is_found_from_the_graphs_folder_and_lands_in_view_and_a_missing_one_is_refused() {
    let mut editor = Editor::on(CHAIN);
    write_png(&editor.path("logo.png"), 40);
    editor.keys(crate::driver::CONTROL, eframe::egui::Key::I);
    editor.enter("logo.pn");
    assert!(editor.shows("There is no such file") && !editor.text().contains("Image"));
    editor.enter("logo.png");
    editor.assert_has(&[r#""logo": Image(file: "logo.png")"#]);
    assert!(editor.contents().find("logo").unwrap().position().is_some() && editor.shows("1 × 1 pixels"));
}

#[test]
fn an_output_is_named_as_a_map_and_given_the_right_kind_of_picture_by_two_clicks() {
    for (map, source, remedy, added) in [
        ("height", "tint", "Insert Grayscale", r#"Grayscale(color: Link("tint"))"#),
        ("normal", "noise", "Insert Normal map", r#"NormalMap(height: Link("noise"))"#),
    ] {
        let nodes = r#""noise": Perlin(), "tint": Colorize(value: Link("noise"))"#;
        let mut editor =
            Editor::on(&format!(r#"(nodes: {{{nodes}, "out": Output(value: Link("{source}"))}})"#));
        editor.select("out");
        assert!(!editor.shows(remedy));
        editor.click(&format!("Use it as {map}"));
        editor.click_where(remedy, |_| true);
        editor.assert_has(&[added]);
        editor.select(map);
        assert!(!editor.shows(remedy) && !editor.shows("Use it as"));
    }
}
