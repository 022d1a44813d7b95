//! Generators repeat in space and time, and the compiler knows what does not.

use graph_eval::internal::{Category, Descriptor, REGISTRY};
use graph_eval::{Graph, Program};

use crate::noises::noises;
use crate::support::{graph, image, program, quick_example, spread};

/// Sums with a period are exact for these.
fn points() -> impl Iterator<Item = [f32; 3]> {
    (0..60).map(|index| {
        [173, 311, 97]
            .map(|step| ((index * step) % 1021) as f32 / 1024.0 + 1.0 / 8192.0 + step as f32 / 65_536.0)
    })
}

fn assert_repeats(output: &Program, shift: [f32; 3], later: f32, what: &str) {
    let differing = points().filter(|&point| {
        let there = output.sample([0, 1, 2].map(|axis| point[axis] + shift[axis]), 0.25 + later);
        output.sample(point, 0.25).iter().zip(there).any(|(here, there)| (here - there).abs() > 1e-3)
    });
    assert_eq!(differing.count(), 0, "{what}, moved by {shift:?} and {later} s");
}

/// Each noise and pattern that can tile, with the field that sets its number of cells.
fn generators() -> impl Iterator<Item = (&'static Descriptor, &'static str)> {
    let kinds = REGISTRY.iter().filter(|kind| {
        [Category::Noise, Category::Patterns].contains(&kind.category)
            || ["Scatter", "TileSampler", "HexTile"].contains(&kind.kind)
    });
    kinds.filter(|kind| !["Rings", "AngularRamp"].contains(&kind.kind)).filter_map(|&kind| {
        let field = if kind.kind == "Bands" {
            "count"
        } else {
            ["frequency", "count"].into_iter().find(|name| kind.field_index(name).is_some())?
        };
        Some((kind, field))
    })
}

