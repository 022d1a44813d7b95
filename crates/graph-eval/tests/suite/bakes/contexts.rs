//! Bakes under layers, warps, seeds and time, and what is kept between draws.

use std::thread;

use graph_eval::Graph;

use super::{compiled, draw, region, with_picture};
use crate::agreement::{self, TIME, axes, bits, largest_difference};
use crate::conformance::assert_seams_are_honest;
use crate::support::{assert_close, graph, image, program};

const NOISE: &str = r#""noise": Perlin(frequency: 3, animate: true)"#;

#[test]
fn a_bake_follows_every_constant_change_of_seed_time_or_period() {
    // With no radius, a blur differs from its source only by being read between pixels.
    for node in [
        r#"Reseed(source: Link("x"), seed: 5, variant: 0.3)"#,
        r#"Retime(source: Link("x"), speed: 2, offset: 0.4)"#,
        r#"Retime(source: Link("x"), speed: 0, offset: 0.4)"#,
        r#"Warp(source: Link("noise"), by: Link("x"))"#,
        r#"Transform(source: Link("x"), scale: (2, 1.5, 1), rotation: 90)"#,
        r#"Repeat(source: Link("x"), count: 1)"#,
        r#"Polar(source: Link("x"))"#,
        r#"Scroll(source: Link("x"), velocity: (0.5, 0, 0))"#,
    ] {
        for settings in
            ["size: 256", "size: (384, 256), tile: true, loop_seconds: 2", "size: 256, loop_seconds: 2"]
        {
            let [live, baked] = [
                "Reroute(value: Link(\"noise\"))",
                "Blur(source: Link(\"noise\"), radius: 0)",
            ]
            .map(|x| {
                // Reading it twice leaves the GPU two variants to choose from.
                let nodes = format!(
                    r#"{NOISE}, "x": {x}, "y": {node}, "it": Mix(a: Link("x"), b: Link("y"), factor: 0.7)"#
                );
                graph(settings, &nodes)
            });
            let [expected, actual] =
                [&live, &baked].map(|graph| agreement::on_grid(&compiled(graph), &axes(), TIME));
            assert!(largest_difference(&expected, &actual) < 2e-3, "{settings}: {node}");
            let on_gpu = agreement::on_gpu(&baked, "out", &axes(), TIME);
            assert!(largest_difference(&actual, &on_gpu) < 1e-4, "{settings}: {node}");
        }
    }
}

