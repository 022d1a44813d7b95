//! The saver: whatever loads takes every kind of edit, and keeps its other nodes.

#![no_main]

use graph_eval::Error;
use graph_eval::internal::{Document, Link, Value};

const NEW: &str = "né \"w\"";

fn names(document: &Document) -> Vec<&str> {
    document.nodes().iter().map(|node| node.name.as_str()).collect()
}

fn edit_each_way(before: &Document, node: usize) {
    let edited = |edit: &dyn Fn(&mut Document) -> Result<(), Error>| {
        let mut after = before.clone();
        match edit(&mut after) {
            Err(error @ Error::Invalid(_)) => panic!("{error} after editing node {node} of {}", before.text()),
            outcome => outcome.ok().map(|()| after),
        }
    };
    let (name, value) = (&before.nodes()[node].name, Value::Link(Link { node: NEW.to_owned(), port: None }));
    let fields = before.nodes()[node].fields.iter().map(|field| field.name.as_str());
    for field in fields.take(3).chain(["extra"]) {
        let set = edited(&|document| document.set_field(node, field, &value)).expect("any field can be set");
        assert_eq!(set.nodes()[node].field(field).map(|field| &field.value), Some(&value));
        let cleared = edited(&|document| document.clear_field(&[node], field)).expect("or cleared");
        assert!(cleared.nodes()[node].field(field).is_none());
        assert_eq!([names(&set), names(&cleared)], [names(before), names(before)]);
    }

    let count = before.nodes().len();
    let copy = before.node_text(node, |_| None);
    let counts = [
        (edited(&|document| document.add_nodes(&[(NEW.to_owned(), copy.clone())])), count + 1),
        (edited(&|document| document.remove_nodes(|other| other == name)), count - 1),
        (edited(&|document| document.rename_node(node, NEW)), count),
        (edited(&|document| document.place_nodes(&[(name.clone(), [1.0, 2.0])])), count),
        (edited(&|document| document.set_setting("seed", &Value::number(1.0))), count),
    ];
    for (after, expected) in counts {
        assert!(after.is_none_or(|after| after.nodes().len() == expected), "{}", before.text());
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(document) = Document::parse(text)
        && !document.nodes().is_empty()
    {
        edit_each_way(&document, text.len() % document.nodes().len());
    }
});