#[test]
fn every_output_of_every_generator_tiles_at_any_count_and_seed() {
    assert!(generators().count() >= 18);
    for ((kind, field), count) in
        generators().flat_map(|generator| (1..=17).map(move |count| (generator, count)))
    {
        let extras =
            [("dimensions", 2 + count % 2), ("angle", count * 37), ("jitter", 1), ("seed", count * 7919)];
        let mut fields: Vec<String> = extras
            .iter()
            .filter(|(name, _)| kind.field_index(name).is_some())
            .map(|(name, value)| format!("{name}: {value}"))
            .collect();
        fields.extend(
            ["height", "source"]
                .iter()
                .filter(|name| kind.field_index(name).is_some())
                .map(|name| format!(r#"{name}: Link("hill")"#)),
        );
        let node = format!("{}({field}: {}, {})", kind.kind, count as f32 + 0.3, fields.join(", "));
        // `check` says that this one has a seam.
        for port in kind.outputs.iter().filter(|port| (kind.kind, port.name) != ("Stripes", "center")) {
            let nodes =
                format!(r#""hill": Perlin(), "n": {node}, "it": Reroute(value: Link("n", "{}"))"#, port.name);
            let output = program("size: 256, tile: true", &nodes);
            for shift in [[1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [0.0, 0.0, 1.0]] {
                assert_repeats(&output, shift, 0.0, &nodes);
            }
        }
    }
}

#[test]
fn noises_tile_and_loop_under_warps_and_layers_of_any_lacunarity() {
    for (noise, layers) in noises()
        .iter()
        .filter(|noise| !noise.starts_with("Rings"))
        .zip(["Octaves", "Turbulence", "Ridged", "Multifractal", "DampedOctaves"].iter().cycle())
    {
        let animate = if noise.starts_with("Spots") { "" } else { "animate: true, speed: 0.8" };
        let nodes = format!(
            r#""n": {noise} {animate}), "push": Simplex(frequency: 2.6, animate: true),
            "layers": {layers}(source: Link("n"), count: 2.5, lacunarity: 1.83, time_lacunarity: 1.37),
            "it": Warp(source: Link("layers"), by: Link("push"))"#
        );
        let output = program("size: (96, 64), tile: true, loop_seconds: 3", &nodes);
        for (shift, later) in [([1.5, 0.0, 0.0], 0.0), ([0.0, 1.0, 1.0], 0.0), ([0.0; 3], 3.0)] {
            assert_repeats(&output, shift, later, &nodes);
        }
    }
}

#[test]
fn tiling_and_looping_keep_the_contrast() {
    for noise in noises() {
        let animate = if noise.starts_with("Spots") { "" } else { "animate: true" };
        let nodes = format!(r#""it": {noise} frequency: 47, {animate})"#);
        let [free, tiled] = ["size: 200", "size: 200, tile: true, loop_seconds: 4"]
            .map(|settings| spread(&image(&program(settings, &nodes), 3.9)));
        assert!((tiled / free - 1.0).abs() < 0.08, "{noise}: {free} became {tiled}");
    }
}

#[test]
fn the_step_from_the_last_frame_to_the_first_is_like_any_other() {
    for noise in noises().iter().filter(|noise| !noise.starts_with("Spots")) {
        let output = program(
            "size: 48, loop_seconds: 2",
            &format!(r#""it": {noise} frequency: 11, animate: true, speed: 1.3)"#),
        );
        let frames: Vec<Vec<f32>> = (0..24).map(|frame| image(&output, frame as f32 / 12.0)).collect();
        let step = |from: usize| {
            frames[from].iter().zip(&frames[(from + 1) % 24]).map(|(a, b)| (a - b).abs()).sum::<f32>()
        };
        let others = (0..23).map(step).fold(0.0, f32::max);
        assert!(step(23) > 0.0 && step(23) < 1.15 * others, "{noise}");
    }
}

#[test]
fn a_cell_that_crosses_the_edge_is_one_cell() {
    for (node, random, local) in [
        ("Bricks(jitter: 1)", "random", "local"),
        ("Hexagons()", "random", "local"),
        ("Cellular()", "color", "offset"),
    ] {
        let [random, local] = [random, local].map(|port| {
            program("tile: true", &format!(r#""n": {node}, "it": Reroute(value: Link("n", "{port}"))"#))
        });
        let rows = (0..200).map(|row| [0.99999, 0.00001].map(|x| [x, (row as f32 + 0.37) / 200.0, 0.0]));
        let whole = rows.filter(|&[right, left]| {
            random.sample(right, 0.0) == random.sample(left, 0.0)
                && (local.sample(right, 0.0)[0] - local.sample(left, 0.0)[0]).abs() < 1e-3
        });
        // Every other row of hexagons has a joint on the edge.
        assert!(whole.count() >= if node == "Hexagons()" { 120 } else { 199 }, "{node}");
    }
}

fn breakers(graph: &Graph) -> [Option<&str>; 2] {
    let seams = graph.checked().outputs().last().unwrap().outgoing[0].seams;
    [seams.tiling(), seams.looping]
        .map(|seam| Some(graph.document().nodes()[graph.checked().owner(seam?.node)].name.as_str()))
}

#[test]
fn what_has_no_seamless_form_is_named_and_what_mends_it_is_known() {
    let feeds =
        r#""noise": Perlin(), "across": LinearRamp(), "down": LinearRamp(to: (0, 1)), "rings": Rings()"#;
    for (node, expected) in [
        ("RadialRamp()", [Some("it"), None]),
        ("AngularRamp()", [Some("it"), None]),
        (r#"Invert(value: Link("rings"))"#, [Some("rings"), None]),
        (r#"Polar(source: Link("noise"))"#, [Some("it"), None]),
        (r#"Kaleidoscope(source: Link("noise"))"#, [Some("it"), None]),
        (r#"Mirror(source: Link("across"))"#, [None, None]),
        (r#"Mirror(source: Link("down"))"#, [Some("down"), None]),
        (r#"Scatter(source: Link("rings"))"#, [None, None]),
        (r#"SampleAt(source: Link("rings"), position: Link("noise"))"#, [None, None]),
        (r#"Scroll(source: Link("down"))"#, [Some("down"), None]),
        (r#"Scroll(source: Link("across"))"#, [Some("across"), Some("it")]),
        (r#"Subgraph(source: Link("across"))"#, [Some("across"), None]),
    ] {
        assert_eq!(
            breakers(&graph("tile: true, loop_seconds: 2", &format!(r#"{feeds}, "it": {node}"#))),
            expected,
            "{node}"
        );
    }
}

#[test]
fn polar_and_scroll_close_up_in_a_graph_that_does_not_tile() {
    let disc = program("size: 64", r#""n": Perlin(frequency: 5.3), "it": Polar(source: Link("n"))"#);
    for y in [0.1, 0.2, 0.3] {
        assert!((disc.sample([0.4999, y, 0.0], 0.0)[0] - disc.sample([0.5001, y, 0.0], 0.0)[0]).abs() < 0.01);
    }
    let rising = program(
        "loop_seconds: 4",
        r#""n": Perlin(frequency: 5.3), "it": Scroll(source: Link("n"), velocity: (0, -0.6))"#,
    );
    assert_repeats(&rising, [0.0; 3], 4.0, "a scroll");
    assert_repeats(&rising, [0.0, -0.6, 0.0], 1.0, "a scroll's speed");
}

#[test]
fn the_gallery_tiles_and_loops_where_its_settings_ask() {
    let (mut tiling, mut looping) = (0, 0);
    for example in graph_eval::examples() {
        let graph = quick_example(example.name);
        let (settings, name) = (graph.document().settings(), example.name);
        let is_surface = example.folder == "materials" && name != "weathered-sign";
        assert!(graph.problems().is_empty() && (settings.tile || !is_surface), "{name}");
        let output = graph.compile_for_size(graph.outputs().next().unwrap(), [64, 64]).unwrap();
        let first = image(&output, 0.25);
        let assert_same =
            |other: &[f32]| assert!(crate::agreement::share_within_a_level(&first, other) > 0.99, "{name}");
        if settings.tile {
            let mut next = vec![0.0; first.len()];
            output.fill_region(64..128, -64..0, 0.25, &mut next);
            assert_same(&next);
            tiling += 1;
        }
        if let Some(seconds) = settings.loop_seconds {
            assert_same(&image(&output, 0.25 + seconds));
            looping += 1;
        }
    }
    assert!(tiling >= 20 && looping >= 4, "{tiling} tile and {looping} loop");
}
