//! Whole jobs: files, threads, memory, growth, outputs, filters and materials. Arguments such as `growth` pick.
//!
//! Every `ratio` is of speeds. Where a job is held against a smaller one, that is for the same amount of work.

mod erosion;
mod filters;
mod materials;
mod opencv;
mod outputs;
mod peer;
#[path = "../timing.rs"]
mod timing;

use std::error::Error;
use std::hint::black_box;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use graph_eval::texture::{Options, Plan};
use graph_eval::{Graph, examples};
use rayon::ThreadPoolBuilder;

use crate::timing::{best_seconds, is_wanted};

type Outcome = Result<(), Box<dyn Error>>;
/// It is given a file to write.
type Job = fn(&Path) -> Outcome;

const PROGRAM: &str = env!("CARGO_BIN_EXE_noiseloom");
const SIDE: u32 = 4096;
/// Of a square with a tenth of the pixels.
const TENTH_SIDE: u32 = 1295;

fn main() -> Outcome {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("out.png");
    // Memory is first, while the peak is still its own.
    let jobs: [(&str, Job); 11] = [
        ("memory", memory),
        ("job", whole_job),
        ("threads", threads),
        ("growth", growth),
        ("shared", outputs::shared_noise),
        ("outputs", outputs::growth),
        ("chain", filters::chain),
        ("opencv", opencv::run),
        ("materials", materials::run),
        ("erosion", erosion::run),
        ("gallery", gallery),
    ];
    jobs.into_iter().filter(|(name, _)| is_wanted(name)).try_for_each(|(_, job)| job(&file))
}

fn graph_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/graphs").join(name).with_extension("ron")
}

/// Runs a build of `noiseloom` in the folder of `file`.
fn run_program(program: &Path, file: &Path, graph: &Path, verb: &str, flags: &str) {
    let mut command = Command::new(program);
    command.current_dir(file.with_file_name("")).arg(verb).arg(graph).args(flags.split_whitespace());
    let run = command.output().expect("it starts");
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
}

/// From a graph's file to an image's, as `noiseloom render` does it.
fn render(name: &str, side: u32, depth: u8, file: &Path) {
    let mut options = Options::default();
    (options.size, options.depth) = (Some([side, side, 1]), Some(depth));
    let plan = Graph::load(graph_file(name)).and_then(|graph| Plan::new(&graph, name, file, &options));
    plan.and_then(|plan| plan.run(|_| ControlFlow::Continue(()))).expect("it renders");
}

fn memory(file: &Path) -> Outcome {
    report_peak("memory", || render("layers", 16_384, 16, file));
    Ok(())
}

fn report_peak(name: &str, job: impl FnOnce()) {
    // This forgets the peak of earlier jobs.
    _ = std::fs::write("/proc/self/clear_refs", "5");
    job();
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    match status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")?.trim().parse::<u32>().ok())
    {
        Some(peak) => println!("{name}: peak={}MiB", peak.div_ceil(1024)),
        None => println!("{name}: only Linux reports the peak"),
    }
}

/// W2 as a PNG. The peer tries its encoder's default filter and ours on each instruction set, and the fastest counts.
fn whole_job(file: &Path) -> Outcome {
    let set_ups = peer::set_ups();
    let peer_file = |index: usize| file.with_file_name(format!("peer-{index}.png"));
    for depth in [8, 16] {
        let seconds = best_seconds(1 + set_ups.len(), |runner| match runner.checked_sub(1) {
            None => render("layers", SIDE, depth, file),
            Some(index) => set_ups[index].render(SIDE, depth, &peer_file(index)).expect("it renders"),
        });
        let (best, peer) =
            seconds[1..].iter().enumerate().min_by(|a, b| a.1.total_cmp(b.1)).ok_or("no peer ran")?;
        println!(
            "job {depth}-bit: ours={:.0}ms peer={:.0}ms ratio={:.2} times_as_small={:.2}",
            seconds[0] * 1e3,
            peer * 1e3,
            peer / seconds[0],
            peer_file(best).metadata()?.len() as f64 / file.metadata()?.len() as f64,
        );
    }
    Ok(())
}

