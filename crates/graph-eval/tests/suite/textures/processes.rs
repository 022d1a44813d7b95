//! The program while it runs: its memory, what it leaves when stopped, and `--watch`.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

use super::{EVERY_TYPE, floats, sandbox, sandbox_of};
use crate::support::{PROGRAM, Sandbox, text};

/// Only so that a fault fails the test, and does not hang it.
const PATIENCE: Duration = Duration::from_secs(120);
const SIGHUP: i32 = 1;
const SIGINT: i32 = 2;
const SIGKILL: i32 = 9;
const SIGTERM: i32 = 15;

struct Running {
    child: Child,
    messages: Receiver<String>,
}

impl Running {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        Self::of(&mut command(sandbox, "--default-signal=HUP", arguments))
    }

    fn of(command: &mut Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let (stderr, (sender, messages)) = (BufReader::new(child.stderr.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, messages }
    }

    /// What it says until it next waits for a save.
    fn round(&self) -> String {
        let lines = std::iter::repeat_with(|| self.messages.recv_timeout(PATIENCE).unwrap());
        lines.take_while(|line| line != "watching for changes").collect()
    }

    fn wait_for_round_that_says(&self, words: &str) {
        while !self.round().contains(words) {}
    }

    fn send(&self, signal: i32) {
        let kill = format!("kill -{signal} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    fn stop(&mut self, signal: i32) {
        self.send(signal);
        wait_until("its end", || self.child.try_wait().unwrap().is_some());
        assert_eq!(self.child.wait().unwrap().signal(), Some(signal));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// `hangup` is the flag of `env` that says how SIGHUP starts out, which would otherwise be as it is in the tests.
fn command(sandbox: &Sandbox, hangup: &str, arguments: &str) -> Command {
    let mut command = Command::new("env");
    command.args([hangup, PROGRAM]).args(arguments.split(' ')).current_dir(sandbox.path());
    command
}

#[track_caller]
fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < PATIENCE, "never saw {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn peak_kib(sandbox: &Sandbox, flags: &str) -> u64 {
    let output = Command::new("/usr/bin/time")
        .args(["--format=%M", PROGRAM, "render", "g.ron", "--threads", "2"])
        .args(flags.split(' '))
        .current_dir(sandbox.path())
        .output()
        .expect("GNU time is missing: run scripts/setup/image-readers");
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{messages}");
    messages.lines().last().unwrap().parse().unwrap()
}

#[test]
fn memory_does_not_grow_with_height_frames_or_seeds() {
    // Holding on to the larger renders would take at least 16 MiB.
    const SLACK_KIB: u64 = 6 << 10;
    let sandbox = sandbox("size: 1024", r#""it": WhiteNoise()"#);
    for (flags, small, large) in [
        ("-o a.png --region 0,0,1024,", 1024, 10_240),
        ("-o a.tif --region 0,0,1024,", 1024, 10_240),
        ("-o a.r16 --region 0,0,1024,", 1024, 10_240),
        ("-o a.raw --region 0,0,1024,", 1024, 10_240),
        ("-o a.exr --region 0,0,1024,", 1024, 6144),
        ("-o a.png --size 256 --duration 1 --frames ", 16, 160),
        ("-o {seed}.r32 --size 128 --seeds 1..", 4, 400),
    ] {
        let [small, large] = [small, large].map(|count| peak_kib(&sandbox, &format!("{flags}{count}")));
        assert!(large < small + SLACK_KIB, "{flags}: from {small} to {large} KiB");
    }

    let sandbox = sandbox_of(EVERY_TYPE);
    let [small, large] = [4096, 32_768]
        .map(|rows| peak_kib(&sandbox, &format!("-o {{output}}.png --size 256 --region 0,0,256,{rows}")));
    assert!(large < small + 2 * SLACK_KIB, "six outputs: from {small} to {large} KiB");
}

#[test]
fn a_stopped_render_leaves_the_earlier_file_and_tidies_up_if_it_can() {
    let costly = r#"
        "noise": Perlin(),
        "a": Scatter(source: Link("noise")),
        "b": Scatter(source: Link("a")),
        "c": Scatter(source: Link("b")),
        "it": Scatter(source: Link("c"))"#;
    for (signal, leftovers) in [(SIGHUP, 0), (SIGINT, 0), (SIGTERM, 0), (SIGKILL, 1)] {
        let sandbox = sandbox("size: 65536", costly);
        sandbox.write("a.png", "earlier");
        let mut running = Running::start(&sandbox, "render g.ron -o a.png");
        wait_until("the temporary file", || sandbox.files().len() == 3);
        running.stop(signal);
        assert_eq!(sandbox.files()[leftovers..], ["a.png", "g.ron"]);
        assert_eq!(sandbox.read("a.png"), b"earlier");
    }
}

#[test]
fn a_signal_does_not_wait_for_work_that_would_never_end() {
    let sandbox = sandbox("size: 1", r#""it": WhiteNoise()"#);
    // Nothing reads this pipe, so once it is full a message takes for ever.
    let (mut unread, mut pipe) = io::pipe().unwrap();
    let mut command = command(&sandbox, "--default-signal=HUP", "render g.ron -o a.png");
    command.stderr(pipe.try_clone().unwrap());
    std::thread::spawn(move || pipe.write_all(&vec![0; 1 << 22]));
    unread.read_exact(&mut [0]).unwrap();

    let mut running = Running { child: command.spawn().unwrap(), messages: mpsc::channel().1 };
    wait_until("the file", || sandbox.path().join("a.png").exists());
    running.stop(SIGINT);
}

#[test]
fn a_hangup_that_was_ignored_stays_ignored() {
    let sandbox = sandbox("size: 1", r#""it": Param()"#);
    let mut running = Running::of(&mut command(&sandbox, "--ignore-signal=HUP", "render g.ron --watch"));
    running.round();
    running.send(SIGHUP);
    sandbox.write("g.ron", text("size: 2", r#""it": Param()"#));
    running.wait_for_round_that_says("wrote");
    running.stop(SIGTERM);
}

#[test]
fn no_thread_that_opened_a_gpu_is_still_ending_when_the_program_does() {
    let sandbox = sandbox("size: 4", r#""it": WhiteNoise()"#);
    sandbox.write("driver.c", include_str!("slow_driver.c"));
    assert_eq!(sandbox.shell("cc -shared -fPIC driver.c -o driver.so").status, 0);
    for arguments in
        ["render g.ron --backend gpu", "sample g.ron --at 0,0 --backend gpu", "check g.ron --compare"]
    {
        let run = sandbox.run_with(arguments, &[("LD_PRELOAD", "./driver.so")]);
        assert_eq!(run.status, 0, "{arguments}: {}", run.stderr);
    }
}

/// Every verb that writes, against files that are there already.
fn assert_no_write_works(confinement: &str) {
    let sandbox = sandbox("size: 128", r#""it": WhiteNoise()"#);
    let images = graph_eval::texture::Format::ALL.iter().map(|format| ("render", format.extension()));
    for (verb, extension) in images.chain([("export", "wgsl")]) {
        let name = format!("a.{extension}");
        sandbox.write(&name, "earlier");
        let before = sandbox.files();
        let run = sandbox.shell(&format!("{confinement} noiseloom {verb} g.ron -o {name}"));
        assert!(run.status == 1 && run.stderr.contains(&format!("cannot write {name}")), "{}", run.stderr);
        assert_eq!((sandbox.files(), sandbox.read(&name)), (before, b"earlier".into()));
    }
}

#[test]
fn a_full_disk_is_an_error_that_loses_nothing() {
    // A limit on the size of files stands in for the disk.
    assert_no_write_works("trap '' XFSZ; ulimit -f 1;");
}

#[test]
fn a_read_only_folder_is_an_error_that_loses_nothing() {
    // Root writes anywhere, unless it gives that power up.
    let as_a_user = "$( ((EUID)) || echo setpriv --bounding-set -dac_override --inh-caps -dac_override)";
    assert_no_write_works(&format!("chmod -w .; trap 'chmod u+w .' EXIT; {as_a_user}"));
}

#[test]
fn watch_renders_again_when_a_graph_or_its_subgraph_is_saved_and_outlives_a_bad_save() {
    let sandbox = sandbox("size: 1", r#""it": Param(value: 0.25)"#);
    fs::create_dir(sandbox.path().join("parts")).unwrap();
    // As editors do, so that a save is one event.
    let save = |name: &str, contents: &str| {
        sandbox.write("saving", contents);
        fs::rename(sandbox.path().join("saving"), sandbox.path().join(name)).unwrap();
    };
    save("parts/part.ron", &text("", r#""it": Param(value: 0.75)"#));
    let mut running =
        Running::start(&sandbox, "render g.ron rey --size 1 -o {graph}.r32 --watch --skip-existing");
    let value_after_round = |said: &str| {
        let round = running.round();
        assert!(round.contains(said) && round.contains("rey") == said.contains("rey"), "{round}");
        floats(&sandbox.read("g.r32"))[0]
    };
    assert_eq!(value_after_round("wrote rey.r32"), 0.25);
    save("g.ron", "(nodes: {");
    assert_eq!(value_after_round("error"), 0.25);
    save("g.ron", &text("", r#""it": Subgraph(file: "parts/part.ron")"#));
    assert_eq!(value_after_round("wrote g.r32"), 0.75);
    sandbox.write("parts/part.ron", text("", r#""it": Param(value: 0.5)"#));
    running.wait_for_round_that_says("wrote g.r32");
    assert_eq!(floats(&sandbox.read("g.r32")), [0.5]);
    running.stop(SIGTERM);
}

#[test]
fn watch_follows_a_subgraph_whose_folders_come_and_go() {
    let sandbox = sandbox("size: 1", r#""it": Subgraph(file: "library/parts/part.txt")"#);
    let path = |name: &str| sandbox.path().join(name);
    let running = Running::start(&sandbox, "render g.ron -o g.r32 --watch");
    let save_and_see = |value: f32| {
        fs::create_dir_all(path("library/parts")).unwrap();
        sandbox.write("library/parts/part.txt", text("", &format!(r#""it": Param(value: {value})"#)));
        running.wait_for_round_that_says("wrote g.r32");
        assert_eq!(floats(&sandbox.read("g.r32")), [value]);
    };
    running.wait_for_round_that_says("cannot read");
    save_and_see(0.25);

    fs::remove_dir_all(path("library/parts")).unwrap();
    running.wait_for_round_that_says("cannot read");
    save_and_see(0.5);
    save_and_see(0.75);

    fs::rename(path("library"), path("old")).unwrap();
    running.wait_for_round_that_says("cannot read");
    save_and_see(1.0);
}

#[test]
fn watch_sees_a_save_that_keeps_the_file_s_length_and_time() {
    let (sandbox, tick) = (Sandbox::new(), SystemTime::now() + PATIENCE);
    // As on a disk whose clock is coarse.
    let save = |value: f32| {
        let mut file = fs::File::create(sandbox.path().join("g.ron")).unwrap();
        file.write_all(text("size: 1", &format!(r#""it": Param(value: {value})"#)).as_bytes()).unwrap();
        file.set_modified(tick).unwrap();
    };
    save(0.25);
    let running = Running::start(&sandbox, "render g.ron -o g.r32 --watch");
    running.round();
    save(0.75);
    running.wait_for_round_that_says("wrote g.r32");
    assert_eq!(floats(&sandbox.read("g.r32")), [0.75]);
}
