use graph_eval::shader::{EntryPoint, Options, Target};
use graph_eval::{Graph, examples};
use noise_core::{Blend, Hash, Noise};

use crate::agreement::{TIME, axes, on_grid, share_within_a_level};
use crate::support::{assert_close, graph, image, reads_textures};
use crate::{harness, tint};

fn wgsl(graph: &Graph, prefix: &str, entry: Option<EntryPoint>) -> String {
    let mut options = Options::new(prefix);
    options.entry = entry;
    graph.export(Target::Wgsl, &options).unwrap()
}

fn points() -> Vec<[f32; 4]> {
    let [columns, rows] = axes();
    rows.iter().flat_map(|&y| columns.iter().map(move |&x| [x, y, 0.0, TIME])).collect()
}

/// Compares `graph` with an export under the prefix `rock`, once `changes` have been made to `params`.
fn assert_export_matches(text: &str, changes: &str, graph: &Graph) {
    for output in graph.outputs().take(1) {
        let program = graph.compile(output).unwrap();
        let components = program.value_type().components();
        // `out` is reserved in GLSL.
        let output = if output == "out" { "out_value" } else { output };
        let padding = ", 0.0".repeat(4 - components);
        let call = format!(
            "var params = rock_defaults(); {changes} return vec4f(rock_{output}(at.xyz, at.w, params){padding});"
        );
        let shader: Vec<f32> = harness::evaluate(text, &call, &points())
            .iter()
            .flat_map(|value| &value[..components])
            .copied()
            .collect();
        assert!(
            share_within_a_level(&on_grid(&program, &axes(), TIME), &shader) >= 0.999,
            "{output} of\n{}",
            graph.text()
        );
    }
}

#[test]
fn every_example_is_valid_alone_with_entry_points_and_all_in_one_file() {
    let export = |entry| {
        examples().map(move |example| wgsl(&Graph::example(example.name).unwrap(), example.name, entry))
    };
    let mut shaders: Vec<String> =
        [None, Some(EntryPoint::Compute), Some(EntryPoint::Fragment)].into_iter().flat_map(export).collect();
    shaders.push(export(None).collect());
    tint::assert_valid(&shaders);
}

#[test]
fn exported_examples_give_the_cpus_values_with_changed_parameters() {
    for example in examples() {
        let mut graph = Graph::example(example.name).unwrap();
        // The seed and Params of a bake are fixed, and `bakes::exports` covers those.
        if reads_textures(&graph) {
            continue;
        }
        let text = wgsl(&graph, "rock", None);

        // Scaling each Param tests its default too.
        let mut changes = "params.seed = 99u;".to_owned();
        graph.set_seed(99).unwrap();
        for (name, value) in graph.clone().params() {
            changes += &format!("params.{name} *= 0.8;");
            graph
                .set_param(name, &value.iter().map(|component| component * 0.8).collect::<Vec<_>>())
                .unwrap();
        }
        assert_export_matches(&text, &changes, &graph.as_exported());
    }
}

#[test]
fn params_of_every_type_and_a_wired_count_stay_live() {
    let mut graph = graph(
        "tile: true",
        r##""layers": Param(value: 3), "stretch": Param(value: (2, 3)), "tint": Param(value: "#ff8000"), "turn": Param(value: 0),
        "noise": ValueNoise(frequency: Link("stretch")), "sum": Octaves(source: Link("noise"), count: Link("layers")),
        "turned": Transform(source: Link("sum"), rotation: Link("turn")), "it": Mix(a: Link("tint"), factor: Link("turned"))"##,
    );
    let text = wgsl(&graph, "rock", None);
    tint::assert_valid(&[wgsl(&graph, "rock", Some(EntryPoint::Compute))]);
    for (name, value) in
        [("layers", &[4.5][..]), ("stretch", &[5.0, 1.0]), ("tint", &[0.1, 0.2, 0.3]), ("turn", &[25.0])]
    {
        graph.set_param(name, value).unwrap();
    }
    let changes = "params.layers = 4.5; params.stretch = vec2f(5.0, 1.0); params.tint = vec4f(0.1, 0.2, 0.3, 1.0); params.turn = 25.0;";
    assert_export_matches(&text, changes, &graph);
}

#[test]
fn entry_points_draw_the_image() {
    let mut graph = Graph::example("embers").unwrap();
    let [compute, fragment] =
        [EntryPoint::Compute, EntryPoint::Fragment].map(|entry| wgsl(&graph, "fire", Some(entry)));
    graph.set_seed(5).unwrap();
    graph.set_param("heat", &[0.7]).unwrap();
    let expected = image(&graph.compile_for_size("color", [48, 48]).unwrap(), TIME);
    let params = [5, 0.7_f32.to_bits(), 0, 0];
    for drawn in [
        harness::draw(&compute, None, "fire_color_Compute", &params, [48, 48], TIME),
        harness::draw(&fragment, Some("fire_Vertex"), "fire_color_Fragment", &params, [48, 48], TIME),
    ] {
        assert_close(drawn.as_flattened(), &expected, 1e-3);
    }
}

#[test]
fn the_text_of_an_export_is_as_checked_in() {
    assert_eq!(
        wgsl(&Graph::example("marble").unwrap(), "marble", None),
        include_str!("../reference/marble.wgsl")
    );
}

