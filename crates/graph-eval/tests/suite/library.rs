//! Values that the nodes' help promises, worked out apart from the code.

use crate::support::{assert_close, image, program};

/// `node` may read the Position "p", its "x", and "dome", which is highest at (0.5, 0.5).
#[track_caller]
fn assert_gives(node: &str, port: &str, [x, y]: [f32; 2], expected: &[f32]) {
    let nodes = format!(
        r#""p": Position(), "x": Reroute(value: Link("p", "x")), 
        "dome": Circle(radius: 0.25, softness: 0.5),  "n": {node}, "it": Reroute(value: Link("n", "{port}"))"#
    );
    assert_close(&program("size: 256", &nodes).sample([x, y, 0.0], 2.0)[..expected.len()], expected, 2e-3);
}

#[test]
fn tone_controls_follow_their_formulas() {
    for (node, expected) in [
        ("Levels(value: 0.3, black: 0.2, white: 0.6, gamma: 2, low: 1, high: 3)", 2.0),
        ("Curve(value: 0.3)", 0.15),
        ("Curve(value: 0.5)", 0.5),
        ("Curve(value: 7)", 1.0),
        ("Curve(value: 0.15, smooth: false)", 0.075),
        ("Curve(value: 0.75, points: [(0, 0), (0.5, 1), (1, 1)])", 1.0),
        ("Terrace(value: 0.3, steps: 4)", 0.25),
        ("Terrace(value: 0.375, steps: 4)", 0.375),
        ("BiasGain(value: 0.5, bias: 0.2, gain: 0.5)", 0.2),
        ("BiasGain(value: 0.75, gain: 0.8)", 0.9),
        ("Invert(value: 0.3)", 0.7),
        ("Clamp(value: 5, min: 2, max: -1)", 2.0),
        ("Compare(a: 0.6, then: 7)", 7.0),
        ("Compare(a: 0.5005, test: Equal)", 1.0),
        ("Compare(a: 0.5, test: Less)", 0.0),
        ("Switch(c: 5, index: 2.9)", 5.0),
        ("Switch(c: 5, index: 1.25, fade: true)", 2.0),
    ] {
        assert_gives(node, "value", [0.0; 2], &[expected]);
    }
}

#[test]
fn vector_maths_follows_its_formulas() {
    for (operation, expected) in [
        ("Length", &[5.0][..]),
        ("Normalize", &[0.6, 0.8, 0.0]),
        ("Distance", &[13.0_f32.sqrt()]),
        ("Dot", &[8.0]),
        ("Cross", &[0.0, 0.0, 6.0]),
        ("Project", &[0.0, 4.0, 0.0]),
        ("Reflect", &[3.0, -4.0, 0.0]),
    ] {
        assert_gives(
            &format!("VectorMath(operation: {operation}, a: (3, 4, 0), b: (0, 2, 0))"),
            "value",
            [0.0; 2],
            expected,
        );
    }
    assert_gives("VectorMath(operation: Rotate, a: (1, 0), b: 90)", "value", [0.0; 2], &[0.0, 1.0]);
}

#[test]
fn blend_modes_match_paint_programs() {
    for (mode, expected) in [
        ("Normal", 0.6),
        ("Multiply", 0.12),
        ("Screen", 0.68),
        ("Overlay", 0.24),
        ("SoftLight", 0.232),
        ("HardLight", 0.36),
        ("Darken", 0.2),
        ("Lighten", 0.6),
        ("Add", 0.8),
        ("Subtract", 0.0),
        ("Difference", 0.4),
        ("Dodge", 0.5),
        ("Burn", 0.0),
    ] {
        assert_gives(&format!("Blend(base: 0.2, layer: 0.6, mode: {mode})"), "value", [0.0; 2], &[expected]);
    }
    assert_gives("Blend(base: 0.2, layer: 0.6, opacity: 0.5, mask: 0.5)", "value", [0.0; 2], &[0.3]);
    assert_gives(
        "Blend(base: Color(1, 0, 0, 0.5), layer: Color(0, 0, 1, 0.5))",
        "value",
        [0.0; 2],
        &[1.0 / 3.0, 0.0, 2.0 / 3.0, 0.75],
    );
    assert_gives(
        r##"Blend(base: "#000", layer: "#fff", opacity: 0.5, space: Srgb)"##,
        "value",
        [0.0; 2],
        &[0.214],
    );
}

