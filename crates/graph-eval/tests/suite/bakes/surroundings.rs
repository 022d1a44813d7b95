//! Occlusion and Curvature, baked and estimated.

use graph_eval::Graph;
use graph_eval::shader::{EntryPoint, Options, Target};

use super::{compiled, mean, pixels};
use crate::harness;
use crate::support::{Sandbox, assert_close, graph, image, text};

const KINDS: [&str; 2] = ["Occlusion", "Curvature"];
const HILLS: &str = r#""noise": Perlin(frequency: 5), "height": Octaves(source: Link("noise"), count: 3)"#;

fn over(settings: &str, height: &str, kind: &str) -> Graph {
    graph(settings, &format!(r#"{height}, "it": {kind}(height: Link("height"))"#))
}

fn block_means(graph: &Graph) -> Vec<f32> {
    let (values, side) = (image(&compiled(graph), 0.0), graph.size()[0] as i32);
    let block = |(left, top)| {
        mean(&Vec::from_iter(
            pixels([8, 8]).map(|(x, y)| values[((8 * top + y) * side + 8 * left + x) as usize]),
        ))
    };
    pixels(graph.size().map(|side| side / 8)).map(block).collect()
}

#[test]
fn a_dot_casts_a_round_shade() {
    for (kind, radius) in [("Occlusion", 0.05), ("Curvature", 0.02)] {
        let dot = format!(r#""height": Circle(radius: {}, softness: {})"#, 0.3 * radius, 0.2 * radius);
        let program = compiled(&over("size: 1024", &dot, kind));
        let far = program.sample([0.1, 0.1, 0.0], 0.0)[0];
        for distance in [0.5, 0.7, 0.9].map(|share| share * radius) {
            let at = |step| (step as f32 * 0.1).sin_cos();
            let ring = Vec::from_iter(
                (0..63)
                    .map(at)
                    .map(|(y, x)| program.sample([0.5 + x * distance, 0.5 + y * distance, 0.0], 0.0)[0]),
            );
            assert!(mean(&ring) < far - 0.01, "{kind} at {distance}");
            assert_close(&ring, &[mean(&ring); 63], 4.0 / 255.0);
        }
    }
}

#[test]
fn the_estimate_has_the_bakes_mean() {
    for kind in KINDS {
        let graph = over("size: 512, tile: true", HILLS, kind);
        assert_ne!(image(&compiled(&graph), 0.0), image(&compiled(&graph.as_exported()), 0.0));
        assert_close(&block_means(&graph.as_exported()), &block_means(&graph), 2.0 / 255.0);
    }
}

#[test]
fn an_export_has_no_texture_and_gives_the_estimate_unless_a_bake_follows() {
    for kind in KINDS {
        let (graph, mut options) = (over("size: 64", HILLS, kind), Options::new("rock"));
        options.entry = Some(EntryPoint::Compute);
        let wgsl = graph.export(Target::Wgsl, &options).unwrap();
        assert!(!wgsl.contains("texture_2d"));
        let drawn = harness::draw(&wgsl, None, "rock_out_value_Compute", &[0; 4], [64; 2], 0.0);
        let drawn = Vec::from_iter(drawn.into_iter().map(|pixel| pixel[0]));
        assert_close(&drawn, &image(&compiled(&graph.as_exported()), 0.0), 1e-4);

        let (sandbox, nodes) =
            (Sandbox::new(), format!(r#"{HILLS}, "shade": {kind}(height: Link("height"))"#));
        for (it, is_told) in [("Invert(value", true), ("Bake(source", false)] {
            sandbox.write("g.ron", text("size: 64", &format!(r#"{nodes}, "it": {it}: Link("shade"))"#)));
            let told = sandbox.run("export g.ron -o g.wgsl").stderr;
            assert_eq!(
                told.contains(r#""shade" has a fine grain in a shader; a Bake after it"#),
                is_told,
                "{told}"
            );
        }
        let textures = Graph::load(sandbox.path().join("g.ron")).unwrap().export_textures().unwrap();
        assert_eq!(textures[0].values, image(&compiled(&graph), 0.0));
    }
}

#[test]
fn a_bake_is_read_only_where_it_loses_nothing() {
    let shade = r#""shade": Occlusion(height: Link("height"))"#;
    for (nodes, is_baked) in [
        (format!(r#"{HILLS}, {shade}, "it": Warp(source: Link("shade"), by: Link("noise"))"#), true),
        (format!(r#"{HILLS}, {shade}, "it": Reseed(source: Link("shade"), variant: 0.5)"#), true),
        (format!(r#"{HILLS}, {shade}, "it": Reseed(source: Link("shade"), variant: Link("noise"))"#), false),
        (format!(r#"{HILLS}, {shade}, "it": Octaves(source: Link("shade"), count: 2)"#), false),
        (format!(r#"{HILLS}, {shade}, "it": Transform(source: Link("shade"), scale: 3)"#), false),
        (format!(r#"{HILLS}, "it": Occlusion(height: Link("height"), radius: Link("noise"))"#), false),
        (r#""height": Perlin(dimensions: 3), "it": Occlusion(height: Link("height"))"#.to_owned(), false),
    ] {
        let graph = graph("size: 32", &nodes);
        let is_estimate = image(&compiled(&graph), 0.0) == image(&compiled(&graph.as_exported()), 0.0);
        assert_eq!([graph.tiles_baked() > 0, !is_estimate], [is_baked; 2], "{nodes}");
    }
}

#[test]
fn no_size_is_too_large_for_them() {
    let sandbox = Sandbox::new();
    sandbox.write("g.ron", over("size: 50000", HILLS, "Curvature").text());
    sandbox.ok("check g.ron");
}
