//! AutoLevels and Equalize.

use graph_eval::shader::{Options, Target};

use super::{compiled, draw};
use crate::support::{assert_close, graph, image, program};

const CLOUDS: &str = r#""noise": Perlin(animate: true), "clouds": Octaves(source: Link("noise"))"#;

fn nodes(kind: &str) -> String {
    format!(r#"{CLOUDS}, "it": {kind}(source: Link("clouds"))"#)
}

fn ends(values: &[f32]) -> [f32; 2] {
    [values.iter().copied().fold(f32::MAX, f32::min), values.iter().copied().fold(f32::MIN, f32::max)]
}

#[test]
fn auto_levels_spans_0_to_1_and_leaves_a_flat_picture_and_alpha_alone() {
    assert_eq!(ends(&draw("size: 512", &nodes("AutoLevels"))), [0.0, 1.0]);
    assert_close(&ends(&draw("size: (256, 128), space: Sphere", &nodes("AutoLevels"))), &[0.0, 1.0], 0.05);
    assert_eq!(draw("size: 1", r#""it": AutoLevels(source: 0.3)"#), [0.3]);
    assert_close(
        &draw("size: 1", r#""it": AutoLevels(source: Color(0.2, 0.3, 0.4, 0.7))"#),
        &[0.0, 0.5, 1.0, 0.7],
        1e-6,
    );
}

#[test]
fn equalize_gives_a_flat_histogram_over_the_square_the_cube_and_the_loop() {
    let over_time = |settings: &str| {
        let program = program(settings, &nodes("Equalize"));
        Vec::from_iter((0..24).flat_map(|frame| image(&program, frame as f32 / 8.0)))
    };
    let (cube, axis) =
        (program("space: Volume", &nodes("Equalize")), Vec::from_iter((0..40).map(|at| at as f32 / 40.0)));
    let mut voxels = vec![0.0; 64_000];
    cube.fill_volume(&axis, &axis, &axis, 0.0, &mut voxels);
    for values in [draw("size: 300", &nodes("Equalize")), voxels, over_time("size: 64, loop_seconds: 3")] {
        let share_below =
            |level: f32| values.iter().filter(|&&value| value < level).count() as f32 / values.len() as f32;
        let levels = [0.1, 0.25, 0.5, 0.8, 0.95];
        assert_close(&levels.map(share_below), &levels, 0.015);
    }
}

#[test]
fn one_curve_serves_every_size_and_an_export_keeps_the_source_live() {
    for kind in ["AutoLevels", "Equalize"] {
        let [small, large] = ["size: 16", "size: 3000"].map(|settings| graph(settings, &nodes(kind)));
        for (at, time) in [([0.3, 0.6, 0.0], 0.0), ([-7.3, 2.6, 0.0], 4.4)] {
            assert_eq!(compiled(&small).sample(at, time), compiled(&large).sample(at, time));
        }
        let wgsl = small.export(Target::Wgsl, &Options::new("rock")).unwrap();
        assert!(wgsl.contains("params.seed") && !wgsl.contains("texture"), "{wgsl}");
    }
}