#[test]
fn a_bake_that_only_moves_another_is_read() {
    for node in
        [r#"Warp(source: Link("a"), by: Link("b"))"#, r#"Transform(source: Link("a"), scale: Link("b"))"#]
    {
        let [live, baked] = ["Reroute(value", "Blur(radius: 0, source"].map(|x| {
            let feeds = format!(r#""p": Perlin(frequency: 1), "q": Perlin(frequency: 2), "a": {x}: Link("p")), "b": {x}: Link("q"))"#);
            draw("size: 256", &format!(r#"{feeds}, "it": {node}"#))
        });
        assert!(largest_difference(&live, &baked) < 1e-3, "{node}");
    }
}

#[test]
fn a_bake_tiles_under_any_lacunarity() {
    for filter in ["Blur", "Bake", "Distance", "FloodFill", "MakeTile"] {
        for lacunarity in [1.37, 2.0, 2.9, -1.6] {
            let nodes = format!(
                r#"{NOISE}, "x": {filter}(source: Link("noise")), "it": Octaves(source: Link("x"), lacunarity: {lacunarity})"#
            );
            let graph = graph("size: (96, 64), tile: true, loop_seconds: 2", &nodes);
            assert!(assert_seams_are_honest(&graph, [1.5, 1.0], 2.0), "{nodes}");
        }
    }
}

fn tiles_to_draw(graph: &Graph) -> u64 {
    let before = graph.tiles_baked();
    image(&compiled(graph), 0.0);
    graph.tiles_baked() - before
}

#[test]
fn layers_share_a_bake_that_tiles_and_read_coarser_ones_of_an_endless_one() {
    let nodes = r#""noise": Perlin(), "soft": Blur(source: Link("noise")), "it": Octaves(source: Link("soft"), count: 8)"#;
    assert_eq!(tiles_to_draw(&graph("size: 256, tile: true", nodes)), 16);
    assert!(tiles_to_draw(&graph("size: 256", nodes)) <= 8 * 36);
}

#[test]
fn an_edit_bakes_again_only_what_lies_downstream_of_it() {
    let nodes = r#""noise": Perlin(), "soft": Blur(source: Link("noise")), "rim": Bevel(source: Link("soft")),
        "it": Levels(value: Link("rim"))"#;
    let mut graph = graph("size: 256, tile: true", nodes);
    let first = graph.text().to_owned();
    assert_eq!(tiles_to_draw(&graph), 32);
    for (target, value, tiles) in
        [("it.white", "0.9", 0), ("rim.distance", "0.05", 16), ("noise.seed", "3", 32)]
    {
        graph.set(target, value).unwrap();
        assert_eq!(tiles_to_draw(&graph), tiles, "{target}");
    }
    assert_eq!(tiles_to_draw(&graph.with_text(&first).unwrap()), 0);
}

#[test]
fn only_a_bake_that_moves_is_made_for_each_frame() {
    let nodes = r#""still": Perlin(), "moving": Perlin(animate: true), "a": Bake(source: Link("still")),
        "b": Bake(source: Link("moving")), "it": Mix(a: Link("a"), b: Link("b"))"#;
    let graph = graph("size: 64", nodes);
    let program = compiled(&graph);
    let frames = [0.0, 0.3, 0.6, 0.3].map(|time| image(&program, time));
    assert!(frames[0] != frames[1] && frames[1] == frames[3]);
    assert_eq!(graph.tiles_baked(), 1 + 3);
}

#[test]
fn regions_points_and_threads_give_the_same_bits_whichever_bakes_first() {
    let nodes = format!(
        r#"{NOISE}, "soft": Blur(source: Link("noise"), radius: (0.06, 0.02), angle: 20), "far": Distance(source: Link("soft")),
        "bent": Warp(source: Link("far"), by: Link("soft"), strength: 1), "chips": SlopeBlur(source: Link("bent"), slope: Link("noise")),
        "it": Shadow(height: Link("chips"), depth: 1)"#
    );
    for settings in ["size: 150", "size: (150, 100), tile: true"] {
        let whole = region(&program(settings, &nodes), -100..200, -70..130, TIME);
        assert!(crate::support::spread(&whole) > 0.1);
        let part = |columns: std::ops::Range<i32>, rows: std::ops::Range<i32>| {
            let rows =
                rows.flat_map(|y| &whole[((y + 70) * 300 + columns.start + 100) as usize..][..columns.len()]);
            bits(&rows.copied().collect::<Vec<_>>())
        };
        let shared = program(settings, &nodes);
        thread::scope(|scope| {
            for (columns, rows) in [(-100..-63, -70..0), (190..200, 127..130), (63..65, 63..65)] {
                let (part, shared, alone) = (&part, &shared, program(settings, &nodes));
                scope.spawn(move || {
                    for program in [shared, &alone] {
                        let drawn = region(program, columns.clone(), rows.clone(), TIME);
                        assert_eq!(bits(&drawn), part(columns.clone(), rows.clone()), "{settings}");
                    }
                });
            }
        });
        let shorter = shared.size()[1] as f32;
        let point = program(settings, &nodes).sample([17.5 / shorter, -3.5 / shorter, 0.0], TIME);
        assert_eq!(bits(&point[..1]), part(17..18, -4..-3));
    }
}

#[test]
fn sampling_what_is_baked_allocates_nothing() {
    let program = program("size: 64", r#""noise": Perlin(), "it": Blur(source: Link("noise"))"#);
    let sample = || program.sample([0.3, 0.4, 0.0], 0.0);
    let first = sample();
    assert_eq!(allocation_counter::measure(|| assert_eq!(sample(), first)).count_total, 0);
}

#[test]
fn outside_says_what_lies_beyond_the_image() {
    for (settings, outside, expected) in [
        ("", "Auto", [2.0, 1.0, 1.0, 2.0, 3.0, 3.0, 2.0]),
        ("tile: true", "Auto", [2.0, 3.0, 1.0, 2.0, 3.0, 1.0, 2.0]),
        ("", "Repeat", [2.0, 3.0, 1.0, 2.0, 3.0, 1.0, 2.0]),
        ("tile: true", "Mirror", [2.0, 1.0, 1.0, 2.0, 3.0, 3.0, 2.0]),
        ("", "Clamp", [1.0, 1.0, 1.0, 2.0, 3.0, 3.0, 3.0]),
        ("", "Clear", [0.0, 0.0, 1.0, 2.0, 3.0, 0.0, 0.0]),
    ] {
        for nodes in [
            format!(r#""it": Image(file: "picture", outside: {outside})"#),
            format!(r#""it": Image(file: "picture", outside: {outside}, fit: Cover)"#),
            format!(
                r#""image": Image(file: "picture"), "it": Bake(source: Link("image"), outside: {outside})"#
            ),
        ] {
            let graph = with_picture(&format!("size: (3, 1), {settings}"), &nodes, [3, 1], &[1.0, 2.0, 3.0]);
            assert_close(&region(&compiled(&graph), -2..5, 0..1, 0.0), &expected, 1e-5);
        }
    }
}

#[test]
fn a_resolution_holds_at_any_size() {
    let nodes = r#""at": Position(), "it": Bake(source: Link("at", "x"), resolution: 2, outside: Clamp)"#;
    assert_eq!(draw("size: (4, 4)", nodes)[..4], [0.25, 0.375, 0.625, 0.75]);
}

#[test]
fn a_filter_of_a_solid_picture_is_refused_and_one_of_a_flat_picture_is_extruded() {
    for space in ["Volume", "Sphere"] {
        let settings = format!("size: 32, space: {space}");
        let solid = r#""noise": Perlin(), "soft": Blur(source: Link("noise"))"#;
        let refusal =
            graph(&settings, &format!(r#"{solid}, "it": Invert(value: Link("soft"))"#)).compile("out");
        let refusal = refusal.unwrap_err().to_string();
        assert!(refusal.starts_with(r#"2:20: node "soft""#) && refusal.contains("Triplanar"), "{refusal}");
        compiled(&graph(&settings, &format!(r#"{solid}, "it": Triplanar(source: Link("soft"))"#)));

        let flat = program(&settings, r#""wall": Bricks(), "it": Blur(source: Link("wall"))"#);
        assert_eq!(flat.sample([0.3, 0.25, 0.1], 0.0), flat.sample([0.3, 0.25, 0.9], 0.0));
    }
}
