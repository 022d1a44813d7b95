use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{DroppedFile, Key};

use crate::driver::{BOTH, CHAIN, CONTROL, Editor};

pub fn edited() -> Editor {
    let mut editor = Editor::on(CHAIN);
    editor.select("odd");
    editor.key(Key::Delete);
    assert!(editor.shows("unsaved"));
    editor
}

#[test]
fn changes_are_not_lost_to_a_closed_tab_a_bad_file_or_a_failed_save() {
    let mut editor = edited();
    let text = editor.text();
    editor.keys(CONTROL, Key::W);
    editor.click("Cancel");

    editor.keys(BOTH, Key::S);
    editor.enter(editor.path("nowhere/graph.ron").to_str().unwrap());
    assert!(editor.shows("there is no folder"));
    editor.click("Close");

    editor.keys(CONTROL, Key::O);
    editor.enter(Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml").to_str().unwrap());
    assert!(editor.shows("expected RON"));
    assert_eq!(editor.text(), text);
}

#[test]
fn after_a_kill_recovery_is_offered_and_the_file_is_whole() {
    let editor = edited();
    let text = editor.text();
    let mut editor = editor.kill_and_restart();
    editor.click("Recover");
    assert!(editor.text() == text && editor.app().tab.document.has_changes());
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
        let launch = editor::app::Launch { home: Some(first.path("home")), ..Default::default() };
        editor::app::App::new(&creation.egui_ctx, &first.app().derived.graphics.window, launch)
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
    assert!(!editor.app().tab.document.has_changes());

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
    editor.menu("View", "Panels");
    editor.click("Library panel");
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
fn the_manual_lists_every_shortcut() {
    let manual = include_str!("../../../../docs/editor.md");
    for command in editor::command::Command::all().filter(|command| command.shortcuts().next().is_some()) {
        let keys: Vec<String> =
            command.shortcuts().map(|keys| keys.format(&eframe::egui::ModifierNames::NAMES, false)).collect();
        let row = format!("| {} | {} |", command.label().trim_end_matches('…'), keys.join(", "));
        assert!(manual.contains(&row), "{row}");
    }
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

#[test]
fn a_file_with_a_syntax_error_opens_as_text_and_changes_only_when_it_is_saved() {
    let broken = CHAIN.replace("4.0),", "4.0)").replace('\n', "\r\n");
    let mut editor = Editor::on(&broken);
    assert!(editor.shows("Line 6") && !editor.shows("It can be read now"));
    editor.key(Key::Escape);
    editor.click("Go to it");
    editor.send(eframe::egui::Event::Text(", ".to_owned()));
    editor.click("Open");
    assert!(editor.contents().find("odd").is_some() && editor.app().tab.document.has_changes());
    assert_eq!(fs::read_to_string(editor.path("graph.ron")).unwrap(), broken);
    editor.keys(CONTROL, Key::S);
    assert_eq!(fs::read_to_string(editor.path("graph.ron")).unwrap(), editor.text());
}

#[cfg(target_os = "linux")]
#[test]
fn browse_says_so_where_the_system_has_no_file_dialog() {
    // It runs itself again with no way to a portal or to zenity, so that a real desktop opens nothing.
    const NO_BUS: &str = "unix:path=/nonexistent";
    if std::env::var("DBUS_SESSION_BUS_ADDRESS").as_deref() != Ok(NO_BUS) {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        let output = again
            .arg("browse_says_so")
            .env("DBUS_SESSION_BUS_ADDRESS", NO_BUS)
            .env("PATH", "/nonexistent")
            .output()
            .unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
        return;
    }
    let mut editor = Editor::on(CHAIN);
    editor.keys(CONTROL, Key::O);
    editor.click("Browse…");
    editor.wait_until(|editor| editor.shows("has no file dialog"));

    let mut editor = Editor::on(r#"(nodes: {"photo": Image()})"#);
    fs::create_dir(editor.path("scans")).unwrap();
    crate::images::write_png(&editor.path("scans/wall.PNG"), 90);
    fs::write(editor.path("scans/notes.txt"), "").unwrap();
    editor.select("photo");
    editor.click("Browse for an image");
    editor.wait_until(|editor| editor.shows("has no file dialog"));
    editor.click("🗀 scans");
    assert!(!editor.shows("notes.txt"));
    editor.click("wall.PNG");
    editor.click("Use it");
    editor.assert_has(&[r#"Image(file: "scans/wall.PNG")"#]);
}
