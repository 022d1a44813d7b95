//! The real program in a real window, on a virtual display.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::driver::CHAIN;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        drop((self.0.kill(), self.0.wait()));
    }
}

struct Desktop {
    display: String,
    server: Running,
}

impl Desktop {
    fn new() -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1440x900x24"]);
        let mut server = Running(
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("scripts/test installs Xvfb"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), server }
    }

    fn xdotool(&self, arguments: &[&str]) -> bool {
        Command::new("xdotool")
            .args(arguments)
            .env("DISPLAY", &self.display)
            .output()
            .unwrap()
            .status
            .success()
    }

    /// Xvfb has no window manager, so nothing else gives a window the keyboard.
    fn wait_for_title(&self, title: &str) {
        wait_until(title, || self.xdotool(&["search", "--onlyvisible", "--name", title, "windowfocus"]));
    }

    fn start(&self, folder: &Path) -> Running {
        // Whatever the tests were started with, a hangup is not ignored.
        let mut command = Command::new("env");
        command
            .args(["--default-signal=HUP", env!("CARGO_BIN_EXE_noiseloom-editor")])
            .arg(folder.join("graph.ron"))
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_CONFIG_HOME", folder);
        let editor = Running(command.spawn().unwrap());
        self.wait_for_title("^graph - Noiseloom");
        editor
    }
}

#[track_caller]
fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let tries = std::iter::repeat_with(|| std::thread::sleep(Duration::from_millis(100)));
    assert!(tries.take(1800).any(|()| is_done()), "never saw {what}");
}

#[test]
fn keys_and_pointer_edit_the_file_and_a_kill_loses_nothing() {
    let (desktop, folder) = (Desktop::new(), tempfile::tempdir().unwrap());
    let read = |path: &Path| std::fs::read_to_string(path).unwrap_or_default();
    let path = folder.path().join("graph.ron");
    std::fs::write(&path, CHAIN).unwrap();

    let editor = desktop.start(folder.path());
    desktop.xdotool(&["mousemove", "560", "420", "key", "Tab", "v", "o", "r", "o", "Return"]);
    desktop.wait_for_title(r"^graph \* - Noiseloom");
    desktop.xdotool(&["key", "ctrl+s"]);
    wait_until("the save", || read(&path).contains("Cellular()"));
    let saved = read(&path);

    // The second entry of the library.
    desktop.xdotool(&["mousemove", "130", "170", "click", "1"]);
    let copies =
        || std::fs::read_dir(folder.path().join("noiseloom/recovery")).into_iter().flatten().flatten();
    wait_until("the autosave", || {
        copies().any(|copy| {
            copy.path().extension() == Some("ron".as_ref()) && read(&copy.path()).contains("Perlin()")
        })
    });
    drop(editor);
    assert_eq!(read(&path), saved);

    let mut editor = desktop.start(folder.path());
    desktop.xdotool(&["sleep", "1", "key", "Return"]);
    desktop.wait_for_title(r"^graph \* - Noiseloom");
    desktop.xdotool(&["key", "ctrl+s"]);
    wait_until("the recovered work", || read(&path).contains("Perlin()"));
    desktop.xdotool(&["key", "ctrl+q"]);
    wait_until("a clean exit", || editor.0.try_wait().unwrap().is_some_and(|status| status.success()));
}

#[test]
fn an_editor_that_is_stopped_during_an_export_leaves_no_temporary_file() {
    for ending in ["INT", "TERM", "HUP", "window", "display"] {
        let (mut desktop, folder) = (Desktop::new(), tempfile::tempdir().unwrap());
        std::fs::write(folder.path().join("graph.ron"), CHAIN.replace("size: 64", "size: 65536")).unwrap();
        let has_temporary = || {
            let mut files = folder.path().read_dir().unwrap().flatten();
            files.any(|file| file.file_name().to_string_lossy().starts_with(".noiseloom-"))
        };
        let mut editor = desktop.start(folder.path());
        desktop.xdotool(&["key", "ctrl+e"]);
        wait_until("the export", || has_temporary() || !desktop.xdotool(&["key", "Return"]));

        assert!(match ending {
            "window" => desktop.xdotool(&["search", "--name", "Noiseloom$", "windowclose"]),
            "display" => desktop.server.0.kill().is_ok(),
            signal => {
                let kill = format!("kill -{signal} {}", editor.0.id());
                Command::new("sh").args(["-c", &kill]).status().unwrap().success()
            }
        });
        wait_until(ending, || editor.0.try_wait().unwrap().is_some());
        assert!(!has_temporary(), "{ending}");
    }
}

#[test]
fn a_pasted_picture_is_saved_beside_the_graph_and_becomes_a_node() {
    let (desktop, folder) = (Desktop::new(), tempfile::tempdir().unwrap());
    let [graph, copied] = ["graph.ron", "pasted 1.png"].map(|name| folder.path().join(name));
    std::fs::write(&graph, CHAIN).unwrap();
    crate::images::write_png(&copied, 77);
    let before = std::fs::read(&copied).unwrap();
    let mut xclip = Command::new("xclip");
    xclip.args(["-quiet", "-selection", "clipboard", "-target", "image/png"]).arg(&copied);
    let _clipboard = Running(xclip.env("DISPLAY", &desktop.display).stderr(Stdio::null()).spawn().unwrap());

    let _editor = desktop.start(folder.path());
    desktop.xdotool(&["mousemove", "560", "420", "key", "v", "ctrl+v"]);
    desktop.wait_for_title(r"^graph \* - Noiseloom");
    desktop.xdotool(&["key", "ctrl+s"]);
    wait_until("the save", || {
        std::fs::read_to_string(&graph).unwrap().contains(r#"Image(file: "pasted 2.png")"#)
    });
    assert!(std::fs::read(&copied).unwrap() == before && !folder.path().join("pasted 3.png").exists());
    let pasted = std::io::Cursor::new(std::fs::read(folder.path().join("pasted 2.png")).unwrap());
    let mut pixel = [0; 4];
    png::Decoder::new(pasted).read_info().unwrap().next_frame(&mut pixel).unwrap();
    assert_eq!(pixel, [77, 77, 77, 255]);
}
