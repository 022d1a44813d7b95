//! A filter that takes the whole image runs once for a render, even if the cache has no room for it.

use std::ops::ControlFlow;

use graph_eval::texture::{Options, Plan};

use crate::support::{Sandbox, graph, text};

/// Its colours take 272 MiB.
const LARGE: &str = r#""noise": Perlin(), "fill": FloodFill(source: Link("noise"), resolution: 4224)"#;
const LARGE_TILES: u64 = (4224_u64 / 64).pow(2);

fn runs_of_the_large_filter(nodes: &str, pattern: &str, options: &Options) -> u64 {
    let (sandbox, graph) = (Sandbox::new(), graph("size: 256", &format!("{LARGE}, {nodes}")));
    let plan = Plan::new(&graph, "g", &sandbox.path().join(pattern), options).unwrap();
    plan.run(|_| ControlFlow::Continue(())).unwrap();
    graph.tiles_baked() / LARGE_TILES
}

#[test]
fn once_for_all_terrain_tiles_even_behind_another_filter() {
    let mut options = Options::default();
    options.tiles = Some([4, 1]);
    let nodes = r#""it": Blur(source: Link("fill", "color"), radius: 0.005)"#;
    assert_eq!(runs_of_the_large_filter(nodes, "{x}.png", &options), 1);
}

#[test]
fn once_for_outputs_that_take_turns() {
    // Four colours fill a band of this width, so the last output comes later, and reads what the others did not.
    let mut options = Options::default();
    options.region = Some([0, 200, 65_536, 201]);
    let first: String = (0..4).map(|index| format!(r#""o{index}": Output(value: Link("near")),"#)).collect();
    let nodes = format!(
        r#""near": Blur(source: Link("fill", "color"), radius: 0.005), {first}
        "it": Transform(source: Link("fill", "color"), offset: (0, 0.77))"#
    );
    assert_eq!(runs_of_the_large_filter(&nodes, "{output}.tif", &options), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_chain_of_them_keeps_only_the_last() {
    // To keep them all would take 768 MiB.
    let link = |index: usize| format!(r#""n{}": FloodFill(source: Link("n{index}")),"#, index + 1);
    let nodes = format!(
        r#""n0": Perlin(), {} "it": Reroute(value: Link("n12"))"#,
        String::from_iter((0..12).map(link))
    );
    let sandbox = Sandbox::new();
    sandbox.write("g.ron", text("size: 4096", &nodes));
    let run = sandbox
        .shell("exec /usr/bin/time -f %M noiseloom render g.ron --threads 2 --tiles 2x2 -o {x}{y}.r16");
    let peak_kib: u32 = run.stderr.lines().last().unwrap().parse().unwrap();
    assert!(run.status == 0 && peak_kib < 700 << 10, "{}", run.stderr);
}
