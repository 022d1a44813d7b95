//! What each node means, against values worked out another way.

use graph_eval::shader::{Options, Target};
use graph_eval::{Graph, Type};
use noise_core::{Blend, Noise};

use crate::support::{assert_close, graph, image, program, spread};

fn value_at(nodes: &str, [x, y]: [f32; 2]) -> Vec<f32> {
    let program = program("", &format!(r#""here": Position(), {nodes}"#));
    program.sample([x, y, 0.0], 2.0)[..program.value_type().components()].to_vec()
}

#[track_caller]
fn assert_gives(node: &str, at: [f32; 2], expected: &[f32]) {
    assert_close(&value_at(&format!(r#""it": {node}"#), at), expected, 2e-6);
}

#[test]
fn math_follows_the_standard_library() {
    type Formula = fn(f64, f64) -> f64;
    let operations: [(&str, Formula); 15] = [
        ("Subtract", |a, b| a - b),
        ("Divide", |a, b| a / b),
        ("Modulo", |a, b| a - b * (a / b).floor()),
        ("Power", |a, b| if a > 0.0 { a.powf(b) } else { 0.0 }),
        ("Atan2", |a, b| a.atan2(b).to_degrees()),
        ("Ceil", |a, _| a.ceil()),
        ("Fract", |a, _| a - a.floor()),
        ("Sqrt", |a, _| a.max(0.0).sqrt()),
        ("Exp", |a, _| a.min(88.0).exp()),
        ("Log", |a, _| if a > 0.0 { a.ln() } else { 0.0 }),
        ("Sin", |a, _| a.to_radians().sin()),
        ("Cos", |a, _| a.to_radians().cos()),
        ("Tan", |a, _| a.to_radians().tan()),
        ("Asin", |a, _| a.clamp(-1.0, 1.0).asin().to_degrees()),
        ("Acos", |a, _| a.clamp(-1.0, 1.0).acos().to_degrees()),
    ];
    for (operation, formula) in operations {
        let program = program(
            "",
            &format!(
                r#""p": Position(), "it": Math(operation: {operation}, a: Link("p", "x"), b: Link("p", "y"))"#
            ),
        );
        for a in [-700.25_f32, -130.0, -3.7, -0.93, -0.2, 0.01, 0.5, 0.99, 2.5, 47.0] {
            for b in [-2.3_f32, 0.7, 1.9] {
                let (actual, expected) =
                    (f64::from(program.sample([a, b, 0.0], 0.0)[0]), formula(a.into(), b.into()));
                assert!(
                    (actual - expected).abs() <= 5e-6 * expected.abs().max(1.0),
                    "{operation}({a}, {b}) is {expected}, not {actual}"
                );
            }
        }
    }
}

#[test]
fn what_has_no_answer_has_one_stated_meaning() {
    for (operation, a, b, expected) in [
        ("Divide", 1.0, 0.0, 0.0),
        ("Modulo", 1.5, 0.0, 0.0),
        ("Modulo", -1.0, 3.0, 2.0),
        ("Modulo", 6.0, 3.0, 0.0),
        ("Power", -2.0, 3.0, -8.0),
        ("Power", -2.0, 2.0, 4.0),
        ("Power", -2.0, 0.5, 0.0),
        ("Power", 0.0, 0.0, 1.0),
        ("Power", 0.0, -1.0, 0.0),
        ("Round", 2.5, 0.0, 3.0),
        ("Round", -2.5, 0.0, -2.0),
        ("Sign", 0.0, 0.0, 0.0),
        ("Atan2", 0.0, 0.0, 0.0),
        ("Tan", 90.0, 0.0, 0.0),
        ("Sin", -270.0, 0.0, 1.0),
        ("Cos", 90.0, 0.0, 0.0),
    ] {
        let graph = graph("", &format!(r#""it": Math(operation: {operation}, a: {a}, b: {b})"#));
        assert_eq!(graph.compile("out").unwrap().sample([0.0; 3], 0.0)[0], expected, "{operation}({a}, {b})");
        assert_close(
            &crate::agreement::on_gpu(&graph, "out", &[vec![0.0], vec![0.0]], 0.0),
            &[expected],
            1e-5,
        );
    }
}

#[test]
fn shaping_nodes_take_edges_in_any_order() {
    let x = r#"value: Link("here", "x")"#;
    assert_gives(&format!("Step({x}, edge: 0.25)"), [0.25, 0.0], &[1.0]);
    assert_gives(&format!("Step({x}, edge: 0.25)"), [0.24, 0.0], &[0.0]);
    assert_gives(&format!("Smoothstep({x}, from: 0, to: 2)"), [0.5, 0.0], &[0.15625]);
    assert_gives(&format!("Smoothstep({x}, from: 2, to: 0)"), [0.5, 0.0], &[0.84375]);
    assert_gives(&format!("Smoothstep({x}, from: 0.5, to: 0.5)"), [0.5, 0.0], &[1.0]);
    assert_gives(&format!("Remap({x}, from_min: 1, from_max: 0, to_min: 2, to_max: 4)"), [1.5, 0.0], &[1.0]);
    assert_gives(
        &format!("Remap({x}, from_min: 1, from_max: 0, to_min: 2, to_max: 4, clamp: true)"),
        [1.5, 0.0],
        &[2.0],
    );
}

#[test]
fn values_convert_between_types() {
    assert_gives("Mix(a: 0.5, b: (1, 0, 0.5))", [0.0; 2], &[0.75, 0.25, 0.5]);
    assert_gives("Math(a: (1, 2), b: (1, 1, 1))", [0.0; 2], &[2.0, 3.0, 1.0]);
    assert_gives(r##"Mix(a: 0, b: 1, factor: "#00ff00")"##, [0.0; 2], &[0.7152]);
    assert_gives("Mix(a: 0, b: 1, factor: (0.25, 9))", [0.0; 2], &[0.25]);
    assert_gives("Output(value: (0.1, 0.2), encoding: Color)", [0.0; 2], &[0.1, 0.2, 0.0, 1.0]);
    assert_gives(
        "Math(operation: Subtract, a: 1, b: Color(1, 0.25, 0, 0.5))",
        [0.0; 2],
        &[0.0, 0.75, 1.0, 0.5],
    );
    assert_gives("Combine(type: Color, x: 0.1, y: 0.2)", [0.0; 2], &[0.1, 0.2, 0.0, 1.0]);
    assert_close(
        &value_at(
            r#""parts": Split(value: Link("here")), "it": Output(value: Link("parts", "y"))"#,
            [0.1, 0.7],
        ),
        &[0.7],
        0.0,
    );
    assert_eq!(program("", r##""it": Output(value: "#fff", encoding: Data)"##).value_type(), Type::Vec4);
}

#[test]
fn space_nodes_move_the_picture() {
    let here = r#"source: Link("here")"#;
    assert_gives(&format!("Transform({here}, offset: (0.1, 0.2))"), [0.5, 0.5], &[0.4, 0.3, 0.0]);
    assert_gives(&format!("Transform({here}, scale: (2, 4))"), [0.9, 0.9], &[0.7, 0.6, 0.0]);
    // Turned clockwise, what lay to the right of the pivot is below it.
    assert_gives(&format!("Transform({here}, rotation: 90)"), [0.5, 0.8], &[0.8, 0.5, 0.0]);
    assert_gives(
        &format!("Transform({here}, rotation: 90, scale: (2, 1, 1), offset: (0, 0.1), pivot: 0)"),
        [0.0, 0.5],
        &[0.2, 0.0, 0.0],
    );
    assert_gives(&format!("Warp({here}, by: (1, 0), strength: 0.2)"), [0.5, 0.5], &[0.6, 0.4, 0.0]);
    assert_gives(&format!("Warp({here}, by: (0.5, 0.5, 1))"), [0.5, 0.5], &[0.5, 0.5, 0.05]);
    assert_gives(&format!("Repeat({here}, count: (2, 4))"), [0.75, -0.0625], &[0.5, 0.75, 0.0]);
    assert_gives("Time(speed: 1.5)", [0.0; 2], &[3.0]);

    let pushed =
        value_at(&format!(r#""noise": ValueNoise(), "it": Warp({here}, by: Link("noise"))"#), [0.3, 0.3]);
    assert!((pushed[0] - pushed[1]).abs() > 1e-3, "a Float pushes x and y apart");
}

#[test]
fn shapes_have_the_size_that_they_are_given() {
    assert_gives("Circle(radius: 0.25, softness: 0.1)", [0.75, 0.5], &[0.5]);
    assert_gives("Circle(radius: 0.25, softness: 0)", [0.74, 0.5], &[1.0]);
    assert_close(
        &value_at(
            r#""disc": Circle(radius: 0.1), "it": Output(value: Link("disc", "distance"))"#,
            [0.8, 0.9],
        ),
        &[0.4],
        1e-6,
    );

    for slope in [0.0_f32, 0.5, 3.0] {
        let nodes = format!(
            r#""p": Position(), "line": Remap(value: Link("p", "x"), from_min: 0.5, from_max: 1.5, to_min: 0.5, to_max: {}),
            "it": Plot(source: Link("line"), thickness: 0.04)"#,
            0.5 + slope
        );
        let covered =
            image(&program("size: 256", &nodes), 0.0).iter().skip(128).step_by(256).sum::<f32>() / 256.0;
        assert_close(&[covered / slope.hypot(1.0)], &[0.04], 1e-3);
    }
    assert_gives("Plot(source: 0.9)", [0.3, 0.1], &[1.0]);
}

#[test]
fn layers_follow_their_formula() {
    let at = [0.37, -1.21];
    let layer = |octave: i32| {
        let scale = 1.9_f32.powi(octave);
        let position = [at[0] * scale + 0.2 * octave as f32, at[1] * scale + 0.2 * octave as f32, 0.0];
        Noise::value(Blend::Smooth).frequency([4.0; 3]).seed(3 + 5 * octave as u32).sample(position, 0.0)
    };
    let fields = r#"source: Link("noise"), lacunarity: 1.9, gain: 0.6, seed_step: 5, shift: 0.2"#;
    let sum = |kind: &str, more: &str| {
        value_at(&format!(r#""noise": ValueNoise(seed: 3), "it": {kind}({fields}, {more})"#), at)
    };
    let plain = layer(0) + 0.6 * layer(1) + 0.36 * layer(2);
    assert_close(&sum("Octaves", "count: 3, normalize: Off"), &[plain], 1e-5);
    assert_close(&sum("Octaves", "count: 3, normalize: Limit"), &[plain * 0.4], 1e-5);
    assert_close(&sum("Octaves", "count: 3"), &[plain / 1.96], 1e-5);
    assert_close(&sum("Octaves", "count: 1.5"), &[(layer(0) + 0.3 * layer(1)) / 1.3], 1e-5);
    assert_close(&sum("Turbulence", "count: 1"), &[(2.0 * layer(0) - 1.0).abs()], 1e-5);

    let wired = r#""many": Param(value: 1000), "it": Octaves(source: 1, count: Link("many"), gain: 1, normalize: Off)"#;
    assert_eq!(value_at(wired, at), [24.0]);
}

#[test]
fn ramps_blend_in_the_chosen_space() {
    let ramp = |space: &str| format!(r#"Colorize(value: Link("here", "x"), space: {space})"#);
    assert_gives(&ramp("Linear"), [0.5, 0.0], &[0.5, 0.5, 0.5, 1.0]);
    assert_gives(&ramp("Srgb"), [0.5, 0.0], &[0.214_041, 0.214_041, 0.214_041, 1.0]);
    assert_gives(&ramp("Oklab"), [0.5, 0.0], &[0.125, 0.125, 0.125, 1.0]);
    assert_gives(&ramp("Oklab"), [7.0, 0.0], &[1.0; 4]);
    let hard = r##"Colorize(value: Link("here", "x"), stops: [(1, "#000"), (0.5, "#f00"), (0.5, "#00f")], space: Linear)"##;
    assert_gives(hard, [0.49, 0.0], &[1.0, 0.0, 0.0, 1.0]);
    assert_gives(hard, [0.75, 0.0], &[0.0, 0.0, 0.5, 1.0]);
}

#[test]
fn tiling_fits_whole_cells_and_keeps_the_contrast() {
    let picture = |settings: &str, frequency: f32| {
        image(&program(settings, &format!(r#""it": ValueNoise(frequency: {frequency})"#)), 0.0)
    };
    assert_eq!(picture("size: 32, tile: true", 4.4), picture("size: 32, tile: true", 4.0));
    assert_eq!(picture("size: 32, tile: true", 4.5), picture("size: 32, tile: true", 5.0));
    assert_eq!(picture("size: 32, tile: true", 0.1), picture("size: 32, tile: true", 2.0));
    assert!(picture("size: 32, tile: true", 0.0).windows(2).all(|pair| pair[0] == pair[1]));

    assert_close(
        &[spread(&picture("size: 256, tile: true", 40.0))],
        &[spread(&picture("size: 256", 40.0))],
        0.005,
    );
}

#[test]
fn a_render_tiles_at_its_own_edges_under_turns_and_layers() {
    let nodes = r#""noise": ValueNoise(frequency: 2.7), "layers": Turbulence(source: Link("noise"), lacunarity: 2.13, count: 3),
        "it": Transform(source: Link("layers"), rotation: 90, scale: (1.3, -0.7))"#;
    let program = graph("tile: true", nodes).compile_for_size("out", [56, 32]).unwrap();
    let mut beyond = vec![0.0; 56 * 32];
    program.fill_region(56..112, -32..0, 0.0, &mut beyond);
    assert_close(&beyond, &image(&program, 0.0), 1e-4);
}

#[test]
fn the_node_that_breaks_tiling_or_looping_is_named() {
    let blamed = |nodes: &str| -> Vec<String> {
        let graph =
            graph("tile: true, loop_seconds: 2", &format!(r#""noise": ValueNoise(animate: true), {nodes}"#));
        graph.problems().iter().map(|problem| problem.node.clone().unwrap()).collect()
    };
    assert_eq!(blamed(r#""it": Transform(source: Link("noise"), rotation: 30)"#), ["it"]);
    assert_eq!(
        blamed(r#""turn": Param(value: 80), "it": Transform(source: Link("noise"), rotation: Link("turn"))"#),
        ["it"]
    );
    assert_eq!(blamed(r#""p": Position(), "it": Mix(a: Link("noise"), b: Link("p"))"#), ["p"]);
    assert_eq!(
        blamed(r#""t": Time(speed: 0.3), "it": Transform(source: Link("noise"), offset: Link("t"))"#),
        ["t"]
    );
    assert_eq!(blamed(r#""p": Position(), "it": Repeat(source: Link("p"))"#), [""; 0]);
}

#[test]
fn names_order_and_layout_do_not_change_the_picture_but_seeds_do() {
    let picture =
        |text: &str| image(&Graph::parse(text).unwrap().compile_for_size("o", [16, 16]).unwrap(), 0.0);
    let first = picture(
        r#"(nodes: {"a": ValueNoise(), "b": Octaves(source: Link("a")), "o": Output(value: Link("b"))})"#,
    );
    let reordered = r#"nodes: {"z": Output(name: "o", value: Link("y")), "y": Octaves(source: Link("x")), "x": ValueNoise()}"#;
    assert_eq!(first, picture(&format!(r#"({reordered}, layout: {{"x": (9, 9)}})"#)));
    assert_ne!(first, picture(&format!("({reordered}, settings: (seed: 1))")));
}

#[test]
fn grid_kernels_are_used_wherever_axes_stay_apart() {
    let counts = |last: &str| {
        let layers = r#""noise": ValueNoise(frequency: (3, 5, 2), dimensions: 3, animate: true), "sum": Turbulence(source: Link("noise"), lacunarity: 1.9)"#;
        program("tile: true", &format!(r#"{layers}, "it": {last}"#)).layer_counts()
    };
    assert_eq!(counts(r#"Transform(source: Link("sum"), offset: 0.3, scale: 1.7, rotation: 180)"#), [5, 0]);
    assert_eq!(counts(r#"Repeat(source: Link("sum"))"#), [5, 0]);
    assert_eq!(counts("Perlin(dimensions: 3, animate: true)"), [1, 0]);
    assert_eq!(counts(r#"Colorize(value: Link("sum"))"#), [5, 0]);
    assert_eq!(counts("ValueNoise(blend: Nearest, hash: Xx)"), [1, 0]);
    assert_eq!(counts("Simplex(animate: true)"), [1, 0]);
    assert_eq!(counts("Cellular(jitter: 0.8)"), [1, 0]);
    assert_eq!(counts(r#"Warp(source: Link("sum"), by: Link("sum"))"#), [10, 5]);
    assert_eq!(counts(r#"Transform(source: Link("sum"), rotation: 30)"#), [0, 5]);
}

#[test]
fn a_chain_of_thousands_of_nested_nodes_needs_no_deep_stack() {
    let chain: String = (0..9000)
        .map(|index| format!(r#""n{}": Transform(source: Link("n{index}"), offset: (0.25, 0)),"#, index + 1))
        .collect();
    let graph = graph("", &format!(r#""n0": Position(), {chain} "it": Split(value: Link("n9000"))"#));
    assert_eq!(graph.compile("out").unwrap().sample([0.0; 3], 0.0)[0], -2250.0);
    assert!(graph.export(Target::Wgsl, &Options::new("chain")).unwrap().len() < 9000 * 300);
}
