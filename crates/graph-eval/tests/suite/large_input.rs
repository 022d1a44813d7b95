//! Long lists, long names and files full of faults, in 256 MiB.

use graph_eval::Graph;

use crate::support::{Run, Sandbox, graph, program, text};

fn check(sandbox: &Sandbox) -> Run {
    sandbox.shell(&format!("ulimit -d {}; exec noiseloom check g.ron", 256 << 10))
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

/// A straight line from 0 to 1.
fn curve(points: usize) -> String {
    let point = |index| format!("({0}, {0})", index as f32 / (points - 1) as f32);
    format!("Curve(value: 0.25, points: [{}])", numbered(points, point))
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, file: &str, cause: &str) {
    sandbox.write("g.ron", file);
    let Run { status, stderr, .. } = check(sandbox);
    assert!(stderr.len() < 200_000, "{cause}: {} bytes of messages", stderr.len());
    assert!(
        status == 1 && stderr.contains(cause) && stderr.contains("g.ron:"),
        "wanted {cause}, got {stderr}"
    );
}

#[test]
fn a_long_ramp_or_curve_works() {
    let stops = numbered(4096, |index| format!("({index}, Color({index}, 0, 0, 1))"));
    let ramp = program("", &format!(r#""it": Colorize(value: 4000.5, space: Linear, stops: [{stops}])"#));
    assert_eq!(ramp.sample([0.0; 3], 0.0), [4000.5, 0.0, 0.0, 1.0]);
    assert_eq!(program("", &format!(r#""it": {}"#, curve(4097))).sample([0.0; 3], 0.0)[0], 0.25);
}

#[test]
fn too_much_of_anything_is_refused_with_its_limit() {
    let sandbox = Sandbox::new();
    let node = |node: String| text("", &format!(r#""it": {node}"#));
    let section = |section: String| format!(r#"(nodes: {{"out": Output()}}, {section})"#);
    let nodes = |count, node: &str| text("", &numbered(count, |index| format!(r#""{index}": {node}"#)));
    let row = format!("[{}],", "0,".repeat(2000));
    sandbox.write("part.ron", node(curve(4096)));
    for (file, cause) in [
        (node(format!("Curve(points: [{}])", "(0,0),".repeat(1_000_000))), "limit of 8192 items"),
        (node(format!("Mix(a: [{}])", row.repeat(2000))), "limit of 8192 items"),
        (node(format!("Mix({})", "a:0,".repeat(1_000_000))), "limit of 512 fields"),
        (text(&"a:0,".repeat(1_000_000), r#""it": Mix()"#), "limit of 512 fields"),
        (section("a:0,".repeat(1_000_000)), "limit of 512 fields"),
        (section(format!("layout: {{{}}}", r#""":0,"#.repeat(1_000_000))), "`layout` is past the limit"),
        (section(format!("notes: {{{}}}", r#""":(),"#.repeat(1_000_000))), "`notes` is past the limit"),
        (nodes(2000, &format!("Mix(a: {row})")), "limit of 500000 values"),
        (nodes(2000, &format!("Mix({})", "a:0,".repeat(500))), "limit of 80000 fields"),
        (nodes(3000, r#"Subgraph(file: "part.ron")"#), "limit of 500000 values"),
        (format!("{}(a: 0, nodes: {{\"out\": Output()}})", "\n".repeat(16_000_000)), "unknown section"),
    ] {
        assert_refused(&sandbox, &file, cause);
    }
}

#[test]
fn a_graph_with_too_long_a_list_opens_and_its_other_outputs_work() {
    let graph = graph("", &format!(r#""it": {}, "other": Output(value: 0.5)"#, curve(10_000)));
    let message = "2:34: node \"it\": `points` is past the limit of 8192 items";
    assert_eq!(graph.compile("out").unwrap_err().to_string(), message);
    assert_eq!(graph.compile("other").unwrap().sample([0.0; 3], 0.0)[0], 0.5);
}

#[test]
fn names_of_200_characters_work_and_those_of_3000_are_refused() {
    let nodes = r#""NAME": Param(value: 0.25), "it": Reroute(value: Link("g", "NAME")),
        "g": Subgraph(graph: (nodes: {"NAME": Input(), "o": Output(value: Link("NAME"), name: "NAME")}), NAME: Link("NAME"))"#;
    assert_eq!(program("", &nodes.replace("NAME", &"高".repeat(200))).sample([0.0; 3], 0.0)[0], 0.25);

    for file in [
        r#"(nodes: {"NAME": Output()})"#,
        r#"(nodes: {"a": Output(name: "NAME")})"#,
        r#"(nodes: {"a": Param(name: NAME)})"#,
        r#"(nodes: {"a": Output(NAME: 0)})"#,
        r#"(nodes: {"a": NAME()})"#,
        r#"(nodes: {"a": Output(value: Link("NAME"))})"#,
        r#"(nodes: {"a": Mix(), "b": Output(value: Link("a", "NAME"))})"#,
        r#"(nodes: {"a": Subgraph(file: "NAME")})"#,
        r#"(notes: {"NAME": ()})"#,
        r#"(layout: {"NAME": (0, 0)})"#,
    ] {
        let graph = Graph::parse(&file.replace("NAME", &"n".repeat(3000))).unwrap();
        let messages = || graph.problems().iter().map(|problem| &problem.message);
        assert!(
            messages().any(|message| message.contains("characters") && message.contains("limit")),
            "{file}"
        );
        assert!(messages().all(|message| message.len() < 700), "{file}");
    }
}

#[test]
fn a_file_full_of_faults_gets_a_short_report_and_every_faulty_node_stays_blocked() {
    let long = "n".repeat(250);
    let faulty = |index| format!(r#""{index}{long}": ValueNoise(hash: {long}, {long}: 0)"#);
    let file = text("", &format!(r#"{}, "it": Reroute(value: Link("8999{long}"))"#, numbered(9000, faulty)));
    assert_refused(&Sandbox::new(), &file, "more problems");
    let graph = Graph::parse(&file).unwrap();
    assert!(graph.problems().len() < 10_000);
    assert!(graph.compile("out").unwrap_err().to_string().contains("`hash` has no choice"));
}

#[test]
fn a_large_graph_under_32_files_is_held_only_once() {
    let sandbox = Sandbox::new();
    let noises = numbered(9000, |index| format!(r#""{index}": Perlin()"#));
    sandbox.write("0.ron", text("", &format!(r#"{noises}, "it": Mix()"#)));
    let above = |level: usize| text("", &format!(r#""it": Subgraph(file: "{level}.ron")"#));
    (1..32).for_each(|level| sandbox.write(&format!("{level}.ron"), above(level - 1)));
    sandbox.write("g.ron", above(31));
    let run = check(&sandbox);
    assert_eq!(run.status, 0, "{}", run.stderr);
}
