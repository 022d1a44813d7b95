//! Any text, through the loader and on to shaders.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(graph) = graph_eval::Graph::parse(text) {
        noiseloom_fuzz::exercise(&graph);
    }
});
