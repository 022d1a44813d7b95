//! Holds every node in the registry to the agreement table. A new node joins by being registered.

use graph_eval::internal::{Category, Descriptor, Field, FieldKind, Input, REGISTRY, Wiring};
use graph_eval::shader::{Options, Target};
use graph_eval::{Graph, Picture, Samples};

use crate::agreement::{self, DEPTH, TIME, axes, largest_difference, on_grid, on_slice};
use crate::support::{gpu, graph, simulates};
use crate::tint;

const SETTINGS: [&str; 2] = ["size: 64", "size: (96, 64), seed: 7, tile: true, loop_seconds: 3"];
/// Each node is also tried in these, with its usual fields.
const MORE_SETTINGS: [&str; 4] = [
    "size: 1024",
    "size: (4096, 3000), tile: true",
    "size: 64, space: Volume, tile: true",
    "size: 64, space: Sphere",
];
/// What a filter is tried in instead, since it bakes all that lies between the samples.
const MORE_FILTER_SETTINGS: [&str; 4] =
    ["size: 200", "size: (300, 219), tile: true", MORE_SETTINGS[2], MORE_SETTINGS[3]];

/// Smooth inputs for the node under test, which tile and loop.
const FEEDS: &str = r#"
    "f0": ValueNoise(frequency: 2, seed: 11), "f1": ValueNoise(frequency: 3, seed: 12), "f2": ValueNoise(frequency: 2, seed: 13),
    "low": Remap(value: Link("f1"), to_min: -0.2, to_max: 0.2), "high": Remap(value: Link("f2"), to_min: 0.8, to_max: 1.2),
    "vector": Combine(type: Vec2, x: Link("f0"), y: Link("f1")),
    "cells": HashNoise(frequency: 5), "clock": Time(speed: 0.4), "uniform": Remap(value: Link("clock", "wave"), to_min: 1, to_max: 3)"#;

pub const FORMULAS: [&str; 4] = [
    "smoothstep(0.2, 0.8, a) * sin(position.x * 20 + time)",
    "let p = vec2(a.x, b.x); vec3(p.yx / 2, length(p) % 3)",
    "select(c.x, d.x + 1, b.x > -9 && !(a.x == 7))",
    "cos(time * tau) * position.z",
];

