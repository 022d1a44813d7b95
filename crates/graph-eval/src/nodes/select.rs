//! Nodes that pick one of their inputs.

use super::alpha::fade;
use crate::node_api::{Descriptor, Field, Port, choices};

choices!(Test { Greater, Less, Equal });

pub(super) const COMPARE: Descriptor = Descriptor {
    kind: "Compare",
    aliases: &["if", "select", "greater", "less", "equal"],
    help: "Compares two values, and gives one input where the test holds and another where it does not.",
    fields: &[
        Field::float("a", "0", "The value to test."),
        Field::new("test", Test::KIND, "Greater", "What `a` must be, against `b`."),
        Field::float("b", "0.5", "What it is compared with."),
        Field::float("tolerance", "0.001", "How far apart Equal values may be.").range(0.0, 0.5),
        Field::any("then", "1", "The result where the test holds."),
        Field::any("otherwise", "0", "The result elsewhere."),
    ],
    outputs: &[Port::like(&["then", "otherwise"], "One or the other.")],
    normal_map: |node| node.normal_map_in(&["then", "otherwise"]),
    lower: |node| {
        let (a, b) = (node.input("a"), node.input("b"));
        let [then, otherwise] = ["then", "otherwise"].map(|field| node.input_as(field, node.output_type(0)));
        vec![match node.choice("test", Test::ALL) {
            Test::Greater => b.if_less(a, then, otherwise),
            Test::Less => a.if_less(b, then, otherwise),
            Test::Equal => node.input("tolerance").abs().if_less((a - b).abs(), otherwise, then),
        }]
    },
    ..Descriptor::PLAIN
};

const OPTIONS: [&str; 4] = ["a", "b", "c", "d"];

pub(super) const SWITCH: Descriptor = Descriptor {
    kind: "Switch",
    aliases: &["choose", "pick", "multiplex"],
    help: "Gives one of four inputs, by number.",
    fields: &[
        Field::any("a", "0", "The result for 0 and below."),
        Field::any("b", "1", "The result for 1."),
        Field::any("c", "0", "The result for 2."),
        Field::any("d", "0", "The result for 3 and above."),
        Field::float("index", "0", "Which input, rounded down.").range(0.0, 3.0),
        Field::flag("fade", "false", "Lets a fraction fade into the next input."),
    ],
    outputs: &[Port::like(&OPTIONS, "The chosen input.")],
    normal_map: |node| node.normal_map_in(&OPTIONS),
    lower: |node| {
        let [first, rest @ ..] = OPTIONS.map(|field| node.input_as(field, node.output_type(0)));
        let chosen = rest.into_iter().zip([0.0, 1.0, 2.0]).fold(first, |chosen, (next, start)| {
            let progress = node.input("index") - start;
            if node.flag("fade") {
                fade(node.output_type(0), chosen, next, progress.saturate())
            } else {
                progress.if_less(1.0, chosen, next)
            }
        });
        vec![chosen]
    },
    ..Descriptor::PLAIN
};
