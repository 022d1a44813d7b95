use editor::document::{Edit, OpenGraph, copy};
use eframe::egui::{Key, PointerButton, vec2};
use graph_eval::authoring::Contents;
use graph_eval::authoring::edit::Draft;
use graph_eval::authoring::files::{Place, write_text};
use graph_eval::authoring::kinds::Role;

use crate::driver::{BOTH, CHAIN, CONTROL, Editor, pictures};

const LAYERED: &str = r#"(
    nodes: {
        "noise": Perlin(),
        "layers": Octaves(source: Link("noise"), count: 3 /* few */),
        "tone": Invert(value: Link("layers")),
        "out": Output(value: Link("tone")),
    },
    layout: {"noise": (0, 0), "layers": (180, 0), "tone": (360, 0), "out": (540, 0)},
)
"#;

#[test]
fn a_group_is_entered_edited_with_its_real_inputs_and_ungrouped() {
    let mut editor = Editor::on(LAYERED);
    let before = pictures(editor.graph());
    editor.select_between("layers", "tone");
    editor.keys(CONTROL, Key::G);
    assert!(editor.contents().nodes().len() == 3 && pictures(editor.graph()) == before);

    editor.click_at(editor.header("group"), PointerButton::Primary, 2);
    editor.select("layers");
    editor.fill_in("Count", "2");
    editor.select("tone");
    editor.assert_preview_shows(editor.graph(), "out");
    for (node, name) in [("noise", "base"), ("value", "result")] {
        editor.select(node);
        editor.fill_in("Name of the node", name);
    }
    editor.assert_has(&[r#"base: Link("noise")"#, r#"Link("group", "result")"#]);

    editor.click("Back to graph");
    editor.keys(BOTH, Key::G);
    editor.assert_has(&[
        r#""layers": Octaves(source: Link("noise"), count: 2 /* few */)"#,
        r#"Output(value: Link("tone"))"#,
    ]);
    assert_eq!(editor.contents().nodes().len(), 4);
}

#[test]
fn a_subgraph_in_another_file_is_followed_and_changed_only_as_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let part = folder.path().join("part.ron");
    std::fs::write(&part, LAYERED).unwrap();
    std::fs::write(
        folder.path().join("graph.ron"),
        r#"(nodes: {"part": Subgraph(file: "part.ron"), "out": Output(value: Link("part"))})"#,
    )
    .unwrap();
    let mut editor = Editor::start(folder, true);
    let (before, changed) = (pictures(editor.graph()), LAYERED.replace("count: 3", "count: 1"));
    write_text(&part, &changed).unwrap();
    editor.wait_until(|editor| pictures(editor.graph()) != before);

    editor.select("part");
    editor.key(Key::I);
    editor.select("layers");
    editor.fill_in("Count", "3");
    assert!(editor.shows("Embed a copy to change it") && !editor.app().tab.document.has_changes());
    editor.click("Embed a copy");
    editor.click_at(editor.near("layers", vec2(58.0, 16.0)), PointerButton::Primary, 1);
    editor.fill_in("Count", "3");
    assert!(pictures(editor.graph()) == before && std::fs::read_to_string(&part).unwrap() == changed);
}

#[test]
fn grouping_and_ungrouping_keep_every_example_s_picture() {
    let mut ungrouped = 0;
    for example in graph_eval::examples() {
        let mut document = OpenGraph::open(Place::Example(example)).unwrap();
        let (graph, before) = (document.graph().clone(), pictures(document.graph()));
        let contents = Contents::of(&graph);
        let parts = contents.nodes_with(Role::Subgraph).map(|node| Edit::Ungroup(node.name().to_owned()));
        // A run of the evaluation order has no wire that leaves it and comes back.
        // An Input stays outside, so the run starts after the last one.
        let later = contents.nodes_in_flow_order().rev().take_while(|node| node.role() != Role::Input);
        let mut names: Vec<String> = later.map(|node| node.name().to_owned()).collect();
        names.reverse();
        let run = Edit::Group(names[names.len() / 4..names.len() * 3 / 4 + 1].to_vec());
        for edit in [run, Edit::Ungroup("group".to_owned())].into_iter().chain(parts) {
            document.apply(&edit, &[]).unwrap_or_else(|error| panic!("{}: {edit:?}: {error}", example.name));
            assert!(
                pictures(document.graph()) == before,
                "{}: {edit:?}\n{}",
                example.name,
                document.graph().text()
            );
            ungrouped += 1;
        }
    }
    assert!(ungrouped > 2 * graph_eval::examples().count());
}

#[test]
fn a_subgraph_is_followed_from_before_its_folder_exists_and_after_it_is_restored() {
    let graph = r#"(nodes: {"part": Subgraph(file: "parts/part.ron"), "out": Output(value: Link("part"))})"#;
    let mut editor = Editor::on(graph);
    for _ in 0..2 {
        std::fs::create_dir(editor.path("parts")).unwrap();
        std::fs::write(editor.path("parts/part.ron"), LAYERED).unwrap();
        editor.wait_until(|editor| editor.graph().problems().is_empty());
        std::fs::remove_dir_all(editor.path("parts")).unwrap();
        editor.wait_until(|editor| !editor.graph().problems().is_empty());
    }
}

/// Each comment is a different word between `<` and `>`.
const ANNOTATED: &str = r#"// <header>
(
    settings: (size: 8 /* <setting> */),
    nodes: {
        // <param>
        "amount": Param(value: 3 /* <default> */),
        // <above>
        "noise": /* <kind> */ Perlin(frequency: Link("amount" /* <wire> */)), // <beside>
        "value": Output(value: Link("noise")), // <output>
        // <dangling>
    },
    layout: {"noise": (100, 100)}, // <layout>
    notes: {"Why": (at: (90, 60), size: (200, 300), text: "Two
lines")},
)
// <footer>
"#;

fn open_beside_annotated(text: &str) -> (OpenGraph, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("part.ron"), ANNOTATED).unwrap();
    std::fs::write(folder.path().join("graph.ron"), text).unwrap();
    (OpenGraph::open(Place::File(folder.path().join("graph.ron"))).unwrap(), folder)
}

fn comments(text: &str) -> Vec<&str> {
    let mut words: Vec<&str> = text.split(['<', '>']).skip(1).step_by(2).collect();
    words.sort_unstable();
    words
}

#[test]
fn ungrouping_embedding_and_pasting_keep_every_comment_and_note() {
    const OUTER: &str = r#"(
    nodes: {
        // <group>
        "part": Subgraph(/* <file> */ file: "part.ron", amount: 2 /* <given> */), // <after>
        "out": Output(value: Link("part")),
    },
    layout: {"part": (1000, 0)},
    notes: {"Why": (text: "Mine")},
)"#;
    let (ungroup, embed) = (Edit::Ungroup("part".to_owned()), Edit::Embed("part".to_owned()));
    let paste = Edit::Paste { text: ANNOTATED.to_owned(), at: [1000.0, 0.0] };
    for edits in [vec![ungroup.clone()], vec![embed, ungroup], vec![paste]] {
        let (mut document, _folder) = open_beside_annotated(OUTER);
        for edit in &edits {
            document.apply(edit, &[]).unwrap();
            let text = document.graph().text();
            assert_eq!(comments(text), comments(&[OUTER, ANNOTATED].concat()), "{edit:?}\n{text}");
        }
        let notes = document.contents().notes().iter();
        let notes: Vec<_> = notes.map(|note| (&*note.title, &*note.text, note.at)).collect();
        assert_eq!(notes, [("Why", "Mine", [0.0; 2]), ("Why 2", "Two\nlines", [990.0, -40.0])]);
    }
}

#[test]
fn a_node_s_comments_go_with_it_into_a_group_a_copy_and_a_duplicate() {
    let (mut document, _folder) = open_beside_annotated(ANNOTATED);
    let (noise, own) = (vec!["noise".to_owned()], ["above", "beside", "kind", "wire"]);
    let copied = copy(document.graph(), &["noise".to_owned(), "amount".to_owned()]).unwrap();
    assert_eq!(comments(&copied), ["above", "beside", "default", "kind", "param", "wire"]);

    let comments_of = |document: &OpenGraph, name: &str| {
        let draft = Draft::of(document.graph());
        draft.comments_of(draft.find(name).unwrap(), "").concat()
    };
    document.apply(&Edit::Group(noise.clone()), &[]).unwrap();
    assert_eq!(comments(document.graph().text()), comments(ANNOTATED));
    let group = document.contents().find("group").unwrap().subgraph().unwrap();
    assert_eq!(comments(group.text()), own);

    document.undo().unwrap();
    document.apply(&Edit::Duplicate(noise), &[]).unwrap();
    assert!(own.iter().all(|word| comments_of(&document, "noise 2").contains(word)));
}

#[test]
fn a_part_is_found_like_any_node_and_keeps_its_picture_when_embedded_or_ungrouped() {
    let mut editor = Editor::on(CHAIN);
    editor.add("grung", editor.near("odd", vec2(250.0, 0.0)));
    editor.wire("grunge", "out");
    editor.select("grunge");
    editor.click("Roll another seed");
    editor.assert_has(&["Grunge(seed: "]);

    let path = editor.path("part.ron");
    std::fs::write(&path, editor.text()).unwrap();
    for edit in [Edit::Embed, Edit::Ungroup].map(|edit| edit("grunge".to_owned())) {
        let mut document = OpenGraph::open(Place::File(path.clone())).unwrap();
        document.apply(&edit, &[]).unwrap();
        assert!(!document.graph().text().contains("Grunge("));
        assert!(pictures(document.graph()) == pictures(editor.graph()));
    }
}