#[test]
fn colour_spaces_have_their_published_values_and_invert() {
    for (space, color, expected) in [
        ("Hsv", "#ff8000", [0.0837, 1.0, 1.0]),
        ("Hsv", "#336699", [0.5833, 0.6667, 0.6]),
        ("Oklab", "#ff0000", [0.628, 0.2249, 0.1258]),
        ("Srgb", "#336699", [0.2, 0.4, 0.6]),
    ] {
        assert_gives(
            &format!(r#"ToColorSpace(color: "{color}", space: {space})"#),
            "value",
            [0.0; 2],
            &expected,
        );
        let [x, y, z] = expected;
        assert_gives(
            &format!("FromColorSpace(value: ({x}, {y}, {z}), space: {space})"),
            "color",
            [0.0; 2],
            &graph_eval::internal::from_hex(color).unwrap(),
        );
    }
    assert_gives("HueSaturation(color: Color(0.6, 0.2, 0.1, 0.5))", "color", [0.0; 2], &[0.6, 0.2, 0.1, 0.5]);
    assert_gives(
        r##"HueSaturation(color: "#f00", saturation: 0)"##,
        "color",
        [0.0; 2],
        &[0.628_f32.powi(3); 3],
    );
    assert_gives(
        "CosinePalette(value: 0, amplitude: 0.5, phase: (0, 0.25, 0.5))",
        "color",
        [0.0; 2],
        &[1.0, 0.214, 0.0, 1.0],
    );
}

#[test]
fn shapes_give_true_distances() {
    for (node, point, expected) in [
        ("Box()", [0.5, 0.5], -0.25),
        ("Box()", [0.88, 0.79], 0.05),
        ("Box(rotation: 90)", [0.85, 0.5], 0.1),
        ("Box(size: 0.4, rounding: 0.2)", [0.8, 0.9], 0.3),
        ("Polygon(sides: 4)", [0.5, 0.5], -0.4 * 0.5_f32.sqrt()),
        ("Polygon(sides: 3)", [0.5, 0.0], 0.1),
        ("Polygon(sides: 3)", [0.5, 0.9], 0.2),
        ("Star()", [0.5, 0.5], -0.16),
        ("Star(rotation: 90)", [1.0, 0.5], 0.1),
        ("Line(from: (0.2, 0.5), to: (0.8, 0.5))", [0.9, 0.5], 0.07),
        ("Merge(a: 0.1, b: 0.1, smoothness: 0.2)", [0.0; 2], 0.05),
        ("Merge(a: -0.3, b: -0.1, operation: Subtract)", [0.0; 2], 0.1),
        ("Merge(a: -0.3, b: -0.1, operation: Intersect)", [0.0; 2], -0.1),
        ("Bricks(count: (2, 4), gap: 0.2)", [0.25, 0.125], -0.1),
        ("Hexagons(count: 4, gap: 0)", [0.05, 0.0], -0.075),
    ] {
        assert_gives(node, "distance", point, &[expected]);
    }
}

#[test]
fn masks_cover_their_area_however_thin() {
    let pi = std::f32::consts::PI;
    for (settings, node, area) in [
        ("", r#"Fill(distance: Link("c", "distance"), grow: 0.05)"#, pi * 0.16),
        ("", r#"Outline(distance: Link("c", "distance"), thickness: 0.0005)"#, 2.0 * pi * 0.35 * 0.0005),
        ("tile: true", "Box(center: 0.9, size: (0.9, 0.2), rotation: 30)", 0.18),
        ("tile: true", "Stripes(count: 5, angle: 37, width: 0.3)", 0.3),
        ("", "Stripes(width: 1)", 1.0),
        ("", "Checker()", 0.5),
        ("", "Dither(value: 0.3)", 19.0 / 64.0),
    ] {
        let values = image(
            &program(&format!("size: 1024, {settings}"), &format!(r#""c": Circle(), "it": {node}"#)),
            0.0,
        );
        let covered =
            values.chunks(1024).map(|row| row.iter().sum::<f32>()).sum::<f32>() / values.len() as f32;
        assert!((covered / area - 1.0).abs() < 0.01, "{node} covers {covered}");
    }
}

#[test]
fn space_and_time_nodes_read_where_they_say() {
    for (node, point, expected) in [
        (r#"Mirror(source: Link("p"))"#, [0.8, 0.9], [0.2, 0.9]),
        (r#"Mirror(source: Link("p"), axes: Y)"#, [0.8, 0.9], [0.8, 0.1]),
        (r#"Polar(source: Link("p"))"#, [0.7, 0.5], [0.25, 0.4]),
        (r#"Kaleidoscope(source: Link("p"), count: 4)"#, [0.8, 0.4], [0.6, 0.2]),
        (r#"Twirl(source: Link("p"), angle: 360)"#, [0.75, 0.5], [0.5, 0.25]),
        (r#"Pixelate(source: Link("p"), count: 4)"#, [0.3, 0.9], [0.375, 0.875]),
        (r#"SampleAt(source: Link("p"), position: (3, 4))"#, [0.3, 0.9], [3.0, 4.0]),
        (r#"Scroll(source: Link("p"))"#, [0.3, 0.9], [-0.2, 0.9]),
        (r#"Triplanar(source: Link("p"), normal: (-1, 0, 0))"#, [0.3, 0.9], [0.0, 0.9]),
        (
            r#"Scatter(source: Link("p"), count: 2, variation: 0, jitter: 0, rotation: 0)"#,
            [0.6, 0.2],
            [0.2, 0.4],
        ),
    ] {
        assert_gives(node, "value", point, &expected);
    }
    assert_gives("LinearRamp(from: (0, 1), to: (0, 0))", "value", [0.3, 0.9], &[0.1]);
    assert_gives("RadialRamp()", "value", [0.8, 0.5], &[0.4]);
    assert_gives("AngularRamp()", "value", [0.1, 0.5], &[0.75]);
    let retimed = program("size: 8", r#""t": Time(), "it": Retime(source: Link("t"), speed: -2, offset: 1)"#);
    assert_eq!(retimed.sample([0.0; 3], 3.0)[0], -5.0);
    let [reseeded, seeded] =
        [r#""n": Perlin(seed: 2), "it": Reseed(source: Link("n"), seed: 5)"#, r#""it": Perlin(seed: 7)"#];
    assert_eq!(image(&program("size: 8", reseeded), 0.0), image(&program("size: 8", seeded), 0.0));
}

#[test]
fn a_domes_upper_half_is_green_for_opengl_and_not_for_directx_at_any_size() {
    for size in [128, 4096] {
        let [open_gl, direct_x] = ["OpenGL", "DirectX"].map(|convention| {
            let nodes = format!(r#""dome": RadialRamp(), "it": NormalMap(height: Link("dome"), depth: 0.375, convention: {convention})"#);
            program(&format!("size: {size}"), &nodes)
        });
        assert_close(&open_gl.sample([0.5, 0.25, 0.0], 0.0)[..3], &[0.5, 0.8, 0.9], 1e-3);
        assert_close(&direct_x.sample([0.5, 0.25, 0.0], 0.0)[..3], &[0.5, 0.2, 0.9], 1e-3);
        assert_close(&direct_x.sample([0.75, 0.5, 0.0], 0.0)[..3], &[0.8, 0.5, 0.9], 1e-3);
    }
}

#[test]
fn surface_nodes_tell_ridges_from_hollows_and_sun_from_shade() {
    assert_gives(r#"Slope(height: Link("x"), depth: 1)"#, "value", [0.3; 2], &[0.5]);
    assert_gives(r#"Slope(height: Link("x"), depth: 0.75)"#, "direction", [0.3; 2], &[0.2, 0.5]);
    assert_gives(r#"Derivative(source: Link("p"))"#, "y", [0.3; 2], &[0.0, 1.0, 0.0]);
    assert_gives(r#"Curvature(height: Link("x"))"#, "value", [0.3; 2], &[0.5]);
    assert_gives(r#"Occlusion(height: Link("dome"))"#, "value", [0.5; 2], &[1.0]);
    // The size is odd, so that the tip is a pixel of the bake.
    let at_center = |node: &str| {
        program(
            "size: 1023",
            &format!(r#""peak": RadialRamp(), "pit": Invert(value: Link("peak")), "it": {node}"#),
        )
        .sample([0.5, 0.5, 0.0], 0.0)[0]
    };
    assert!(
        at_center(r#"Curvature(height: Link("peak"))"#) > 0.7
            && at_center(r#"Curvature(height: Link("pit"))"#) < 0.3
    );
    assert!((at_center(r#"Occlusion(height: Link("pit"), depth: 0.5)"#) - 0.5).abs() < 1e-3);
    for (normal, convention, expected) in [
        ("(0.5, 1, 0.5)", "OpenGL", 1.0),
        ("(0.5, 1, 0.5)", "DirectX", 0.2),
        ("(0.5, 0.5, 1)", "OpenGL", 0.2),
    ] {
        let node = format!(
            "Light(normal: {normal}, color: 1, angle: 0, elevation: 0, shine: 0, convention: {convention})"
        );
        assert_gives(&node, "color", [0.0; 2], &[expected]);
    }
}

#[test]
fn layer_nodes_shape_each_layer_and_fade_the_last_one_in() {
    assert_gives("Ridged(source: 0.5)", "value", [0.0; 2], &[1.0]);
    assert_gives(
        "Ridged(source: 0.25, count: 2, feedback: 1)",
        "value",
        [0.0; 2],
        &[(0.25 + 0.5 * 0.25 * 0.375) / 1.5],
    );
    assert_gives(
        "Multifractal(source: 0.4, count: 2, feedback: 1)",
        "value",
        [0.0; 2],
        &[(0.4 + 0.5 * 0.46) / 1.5],
    );
    assert_gives(
        r#"DampedOctaves(source: Link("x"), count: 2, damping: 1, shift: 0)"#,
        "value",
        [0.5; 2],
        &[(0.5 + 0.5 * 0.75) / 1.5],
    );
    for kind in ["Ridged", "Multifractal", "DampedOctaves"] {
        let [two, between, three] = [2.0, 2.25, 3.0].map(|count| {
            image(
                &program(
                    "size: 8",
                    &format!(
                        r#""n": Perlin(), "it": {kind}(source: Link("n"), count: {count}, normalize: Off)"#
                    ),
                ),
                0.0,
            )
        });
        assert_close(
            &between,
            &two.iter().zip(three).map(|(two, three)| 0.75 * two + 0.25 * three).collect::<Vec<_>>(),
            1e-6,
        );
    }
}

#[test]
fn gullies_run_downhill_and_leave_flat_ground_alone() {
    assert_gives("Gullies(height: 0.7)", "value", [0.3; 2], &[0.7]);
    let nodes = r#""ramp": LinearRamp(to: (0, 1)), "n": Gullies(height: Link("ramp"), count: 1), "it": Reroute(value: Link("n", "depth"))"#;
    let depth = image(&program("size: 128", nodes), 0.0);
    let change =
        |stride: usize| (0..127 * 128).map(|index| (depth[index + stride] - depth[index]).abs()).sum::<f32>();
    assert!(change(1) > 3.0 * change(128), "{} across, {} down", change(1), change(128));
}

#[test]
fn grayscale_keeps_a_grey_as_it_was_picked_or_gives_its_light() {
    for (fields, expected) in [
        (r##"color: "#666666""##, 0.4),
        (r##"color: "#666666", method: Luminance"##, 0.132_868),
        (r##"color: "#00ff00""##, 0.862_482),
    ] {
        assert_gives(&format!("Grayscale({fields})"), "value", [0.0; 2], &[expected]);
    }
}
