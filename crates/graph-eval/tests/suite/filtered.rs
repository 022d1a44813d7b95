//! A filtered picture is the plain one up close, and nearer the truth from afar.

use graph_eval::Graph;
use graph_eval::internal::{Field, FieldKind};
use graph_eval::shader::{EntryPoint, Options, Target};

use crate::agreement::{self, TIME, axes, largest_difference, on_grid, share_within_a_level};
use crate::conformance::{cases, ordinary_values};
use crate::support::{graph, mean, quick_example};
use crate::{harness, tint};

/// A picture of this many pixels a side is seen at a sixteenth of its size.
const SIZE: usize = 512;
const SEEN: usize = SIZE / 16;
const FOOTPRINT: f32 = 1.0 / SEEN as f32;

pub fn options(prefix: &str) -> Options {
    let mut options = Options::new(prefix);
    (options.filtered, options.all) = (true, true);
    options
}

fn picture(graph: &Graph, output: &str, side: usize) -> Vec<f32> {
    let centers = Vec::from_iter((0..side).map(|pixel| (pixel as f32 + 0.5) / side as f32));
    let program = graph.compile_for_size(output, [SIZE as u32; 2]).unwrap();
    on_grid(&program, &[centers.clone(), centers], 0.0)
}

/// Against the mean of every pixel under each one of the screen.
struct Errors {
    plain: f32,
    filtered: f32,
    /// Of the filtered picture's overall tone.
    shift: f32,
}

fn errors(graph: &Graph, output: &str) -> Errors {
    let (full, plain) = (picture(graph, output, SIZE), picture(graph, output, SEEN));
    let (components, mut truth) = (plain.len() / (SEEN * SEEN), vec![0.0; plain.len()]);
    for (index, value) in full.iter().enumerate() {
        let (pixel, component) = (index / components, index % components);
        truth[(pixel / SIZE / 16 * SEEN + pixel % SIZE / 16) * components + component] += value / 256.0;
    }
    let filtered = picture(&graph.filtered(FOOTPRINT), output, SEEN);
    let error =
        |seen: &[f32]| mean(&Vec::from_iter(seen.iter().zip(&truth).map(|(a, b)| (a - b).powi(2)))).sqrt();
    Errors { plain: error(&plain), filtered: error(&filtered), shift: (mean(&filtered) - mean(&truth)).abs() }
}

#[track_caller]
fn assert_nearer(nodes: &str, times: f32) {
    let Errors { plain, filtered, shift } = errors(&graph("", nodes), "out");
    assert!(plain >= times * filtered && shift < 0.02, "{plain} and {filtered}, shifted by {shift}: {nodes}");
}

