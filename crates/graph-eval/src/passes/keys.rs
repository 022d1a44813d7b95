//! A hash of all that a picture depends on, under which it can be kept.
//!
//! Names, layout and problems are no part of it, and neither is any node that the picture does not read. So undo
//! brings an earlier key back. A subgraph counts by its nodes, whatever file they came from.

use std::fmt;
use std::hash::Hasher;

use siphasher::sip128::{Hasher128, SipHasher13};

use crate::check::Checked;
use crate::node_api::{CheckedNode, Input, Source, Variant};
use crate::space::Raster;

/// Equal for equal pictures, on every machine. Each version of Noiseloom has keys of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key([u8; 16]);

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", u128::from_be_bytes(self.0))
    }
}

/// For each node of a graph, the key of the node and all upstream.
#[derive(Clone, Debug)]
pub(crate) struct Keys(Vec<Key>);

impl Keys {
    pub(crate) fn new(graph: &Checked) -> Self {
        let mut keys = Self(vec![Key::default(); graph.nodes.len()]);
        for node in graph.order.iter().filter_map(|&index| graph.nodes[index].as_ref()) {
            keys.0[node.index] = keys.of_node(graph, node);
        }
        keys
    }

    /// The key of the pictures of some results, drawn for a raster.
    pub(crate) fn of_results(&self, graph: &Checked, results: &[Source], raster: Raster) -> Key {
        let (mut digest, settings) = (Digest::default(), graph.settings);
        digest.text(env!("CARGO_PKG_VERSION"));
        digest.text(graph.space.name());
        digest.words([settings.seed, settings.tile.into(), raster.is_draft.into()]);
        digest.floats(settings.loop_seconds);
        digest.words(raster.size.into_iter().chain([raster.resolution]).chain(raster.slices));
        digest.words(raster.face.iter().flat_map(|face| face.middle.map(i32::cast_unsigned)));
        results.iter().for_each(|&result| self.add_source(&mut digest, graph.origin(result)));
        digest.finish()
    }

    /// The key of one variant of a port's bake.
    pub(crate) fn of_bake(&self, graph: &Checked, source: Source, raster: Raster, variant: Variant) -> Key {
        let mut digest = Digest::default();
        digest.0.write(&self.of_results(graph, &[source], Raster { face: None, ..raster }).0);
        digest.words([variant.seed]);
        digest.floats(variant.numbers());
        digest.finish()
    }

    /// The key of one variant of a node's simulation.
    pub(crate) fn of_simulation(
        &self,
        graph: &Checked,
        node: usize,
        raster: Raster,
        variant: Variant,
    ) -> Key {
        let mut digest = Digest::default();
        digest.0.write(&self.of_bake(graph, Source { node, port: 0 }, raster, variant).0);
        digest.text("simulation");
        digest.finish()
    }

    fn of_node(&self, graph: &Checked, node: &CheckedNode) -> Key {
        let mut digest = Digest::default();
        digest.text(node.descriptor.kind);
        digest.text(node.space.name());
        // A pasted Param has the type that it was declared with, whatever it holds.
        digest.words(node.outgoing.iter().map(|signal| signal.ty as u32));
        // A picture counts by its contents, wherever its file is.
        node.picture.iter().for_each(|picture| digest.0.write(&picture.hash()));
        // Text names or describes things, and what a file holds has been counted.
        let shapes_picture = |(_, input): &(usize, &Input)| !matches!(input, Input::Text(_));
        for (slot, input) in node.inputs.iter().enumerate().filter(shapes_picture) {
            digest.words([slot as u32, matches!(input, Input::Wire(_)).into()]);
            add_input(&mut digest, input);
        }
        graph.sources_of(node).for_each(|(_, source)| self.add_source(&mut digest, source));
        digest.finish()
    }

    fn add_source(&self, digest: &mut Digest, source: Source) {
        digest.0.write(&self.0[source.node].0);
        digest.words([source.port as u32]);
    }
}

fn add_input(digest: &mut Digest, input: &Input) {
    match input {
        Input::Literal(literal) => {
            digest.words([literal.ty as u32]);
            digest.floats(literal.as_slice().iter().copied());
        }
        Input::Whole(number) => digest.words([*number]),
        Input::Flag(flag) => digest.words([u32::from(*flag)]),
        Input::Stops(stops) => {
            digest.floats(stops.iter().flat_map(|stop| stop.color.into_iter().chain([stop.position])));
        }
        Input::Points(points) => digest.floats(points.iter().flatten().copied()),
        Input::Formula(formula) => digest.text(formula.text()),
        Input::Wire(_) | Input::Text(_) | Input::Graph => {}
    }
}

/// Unlike `Hash`, it gives the same bytes on every platform. Each item ends in its length, so none runs into the next.
#[derive(Default)]
struct Digest(SipHasher13);

impl Digest {
    fn words(&mut self, words: impl IntoIterator<Item = u32>) {
        let mut count = 0_u32;
        for word in words {
            self.0.write(&word.to_le_bytes());
            count += 1;
        }
        self.0.write(&count.to_le_bytes());
    }

    fn floats(&mut self, floats: impl IntoIterator<Item = f32>) {
        self.words(floats.into_iter().map(f32::to_bits));
    }

    fn text(&mut self, text: &str) {
        self.words(text.chars().map(u32::from));
    }

    fn finish(self) -> Key {
        Key(self.0.finish128().as_bytes())
    }
}
