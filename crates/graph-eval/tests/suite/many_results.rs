//! Outputs that are computed together share their work, and keep their bits.

use graph_eval::internal::{Field, FieldKind, Gpu, Wiring, compare};
use graph_eval::shader::{Options, Target};
use graph_eval::{Error, Graph, examples};

use crate::agreement::{TIME, bits, buffers, cpu_paths, together};
use crate::conformance::{cases, is_past_a_limit};
use crate::support::{graph, image, quick_example, tapped_chain, with_nodes};

/// The layers of noise in the tapes that give all the outputs.
fn layers(graph: &Graph) -> usize {
    let listing = graph.explain(&graph.all_outputs().unwrap(), graph.size().into());
    let sums = listing.lines().filter_map(|line| line.split_once(" x Noise"));
    sums.map(|(start, _)| start.rsplit(' ').next().unwrap().parse::<usize>().unwrap()).sum()
}

#[test]
fn every_example_has_the_same_bits_together() {
    for example in examples() {
        let graph = quick_example(example.name);
        together(&graph, &graph.outputs().collect::<Vec<_>>());
    }
}

/// Alone, a node sees the constants on its wires and has no period. Other outputs can change both.
#[test]
fn every_node_has_the_same_bits_whatever_else_reads_its_inputs() {
    const CONSTANTS: [(&str, &str); 4] = [("zero", "0"), ("one", "1"), ("minus", "-3"), ("huge", "3e38")];
    fn values(field: &Field) -> Vec<String> {
        match field.kind {
            FieldKind::Choice(choices) => choices.iter().map(|&choice| choice.to_owned()).collect(),
            _ if field.wiring == Wiring::Never => Vec::new(),
            _ => CONSTANTS.map(|(name, _)| format!("Link({name:?})")).into(),
        }
    }
    let constant = |(name, value)| {
        format!(
            r#""{name} value": Constant(value: {value}), "{name}": Reroute(value: Link("{name} value")),"#
        )
    };
    let names = CONSTANTS.map(|(name, _)| name).into_iter().chain(["f0", "high", "node"]);
    let reader = |name| {
        format!(
            r#""{name} moved": Reseed(source: Link("{name}")), "{name} out": Output(value: Link("{name} moved")),"#
        )
    };
    let period = r#""scroll": Scroll(source: Link("f1")), "scrolled": Output(value: Link("scroll")),"#;
    let company = CONSTANTS.map(constant).concat() + &names.map(reader).collect::<String>() + period;

    let (mut compared, mut different) = (0, Vec::new());
    for case in cases(values).iter().filter(|case| !case.document().settings().tile) {
        let graph = with_nodes(case, &company);
        let outputs: Vec<&str> = graph.outputs().collect();
        match graph.compile_set(&outputs, graph.size()) {
            Ok(set) => {
                let alone = graph.compile("out").unwrap();
                let blank = |components: usize| vec![0.0; 17 * 3 * components];
                let mut values: Vec<_> = set.value_types().iter().map(|ty| blank(ty.components())).collect();
                let mut expected = blank(alone.value_type().components());
                set.fill_region(-8..9, 30..33, TIME, &mut buffers(&mut values));
                alone.fill_region(-8..9, 30..33, TIME, &mut expected);
                if bits(values.last().unwrap()) != bits(&expected) {
                    different.push(case.text().split_once(r#""node": "#).unwrap().1.to_owned());
                }
                compared += 1;
            }
            Err(refusal) => {
                let refusal = refusal.to_string();
                assert!(is_past_a_limit(&refusal) || refusal.contains("varies along z"), "{refusal}");
            }
        }
    }
    assert!(compared > 1000 && different.is_empty(), "{}", different.join("\n"));
}

#[test]
fn layers_keep_their_bits_when_another_output_reads_them_too() {
    let readers = [
        r#"Reroute(value: Link("noise"))"#,
        r#"Math(operation: Multiply, a: Link("noise"), b: 0.3)"#,
        r#"Octaves(source: Link("noise"), count: 3, normalize: Off)"#,
        r#"Octaves(source: Link("noise"), count: 5)"#,
        r#"Turbulence(source: Link("noise"))"#,
        r#"Ridged(source: Link("noise"))"#,
        r#"Math(operation: Add, a: Link("r2"), b: Link("noise"))"#,
        r#"NormalMap(height: Link("r2"))"#,
        r#"Colorize(value: Link("r6"))"#,
        r#"Derivative(source: Link("r8"))"#,
    ];
    let nodes = readers.iter().enumerate().map(|(index, reader)| {
        format!(r#""r{index}": {reader}, "o{index}": Output(value: Link("r{index}")),"#)
    });
    let nodes: String = nodes.collect();
    for noise in
        ["ValueNoise()", "HashNoise()", "Perlin()", "Simplex()", "Simplex(dimensions: 3)", "Cellular()"]
    {
        let graph = Graph::parse(&format!(r#"(settings: (size: 64), nodes: {{"noise": {noise}, {nodes}}})"#))
            .unwrap();
        together(&graph, &graph.outputs().collect::<Vec<_>>());
    }
}

#[test]
fn a_noise_that_six_outputs_share_is_computed_once() {
    for (layered, count) in
        [(r#"Octaves(source: Link("noise"), count: 12, normalize: Off)"#, 12), ("Cellular()", 1)]
    {
        let outputs = (2..7).map(|index| {
            format!(r#""m{index}": Math(operation: Multiply, a: Link("it"), b: {index}), "o{index}": Output(value: Link("m{index}")),"#)
        });
        let alone = graph("", &format!(r#""noise": Perlin(), "it": {layered}"#));
        assert_eq!([layers(&alone), layers(&with_nodes(&alone, &outputs.collect::<String>()))], [count; 2]);
    }
}

#[test]
fn slopes_of_one_noise_share_it() {
    let slopes = (2..7).map(|index| {
        format!(
            r#""m{index}": Math(operation: Power, a: Link("layers"), b: {index}),
            "s{index}": NormalMap(height: Link("m{index}")), "o{index}": Output(value: Link("s{index}")),"#
        )
    });
    let nodes = r#""noise": Perlin(), "layers": Octaves(source: Link("noise"), count: 5), "it": NormalMap(height: Link("layers"))"#;
    let alone = graph("size: 64", nodes);
    let all = with_nodes(&alone, &slopes.collect::<String>());
    // Once along x, and once along y.
    assert_eq!([layers(&alone), layers(&all)], [10; 2]);
    together(&all, &all.outputs().collect::<Vec<_>>());
}

#[test]
fn a_node_that_reads_several_slopes_has_the_same_bits_on_every_path() {
    let nodes = r#""noise": Perlin(), "cells": Cellular(), "bent": Math(operation: Power, a: Link("noise"), b: 2),
        "a": NormalMap(height: Link("noise")), "b": NormalMap(height: Link("cells")), "c": NormalMap(height: Link("bent")),
        "it": Mix(a: Link("a"), b: Link("b"), factor: Link("c"))"#;
    cpu_paths(&graph("size: 64", nodes));
}

#[test]
fn the_gpu_keeps_outputs_in_one_shader_only_while_that_saves_work() {
    let pipelines = |source: &str| {
        let output = |index: usize| {
            format!(
                r#""n{index}": Simplex(seed: {index}), "l{index}": Octaves(source: Link("n{index}"), count: 2),
                "m{index}": Mix(a: Link("l{index}"), b: {source}), "o{index}": Output(value: Link("m{index}")),"#
            )
        };
        let heavy =
            r#""cells": Cellular(), "heavy": Octaves(source: Link("cells"), count: 6, lacunarity: 1.2),"#;
        let graph =
            Graph::parse(&format!("(nodes: {{{heavy}{}}})", (0..8).map(output).collect::<String>())).unwrap();
        let mut gpu = Gpu::new().unwrap();
        let shares = compare(&graph, &graph.all_outputs().unwrap(), [32, 32].into(), &mut gpu).unwrap();
        assert_eq!(shares, [1.0; 8]);
        gpu.pipelines_built()
    };
    assert_eq!(pipelines(r#"Link("heavy")"#), 1);
    assert!(pipelines("0.5") > 1);
}

#[test]
fn a_set_has_its_outputs_in_the_order_asked_for_though_they_take_two_passes() {
    let nodes = r#""clock": Time(), "drift": Output(value: Link("clock")), "it": Perlin(animate: true)"#;
    let graph = graph("size: (24, 16), loop_seconds: 2", nodes);
    let (outputs, late) = (["out", "drift", "out"], 1000.5);
    assert_eq!(
        graph.explain(&graph.all_outputs().unwrap(), graph.size().into()).matches("# Tape").count(),
        2
    );
    let mut values = vec![vec![f32::NAN; 24 * 16]; 3];
    graph.compile_set(&outputs, graph.size()).unwrap().fill(late, &mut buffers(&mut values));
    assert_eq!(values, outputs.map(|output| image(&graph.compile(output).unwrap(), late)));
}

#[test]
fn a_set_of_spheres_is_equirectangular() {
    let graph = graph(
        "size: (40, 20), space: Sphere",
        r#""it": Perlin(), "tint": Output(value: Link("it", "color"))"#,
    );
    let mut values = vec![vec![f32::NAN; 40 * 20 * 4], vec![f32::NAN; 40 * 20]];
    graph.compile_set(&["tint", "out"], graph.size()).unwrap().fill(0.0, &mut buffers(&mut values));
    assert_eq!(values, ["tint", "out"].map(|output| image(&graph.compile(output).unwrap(), 0.0)));
}

#[test]
fn outputs_that_are_past_a_limit_only_together_are_not_refused() {
    // Each takes about 26,000 of the 32,768 loop iterations.
    let heavy = |seed: u32| {
        format!(
            r#""c{seed}": Cellular(seed: {seed}), "a{seed}": Octaves(source: Link("c{seed}"), count: 24, lacunarity: 1.1),
            "b{seed}": Octaves(source: Link("a{seed}"), count: 24, lacunarity: 1.1), "o{seed}": Output(value: Link("b{seed}")),"#
        )
    };
    let graph = Graph::parse(&format!("(nodes: {{{}{}}})", heavy(1), heavy(2))).unwrap();
    assert!(graph.compile("o1").unwrap().cost().loop_iterations > 16_384);
    together(&graph, &["o1", "o2"]);
}

#[test]
fn a_set_names_what_is_wrong() {
    let graph = graph("", r#""it": Perlin(), "broken": Output(value: Link("missing"))"#);
    assert!(
        matches!(graph.compile_set(&["out", "outt"], [8, 8]), Err(Error::Request(message)) if message.contains("`outt`"))
    );
    assert!(
        matches!(graph.compile_set(&["out", "broken"], [8, 8]), Err(Error::Invalid(problems)) if problems.len() == 1)
    );
    assert!(matches!(graph.compile_set(&["out"], [0, 8]), Err(Error::Request(_))));
    graph.compile_set(&[], [8, 8]).unwrap().fill(0.0, &mut []);
}

#[test]
#[should_panic = "one value per"]
fn a_set_refuses_a_buffer_of_the_wrong_length() {
    let set = graph("", r#""it": Perlin()"#).compile_set(&["out", "out"], [2, 2]).unwrap();
    set.fill(0.0, &mut [&mut [0.0; 4], &mut [0.0; 5]]);
}

#[test]
fn check_says_of_outputs_in_a_group_what_it_would_of_each_alone() {
    let chain = Graph::parse(&tapped_chain("tile: true", 150)).unwrap();
    // In a group, the slopes turn the links that other outputs read into functions.
    let slopes =
        (3..150).step_by(3).map(|index| format!(r#""s{index}": NormalMap(height: Link("m{index}")),"#));
    let links = (1..150).map(|index| {
        let (before, read) = (index - 1, if index % 3 == 0 { "s" } else { "m" });
        format!(r#""m{index}": Invert(value: Link("m{before}")), "o{index}": Output(value: Link("{read}{index}")),"#)
    });
    let first = r#""noise": Perlin(), "m0": Octaves(source: Link("noise")),"#;
    let sloped =
        Graph::parse(&format!("(nodes: {{{first}{}}})", links.chain(slopes).collect::<String>())).unwrap();
    for graph in examples().map(|example| Graph::example(example.name).unwrap()).chain([chain, sloped]) {
        let (outputs, raster) = (graph.all_outputs().unwrap(), graph.size().into());
        let findings = graph.inspect(&outputs, raster).into_iter().zip(graph.verdicts(&outputs, raster));
        for (&output, (inspection, verdicts)) in outputs.iter().zip(findings).take(40) {
            let (program, inspection) = (graph.compile_source(output, raster).unwrap(), inspection.unwrap());
            assert_eq!((inspection.cost, inspection.is_animated), (program.cost(), program.is_animated()));
            assert_eq!(format!("{verdicts:?}"), format!("{:?}", graph.verdicts(&[output], raster)[0]));
        }
    }
}

/// Allocations stand in for time, which a shared machine cannot measure.
#[test]
fn checking_takes_work_in_proportion_to_the_outputs() {
    let [few, many] = [100, 1000].map(|links| {
        let graph = Graph::parse(&tapped_chain("tile: true", links)).unwrap();
        let (outputs, raster) = (graph.all_outputs().unwrap(), graph.size().into());
        let check =
            || assert_eq!(graph.inspect(&outputs, raster).len(), graph.verdicts(&outputs, raster).len());
        allocation_counter::measure(check).count_total
    });
    assert!(many < 12 * few, "{few} and {many}");
}

#[test]
fn exporting_takes_work_in_proportion_to_the_outputs() {
    let [few, many] = [100, 1000].map(|links| {
        let graph = Graph::parse(&tapped_chain("", links)).unwrap();
        allocation_counter::measure(|| _ = graph.export(Target::Wgsl, &Options::new("g")).unwrap())
            .count_total
    });
    assert!(many < 12 * few, "{few} and {many}");
}
