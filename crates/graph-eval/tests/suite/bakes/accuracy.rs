//! Blur, Distance and FloodFill against their definitions, on a torus and on an endless plane.

use std::collections::{HashMap, HashSet};

use super::{Surroundings, compiled, draw, pixels, with_picture};
use crate::agreement::largest_difference;
use crate::support::{assert_close, image, program};

const SETTINGS: [&str; 2] = ["size: (75, 50)", "size: (75, 50), tile: true"];
const SIZE: [u32; 2] = [75, 50];
const NOISE: &str = r#""cells": Perlin(frequency: 5), "source": Octaves(source: Link("cells"), count: 3)"#;
const MASK: &str = r#""cells": Perlin(frequency: 5), "source": Step(value: Link("cells"), edge: 0.55)"#;

fn surroundings(settings: &str, source: &str, margin: i32) -> Surroundings {
    Surroundings::new(
        &program(settings, &format!(r#"{source}, "it": Reroute(value: Link("source"))"#)),
        margin,
    )
}

/// The deviations are in pixels.
fn true_blur(source: &Surroundings, (x, y): (i32, i32), [along, across]: [f64; 2], degrees: f64) -> f32 {
    let ((sin, cos), reach) = (degrees.to_radians().sin_cos(), (5.0 * along.max(across)).ceil() as i32);
    let (mut sum, mut total) = (0.0, 0.0);
    for (right, down) in (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |right| (right, down))) {
        let [u, v] =
            [f64::from(right) * cos + f64::from(down) * sin, f64::from(down) * cos - f64::from(right) * sin];
        let weight = (-0.5 * ((u / along).powi(2) + (v / across).powi(2))).exp();
        (sum, total) = (sum + weight * f64::from(source.at(x + right, y + down)), total + weight);
    }
    (sum / total) as f32
}

#[test]
fn a_blur_is_a_true_gaussian() {
    let upright = [0.5, 1.0, 2.9, 3.0, 4.7, 11.0, 30.0].map(|pixels| ([pixels; 2], 0.0));
    let turned =
        [([9.0, 1.0], 0.0), ([9.0, 1.0], 90.0), ([8.0, 2.0], 30.0), ([2.0, 5.0], -55.0), ([2.5, 1.5], 70.0)];
    for (settings, (source, tolerance)) in SETTINGS
        .into_iter()
        .flat_map(|settings| [(NOISE, 0.005), (MASK, 0.02)].map(|source| (settings, source)))
    {
        let around = surroundings(settings, source, 150);
        for ([along, across], degrees) in upright.into_iter().chain(turned) {
            let blur = format!(
                r#"{source}, "it": Blur(source: Link("source"), radius: ({}, {}), angle: {degrees})"#,
                along / 50.0,
                across / 50.0
            );
            let some = pixels(SIZE).zip(draw(settings, &blur)).step_by(if along > 10.0 { 53 } else { 7 });
            let errors =
                some.map(|(at, value)| (value - true_blur(&around, at, [along, across], degrees)).abs());
            let worst = errors.fold(0.0, f32::max);
            assert!(worst < tolerance, "{worst}: {settings}: {blur}");
        }
    }
}

#[test]
fn a_blur_that_is_baked_with_larger_pixels_is_still_true() {
    // A blurred step is the normal distribution, which has these values 0, 1 and 2 deviations from its middle.
    let nodes = r#""at": Position(), "step": Step(value: Link("at", "x"), edge: 0.5), "it": Blur(source: Link("step"), radius: 0.2)"#;
    let blurred = program("size: 2000", nodes);
    let values = [0.5, 0.7, 0.9, 0.3].map(|x| blurred.sample([x, 0.4, 0.0], 0.0)[0]);
    assert_close(&values, &[0.5, 0.841_34, 0.977_25, 0.158_66], 0.002);
}

#[test]
fn a_colour_is_blurred_in_linear_light_and_what_is_clear_tints_nothing() {
    let nodes =
        r#""it": Blur(source: Link("image"), radius: 2), "image": Image(file: "picture", outside: Repeat)"#;
    let blurred = |pixels: [[f32; 4]; 2]| {
        compiled(&with_picture("size: (2, 1)", nodes, [2, 1], pixels.as_flattened()))
            .sample([0.5, 0.5, 0.0], 0.0)
    };
    assert_close(&blurred([[1.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 0.0]]), &[1.0, 0.0, 0.0, 0.5], 1e-3);
    assert_close(&blurred([[1.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0]]), &[0.5, 0.5, 0.0, 1.0], 1e-3);
}

/// Every point between two pixels at which the mask passes 0.5.
fn crossings(mask: &Surroundings) -> Vec<[f32; 2]> {
    let all = -mask.margin..mask.side - mask.margin - 1;
    let pairs = all.clone().flat_map(|y| all.clone().flat_map(move |x| [(x, y, 1, 0), (x, y, 0, 1)]));
    let crossing = |(x, y, right, down): (i32, i32, i32, i32)| {
        let (from, to) = (mask.at(x, y), mask.at(x + right, y + down));
        let share = (0.5 - from) / (to - from);
        ((from >= 0.5) != (to >= 0.5))
            .then_some([x as f32 + share * right as f32, y as f32 + share * down as f32])
    };
    pairs.filter_map(crossing).collect()
}

#[test]
fn distances_and_offsets_are_those_of_a_search_of_every_edge() {
    let lone = r#""source": Circle(center: (0.1, 0.9), radius: 0.07)"#;
    for (settings, (source, limit)) in SETTINGS.into_iter().flat_map(|settings| {
        [(MASK, 0.25), (NOISE, 0.03), (lone, 2.0), (lone, 0.3)].map(|source| (settings, source))
    }) {
        let mask = surroundings(settings, source, 60);
        let [values, offsets] = ["value", "offset"].map(|port| {
            let node = format!(r#""to": Distance(source: Link("source"), limit: {limit})"#);
            draw(settings, &format!(r#"{source}, {node}, "it": Reroute(value: Link("to", "{port}"))"#))
        });
        let edge = crossings(&mask);
        for (((x, y), value), offset) in pixels(SIZE).zip(values).zip(offsets.chunks(2)) {
            let from = |[x, y]: [f32; 2]| {
                edge.iter().map(|at| (at[0] - x).hypot(at[1] - y)).fold(f32::MAX, f32::min)
            };
            let nearest = from([x as f32, y as f32]);
            let sign = if mask.at(x, y) >= 0.5 { -1.0 } else { 1.0 };
            // A crossing is placed to 1/256 of a pixel.
            assert_close(&[value * 50.0], &[sign * nearest.min(limit * 50.0)], 0.003);
            if nearest < limit * 50.0 - 0.01 {
                let [right, down] = [offset[0] * 50.0, offset[1] * 50.0];
                assert_close(
                    &[right.hypot(down), from([x as f32 + right, y as f32 + down])],
                    &[nearest, 0.0],
                    0.003,
                );
            } else if nearest > limit * 50.0 + 0.01 {
                assert_eq!(offset, [0.0; 2]);
            }
        }
    }
}

#[test]
fn a_mask_with_no_edge_is_at_the_limit() {
    assert_close(&draw("size: 8", r#""it": Distance(source: 0, limit: 0.4)"#), &[0.4; 64], 1e-6);
    assert_close(&draw("size: 8", r#""it": Distance(source: 1, limit: 0.4)"#), &[-0.4; 64], 1e-6);
}

/// The pixels of each island, found one neighbour at a time.
fn islands(mask: &[f32], wraps: bool) -> Vec<Vec<usize>> {
    let ([width, height], mut seen, mut all) = (SIZE.map(|side| side as i32), HashSet::new(), Vec::new());
    for start in pixels(SIZE) {
        let (mut pending, mut island) = (vec![start], Vec::new());
        while let Some((x, y)) = pending.pop() {
            let index = (y.rem_euclid(height) * width + x.rem_euclid(width)) as usize;
            let exists = wraps || ((0..width).contains(&x) && (0..height).contains(&y));
            if exists && mask[index] >= 0.5 && seen.insert(index) {
                island.push(index);
                pending.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            }
        }
        all.extend((!island.is_empty()).then_some(island));
    }
    all
}

#[test]
fn islands_are_those_of_a_plain_search() {
    let grain = r#""grain": WhiteNoise(), "source": Step(value: Link("grain"), edge: 0.45)"#;
    for (settings, source) in
        SETTINGS.into_iter().flat_map(|settings| [MASK, grain].map(|source| (settings, source)))
    {
        let port = |port: &str| {
            draw(
                settings,
                &format!(
                    r#"{source}, "fill": FloodFill(source: Link("source")), "it": Reroute(value: Link({port}))"#
                ),
            )
        };
        let [mask, random, area] = [r#""source""#, r#""fill""#, r#""fill", "area""#].map(port);
        let (all, mut randoms) = (islands(&mask, settings.contains("tile")), HashSet::new());
        assert!(all.len() > 4);
        for island in all {
            assert!(randoms.insert(random[island[0]].to_bits()) && random[island[0]] > 0.0);
            assert!(island.iter().all(|&pixel| random[pixel] == random[island[0]]));
            assert_close(&[area[island[0]] * 2500.0], &[island.len() as f32], 1e-3);
        }
        assert!(mask.iter().zip(random).all(|(&mask, random)| (mask >= 0.5) == (random > 0.0)));
    }
}

#[test]
fn an_island_that_crosses_the_edge_has_one_box() {
    let mask: Vec<f32> =
        pixels([8, 8]).map(|(x, y)| f32::from([7, 0, 1, 2].contains(&x) && [7, 0].contains(&y))).collect();
    let at_pixel = |port: &str, x: usize, y: usize| {
        let nodes = format!(
            r#""mask": Image(file: "picture"), "fill": FloodFill(source: Link("mask")), "it": Reroute(value: Link("fill", "{port}"))"#
        );
        image(&compiled(&with_picture("size: 8, tile: true", &nodes, [8, 8], &mask)), 0.0)[2 * (8 * y + x)..]
            [..2]
            .to_vec()
    };
    assert_eq!(at_pixel("size", 0, 0), [0.5, 0.25]);
    assert_eq!(at_pixel("center", 7, 7), [0.125, 0.0]);
    assert_eq!([at_pixel("local", 7, 7), at_pixel("local", 2, 0)], [[0.125, 0.25], [0.875, 0.75]]);
    assert_eq!(at_pixel("local", 4, 4), [0.0; 2]);
}

#[test]
fn each_island_keeps_its_random_value_at_another_size() {
    let nodes = r#""wall": Bricks(), "it": FloodFill(source: Link("wall"))"#;
    let [small, large] = ["size: 300", "size: 1000"].map(|settings| program(settings, nodes));
    let points = pixels([40, 40]).map(|(x, y)| [x as f32 / 40.3, y as f32 / 40.7, 0.0]);
    let pairs = points.map(|at| [&small, &large].map(|program| program.sample(at, 0.0)[0]));
    let bricks: HashMap<u32, f32> =
        pairs.filter(|pair| !pair.contains(&0.0)).map(|[small, large]| (small.to_bits(), large)).collect();
    let kept = bricks.iter().filter(|&(&small, large)| small == large.to_bits()).count();
    assert!(bricks.len() > 20 && kept * 10 >= bricks.len() * 8, "{kept} of {}", bricks.len());
}

#[test]
fn a_bake_has_its_sources_own_bits_at_the_centres_of_pixels() {
    for settings in
        ["size: 64", "size: (1000, 70)", "size: (1000, 70), tile: true", "size: (33, 777), tile: true"]
    {
        let [source, baked] = ["Reroute(value", "Bake(source"]
            .map(|node| draw(settings, &format!(r#""grain": WhiteNoise(), "it": {node}: Link("grain"))"#)));
        assert_eq!(largest_difference(&source, &baked), 0.0, "{settings}");
    }
}
