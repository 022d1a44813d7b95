//! What every noise promises, in each number of dimensions.

use graph_eval::Program;
use graph_eval::internal::{Category, FieldKind, REGISTRY};

use crate::support::{assert_close, image, program, spread};

/// Each noise that has a frequency, as its kind and leading fields, once per number of dimensions.
pub fn noises() -> Vec<String> {
    let kinds = REGISTRY.iter().filter(|kind| kind.category == Category::Noise);
    let generators =
        kinds.filter(|kind| kind.field_index("frequency").is_some() && kind.field_index("height").is_none());
    let variants =
        generators.flat_map(|kind| match kind.field_index("dimensions").map(|slot| kind.fields[slot].kind) {
            Some(FieldKind::Dimensions(_)) => {
                [2, 3].map(|count| format!("{}(dimensions: {count},", kind.kind)).to_vec()
            }
            _ => vec![format!("{}(", kind.kind)],
        });
    variants.collect()
}

fn largest_step(noise: &Program, from: [f32; 3], step: [f32; 3], count: usize) -> f32 {
    let at =
        |index: usize| noise.sample([0, 1, 2].map(|axis| from[axis] + step[axis] * index as f32), 0.0)[0];
    (0..count).map(|index| (at(index + 1) - at(index)).abs()).fold(0.0, f32::max)
}

