//! What Erode makes of plain noise.

use graph_eval::Graph;

use super::{PORTS, Square, eroded, graph_of};
use crate::support::Sandbox;

fn assert_drains(graph: &Graph, side: u32) {
    assert_few_pits(["source", "value", "water"].map(|output| Square::at_size(graph, output, side)));
}

fn assert_few_pits([source, height, water]: [Square; 3]) {
    let (before, left) =
        (source.pits().count(), height.pits().filter(|&pit| water.values[pit] < 0.5).count());
    assert!(before > 200 && left * 20 <= before, "{left} of {before} pits at {}", height.side);
    assert!(water.share_above(0.5) < 0.15);
}

/// Every large river is joined to the edge or, without one, to the sea.
fn assert_rivers_are_unbroken(graph: &Graph, side: u32) {
    let [flow, water, surface] =
        ["flow", "water", "surface"].map(|output| Square::at_size(graph, output, side));
    let sea_level = surface.values.iter().copied().fold(f32::MAX, f32::min);
    let is_end =
        |cell: usize| if flow.wraps { surface.values[cell] < sea_level + 1e-4 } else { flow.is_edge(cell) };
    let mut is_joined = Vec::from_iter(flow.cells().map(is_end));
    let mut pending = Vec::from_iter(flow.cells().filter(|&cell| is_joined[cell]));
    while let Some(from) = pending.pop() {
        for cell in flow.around(from) {
            let is_upstream = surface.values[cell] > surface.values[from] - 0.003;
            if !is_joined[cell] && is_upstream && (flow.values[cell] > 0.5 || water.values[cell] > 0.5) {
                is_joined[cell] = true;
                pending.push(cell);
            }
        }
    }
    let rivers = Vec::from_iter(flow.cells().filter(|&cell| flow.values[cell] > 0.85));
    let broken = rivers.iter().filter(|&&cell| !is_joined[cell]).count();
    assert!(rivers.len() > side as usize / 2 && broken == 0, "{broken} of {} at {side}", rivers.len());
}

#[test]
fn the_defaults_drain_keep_the_shape_and_give_useful_masks() {
    let graph = eroded("", "");
    for side in [512, 1024] {
        assert_drains(&graph, side);
        assert_rivers_are_unbroken(&graph, side);
    }
    let [source, height] = ["source", "value"].map(|output| Square::of(&graph, output));
    assert!(
        height.shrunk(8).correlation(&source.shrunk(8)) > 0.9 && (height.mean() - source.mean()).abs() < 0.03
    );
    assert!(height.gaps(&source).mean() > 0.02);
    for port in PORTS {
        assert!(Square::of(&graph, port).values.iter().all(|value| (0.0..=1.0).contains(value)), "{port}");
    }
    for port in ["flow", "wear", "deposit", "water"] {
        let mask = Square::of(&graph, port);
        assert!(mask.share_above(0.8) > 0.002 && mask.share_above(0.2) < 0.5, "{port}");
    }

    // Sediment lies flat.
    let (slopes, deposit) = (height.slopes(0.2), Square::of(&graph, "deposit"));
    let slope_where = |covered: bool| slopes.mean_where(|cell| (deposit.values[cell] > 0.9) == covered);
    assert!(slope_where(true) < 0.4 * slope_where(false));
}

#[test]
fn land_that_tiles_drains_across_its_edges_at_any_size() {
    for seed in 1..3 {
        let graph = eroded(&format!("tile: true, seed: {seed}"), "resolution: 256");
        for side in [200, 256, 700] {
            assert_drains(&graph, side);
        }
        assert_rivers_are_unbroken(&graph, 256);
        let flow = Square::at_size(&graph, "flow", 256).values;
        assert!((0..256).any(|y| flow[y * 256] > 0.7 && flow[y * 256 + 255] > 0.7));
    }
}

#[test]
fn terrain_tiles_drain_too() {
    let (sandbox, graph) = (Sandbox::new(), eroded("tile: false", "resolution: 256"));
    sandbox.write("g.ron", graph.text());
    for side in [201, 257, 701] {
        sandbox.ok(&format!(
            "render g.ron --size {side} --tiles 1x1 --output source --output value --output water -o {side}-{{output}}.r32"
        ));
        assert_few_pits(["source", "value", "water"].map(|output| {
            let bytes = sandbox.read(&format!("{side}-{output}.r32"));
            let values = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
            Square { side, wraps: false, values }
        }));
    }
}

#[test]
fn no_direction_of_the_grid_shows() {
    // How much the slopes of the valleys in a cone favour the axes or diagonals, and all eight of those.
    let mut biases = [0.0_f32; 2];
    for seed in 0..3 {
        let nodes = format!(
            r#""cone": RadialRamp(), "it": Erode(height: Link("cone"), scale: 0.06, sea_level: 0.02, resolution: 256, seed: {seed})"#
        );
        let gradients = Square::of(&graph_of("size: 256", &nodes, &["value"]), "value").gradients(1.0);
        let total: f32 = gradients.iter().map(|[x, y]| x.hypot(*y)).sum();
        for (bias, folds) in biases.iter_mut().zip([4.0, 8.0]) {
            *bias += gradients.iter().map(|[x, y]| x.hypot(*y) * (folds * y.atan2(*x)).cos()).sum::<f32>()
                / total
                / 3.0;
        }
    }
    assert!(biases.iter().all(|bias| bias.abs() < 0.03), "{biases:?}");
}

#[test]
fn heights_that_fill_their_range_stay_in_it() {
    let nodes = r#""full": AutoLevels(source: Link("hills")), "it": Erode(height: Link("full"), resolution: 128, lakes: 1)"#;
    let graph = graph_of("", nodes, &["value"]);
    for side in [128, 400] {
        assert!(
            Square::at_size(&graph, "value", side).values.iter().all(|value| (0.0..=1.0).contains(value))
        );
    }
}
