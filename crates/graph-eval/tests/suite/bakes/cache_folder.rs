//! Bakes that are kept on disk by `--cache`.

use std::fs::{self, File};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use graph_eval::internal::BakeFolder;
use graph_eval::texture::{Options, Plan};
use graph_eval::{Error, Graph};

use crate::support::{PROGRAM, Sandbox, graph, text};

const CHAIN: &str = r#""noise": Perlin(animate: true), "soft": Blur(source: Link("noise"), radius: 0.01),
    "fill": FloodFill(source: Link("soft")), "it": MakeTile(source: Link("fill", "color"))"#;
const FILL: &str = r#""noise": Perlin(frequency: 9), "it": FloodFill(source: Link("noise"))"#;

fn sandbox(settings: &str, nodes: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("g.ron", text(settings, nodes));
    sandbox
}

/// How many bakes a command says that it made, and read.
#[track_caller]
fn counts(messages: &str) -> [u32; 2] {
    let line =
        messages.lines().find(|line| line.starts_with("bakes: ")).unwrap_or_else(|| panic!("{messages}"));
    Vec::from_iter(line.split(' ').filter_map(|word| word.parse().ok())).try_into().unwrap()
}

/// Renders with the cache, holds the result to one without, and gives the [`counts`].
#[track_caller]
fn render(sandbox: &Sandbox, flags: &str) -> [u32; 2] {
    sandbox.ok(&format!("render g.ron -o plain.tif --depth 32 {flags}"));
    let run = sandbox.shell(&format!(
        "ulimit -d {}; exec noiseloom render g.ron -o cached.tif --depth 32 --threads 2 --cache cache {flags}",
        512 << 10
    ));
    assert!(run.status == 0 && !run.stderr.contains("warning"), "{}", run.stderr);
    assert!(sandbox.read("cached.tif") == sandbox.read("plain.tif"), "{flags}");
    counts(&run.stderr)
}

