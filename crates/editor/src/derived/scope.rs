//! The graph on the canvas, and its place among the subgraphs of the document.

use std::sync::Arc;

use graph_eval::internal::{Repetition, Seam, Signal, Source, image_size};
use graph_eval::{Error, Graph};

use super::fingerprint::Fingerprints;

pub struct Scope {
    pub graph: Arc<Graph>,
    /// The scope around this one, and the index of the Subgraph node there.
    pub outer: Option<(Arc<Scope>, usize)>,
    /// The graph that this one's nodes are pasted into, so that they are drawn with their real inputs.
    host: Arc<Graph>,
    /// Where they start among the host's nodes.
    first: usize,
    fingerprints: Arc<Fingerprints>,
}

/// Something to draw: one output of a node.
#[derive(Clone)]
pub struct Subject {
    pub scope: Arc<Scope>,
    pub source: Source,
    /// Equal for equal pictures.
    pub key: u64,
}

impl Scope {
    pub fn root(graph: &Arc<Graph>) -> Arc<Self> {
        let fingerprints = Arc::new(Fingerprints::of(graph));
        Arc::new(Self {
            graph: Arc::clone(graph),
            outer: None,
            host: Arc::clone(graph),
            first: 0,
            fingerprints,
        })
    }

    /// `None` if that is not a Subgraph node whose graph can be read.
    pub fn enter(self: &Arc<Self>, name: &str) -> Option<Arc<Self>> {
        let node = self.graph.document().find(name)?;
        let graph = Arc::new(self.graph.subgraph(node).ok()?);
        let (host, first, fingerprints) =
            match self.host.checked().nodes[self.first + node].as_ref()?.first_pasted {
                Some(first) => (Arc::clone(&self.host), first, Arc::clone(&self.fingerprints)),
                None => (Arc::clone(&graph), 0, Arc::new(Fingerprints::of(&graph))),
            };
        Some(Arc::new(Self { graph, outer: Some((Arc::clone(self), node)), host, first, fingerprints }))
    }

    /// This scope and those around it, from the inside out.
    pub fn outwards(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        std::iter::successors(Some(self), |scope| scope.outer.as_ref().map(|(outer, _)| outer))
    }

    /// The document's own graph.
    pub fn whole(&self) -> &Arc<Graph> {
        self.outer.as_ref().map_or(&self.graph, |(outer, _)| outer.whole())
    }

    /// The names of the Subgraph nodes that lead here.
    pub fn path(&self) -> Vec<String> {
        let Some((outer, node)) = &self.outer else { return Vec::new() };
        [outer.path(), vec![outer.graph.document().nodes()[*node].name.clone()]].concat()
    }

    /// Whether it is written in the document, and not in a file that the document names.
    pub fn is_editable(&self) -> bool {
        self.graph.place() == self.whole().place()
    }

    pub fn signal(&self, source: Source) -> Option<Signal> {
        self.host.checked().nodes[self.first + source.node].as_ref()?.outgoing.get(source.port).copied()
    }

    /// The node of this scope that is, or holds, one that a [`Signal`] names.
    pub fn node_holding(&self, hosted: usize) -> Option<usize> {
        let within =
            hosted.checked_sub(self.first).filter(|&index| index < self.graph.checked().nodes.len())?;
        Some(self.graph.checked().owner(within))
    }

    pub fn subject(self: &Arc<Self>, source: Source) -> Subject {
        Subject {
            scope: Arc::clone(self),
            source,
            key: self.fingerprints.at(&self.host, self.hosted(source)),
        }
    }

    fn hosted(&self, source: Source) -> Source {
        Source { node: self.first + source.node, ..source }
    }
}

impl Subject {
    /// The graph to compile and the output in it, or the problems that stand in the way.
    pub fn hosted(&self) -> Result<(&Graph, Source), Error> {
        let mut needed = vec![self.source.node];
        for scope in self.scope.outwards() {
            scope.graph.checked().require(scope.graph.document(), needed)?;
            let owner = scope.outer.iter().flat_map(|(outer, node)| &outer.graph.checked().nodes[*node]);
            needed = owner.flat_map(|owner| owner.wires()).map(|(_, source)| source.node).collect();
        }
        Ok((&self.scope.host, self.scope.hosted(self.source)))
    }

    /// What stands in the way of a proof that it tiles or loops.
    pub fn unproved(&self, repetition: Repetition) -> Option<Seam> {
        self.scope.host.unproved(self.scope.hosted(self.source), repetition)
    }

    pub fn name(&self) -> &str {
        &self.scope.graph.document().nodes()[self.source.node].name
    }

    /// The width and height of the picture, where the shorter is 1.
    pub fn span(&self) -> [f32; 2] {
        let host = &self.scope.host;
        let [width, height] =
            image_size(host.size(), host.checked().space_of(self.scope.hosted(self.source)));
        [width, height].map(|side| side as f32 / width.min(height) as f32)
    }
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}
