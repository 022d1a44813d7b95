use editor::document::{Addition, Edit, Join, OpenGraph, Slot, copy};
use graph_eval::Graph;
use graph_eval::authoring::Contents;
use graph_eval::authoring::files::Place;
use graph_eval::authoring::kinds;
use graph_eval::authoring::values::{Link, Note, Value};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// An edit of some kind, on nodes and fields that three numbers pick.
fn edit(graph: &Graph, [kind, a, b, c]: [usize; 4]) -> Edit {
    let nodes: Vec<_> = Contents::of(graph).nodes().collect();
    let name =
        |pick: usize| nodes.get(pick % nodes.len().max(1)).map_or("gone", |node| node.name()).to_owned();
    let picked = nodes.iter().filter(|node| node.name() == name(a));
    let fields: Vec<&str> = picked.flat_map(|node| node.fields()).map(|field| field.name()).collect();
    let slot = Slot::new(&name(a), fields.get(c % fields.len().max(1)).unwrap_or(&"value"));
    let (link, some, at) =
        (Link { node: name(b), port: None }, vec![name(a), name(b), name(c)], [a as f32, -(b as f32)]);
    let join = [
        Join::Nothing,
        Join::Reading(link.clone()),
        Join::Feeding(slot.clone()),
        Join::Between(slot.clone()),
    ][b % 4]
        .clone();
    match kind % 18 {
        0 => Edit::Add { what: Addition::Kind(kinds::all()[c % kinds::all().len()]), at, join },
        1 => Edit::Remove(vec![name(a)]),
        2 => Edit::Dissolve(some),
        3 => Edit::Rename { node: name(a), to: format!("\"é\\ {}", b % 3) },
        4 => Edit::Place(vec![(name(a), at)]),
        5 => Edit::Set(slot, Value::number(b as f32 / 64.0)),
        6 => Edit::Set(slot, Value::Link(link)),
        7 => Edit::Reset(slot),
        8 => Edit::Expose(slot),
        9 => Edit::Insert(name(b), slot),
        10 => Edit::Bypass(some),
        11 => Edit::Paste { text: copy(graph, &some).unwrap(), at },
        12 => Edit::Duplicate(some),
        13 => Edit::Group(some),
        14 => Edit::Ungroup(if b % 2 == 0 { "group".to_owned() } else { name(a) }),
        15 => Edit::SetNotes(vec![Note {
            title: name(a % 3),
            at,
            size: [90.0; 2],
            text: "two\nlines".to_owned(),
            color: b.is_multiple_of(2).then_some([1.0; 4]),
        }]),
        16 => Edit::RemoveNote(name(a % 3)),
        _ => Edit::Setting("seed", Value::number(a as f32)),
    }
}

proptest! {
    #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn undoing_any_edits_gives_the_first_text_back(example in any::<prop::sample::Index>(), picks in prop::collection::vec(prop::array::uniform4(0..900usize), 24)) {
        let example = *example.get(&graph_eval::examples().collect::<Vec<_>>());
        let mut document = OpenGraph::open(Place::Example(example)).unwrap();
        let mut texts = vec![document.graph().text().to_owned()];
        for picks in picks {
            let inside = document.contents().find("group").filter(|_| picks[3] % 3 == 0);
            let inner = inside.and_then(|node| node.subgraph().ok());
            let path: Vec<String> = inner.iter().map(|_| "group".to_owned()).collect();
            let outcome = document.apply(&edit(inner.as_ref().unwrap_or(document.graph()), picks), &path);
            document.end_gesture();
            let text = document.graph().text().to_owned();
            // A refusal has a reason. No edit may write text that does not parse.
            prop_assert!(!matches!(&outcome, Err(error) if error.to_string().contains("RON")), "{outcome:?}");
            prop_assert!(outcome.is_ok() || texts.last() == Some(&text));
            // A part that is added to its own graph is no fault of a wire.
            let is_wired_in_a_ring = |message: &str| message.contains("cycle") && !message.contains("includes itself");
            prop_assert_eq!(document.graph().problems().iter().find(|problem| is_wired_in_a_ring(&problem.message)), None);
            texts.push(text);
        }
        texts.dedup();
        prop_assert!(texts.len() > 4);
        for text in texts.iter().rev().skip(1) {
            document.undo().unwrap();
            prop_assert_eq!(document.graph().text(), text);
        }
        prop_assert!(!document.can_undo() && !document.has_changes() && document.graph().text() == example.text);
        (1..texts.len()).for_each(|_| document.redo().unwrap());
        prop_assert_eq!(document.graph().text(), &texts[texts.len() - 1]);
    }
}