/// Every file below a folder whose name ends so, in order.
fn files_in(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(folder.read_dir().unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    let found = |path: PathBuf| match path.is_dir() {
        true => files_in(&path, ending),
        false => Vec::from_iter(path.to_str().unwrap().ends_with(ending).then_some(path)),
    };
    paths.into_iter().flat_map(found).collect()
}

#[test]
fn a_hit_gives_the_same_bits_and_skips_what_is_upstream() {
    let sandbox = sandbox("size: (600, 150)", CHAIN);
    assert_eq!(render(&sandbox, "--time 0"), [3, 0]);
    assert_eq!(render(&sandbox, "--time 0"), [0, 1]);
    assert_eq!(render(&sandbox, "--set it.width=0.1"), [1, 1]);
    for change in ["--time 1", "--seed 2", "--size 100", "--set noise.frequency=3"] {
        assert_eq!(render(&sandbox, change), [3, 0], "{change}");
    }
}

#[test]
fn regions_of_an_endless_bake_add_up() {
    let sandbox =
        sandbox("size: 256", r#""noise": Perlin(), "it": Blur(source: Link("noise"), radius: 0.01)"#);
    assert_eq!(render(&sandbox, "--region -600,-70,100,70"), [1, 0]);
    assert_eq!(render(&sandbox, "--region 100,-70,300,70"), [1, 0]);
    assert_eq!(render(&sandbox, "--region -550,-20,250,20"), [0, 1]);
}

#[test]
fn sample_and_export_share_it_with_render() {
    let sandbox = sandbox("size: 100", FILL);
    assert_eq!(counts(&sandbox.run("export g.ron -o g.wgsl --cache cache").stderr), [1, 0]);
    assert_eq!(render(&sandbox, "--time 0"), [0, 1]);
    let points = "--at 0.1,0.2 --at 0.5,0.5 --at 0.9,0.7";
    let run = sandbox.run(&format!("sample g.ron {points} --cache cache"));
    assert_eq!((counts(&run.stderr), run.stdout), ([0, 1], sandbox.ok(&format!("sample g.ron {points}"))));
}

#[test]
fn a_file_that_is_not_as_it_was_written_is_made_again() {
    let sandbox = sandbox("size: (1024, 64)", FILL);
    render(&sandbox, "--time 0");
    let [file, neighbour] = files_in(sandbox.path(), ".bake").try_into().unwrap();
    let (sound, precious) = (fs::read(&file).unwrap(), sandbox.path().join("precious"));
    let with_bit_flipped = |index: usize| {
        let mut bytes = sound.clone();
        bytes[index] ^= 1;
        fs::write(&file, bytes)
    };
    sandbox.write("precious", "kept");
    let damages: [&dyn Fn() -> std::io::Result<()>; 8] = [
        &|| fs::write(&file, []),
        &|| fs::write(&file, &sound[..sound.len() / 2]),
        &|| fs::write(&file, [&sound[..], &[0]].concat()),
        &|| with_bit_flipped(0),
        &|| with_bit_flipped(sound.len() / 2),
        &|| fs::copy(&neighbour, &file).map(drop),
        &|| File::create(&file)?.set_len(8 << 30),
        &|| fs::remove_file(&file).and_then(|()| std::os::unix::fs::symlink(&precious, &file)),
    ];
    for (index, damage) in damages.iter().enumerate() {
        damage().unwrap();
        assert_eq!(render(&sandbox, "--time 0"), [1, 0], "damage {index}");
        assert!(fs::read(&file).unwrap() == sound, "damage {index}");
    }
    assert_eq!(sandbox.read("precious"), b"kept");
}

#[test]
#[cfg(target_os = "linux")]
fn another_build_of_the_same_version_shares_nothing() {
    let sandbox = sandbox("size: 64", FILL);
    let other =
        sandbox.shell(&format!("cp {PROGRAM} other; echo >>other; ./other render g.ron --cache cache"));
    assert_eq!(counts(&other.stderr), [1, 0]);
    let [foreign] = files_in(sandbox.path(), ".bake").try_into().unwrap();
    assert_eq!(render(&sandbox, "--time 0"), [1, 0]);

    let own = files_in(sandbox.path(), ".bake").into_iter().find(|file| *file != foreign).unwrap();
    fs::copy(foreign, own).unwrap();
    assert_eq!(render(&sandbox, "--time 0"), [1, 0]);
}

#[test]
fn an_unusable_folder_is_refused_before_any_work() {
    let sandbox = sandbox("size: 16384", FILL);
    for command in ["render g.ron", "export g.ron -o g.wgsl", "sample g.ron --at 0,0"] {
        let message = sandbox.refused(&format!("{command} --cache g.ron/cache"));
        assert!(message.contains("cannot keep bakes in g.ron/cache: "), "{message}");
        assert_eq!(sandbox.files(), ["g.ron"]);
    }
}

#[test]
fn a_bake_that_cannot_be_kept_costs_only_a_warning() {
    let sandbox = sandbox("size: 64", FILL);
    render(&sandbox, "--time 0");
    let [file] = files_in(sandbox.path(), ".bake").try_into().unwrap();
    fs::remove_file(&file).and_then(|()| fs::create_dir(&file)).unwrap();
    let run = sandbox.run("render g.ron -o again.tif --depth 32 --cache cache");
    assert!(run.status == 0 && run.stderr.contains("the cache lacks some bakes"), "{}", run.stderr);
    assert!(sandbox.read("again.tif") == sandbox.read("plain.tif"));
}

#[test]
fn tasks_that_start_together_run_each_whole_image_filter_once() {
    let nodes = r#""noise": Perlin(), "fill": FloodFill(source: Link("noise")), "it": MakeTile(source: Link("fill"))"#;
    let sandbox = sandbox("size: 2048", nodes);
    let start = |x| {
        let arguments =
            format!("render g.ron --tiles 6x1 --tile {x},0 --threads 2 --cache cache -o {{x}}.r16");
        sandbox.command().args(arguments.split(' ')).stderr(Stdio::piped()).spawn().unwrap()
    };
    let outputs = Vec::from_iter((0..6).map(start)).into_iter().map(|task| task.wait_with_output().unwrap());
    assert_eq!(outputs.map(|output| counts(&String::from_utf8_lossy(&output.stderr))[0]).sum::<u32>(), 2);
    sandbox.ok("render g.ron --tiles 6x1 -o alone-{x}.r16");
    assert!((0..6).all(|x| sandbox.read(&format!("{x}.r16")) == sandbox.read(&format!("alone-{x}.r16"))));
}

#[test]
fn one_who_waits_can_be_cancelled_and_goes_on_when_the_holder_has_gone() {
    // A render of one band that did not wait would have made the bake by then.
    const WHILE_WAITING: u32 = 10;
    let sandbox = Sandbox::new();
    let folder = Arc::new(BakeFolder::open(&sandbox.path().join("cache")).unwrap());
    let run = |while_waiting: &(dyn Fn(&Graph) -> ControlFlow<()> + Sync)| {
        let (graph, calls) = (graph("size: 16", FILL), AtomicU32::new(0));
        graph.keep_bakes_in(Arc::clone(&folder));
        let plan = Plan::new(&graph, "g", &sandbox.path().join("g.png"), &Options::default()).unwrap();
        let outcome = plan.run(|_| match calls.fetch_add(1, Ordering::SeqCst) {
            WHILE_WAITING => while_waiting(&graph),
            _ => ControlFlow::Continue(()),
        });
        (outcome, graph.tiles_baked())
    };
    assert!(matches!(run(&|_| ControlFlow::Continue(())), (Ok(_), 1)));
    let [[file], [lock]]: [[PathBuf; 1]; 2] =
        [".bake", "lock"].map(|ending| files_in(sandbox.path(), ending).try_into().unwrap());
    let made = fs::read(&file).unwrap();

    // The holder ends with the bake written, or is killed without.
    for (leaves, tiles_baked) in [(&made[..], 0), (&[], 1)] {
        fs::remove_file(&file).unwrap();
        let holder = File::options().write(true).open(&lock).unwrap();
        holder.lock().unwrap();
        assert!(matches!(run(&|_| ControlFlow::Break(())), (Err(Error::Cancelled), 0)));

        let holder = Mutex::new(Some(holder));
        let (outcome, baked) = run(&|graph| {
            assert_eq!(graph.tiles_baked(), 0);
            fs::write(&file, leaves).unwrap();
            drop(holder.lock().unwrap().take());
            ControlFlow::Continue(())
        });
        assert!(outcome.is_ok() && baked == tiles_baked, "{outcome:?}, {baked}");
    }
}
