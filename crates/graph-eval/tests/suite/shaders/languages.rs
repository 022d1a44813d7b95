//! GLSL and HLSL compile, and give the CPU's values.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use graph_eval::internal::{Field, FieldKind};
use graph_eval::shader::Target;
use graph_eval::{Graph, examples};
use noise_core::{Blend, Hash};

use super::probe::{self, Probe};
use super::{every_type, export, tools};
use crate::agreement::{largest_difference, share_within_a_level};
use crate::conformance::{cases, ordinary_values};
use crate::support::{assert_close, graph};

const LANGUAGES: [Target; 2] = [Target::Glsl, Target::Hlsl];

#[test]
fn every_example_compiles_and_all_share_one_file() {
    for target in LANGUAGES {
        let exports =
            examples().map(|example| export(&Graph::example(example.name).unwrap(), target, example.name));
        tools::assert_valid(target, &exports.collect::<String>());
    }
}

/// A hash of each run of three tokens in GLSL, where any number is like another, and so is any variable.
fn phrases(glsl: &str) -> Vec<u64> {
    let lines = glsl.lines().filter(|line| !line.starts_with("//")).map(str::trim_start);
    let tokens =
        lines.flat_map(|line| line.split_inclusive(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    let tokens = tokens.map(|token| {
        let is_builtin = (token.ends_with('(') && !token.starts_with("node_")) || token.contains("vec");
        if is_builtin { token } else { &token[token.len() - 1..] }
    });
    let tokens: Vec<&str> = tokens.filter(|&token| token != " ").collect();
    tokens.windows(3).map(|phrase| BuildHasherDefault::<DefaultHasher>::new().hash_one(phrase)).collect()
}

/// Choices, wires and vectors, which change more of the code than a number.
fn structural_values(field: &Field) -> Vec<String> {
    let is_count = matches!(field.kind, FieldKind::Dimensions(_));
    ordinary_values(field).into_iter().filter(|value| is_count || value.parse::<f32>().is_err()).collect()
}

#[test]
fn every_node_translates_and_whatever_is_new_in_it_compiles() {
    let mut seen = HashSet::new();
    let mut graphs = cases(structural_values);
    graphs.retain(|graph| {
        let before = seen.len();
        seen.extend(phrases(&crate::conformance::shader(graph, Target::Glsl, "node").unwrap_or_default()));
        seen.len() > before
    });
    graphs.push(graph("", r#""it": Param(value: (1e-40, -3.4028235e38, 1e20, 16777216))"#));
    assert!(graphs.len() > 50);
    // glslang's time grows faster than a file's length.
    for (graphs, target) in graphs.chunks(25).flat_map(|graphs| LANGUAGES.map(|target| (graphs, target))) {
        let exports =
            graphs.iter().enumerate().map(|(index, graph)| export(graph, target, &format!("node{index}")));
        tools::assert_valid(target, &exports.collect::<String>());
    }
}

#[test]
fn an_hlsl_file_can_be_included_twice() {
    tools::assert_valid(Target::Hlsl, &export(&every_type(), Target::Hlsl, "rock").repeat(2));
}

#[test]
fn the_text_of_each_language_is_as_checked_in() {
    let marble = Graph::example("marble").unwrap();
    assert_eq!(export(&marble, Target::Glsl, "marble"), include_str!("../../reference/marble.glsl"));
    assert_eq!(export(&marble, Target::Hlsl, "marble"), include_str!("../../reference/marble.hlsl"));
}

#[test]
fn no_example_has_a_statement_too_long_to_read() {
    for example in examples() {
        let glsl = export(&Graph::example(example.name).unwrap(), Target::Glsl, "rock");
        let too_long = glsl.lines().find(|line| line.starts_with(' ') && line.len() > 200);
        assert_eq!(too_long, None, "{}", example.name);
    }
}

#[test]
fn a_long_chain_translates_without_recursion() {
    let links = (0..5000).map(|index| format!(r#""n{}": Math(a: Link("n{index}"), b: 0.5),"#, index + 1));
    let nodes =
        format!(r#""n0": ValueNoise(), {} "it": Reroute(value: Link("n5000"))"#, links.collect::<String>());
    assert!(export(&graph("", &nodes), Target::Glsl, "chain").contains("float n4999 = n4998 + 0.5;"));
}

/// Each noise as a node's kind, its fields and a port.
fn noises() -> Vec<(&'static str, String, &'static str)> {
    let mut noises = vec![("HashNoise", "dimensions: 1".to_owned(), "value")];
    for (index, hash) in Hash::ALL.iter().enumerate() {
        for dimensions in 1..=3 {
            let fields = format!("hash: {hash:?}, dimensions: {dimensions}, stagger: {}", index % 2 == 0);
            noises.push(match Blend::ALL.get((index + dimensions) % 5) {
                Some(blend) => ("ValueNoise", format!("{fields}, blend: {blend:?}"), "value"),
                None => ("HashNoise", fields, "value"),
            });
        }
    }
    for dimensions in [2, 3] {
        let fields = format!("dimensions: {dimensions}");
        for port in ["value", "gradient"] {
            noises.extend(["Perlin", "Simplex"].map(|kind| (kind, fields.clone(), port)));
        }
        noises.extend(
            ["f1", "f2", "edge", "smooth", "random", "offset", "center"]
                .map(|port| ("Cellular", fields.clone(), port)),
        );
        for (metric, port) in [("Manhattan", "f1"), ("Chebyshev", "f2")] {
            noises.push(("Cellular", format!("{fields}, metric: {metric}"), port));
        }
    }
    noises
}

/// The functions of `noise-core`'s WGSL files, by the part of each name that is not filled in.
fn kernel_functions() -> Vec<String> {
    let source = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../noise-core/src");
    let files = ["", "hash", "points", "value"]
        .into_iter()
        .flat_map(|folder| source.join(folder).read_dir().unwrap());
    let files = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "wgsl"));
    let text: String = files.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let names = text.lines().filter_map(|line| line.strip_prefix("fn lib_")?.split('(').next());
    names.map(str::to_owned).collect()
}

#[test]
fn every_kernel_gives_the_cpus_values() {
    let mut probes = Vec::new();
    for (settings, animate) in [("seed: 0", false), ("seed: 4000000000, tile: true, loop_seconds: 3", true)] {
        for noises in noises().chunks(6) {
            let nodes = noises.iter().enumerate().map(|(index, (kind, fields, port))| {
                format!(
                    r#""n{index}": {kind}(frequency: 3, animate: {animate}, {fields}),
                    "o{index}": Output(value: Link("n{index}", "{port}")),"#
                )
            });
            let text = format!("(settings: ({settings}), nodes: {{ {} }})", nodes.collect::<String>());
            let graph = Graph::parse(&text).unwrap();
            let outputs = graph.outputs().map(str::to_owned).collect();
            probes.push(Probe::new(graph, outputs));
        }
    }
    let exported: String = probes.iter().map(|probe| export(&probe.exported, Target::Glsl, "rock")).collect();
    let functions = kernel_functions();
    assert!(functions.len() > 50);
    let missing: Vec<_> = functions.iter().filter(|name| !exported.contains(*name)).collect();
    assert!(missing.is_empty(), "no graph here runs {missing:?}");

    for comparison in probe::run(&probes) {
        let difference = largest_difference(&comparison.cpu, &comparison.shader);
        assert!(difference <= 1e-5, "{difference} in {}", comparison.label);
    }
}

/// Scaling each Param tests its default too.
fn with_changed_params(graph: Graph, outputs: usize) -> Probe {
    let outputs = graph.outputs().take(outputs).map(str::to_owned).collect();
    let mut probe = Probe { changes: "params.seed = 99u;".to_owned(), ..Probe::new(graph, outputs) };
    probe.expected.set_seed(99).unwrap();
    for (name, value) in probe.exported.params() {
        probe.changes += &format!("params.{name} *= 0.8;");
        probe
            .expected
            .set_param(name, &value.iter().map(|component| component * 0.8).collect::<Vec<_>>())
            .unwrap();
    }
    probe
}

#[test]
fn examples_give_the_cpus_values_with_changed_parameters() {
    let names = ["blends", "brick-wall", "fire", "marble", "shaping"];
    let mut probes = Vec::from(names.map(|name| with_changed_params(Graph::example(name).unwrap(), 1)));
    probes.push(with_changed_params(every_type(), usize::MAX));
    for comparison in probe::run(&probes) {
        let share = share_within_a_level(&comparison.cpu, &comparison.shader);
        assert!(share >= 0.999, "{share} in {}", comparison.label);
    }
}

#[test]
fn a_shader_graph_node_passes_on_its_inputs() {
    let mut graph = every_type();
    let source = export(&graph, Target::Hlsl, "rock")
        + "float4 main() : SV_Target {
            float4 color;
            rock_color_Node_float(float3(0.3, 0.6, 0.0), 1.25, -5.0, 2.0, float2(4.0, 6.0), float3(0.5, 0.25, 0.0),
                float4(0.1, 0.9, 0.5, 0.25), float4(0.0, 0.0, 0.0, 0.0), color);
            return color;
        }";
    graph.set_seed(3_u32.wrapping_sub(5)).unwrap();
    for (name, value) in [
        ("layers", "2"),
        ("stretch", "(4, 6)"),
        ("slide", "(0.5, 0.25, 0)"),
        ("tint", "(0.1, 0.9, 0.5, 0.25)"),
    ] {
        graph.set(name, value).unwrap();
    }
    let drawn = tools::shade([(tools::compile_hlsl(&source), [1, 1])], 0.0)[0][0];
    assert_close(&drawn, &graph.compile("color").unwrap().sample([0.3, 0.6, 0.0], 1.25), 1e-5);
}