#[test]
fn from_afar_every_noise_is_two_and_a_half_times_nearer_its_supersampled_picture() {
    let kinds = "Perlin Simplex ValueNoise CubicNoise HashNoise Cellular Gabor Wavelet Spots Curl FlowNoise";
    for kind in kinds.split(' ') {
        assert_nearer(&format!(r#""it": {kind}(frequency: 131)"#), 2.5);
    }
    for node in ["WhiteNoise()", "Anisotropic(frequency: (40, 301))", "Bands(count: 45)", "Rings(count: 45)"]
    {
        assert_nearer(&format!(r#""it": {node}"#), 2.5);
    }
    for layers in ["Octaves", "Turbulence", "Multifractal"] {
        let nodes = format!(
            r#""noise": Perlin(frequency: 8), "it": {layers}(source: Link("noise"), count: 6, gain: 0.6)"#
        );
        assert_nearer(&nodes, 2.5);
    }
}

/// Some layer always has cells about as wide as the footprint, where a point says least about the mean.
#[test]
fn so_are_layers_of_a_smooth_noise_whatever_the_size_of_its_cells() {
    for kind in ["Perlin", "Simplex", "ValueNoise", "CubicNoise", "Cellular", "FlowNoise"] {
        for frequency in [4.0, 4.8, 5.7, 6.7] {
            let layers = r#"Octaves(source: Link("noise"), count: 7, gain: 0.6)"#;
            assert_nearer(&format!(r#""noise": {kind}(frequency: {frequency}), "it": {layers}"#), 2.5);
        }
    }
}

#[test]
fn the_layers_that_have_faded_keep_their_weight() {
    let sums =
        ["gain: -0.7", "gain: 1.3, normalize: Off", "count: 6.4, normalize: Limit", "normalize: Spread"];
    for (fields, port) in sums.iter().flat_map(|fields| [(fields, "f1"), (fields, "color")]) {
        let nodes =
            format!(r#""n": Cellular(frequency: 13), "it": Octaves(source: Link("n", "{port}"), {fields})"#);
        let Errors { plain, filtered, shift } = errors(&graph("", &nodes), "out");
        assert!(
            plain > 1.1 * filtered && shift < 0.2 * plain,
            "{plain} and {filtered}, shifted by {shift}: {nodes}"
        );
    }
}

#[test]
fn linear_maths_takes_no_readings_and_passes_a_spread_on() {
    let nodes = r#""a": Perlin(frequency: 131), "b": Simplex(frequency: 117), "sum": Math(a: Link("a"), b: Link("b")),
        "half": Remap(value: Link("sum"), from_max: 2), "it": Step(edge: 0.56, value: Link("half"))"#;
    assert_nearer(nodes, 2.5);
    assert!(!graph("", nodes).export(Target::Wgsl, &options("rock")).unwrap().contains("reading"));

    // The mean of a square is more than the square of the mean.
    let square =
        r#""a": HashNoise(frequency: 131), "it": Math(operation: Multiply, a: Link("a"), b: Link("a"))"#;
    assert_nearer(square, 2.5);
    assert!(graph("", square).export(Target::Wgsl, &options("rock")).unwrap().contains("reading"));
}

#[test]
fn patterns_soften_their_edges_and_then_fade_to_their_own_means() {
    for count in [5.3, 13.3, 45.3] {
        for kind in
            ["Checker(", "Stripes(width: 0.2, angle: 20, ", "Bricks(gap: 0.2, ", "Hexagons(", "Truchet("]
        {
            assert_nearer(&format!(r#""it": {kind}count: {count})"#), 2.5);
        }
    }
}

#[test]
fn the_footprint_follows_whatever_moves_shrinks_or_warps_a_picture() {
    let movers = [
        "Transform(scale: 0.04, rotation: 30",
        "Transform(scale: (1, 0.02, 1)",
        "Repeat(count: 27",
        "Polar(count: 16, radius: 0.05",
        r#"Warp(by: Link("fine"), strength: 1"#,
        r#"SampleAt(position: Link("bricks", "local")"#,
    ];
    for mover in movers {
        let inputs = r#""noise": Perlin(), "fine": Perlin(frequency: 90), "bricks": Bricks(count: 19)"#;
        assert_nearer(&format!(r#"{inputs}, "it": {mover}, source: Link("noise"))"#), 2.5);
    }
}

#[test]
fn a_threshold_of_a_faded_noise_keeps_its_cover() {
    let cuts = [
        "Step(edge: 0.6, value",
        "Smoothstep(from: 0.55, to: 0.7, value",
        "Levels(black: 0.5, white: 0.8, value",
    ];
    for cut in cuts {
        assert_nearer(&format!(r#""noise": Perlin(frequency: 131), "it": {cut}: Link("noise"))"#), 2.5);
    }
}

#[test]
fn a_mean_follows_the_map_that_steers_it() {
    let nodes = r#""map": LinearRamp(), "it": Spots(frequency: 131, density: Link("map"))"#;
    let seen = picture(&graph("", nodes).filtered(FOOTPRINT), "out", SEEN);
    assert!(seen[0] < 0.01 && seen[SEEN - 1] > 0.07, "{:?}", &seen[..SEEN]);
    assert_nearer(nodes, 2.5);
}

#[test]
fn what_hashes_a_cell_is_given_its_own_value_and_not_a_faded_one() {
    let graph = graph("", r#""cells": Checker(count: 40), "it": Randomize(random: Link("cells", "random"))"#);
    let contrast = |footprint: f32| {
        Vec::from_iter(picture(&graph.filtered(footprint), "out", 40).iter().map(|it| it - 0.5))
    };
    assert!(crate::support::correlation(&contrast(0.0), &contrast(1.0 / 40.0)) > 0.999);
    assert!(crate::support::spread(&contrast(1.0 / 40.0)) < 0.8 * crate::support::spread(&contrast(0.0)));
}

/// Each has maxima, thresholds or slopes of faded values, which fading alone would take far from the truth.
#[test]
fn no_picture_is_made_worse() {
    let slope = graph(
        "",
        r#""n": Perlin(frequency: 8), "h": Octaves(source: Link("n"), count: 6), "it": Slope(height: Link("h"))"#,
    );
    for graph in
        ["fibers", "speckles", "bonds", "fabric", "dirt"].map(quick_example).into_iter().chain([slope])
    {
        let Errors { plain, filtered, shift } = errors(&graph.as_exported(), graph.outputs().next().unwrap());
        assert!(
            filtered < 1.05 * plain && shift < 0.05,
            "{plain} and {filtered}, shifted by {shift}: {}",
            graph.text()
        );
    }
}

#[test]
fn what_has_faded_is_not_computed() {
    let graph =
        graph("", r#""noise": Perlin(frequency: 4), "it": Octaves(source: Link("noise"), count: 12)"#);
    let noises =
        |footprint| graph.filtered(footprint).compile("out").unwrap().layer_counts().iter().sum::<usize>();
    // A layer is gone once a footprint spans two of its cells.
    assert_eq!([0.0, 1.0 / 50.0, 1.0].map(noises), [12, 5, 0]);
    let text = graph.export(Target::Wgsl, &options("rock")).unwrap();
    assert!(text.contains("f32(octave) < shown;") && !text.contains(" > 0.0 {"), "{text}");
    let alone = crate::support::graph("", r#""it": Perlin()"#);
    assert!(alone.export(Target::Wgsl, &options("rock")).unwrap().contains(" > 0.0 {"));
}

/// Choices change a lowering's code, where a number would only change its values.
fn choices(field: &Field) -> Vec<String> {
    if matches!(field.kind, FieldKind::Choice(_)) && field.name != "hash" {
        ordinary_values(field)
    } else {
        Vec::new()
    }
}

fn every_node() -> impl Iterator<Item = Graph> {
    let is_usual = |graph: &Graph| graph.size() == [96, 64];
    let is_solid = |graph: &Graph| graph.text().contains("space: Sphere");
    cases(choices).into_iter().filter(move |graph| is_usual(graph) || is_solid(graph))
}

#[test]
fn every_node_is_its_plain_self_with_no_footprint_and_finite_with_any() {
    for graph in every_node() {
        let values = |graph: &Graph| {
            on_grid(
                &graph.compile("out").unwrap_or_else(|error| panic!("{error}\n{}", graph.text())),
                &axes(),
                TIME,
            )
        };
        let difference = largest_difference(&values(&graph), &values(&graph.filtered(0.0)));
        assert!(difference <= 1e-5, "{difference} in {}", graph.text());
        assert!(values(&graph.filtered(0.3)).iter().all(|value| value.is_finite()), "{}", graph.text());
    }
}

#[test]
fn every_nodes_filtered_export_is_valid() {
    let export = |graph: Graph| match graph.export(Target::Wgsl, &options("node")) {
        Err(error) if error.to_string().contains("it changes with time") => None,
        export => Some(export.unwrap_or_else(|error| panic!("{error}\n{}", graph.text()))),
    };
    let shaders = Vec::from_iter(every_node().filter(|graph| graph.size() == [96, 64]).filter_map(export));
    assert!(shaders.len() > 200);
    tint::assert_valid(&shaders);
}

#[test]
fn an_export_gives_the_cpus_filtered_values_and_at_no_footprint_its_own_plain_ones() {
    let [columns, rows] = axes();
    let points = Vec::from_iter(rows.iter().flat_map(|&y| columns.iter().map(move |&x| [x, y, 0.0, TIME])));
    for name in ["lava", "brick-wall", "wood"] {
        let graph = Graph::example(name).unwrap();
        let mut options = options("rock");
        options.outputs = vec!["color".to_owned()];
        let text = graph.export(Target::Wgsl, &options).unwrap();
        let call = |call: &str| {
            harness::evaluate(&text, &format!("let params = rock_defaults(); return {call};"), &points)
                .concat()
        };
        let plain = call("rock_color(at.xyz, at.w, params)");
        assert!(
            share_within_a_level(&plain, &call("rock_color_Filtered(at.xyz, at.w, params, 0.0)")) >= 0.999,
            "{name}"
        );

        let cpu = on_grid(&graph.as_exported().filtered(0.02).compile("color").unwrap(), &axes(), TIME);
        assert!(share_within_a_level(&cpu, &plain) < 0.9, "{name}");
        assert!(
            share_within_a_level(&cpu, &call("rock_All_Filtered(at.xyz, at.w, params, 0.02).color")) >= 0.999,
            "{name}"
        );
    }
}

#[test]
fn the_back_ends_agree_on_a_filtered_picture_and_an_entry_point_filters_for_its_own_pixels() {
    let nodes = r#""noise": Cellular(frequency: 9), "layers": Octaves(source: Link("noise")), "it": Levels(value: Link("layers"), gamma: 2)"#;
    let graph = graph("", nodes);
    let filtered = graph.filtered(FOOTPRINT);
    agreement::cpu_paths(&filtered);
    let cpu = on_grid(&filtered.compile("out").unwrap(), &axes(), TIME);
    assert!(largest_difference(&cpu, &agreement::on_gpu(&filtered, "out", &axes(), TIME)) < 1e-4);

    let mut options = options("rock");
    options.entry = Some(EntryPoint::Compute);
    let text = graph.export(Target::Wgsl, &options).unwrap();
    let drawn = harness::draw(&text, None, "rock_out_value_Compute", &[0; 4], [SEEN as u32; 2], 0.0);
    let drawn = Vec::from_iter(drawn.iter().map(|pixel| pixel[0]));
    assert!(largest_difference(&picture(&filtered, "out", SEEN), &drawn) < 1e-3);
}

#[test]
fn a_graph_too_large_to_measure_is_refused_and_its_page_does_without() {
    let links: String =
        (0..2000).map(|index| format!(r#""n{}": Invert(value: Link("n{index}")),"#, index + 1)).collect();
    let graph = graph("", &format!(r#""n0": Perlin(), {links} "it": Reroute(value: Link("n2000"))"#));
    let message = graph.export(Target::Wgsl, &options("rock")).unwrap_err().to_string();
    assert!(message.contains("limit of 2000"), "{message}");
    assert!(!graph.export(Target::Html, &Options::new("rock")).unwrap().contains("_Filtered"));
}
