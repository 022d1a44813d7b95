//! Filtered functions against plain ones, for pictures that are seen at a sixteenth of their size.

use std::error::Error;

use graph_eval::Graph;
use graph_eval::shader::{Options, Target};

use crate::{Bench, SIDE};

/// The graphs' own size.
const SIZE: u32 = 1024;
const SHRUNK_BY: u32 = 16;

/// Each is a node that is laid in eight octaves, after how it is named in the results.
const NOISES: [(&str, &str); 4] = [
    ("perlin", "Perlin(frequency: 8)"),
    ("simplex", "Simplex(frequency: 8)"),
    ("value", "ValueNoise(frequency: 8)"),
    ("cellular", "Cellular(frequency: 8)"),
];
const EXAMPLES: [&str; 4] = ["marble", "brick-wall", "rock", "wood"];

pub fn run(bench: &Bench) -> Result<(), Box<dyn Error>> {
    for (name, noise) in NOISES {
        let nodes = format!(
            r#""noise": {noise}, "layers": Octaves(source: Link("noise"), count: 8, gain: 0.6), "height": Output(value: Link("layers"))"#
        );
        compare(bench, name, &Graph::parse(&format!("(settings: (size: {SIZE}), nodes: {{{nodes}}})"))?)?;
    }
    EXAMPLES.into_iter().try_for_each(|name| compare(bench, name, &Graph::example(name)?))
}

/// Of the graph's `height`.
fn compare(bench: &Bench, name: &str, graph: &Graph) -> Result<(), Box<dyn Error>> {
    let mut options = Options::new("graph");
    (options.filtered, options.outputs) = (true, vec!["height".to_owned()]);
    let footprint = SHRUNK_BY as f32 / SIZE as f32;
    let functions = graph.export(Target::Wgsl, &options)?
        + &format!(
            "fn params() -> GraphParams {{ var params = graph_defaults(); params.seed = seed; return params; }}
            fn place(at: vec2f) -> vec3f {{ return vec3f(at * {SIDE} * {footprint:?}, 0.0); }}
            // As in a game, the compiler cannot know it.
            fn footprint() -> f32 {{ return {footprint:?} * f32(min(seed, 1u)); }}
            fn supersampled(at: vec2f) -> f32 {{
                var sum = 0.0;
                if all(at * {SIDE} < vec2f({SIZE} / {SHRUNK_BY})) {{
                    for (var index = 0u; index < {SHRUNK_BY} * {SHRUNK_BY}; index++) {{
                        let offset = (vec2f(vec2u(index % {SHRUNK_BY}, index / {SHRUNK_BY})) + 0.5) / {SHRUNK_BY} - 0.5;
                        sum += graph_height(place(at + offset / {SIDE}), 0.0, params());
                    }}
                }}
                return sum / ({SHRUNK_BY} * {SHRUNK_BY});
            }}"
        );
    let calls = [
        "graph_height(place(at), 0.0, params())",
        "graph_height_Filtered(place(at), 0.0, params(), footprint())",
        "supersampled(at)",
    ];
    let [plain, filtered, truth] = calls.map(|call| bench.pass(&functions, call));
    let truth = bench.picture(&truth)?;
    let error = |pass| -> Result<f32, Box<dyn Error>> {
        let (picture, seen) = (bench.picture(pass)?, (SIZE / SHRUNK_BY) as usize);
        let pixels = (0..seen * seen).map(|pixel| pixel / seen * SIDE as usize + pixel % seen);
        Ok((pixels.map(|pixel| (picture[pixel] - truth[pixel]).powi(2)).sum::<f32>() / (seen * seen) as f32)
            .sqrt())
    };
    let nearer = error(&plain)? / error(&filtered)?;
    let [plain, filtered] = bench.seconds([&plain, &filtered]);
    println!("gpu filtered {name}: times_nearer={nearer:.2} times_as_fast={:.2}", plain / filtered);
    Ok(())
}
