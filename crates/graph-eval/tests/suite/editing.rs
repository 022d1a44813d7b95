//! An edit changes as little of the author's text as it can.

use graph_eval::Error;
use graph_eval::internal::{Document, Value};

const BEFORE: &str = r#"// About this graph.
(
    version: 1,
    nodes: {
        // The base.
        "noise": valuenoise(Frequency: 4.0 /* cells */, hash: Xx), // keep
        "future": Nebula(width: {"a": [1]}, by: Link("noise")),
        "here": Position,
        "sum": Octaves(
            source: Link("noise"),
            gain: 0.5 // rough
        ),
    },
)
"#;

#[track_caller]
fn assert_edit(edit: impl FnOnce(&mut Document) -> Result<(), Error>, changes: &[(&str, &str)]) {
    let mut document = Document::parse(&BEFORE.replace('\n', "\r\n")).unwrap();
    edit(&mut document).unwrap();
    assert_eq!(
        document.text(),
        changes.iter().fold(BEFORE.to_owned(), |text, (from, to)| text.replace(from, to))
    );
}

#[test]
fn fields_change_in_place() {
    let seven = &Value::number(7.0);
    assert_edit(|_| Ok(()), &[]);
    assert_edit(
        |document| document.set_field(0, "frequency", &Value::vector(&[0.1, 2.0])),
        &[("4.0", "(0.1, 2)")],
    );
    assert_edit(|document| document.set_field(0, "seed", seven), &[("Xx)", "Xx, seed: 7)")]);
    assert_edit(|document| document.set_field(2, "seed", seven), &[("Position", "Position(seed: 7)")]);
    assert_edit(
        |document| document.set_field(3, "count", seven),
        &[("0.5 // rough\n", "0.5, // rough\n            count: 7,\n")],
    );
    assert_edit(
        |document| document.set_setting("seed", seven),
        &[("    nodes", "    settings: (seed: 7),\n    nodes")],
    );
}

#[test]
fn clearing_a_field_keeps_comments() {
    assert_edit(|document| document.clear_field(&[0], "hash"), &[(", hash: Xx", "")]);
    assert_edit(
        |document| document.clear_field(&[0], "frequency"),
        &[("Frequency: 4.0 /* cells */,", "/* cells */")],
    );
    assert_edit(
        |document| document.clear_field(&[3], "source"),
        &[("            source: Link(\"noise\"),\n", "")],
    );
    assert_edit(|document| document.clear_field(&[3], "gain"), &[("gain: 0.5 ", "")]);
}

#[test]
fn nodes_come_and_go_with_their_wires_and_places() {
    assert_edit(
        |document| document.add_nodes(&[("a \"b\"".into(), "Mix()".into())]),
        &[("    },\n", "        \"a \\\"b\\\"\": Mix(),\n    },\n")],
    );
    let place = |document: &mut Document| document.place_nodes(&[("noise".to_owned(), [1.2, -0.3])]);
    let layout = ("    },\n)", "    },\n    layout: {\n        \"noise\": (1, 0),\n    },\n)");
    assert_edit(place, &[layout]);
    assert_edit(
        |document| place(document).and_then(|()| document.rename_node(0, "base")),
        &[layout, ("\"noise\"", "\"base\"")],
    );
    assert_edit(
        |document| {
            place(document).and_then(|()| document.remove_nodes(|name| ["noise", "here"].contains(&name)))
        },
        &[
            ("    },\n)", "    },\n    layout: {\n    },\n)"),
            ("\"noise\": valuenoise(Frequency: 4.0 /* cells */, hash: Xx), ", ""),
            (", by: Link(\"noise\")", ""),
            ("        \"here\": Position,\n", ""),
            ("            source: Link(\"noise\"),\n", ""),
        ],
    );
}

#[test]
fn a_name_that_is_taken_is_refused() {
    let mut document = Document::parse(BEFORE).unwrap();
    assert!(
        document.rename_node(0, "sum").is_err()
            && document.add_nodes(&[("sum".into(), "Mix()".into())]).is_err()
    );
    assert_eq!(document.text(), BEFORE);
}

#[test]
fn of_two_nodes_with_one_name_only_the_first_is_removed() {
    let mut document = Document::parse(r#"(nodes: {"a": Mix(), "a": Perlin()})"#).unwrap();
    document.remove_nodes(|name| name == "a").unwrap();
    assert_eq!(document.text(), r#"(nodes: {"a": Perlin()})"#);
}

#[test]
fn comments_inside_a_value_outlive_it_and_slashes_in_names_are_none() {
    let text = r##"(nodes: {"a//b": Mix(), "c": Mix(a: Link("a//b" /* why */), b: Link(r#"a//b"#))})"##;
    let mut document = Document::parse(text).unwrap();
    document.rename_node(0, "d").unwrap();
    assert_eq!(
        document.text(),
        "(nodes: {\"d\": Mix(), \"c\": Mix(/* why */\na: Link(\"d\"), b: Link(\"d\"))})"
    );
}

#[test]
fn comments_inside_a_place_outlive_a_move() {
    let mut document = Document::parse(r#"(layout: {"a": (0, /* flush */ 0)})"#).unwrap();
    document.place_nodes(&[("a".to_owned(), [1.0, 2.0])]).unwrap();
    assert_eq!(document.text(), "(layout: {/* flush */\n\"a\": (1, 2)})");
}

#[test]
fn a_node_has_the_comments_above_inside_and_beside_it() {
    let document = Document::parse(BEFORE).unwrap();
    assert_eq!(document.comments_of(0, ""), ["// The base.", "/* cells */", "// keep"]);
    assert_eq!(document.comments_apart_from(&[0]), ["// About this graph.", "// rough"]);
    assert_edit(
        |document| document.remove_comments_around(&[0, 3]),
        &[("        // The base.\n", ""), (" // keep", "")],
    );
    assert_edit(
        |copy| copy.copy_comments_around(&document, &[(0, 2)]),
        &[("\"here\": Position,", "// The base.\n        \"here\": Position, // keep")],
    );

    let one_line = r#"(nodes: {"a//": Mix(), /* b /* nested */ */ "b": /* kind */ Mix() /* end */}) // last"#;
    let document = Document::parse(one_line).unwrap();
    assert_eq!(document.comments_of(1, ""), ["/* b /* nested */ */", "/* kind */", "/* end */"]);
    assert!(document.inline_text().starts_with("(\n    // last\nnodes: {"));
}

#[test]
fn a_section_or_setting_that_is_none_is_replaced_where_it_stands() {
    for (before, after) in [("None", "(seed: 3)"), ("(seed: None)", "(seed: 3)")] {
        let mut graph = graph_eval::Graph::parse(&format!("(settings: {before}, nodes: {{}})")).unwrap();
        graph.set_seed(3).unwrap();
        assert_eq!(graph.text(), format!("(settings: {after}, nodes: {{}})"));
    }
}

#[test]
fn a_subgraph_keeps_its_opening_comment_when_it_is_written_inline() {
    let sandbox = crate::support::Sandbox::new();
    sandbox.write("part.ron", "// Above.\n(nodes: {\"value\": Output()})\n// Below.\n");
    sandbox.write("g.ron", crate::support::text("", r#""it": Subgraph(file: "part.ron")"#));
    let inline = graph_eval::Graph::load(sandbox.path().join("g.ron")).unwrap().moved_to(None).unwrap();
    assert!(
        inline.problems().is_empty()
            && inline.text().contains("// Above.")
            && inline.text().contains("// Below.")
    );
}
