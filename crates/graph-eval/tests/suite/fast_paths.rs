//! The short cuts that close samples allow must give the bits that lone points do.

use graph_eval::{Graph, Program};
use noise_core::internal::instruction_sets;

use crate::agreement::{TIME, bits};
use crate::support::{graph, image, program};

const NOISES: &[&str] = &[
    "ValueNoise(frequency: 3)",
    "ValueNoise(frequency: (-5, 90, 7), dimensions: 3, blend: Smoother, hash: Murmur2, animate: true)",
    "HashNoise(frequency: 30, dimensions: 3)",
    "Perlin(frequency: (700, 60))",
    "Perlin(frequency: (5, 40, 3), dimensions: 3)",
    "Simplex(frequency: (7, -50))",
    "Cellular(frequency: (9, 40), jitter: 0.9, animate: true)",
    "Spots(frequency: 70)",
];

fn steps(count: usize, first: f32, step: f32) -> Vec<f32> {
    (0..count).map(|index| first + index as f32 * step).collect()
}

/// Two strips wide, across the origin. Two of the slices share their cells.
fn assert_paths_agree(program: &Program, what: &str) {
    let [columns, rows] = [steps(557, -0.25, 1.0 / 1024.0), steps(19, -9.0 / 1024.0, 1.0 / 1024.0)];
    let (slices, components) = ([0.02, 0.03, 0.4], program.value_type().components());
    let points: Vec<[f32; 3]> = slices
        .iter()
        .flat_map(|&z| rows.iter().map(move |&y| (y, z)))
        .flat_map(|(y, z)| columns.iter().map(move |&x| [x, y, z]))
        .collect();
    let [xs, ys, zs] = [0, 1, 2].map(|axis| points.iter().map(|point| point[axis]).collect::<Vec<_>>());

    let mut expected = vec![f32::NAN; points.len() * components];
    program.fill_volume(&columns, &rows, &slices, TIME, &mut expected);
    for (&point, value) in points.iter().zip(expected.chunks(components)).step_by(53) {
        assert_eq!(bits(&program.sample(point, TIME)[..components]), bits(value), "{what} at {point:?}");
    }
    for level in instruction_sets() {
        let (program, mut values) =
            (program.clone().on_instruction_set(level), vec![f32::NAN; expected.len()]);
        program.fill_volume(&columns, &rows, &slices, TIME, &mut values);
        assert!(bits(&values) == bits(&expected), "{what} as a volume on {level:?}");
        values.fill(f32::NAN);
        program.sample_batch(&[&xs, &ys, &zs], TIME, &mut values);
        assert!(bits(&values) == bits(&expected), "{what} as a batch on {level:?}");
    }
}

