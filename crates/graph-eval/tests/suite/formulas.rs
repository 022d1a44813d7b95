//! The Formula node: what its text means, and what it says of text that means nothing.

use graph_eval::shader::{Options, Target};
use graph_eval::{Graph, Type};
use proptest::prelude::*;

use crate::agreement::{self, DEPTH, TIME, axes, largest_difference, on_slice};
use crate::random_graphs::config;
use crate::support::{assert_close, graph, text};
use crate::tint;

const INPUTS: &str = "a: 0.3, b: (3, -4), c: (1, 2, 2), d: Color(0.5, 0.25, 1, 0.75)";

fn formula(source: &str) -> Graph {
    graph("size: 16", &format!(r#""it": Formula(text: {source:?}, {INPUTS})"#))
}

#[track_caller]
fn assert_gives(source: &str, expected: &[f32]) {
    let program = formula(source).compile("out").unwrap_or_else(|error| panic!("{source}: {error}"));
    let value = program.sample([0.25, 0.5, 2.0], 3.0);
    let value = &value[..program.value_type().components()];
    let is_close =
        |(value, expected): (&f32, &f32)| (value - expected).abs() < 2e-5 * expected.abs().max(1.0);
    assert!(
        value.len() == expected.len() && value.iter().zip(expected).all(is_close),
        "{source} gives {value:?}"
    );
}

#[test]
fn operators_bind_as_in_wgsl_and_whole_numbers_are_floats() {
    for (source, expected) in [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("8 - 4 - 2", 2.0),
        ("1 / 2", 0.5),
        ("-2 * -(1 + 2)", 6.0),
        ("7 % 4 * 2", 6.0),
        ("1 + 1 == 2 && 3 < 2 || 2 >= 2", 1.0),
        ("!(1 <= 1) + (2 != 3) + (2 > 3)", 1.0),
        (".5 + 1. + 2e-1 + 1f + 2u + 0x10", 20.7),
        ("position.z * time + position[1]", 6.5),
        ("let k = a * 10; let k = k + 1; let unread = time; k * k", 16.0),
        ("let v: vec2<f32> = b; return v.y;", -4.0),
    ] {
        assert_gives(source, &[expected]);
    }
}

#[test]
fn functions_take_radians_and_match_the_standard_library() {
    let x = 0.3_f32;
    for (name, expected) in [
        ("sin", x.sin()),
        ("cos", x.cos()),
        ("tan", x.tan()),
        ("asin", x.asin()),
        ("acos", x.acos()),
        ("atan", x.atan()),
        ("sinh", x.sinh()),
        ("cosh", x.cosh()),
        ("tanh", x.tanh()),
        ("asinh", x.asinh()),
        ("atanh", x.atanh()),
        ("exp", x.exp()),
        ("exp2", x.exp2()),
        ("log", x.ln()),
        ("log2", x.log2()),
        ("sqrt", x.sqrt()),
        ("inverseSqrt", x.sqrt().recip()),
        ("degrees", x.to_degrees()),
        ("radians", x.to_radians()),
    ] {
        assert_gives(&format!("{name}(a)"), &[expected]);
    }
    for (source, expected) in [
        ("vec4(ceil(-1.5), floor(-1.5), trunc(-1.5), fract(-1.25))", &[-1.0, -2.0, -1.0, 0.75][..]),
        ("vec3(atan2(b.y, b.x), acosh(2), pow(2, 3))", &[(-4.0_f32).atan2(3.0), 2.0_f32.acosh(), 8.0]),
        (
            "vec4(step(0.2, a), smoothstep(0, 1, a), mix(2, 4, a), select(5, 6, a > 0))",
            &[1.0, 0.216, 2.6, 6.0],
        ),
        ("vec4(length(b), dot(c, c), distance(b, vec2()), fma(2, 3, 4))", &[5.0, 9.0, 5.0, 10.0]),
        ("vec4(clamp(b, -1, 2), saturate(b))", &[2.0, -1.0, 1.0, 0.0]),
        ("vec4(normalize(b), all(b > 0), any(b > 0))", &[0.6, -0.8, 0.0, 1.0]),
        ("cross(c, vec3f(0, 0, 1))", &[2.0, -1.0, 0.0]),
        (
            "vec4(reflect(b, vec2(0, 1)), refract(vec2(0.6, -0.8), vec2(0, 1), 0.5))",
            &[3.0, 4.0, 0.3, -0.953_94],
        ),
        ("vec4<f32>(max(b, 0) * min(a, 1), abs(b) * sign(b))", &[0.9, 0.0, 3.0, -4.0]),
        ("d.bgr + c.zzx + vec3(a)", &[3.3, 2.55, 1.8, 1.0]),
    ] {
        assert_gives(source, expected);
    }
}

#[test]
fn undefined_maths_follows_the_table() {
    assert_gives("vec4(a / 0, a % 0, sqrt(-a), log(0))", &[0.0; 4]);
    assert_gives("vec4(-1 % 3, pow(-2, 3), pow(-2, 0.5), pow(0, 0))", &[2.0, -8.0, 0.0, 1.0]);
    assert_gives(
        "vec4(round(2.5), asin(7) * 2 / pi, smoothstep(1, 1, 2), normalize(vec2()).x)",
        &[3.0, 1.0, 1.0, 0.0],
    );
}

#[test]
fn a_formula_as_typed_means_the_same() {
    let source =
        "\u{feff}LET Twice = A * 2; // doubled\r\n/* a /* nested */ remark */ SmoothStep(0, 1, twice,)\r\n";
    assert_gives(source, &[0.648]);
}

#[test]
fn the_result_is_a_colour_only_if_it_reads_one() {
    for (source, ty) in
        [("d.rgb * a", Type::Color), ("d", Type::Color), ("c", Type::Vec3), ("d.xy", Type::Vec2)]
    {
        assert_eq!(formula(source).compile("out").unwrap().value_type(), ty, "{source}");
    }
}

#[test]
fn a_fault_points_into_the_text_and_suggests_a_cure() {
    for (written, culprit, message) in [
        (r#""smothstep(0, 1, a)""#, "smothstep", "did you mean `smoothstep`?"),
        (r#""let é = 1;\n\u{20}positon.x""#, "positon", "did you mean `position`?"),
        (r##"r#"1 +   lerp(a, b, c)"#"##, "lerp", "did you mean `mix`?"),
        ("\"let wet = a;\n    wett\"", "wett", "did you mean `wet`?"),
        (r#""a ^ 2""#, "^", "`pow(a, b)`"),
        (r#""b + c""#, "+", "a vec2 together with a vec3"),
        (r#""b.xz""#, "xz", "past the end of a vec2"),
        (r#""vec3(b, b)""#, "vec3", "takes 3 components, and is given 4"),
        (r#""mix(a, 1)""#, "mix", "takes 3 values, not 2"),
        (r#""(a + 1""#, "", "expected `)`"),
        (r#""0,5""#, ",", "expected an operator"),
        (r#""1e99""#, "1e99", "too large"),
        (r#""a /* and""#, "/*", "no `*/`"),
    ] {
        let graph = Graph::parse(&text("", &format!(r#""it": Formula(text: {written}, {INPUTS})"#))).unwrap();
        let [problem] = graph.problems() else { panic!("{written}: {:?}", graph.problems()) };
        assert_eq!(&graph.text()[problem.span.clone()], culprit, "{written}");
        assert!(problem.message.contains(message), "{}", problem.message);
        assert!(graph.compile("out").is_err());
    }
}

#[test]
fn a_fault_that_only_a_subgraph_s_input_or_the_space_brings_is_reported() {
    let inner = r#"(nodes: {"in": Input(), "sum": Formula(text: "a + position", a: Link("in")), "o": Output(value: Link("sum"))})"#;
    let given = |value: &str| graph("", &format!(r#""it": Subgraph(graph: {inner}, in: {value})"#));
    assert_eq!(given("(1, 2, 3)").problems(), []);
    assert!(given("(1, 2)").compile("out").unwrap_err().to_string().contains(r#"in "sum": `+` cannot take"#));

    let nodes = r#""cells": Cellular(), "it": Formula(text: "a * position.xy", a: Link("cells", "offset"))"#;
    assert_eq!(graph("", nodes).problems(), []);
    assert_eq!(graph("space: Volume", nodes).problems().len(), 1);
}

#[test]
fn length_and_depth_are_limited_and_all_within_them_compiles() {
    let nested = |depth| format!("{}position.x{}", "sin(".repeat(depth), ")".repeat(depth));
    let long = |terms| format!("position.x{}", "*time+a".repeat(terms));
    let doubling = format!("let v = position.x;{} v", " let v = v * v + v;".repeat(200));
    for source in [nested(64), long(580), doubling] {
        agreement::cpu_paths(&formula(&source));
        tint::assert_valid(&[formula(&source).export(Target::Wgsl, &Options::new("test")).unwrap()]);
    }
    for (source, limit) in
        [(nested(65), "64 nested"), ("-".repeat(4000), "64 nested"), (long(100_000), "4096 char")]
    {
        assert!(formula(&source).problems()[0].message.contains(limit));
    }
}

#[test]
fn only_what_a_formula_reads_stands_in_the_way_of_tiling_and_looping() {
    let seams = |source| {
        let seams = formula(source).checked().outputs().next().unwrap().outgoing[0].seams;
        [seams.along(0), seams.along(1), seams.looping].map(|seam| seam.is_some())
    };
    assert_eq!(seams("let unread = time * position; a"), [false; 3]);
    assert_eq!(seams("position.y * time"), [false, true, true]);
    assert_eq!(seams("length(position)"), [true, true, false]);
    let count = r#""n": Formula(text: "position.x"), "it": Octaves(count: Link("n"))"#;
    assert!(graph("", count).problems()[0].message.contains("does not vary with position"));
}

#[test]
fn no_word_of_the_text_reaches_a_shader_as_code() {
    let graph =
        formula("let fn = position.x; /* } */ let discard = fn * 2; let ü = discard + fn; ü * ü // evil");
    let wgsl = graph.export(Target::Wgsl, &Options::new("test")).unwrap();
    assert!(!wgsl.contains("evil"));
    tint::assert_valid(&[wgsl]);
    let cpu = on_slice(&graph.compile("out").unwrap(), &axes(), DEPTH, TIME);
    assert!(largest_difference(&cpu, &agreement::on_gpu_slice(&graph, "out", &axes(), DEPTH, TIME)) < 1e-5);
    assert_close(&graph.compile("out").unwrap().sample([1.0; 3], 0.0)[..1], &[9.0], 0.0);
}

fn expressions() -> impl Strategy<Value = String> {
    let leaves =
        prop::sample::select(&["a", "b", "c", "d", "position", "time", "0", "1e30", "-2.5", "pi"][..]);
    leaves.prop_map(str::to_owned).prop_recursive(4, 24, 3, |inner| {
        let shapes = "@ + @;@ / @;@ % @;@ < @;-@;(@).x;(@).zyx;vec3(@, @);pow(@, @);mix(@, @, @);tan(@);cross(@, @);dot(@, @)";
        (prop::sample::select(Vec::from_iter(shapes.split(';'))), [inner.clone(), inner.clone(), inner])
            .prop_map(|(shape, parts)| parts.iter().fold(shape.to_owned(), |text, part| text.replacen('@', part, 1)))
    })
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn any_text_is_refused_or_runs_and_exports(mut source in expressions(), slip in prop::option::of((0..60_usize, "\\PC{0,2}"))) {
        slip.inspect(|(at, typed)| source.insert_str(source.len().min(*at), typed));
        let graph = formula(&source);
        if let Ok(program) = graph.compile("out") {
            prop_assert!(program.sample([0.3, -7.0, 0.0], 1.0).iter().all(|value| value.is_finite()));
            tint::assert_naga_accepts(&graph.export(Target::Wgsl, &Options::new("test")).unwrap());
        } else {
            prop_assert!(graph.problems().iter().any(|problem| problem.node.as_deref() == Some("it")));
        }
    }
}
