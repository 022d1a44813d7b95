//! Turns and directions in three dimensions, and the noises that have a direction.

use crate::support::{assert_close, correlation, graph, image, port_image, program, spread};

const POINTS: [[f32; 3]; 3] = [[0.1, 0.7, 0.3], [0.83, 0.2, 0.55], [0.4, 0.45, 0.9]];

#[test]
fn a_transform_turns_about_any_axis() {
    let turned = |fields: &str| {
        let nodes = format!(r#""p": Position(), "it": Transform(source: Link("p"), pivot: 0, {fields})"#);
        program("space: Volume", &nodes).sample([1.0, 2.0, 3.0], 0.0)
    };
    assert_close(&turned("axis: (1, 0, 0), rotation: 90")[..3], &[1.0, 3.0, -2.0], 1e-6);
    assert_close(&turned("axis: (5, 5, 5), rotation: 120")[..3], &[2.0, 3.0, 1.0], 1e-5);
    assert_close(&turned("axis: (0, 0, -1), rotation: 30"), &turned("rotation: -30"), 1e-6);
    assert_close(&turned("axis: 0, rotation: 30"), &turned("rotation: 30"), 1e-6);
}

#[test]
fn a_volume_still_tiles_after_a_quarter_turn_about_x_or_y() {
    let tiling = |fields: &str| {
        let nodes =
            format!(r#""noise": Perlin(frequency: 3.3), "it": Transform(source: Link("noise"), {fields})"#);
        graph("size: (96, 64), space: Volume, tile: true", &nodes)
    };
    for axis in ["(1, 0, 0)", "(0, -2, 0)"] {
        let graph = tiling(&format!("axis: {axis}, rotation: 90"));
        let program = graph.compile("out").unwrap();
        assert!(graph.checked().outputs().next().unwrap().outgoing[0].seams.axes.iter().all(Option::is_none));
        assert_close(
            &POINTS.map(|[x, y, z]| program.sample([x + 1.5, y + 1.0, z + 1.0], 0.0)[0]),
            &POINTS.map(|at| program.sample(at, 0.0)[0]),
            1e-5,
        );
    }
    let slanted = tiling("axis: (1, 1, 0), rotation: 90");
    assert!(slanted.checked().outputs().next().unwrap().outgoing[0].seams.axes.iter().all(Option::is_some));
}

#[test]
fn bands_and_gabor_run_along_z_at_a_tilt_of_90() {
    for node in ["Bands(distortion: 0", "Gabor(spread: 0, waves: 6"] {
        for (tilt, main) in [(0, 0), (90, 2)] {
            let program = program("space: Volume", &format!(r#""it": {node}, angle: 0, tilt: {tilt})"#));
            let change = |axis: usize| {
                let step = |index: u16| {
                    let mut at = [0.137, 0.291, 0.053].map(|step| step * f32::from(index));
                    let before = program.sample(at, 0.0)[0];
                    at[axis] += 0.002;
                    program.sample(at, 0.0)[0] - before
                };
                spread(&Vec::from_iter((0..300).map(step)))
            };
            assert!(change(main) > 8.0 * change(1).max(change(2 - main)), "{node} at {tilt}");
        }
    }
}

#[test]
fn gabor_s_phase_and_intensity_make_up_its_value() {
    let [value, phase, intensity] =
        ["value", "phase", "intensity"].map(|port| port_image("size: 64", r#""n": Gabor()"#, port));
    for ((value, phase), intensity) in
        value.into_iter().zip(phase).zip(intensity).filter(|(_, intensity)| *intensity < 1.0)
    {
        let t = 0.5 + 0.5 * intensity * ((phase - 0.5) * std::f32::consts::TAU).sin();
        assert_close(&[value], &[t * t * (3.0 - 2.0 * t)], 1e-5);
    }
}

#[test]
fn anisotropic_rows_are_smooth_along_and_unrelated_to_each_other() {
    let values = image(&program("size: 192", r#""it": Anisotropic()"#), 0.0);
    let likeness = |shift: usize| correlation(&values[shift..], &values[..values.len() - shift]);
    assert!(likeness(4) > 0.9 && likeness(4 * 192).abs() < 0.15, "{} {}", likeness(4), likeness(4 * 192));
}

#[test]
fn wavelet_noise_has_none_of_perlin_s_coarse_blotches() {
    let kept_by_a_blur = |noise: &str| {
        let picture = |radius| {
            port_image(
                "size: 256, tile: true",
                &format!(r#""s": {noise}, "n": Blur(source: Link("s"), radius: {radius})"#),
                "value",
            )
        };
        spread(&picture(0.025)) / spread(&picture(0.0))
    };
    // Both have about 24 waves across.
    let (wavelet, perlin) =
        (kept_by_a_blur("Wavelet(frequency: 8)"), kept_by_a_blur("Perlin(frequency: 32)"));
    assert!(wavelet < 0.6 * perlin, "{wavelet} against {perlin}");
}

#[test]
fn flow_noise_turns_into_its_own_negative_and_never_fades() {
    let program = program("size: 96", r#""it": FlowNoise(frequency: 16, speed: 1)"#);
    let start = image(&program, 0.0);
    assert_close(&image(&program, 0.5), &Vec::from_iter(start.iter().map(|value| 1.0 - value)), 1e-5);
    assert_close(&[0.125, 0.25].map(|time| spread(&image(&program, time)) / spread(&start)), &[1.0; 2], 0.1);
}
