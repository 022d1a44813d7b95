//! Normal maps stay right when they are turned, mirrored, stamped, or far from the origin.

use graph_eval::Program;
use graph_eval::shader::{Options, Target};

use crate::agreement::{axes, on_gpu, on_grid};
use crate::harness;
use crate::support::{assert_close, graph, image, program};

const LEVEL: f32 = 1.0 / 255.0;

#[test]
fn a_quarter_turn_turns_the_vectors() {
    for (convention, green) in [("OpenGL", 0.854), ("DirectX", 0.146)] {
        let nodes = format!(
            r#""ramp": LinearRamp(), "bumps": NormalMap(height: Link("ramp"), depth: 1, convention: {convention}),
            "it": Transform(source: Link("bumps"), rotation: 90)"#
        );
        assert_close(&program("", &nodes).sample([0.5, 0.5, 0.0], 0.0)[..3], &[0.5, green, 0.854], 1e-3);
    }
}

/// The normal map moved by a node, and the normal map of the height moved by it. `between` passes on "before".
fn both_orders(settings: &str, height: &str, between: &str, mover: &str) -> [Program; 2] {
    let shared = format!(
        r#""height": {height}, "mask": Perlin(seed: 9), "here": Position(), "board": Checker(count: 2),
        "spun": VectorMath(operation: Rotate, a: Link("here"), b: 70), "swapped": Combine(type: Vec2, x: Link("here", "y"), y: Link("here", "x"))"#
    );
    let moved = |source: &str| mover.replacen('(', &format!(r#"(source: Link("{source}"), "#), 1);
    [
        format!(
            r#"{shared}, "before": NormalMap(height: Link("height")), "passed": {between}, "it": {}"#,
            moved("passed")
        ),
        format!(r#"{shared}, "moved": {}, "it": NormalMap(height: Link("moved"))"#, moved("height")),
    ]
    .map(|nodes| program(settings, &nodes))
}

/// The mean cosine of the angle between the ways that two normal maps lean, where both do.
fn alignment([a, b]: &[Program; 2]) -> f32 {
    let [a, b] = [a, b].map(|program| {
        let mut values = vec![0.0; 3 * 256 * 256];
        program.fill_region(0..256, 0..256, 0.0, &mut values);
        values
    });
    let cosines: Vec<f32> = (a.chunks(3).zip(b.chunks(3)))
        .map(|(a, b)| [a, b].map(|normal| [normal[0] - 0.5, normal[1] - 0.5]))
        .map(|[a, b]| (a[0] * b[0] + a[1] * b[1], a[0].hypot(a[1]) * b[0].hypot(b[1])))
        .filter_map(|(dot, lengths)| (lengths > 1e-4).then_some(dot / lengths))
        .collect();
    assert!(cosines.len() > 2000, "{}", cosines.len());
    cosines.iter().sum::<f32>() / cosines.len() as f32
}

#[test]
fn whatever_turns_or_mirrors_a_normal_map_turns_its_vectors() {
    const PASSED: &str = r#"Reroute(value: Link("before"))"#;
    // Those that also stretch or shear the picture leave its vectors nearly right.
    for (mover, least) in [
        ("Transform(rotation: 37)", 0.999),
        ("Transform(scale: (-2, 2))", 0.999),
        ("Transform(scale: (1, -1), rotation: -120)", 0.999),
        ("Mirror(axes: Both)", 0.98),
        ("Kaleidoscope(count: 3, rotation: 20)", 0.98),
        ("Repeat(count: (-2, 2))", 0.95),
        ("Octaves(count: 2, lacunarity: -1, gain: 1)", 0.99),
        (r#"SampleAt(position: Link("spun"))"#, 0.999),
        (r#"SampleAt(position: Link("swapped"))"#, 0.999),
        (r#"SampleAt(position: Link("board", "local"))"#, 0.95),
        ("Twirl()", 0.9),
        ("Polar(count: 2)", 0.9),
    ] {
        let found = alignment(&both_orders("size: 256", "Perlin()", PASSED, mover));
        assert!(found > least, "{mover}: {found}");
    }
    for mover in [
        "Transform(rotation: 50, pivot: 0)",
        "Mirror(center: 0)",
        "Twirl(center: 0)",
        "Kaleidoscope(center: 0)",
        r#"SampleAt(position: Link("spun"))"#,
        "Triplanar(normal: (1, 0, 0))",
    ] {
        let found = alignment(&both_orders("size: 256, space: Sphere", "Perlin()", PASSED, mover));
        assert!(found > if mover.starts_with("Tri") { 0.85 } else { 0.98 }, "{mover} on a sphere: {found}");
    }
}

#[test]
fn a_normal_map_is_still_one_after_it_is_passed_on_chosen_or_faded() {
    for between in [
        r#"Mix(a: (0.5, 0.5, 1), b: Link("before"), factor: Link("mask"))"#,
        r#"Blend(base: Link("before"), layer: (0.5, 0.5, 1), mode: Overlay)"#,
        r#"Compare(a: 1, then: Link("before"))"#,
        r#"Switch(c: Link("before"), index: 2)"#,
        r#"Retime(source: Link("before"))"#,
        r#"Clamp(value: Link("before"))"#,
        r#"Dither(value: Link("before"), levels: 256)"#,
        r#"Subgraph(source: Link("before"))"#,
        r#"Invert(value: Link("before"), bypass: true)"#,
    ] {
        let found = alignment(&both_orders("size: 256", "Perlin()", between, "Transform(rotation: 100)"));
        assert!(found > 0.999, "{between}: {found}");
    }
}

#[test]
fn other_vectors_and_a_plain_stretch_are_left_alone() {
    let turned =
        r#""flow": Combine(x: 0.1, y: 0.2, z: 0.3), "it": Transform(source: Link("flow"), rotation: 90)"#;
    assert_eq!(program("", turned).sample([0.5; 3], 0.0), [0.1, 0.2, 0.3, 0.0]);
    let stretched = r#""ramp": LinearRamp(to: (1, 1)), "bumps": NormalMap(height: Link("ramp"), depth: 2),
        "it": Transform(source: Link("bumps"), scale: (3, 1))"#;
    let lean = 0.5 / 3.0_f32.sqrt();
    assert_close(
        &program("", stretched).sample([0.5; 3], 0.0)[..3],
        &[0.5 - lean, 0.5 + lean, 0.5 + lean],
        1e-3,
    );
}

#[test]
fn stamped_normal_maps_are_turned_and_lie_on_flat_ground() {
    for overlap in ["Max", "Add"] {
        let mover = format!("Scatter(count: 3, jitter: 0, variation: 0, size: 0.7, overlap: {overlap})");
        let orders = both_orders(
            "size: 256",
            "Star(softness: 0.15, radius: 0.35)",
            r#"Reroute(value: Link("before"))"#,
            &mover,
        );
        assert!(alignment(&orders) > 0.98, "{overlap}: {}", alignment(&orders));
        let normals = image(&orders[0], 0.0);
        assert_eq!(normals[..3], [0.5, 0.5, 1.0]);
        for normal in normals.chunks(3) {
            assert_close(&[normal.iter().map(|part| (2.0 * part - 1.0).powi(2)).sum()], &[1.0], 1e-4);
        }
    }
}

#[test]
fn slopes_are_right_far_from_the_origin() {
    let measured = |far: &str| {
        format!(
            r#""noise": Perlin(), "shift": Param(value: -5000), "pair": Combine(type: Vec2, x: Link("shift")),
            "here": Position(), "there": Math(a: Link("here"), b: (5000, 0, 0)), "far": {far}, "it": NormalMap(height: Link("far"))"#
        )
    };
    // The noise's own gradient subtracts nothing, and so is right anywhere.
    let exact = program("", r#""noise": Perlin(), "it": Reroute(value: Link("noise", "gradient"))"#);
    let expected = |x: f32, y: f32| {
        let [right, down, ..] = exact.sample([x + 5000.0, y, 0.0], 0.0).map(|slope| 0.1 * slope);
        [-right, down, 1.0].map(|part| 0.5 + 0.5 * part / (right * right + down * down + 1.0).sqrt())
    };
    assert_close(&expected(0.3, 0.3)[..1], &[0.344], 1e-3);
    let [columns, rows] = axes();
    let points: Vec<[f32; 2]> = rows.iter().flat_map(|&y| columns.iter().map(move |&x| [x, y])).collect();
    let picture: Vec<f32> = points.iter().flat_map(|&[x, y]| expected(x, y)).collect();

    for (far, time, left) in [
        (r#"Transform(source: Link("noise"), offset: (-5000, 0))"#, 0.0, 0.0),
        (r#"Transform(source: Link("noise"), offset: Link("pair"))"#, 0.0, 0.0),
        (r#"Scroll(source: Link("noise"), velocity: (-0.5, 0))"#, 10_000.0, 0.0),
        (r#"Reroute(value: Link("noise"))"#, 0.0, 5000.0),
        (r#"SampleAt(source: Link("noise"), position: Link("there"))"#, 0.0, 0.0),
        (r#"Warp(source: Link("noise"), by: (5000.5, 0.5), strength: 1)"#, 0.0, 0.0),
    ] {
        let graph = graph("size: 4096", &measured(far));
        let axes = [columns.iter().map(|x| x + left).collect(), rows.clone()];
        for found in
            [on_grid(&graph.compile("out").unwrap(), &axes, time), on_gpu(&graph, "out", &axes, time)]
        {
            assert_close(&found, &picture, 4.0 * LEVEL);
        }
    }

    // An export follows its Param out there too.
    let near = measured(r#"Transform(source: Link("noise"), offset: Link("pair"))"#).replace("-5000", "0");
    let wgsl = graph("size: 4096", &near).export(Target::Wgsl, &Options::new("g")).unwrap();
    let call = "var params = g_defaults(); params.shift = -5000.0; return vec4f(g_out_value(at.xyz, 0.0, params), 0.0);";
    let found =
        harness::evaluate(&wgsl, call, &points.iter().map(|&[x, y]| [x, y, 0.0, 0.0]).collect::<Vec<_>>());
    assert_close(
        &found.iter().flat_map(|value| &value[..3]).copied().collect::<Vec<_>>(),
        &picture,
        4.0 * LEVEL,
    );
}

#[test]
fn a_far_part_of_a_height_does_not_blur_a_near_one() {
    let normals = |mover: &str, time: f32| {
        let nodes = format!(
            r#""noise": Perlin(), "moved": {mover}, "wall": Bricks(count: (16, 40)),
            "height": Mix(a: Link("wall"), b: Link("moved"), factor: 0.02), "it": NormalMap(height: Link("height"), depth: 0.002)"#
        );
        on_grid(&program("", &nodes), &axes(), time)
    };
    let near = normals(r#"Reroute(value: Link("noise"))"#, 0.0);
    assert_close(&normals(r#"Transform(source: Link("noise"), offset: 5000)"#, 0.0), &near, LEVEL);
    assert_close(&normals(r#"Scroll(source: Link("noise"))"#, 28_800.0), &near, LEVEL);
}

#[test]
fn six_whole_turns_in_eighths_leave_the_slopes_as_they_were() {
    let turned = |count: usize| {
        let turn = |index| format!(r#""n{}": Transform(source: Link("n{index}"), rotation: 45),"#, index + 1);
        let turns: String = (0..count).map(turn).collect();
        let nodes = format!(r#""n0": Perlin(), {turns} "it": NormalMap(height: Link("n{count}"))"#);
        program("", &nodes).sample([0.3, 0.3, 0.0], 0.0)
    };
    assert_close(&turned(48), &turned(0), LEVEL);
}
