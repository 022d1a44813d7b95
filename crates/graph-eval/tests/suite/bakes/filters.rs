//! What each of the other filters does.

use super::{compiled, draw, mean, pixels, region, with_picture};
use crate::agreement::largest_difference;
use crate::support::{assert_close, image, program};

const DISC: &str = r#""disc": Circle(radius: 0.3, softness: 0)"#;
/// 0 on the left, and 1 on the right.
const CLIFF: &str = r#""at": Position(), "cliff": Step(value: Link("at", "x"), edge: 0.5)"#;

fn along_x<const N: usize>(nodes: &str, xs: [f32; N]) -> [f32; N] {
    let program = program("size: 500", nodes);
    xs.map(|x| program.sample([x, 0.501, 0.0], 0.0)[0])
}

#[test]
fn a_bevel_of_a_smooth_outline_has_no_stair_steps() {
    let nodes = format!(
        r#"{DISC}, "bevel": Bevel(source: Link("disc"), distance: 0.1), "it": Derivative(source: Link("bevel"))"#
    );
    let slopes = draw("size: 400", &nodes);
    let mut compared = 0;
    for ((x, y), slope) in pixels([400; 2]).zip(slopes.chunks(2)) {
        let [x, y] = [x, y].map(|pixel| (pixel as f32 + 0.5) / 400.0 - 0.5);
        if (0.215..0.29).contains(&x.hypot(y)) {
            // Within three degrees of a true cone's.
            assert_close(slope, &[x, y].map(|along| -10.0 * along / x.hypot(y)), 0.5);
            compared += 1;
        }
    }
    assert!(compared > 10_000);
}

