//! Files that are wrong.

use graph_eval::{Error, Graph};

use crate::as_typed::CLEAN;
use crate::support::{Sandbox, graph, text};

#[test]
fn bad_files_get_the_place_and_the_cause_and_change_nothing() {
    let node = |node: &str| text("", &format!(r#""noise": ValueNoise(), "it": {node}"#));
    let sandbox = Sandbox::new();
    sandbox.write("out.png", "an earlier render");
    for (file, cause) in [
        (String::new(), "the file is empty"),
        (CLEAN[..150].to_owned(), "ends too early"),
        (r#"{"nodes": {}}"#.to_owned(), "looks like JSON"),
        ("\u{89}PNG\r\n\0\0".to_owned(), "not a text file"),
        ("(version: 2, anything: 1)".to_owned(), "version 2, and this Noiseloom reads up to version 1"),
        (node("ValueNoize()"), "unknown kind `ValueNoize`; did you mean `ValueNoise`?"),
        (node("ValueNoise(frequncy: 2)"), "did you mean `frequency`?"),
        (node("ValueNoise(hash: Murmur)"), "did you mean `Murmur2`?"),
        (node(r#"Mix(a: Link("nose"))"#), "no such node; did you mean `noise`?"),
        (node(r#"Mix(a: Link("noise", "colour"))"#), "did you mean `color`?"),
        (node(r#"Mix(a: Link("b")), "b": Mix(a: Link("it"))"#), r#"cycle: "b" -> "it" -> "b""#),
        (node(r#"Mix(), "it": Mix()"#), "duplicate name"),
        (node("Mix(a: 1, A: 2)"), "given twice"),
        (node("Mix(a: NaN)"), "not NaN"),
        (node("Mix(a: (1, -inf))"), "not infinity"),
        (node("Mix(a: 1e39)"), "too large"),
        (node("Mix(a: 4,5)"), "decimal comma"),
        (node("Mix(a: Link(“noise”))"), "curly quotes"),
        (node(r##"Mix(a: "#12345")"##), "must be a colour"),
        (node("Mix(a: #f80)"), "hex code goes in quotes"),
        (node("Light(color: 33aa99)"), "hex code goes in quotes"),
        (node("Colorize(stops: [])"), "must be a list"),
        (node("ValueNoise(seed: 1.5)"), "whole number"),
        (node(r#"ValueNoise(seed: Link("noise"))"#), "takes no wire"),
        (node(r#"Octaves(count: Link("noise"))"#), "does not vary with position"),
        (node("Octaves(count: 25)"), "limit of 24"),
        (text("size: 70000", r#""it": Mix()"#), "limit of 65536"),
        (text("tiles: true", r#""it": Mix()"#), "did you mean `tile`?"),
        (node("Mix(a: (4,5,0,25,1))"), "decimal comma"),
        (node("Perlin(frequency: (4,0, 4,0))"), "write (4.0, 4.0), or (4, 0, 4, 0); a decimal comma"),
        (node("Perlin(frequency: (4,5, 2,5))"), "decimal comma"),
        (node("Perlin(frequency: [-4,5, 2])"), "decimal comma"),
        (node("Mix(a: Color(1, 0,5, 0))"), "decimal comma"),
        (node("Colorize(stops: [(0, (1, 0,5, 0))])"), "decimal comma"),
        (node(r##"Colorize(stops: [(1,0, "#fff")])"##), "decimal comma"),
        (node("Curve(points: [(0,0, 1,0)])"), "decimal comma"),
        (text("size: (64,0, 64,0)", r#""it": Mix()"#), "decimal comma"),
        (node(r#"Subgraph(file: "parts\grunge.ron")"#), "forward slashes"),
        (node(r#"Subgraph(file: "parts\new.ron")"#), "forward slashes"),
        (node(r#"Subgraph(file: "C:\users\me.ron")"#), "forward slashes"),
        (node("Mix(a:\u{a0}1)"), "no-break"),
        (node("Mix(a: −1)"), "hyphen"),
    ] {
        sandbox.write("g.ron", &file);
        for verb in ["render g.ron -o out.png", "export g.ron -o out.png", "check g.ron"] {
            let message = sandbox.refused(verb);
            assert!(
                message.contains(cause) && message.contains("g.ron:"),
                "{verb}: wanted {cause}, got {message}"
            );
        }
        assert_eq!(sandbox.files(), ["g.ron", "out.png"]);
        assert_eq!(sandbox.read("out.png"), b"an earlier render");
    }
}

#[test]
fn every_problem_is_reported_at_once_with_its_line_and_column() {
    let graph = Graph::parse(&CLEAN.replace("Murmur2", "Md5").replace("Colorize", "Colourize")).unwrap();
    let Err(error @ Error::Invalid(_)) = graph.compile("out") else { panic!("it compiled") };
    assert_eq!(error.to_string(), "6:17: node \"tint\": unknown kind `Colourize`; did you mean `Colorize`?");
    assert_eq!(
        graph.problems()[0].to_string(),
        "5:62: node \"höhe\": `hash` has no choice `Md5`; expected one of `Fast`, `Murmur2`, `Xx`, `Permutation`, `Sine`, `Rey`"
    );
}

#[test]
fn a_problem_that_no_output_depends_on_only_warns() {
    let sandbox = Sandbox::new();
    sandbox.write("g.ron", text("", r#""it": Param(value: 0.25), "future": Nebula(), "a": Mix(a: Link("a")), "other": Output(value: Link("a"))"#));
    let run = sandbox.run("sample g.ron --output out --at 0,0");
    assert_eq!((run.status, run.stdout.as_str(), run.stderr.matches("warning").count()), (0, "0.25\n", 2));
    sandbox.refused("sample g.ron --output other --at 0,0");
    sandbox.refused("check g.ron");
}

#[test]
fn slips_in_flags_are_named() {
    let sandbox = Sandbox::new();
    for (flags, status, cause) in [
        ("--set swirl=4,5", 1, "decimal comma"),
        ("--set flow.gain=0,5", 1, "decimal comma"),
        ("--set flow.source=Link(“grain”)", 1, "curly quotes"),
        ("--set swirl=inf", 1, "infinity"),
        ("--time 4,5", 2, "decimal comma"),
    ] {
        let run = sandbox.run(&format!("render marble {flags}"));
        assert!(run.status == status && run.stderr.contains(cause), "{flags}: {}", run.stderr);
    }
    assert_eq!(sandbox.files(), [""; 0]);
}

#[test]
fn a_letter_in_another_encoding_is_pointed_at_and_stops_no_render() {
    let sandbox = Sandbox::new();
    sandbox.write("g.ron", b"// H\xf6he\n(nodes: {\"out\": Output(value: 0.25)})");
    let run = sandbox.run("sample g.ron --at 0,0");
    assert_eq!((run.status, run.stdout.as_str()), (0, "0.25\n"));
    assert!(run.stderr.contains("g.ron:1:5") && run.stderr.contains("UTF-8"), "{}", run.stderr);
}

#[test]
fn a_decimal_comma_sets_no_other_numbers() {
    let mut graph = graph("", r#""it": Perlin(), "stretch": Param(value: (1, 1, 1, 1)), "sum": Math(b: 2)"#);
    for (target, value) in [("it.frequency", "4,5, 2,5"), ("stretch", "(4,0, 4,0)"), ("sum.b", "0,5")] {
        let message = graph.set(target, value).unwrap_err().to_string();
        assert!(message.contains("decimal comma"), "{target}: {message}");
    }
    for (target, value) in [("it.frequency", "4,8"), ("stretch", "4,0,4,0"), ("sum.b", "(0,5)")] {
        graph.set(target, value).unwrap();
    }
}
