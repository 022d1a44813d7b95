//! Layers of materials, and of noise.

use crate::support::{assert_close, correlation, image, mean, port_image, program, spread};

#[test]
fn height_blend_shows_whichever_is_higher() {
    let blend = |fields: &str| {
        ["value", "mask", "color"].map(|port| {
            port_image(
                "size: 1",
                &format!(r#""n": HeightBlend(base_color: 2, layer_color: 4, {fields})"#),
                port,
            )[0]
        })
    };
    assert_close(&blend("base: 0.7, layer: 0.4"), &[0.7, 0.0, 2.0], 1e-6);
    assert_close(&blend("base: 0.3, layer: 0.4"), &[0.4, 1.0, 4.0], 1e-6);
    assert_close(&blend("base: 0, layer: 1, amount: 0"), &[0.0, 0.0, 2.0], 1e-6);
    assert_close(&blend("base: 1, layer: 0, amount: 1"), &[0.0, 1.0, 4.0], 1e-6);
    assert_close(&blend("base: 0.4, layer: 0.4, softness: 0.2")[1..], &[0.5, 3.0], 1e-6);
}

#[test]
fn blended_normals_add_their_tilts_in_any_convention() {
    let tilted = |name: &str, degrees: f32, convention: &str| {
        format!(
            r#""{name}": NormalMap(height: Link("ramp"), depth: {}, convention: {convention})"#,
            degrees.to_radians().tan()
        )
    };
    let normal = |nodes: String| {
        program("size: 64", &format!(r#""ramp": LinearRamp(to: (0, 1)), {nodes}"#)).sample([0.5; 3], 0.0)
    };
    for (base, layer, convention) in
        [(20.0, 30.0, "OpenGL"), (20.0, 30.0, "DirectX"), (0.0, 30.0, "OpenGL"), (20.0, 0.0, "OpenGL")]
    {
        let (a, b) = (tilted("a", base, "OpenGL"), tilted("b", layer, convention));
        let blended = normal(format!(r#"{a}, {b}, "it": BlendNormals(base: Link("a"), layer: Link("b"))"#));
        assert_close(&blended, &normal(tilted("it", base + layer, "OpenGL")), 1e-4);
    }
}

#[test]
fn hex_tiling_hides_repeats_and_keeps_the_look() {
    const SIDE: usize = 256;
    let nodes = r#""noise": Perlin(frequency: 6), "tiles": Repeat(source: Link("noise"))"#;
    let picture =
        |last: &str| image(&program("size: 256, tile: true", &format!(r#"{nodes}, "it": {last}"#)), 0.0);
    let (plain, hidden) =
        (picture(r#"Reroute(value: Link("tiles"))"#), picture(r#"HexTile(source: Link("tiles"))"#));
    let likeness = |values: &[f32]| correlation(&values[SIDE * SIDE / 4..], &values[..SIDE * SIDE * 3 / 4]);
    assert_close(&[likeness(&plain), likeness(&hidden)], &[1.0, 0.0], 0.1);
    assert_close(&[mean(&hidden), spread(&hidden) / spread(&plain)], &[mean(&plain), 1.0], 0.08);
    let steepest =
        |values: &[f32]| values.windows(2).map(|pair| (pair[0] - pair[1]).abs()).fold(0.0, f32::max);
    assert!(steepest(&hidden) < 1.6 * steepest(&plain));
}

#[test]
fn spread_keeps_the_source_s_mean_and_contrast_at_any_count_and_gain() {
    for source in [
        "Perlin(dimensions: 3",
        "Simplex(seed: 1",
        "ValueNoise(seed: 1",
        "Cellular(seed: 1",
        "Cellular(dimensions: 3",
    ] {
        let picture = |last: &str| {
            let program = program("size: 200", &format!(r#""s": {source}, frequency: 43.7), "it": {last}"#));
            let points = (0..40_000_u32)
                .map(|index| [0.754_877, 0.569_84, 0.31].map(|step| (index as f32 * step) % 7.0));
            Vec::from_iter(points.step_by(7).map(|point| program.sample(point, 0.0)[0]))
        };
        let plain = picture(r#"Reroute(value: Link("s"))"#);
        for (count, gain) in [(1.0, 0.5), (2.5, 0.9), (5.0, 0.5), (8.0, 1.0)] {
            let layers = picture(&format!(
                r#"Octaves(source: Link("s"), count: {count}, gain: {gain}, normalize: Spread)"#
            ));
            assert_close(&[mean(&layers), spread(&layers) / spread(&plain)], &[mean(&plain), 1.0], 0.06);
            assert!(layers.iter().all(|value| (0.0..=1.0).contains(value)));
        }
    }
}

#[test]
fn spread_measures_the_mean_of_any_other_source() {
    let feeds = r##""cells": Cellular(frequency: 20), "noise": Perlin(frequency: 20)"##;
    for source in [
        r#"Invert(value: Link("cells"))"#,
        r#"Turbulence(source: Link("noise"))"#,
        r##"Mix(a: "#403020", b: "#a06040", factor: Link("noise"))"##,
    ] {
        let picture = |last: &str| {
            port_image(
                "size: 300",
                &format!(r#"{feeds}, "s": {source}, "m": {last}, "n": Split(value: Link("m"))"#),
                "x",
            )
        };
        let plain = picture(r#"Reroute(value: Link("s"))"#);
        let layers =
            picture(r#"Octaves(source: Link("s"), count: 6, lacunarity: 1.2, gain: 0.9, normalize: Spread)"#);
        assert_close(&[mean(&layers), spread(&layers) / spread(&plain)], &[mean(&plain), 1.0], 0.06);
    }
}
