use graph_eval::internal::{Depth, Encoding, Gpu, pixel_centers};
use graph_eval::{Error, Graph, examples};

use crate::agreement::{TIME, axes, largest_difference, on_gpu, on_grid};
use crate::support::{Sandbox, assert_close, graph, quick_example};

#[test]
fn every_example_is_sound_and_agrees_with_the_cpu() {
    for example in examples() {
        let graph = quick_example(example.name);
        assert_eq!(graph.problems(), [], "{}", example.name);
        // Some ten thousand pixels, spread over the whole picture.
        let size = graph.size();
        let axes = size.map(|side| {
            pixel_centers(size, 0..side as i32).into_iter().step_by(side.div_ceil(96) as usize).collect()
        });
        for output in graph.outputs() {
            let program = graph.compile(output).unwrap();
            let ty = program.value_type();
            let [cpu, gpu] =
                [on_grid(&program, &axes, TIME), on_gpu(&graph, output, &axes, TIME)].map(|values| {
                    Encoding { ty, channels: ty.components(), depth: Depth::Eight }.encode(&values).0
                });
            let pixels = cpu.chunks(ty.components()).zip(gpu.chunks(ty.components()));
            let apart =
                pixels.filter(|(cpu, gpu)| cpu.iter().zip(*gpu).any(|(a, &b)| a.abs_diff(b) > 1)).count();
            assert!(
                apart * 1000 <= cpu.len() / ty.components(),
                "{apart} pixels of {} {output}",
                example.name
            );
        }
    }
}

#[test]
fn check_compares_the_back_ends() {
    let report = Sandbox::new().ok("check --compare --json clouds");
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    assert!(report[0]["outputs"][0]["gpu_agreement"].as_f64().unwrap() >= 0.999);
}

#[test]
fn changing_numbers_colours_and_stops_builds_no_pipeline() {
    let mut gpu = Gpu::new().unwrap();
    let mut graph = Graph::example("marble").unwrap();
    for change in 0..200 {
        let amount = (change % 11) as f32 / 10.0;
        let stops: String = (0..=change % 7)
            .map(|stop| format!("({}, ({amount}, 0.5, {})),", stop as f32 / 6.0, stop % 2))
            .collect();
        let (target, value) = match change % 5 {
            0 => ("swirl", amount.to_string()),
            1 => ("stone.stops", format!("[{stops}]")),
            2 => ("flow.count", (change % 6).to_string()),
            3 => ("grain.seed", change.to_string()),
            _ => ("creases.time_lacunarity", (2.0 * amount).to_string()),
        };
        graph.set(target, &value).unwrap();
        let program = gpu.compile(&graph, graph.output("color").unwrap(), graph.size()).unwrap();
        let expected = graph.compile("color").unwrap().sample([0.3, 0.6, 0.0], 0.0);
        assert_close(&program.sample(&[[0.3, 0.6, 0.0, 0.0]]).unwrap(), &expected, 1e-3);
    }
    assert_eq!(gpu.pipelines_built(), 1);

    graph.set("grain.blend", "Linear").unwrap();
    gpu.compile(&graph, graph.output("color").unwrap(), graph.size()).unwrap();
    assert_eq!(gpu.pipelines_built(), 2);
}

#[test]
fn the_most_loop_iterations_allowed_all_run_across_several_tiles() {
    // 24 + 24 x 24 + 24 x 24 x 24 + 24 x 24 x 24 x 1 iterations.
    let graph = graph(
        "",
        r#""here": Position(), "a": Octaves(source: Link("here", "x"), count: 1),
        "b": Octaves(source: Link("a"), count: 24, lacunarity: 1, gain: 1), "c": Octaves(source: Link("b"), count: 24, lacunarity: 1, gain: 1),
        "it": Octaves(source: Link("c"), count: 24, lacunarity: 1, gain: 1)"#,
    );
    let program = graph.compile("out").unwrap();
    assert_eq!(program.cost().loop_iterations, 28_248);
    assert!(
        largest_difference(&on_grid(&program, &axes(), TIME), &on_gpu(&graph, "out", &axes(), TIME)) < 1e-5
    );
}

#[test]
fn a_lost_device_is_an_error() {
    let (mut gpu, graph) = (Gpu::new().unwrap(), Graph::example("rey").unwrap());
    let compile = |gpu: &mut Gpu| gpu.compile(&graph, graph.output("value").unwrap(), graph.size());
    let program = compile(&mut gpu).unwrap();
    gpu.device().0.destroy();
    assert!(matches!(program.sample(&[[0.0; 4]]), Err(Error::Gpu(_))));
    assert!(matches!(compile(&mut gpu), Err(Error::Gpu(_))));
}

#[test]
fn an_overflow_gives_the_largest_float_or_zero() {
    let nodes = r#""at": Position(), "huge": Math(operation: Multiply, a: Link("at", "x"), b: 3e38),
        "stray": Math(operation: Multiply, a: Link("huge"), b: Link("at", "y")), "it": Combine(type: Vec2, x: Link("huge"), y: Link("stray"))"#;
    let graph = graph("", nodes);
    let program = crate::support::gpu().compile(&graph, graph.output("out").unwrap(), graph.size()).unwrap();
    let at = [[4.0, 0.0, 0.0, 0.0]];
    assert_eq!(program.sample(&at).unwrap(), [f32::MAX, 0.0]);
    assert_eq!(program.unguarded().sample(&at).unwrap()[0], f32::INFINITY);
}
