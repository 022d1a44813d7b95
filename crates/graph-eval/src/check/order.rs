//! Sorts nodes after their inputs, and reports cycles.

use crate::Problem;
use crate::format::Document;
use crate::node_api::CheckedNode;

const MOST_NAMED: usize = 12;

#[derive(Clone, Copy)]
enum Visit {
    Waiting,
    /// At this depth of the path being followed.
    Open(usize),
    Done,
}

pub(super) fn sort(
    document: &Document,
    nodes: &[Option<CheckedNode>],
    problems: &mut Vec<Problem>,
) -> Vec<usize> {
    let wires = |index: usize| nodes[index].iter().flat_map(CheckedNode::wires);
    let mut visits = vec![Visit::Waiting; nodes.len()];
    let mut order = Vec::with_capacity(nodes.len());
    for root in 0..nodes.len() {
        let mut path = Vec::new();
        if let Visit::Waiting = visits[root] {
            visits[root] = Visit::Open(0);
            path.push((root, wires(root)));
        }
        while let Some((index, remaining)) = path.last_mut() {
            let index = *index;
            let Some((slot, source)) = remaining.next() else {
                visits[index] = Visit::Done;
                order.push(index);
                path.pop();
                continue;
            };
            match visits[source.node] {
                Visit::Waiting => {
                    visits[source.node] = Visit::Open(path.len());
                    path.push((source.node, wires(source.node)));
                }
                Visit::Open(depth) => {
                    let field = nodes[index].as_ref().map_or("", |node| node.field(slot).name);
                    problems.push(cycle(
                        document,
                        index,
                        field,
                        path[depth..].iter().rev().map(|step| step.0),
                    ));
                }
                Visit::Done => {}
            }
        }
    }
    order
}

/// `members` starts at `index` and follows the flow of values.
fn cycle(
    document: &Document,
    index: usize,
    field: &str,
    members: impl ExactSizeIterator<Item = usize>,
) -> Problem {
    let node = &document.nodes()[index];
    let skipped = if members.len() > MOST_NAMED { "... -> " } else { "" };
    let names: String =
        members.take(MOST_NAMED).map(|member| format!("{:?} -> ", document.nodes()[member].name)).collect();
    let span = node.field(field).map_or(&node.name_span, |field| &field.value_span);
    Problem::new(span.clone(), format!("`{field}` closes a cycle: {names}{skipped}{:?}", node.name))
        .in_node(&node.name)
}