#[test]
fn layers_of_each_noise_agree_on_every_path() {
    for noise in NOISES {
        for (settings, last) in [
            ("", r#"Transform(source: Link("noise"), offset: 0.1)"#),
            ("", r#"Octaves(source: Link("noise"), count: 3, lacunarity: 2.3)"#),
            ("tile: true", r#"Turbulence(source: Link("noise"), count: 2)"#),
            ("tile: true", r#"Warp(source: Link("noise"), by: Link("noise"), strength: 0.01)"#),
        ] {
            assert_paths_agree(
                &program(settings, &format!(r#""noise": {noise}, "it": {last}"#)),
                &format!("{last} of {noise}"),
            );
        }
    }
}

#[test]
fn every_output_of_cellular_noise_agrees_on_every_path() {
    for fields in ["frequency: (30, 200)", "frequency: 20, metric: Manhattan, dimensions: 3"] {
        for port in ["f2", "edge", "smooth", "random", "offset"] {
            let nodes =
                format!(r#""cells": Cellular({fields}), "it": Transform(source: Link("cells", "{port}"))"#);
            assert_paths_agree(&program("tile: true", &nodes), &nodes);
        }
    }
}

#[test]
fn a_grid_whose_columns_shift_with_z_starts_each_slice_afresh() {
    let nodes = r#""at": Position(), "push": Combine(x: Link("at", "z")), "noise": Perlin(), "it": Transform(source: Link("noise"), offset: Link("push"))"#;
    let program = program("", nodes);
    assert_eq!(program.layer_counts(), [1, 0]);
    assert_paths_agree(&program, nodes);
}

#[test]
fn a_normal_map_reads_its_height_once_per_axis() {
    // At the first two sizes a pixel's sides are another pixel's, and at the last they are not.
    for size in [1024, 256, 1000] {
        let nodes = r#""noise": Simplex(), "height": Octaves(source: Link("noise")), "it": NormalMap(height: Link("height"))"#;
        let program = program(&format!("size: {size}"), nodes);
        assert_eq!(program.layer_counts(), [2 * 5, 0]);
        assert_paths_agree(&program, &format!("a normal map at {size}"));
    }
}

#[test]
fn what_changes_only_from_cell_to_cell_is_not_hashed_for_each_pixel() {
    assert_eq!(program("", r#""it": Spots()"#).layer_counts(), [0, 0]);
}

#[test]
fn a_point_allocates_nothing() {
    for (example, output) in [("clouds", "value"), ("marble", "normal"), ("rust", "color")] {
        let program = Graph::example(example).unwrap().compile(output).unwrap();
        let points: Vec<_> = steps(200, 0.0, 0.013).into_iter().map(|x| [x, 1.0 - x * x, 0.0]).collect();
        let mut sum = 0.0;
        let mut run = || points.iter().for_each(|&point| sum += program.sample(point, TIME)[0]);
        run();
        assert_eq!(allocation_counter::measure(&mut run).count_total, 0, "{example}");
        assert!(sum > 0.0);
    }
}

#[test]
fn hundreds_of_layers_all_keep_the_grid() {
    let nodes = r#""noise": ValueNoise(), "inner": Turbulence(source: Link("noise"), count: 7, lacunarity: 1.1),
        "outer": Octaves(source: Link("inner"), count: 20, lacunarity: 1.1, gain: 1, seed_step: 1), "spots": Spots(),
        "it": Combine(type: Vec2, x: Link("outer"), y: Link("spots"))"#;
    let program = program("", nodes);
    assert!(matches!(program.layer_counts(), [grid, 0] if grid >= 140));
    assert_paths_agree(&program, nodes);
}

/// The tape has this in its listing, and gives exactly what one with no optimisation does.
fn assert_changes_nothing(listed: &str, nodes: &str) -> Program {
    let nodes = format!(r#""a": Perlin(), "b": Perlin(seed: 1), "c": Simplex(), {nodes}"#);
    let graph = graph("size: (150, 40)", &nodes);
    let outputs = graph.all_outputs().unwrap();
    let explanation = graph.explain(&outputs, graph.size().into());
    let tape = explanation.split_once("\nper ").unwrap().1;
    assert!(tape.contains(listed), "no {listed} in {tape}");
    let program = graph.compile_source(outputs[0], graph.size()).unwrap();
    let plain = graph.compile_unoptimised(outputs[0], graph.size()).unwrap();
    assert!(image(&program, TIME) == image(&plain, TIME), "{nodes}");
    program
}

#[test]
fn each_compound_is_found_and_changes_nothing() {
    let formula =
        |text| format!(r#""it": Formula(text: "{text}", a: Link("a"), b: Link("b"), c: Link("c"))"#);
    let colored = r##""color": Colorize(value: Link("a"), stops: [(0, "#123"), (1, "#fda")])"##;
    let overlay = format!(
        r#"{colored}, "it": Blend(base: Link("color"), layer: Link("b"), mode: Overlay, space: Srgb)"#
    );
    for (compound, nodes) in [
        ("Sine", formula("sin(900 * a)")),
        ("ToSrgb", overlay.clone()),
        ("FromSrgb", overlay),
        ("SmoothstepOrStep", formula("smoothstep(a, max(a, b), c)")),
        ("RampOrStep", r#""it": Levels(value: Link("a"), black: Link("b"), white: Link("c"))"#.to_owned()),
        ("Smoothstep", formula("smoothstep(0.3, 0.6, a)")),
        ("Ramp", formula("saturate((a - 0.3) / 0.3)")),
        ("Ease", r#""it": Circle(softness: 0.2)"#.to_owned()),
        (
            "CurvePiece",
            r#""it": Curve(value: Link("a"), points: [(0, 0.1), (0.4, 0.2), (0.6, 0.7), (1, 0.8)])"#
                .to_owned(),
        ),
        ("Weigh", format!(r#"{colored}, "it": Invert(value: Link("color"))"#)),
        ("Length", formula("length(vec2(a, b))")),
        ("Hypotenuse", r#""it": Spots()"#.to_owned()),
        ("Dot", formula("dot(vec2(a, b), vec2(b, c))")),
        ("ProductSum", formula("a * b + b * c")),
        ("ProductDifference", formula("a * b - b * c")),
        ("PlusProduct", formula("a + b * c")),
        ("MinusProduct", formula("a - b * c")),
        ("LargerMagnitude", formula("max(abs(a - 0.5), abs(b - 0.5))")),
        ("Mix", formula("mix(a, b, c)")),
        ("DivideOrZero", formula("a / max(b - 0.5, 0)")),
        ("Clamp", formula("clamp(a, 0.4, 0.6)")),
    ] {
        let program = assert_changes_nothing(&format!("= {compound}("), &nodes);
        assert_paths_agree(&program, compound);
    }
}

#[test]
fn stamps_run_only_where_they_lie_and_that_changes_nothing() {
    let stamp = r#""disc": Circle(), "bent": Warp(source: Link("disc"), by: Link("a")), "cells": Cellular(),
        "marked": Mix(a: Link("bent"), b: Link("cells", "random"), factor: 0.3)"#;
    for nodes in [
        r#""it": Scatter(source: Link("marked"), count: 5, size: 1.4, density: 0.7)"#,
        r#""it": Scatter(source: Link("marked"), count: 30, size: 0.4, reseed: true)"#,
        r#""stamps": Scatter(source: Link("bent"), reseed: true), "it": Warp(source: Link("stamps"), by: Link("b"))"#,
        r#""inner": Scatter(source: Link("bent"), count: 2), "it": Scatter(source: Link("inner"), count: 3)"#,
        r##""color": Colorize(value: Link("marked"), stops: [(0, "#1230"), (1, "#fda")]), "it": Scatter(source: Link("color"))"##,
        r#""it": TileSampler(source: Link("marked"))"#,
    ] {
        let program = assert_changes_nothing("= a branch, where ", &format!("{stamp}, {nodes}"));
        assert_paths_agree(&program, nodes);
    }
}

#[test]
fn scattered_layers_give_the_bits_of_single_points_however_far_some_lie() {
    let [mut xs, ys] =
        [0.618_034, 0.414_213].map(|step| Vec::from_iter(steps(1500, 0.0, step).iter().map(|at| at % 1.0)));
    xs[700..704].copy_from_slice(&[3e9, f32::NAN, -4e7, f32::INFINITY]);
    for noise in
        ["ValueNoise()", "ValueNoise(blend: Linear, dimensions: 3)", "Perlin()", "Simplex()", "HashNoise()"]
    {
        for settings in ["", "tile: true"] {
            let program =
                program(settings, &format!(r#""noise": {noise}, "it": Octaves(source: Link("noise"))"#));
            let mut batch = vec![f32::NAN; xs.len()];
            program.sample_batch(&[&xs, &ys], TIME, &mut batch);
            let single =
                Vec::from_iter(xs.iter().zip(&ys).map(|(&x, &y)| program.sample([x, y, 0.0], TIME)[0]));
            assert!(bits(&batch) == bits(&single), "{noise} with {settings:?}");
        }
    }
}

#[test]
fn rows_that_are_summed_together_give_the_bits_of_a_batch() {
    let [columns, rows] = [steps(128, -0.1, 1.0 / 512.0), steps(45, -0.03, 1.0 / 512.0)];
    let (xs, ys): (Vec<f32>, Vec<f32>) =
        rows.iter().flat_map(|&y| columns.iter().map(move |&x| (x, y))).unzip();
    for noise in ["ValueNoise()", "Perlin()", "Perlin(dimensions: 3)"] {
        for layers in ["Octaves", "Turbulence"] {
            let program = program("", &format!(r#""noise": {noise}, "it": {layers}(source: Link("noise"))"#));
            let mut batch = vec![f32::NAN; xs.len()];
            program.sample_batch(&[&xs, &ys], TIME, &mut batch);
            for level in instruction_sets() {
                let mut grid = vec![f32::NAN; xs.len()];
                program.clone().on_instruction_set(level).fill_grid(&columns, &rows, 0.0, TIME, &mut grid);
                assert!(bits(&grid) == bits(&batch), "{layers} of {noise} on {level:?}");
            }
        }
    }
}
