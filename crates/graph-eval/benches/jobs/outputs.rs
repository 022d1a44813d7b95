//! What more outputs cost, in whole runs of the `noiseloom` program.

use std::path::Path;

use crate::timing::best_seconds;
use crate::{Outcome, PROGRAM, graph_file, run_program};

fn noiseloom(file: &Path, graph: &Path, verb: &str, flags: &str) {
    run_program(Path::new(PROGRAM), file, graph, verb, flags);
}

/// Settings of `six.ron`, lightest first.
const WEIGHTS: [(&str, &str); 3] = [
    ("12 layers", "--set layers.count=12"),
    ("24 layers", "--set layers.count=24"),
    ("24 finer layers", "--set layers.count=24 --set layers.lacunarity=1.3"),
];

/// The five more files cost the same to write however heavy the noise is, so several weights are measured.
pub fn shared_noise(file: &Path) -> Outcome {
    for backend in ["cpu", "gpu"] {
        for (weight, settings) in WEIGHTS {
            let flags = ["--output height", ""]
                .map(|outputs| format!("--size 1024 {settings} --backend {backend} {outputs}"));
            let seconds =
                best_seconds(2, |runner| noiseloom(file, &graph_file("six"), "render", &flags[runner]));
            let (one, six) = (seconds[0] * 1e3, 6.0 * seconds[0] / seconds[1]);
            println!("shared {backend}, {weight}: one={one:.0}ms ratio={six:.2}");
        }
    }
    Ok(())
}

/// A chain that mixes in one more noise at each link, and has an output there.
fn tapped_chain(outputs: usize) -> String {
    let link = |index: usize| {
        format!(
            r#""n{index}": Perlin(seed: {index}), "o{index}": Output(value: Link("m{index}")),
            "m{index}": Mix(a: Link("m{}"), b: Link("n{index}"), factor: 0.1),"#,
            index - 1
        )
    };
    format!(r#"(nodes: {{"m0": Perlin(), {}}})"#, (1..=outputs).map(link).collect::<String>())
}

pub fn growth(file: &Path) -> Outcome {
    let graphs = ["few.ron", "many.ron"].map(|name| file.with_file_name(name));
    std::fs::write(&graphs[0], tapped_chain(100))?;
    std::fs::write(&graphs[1], tapped_chain(1000))?;
    for verb in ["check", "render"] {
        let seconds = best_seconds(2, |runner| noiseloom(file, &graphs[runner], verb, "--size 256"));
        let (few, many) = (seconds[0] * 1e3, 10.0 * seconds[0] / seconds[1]);
        println!("outputs from 100, {verb}: small={few:.0}ms ratio={many:.2}");
    }
    Ok(())
}
