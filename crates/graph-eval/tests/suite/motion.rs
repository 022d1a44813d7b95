//! Animation is smooth where it should be, steps where it should, and is still right after a week.

use graph_eval::Graph;
use graph_eval::internal::REGISTRY;
use graph_eval::shader::{Options, Target};

use crate::agreement::{axes, largest_difference, on_gpu, on_grid};
use crate::harness;
use crate::support::{assert_close, graph, image, program, reads_textures};

const WEEK: f32 = 604_800.0;

/// On the CPU, on the GPU, and in an export unless that needs textures.
fn on_every_back_end(graph: &Graph, output: &str, time: f32) -> Vec<Vec<f32>> {
    let (program, [columns, rows]) = (graph.compile(output).unwrap(), axes());
    let mut values = vec![on_grid(&program, &axes(), time), on_gpu(graph, output, &axes(), time)];
    if reads_textures(graph) {
        return values;
    }
    let components = program.value_type().components();
    let points: Vec<[f32; 4]> =
        rows.iter().flat_map(|&y| columns.iter().map(move |&x| [x, y, 0.0, time])).collect();
    let function = if output == "out" { "out_value" } else { output };
    let call =
        format!("return vec4f(g_{function}(at.xyz, at.w, g_defaults()){});", ", 0.0".repeat(4 - components));
    let exported =
        harness::evaluate(&graph.export(Target::Wgsl, &Options::new("g")).unwrap(), &call, &points);
    values.push(exported.iter().flat_map(|value| &value[..components]).copied().collect());
    values
}

const SLIDING_NORMALS: &str = r#""noise": Perlin(), "bumps": NormalMap(height: Link("noise")),
    "it": Scroll(source: Link("bumps"), velocity: (0, -0.75, 0))"#;

#[test]
fn a_loop_or_a_scroll_along_a_tiling_axis_comes_back_to_the_same_picture() {
    for settings in ["tile: true, loop_seconds: 4", "loop_seconds: 4", "tile: true"] {
        let graph = graph(settings, SLIDING_NORMALS);
        let first = on_every_back_end(&graph, "out", 0.25);
        for time in [11_200.25, WEEK + 0.25, 0.25 - WEEK] {
            for (late, first) in on_every_back_end(&graph, "out", time).iter().zip(&first) {
                assert!(largest_difference(late, first) < 1e-4, "{settings} at {time}");
            }
        }
    }
}

#[test]
fn back_ends_agree_after_a_week_on_a_loop_or_a_speed_that_no_float_holds() {
    let nodes = r#""noise": Perlin(), "it": Scroll(source: Link("noise"), velocity: (0.3, -0.7, 0))"#;
    let time = WEEK + 0.25;
    let looping = graph("tile: true, loop_seconds: 3.3", nodes);
    let in_first_loop = (f64::from(time) % f64::from(3.3_f32)) as f32;
    let [x, y] = [0.3_f32, -0.7].map(|speed| (f64::from(speed) * f64::from(time)).rem_euclid(1.0));
    let moved = format!(r#""noise": Perlin(), "it": Transform(source: Link("noise"), offset: ({x}, {y}))"#);
    for (graph, expected) in [
        (&looping, on_grid(&looping.compile("out").unwrap(), &axes(), in_first_loop)),
        (&graph("tile: true", nodes), on_grid(&program("tile: true", &moved), &axes(), 0.0)),
    ] {
        on_every_back_end(graph, "out", time).iter().for_each(|found| assert_close(found, &expected, 2e-4));
    }
}

#[test]
fn every_looping_example_is_the_same_after_a_week() {
    let examples = graph_eval::examples().map(|example| Graph::example(example.name).unwrap());
    let looping: Vec<Graph> =
        examples.filter(|graph| graph.document().settings().loop_seconds.is_some()).collect();
    assert!(looping.len() >= 5);
    for (graph, output) in looping.iter().flat_map(|graph| graph.outputs().map(move |output| (graph, output)))
    {
        assert_eq!(WEEK % graph.document().settings().loop_seconds.unwrap(), 0.0);
        assert!(
            on_every_back_end(graph, output, 0.25) == on_every_back_end(graph, output, WEEK + 0.25),
            "{}",
            graph.text()
        );
    }
}

#[test]
fn what_does_not_repeat_is_not_wrapped() {
    assert_eq!(program("loop_seconds: 4", r#""it": Time()"#).sample([0.0; 3], 9.0)[0], 9.0);
    let leaving = r#""here": Position(), "it": Scroll(source: Link("here", "x"), velocity: (1, 0, 0))"#;
    assert_eq!(program("tile: true", leaving).sample([0.0; 3], 9.0)[0], -9.0);
}

#[test]
fn every_smooth_node_that_animates_neither_rests_nor_jumps() {
    let stepping = [
        "HashNoise",
        "WhiteNoise",
        "BlueNoise",
        "Cellular.random",
        "Cellular.color",
        "Cellular.offset",
        "Cellular.center",
        "Cellular.angle",
    ];
    let still = ["Cellular.size", "Gabor.intensity"];
    let mut tried = 0;
    for kind in REGISTRY.iter().filter(|kind| kind.field_index("animate").is_some()) {
        for port in kind.outputs.iter().map(|port| port.name) {
            if stepping.contains(&kind.kind)
                || [&stepping[..], &still].concat().contains(&format!("{}.{port}", kind.kind).as_str())
            {
                continue;
            }
            for settings in ["size: 24", "size: 24, tile: true, loop_seconds: 2", "size: 24, space: Volume"] {
                let nodes = format!(
                    r#""n": {}(animate: true), "it": Reroute(value: Link("n", "{port}"))"#,
                    kind.kind
                );
                let program = program(settings, &nodes);
                let frames: Vec<Vec<f32>> =
                    (0..=70).map(|frame| image(&program, frame as f32 / 32.0)).collect();
                let change =
                    |pair: &[Vec<f32>]| pair[0].iter().zip(&pair[1]).map(|(a, b)| (a - b).abs()).sum::<f32>();
                let changes: Vec<f32> = frames.windows(2).map(change).collect();
                let mean = changes.iter().sum::<f32>() / changes.len() as f32;
                let is_even = changes.iter().all(|change| (mean / 4.0..mean * 2.0).contains(change));
                assert!(mean > 0.0 && is_even, "{settings}, {nodes}: {changes:?}");
                tried += 1;
            }
        }
    }
    assert!(tried >= 50, "{tried}");
}

#[test]
fn static_at_the_frame_rate_never_shows_a_frame_twice() {
    for (kind, rate) in
        ["WhiteNoise", "HashNoise"].into_iter().flat_map(|kind| [24, 25, 30, 60].map(|rate| (kind, rate)))
    {
        for settings in ["size: 4", "size: 4, loop_seconds: 4"] {
            let program =
                program(settings, &format!(r#""it": {kind}(animate: true, speed: {rate}, stagger: false)"#));
            // As a game counts time: at the start, and most of an hour in.
            for start in [0, 3000 * rate] {
                let frame = |frame: i32| image(&program, frame as f32 / rate as f32);
                let repeat = (start..start + 8 * rate).find(|&index| frame(index) == frame(index + 1));
                assert_eq!(repeat, None, "{kind} at {rate}, {settings}");
            }
        }
    }
}
