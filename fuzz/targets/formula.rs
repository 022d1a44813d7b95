//! Any text as a formula, with an input of each width.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let graph = format!(
        r#"(nodes: {{"noise": Perlin(), "it": Output(value: Link("formula")),
        "formula": Formula(text: {text:?}, a: Link("noise"), b: (1, 2), c: (0, -1, 3), d: Link("noise", "color"))}})"#
    );
    noiseloom_fuzz::exercise(&graph_eval::Graph::parse(&graph).expect("only the formula can be at fault"));
});
