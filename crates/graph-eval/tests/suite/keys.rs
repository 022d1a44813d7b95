//! A picture's key changes with all that the picture depends on, and with nothing else.

use std::collections::HashMap;

use graph_eval::Graph;
use graph_eval::internal::{CubeFace, Raster};

use crate::agreement::{TIME, axes, bits, on_grid};
use crate::conformance::{cases, ordinary_values};
use crate::support::{Sandbox, graph, text};

fn key(graph: &Graph) -> String {
    graph.key(&[graph.output("out").unwrap()], graph.size().into()).to_string()
}

#[test]
fn graphs_with_one_key_have_one_picture() {
    let mut pictures = HashMap::new();
    for graph in cases(ordinary_values) {
        let picture = bits(&on_grid(&graph.compile("out").unwrap(), &axes(), TIME));
        assert!(
            *pictures.entry(key(&graph)).or_insert_with(|| picture.clone()) == picture,
            "{}",
            graph.text()
        );
    }
    assert!(pictures.len() > 1000);
}

#[test]
fn names_order_defaults_and_nodes_that_are_not_read_are_no_part_of_a_key() {
    let plain = key(&graph("", r#""noise": Perlin(), "it": Invert(value: Link("noise"))"#));
    for nodes in [
        r#""it": Invert(value: Link("renamed")), "renamed": Perlin(frequency: 4, seed: 0)"#,
        r#""noise": Perlin(), "it": Invert(value: Link("noise")), "other": Simplex(), "broken": Nonsense()"#,
        r#""noise": Perlin(), "off": Levels(value: Link("noise"), bypass: true), "it": Invert(value: Link("off"))"#,
    ] {
        assert_eq!(key(&graph("", nodes)), plain, "{nodes}");
    }
    let named = |name: &str| key(&graph("", &format!(r#""it": Param(name: "{name}")"#)));
    assert_eq!(named("rust"), named("moss"));
}

#[test]
fn every_setting_and_all_of_a_raster_are_part_of_a_key() {
    let settings =
        ["", "size: 100", "seed: 1", "tile: true", "loop_seconds: 1", "loop_seconds: 2", "space: Volume"];
    let mut keys = Vec::from(settings.map(|settings| key(&graph(settings, r#""it": Perlin()"#))));
    let graph = graph("", r#""it": Perlin()"#);
    let raster = Raster::from(graph.size());
    let faces = CubeFace::ALL.map(|face| Raster { face: Some(face), ..raster });
    let others =
        [raster.at_most(8), Raster { slices: Some(3), ..raster }, Raster { is_draft: true, ..raster }];
    for raster in faces.into_iter().chain(others) {
        keys.push(graph.key(&graph.all_outputs().unwrap(), raster).to_string());
    }
    assert!(keys.iter().all(|key| keys.iter().filter(|&other| other == key).count() == 1), "{keys:?}");
}

#[test]
fn a_file_counts_by_its_contents() {
    let sandbox = Sandbox::new();
    let key_with = |file: &str, noise: &str| {
        sandbox.write(file, text("", &format!(r#""it": {noise}"#)));
        sandbox.write("g.ron", text("", &format!(r#""it": Subgraph(file: "{file}")"#)));
        key(&Graph::load(sandbox.path().join("g.ron")).unwrap())
    };
    assert_eq!(key_with("a.ron", "Perlin()"), key_with("b.ron", "Perlin()"));
    assert_ne!(key_with("a.ron", "Perlin()"), key_with("a.ron", "Perlin(seed: 1)"));
}
