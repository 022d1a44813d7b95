//! Blue noise, advection and motion vectors.

use graph_eval::Graph;

use crate::support::{
    Sandbox, assert_close, correlation, image, mean, port_image, program, spread, text, with_nodes,
};

#[test]
fn blue_noise_has_each_value_once_and_no_clumps_at_any_threshold() {
    for [width, height] in [[64, 64], [90, 37], [1, 1]] {
        let mut values = port_image(&format!("size: ({width}, {height})"), r#""n": BlueNoise()"#, "value");
        values.sort_by(f32::total_cmp);
        assert_close(
            &values,
            &Vec::from_iter((0..width * height).map(|rank| (rank as f32 + 0.5) / (width * height) as f32)),
            1e-6,
        );
    }
    // The blur wraps, so a seam would count as a clump.
    let clumps = |noise: &str, edge: f32| {
        let nodes = format!(
            r#""s": {noise}(), "cut": Step(value: Link("s"), edge: {edge}), "n": Blur(source: Link("cut"), radius: 0.03)"#
        );
        spread(&port_image("size: 96, tile: true", &nodes, "value"))
    };
    for edge in [0.1, 0.3, 0.5, 0.9] {
        assert!(clumps("BlueNoise", edge) < 0.25 * clumps("WhiteNoise", edge), "{edge}");
    }
}

#[test]
fn blue_noise_s_channels_and_seeds_are_unrelated_and_its_frames_spread_each_pixel_evenly() {
    let all = port_image("size: 64", r#""n": BlueNoise()"#, "channels");
    let [first, others @ ..] =
        [0, 1, 2, 3].map(|channel| Vec::from_iter(all.chunks(4).map(|pixel| pixel[channel])));
    assert_eq!(first, port_image("size: 64", r#""n": BlueNoise()"#, "value"));
    for other in others.iter().chain([&port_image("size: 64, seed: 1", r#""n": BlueNoise()"#, "value")]) {
        assert!(correlation(&first, other).abs() < 0.06);
    }
    let program = program("size: 64", r#""it": BlueNoise(animate: true)"#);
    let frames = Vec::from_iter((0..16).map(|frame| image(&program, frame as f32 / 60.0)));
    assert!(frames.iter().all(|frame| (mean(frame) - 0.5).abs() < 1e-3));
    let over_time = |pixel: usize| mean(&Vec::from_iter(frames.iter().map(|frame| frame[pixel])));
    assert!((0..64 * 64).all(|pixel| (over_time(pixel) - 0.5).abs() < 0.07));
}

#[test]
fn advection_keeps_its_speed_in_a_loop_of_any_length() {
    for (speed, seconds) in [(0.05, 1.0), (0.013, 7.0), (-0.4, 2.0)] {
        let nodes = format!(
            r#""noise": Perlin(), "it": Advect(source: Link("noise"), speed: {speed}, flow: (0.5, 1))"#
        );
        let program = program(&format!("size: 32, tile: true, loop_seconds: {seconds}"), &nodes);
        assert_close(&image(&program, 0.25), &image(&program, 0.25 + seconds), 1e-5);
        // Followed along the flow, it changes only by fading evenly between two copies.
        let carried =
            [0.0, 0.2, 0.4].map(|time: f32| program.sample([0.3, 0.6 + speed * time, 0.0], time)[0]);
        assert_close(&[carried[1]], &[f32::midpoint(carried[0], carried[2])], 1e-5);
        assert!(image(&program, 0.0) != image(&program, 0.2));
    }
}

const DRIFTING: &str = r#""noise": Perlin(), "clouds": Octaves(source: Link("noise"), count: 3),
    "it": Scroll(source: Link("clouds"), velocity: (0.25, -0.5, 0))"#;

#[test]
fn motion_vectors_lead_from_each_frame_to_the_next() {
    let sandbox = Sandbox::new();
    sandbox.write("drift.ron", text("size: 64, tile: true, loop_seconds: 4", DRIFTING));
    for (flag, range) in [("--motion-vectors", 0.125), ("--motion-vectors=0.5", 0.5)] {
        sandbox.ok(&format!("render {flag} drift.ron --frames 32 --sheet 8x4"));
        assert_eq!(sandbox.files(), ["drift-out-motion.png", "drift-out.png", "drift.ron"]);
        let sheet = sandbox.png("drift-out-motion.png");
        assert_eq!((sheet.size, sheet.bits), ([512, 256], 16));
        for pixel in sheet.samples.chunks(sheet.channels) {
            let moved = [0, 1].map(|axis| (f32::from(pixel[axis]) / 65_535.0 - 0.5) * 2.0 * range);
            assert_close(&moved, &[0.25 / 8.0, -0.5 / 8.0], 0.25 / 64.0);
        }
    }
    assert!(
        sandbox.refused("render drift.ron --frames 2 --motion-vectors --projection cube").contains("flat")
    );
    assert!(
        sandbox
            .refused("render drift.ron --frames 2 --motion-vectors -o one{frame}.png")
            .contains("{output}")
    );
    assert_eq!(sandbox.run("render drift.ron --motion-vectors").status, 2);
}

#[test]
fn motion_follows_a_shape_that_swells() {
    let nodes = r##""radius": Formula(text: "0.2 + 0.2 * time"), "disc": Circle(radius: Link("radius"), softness: 0.2),
        "puff": Mix(a: "#00000000", b: "#000000", factor: Link("disc")), "it": Motion(source: Link("puff"), range: 0.5)"##;
    let program = program("size: 128", nodes);
    assert_close(&program.sample([0.7, 0.5, 0.0], 0.0)[..2], &[0.52, 0.5], 0.003);
    assert_close(&program.sample([0.5, 0.3, 0.0], 0.0)[..2], &[0.5, 0.48], 0.003);
}

#[test]
fn a_fade_is_no_motion() {
    let nodes = r#""disc": Circle(softness: 0.3), "fading": Formula(text: "a * saturate(1 - time)", a: Link("disc")),
        "it": Motion(source: Link("fading"), seconds: 0.25)"#;
    for time in [0.0, 0.7, 0.9, 2.0] {
        assert_close(&image(&program("size: 32", nodes), time), &[0.5; 32 * 32 * 2], 1e-3);
    }
}

#[test]
fn frames_blended_along_their_motion_are_nearer_the_truth_than_a_fade() {
    let nodes = r#""move": Motion(source: Link("color"), seconds: 0.125, range: 0.5),
        "next": Retime(source: Link("color"), offset: 0.125), "next move": Retime(source: Link("move"), offset: 0.125),
        "ahead": Warp(source: Link("color"), by: Link("move"), strength: -0.5),
        "back": Warp(source: Link("next"), by: Link("next move"), strength: 0.5),
        "followed": Mix(a: Link("ahead"), b: Link("back")), "faded": Mix(a: Link("color"), b: Link("next")),
        "truth": Retime(source: Link("color"), offset: 0.0625),
        "misses": Formula(text: "abs(vec2(a.a, b.a) - c.a)", a: Link("followed"), b: Link("faded"), c: Link("truth")),
        "errors": Output(value: Link("misses")),"#;
    let graph = with_nodes(&Graph::example("smoke").unwrap(), nodes);
    let errors = image(&graph.compile_for_size("errors", [96; 2]).unwrap(), 1.0);
    let [followed, faded] = [0, 1].map(|which| errors.iter().skip(which).step_by(2).sum::<f32>());
    assert!(followed < 0.6 * faded, "{followed} against {faded}");
}
