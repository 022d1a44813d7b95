//! What patterns say of their cells, and the nodes that use it.

use std::collections::HashMap;

use crate::support::{assert_close, correlation, image, mean, port_image, program, spread};

const TILING: &str = "size: 120, tile: true";
const BONDS: [&str; 6] = ["Running", "Flemish", "Random", "Herringbone", "Zigzag", "Basket"];
const ISLANDS: &str = r#""stones": Cellular(), "mask": Step(value: Link("stones", "edge"), edge: 0.1), "n": FloodFill(source: Link("mask"))"#;

fn patterns() -> Vec<String> {
    let bricks = BONDS.map(|bond| format!("Bricks(bond: {bond}, count: (4, 12), jitter: 0.7)"));
    let others =
        ["Checker()", "Hexagons()", "Truchet()", "Stripes()", "Cellular()", "Cellular(metric: Triangle)"];
    let nodes = bricks.into_iter().chain(others.map(str::to_owned)).map(|node| format!(r#""n": {node}"#));
    nodes.chain([ISLANDS.to_owned()]).collect()
}

/// For each cell of the pattern "n", the pixels that it has of a picture.
fn by_cell(pattern: &str, picture: &[f32]) -> Vec<Vec<Vec<f32>>> {
    let (randoms, mut cells) = (port_image(TILING, pattern, "random"), HashMap::<u32, Vec<_>>::new());
    for (random, pixel) in randoms.iter().zip(picture.chunks(picture.len() / randoms.len())) {
        cells.entry(random.to_bits()).or_default().push(pixel.to_vec());
    }
    cells.into_values().collect()
}

#[track_caller]
fn assert_same_in_each_cell(pattern: &str, picture: &[f32]) {
    for pixels in by_cell(pattern, picture) {
        let differs = |pixel: &&Vec<f32>| pixel.iter().zip(&pixels[0]).any(|(a, b)| (a - b).abs() > 1e-4);
        assert_eq!(pixels.iter().find(differs), None, "{pattern} has {:?} too", pixels[0]);
    }
}

fn with(pattern: &str, nodes: &str) -> Vec<f32> {
    image(&program(TILING, &format!("{pattern}, {nodes}")), 0.0)
}

#[test]
fn each_cell_has_one_centre_size_angle_and_colour_even_across_the_edge() {
    for pattern in patterns() {
        for port in ["center", "size", "angle", "color"] {
            assert_same_in_each_cell(&pattern, &port_image(TILING, &pattern, port));
        }
        assert!(spread(&port_image(TILING, &pattern, "color")) > 0.2, "{pattern}");
        // The centre lies in its own cell.
        let at_center =
            with(&pattern, r#""it": SampleAt(source: Link("n", "random"), position: Link("n", "center"))"#);
        let randoms = port_image(TILING, &pattern, "random");
        assert!(randoms.iter().zip(at_center).all(|(&own, there)| own == there || own == 0.0), "{pattern}");
    }
}

#[test]
fn the_bricks_of_every_bond_are_as_large_as_they_say() {
    for bond in BONDS {
        let pattern = format!(r#""n": Bricks(bond: {bond}, count: (4, 12))"#);
        for pixels in by_cell(&pattern, &port_image(TILING, &pattern, "size")) {
            let (area, expected) = (pixels.len() as f32 / (120.0 * 120.0), pixels[0][0] * pixels[0][1]);
            assert!((area / expected - 1.0).abs() < 0.1, "{bond}: {area} is not {expected}");
        }
    }
    let at = |bond: &str, port: &str, point: [f32; 2]| {
        let nodes = format!(
            r#""n": Bricks(bond: {bond}, count: (4, 12)), "it": Reroute(value: Link("n", "{port}"))"#
        );
        program(TILING, &nodes).sample([point[0] / 12.0, point[1] / 12.0, 0.0], 0.0)
    };
    // A header is half a stretcher, and lies over the middle of one.
    assert_close(&[1.0, 5.0].map(|x| at("Flemish", "size", [x, 0.5])[0] * 12.0), &[4.0, 2.0], 1e-4);
    assert_close(&[0.5, 1.5].map(|y| at("Flemish", "center", [5.0, y])[0] * 12.0), &[5.0; 2], 1e-4);
    // Planks step down a herringbone, and lie side by side in a basket.
    assert_close(&[0.5, 1.5].map(|y| at("Herringbone", "center", [2.5, y])[0] * 12.0), &[1.5, 2.5], 1e-4);
    assert_close(&[0.5, 1.5].map(|y| at("Basket", "center", [2.5, y])[0] * 12.0), &[1.5; 2], 1e-4);
    assert_eq!(["Herringbone", "Basket"].map(|bond| at(bond, "angle", [3.5, 0.5])[0]), [90.0; 2]);
}

#[test]
fn an_island_s_angle_and_extent_are_those_of_its_long_axis() {
    for (shape, expected) in [("(0.6, 0.2), rotation: 30", 30.0), ("(0.2, 0.6)", 90.0), ("0.4", 0.0)] {
        let nodes = format!(r#""box": Box(size: {shape}), "n": FloodFill(source: Link("box"))"#);
        assert_close(&[port_image(TILING, &nodes, "angle")[60 * 121]], &[expected], 0.5);
        let sides = if expected == 0.0 { [0.4; 2] } else { [0.6, 0.2] };
        assert_close(&port_image(TILING, &nodes, "extent")[2 * 60 * 121..][..2], &sides, 0.02);
    }
}

#[test]
fn per_cell_lays_the_unit_square_of_its_source_along_each_brick() {
    let fill = r#""place": Position(), "flat": Combine(type: Vec2, x: Link("place", "x"), y: Link("place", "y")),
        "it": PerCell(source: Link("flat"), center: Link("n", "center"), angle: Link("n", "angle"), size: Link("n", "size"))"#;
    for bond in BONDS {
        // Without tiling, a Zigzag's squares are not stretched.
        let pattern = format!(r#""n": Bricks(bond: {bond}, count: (4, 12))"#);
        let filled = image(&program("size: 50", &format!("{pattern}, {fill}")), 0.0);
        assert_close(&filled, &port_image("size: 50", &pattern, "local"), 1e-4);
    }
}

#[test]
fn per_cell_gives_each_cell_its_own_seed_turn_and_offset_and_shatters_none() {
    for pattern in patterns() {
        for (source, fields) in [
            ("HashNoise(frequency: 0)", ""),
            (r#"Formula(text: "atan2(position.y - 0.5, position.x - 0.5) / tau")"#, "rotation: 30"),
            (r#"Formula(text: "position.x")"#, "offset: 1"),
        ] {
            let filled = |name: &str, fields: &str| {
                format!(
                    r#""{name}": PerCell(source: Link("s"), random: Link("n", "random"), center: Link("n", "center"), {fields})"#
                )
            };
            let nodes = format!(
                r#""s": {source}, {}, {}, "it": Formula(text: "sin((a - b) * tau)", a: Link("own"), b: Link("plain"))"#,
                filled("own", fields),
                filled("plain", "reseed: false")
            );
            let change = with(&pattern, &nodes);
            assert!(spread(&change) > 0.1, "{pattern} {fields}");
            // The angle of a pixel at the very centre is all rounding.
            let odd = |pixels: Vec<Vec<f32>>| {
                pixels.iter().filter(|pixel| (pixel[0] - pixels[0][0]).abs() > 1e-2).count()
            };
            assert!(
                by_cell(&pattern, &change).into_iter().all(|pixels| odd(pixels) <= 1),
                "{pattern} {fields}"
            );
        }
    }
}

#[test]
fn randomize_makes_even_and_unrelated_numbers() {
    let nodes =
        r#""cells": Checker(count: 60), "n": Randomize(random: Link("cells", "random"), min: 2, max: 4)"#;
    let given = port_image(TILING, r#""n": Checker(count: 60)"#, "random");
    let made = ["value", "second", "third"].map(|port| port_image(TILING, nodes, port));
    for (index, values) in made.iter().enumerate() {
        assert_close(&[mean(values), spread(values)], &[3.0, 2.0 / 12.0_f32.sqrt()], 0.03);
        assert_close(
            &[correlation(values, &given), correlation(values, &made[(index + 1) % 3])],
            &[0.0; 2],
            0.06,
        );
    }
}

/// How far the Warp "w" moves each pixel.
const MOVES: &str = r#""place": Position(), "it": Formula(text: "(a - position).xy", a: Link("w"))"#;

#[test]
fn a_warp_by_a_cell_s_random_moves_each_cell_whole_in_any_direction() {
    let bent = r#""grid": Checker(), "noise": Perlin(), "n": Subgraph(source: Link("bent"), graph: (nodes: {"source": Input(), "random": Output(value: Link("source"))})),
        "bent": Warp(source: Link("grid", "random"), by: Link("noise"))"#;
    for pattern in patterns().into_iter().chain([bent.to_owned()]) {
        let warp = r#""by": Remap(value: Link("n", "random"), to_min: 0.25, to_max: 0.75), "w": Warp(source: Link("place"), by: Link("by"), strength: 1)"#;
        let moves = with(&pattern, &format!("{warp}, {MOVES}"));
        assert_same_in_each_cell(&pattern, &moves);
        assert!(moves.iter().all(|along| along.abs() <= 0.2501), "{pattern}");
        let off_diagonal = Vec::from_iter(moves.chunks(2).map(|pair| pair[0] - pair[1]));
        assert!(spread(&off_diagonal) > 0.1, "{pattern}");
    }
}

#[test]
fn a_warp_moves_a_picture_along_its_angle_or_down_a_slope() {
    let moved = |fields: &str| {
        let warp = format!(
            r#""ramp": LinearRamp(to: (0, 1)), "w": Warp(source: Link("place"), strength: 0.2, {fields})"#
        );
        program("size: 64", &format!("{warp}, {MOVES}")).sample([0.3, 0.25, 0.0], 0.0)
    };
    // A picture moves the other way from where it is read.
    assert_close(&moved(r#"along: Angle, angle: 90, by: Link("ramp")"#)[..2], &[0.0, -0.05], 1e-6);
    assert_close(&moved("along: Angle, by: 1")[..2], &[-0.2, 0.0], 1e-6);
    assert_close(&moved(r#"along: Slope, by: Link("ramp")"#)[..2], &[0.0, 0.02], 2e-4);
}

#[test]
fn minkowski_cells_pass_through_the_other_metrics() {
    for dimensions in [2, 3] {
        let cells = |fields: &str, port| {
            port_image(TILING, &format!(r#""n": Cellular(dimensions: {dimensions}, {fields})"#), port)
        };
        for (exponent, metric) in [(1, "Manhattan"), (2, "Euclidean")] {
            for port in ["f1", "f2", "random", "offset", "center"] {
                let own = cells(&format!("metric: Minkowski, exponent: {exponent}"), port);
                assert_close(&own, &cells(&format!("metric: {metric}"), port), 1e-4);
            }
        }
    }
}

#[test]
fn triangle_cells_look_the_same_a_third_of_a_turn_round_their_point() {
    let program = program("", r#""it": Cellular(metric: Triangle, frequency: 1, jitter: 0)"#);
    let around = |degrees: f32| {
        program.sample(
            [0.5 + 0.2 * degrees.to_radians().cos(), 0.5 + 0.2 * degrees.to_radians().sin(), 0.0],
            0.0,
        )[0]
    };
    assert_close(&[around(130.0), around(250.0)], &[around(10.0); 2], 1e-5);
    assert_close(&[around(90.0)], &[2.0 * around(270.0)], 1e-5);
}

#[test]
fn cells_stay_whole_under_a_warp_by_whatever_comes_of_them() {
    let pattern = r#""n": Cellular()"#;
    for by in [
        r#"Reroute(value: Link("n", "angle"))"#,
        r#"SampleAt(source: Link("noise"), position: Link("n", "center"))"#,
        r#"Randomize(random: Link("n", "center"))"#,
        r#"Bake(source: Link("n", "random"))"#,
    ] {
        let warp =
            format!(r#""noise": Perlin(), "by": {by}, "w": Warp(source: Link("place"), by: Link("by"))"#);
        assert_same_in_each_cell(pattern, &with(pattern, &format!("{warp}, {MOVES}")));
    }
    let moved = r#""noise": Perlin(), "cells": Cellular(), "moved": Transform(source: Link("cells", "random"), offset: Link("noise")),
        "n": Subgraph(source: Link("moved"), graph: (nodes: {"source": Input(), "random": Output(value: Link("source"))}))"#;
    assert_same_in_each_cell(
        moved,
        &with(moved, &format!(r#""w": Warp(source: Link("place"), by: Link("n")), {MOVES}"#)),
    );
}

#[test]
fn a_warp_that_shattered_nothing_keeps_its_picture() {
    let feeds = r#""noise": Perlin(), "cells": Cellular(), "wall": Bricks(), "none": Param(value: 0), "steady": Bricks(jitter: Link("none"))"#;
    let moves = |by: &str| {
        with(feeds, &format!(r#""by": {by}, "w": Warp(source: Link("place"), by: Link("by")), {MOVES}"#))
    };
    assert_eq!(
        moves(r#"Mix(a: Link("noise"), b: Link("cells", "random"), factor: 0)"#),
        moves(r#"Reroute(value: Link("noise"))"#)
    );
    assert_eq!(
        moves(r#"Reroute(value: Link("steady", "random"))"#),
        moves(r#"Reroute(value: Link("wall", "random"))"#)
    );
}

#[test]
fn per_cell_s_offsets_have_nothing_to_do_with_randomize_s_numbers() {
    let pattern = r#""n": Checker(count: 40), "dice": Randomize(random: Link("n", "random"))"#;
    let slid = r#""x": Formula(text: "position.x"), "it": PerCell(source: Link("x"), random: Link("n", "random"), offset: 9)"#;
    for port in ["value", "second", "third"] {
        let numbers = with(pattern, &format!(r#""it": Reroute(value: Link("dice", "{port}"))"#));
        assert!(correlation(&numbers, &with(pattern, slid)).abs() < 0.1, "{port}");
    }
}