/// The limit is what two renders on a thread each, side by side, gain over one after the other.
fn threads(file: &Path) -> Outcome {
    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let (pools, files) = (
        [pool(1)?, pool(2)?, pool(1)?],
        ["one", "two", "other"].map(|name| file.with_file_name(name).with_extension("png")),
    );
    for (workload, name) in [("W4", "simplex"), ("W6", "warp")] {
        let on_pool = |index: usize| pools[index].install(|| render(name, SIDE, 16, &files[index]));
        let seconds = best_seconds(3, |runner| match runner {
            2 => std::thread::scope(|scope| {
                [0, 2].into_iter().for_each(|index| _ = scope.spawn(move || on_pool(index)))
            }),
            _ => on_pool(runner),
        });
        assert!(std::fs::read(&files[0])? == std::fs::read(&files[1])?, "the files differ");
        let (speed_up, limit) = (seconds[0] / seconds[1], 2.0 * seconds[0] / seconds[2]);
        println!("threads {workload}: one={:.0}ms speed_up={speed_up:.2} limit={limit:.2}", seconds[0] * 1e3);
    }
    Ok(())
}

/// A chain that mixes in one more noise with every second node.
fn chain(nodes: usize) -> String {
    let links = (1..nodes / 2).map(|index| {
        format!(r#""n{index}": Perlin(seed: {index}), "m{index}": Mix(a: Link("m{}"), b: Link("n{index}"), factor: 0.1),"#, index - 1)
    });
    format!(
        r#"(version: 1, nodes: {{"m0": Perlin(), {} "value": Output(value: Link("m{}"))}})"#,
        links.collect::<String>(),
        nodes / 2 - 1
    )
}

fn growth(file: &Path) -> Outcome {
    let report = |what: &str, seconds: Vec<f64>| {
        println!("growth {what}: small={:.1}ms ratio={:.2}", seconds[0] * 1e3, 10.0 * seconds[0] / seconds[1])
    };
    report("pixels", best_seconds(2, |runner| render("warp", [TENTH_SIDE, SIDE][runner], 16, file)));
    for fewer in [90, 900] {
        let texts = [chain(fewer), chain(10 * fewer)];
        let graphs = [Graph::parse(&texts[0])?, Graph::parse(&texts[1])?];
        let compile = |index: usize| graphs[index].compile_for_size("value", [256, 256]);
        let (programs, mut out) = ([compile(0)?, compile(1)?], vec![0.0; 256 * 256]);
        report(
            &format!("from {fewer} nodes, loading"),
            best_seconds(2, |runner| _ = black_box(Graph::parse(&texts[runner]))),
        );
        report(
            &format!("from {fewer} nodes, compiling"),
            best_seconds(2, |runner| _ = black_box(compile(runner))),
        );
        report(
            &format!("from {fewer} nodes, rendering"),
            best_seconds(2, |runner| programs[runner].fill(0.0, black_box(&mut out))),
        );
    }
    Ok(())
}

/// Nanoseconds a pixel for all of an example's outputs, over 64 rows of 1024, with the slowest first.
fn gallery(_: &Path) -> Outcome {
    let mut costs = Vec::new();
    for example in examples() {
        let graph = Graph::example(example.name)?;
        // Bakes are made in the first turn, and so do not count.
        let set = graph.compile_set(&graph.outputs().collect::<Vec<_>>(), [1024, 1024])?;
        let mut values: Vec<_> =
            set.value_types().iter().map(|ty| vec![0.0; 1024 * 64 * ty.components()]).collect();
        let mut out: Vec<_> = values.iter_mut().map(Vec::as_mut_slice).collect();
        let seconds = (0..3).map(|_| {
            let start = Instant::now();
            set.fill_region(0..1024, 480..544, 0.3, black_box(&mut out));
            start.elapsed().as_secs_f64()
        });
        costs.push((seconds.fold(f64::MAX, f64::min) * 1e9 / (1024.0 * 64.0), example.name));
    }
    costs.sort_by(|a, b| b.0.total_cmp(&a.0));
    costs.iter().for_each(|(cost, name)| println!("gallery {name}: {cost:.0}ns"));
    Ok(())
}
