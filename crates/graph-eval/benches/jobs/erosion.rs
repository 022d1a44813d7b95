//! Erosion: the whole node at several resolutions, and one step against fastscapelib's.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use graph_eval::Graph;
use graph_eval::internal::ErosionSteps;
use rayon::ThreadPoolBuilder;

use crate::{Outcome, report_peak};

const SIDE: u32 = 1024;
/// That of the node.
const DEPTH: f32 = 0.2;
const TURNS: usize = 3;

/// From text to the heights of the node with its defaults, or of its source.
fn heights(output: &str, side: u32) -> Vec<f32> {
    let text = format!(
        r#"(settings: (size: {side}), nodes: {{
            "noise": Perlin(), "hills": Octaves(source: Link("noise")), "land": Erode(height: Link("hills"), resolution: {side}),
            "source": Output(value: Link("hills")), "eroded": Output(value: Link("land")),
        }})"#
    );
    let mut values = vec![0.0; side.pow(2) as usize];
    Graph::parse(&text).and_then(|graph| graph.compile(output)).expect("it compiles").fill(0.0, &mut values);
    values
}

fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let (start, result) = (Instant::now(), black_box(work()));
    (start.elapsed().as_secs_f64(), result)
}

/// All on one thread.
pub fn run(file: &Path) -> Outcome {
    let pool = ThreadPoolBuilder::new().num_threads(1).build()?;
    for side in [SIDE / 2, SIDE, 2 * SIDE, 4 * SIDE] {
        report_peak(&format!("erosion {side}"), || {
            let turns = if side > SIDE { 1 } else { TURNS };
            let times = (0..turns).map(|_| pool.install(|| seconds(|| heights("eroded", side)).0));
            println!("erosion {side}: {:.2}s", times.fold(f64::MAX, f64::min));
        });
    }
    let Some(python) = std::env::var_os("FASTSCAPELIB_PYTHON") else {
        println!("erosion step: run scripts/bench-erosion to race fastscapelib");
        return Ok(());
    };

    let source = Vec::from_iter(heights("source", SIDE).iter().map(|height| height * DEPTH));
    std::fs::write(file, bytemuck::cast_slice(&source))?;
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/jobs/fastscapelib_step.py");
    // Of a step, of one with its share of opening the pits, and of the peer's without and with its pit resolver.
    let mut best = [f64::MAX; 4];
    for _ in 0..TURNS {
        let (preparing, stepping, steps) = pool.install(|| {
            let (preparing, (mut erosion, steps)) = seconds(|| ErosionSteps::new(&source));
            (preparing, seconds(|| (0..steps).for_each(|_| erosion.step())).0, steps as f64)
        });
        let peer = Command::new(&python).arg(&script).arg(file).arg(steps.to_string()).output()?;
        let peer: Result<Vec<f64>, _> =
            str::from_utf8(&peer.stdout)?.split_whitespace().map(str::parse::<f64>).collect();
        let [bare, resolving] = peer?[..] else { return Err("fastscapelib gave no times".into()) };
        let times = [stepping / steps, (preparing + stepping) / steps, bare, resolving];
        best = std::array::from_fn(|index| best[index].min(times[index]));
    }
    let [step, prepared, bare, resolving] = best;
    for (name, ours, peer) in [
        ("", step, resolving),
        (" with preparation", prepared, resolving),
        (" with no pits removed", step, bare),
    ] {
        println!(
            "erosion step{name}: ours={:.0}ms peer={:.0}ms ratio={:.1}",
            ours * 1e3,
            peer * 1e3,
            peer / ours
        );
    }
    Ok(())
}