#[test]
fn grow_moves_an_edge_by_its_distance_either_way() {
    for (distance, radius) in [(0.05, 0.35), (-0.12, 0.18), (0.0, 0.3)] {
        let grown =
            draw("size: 200", &format!(r#"{DISC}, "it": Grow(source: Link("disc"), distance: {distance})"#));
        assert!(
            largest_difference(
                &grown,
                &draw("size: 200", &format!(r#""it": Circle(radius: {radius}, softness: 0)"#))
            ) < 0.2
        );
        assert_close(&[mean(&grown)], &[std::f32::consts::PI * radius * radius], 1e-3);
    }
}

#[test]
fn a_masked_blur_is_the_blur_of_each_places_radius() {
    for share in [0.0, 0.15, 0.41, 0.6, 1.0] {
        let masked = format!(r#"{DISC}, "it": MaskedBlur(source: Link("disc"), mask: {share}, radius: 0.1)"#);
        let even = format!(r#"{DISC}, "it": Blur(source: Link("disc"), radius: {})"#, 0.1 * share);
        assert!(largest_difference(&draw("size: 128", &masked), &draw("size: 128", &even)) < 0.03, "{share}");
    }
}

#[test]
fn sharpen_and_high_pass_set_a_picture_against_its_blur() {
    let filtered = |node: &str| {
        draw("size: 64", &format!(r#""noise": Perlin(frequency: 9), "it": {node}: Link("noise"))"#))
    };
    let [source, soft] = ["Reroute(value", "Blur(radius: 0.04, source"].map(filtered);
    let combined = |combine: fn(f32, f32) -> f32| {
        Vec::from_iter(source.iter().zip(&soft).map(|(&a, &b)| combine(a, a - b)))
    };
    assert_close(&filtered("HighPass(radius: 0.04, source"), &combined(|_, detail| 0.5 + detail), 1e-6);
    assert_close(
        &filtered("Sharpen(radius: 0.04, amount: 2, source"),
        &combined(|own, detail| own + 2.0 * detail),
        1e-6,
    );

    // The edge of a cut-out is no detail.
    let cut_out = r##""tinted": Colorize(value: Link("disc"), stops: [(0, "#00ff0000"), (1, (0.8, 0.1, 0.1, 1))]),
        "it": Sharpen(source: Link("tinted"), radius: 0.05)"##;
    let sharpened = draw("size: 32", &format!("{DISC}, {cut_out}"));
    sharpened
        .chunks(4)
        .filter(|pixel| pixel[3] > 0.01)
        .for_each(|pixel| assert_close(&pixel[..3], &[0.8, 0.1, 0.1], 1e-4));
}

#[test]
fn an_edge_is_a_line_that_reaches_1() {
    for radius in [0.0, 0.004, 0.02] {
        let nodes = format!(r#"{CLIFF}, "it": EdgeDetect(source: Link("cliff"), radius: {radius})"#);
        assert_close(&along_x(&nodes, [0.3, 0.5, 0.7]), &[0.0, 1.0, 0.0], 0.04);
    }
}

#[test]
fn a_slope_blur_drags_its_source_downhill() {
    // The ground falls steeply to the left, so each place looks 0.1 to its right.
    let dragged = |mode: &str, distance: f32| {
        let node = format!(
            r#"SlopeBlur(source: Link("cliff"), slope: Link("ground"), distance: {distance}, mode: {mode}, steps: 50)"#
        );
        let ground = r#""ground": Math(operation: Multiply, a: Link("at", "x"), b: 1000)"#;
        along_x(&format!(r#"{CLIFF}, {ground}, "it": {node}"#), [0.39, 0.45, 0.55, 0.61])
    };
    assert_close(&dragged("Blur", 0.1), &[0.0, 0.5, 1.0, 1.0], 0.02);
    assert_eq!(dragged("Max", 0.1), [0.0, 1.0, 1.0, 1.0]);
    assert_eq!(dragged("Min", -0.1), [0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_spin_leaves_rings_and_a_zoom_leaves_rays() {
    let change = |source: &str, fields: &str| {
        let [before, after] =
            ["Reroute(value".to_owned(), format!("RadialBlur({fields}, source")].map(|node| {
                program("size: 200", &format!(r#""source": {source}, "it": {node}: Link("source"))"#))
            });
        // Away from the centre, and from the edges that it mirrors at.
        let [before, after] = [before, after].map(|program| region(&program, 120..160, 80..140, 0.0));
        largest_difference(&before, &after)
    };
    let rays = r#"Subgraph(graph: (nodes: {"wave": Perlin(frequency: (12, 0, 0)), "rays": Polar(source: Link("wave")), "o": Output(value: Link("rays"))}))"#;
    let rings = rays.replace("(12, 0, 0)", "(0, 6, 0)");
    assert!(change(&rings, "spin: 40") < 0.02 && change(rays, "spin: 40") > 0.1);
    assert!(change(rays, "spin: 0, zoom: 0.5") < 0.02 && change(&rings, "spin: 0, zoom: 0.5") > 0.1);
}

#[test]
fn a_height_comes_back_from_its_normal_map() {
    for (settings, convention) in [("size: (190, 133)", "OpenGL"), ("size: (190, 95), tile: true", "DirectX")]
    {
        let feeds = format!(
            r#""noise": Perlin(frequency: 2), "height": Octaves(source: Link("noise"), count: 3),
            "normal": NormalMap(height: Link("height"), depth: 0.3, convention: {convention})"#
        );
        let height = draw(settings, &format!(r#"{feeds}, "it": Reroute(value: Link("height"))"#));
        let node = format!(r#"NormalToHeight(normal: Link("normal"), depth: 0.3, convention: {convention})"#);
        let level = 0.5 - mean(&height);
        let centred = Vec::from_iter(height.iter().map(|value| value + level));
        assert_close(&draw(settings, &format!(r#"{feeds}, "it": {node}"#)), &centred, 0.003);
    }
}

#[test]
fn a_cliff_casts_a_shadow_as_long_as_the_suns_height_says() {
    let shadow = |fields: &str| {
        format!(r#"{CLIFF}, "it": Shadow(height: Link("cliff"), depth: 0.2, angle: 90, {fields})"#)
    };
    assert_close(
        &along_x(&shadow("elevation: 45, softness: 0"), [0.28, 0.32, 0.48, 0.52]),
        &[1.0, 0.0, 0.0, 1.0],
        1e-3,
    );
    let [lit, half, dark] = along_x(&shadow("elevation: 45, softness: 20, limit: 0.5"), [0.2, 0.306, 0.37]);
    assert!(lit > 0.999 && (0.4..0.6).contains(&half) && dark < 0.001, "{lit}, {half}, {dark}");
    assert_close(&along_x(&shadow("elevation: 10, limit: 0.1"), [0.38, 0.42]), &[1.0, 0.0], 1e-3);
}

const SIDE: usize = 300;

/// Grain under uneven light, and the same once it tiles.
fn scan_and_tile(frequency: f32) -> [Vec<f32>; 2] {
    let nodes = format!(
        r#""grain": Perlin(frequency: {frequency}), "light": LinearRamp(), "it": Mix(a: Link("grain"), b: Link("light"), factor: 0.3)"#
    );
    let scan = draw("size: 300", &nodes);
    let nodes = r#""scan": Image(file: "picture", outside: Clamp), "it": MakeTile(source: Link("scan"))"#;
    let graph = with_picture("size: 300, tile: true", nodes, [300; 2], &scan);
    assert_eq!(graph.problems(), []);
    [scan, image(&compiled(&graph), 0.0)]
}

/// From each pixel of a column or a row to the one in the next.
fn steps(picture: &[f32], line: usize, [across, along]: [usize; 2]) -> Vec<f32> {
    let pixel = |line: usize, at: usize| picture[line % SIDE * across + at * along];
    (0..SIDE).map(|at| (pixel(line + 1, at) - pixel(line, at)).abs()).collect()
}

#[test]
fn a_picture_that_is_made_to_tile_has_no_seam_and_keeps_its_middle() {
    let [scan, tiled] = scan_and_tile(21.3);
    for axes in [[1, SIDE], [SIDE, 1]] {
        let steepest = (0..SIDE - 1).map(|line| mean(&steps(&scan, line, axes))).fold(0.0, f32::max);
        assert!(mean(&steps(&scan, SIDE - 1, axes)) > 2.0 * steepest);
        assert!((0..SIDE).all(|line| mean(&steps(&tiled, line, axes)) < 1.25 * steepest));
    }
    assert_eq!(tiled[150 * SIDE + 61..][..178], scan[150 * SIDE + 61..][..178]);
}

#[test]
fn a_picture_that_is_made_to_tile_keeps_its_contrast() {
    let [scan, tiled] = scan_and_tile(71.3);
    for axes in [[1, SIDE], [SIDE, 1]] {
        let contrast = |picture: &[f32], lines: std::ops::Range<usize>| {
            mean(&Vec::from_iter(lines.flat_map(|line| steps(picture, line, axes))))
        };
        // A cross-fade would leave 71% of it halfway through.
        for lines in [20..40, 260..280] {
            assert!(contrast(&tiled, lines) > 0.93 * contrast(&scan, 0..SIDE - 1));
        }
    }
}
