//! Pictures are kept under keys. These say which changes draw one again.

use std::sync::Arc;

use editor::document::{Edit, Slot};
use graph_eval::Graph;
use graph_eval::authoring::Scope;
use graph_eval::authoring::draw::{PictureKey, Subject};
use graph_eval::authoring::values::Value;

use crate::driver::Editor;

/// `FEED`, `INNER` and `ASIDE` each stand for the fields of a noise.
const NESTED: &str = r#"(nodes: {
    "feed": Perlin(FEED),
    "aside": Simplex(ASIDE),
    "group": Subgraph(source: Link("feed"), graph: (nodes: {
        "source": Input(),
        "own": Perlin(),
        "inner": ValueNoise(INNER),
        "tone": Invert(value: Link("inner")),
        "value": Output(value: Link("tone")),
    })),
    "out": Output(value: Link("group")),
})"#;

/// The last name is the node's, and those before it lead there.
fn subject(text: &str, path: &[&str]) -> Subject {
    let (node, groups) = path.split_last().unwrap();
    let root = Scope::root(&Arc::new(Graph::parse(text).unwrap()));
    let scope = groups.iter().fold(root, |scope, name| scope.enter(name).unwrap());
    scope.subject(scope.contents().find(node).unwrap().first_port().id())
}

fn nested_with(place: &str, fields: &str) -> String {
    let text = NESTED.replace(place, fields);
    ["FEED", "INNER", "ASIDE"].iter().fold(text, |text, other| text.replace(other, ""))
}

/// With no problem at `place`, and with each of two. A faulty field counts as its default, so all have equal content.
fn subjects(place: &str, path: &[&str]) -> [Subject; 3] {
    ["", "frequency: nope", "frequency: never"].map(|fields| subject(&nested_with(place, fields), path))
}

#[test]
fn a_problem_that_a_picture_does_not_depend_on_is_no_part_of_its_key() {
    let cases: [(_, &[&str]); 4] = [
        ("ASIDE", &["out"]),
        ("ASIDE", &["group", "tone"]),
        ("INNER", &["feed"]),
        ("INNER", &["group", "own"]),
    ];
    for (place, path) in cases {
        let [sound, others @ ..] = subjects(place, path);
        assert!(others.iter().all(|other| *other == sound && other.compile(8).is_ok()), "{place}, {path:?}");
    }
}

#[test]
fn a_blocked_picture_has_a_key_for_each_problem_and_none_is_the_sound_one() {
    let cases: [(_, &[&str]); 6] = [
        ("FEED", &["feed"]),
        ("FEED", &["out"]),
        ("FEED", &["group", "source"]),
        ("INNER", &["group", "inner"]),
        ("INNER", &["group", "tone"]),
        ("INNER", &["out"]),
    ];
    for (place, path) in cases {
        let [sound, first, second] = subjects(place, path);
        assert!(sound != first && sound != second && first != second, "{place}, {path:?}");
        assert!(sound.compile(8).is_ok() && first.compile(8).is_err(), "{place}, {path:?}");
    }
}

#[test]
fn a_blocked_picture_s_key_follows_its_own_problems_and_no_others() {
    let key = |source: &str, other: &str| -> PictureKey {
        let nodes =
            format!(r#""a": Odd(), "b": Strange(), "c": {other}(), "tone": Invert(value: Link("{source}"))"#);
        subject(&format!("(nodes: {{{nodes}}})"), &["tone"]).key()
    };
    assert_ne!(key("a", "Perlin"), key("b", "Perlin"));
    assert_eq!(key("a", "Perlin"), key("a", "Peculiar"));
}

/// Writes a word where a number belongs, which no widget would.
fn break_frequency(editor: &mut Editor, node: &str, word: &str) {
    let (app, edit) =
        (editor.harness.state_mut(), Edit::Set(Slot::new(node, "frequency"), Value::Word(word.to_owned())));
    let path = app.tab.scope.path();
    app.tab.document.apply(&edit, &path).unwrap();
    app.tab.scope =
        path.iter().fold(Scope::root(app.tab.document.graph()), |scope, name| scope.enter(name).unwrap());
    editor.settle();
}

#[test]
fn breaking_a_node_draws_only_that_node_again() {
    let mut editor = Editor::on(&nested_with("ASIDE", ""));
    let (picture, thumbnails) =
        (editor.preview().picture.clone().unwrap(), editor.app().derived.thumbnails.drawn_count);
    break_frequency(&mut editor, "aside", "nope");
    assert!(Arc::ptr_eq(&picture, editor.preview().picture.as_ref().unwrap()));
    assert_eq!(editor.app().derived.thumbnails.drawn_count, thumbnails);
}

#[test]
fn the_preview_follows_the_problems_inside_a_subgraph() {
    let mut editor = Editor::on(&nested_with("INNER", ""));
    editor.select("group");
    editor.key(eframe::egui::Key::I);
    editor.select("tone");
    assert_eq!(editor.preview().failure(), None);
    for word in ["nope", "never"] {
        break_frequency(&mut editor, "inner", word);
        let preview = editor.preview();
        assert!(
            preview.picture.is_none() && preview.failure().unwrap().contains(word),
            "{:?}",
            preview.failure()
        );
    }
}
