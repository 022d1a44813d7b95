//! Which functions an export holds, and what it says that they cost.

use graph_eval::Graph;
use graph_eval::shader::{Options, Target};

use super::{every_type, tools};
use crate::agreement::TIME;
use crate::filtered::options;
use crate::support::{Sandbox, assert_close};
use crate::{harness, tint};

#[test]
fn one_function_gives_every_output_as_its_own_does() {
    let graph = every_type();
    let text = graph.export(Target::Wgsl, &options("rock")).unwrap();
    tint::assert_valid(std::slice::from_ref(&text));
    let points = [[0.3, 0.6, 0.0, TIME], [-0.2, 0.1, 0.4, 0.0]];
    for output in graph.outputs() {
        let program = graph.compile(output).unwrap();
        let components = program.value_type().components();
        let call = format!(
            "return vec4f(rock_All(at.xyz, at.w, rock_defaults()).{output}{});",
            ", 0.0".repeat(4 - components)
        );
        for ([x, y, z, time], drawn) in points.into_iter().zip(harness::evaluate(&text, &call, &points)) {
            assert_close(&drawn[..components], &program.sample([x, y, z], time)[..components], 1e-4);
        }
    }
}

#[test]
fn filtered_and_joint_functions_compile_in_every_language() {
    for target in [Target::Glsl, Target::Hlsl] {
        let export = |name| Graph::example(name).unwrap().export(target, &options(name)).unwrap();
        let own = every_type().export(target, &options("rock")).unwrap();
        tools::assert_valid(
            target,
            &(own + &["marble", "brick-wall", "planet", "stipple"].map(export).concat()),
        );
    }
}

/// The node evaluations that `export` reports for a function.
fn reported(messages: &str, function: &str) -> u64 {
    let line = messages.lines().find_map(|line| line.strip_prefix(&format!("{function} costs up to ")));
    line.unwrap_or_else(|| panic!("{function}: {messages}")).split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn the_joint_function_does_shared_work_once() {
    let messages =
        Sandbox::new().run("export marble --all --output color --output height --output roughness").stderr;
    let [all, color, height, roughness] =
        ["All", "color", "height", "roughness"].map(|name| reported(&messages, &format!("marble_{name}")));
    assert!(all > color && all < color + 10 && height > 20 && roughness > 20, "{messages}");
    assert!(!messages.contains("Bake"), "{messages}");
}

#[test]
fn a_heavy_export_names_a_node_to_bake_and_that_makes_it_light() {
    let sandbox = Sandbox::new();
    let nodes = |shown: &str| {
        format!(
            r#"(nodes: {{"grain": Gabor(), "layers": Octaves(source: Link("grain"), count: 8), "many": Scatter(source: Link("layers")),
            "baked": Bake(source: Link("many"), resolution: 8), "height": Output(value: Link("{shown}"))}})"#
        )
    };
    sandbox.write("heavy.ron", nodes("many"));
    sandbox.write("light.ron", nodes("baked"));
    let messages = sandbox.run("export heavy.ron").stderr;
    assert!(messages.contains(r#""many" costs most, and a Bake"#), "{messages}");
    assert!(!sandbox.run("export light.ron -o light.wgsl").stderr.contains("heavy"));
}

#[test]
fn output_leaves_out_the_other_functions_and_their_textures_in_every_target() {
    let sandbox = Sandbox::new();
    let text = r#"(settings: (size: 16), nodes: {"noise": Perlin(), "soft": Blur(source: Link("noise")),
        "first": Output(value: Link("noise")), "hazy": Output(value: Link("soft")), "broken": Output(value: Link("nowhere")),
        "last": Output(value: Link("noise", "color"))})"#;
    sandbox.write("g.ron", text);
    for target in ["wgsl", "glsl", "hlsl", "godot", "godot-include", "unity", "html"] {
        sandbox.ok(&format!(
            "export g.ron --target {target} -o g.txt --output last --output first --output last"
        ));
        let text = String::from_utf8(sandbox.read("g.txt")).unwrap();
        assert!(text.contains("g_first(") && text.contains("g_last(") && !text.contains("hazy"), "{target}");
        assert_eq!(sandbox.files(), ["g.ron", "g.txt"]);
    }
    let module = sandbox.ok("export g.ron --target rust --output last");
    assert!(module.contains("pub fn last(") && !module.contains("pub fn first("));

    let (graph, mut options) = (Graph::parse(text).unwrap(), Options::new("g"));
    for (output, textures) in [("first", 0), ("hazy", 1)] {
        options.outputs = vec![output.to_owned()];
        assert_eq!(graph.export_textures_with(&options).unwrap().len(), textures);
    }
}