#[test]
fn noises_stay_in_the_unit_range_and_use_most_of_it() {
    for noise in noises() {
        let mut values = image(&program("size: 256", &format!(r#""it": {noise} frequency: 37.3)"#)), 0.0);
        values.sort_by(f32::total_cmp);
        let at = |share: f32| values[((values.len() - 1) as f32 * share) as usize];
        assert!(at(0.0) >= 0.0 && at(1.0) <= 1.0, "{noise}");
        assert!(
            at(0.999) - at(0.001) > 0.6 && spread(&values) > 0.1,
            "{noise}: {}, {}",
            at(0.999) - at(0.001),
            spread(&values)
        );
    }
}

#[test]
fn noises_are_continuous_and_not_mirrored_across_whole_numbers_for_any_seed() {
    for noise in noises().iter().filter(|noise| !noise.starts_with("HashNoise")) {
        let mut rows = Vec::new();
        for seed in [0, (1 << 24) + 1, u32::MAX] {
            let noise_at = program("size: 8", &format!(r#""it": {noise} frequency: 1, seed: {seed})"#));
            for step in [[1e-3, 0.0, 0.0], [0.0, 1e-3, 0.0], [0.0, 0.0, 1e-3], [1e-3; 3]] {
                let from = step.map(|step| if step == 0.0 { 0.37 } else { -2.1 });
                assert!(
                    largest_step(&noise_at, from, step, 3200) < 0.06,
                    "{noise} seed {seed}, along {step:?}"
                );
            }
            let row = |side: f32| {
                (1..400)
                    .map(|x| noise_at.sample([side * x as f32 * 0.13, 0.4, 0.3], 0.0)[0])
                    .collect::<Vec<_>>()
            };
            rows.extend([row(1.0), row(-1.0)]);
        }
        for (index, row) in rows.iter().enumerate() {
            assert!(
                rows[..index].iter().all(|other| row.iter().zip(other).any(|(a, b)| (a - b).abs() > 0.2)),
                "{noise}"
            );
        }
    }
}

#[test]
fn neighbouring_seeds_are_uncorrelated() {
    for noise in noises().iter().filter(|noise| !noise.starts_with("Bands") && !noise.starts_with("Rings")) {
        let [a, b] = [41, 42].map(|seed| {
            image(&program("size: 192", &format!(r#""it": {noise} frequency: 91.3, seed: {seed})"#)), 0.0)
        });
        let differences: Vec<f32> = a.iter().zip(&b).map(|(a, b)| a - b).collect();
        let correlation = 1.0 - spread(&differences).powi(2) / (2.0 * spread(&a) * spread(&b));
        assert!(correlation.abs() < 0.05, "{noise}: {correlation}");
    }
}

#[test]
fn noises_live_on_far_from_the_origin_and_stay_in_range_anywhere() {
    for noise in noises() {
        let noise_at = program("size: 8", &format!(r#""it": {noise} frequency: 1)"#));
        let around = |start: f32| {
            (0..400)
                .map(|x| noise_at.sample([start + x as f32 * 0.37, start, 0.3], 0.0)[0])
                .collect::<Vec<_>>()
        };
        assert!(spread(&around(-60_000.0)) > 0.03, "{noise}");
        for start in [1e9, -1e20, f32::MAX] {
            assert!(around(start).iter().all(|value| (0.0..=1.0).contains(value)), "{noise} at {start}");
        }
    }
}

#[test]
fn gradients_equal_finite_differences() {
    let kinds =
        ["ValueNoise(", "ValueNoise(blend: Smoother,", "ValueNoise(blend: Linear,", "Perlin(", "Simplex("];
    for (kind, settings) in kinds
        .iter()
        .flat_map(|kind| ["size: 8", "tile: true, loop_seconds: 2"].map(|settings| (kind, settings)))
    {
        for (dimensions, animate) in [(2, false), (2, true), (3, false), (3, true)] {
            let node = format!(
                r#""n": {kind} frequency: (3.2, -2, 4), dimensions: {dimensions}, animate: {animate})"#
            );
            let [value, gradient] = ["value", "gradient"].map(|port| {
                program(settings, &format!(r#"{node}, "it": Reroute(value: Link("n", "{port}"))"#))
            });
            for index in 0..40 {
                let point = [0.0713, -0.0437, 0.0311].map(|step| step * (index as f32 - 12.31));
                let differences = [0, 1, 2].map(|axis| {
                    let [before, after] = [-2.5e-4, 2.5e-4].map(|step| {
                        let mut moved = point;
                        moved[axis] += step;
                        value.sample(moved, 0.7)[0]
                    });
                    (after - before) / 5e-4
                });
                assert_close(&gradient.sample(point, 0.7)[..dimensions], &differences[..dimensions], 0.01);
            }
        }
    }
}

#[test]
fn outputs_that_are_not_wired_cost_nothing() {
    for kind in ["ValueNoise", "Perlin", "Simplex", "Cellular"] {
        let layers: usize = program("size: 8", &format!(r#""it": {kind}()"#)).layer_counts().iter().sum();
        assert_eq!(layers, 1, "{kind}");
    }
}

#[test]
fn curl_neither_gathers_nor_thins() {
    for dimensions in [2, 3] {
        let flow =
            program("size: 8", &format!(r#""it": Curl(frequency: (3, 2, 4), dimensions: {dimensions})"#));
        for index in 0..40 {
            let rates = (0..dimensions).map(|axis| {
                let [before, after] = [-1e-3, 1e-3].map(|step| {
                    let mut point = [0.0713, -0.0437, 0.0311].map(|step| step * index as f32);
                    point[axis] += step;
                    flow.sample(point, 0.0)[axis]
                });
                (after - before) / 2e-3
            });
            assert!(rates.sum::<f32>().abs() < 0.02);
        }
    }
}

#[test]
fn cellular_outputs_describe_the_same_points() {
    for dimensions in [2, 3] {
        let [f1, f2, difference, edge, smooth, value, offset] = [
            "f1",
            "f2",
            "difference",
            "edge",
            "smooth",
            "random",
            "offset",
        ]
        .map(|port| {
            program(
                "size: 8",
                &format!(
                    r#""n": Cellular(dimensions: {dimensions}), "it": Reroute(value: Link("n", "{port}"))"#
                ),
            )
        });
        for index in 0..500 {
            let point = [0.0713, -0.0437, 0.0311].map(|step| step * index as f32 % 3.0);
            let (at, way) = (|output: &Program| output.sample(point, 0.0)[0], offset.sample(point, 0.0));
            let center = [0, 1, 2].map(|axis| point[axis] + if axis < dimensions { way[axis] } else { 0.0 });
            let cells = 4.0 * way[..dimensions].iter().map(|along| along * along).sum::<f32>().sqrt();
            assert_close(
                &[at(&f1), at(&f2) - at(&f1), 0.0],
                &[(0.8 * cells).min(1.0), at(&difference), f1.sample(center, 0.0)[0]],
                1e-5,
            );
            assert_eq!(value.sample(center, 0.0)[0], at(&value));
            assert!(at(&smooth) <= at(&f1) + 1e-6 && at(&edge) >= at(&difference) - 1e-5);
        }
    }
}
