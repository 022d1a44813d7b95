//! Gives a [`Document`] its meaning: kinds, fields, wires, types and seams. It never stops at a
//! problem, so every problem is reported at once and whatever does not depend on one still works.

mod input;
mod node;
mod order;
mod read;
mod seams;
mod space;

use std::collections::HashSet;

pub use self::input::{Input, Literal, Source, Stop};
pub use self::node::{CheckedNode, Green, Signal};
pub use self::read::BYPASS;
pub(crate) use self::seams::Cut;
pub use self::seams::{Seam, Seams};
use crate::error::locate;
use crate::format::{self, Document};
use crate::nodes::Wiring;
use crate::space::Space;
use crate::subgraph::{Loader, Size, Template};
use crate::{Error, Problem};

#[derive(Clone, Debug, Default)]
pub struct Checked {
    /// Those of the document in its order, then those pasted in for subgraphs, then flat copies. `None` for an
    /// unknown kind.
    pub nodes: Vec<Option<CheckedNode>>,
    /// Every node, after those that it reads.
    pub order: Vec<usize>,
    pub problems: Vec<Problem>,
    pub space: Space,
}

impl Checked {
    pub(crate) fn new(document: &Document, loader: &mut Loader, space: Space) -> Self {
        let (mut checked, _) = Self::expand(document, loader);
        checked.enter(space);
        locate(&mut checked.problems, document.text());
        checked
    }

    /// All that does not depend on the settings. Problems have no line and column yet.
    pub(crate) fn expand(document: &Document, loader: &mut Loader) -> (Self, Size) {
        let (mut problems, mut size) = (document.problems().to_vec(), Size::of(document));
        let templates: Vec<_> =
            document.nodes().iter().map(|node| loader.load(node, &mut size, &mut problems)).collect();
        let nodes = read::read_nodes(document, &templates, &mut problems);
        let order = order::sort(document, &nodes, &mut problems);

        let mut checked = Self { nodes, order: Vec::new(), problems, space: Space::Flat };
        for index in order {
            let written = &document.nodes()[index];
            if let Some(template) = &templates[index] {
                checked.paste(template, index, written);
            }
            checked.infer(index);
            checked
                .problems
                .extend(checked.nodes[index].iter().flat_map(|node| varying_wires(written, node)));
        }
        checked.report_shared_names(document);
        (checked, size)
    }

    fn infer(&mut self, index: usize) {
        if let Some(mut node) = self.nodes[index].take() {
            node.infer(&self.nodes, &self.nodes);
            self.nodes[index] = Some(node);
        }
        self.order.push(index);
    }

    /// Adds a subgraph's nodes, with the values that its node gives them.
    fn paste(&mut self, template: &Template, owner: usize, written: &format::Node) {
        let (first, interface) = (self.nodes.len(), &template.interface);
        let Some(mut outer) = self.nodes[owner].take() else { return };
        self.nodes
            .extend(template.checked.nodes.iter().map(|node| Some(node.as_ref()?.pasted(first, owner))));
        for (inlet, input) in interface.inlets.iter().zip(&outer.inputs[outer.descriptor.fields.len()..]) {
            if let Some(inner) = &mut self.nodes[first + inlet.node]
                && written.field(inlet.field().name).is_some()
            {
                inner.give(input.clone());
            }
        }
        outer.results =
            interface.outlets.iter().map(|outlet| Source { node: first + outlet.node, port: 0 }).collect();
        outer.first_pasted = Some(first);
        self.nodes[owner] = Some(outer);
        template.checked.order.iter().for_each(|&index| self.infer(first + index));
    }

    /// The nodes of known kinds that the document itself has.
    pub fn written(&self) -> impl Iterator<Item = &CheckedNode> {
        self.nodes.iter().flatten().take_while(|node| node.owner.is_none())
    }

    /// The Output nodes, in file order.
    pub fn outputs(&self) -> impl Iterator<Item = &CheckedNode> {
        self.written().filter(|node| node.is_output())
    }

    /// The Param nodes, in file order.
    pub fn params(&self) -> impl Iterator<Item = &CheckedNode> {
        self.written().filter(|node| node.is_param())
    }

    /// The node in the document that is, or holds, this one.
    pub fn owner(&self, index: usize) -> usize {
        self.nodes[index].as_ref().and_then(|node| node.owner).unwrap_or(index)
    }

    /// Where a value is computed, which is inside a Subgraph node, and before a bypassed one.
    pub fn origin(&self, source: Source) -> Source {
        self.nodes[source.node]
            .as_ref()
            .and_then(|node| node.results.get(source.port).copied())
            .unwrap_or(source)
    }

    pub fn signal(&self, source: Source) -> Option<Signal> {
        let origin = self.origin(source);
        self.nodes[origin.node].as_ref()?.outgoing.get(origin.port).copied()
    }

    /// For each node, whether any of `targets` reads it, however indirectly.
    pub fn upstream(&self, targets: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut is_reached = vec![false; self.nodes.len()];
        let mut pending: Vec<usize> = targets.into_iter().collect();
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut is_reached[index], true) {
                for node in self.nodes[index].iter() {
                    let sources = node.wires().map(|(_, source)| source).chain(node.results.iter().copied());
                    pending.extend(sources.map(|source| source.node));
                }
            }
        }
        is_reached
    }

    /// Fails with the problems that `targets` depend on.
    pub fn require(
        &self,
        document: &Document,
        targets: impl IntoIterator<Item = usize>,
    ) -> Result<(), Error> {
        let all = self.problems.iter().zip(self.blocking(document, targets));
        let blocking: Vec<Problem> =
            all.filter(|(_, blocks)| *blocks).map(|(problem, _)| problem.clone()).collect();
        if blocking.is_empty() { Ok(()) } else { Err(Error::Invalid(blocking)) }
    }

    /// For each problem, whether `targets` depend on it.
    pub(crate) fn blocking(
        &self,
        document: &Document,
        targets: impl IntoIterator<Item = usize>,
    ) -> Vec<bool> {
        let needed: HashSet<&str> = (document.nodes().iter().zip(self.upstream(targets)))
            .filter_map(|(node, is_needed)| is_needed.then_some(node.name.as_str()))
            .collect();
        let blocks = |problem: &Problem| {
            !problem.blocks_nothing && problem.node.as_deref().is_none_or(|name| needed.contains(name))
        };
        self.problems.iter().map(blocks).collect()
    }

    fn report_shared_names(&mut self, document: &Document) {
        let (mut seen, mut problems) = (HashSet::new(), Vec::new());
        for node in self.written().filter(|node| node.is_output() || node.is_param()) {
            let (kind, name) = (node.descriptor.kind, node.public_name());
            let is_reported = document.find(&node.name) != Some(node.index);
            if !seen.insert((kind, name)) && !is_reported {
                let message = format!("duplicate name: an earlier {kind} is called {name:?} too");
                let span = document.nodes()[node.index].name_span.clone();
                problems.push(Problem::new(span, message).in_node(&node.name));
            }
        }
        self.problems.extend(problems);
    }
}

fn varying_wires(written: &format::Node, node: &CheckedNode) -> Vec<Problem> {
    let varying = (node.fields().zip(&node.incoming))
        .filter(|(field, signal)| field.wiring == Wiring::Uniform && signal.varies_with_position)
        .filter_map(|(field, _)| written.field(field.name));
    let problem = |field: &format::Field| {
        let message =
            format!("`{}` takes only a wire that does not vary with position, such as a Param", field.name);
        Problem::new(field.value_span.clone(), message).in_node(&written.name)
    };
    varying.map(problem).collect()
}
