//! A graph's problems as plain data, so that one copy of a program can measure the seams for another.

use std::ops::Range;

use crate::error::locate;
use crate::{Graph, Problem};

/// A [`Problem`]'s message, span and node, and whether every output can still be rendered.
pub type PlainProblem = (String, Range<usize>, Option<String>, bool);

/// [`Graph::problems`], which takes a while.
pub fn measure(graph: &Graph) -> Vec<PlainProblem> {
    let plain = |Problem { message, span, node, blocks_nothing, .. }| (message, span, node, blocks_nothing);
    graph.problems().iter().cloned().map(plain).collect()
}

/// Makes those that were measured on a graph of the same text this one's [`Graph::known_problems`].
pub fn adopt(graph: &Graph, measured: &[PlainProblem]) {
    graph.know_problems(|| {
        let problem = |(message, span, node, blocks_nothing)| Problem {
            message,
            span,
            line: 0,
            column: 0,
            node,
            blocks_nothing,
        };
        let mut problems = measured.iter().cloned().map(problem).collect();
        locate(&mut problems, graph.text());
        problems
    });
}
