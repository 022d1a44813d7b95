//! Each control of Erode does what its help says.

use super::{PORTS, Square, eroded, graph_of};

fn port(fields: &str, port: &str) -> Square {
    Square::of(&eroded("size: 128", &format!("resolution: 128, {fields}")), port)
}

#[test]
fn no_strength_changes_nothing_at_any_size() {
    let graph = eroded("size: 300", "resolution: 100, strength: 0");
    assert_eq!(Square::of(&graph, "value").gaps(&Square::of(&graph, "source")).share_above(2e-3), 0.0);
    assert_eq!(port("strength: 0", "value").gaps(&port("", "source")).share_above(1e-4), 0.0);
}

#[test]
fn a_small_move_of_a_slider_is_a_small_change() {
    let usual = port("", "value");
    let whole_change = usual.gaps(&port("", "source")).mean();
    // Each is a hundredth of its slider.
    for moved in [
        "strength: 0.51",
        "scale: 0.1273",
        "scale: 0.1227",
        "sediment: 0.51",
        "rest_angle: 35.45",
        "lakes: 0.31",
        "uplift: 0.99",
        "depth: 0.2055",
    ] {
        let share = port(moved, "value").gaps(&usual).mean() / whole_change;
        assert!(share > 0.0 && share < 0.15, "{moved}: {share}");
    }
}

#[test]
fn a_smaller_scale_makes_more_and_smaller_valleys() {
    let source = port("", "source").shrunk(16);
    let [small, large] = ["scale: 0.04", "scale: 0.2"].map(|scale| port(scale, "value"));
    assert!(small.shrunk(16).correlation(&source) > large.shrunk(16).correlation(&source) + 0.1);
    assert!(small.slopes(1.0).mean() > large.slopes(1.0).mean());
}

#[test]
fn sediment_lakes_and_uplift_add_what_they_name() {
    let [little, much] =
        ["sediment: 0", "sediment: 1"].map(|fields| port(fields, "deposit").share_above(0.5));
    assert!(little < 0.05 && much > 0.3, "{little} and {much}");
    let [drained, filled] = ["lakes: 0", "lakes: 1"].map(|fields| port(fields, "water").share_above(0.5));
    assert!(drained == 0.0 && filled > 0.01, "{drained} and {filled}");
    assert!(port("uplift: 0", "value").mean() < port("", "value").mean() - 0.02);
}

#[test]
fn the_sea_is_flat_at_its_level() {
    let [height, water, surface] =
        ["value", "water", "surface"].map(|name| port("sea_level: 0.45, lakes: 0", name));
    assert!((0.1..0.6).contains(&water.share_above(0.5)));
    for cell in water.cells().filter(|&cell| water.values[cell] > 0.9) {
        assert!((surface.values[cell] - 0.45).abs() < 1e-6 && height.values[cell] < 0.45);
    }
    assert!(
        water.cells().all(|cell| water.values[cell] > 0.0 || surface.values[cell] == height.values[cell])
    );
}

#[test]
fn no_river_rises_where_no_rain_falls() {
    let nodes = r#""cone": RadialRamp(), "x": LinearRamp(), "right": Step(value: Link("x")),
        "it": Erode(height: Link("cone"), rain: Link("right"), resolution: 128)"#;
    let graph = graph_of("size: 128", nodes, &PORTS);
    let flow = Square::of(&graph, "flow");
    assert!(flow.mean_where(|cell| cell % 128 < 40) < 0.1 * flow.mean_where(|cell| cell % 128 > 88));
}

#[test]
fn a_hard_stratum_makes_a_cliff() {
    let nodes = r#""cone": RadialRamp(), "bed": Curve(value: Link("cone"), points: [(0.4, 0.3), (0.42, 1), (0.55, 1), (0.57, 0.3)], smooth: false),
        "it": Erode(height: Link("cone"), hardness: Link("bed"), scale: 0.06, resolution: 128), "hard": Output(value: Link("bed"))"#;
    let graph = graph_of("size: 128", nodes, &["value"]);
    let (slopes, hard) = (Square::of(&graph, "value").slopes(0.2), Square::of(&graph, "hard"));
    let cliffs = Vec::from_iter(slopes.cells().filter(|&cell| slopes.values[cell] > 1.3));
    let in_the_bed = cliffs.iter().filter(|&&cell| hard.values[cell] > 0.5).count();
    assert!(
        cliffs.len() > 200 && hard.share_above(0.5) < 0.15 && in_the_bed * 2 > cliffs.len(),
        "{in_the_bed} of {}",
        cliffs.len()
    );
}

#[test]
fn a_lower_angle_of_rest_leaves_gentler_slopes() {
    let [gentle, steep] =
        ["rest_angle: 20", "rest_angle: 50"].map(|fields| port(fields, "value").slopes(0.2).share_above(0.7));
    assert!(gentle < 0.02 && steep > 0.15, "{gentle} and {steep}");
}
