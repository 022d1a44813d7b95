use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{DroppedFile, Key, PointerButton};
use graph_eval::Graph;
use graph_eval::shader::{self, Target};
use graph_eval::texture::{Options, Plan};

use crate::driver::{BOTH, CHAIN, CONTROL, Editor};

fn edited() -> Editor {
    let mut editor = Editor::on(CHAIN);
    editor.select("odd");
    editor.key(Key::Delete);
    assert!(editor.shows("unsaved"));
    editor
}

#[test]
fn changes_are_not_lost_to_a_new_graph_a_bad_file_or_a_failed_save() {
    let mut editor = edited();
    let text = editor.text();
    editor.keys(CONTROL, Key::N);
    editor.click("Cancel");

    editor.keys(BOTH, Key::S);
    editor.enter(editor.path("nowhere/graph.ron").to_str().unwrap());
    assert!(editor.shows("there is no folder"));
    editor.click("Close");

    editor.keys(CONTROL, Key::O);
    editor.enter(Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml").to_str().unwrap());
    editor.click("Discard");
    assert!(editor.shows("expected RON"));
    assert_eq!(editor.text(), text);
}

#[test]
fn after_a_kill_recovery_is_offered_and_the_file_is_whole() {
    let editor = edited();
    let text = editor.text();
    let mut editor = editor.kill_and_restart();
    editor.click("Recover");
    assert!(editor.text() == text && editor.app().document.has_changes());
    assert_eq!(fs::read_to_string(editor.path("graph.ron")).unwrap(), CHAIN);

    let mut editor = editor.kill_and_restart();
    editor.click("Recover");
    editor.keys(CONTROL, Key::S);
    let editor = editor.kill_and_restart();
    assert!(editor.text() == text && !editor.shows("Recover"));
}

#[test]
fn the_work_of_another_open_window_is_not_offered_and_nor_is_what_was_discarded() {
    let mut first = edited();
    let recovery = first.path("home/recovery");
    first.wait_until(|_| {
        fs::read_dir(&recovery)
            .is_ok_and(|files| files.flatten().any(|file| file.path().extension() == Some("ron".as_ref())))
    });
    let mut second = egui_kittest::Harness::builder().build_eframe(|creation| {
        editor::app::App::new(&creation.egui_ctx, Some(&first.path("graph.ron")), Some(first.path("home")))
    });
    second.run_steps(3);
    assert!(egui_kittest::kittest::Queryable::query_by_label(&second, "Recover").is_none());

    first.keys(CONTROL, Key::Q);
    first.click("Discard");
    assert!(!first.kill_and_restart().shows("Recover"));
}

#[test]
fn a_file_changed_on_disk_is_reloaded_or_asked_about() {
    let mut editor = Editor::on(CHAIN);
    let (path, [six, seven, eight]) =
        (editor.path("graph.ron"), ["6", "7", "8"].map(|number| CHAIN.replace("4.0", number)));
    fs::write(&path, &six).unwrap();
    editor.wait_until(|editor| editor.text() == six);
    assert!(!editor.app().document.has_changes());

    editor.select("odd");
    editor.key(Key::Delete);
    let mine = editor.text();
    for (theirs, answer, kept) in [(&seven, "Keep mine", &mine), (&eight, "Reload", &eight)] {
        fs::write(&path, theirs).unwrap();
        editor.wait_until(|editor| editor.shows("Keep mine"));
        editor.settle();
        editor.click(answer);
        assert_eq!(editor.text(), *kept);
    }
    editor.keys(CONTROL, Key::Z);
    assert_eq!(editor.text(), mine);
}

#[derive(Debug)]
pub struct Dropped(pub PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn dropped_files_open_and_are_remembered_with_the_theme_the_scale_and_the_panels() {
    let mut editor = Editor::on(CHAIN);
    let other = editor.path("other.ron");
    fs::write(&other, "(nodes: {})").unwrap();
    editor.harness.input_mut().dropped_files.push(Arc::new(Dropped(other)));
    editor.settle();
    assert_eq!(editor.text(), "(nodes: {})");
    editor.menu("View", "Light theme");
    editor.click("View");
    editor.click_at(
        editor.rect("Light theme").center() + eframe::egui::vec2(0.0, 58.0),
        PointerButton::Primary,
        1,
    );
    assert!(!editor.shows("Add Perlin"));
    editor.harness.ctx.set_zoom_factor(1.2);
    editor.settle();

    let mut editor = editor.kill_and_restart();
    assert!(!editor.harness.ctx.global_style().visuals.dark_mode && !editor.shows("Add Perlin"));
    assert_eq!(editor.harness.ctx.zoom_factor(), 1.2);
    editor.harness.ctx.set_zoom_factor(1.0);
    editor.settle();
    editor.menu("File", "Open recent");
    editor.click("other.ron");
    assert_eq!(editor.text(), "(nodes: {})");
}

#[test]
fn an_example_is_a_click_away() {
    let mut editor = Editor::on(CHAIN);
    let before = editor.app().derived.thumbnails.drawn_count;
    editor.tap("Examples");
    editor.wait_until(|editor| editor.app().derived.thumbnails.drawn_count >= before + 2);
    editor.tap("Open bark");
    assert_eq!(editor.text(), Graph::example("bark").unwrap().text());
}

#[test]
fn exports_are_those_of_the_library() {
    let mut editor = Editor::on(CHAIN);
    editor.keys(CONTROL, Key::E);
    editor.click("Format");
    editor.click("KTX2");
    editor.click("Corners");
    editor.click("Export");
    let mut options = Options::default();
    options.corners = true;
    let plan = Plan::new(editor.graph(), "", &editor.path("expected.ktx2"), &options).unwrap();
    plan.run(|_| std::ops::ControlFlow::Continue(())).unwrap();
    let name = fs::read_dir(editor.folder.path())
        .unwrap()
        .flatten()
        .map(|file| file.path())
        .find(|path| path.file_stem() == Some("graph-out".as_ref()));
    assert_eq!(fs::read(name.unwrap()).unwrap(), fs::read(editor.path("expected.ktx2")).unwrap());

    editor.keys(BOTH, Key::E);
    editor.click("GLSL");
    editor.fill_in("Path", editor.path("result").to_str().unwrap());
    assert!(fs::read_to_string(editor.path("result.glsl")).unwrap().contains("float result_out_value("));
}

#[test]
fn an_export_that_cannot_work_says_why_and_a_long_one_can_be_cancelled() {
    let mut editor = Editor::on(&CHAIN.replace("size: 64", "size: 65536"));
    editor.keys(CONTROL, Key::E);
    editor.click("Mipmaps");
    assert!(editor.shows("DDS") || editor.shows("dds"));
    editor.click("Mipmaps");
    editor.tap("Export");
    editor.tap("Cancel the export");
    editor.settle();
    assert!(editor.shows("cancelled") && !editor.path("graph-out.png").exists());
}

#[test]
fn the_manual_lists_every_shortcut() {
    let manual = include_str!("../../../../docs/editor.md");
    for command in editor::command::Command::all() {
        let keys: Vec<String> =
            command.shortcuts().map(|keys| keys.format(&eframe::egui::ModifierNames::NAMES, false)).collect();
        let row = format!("| {} | {} |", command.label().trim_end_matches('…'), keys.join(", "));
        assert!(manual.contains(&row), "{row}");
    }
}

#[test]
fn a_batch_of_seeds_exports_a_region_and_skips_what_is_there() {
    let mut editor = Editor::on(CHAIN);
    fs::write(editor.path("2.r16"), "kept").unwrap();
    editor.keys(CONTROL, Key::E);
    for label in ["Format", "R16", "Seeds", "Skip files that exist", "Only a part"] {
        editor.click(label);
    }
    editor.fill_in("bottom", "3");
    editor.fill_in("Path", editor.path("{seed}").to_str().unwrap());
    let sizes = [1, 2, 8].map(|seed| fs::read(editor.path(&format!("{seed}.r16"))).unwrap().len());
    assert!(sizes == [64 * 3 * 2, 4, 64 * 3 * 2] && editor.shows("7 of 8"));
}

#[test]
fn terrain_tiles_are_exported_for_unity() {
    let mut editor = Editor::on(&CHAIN.replace("size: 64", "size: 65"));
    editor.keys(CONTROL, Key::E);
    editor.click("Terrain tiles");
    editor.fill_in("tile rows", "4");
    editor.fill_in("Path", editor.path("{x}-{z}.raw").to_str().unwrap());
    assert_eq!(fs::read(editor.path("1-3.raw")).unwrap().len(), 33 * 17 * 2);
}

#[test]
fn a_save_includes_what_was_being_typed() {
    let mut editor = Editor::on(CHAIN);
    editor.select("noise");
    editor.key(Key::F2);
    editor.keys(CONTROL, Key::A);
    editor.send(eframe::egui::Event::Text("grain".to_owned()));
    editor.keys(CONTROL, Key::S);
    assert_eq!(
        fs::read_to_string(editor.path("graph.ron")).unwrap(),
        CHAIN.replace("\"noise\"", "\"grain\"")
    );
}

#[test]
fn a_save_does_not_overwrite_a_change_on_disk_that_cannot_be_read() {
    let mut editor = edited();
    fs::write(editor.path("graph.ron"), "(nodes: { // half typed").unwrap();
    editor.keys(CONTROL, Key::S);
    assert!(editor.shows("Keep mine"));
    assert_eq!(fs::read_to_string(editor.path("graph.ron")).unwrap(), "(nodes: { // half typed");
}

#[test]
fn a_typed_extension_picks_the_format_or_the_target() {
    let mut editor = Editor::on(CHAIN);
    editor.keys(CONTROL, Key::E);
    editor.fill_in("Path", editor.path("E.exr").to_str().unwrap());
    assert!(fs::read(editor.path("E.exr")).unwrap().starts_with(&[0x76, 0x2f, 0x31, 0x01]));

    for (name, target) in [("new/E.glsl", Target::Glsl), ("E.ush", Target::Hlsl), ("E.txt", Target::Wgsl)] {
        editor.keys(BOTH, Key::E);
        editor.fill_in("Path", editor.path(name).to_str().unwrap());
        let expected = editor.graph().export(target, &shader::Options::new("E")).unwrap();
        assert_eq!(fs::read_to_string(editor.path(name)).unwrap(), expected);
    }
}

#[test]
fn no_dialog_replaces_a_file_that_the_graph_is_made_of() {
    let folder = tempfile::tempdir().unwrap();
    let graph = r#"(nodes: {"part": Subgraph(file: "part.ron"), "out": Output(value: Link("part"))})"#;
    for (name, text) in [("graph.ron", graph), ("part.ron", "(nodes: {\"value\": Output()})")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut editor = Editor::start(folder, true);
    for (modifiers, key, source, name) in [
        (BOTH, Key::S, "part.ron", "part.ron"),
        (BOTH, Key::S, "part.ron", "link.ron"),
        (CONTROL, Key::E, "graph.ron", "link.png"),
        (BOTH, Key::E, "part.ron", "link.wgsl"),
    ] {
        let before = fs::read(editor.path(source)).unwrap();
        if name != source {
            fs::hard_link(editor.path(source), editor.path(name)).unwrap();
        }
        editor.keys(modifiers, key);
        editor.fill_in("Path", editor.path(name).to_str().unwrap());
        assert!(editor.shows("would replace the graph"), "{name}");
        assert_eq!(fs::read(editor.path(name)).unwrap(), before);
        editor.click("Cancel");
    }
}
