//! Gives a [`Document`] its meaning: kinds, fields, wires, types and seams. It never stops at a
//! problem, so every problem is reported at once and whatever does not depend on one still works.

mod formulas;
mod gather;
mod infer;
mod order;
mod paste;
mod pictures;
mod read;
mod space;
mod subgraphs;

use std::collections::HashSet;

use self::subgraphs::{Loader, Size};
use crate::error::locate;
use crate::files::{FileCache, Place};
use crate::format::{self, Document, Settings};
use crate::node_api::{CheckedNode, Signal, Source, Wiring};
use crate::space::Space;
use crate::{Error, Problem};

#[derive(Clone, Debug, Default)]
pub struct Checked {
    /// Those of the document in its order, then those pasted in for subgraphs, then flat copies. `None` for an
    /// unknown kind.
    pub nodes: Vec<Option<CheckedNode>>,
    /// Every node, after those that it reads.
    pub order: Vec<usize>,
    pub problems: Vec<Problem>,
    pub(crate) settings: Settings,
    pub space: Space,
    /// For each node, whether it depends on no problem.
    is_sound: Vec<bool>,
}

impl Checked {
    /// `place` is the document's own, from which its subgraphs are found among `files`.
    pub(crate) fn new(document: &Document, place: &Place, files: &mut FileCache, space: Space) -> Self {
        let (mut checked, _) = Self::expand(document, &mut Loader::new(place, files));
        checked.enter(space);
        checked.report_formulas(document);
        locate(&mut checked.problems, document.text());
        checked.is_sound = checked.soundness(document);
        checked
    }

    /// All that does not depend on the settings. Problems have no line and column yet.
    fn expand(document: &Document, loader: &mut Loader) -> (Self, Size) {
        let (mut problems, mut size) = (document.problems().to_vec(), Size::of(document));
        let templates: Vec<_> =
            document.nodes().iter().map(|node| loader.load(node, &mut size, &mut problems)).collect();
        let mut nodes = read::read_nodes(document, &templates, &mut problems);
        pictures::load_pictures(document, &mut nodes, loader, &mut problems);
        let order = order::sort(document, &nodes, &mut problems);

        let mut checked = Self { nodes, problems, settings: document.settings(), ..Self::default() };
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
            infer::infer_signals(&mut node, &self.nodes, &self.nodes);
            self.nodes[index] = Some(node);
        }
        self.order.push(index);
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

    /// Whether a value would repeat with a loop of any length.
    pub(crate) fn is_proved_to_loop(&self, source: Source) -> bool {
        self.signal(source).is_some_and(|signal| signal.seams.looping.is_none())
    }

    /// For each node, whether any of `targets` reads it, however indirectly.
    pub fn upstream(&self, targets: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut is_reached = vec![false; self.nodes.len()];
        let mut pending: Vec<usize> = targets.into_iter().collect();
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut is_reached[index], true) {
                pending.extend(self.read_by(index));
            }
        }
        is_reached
    }

    /// Whether any of the targets is, or reads, a node that works on pixels.
    pub(crate) fn reads_bakes(&self, targets: &[Source]) -> bool {
        self.nodes_read_by(targets).any(|node| node.descriptor.filter.is_some())
    }

    /// The targets' own nodes, and all upstream.
    pub(crate) fn nodes_read_by(&self, targets: &[Source]) -> impl Iterator<Item = &CheckedNode> {
        let nodes = self.nodes.iter().zip(self.upstream(targets.iter().map(|target| target.node)));
        nodes.filter_map(|(node, is_read)| node.as_ref().filter(|_| is_read))
    }

    /// The nodes on a node's wires, and those that stand for its outputs.
    fn read_by(&self, index: usize) -> impl Iterator<Item = usize> {
        let nodes = self.nodes[index].iter();
        let sources =
            nodes.flat_map(|node| node.wires().map(|(_, source)| source).chain(node.results.iter().copied()));
        sources.map(|source| source.node)
    }

    /// A wire that runs against the order closes a cycle, which is a problem of its own node.
    fn soundness(&self, document: &Document) -> Vec<bool> {
        let blocking = self.problems.iter().filter(|problem| !problem.blocks_nothing);
        let faulty: HashSet<Option<&str>> = blocking.map(|problem| problem.node.as_deref()).collect();
        let mut is_sound = vec![!faulty.contains(&None); self.nodes.len()];
        for &index in &self.order {
            let has_problem =
                document.nodes().get(index).is_some_and(|node| faulty.contains(&Some(node.name.as_str())));
            is_sound[index] &= !has_problem && self.read_by(index).all(|source| is_sound[source]);
        }
        is_sound
    }

    /// Whether a node depends on no problem.
    pub fn is_sound(&self, index: usize) -> bool {
        self.is_sound[index]
    }

    /// Fails with the problems that `targets` depend on.
    pub fn require(
        &self,
        document: &Document,
        targets: impl IntoIterator<Item = usize>,
    ) -> Result<(), Error> {
        let targets: Vec<usize> = targets.into_iter().collect();
        if !targets.is_empty() && targets.iter().all(|&target| self.is_sound(target)) {
            return Ok(());
        }
        let all = self.problems.iter().zip(self.blocking(document, targets));
        let blocking: Vec<Problem> =
            all.filter(|(_, blocks)| *blocks).map(|(problem, _)| problem.clone()).collect();
        if blocking.is_empty() { Ok(()) } else { Err(Error::Invalid(blocking)) }
    }

    /// For each problem, whether `targets` depend on it.
    fn blocking(&self, document: &Document, targets: impl IntoIterator<Item = usize>) -> Vec<bool> {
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
