//! The short cuts that close samples allow must give the bits that lone points do.

use graph_eval::{Graph, Program};
use noise_core::internal::instruction_sets;

use crate::agreement::{TIME, bits};
use crate::support::program;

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
