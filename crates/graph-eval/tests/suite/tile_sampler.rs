//! Large stamps, their maps and their order.

use std::collections::HashMap;

use crate::support::{assert_close, graph, mean, port_image, program};

const SETTINGS: &str = "size: 160, tile: true";
const PLAIN: &str = "variation: 0, height_variation: 0";

fn sampled(nodes: &str, fields: &str, port: &str) -> Vec<f32> {
    port_image(
        SETTINGS,
        &format!(r#""disc": Circle(radius: 0.5, softness: 0), {nodes} "n": TileSampler({fields})"#),
        port,
    )
}

#[test]
fn stamps_of_any_size_are_whole() {
    // With every stamp whole, the mean cover is the area of one, in cells.
    for size in [0.5_f32, 1.4, 3.0, 8.0] {
        for fields in ["jitter: 1", "offset: 0.5, layers: 1"] {
            let cover =
                sampled("", &format!("source: 1, size: {size}, overlap: Add, {fields}, {PLAIN}"), "value");
            assert_close(&[mean(&cover) / (size * size)], &[1.0], 0.02);
        }
    }
    for (count, size) in [(3.0, 0.5), (16.0, 3.0), (40.0, 8.0)] {
        let fields = format!(
            "source: 1, arrangement: Circle, radius: 0.15, count: {count}, size: {size}, overlap: Add, {PLAIN}"
        );
        let side = size * std::f32::consts::TAU * 0.15 / count;
        assert_close(&[mean(&sampled("", &fields, "value")) / (count * side * side)], &[1.0], 0.03);
    }
}

#[test]
fn maps_are_read_at_the_middle_of_each_stamp() {
    let at = |map: &str, point: [f32; 2]| {
        let nodes = format!(
            r#""place": Position(), "ramp": LinearRamp(), "left": Step(value: 0.3, edge: Link("ramp")), "turn": Remap(value: Link("ramp"), to_max: 360),
            "it": TileSampler(source: Link("ramp"), count: 2, size: 1, jitter: 0, rotation: 0, {PLAIN}, {map})"#
        );
        program(SETTINGS, &nodes).sample([point[0], point[1], 0.0], 0.0)[0]
    };
    // The stamps stand at 0.25 and 0.75.
    assert_close(&[0.45, 0.55].map(|x| at(r#"density: Link("left")"#, [x, 0.25])), &[0.9, 0.0], 1e-5);
    assert_close(
        &[0.45, 0.95].map(|x| at(r#"height: Link("ramp")"#, [x, 0.25])),
        &[0.9 * 0.25, 0.9 * 0.75],
        1e-5,
    );
    assert_close(&[0.3, 0.35].map(|x| at(r#"scale: Link("ramp")"#, [x, 0.25])), &[0.9, 0.0], 1e-5);
    // A quarter turn clockwise takes the stamp's right to the bottom.
    assert_close(&[at(r#"angle: Link("turn")"#, [0.25, 0.45])], &[0.9], 1e-5);
}

#[test]
fn each_wired_source_gets_an_equal_share_of_the_stamps() {
    let nodes = r#""one": Constant(value: 1), "two": Constant(value: 2), "four": Constant(value: 4),"#;
    let fields = format!(
        r#"source_3: Link("one"), source_2: Link("two"), source_4: Link("four"), count: 40, size: 1, jitter: 0, rotation: 0, {PLAIN}"#
    );
    let values = sampled(nodes, &fields, "value");
    let share =
        |wanted: f32| values.iter().filter(|&&value| value == wanted).count() as f32 / values.len() as f32;
    assert_close(&[1.0, 2.0, 4.0].map(share), &[1.0 / 3.0; 3], 0.04);
}

#[test]
fn the_highest_colour_lies_on_top() {
    let nodes = r#""tint": HashNoise(frequency: 0),"#;
    let fields = |source: &str| format!("source: {source}, size: 3, reseed: true, height_variation: 0.9");
    let colors = sampled(nodes, &fields(r#"Link("tint", "color")"#), "value");
    let (randoms, heights) = (sampled("", &fields("1"), "random"), sampled("", &fields("1"), "value"));
    assert_eq!(sampled(nodes, &fields(r#"Link("tint", "color")"#), "random"), randoms);
    assert_eq!(sampled(nodes, &fields(r#"Link("tint", "color")"#), "height"), heights);
    let mut seen = HashMap::new();
    for (random, color) in randoms.iter().zip(colors.chunks(4)) {
        assert_eq!(*seen.entry(random.to_bits()).or_insert(color), color);
    }
    assert!(seen.len() > 30);
}

#[test]
fn stamps_round_a_circle_point_outwards() {
    let nodes = format!(
        r#""up": LinearRamp(from: (0, 1), to: (0, 0)),
        "it": TileSampler(source: Link("up"), arrangement: Circle, count: 4, radius: 0.25, size: 0.5, jitter: 0, rotation: 0, {PLAIN})"#
    );
    let (program, side) = (program(SETTINGS, &nodes), std::f32::consts::TAU * 0.25 / 4.0 * 0.5);
    let outer =
        [[0.5, 0.2], [0.8, 0.5], [0.5, 0.8], [0.2, 0.5]].map(|[x, y]| program.sample([x, y, 0.0], 0.0)[0]);
    assert_close(&outer, &[0.5 + 0.05 / side; 4], 1e-5);
}

#[test]
fn a_ring_is_said_to_tile_only_if_it_fits_the_image() {
    let problems = |fields: &str| {
        let nodes = format!(
            r#""disc": Circle(), "it": TileSampler(source: Link("disc"), arrangement: Circle, {fields})"#
        );
        graph(SETTINGS, &nodes).problems().len()
    };
    assert_eq!([problems("radius: 0.2, size: 1"), problems("radius: 0.5, count: 5")], [0, 1]);
}