#[test]
fn awkward_names_export_and_appending_a_node_renames_nothing() {
    let names = [
        "Rock Height",
        "rock-height",
        "loop",
        "float3",
        "seed",
        "defaults",
        "3d",
        "höhe",
        "高さ",
        "",
        "mix",
        "params",
        "position",
        "a\n}//\u{2028}x",
        "MixSeed",
        "__",
    ];
    let export = |names: &[&str]| {
        let nodes = names.iter().enumerate().map(|(index, name)| {
            format!(
                r#""p{index}": Param(name: {name:?}), {name:?}: ValueNoise(frequency: Link("p{index}")), "t{index}": Octaves(source: Link({name:?})),
                "m{index}": Mix(a: Link({name:?}), b: Link("t{index}")), "o{index}": Output(name: {name:?}, value: Link("m{index}")),"#
            )
        });
        wgsl(
            &Graph::parse(&format!("(nodes: {{ {} }})", nodes.collect::<String>())).unwrap(),
            "9 Rocks!",
            None,
        )
    };
    let text = export(&names);
    tint::assert_valid(std::slice::from_ref(&text));
    assert!(text.is_ascii());
    for name in ["rock_height", "loop_value", "float3_value", "seed_value", "defaults_value", "3d", "mix"] {
        assert!(
            text.contains(&format!(
                "fn graph_9_rocks_{name}(position: vec3f, time: f32, params: Graph9RocksParams) -> f32"
            )),
            "{name}"
        );
    }
    let signatures = |text: &str| {
        text.lines().filter(|line| line.contains("time: f32, params")).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(signatures(&text).len(), names.len());
    assert_eq!(signatures(&export(&names[..8])), signatures(&text)[..8]);
}

#[test]
fn an_export_holds_only_what_it_uses() {
    let text = wgsl(&Graph::example("murmur-2d").unwrap(), "rock", None);
    assert!(
        text.contains("Murmur2Hash2")
            && !text.contains("Hash3")
            && !text.contains("Fast")
            && !text.replace("@size", "").contains('@')
    );
}

#[test]
fn chained_diamonds_give_linear_code() {
    let length = |diamonds: usize| {
        let nodes = (0..diamonds).map(|index| {
            let next = index + 1;
            format!(
                r#""l{index}": Math(operation: Sin, a: Link("n{index}")), "r{index}": Math(operation: Multiply, a: Link("n{index}"), b: 0.9),
                "n{next}": Mix(a: Link("l{index}"), b: Link("r{index}")), "o{index}": Output(value: Link("n{next}")),"#
            )
        });
        let graph = graph(
            "",
            &format!(
                r#""n0": ValueNoise(), {} "it": Octaves(source: Link("n{diamonds}"))"#,
                nodes.collect::<String>()
            ),
        );
        graph.compile("out").unwrap();
        wgsl(&graph, "rock", None).len()
    };
    assert!(length(60) < 2 * length(30));
}

#[test]
fn every_kernel_has_a_wgsl_twin() {
    let far =
        [[-70_000.0, 289.0, -1.0, 5.0], [16_777_216.0, -16_777_216.0, 0.0, -300.0], [-0.0, -0.0, -0.0, -0.0]];
    let points: Vec<[f32; 4]> =
        points().iter().map(|&[x, y, ..]| [x * 9.0, y * 9.0, x - y, 3.0 * x + y]).chain(far).collect();
    let mut all = Vec::new();
    for (index, &hash) in Hash::ALL.iter().enumerate() {
        for dimensions in 1..=3 {
            let value = Noise::value(Blend::ALL[(index + dimensions) % 4])
                .hash(hash)
                .dimensions(dimensions)
                .seed(dimensions as u32 - 1);
            let cells = Noise::hashed().hash(hash).dimensions(dimensions).seed(u32::MAX);
            let noises = [
                value,
                value.animate(1.0, true).tile([5, 3, 0]).loop_after(2),
                cells.tile([7; 3]),
                cells.animate(2.0, index % 2 == 0),
            ];
            let text: String =
                noises.iter().enumerate().map(|(index, noise)| noise.wgsl(&format!("n{index}"))).collect();
            let shader = harness::evaluate(
                &text,
                "return vec4f(n0(at.xyz, at.w), n1(at.xyz, at.w), n2(at.xyz, at.w), n3(at.xyz, at.w));",
                &points,
            );
            for (&[x, y, z, time], values) in points.iter().zip(shader) {
                let expected = noises.map(|noise| noise.sample([x, y, z], time));
                assert_close(&values, &expected, 1e-5);
                // A cell's value is its hash. Permutation's takes a division, which drivers round differently.
                assert!(
                    hash == Hash::Permutation || values[2..] == expected[2..],
                    "{hash:?} in {dimensions}D"
                );
            }
            all.push(text);
        }
    }
    tint::assert_valid(&all);
}

#[test]
fn a_ramp_whose_colours_overflow_in_its_space_exports() {
    let ramp = r#""it": Colorize(space: Srgb, stops: [(0, Color(-1e38, 0, 0, 1)), (1, Color(1, 1, 1, 1))])"#;
    tint::assert_valid(&[wgsl(&graph("", ramp), "rock", None)]);
}
