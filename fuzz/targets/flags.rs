//! A command line, through its parsers and as far as a plan, which touches no file.

#![no_main]

#[path = "../../crates/graph-eval/src/bin/noiseloom/arguments/mod.rs"]
mod arguments;

use clap::Parser;
use graph_eval::Graph;
use graph_eval::texture::Plan;

use self::arguments::Command;

const GRAPH: &str = r##"(settings: (size: 8, loop_seconds: 2), nodes: {
    "swirl": Param(), "tint": Param(value: "#f80"), "noise": ValueNoise(frequency: Link("swirl")),
    "color": Output(value: Link("tint")), "height": Output(value: Link("noise")),
})"##;

libfuzzer_sys::fuzz_target!(|line: &str| {
    let Ok(command) = Command::try_parse_from(line.split_whitespace()) else { return };
    let mut graph = Graph::parse(GRAPH).expect("it is well formed");
    if let Command::Sample(sample) = &command
        && sample.extent.apply(&mut graph).is_ok()
    {
        noiseloom_fuzz::exercise(&graph);
    }
    let Command::Render(render) = command else { return };
    for (target, value) in &render.overrides.set {
        if graph.set(target, value).is_ok() {
            noiseloom_fuzz::exercise(&graph);
        }
    }
    if let Ok(plan) = Plan::new(&graph, "fuzz", &render.path(), &render.options()) {
        assert!(plan.paths().next().is_some());
    }
});
