//! A blur, a signed distance and islands against OpenCV's, on one thread.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;

use graph_eval::Graph;
use graph_eval::internal::BareFilters;
use rayon::ThreadPoolBuilder;

use crate::timing::best_seconds;
use crate::{Outcome, SIDE};

const TURNS: usize = 3;
/// In pixels.
const DEVIATIONS: [f32; 3] = [2.0, 32.0, 200.0];

/// From text to the pixels of a node that reads W2.
fn draw(node: &str, pixels: &mut [f32]) {
    let text = format!(
        r#"(settings: (size: {SIDE}), nodes: {{
            "noise": ValueNoise(), "layers": Octaves(source: Link("noise")), "it": {}, "value": Output(value: Link("it")),
        }})"#,
        node.replace('@', r#"source: Link("layers")"#)
    );
    Graph::parse(&text).and_then(|graph| graph.compile("value")).expect("it compiles").fill(0.0, pixels);
}

pub fn run(file: &Path) -> Outcome {
    let Some(python) = std::env::var_os("OPENCV_PYTHON") else {
        println!("opencv: run scripts/bench-filters to race it");
        return Ok(());
    };
    let mut pixels = vec![0.0; SIDE.pow(2) as usize];
    draw("Transform(@)", &mut pixels);
    std::fs::write(file, bytemuck::cast_slice(&pixels))?;
    let picture = pixels.clone();
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/jobs/opencv_filters.py");
    let pool = ThreadPoolBuilder::new().num_threads(1).build()?;

    // The peer's arguments, the same filter as a node, and ours alone.
    let mut race = |name: &str, node: &str, deviation, filter: fn(&mut BareFilters) -> &[f32]| -> Outcome {
        let mut filters = BareFilters::new(picture.clone(), deviation);
        let first = filter(&mut filters)[0];
        assert!(filter(&mut filters).iter().any(|&value| value != first), "the result is flat");
        let mut best = [f64::MAX; 3];
        for _ in 0..TURNS {
            let run = |runner| {
                if runner == 0 { _ = black_box(filter(&mut filters)) } else { draw(node, &mut pixels) }
            };
            let ours = pool.install(|| best_seconds(2, run));
            let peer = Command::new(&python).arg(&script).arg(file).args(name.split(' ')).output()?;
            let times = [ours[0], ours[1], str::from_utf8(&peer.stdout)?.trim().parse()?];
            best = std::array::from_fn(|index| best[index].min(times[index]));
        }
        let [ours, graph, peer] = best.map(|seconds| seconds * 1e3);
        println!(
            "opencv {name}: ours={ours:.0}ms peer={peer:.0}ms ratio={:.2} whole_graph={:.2}",
            peer / ours,
            peer / graph
        );
        Ok(())
    };
    for deviation in DEVIATIONS {
        let node = format!("Blur(@, radius: {})", deviation / SIDE as f32);
        race(&format!("blur {deviation}"), &node, Some(deviation), BareFilters::blurred)?;
    }
    race("distance", "Distance(@)", None, BareFilters::signed_distances)?;
    race("islands", "FloodFill(@)", None, BareFilters::island_areas)
}
