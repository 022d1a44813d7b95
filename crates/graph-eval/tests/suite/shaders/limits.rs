//! An export at a language's limit compiles, and one past it is refused.

use graph_eval::Graph;
use graph_eval::shader::{Options, Target};

use super::{export, tools};
use crate::support::graph;
use crate::tint;

const WGSL: [Target; 2] = [Target::Wgsl, Target::Html];

/// Also that the other targets take the graph.
#[track_caller]
fn assert_refused(graph: &Graph, targets: &[Target], node: &str, limit: &str) {
    for target in Target::ALL {
        match graph.export(*target, &Options::new("rock")).map_err(|error| error.to_string()) {
            Ok(_) => assert!(!targets.contains(target), "{target:?} took it"),
            Err(message) => assert!(
                targets.contains(target)
                    && message.contains(&format!("node {node:?}"))
                    && message.contains(limit),
                "{target:?}: {message}"
            ),
        }
    }
}

fn with_params(count: usize, value: &str) -> Graph {
    let params: String = (1..=count).map(|index| format!(r#""p{index}": Param(value: {value}),"#)).collect();
    graph("", &format!(r#"{params} "it": Reroute(value: Link("p{count}"))"#))
}

fn with_points(count: usize, node: &str, value: &str) -> Graph {
    let points: String = (0..count).map(|index| format!("({index}, {value}),")).collect();
    graph("", &format!(r#""noise": ValueNoise(), "it": {node}: [{points}], value: Link("noise"))"#))
}

/// Nodes "n1" and on, each of which starts like `node` and ends in a link to the one before.
fn chain(length: usize, node: &str) -> Graph {
    let links: String =
        (0..length).map(|index| format!(r#""n{}": {node} Link("n{index}")),"#, index + 1)).collect();
    graph("", &format!(r#""n0": Perlin(), {links} "it": Reroute(value: Link("n{length}"))"#))
}

const RAMP: &str = "Colorize(stops";
const CURVE: &str = "Curve(points";
/// Its loop has a counter and a colour, which take 20 bytes.
const LINEAR_RAMP: &str = "Colorize(space: Linear, value:";
const SHIFT: &str = "Transform(offset: 0.01, source:";

#[test]
fn wgsl_at_its_limits_is_valid() {
    let graphs = [
        with_params(1022, "1"),
        with_params(511, "(1, 2, 3, 4)"),
        with_points(2047, RAMP, r##""#ff8000""##),
        with_points(2047, CURVE, "0.5"),
        chain(409, LINEAR_RAMP),
        chain(1000, SHIFT),
    ];
    tint::assert_valid(&graphs.map(|graph| export(&graph, Target::Wgsl, "rock")));
}

#[test]
fn too_many_params_are_refused() {
    assert_refused(&with_params(1023, "1"), &WGSL, "p1023", "1023 members");
    assert_refused(&with_params(512, "(1, 2, 3, 4)"), &WGSL, "p512", "8192 bytes");
}

#[test]
fn too_long_a_ramp_or_curve_is_refused() {
    assert_refused(&with_points(2048, RAMP, r##""#ff8000""##), &WGSL, "it", "2047 items");
    assert_refused(&with_points(2048, CURVE, "0.5"), &WGSL, "it", "2047 items");
    assert_refused(
        &with_points(4096, CURVE, "0.5"),
        &[Target::Wgsl, Target::Html, Target::Shadertoy],
        "it",
        "items in a shader's array",
    );
}

#[test]
fn a_node_in_a_subgraph_is_refused_under_the_subgraphs_name() {
    let inner = with_points(2048, CURVE, "0.5");
    assert_refused(
        &graph("", &format!(r#""it": Subgraph(graph: {})"#, inner.text())),
        &WGSL,
        "it",
        "2047 items",
    );
}

#[test]
fn too_many_loops_in_one_function_are_refused() {
    assert_refused(&chain(410, LINEAR_RAMP), &WGSL, "n410", "8192 bytes");
}

#[test]
fn a_shadertoy_nests_no_deeper_than_webgl_runs() {
    assert_refused(&chain(241, SHIFT), &[Target::Shadertoy], "n241", "240 nested calls");
    let deepest = chain(240, SHIFT);
    let longest = with_points(4095, RAMP, r##""#ff8000""##);
    let source = format!(
        "#version 300 es\n{}{}\nout vec4 result;\nvoid main() {{ result = vec4(rock_out_value(vec3(0.3), 0.0, rock_defaults())); }}",
        export(&deepest, Target::Glsl, "rock"),
        export(&longest, Target::Glsl, "ramp")
    );
    let drawn = tools::shade([(source, [1, 1])], 0.0)[0][0][0];
    assert!((drawn - deepest.compile("out").unwrap().sample([0.3; 3], 0.0)[0]).abs() < 1e-3);
}

#[test]
fn the_longest_names_compile_and_a_longer_prefix_is_refused() {
    // Snake case makes three characters of each "aB", and can stretch no name more.
    let named = |pairs: usize| graph("", &format!(r#""it": Output(name: "{}")"#, "aB".repeat(pairs)));
    let prefix = "p".repeat(512);
    for target in [Target::Glsl, Target::Hlsl] {
        tools::assert_valid(target, &export(&named(128), target, &prefix));
    }
    for &target in Target::ALL.iter().filter(|&&target| target != Target::Rust) {
        let message = named(1).export(target, &Options::new(format!("{prefix}p"))).unwrap_err().to_string();
        assert!(message.contains("prefix") && message.contains("512 characters"), "{message}");
    }
}

#[test]
fn hlsl_has_shader_graph_functions_only_while_spir_v_can_hold_them() {
    let has_them = |graph: &Graph| {
        let hlsl = export(graph, Target::Hlsl, "rock");
        assert!(hlsl.contains("float rock_out_value(") && hlsl.len() < 1 << 20);
        hlsl.contains("_Node_float(")
    };
    assert!(has_them(&with_params(251, "1")) && !has_them(&with_params(252, "1")));
    let params = (0..200).map(|index| format!(r#""p{index}": Param(),"#));
    let outputs = (0..1000).map(|index| format!(r#""o{index}": Output(),"#));
    assert!(!has_them(&graph(
        "",
        &format!(r#"{} "it": Param()"#, params.chain(outputs).collect::<String>())
    )));
}
