//! A simulation runs once, at its own resolution, and every picture of it agrees.

use std::ops::ControlFlow;
use std::sync::Mutex;

use graph_eval::Error;
use graph_eval::texture::{Options, Plan};

use super::{HILLS, PORTS, Square, eroded, graph_of};
use crate::support::{Sandbox, image, text};

/// Of a bake of 128 pixels a side.
const TILES: u64 = 4;

#[test]
fn one_simulation_serves_every_port_and_size_even_after_another_filter() {
    let nodes = r#""soft": Blur(source: Link("hills")), "it": Erode(height: Link("soft"), resolution: 128)"#;
    let graph = graph_of("tile: true", nodes, &PORTS);
    Square::at_size(&graph, "flow", 64);
    assert_eq!(graph.tiles_baked(), TILES + TILES + 1);
    Square::at_size(&graph, "wear", 64);
    Square::at_size(&graph, "deposit", 128);
    assert_eq!(graph.tiles_baked(), TILES + TILES + 1 + 1 + TILES);
}

#[test]
fn a_larger_picture_is_the_same_one_with_the_source_s_finer_detail() {
    let drawn = |count: &str| {
        let mut graph = eroded("", "resolution: 128");
        graph.set("hills.count", count).unwrap();
        [128, 512].map(|side| Square::at_size(&graph, "value", side))
    };
    let roughness = |square: &Square| {
        let bends = square.values.windows(3).map(|row| (row[0] - 2.0 * row[1] + row[2]).abs());
        bends.sum::<f32>()
    };
    let ([_, smooth], [own, detailed]) = (drawn("3"), drawn("7"));
    assert!(detailed.shrunk(128).gaps(&own).mean() < 0.002);
    assert!(roughness(&detailed) > 1.3 * roughness(&smooth));
}

#[test]
fn a_higher_resolution_keeps_the_valleys_of_a_lower_one() {
    let [low, high] =
        [256, 512].map(|resolution| eroded("size: 64, tile: true", &format!("resolution: {resolution}")));
    let height = Square::of(&high, "value");
    assert!(
        Square::of(&low, "value").gaps(&height).mean()
            < 0.3 * Square::of(&high, "source").gaps(&height).mean()
    );
}

#[test]
fn threads_and_regions_change_no_bit() {
    let sandbox = Sandbox::new();
    let nodes = r#""cut": Erode(height: Link("hills"), resolution: 200), "fallen": Thermal(height: Link("cut"), resolution: 200, rest_angle: 25),
        "it": Snow(height: Link("fallen"), resolution: 200), "direct": Output(value: Link("cut"))"#;
    sandbox.write("g.ron", text("size: 500", &format!("{HILLS}, {nodes}")));
    sandbox.ok("render g.ron --threads 1 -o whole-{output}.r32");
    sandbox.ok("render g.ron --threads 5 --region 0,321,500,400 -o part-{output}.r32");
    for output in ["out", "direct"] {
        let [whole, part] = ["whole", "part"]
            .map(|name| std::fs::read(sandbox.path().join(format!("{name}-{output}.r32"))).unwrap());
        assert!(part == whole[321 * 500 * 4..400 * 500 * 4]);
    }
}

#[test]
fn it_tells_its_progress_and_can_be_stopped_part_way() {
    let (sandbox, mut options) = (Sandbox::new(), Options::default());
    options.outputs = vec!["value".to_owned()];
    let run = |stop_at: f32| {
        let (graph, shares) = (eroded("size: 64", "resolution: 128"), Mutex::new(Vec::new()));
        let outcome = Plan::new(&graph, "g", &sandbox.path().join("g.png"), &options).unwrap().run(|share| {
            shares.lock().unwrap().push(share);
            if share > stop_at { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (outcome, shares.into_inner().unwrap(), graph.tiles_baked())
    };
    let (outcome, _, tiles) = run(0.4);
    assert!(matches!(outcome, Err(Error::Cancelled)) && tiles == 0 && !sandbox.path().join("g.png").exists());
    let (outcome, shares, _) = run(2.0);
    let while_baking = shares.windows(2).filter(|pair| pair[1] < 0.74);
    assert!(outcome.is_ok() && shares.is_sorted() && shares.len() > 100);
    assert!(while_baking.map(|pair| pair[1] - pair[0]).all(|step| step < 0.1));
}

#[test]
fn any_shape_and_any_height_give_finite_pictures() {
    let heights = [r#"Link("hills")"#, "0.5", r#"Link("huge")"#, r#"Link("grain")"#];
    let feeds = r#""huge": Remap(value: Link("hills"), to_min: -3e38, to_max: 3e38), "grain": WhiteNoise()"#;
    for (size, resolution) in [("1", 1), ("(40, 2)", 2), ("(3, 50)", 3), ("(17, 9)", 50), ("70", 5)] {
        for (kind, height, tile) in ["Erode", "Thermal", "Snow"].into_iter().flat_map(|kind| {
            heights.into_iter().flat_map(move |height| [true, false].map(|tile| (kind, height, tile)))
        }) {
            let nodes = format!(r#"{feeds}, "it": {kind}(height: {height}, resolution: {resolution})"#);
            let graph = graph_of(&format!("size: {size}, tile: {tile}"), &nodes, &["value"]);
            let values = image(&graph.compile("value").unwrap(), 0.0);
            assert!(values.iter().all(|value| value.abs() < 2000.0), "{}", graph.text());
        }
    }
}

#[test]
fn too_high_a_resolution_is_refused_before_any_work() {
    let refusal = eroded("", "resolution: 8192").compile("flow").unwrap_err().to_string();
    assert!(refusal.contains("\"it\"") && refusal.contains("give it a lower `resolution`"), "{refusal}");
}

#[test]
fn a_loop_is_measured_on_drafts() {
    let nodes = r#""clock": Time(speed: 0.1), "it": Snow(height: Link("hills"), line: Link("clock"), resolution: 512)"#;
    let [drafted, small] = ["512", "128"].map(|resolution| {
        let graph = graph_of("size: 64, loop_seconds: 4", &nodes.replace("512", resolution), &["cover"]);
        assert_eq!(graph.problems()[0].node.as_deref(), Some("clock"));
        graph.tiles_baked()
    });
    assert_eq!(drafted, small);
}