/// Fields by name, as RON.
type Fields = Vec<(&'static str, String)>;

fn is_numeric(field: &Field) -> bool {
    matches!(field.kind, FieldKind::Typed(_) | FieldKind::Any)
}

/// The defaults, but with a picture in the first input and animation on, so that there is something to compare.
fn base(descriptor: &Descriptor) -> Fields {
    let first = descriptor.fields.iter().position(|field| is_numeric(field) && field.wiring != Wiring::Never);
    let fields = descriptor.fields.iter().enumerate().filter_map(|(index, field)| {
        let is_main_input =
            Some(index) == first && (field.kind == FieldKind::Any || ["value", "x"].contains(&field.name));
        match field.name {
            "animate" => Some((field.name, "true".to_owned())),
            "file" if descriptor.shows_file() => Some((field.name, r#""picture""#.to_owned())),
            "resolution" if simulates(descriptor) => Some((field.name, "24".to_owned())),
            "random" => Some((field.name, r#"Link("cells")"#.to_owned())),
            "b" => Some((field.name, r#"Link("high")"#.to_owned())),
            _ if is_main_input || field.wiring == Wiring::Resampled => {
                Some((field.name, r#"Link("f0")"#.to_owned()))
            }
            _ => None,
        }
    });
    fields.collect()
}

/// Values of one field for which every promise holds.
pub fn ordinary_values(field: &Field) -> Vec<String> {
    let [least, most] = field.range;
    let within = |share: f32| least + (most - least) * share;
    let mut values: Vec<String> = match field.kind {
        FieldKind::Typed(_) | FieldKind::Any => {
            let vector = format!("({}, {}, {})", within(0.07), within(0.11), within(0.13));
            vec!["0".into(), within(0.083).to_string(), (-within(0.061)).to_string(), vector]
        }
        FieldKind::Seed => vec!["16777217".into(), "4294967295".into()],
        FieldKind::Flag => vec!["true".into(), "false".into()],
        FieldKind::Choice(choices) => choices.iter().map(|&choice| choice.to_owned()).collect(),
        FieldKind::Dimensions(least) => (least..=3).map(|dimensions| dimensions.to_string()).collect(),
        FieldKind::Stops => vec![
            r##"[(0.5, "#80402080")]"##.into(),
            r##"[(0.9, "#f00"), (0.1, "#00f"), (0.5, "#0f0"), (0.5, (2, 1, 0, 0.5))]"##.into(),
        ],
        FieldKind::Points => {
            vec!["[(0.5, 0.3)]".into(), "[(0.9, 0), (0.1, 2), (0.5, 1), (0.5, -1), (0.6, 0.4)]".into()]
        }
        FieldKind::Formula => FORMULAS.map(|text| format!("{text:?}")).into(),
        FieldKind::Text | FieldKind::Graph => Vec::new(),
    };
    if field.kind == FieldKind::Any {
        values.push(r##""#ff800080""##.into());
    }
    // A field whose slider stops short of 0 divides, and near 0 puts everything countless cells out.
    // Where the ends of a range meet is a step.
    let feed =
        if least > 0.0 || ["1", "2"].contains(&field.default) { r#"Link("high")"# } else { r#"Link("low")"# };
    match field.wiring {
        Wiring::Never => {}
        Wiring::Uniform => values.push(r#"Link("uniform")"#.into()),
        // A node that hashes its input would show the least rounding in a smooth one.
        Wiring::Pulled if field.name == "random" => {}
        Wiring::Pulled => values.push(feed.into()),
        Wiring::Resampled => values.extend([r#"Link("vector")"#.into(), r#"Link("f1", "color")"#.into()]),
    }
    values
}

/// Values that leave no precision to compare, but must still give finite results and valid shaders.
fn extreme_values(field: &Field) -> Vec<String> {
    let values = ["1e-40", "1e-7", "-3.4e38", "3.4e38", "16777216"]
        .into_iter()
        .filter(|value| field.limit.is_none() || value.contains('-'));
    values.filter(|_| is_numeric(field)).map(str::to_owned).collect()
}

/// The node with one field at a time changed, through each output, with and without tiling and looping.
pub fn cases(values: fn(&Field) -> Vec<String>) -> Vec<Graph> {
    let mut graphs = Vec::new();
    for descriptor in REGISTRY {
        let changes = descriptor
            .fields
            .iter()
            .flat_map(|field| values(field).into_iter().map(|value| Some((field.name, value))));
        for (turn, change) in [None].into_iter().chain(changes).enumerate() {
            let mut fields = base(descriptor);
            fields.retain(|(name, _)| change.as_ref().is_none_or(|(changed, _)| changed != name));
            let fields: Vec<String> =
                fields.iter().chain(&change).map(|(name, value)| format!("{name}: {value}")).collect();
            for (index, port) in descriptor.outputs.iter().enumerate() {
                // The channels of a noise are the same kernel again.
                if index > 0 && port.name == "color" && change.is_some() {
                    continue;
                }
                // Ports that all come from one costly result take turns.
                let takes_turns = simulates(descriptor)
                    || descriptor.kind == "TileSampler"
                    || ["center", "size", "angle"].contains(&port.name);
                if takes_turns && change.is_some() && index != turn % descriptor.outputs.len() {
                    continue;
                }
                let more = if descriptor.is_baked() { MORE_FILTER_SETTINGS } else { MORE_SETTINGS };
                let all = SETTINGS.into_iter().chain(more.into_iter().filter(|_| change.is_none()));
                graphs.extend(all.map(|settings| case(settings, descriptor, &fields.join(", "), port.name)));
            }
        }
    }
    graphs
}

fn case(settings: &str, kind: &Descriptor, fields: &str, port: &str) -> Graph {
    // A filter needs a flat picture.
    let is_projected = kind.is_baked() && settings.contains("space");
    let reader = if is_projected { "Triplanar(normal: (1, 2, 3), source" } else { "Output(value" };
    let mut graph = graph(
        settings,
        &format!(r#"{FEEDS}, "node": {}({fields}), "it": {reader}: Link("node", "{port}"))"#, kind.kind),
    );
    if kind.shows_file() {
        let samples =
            Samples::U8((0..7 * 5 * 4_u32).map(|index| (128 + index * index % 127) as u8).collect());
        graph.set_image("picture", Picture::new([7, 5], 4, samples).unwrap());
    }
    graph
}

fn category(graph: &Graph) -> Category {
    graph.checked().written().find(|node| node.name == "node").unwrap().descriptor.category
}

/// Whether a refusal is that of a number which leaves nothing to see, or too much to bake.
pub fn is_past_a_limit(refusal: &str) -> bool {
    ["limit of 8388608 cells", "reaches past the limit of 16384 pixels"]
        .iter()
        .any(|limit| refusal.contains(limit))
}

/// `None` if it has a bake that moves, which no shader can hold.
pub fn shader(graph: &Graph, target: Target, prefix: &str) -> Option<String> {
    let export = graph.export(target, &Options::new(prefix));
    let moves = |error: &graph_eval::Error| error.to_string().contains("it changes with time");
    export.inspect_err(|error| assert!(moves(error), "{error}: {}", graph.text())).ok()
}

#[test]
fn descriptors_are_complete() {
    for descriptor in REGISTRY {
        assert_eq!(
            REGISTRY.iter().filter(|other| other.kind.eq_ignore_ascii_case(descriptor.kind)).count(),
            1
        );
        assert!(!descriptor.outputs.is_empty() && !descriptor.aliases.is_empty(), "{}", descriptor.kind);
        let helps = descriptor
            .fields
            .iter()
            .map(|field| field.help)
            .chain(descriptor.outputs.iter().map(|port| port.help));
        assert!(helps.chain([descriptor.help]).all(|help| help.ends_with('.')), "{}", descriptor.kind);
        for (index, field) in descriptor.fields.iter().enumerate() {
            assert_eq!(descriptor.field_index(field.name), Some(index));
            assert!(!matches!(Input::default_of(field), Input::Wire(_)));
        }
    }
}

#[test]
fn cpu_paths_and_the_optimiser_agree_on_every_node() {
    for graph in cases(ordinary_values) {
        agreement::optimiser(&graph, &agreement::cpu_paths(&graph));
    }
}

#[test]
fn the_gpu_agrees_on_every_node() {
    let mut failures = Vec::new();
    for graph in cases(ordinary_values) {
        let is_loose = ["Power", "Exp", "Asin", "Acos", "Atan", "space: Srgb"]
            .iter()
            .any(|word| graph.text().contains(word))
            || category(&graph) == Category::Filters;
        let program = graph.compile("out").unwrap();
        for z in [0.0, DEPTH] {
            let gpu = agreement::on_gpu_slice(&graph, "out", &axes(), z, TIME);
            let difference = largest_difference(&on_slice(&program, &axes(), z, TIME), &gpu);
            if difference > if is_loose { 1e-4 } else { 1e-5 } * rounding_gain(&graph) {
                failures.push(format!("{difference} at z = {z}: {}", brief(&graph)));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn brief(graph: &Graph) -> String {
    graph.text().replace(FEEDS, "").replace('\n', " ")
}

/// What a node does to a rounding error by dividing by a pixel, against a pixel of 1/64.
fn rounding_gain(graph: &Graph) -> f32 {
    if category(graph) == Category::Surface { graph.size()[1] as f32 / 64.0 } else { 1.0 }
}

/// Those that are not refused for being past a limit.
fn extreme_cases() -> impl Iterator<Item = Graph> {
    cases(extreme_values).into_iter().filter(|graph| {
        let refusal = graph.compile("out").err().map(|error| error.to_string());
        refusal.inspect(|refusal| assert!(is_past_a_limit(refusal), "{refusal}")).is_none()
    })
}

#[test]
fn extreme_values_give_finite_and_identical_results() {
    let mut failures = Vec::new();
    for graph in extreme_cases() {
        agreement::cpu_paths(&graph);
        let program = gpu().compile(&graph, graph.output("out").unwrap(), graph.size()).unwrap();
        let points: Vec<[f32; 4]> = axes()[0].iter().map(|&x| [x, 0.7 - x, DEPTH, TIME]).collect();
        let values = program.unguarded().sample(&points).unwrap();
        // An exported shader has no guard, so nothing but an overflow may need one. 1 / 1e-40 is one too.
        let overflows = ["3.4e38", "1e-40"].iter().any(|number| graph.text().contains(number));
        if !overflows && !values.iter().all(|value| value.is_finite()) {
            failures.push(brief(&graph));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_node_exports_valid_wgsl() {
    let graphs = cases(ordinary_values).into_iter().chain(extreme_cases());
    let exports = graphs.filter_map(|graph| {
        let wgsl = shader(&graph, Target::Wgsl, "test");
        assert!(wgsl.is_some() || graph.text().contains(r#"Link("uniform")"#), "{}", brief(&graph));
        wgsl
    });
    let mut shaders: Vec<String> = exports.collect();
    shaders.sort();
    shaders.dedup();
    tint::assert_valid(&shaders);
}

#[test]
fn whatever_is_said_to_tile_or_loop_does() {
    let mut proved = 0;
    for graph in cases(ordinary_values).iter().filter(|graph| graph.text().contains(SETTINGS[1])) {
        proved += usize::from(assert_seams_are_honest(graph, [1.5, 1.0], 3.0));
    }
    assert!(proved > 2000, "only {proved} cases tile and loop");
}

/// Returns whether the output is said both to tile and to loop.
pub fn assert_seams_are_honest(graph: &Graph, period: [f32; 2], duration: f32) -> bool {
    let program = graph.compile("out").unwrap();
    let seams = graph.checked().outputs().last().unwrap().outgoing[0].seams;
    // A time that is still exact a loop later, since a filter can turn one rounding into another edge.
    let time = (TIME + duration) - duration;
    let here = on_grid(&program, &axes(), time);
    // Adding a period rounds the position, which can carry a rare sample over a step.
    let assert_same =
        |there: Vec<f32>| assert!(agreement::share_within_a_level(&here, &there) > 0.99, "{}", graph.text());
    for axis in (0..2).filter(|_| seams.tiling().is_none()) {
        let mut moved = axes();
        moved[axis].iter_mut().for_each(|coordinate| *coordinate += period[axis]);
        assert_same(on_grid(&program, &moved, time));
    }
    if seams.looping.is_none() {
        assert_same(on_grid(&program, &axes(), time + duration));
    }
    seams.tiling().is_none() && seams.looping.is_none()
}
