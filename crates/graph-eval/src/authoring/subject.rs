//! One port of a scope, as something to draw.

use std::borrow::Cow;
use std::sync::Arc;

use super::{NodeId, PortId, PortView, Scope};
use crate::bake::Placement;
#[cfg(feature = "gpu")]
use crate::gpu::TextureShader;
use crate::node_api::Source;
use crate::passes::Key;
use crate::seams::{Jump, Repetition, Verdict};
use crate::space::{Raster, Space, image_size};
use crate::{Error, Graph, Program};

/// Something to draw: one port of a node. It owns its graph, so another thread can draw it.
///
/// Subjects are equal if their [keys](Self::key) are.
#[derive(Clone)]
pub struct Subject {
    scope: Arc<Scope>,
    port: PortId,
    is_draft: bool,
    /// See [`filtered`](Self::filtered).
    footprint: Option<f32>,
    key: PictureKey,
}

/// Equal for equal pictures, so that a picture can be kept under it while the program runs.
///
/// Names, layout and nodes that the picture does not read are no part of it, so undo brings an earlier key back.
/// Problems count only where they block the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PictureKey {
    /// In this, a field with a problem counts as its default.
    content: Key,
    problems: Option<u64>,
    footprint_bits: Option<u32>,
}

/// What stands in the way of a proof that a picture tiles or loops.
#[derive(Clone, Copy, Debug)]
pub struct SeamCause {
    /// The node of the subject's scope that is at fault, or holds the one that is. `None` if that lies outside.
    pub node: Option<NodeId>,
    /// Words that follow "because".
    pub reason: &'static str,
}

impl Scope {
    /// A port of one of its nodes, to draw. This is quick enough to call for every node.
    pub fn subject(self: &Arc<Self>, port: PortId) -> Subject {
        let key = PictureKey {
            content: self.host.key(&[self.contents().in_host(port)], self.host.size().into()),
            problems: self.blockers.hash_for(self.graph(), port.node),
            footprint_bits: None,
        };
        Subject { scope: Arc::clone(self), port, is_draft: false, footprint: None, key }
    }
}

impl Subject {
    /// The scope that its node is in.
    pub fn scope(&self) -> &Arc<Scope> {
        &self.scope
    }

    /// The port that it shows.
    pub fn port(&self) -> PortView<'_> {
        self.scope.contents().port(self.port)
    }

    /// What to keep its picture under.
    pub fn key(&self) -> PictureKey {
        self.key
    }

    /// The space that it is drawn in. Under a node such as Triplanar, that is flat in any graph.
    pub fn space(&self) -> Space {
        self.scope.host.checked().space_of(self.source())
    }

    /// The width and height of its picture, in pixels.
    pub fn size(&self) -> [u32; 2] {
        image_size(self.scope.host.size(), self.space())
    }

    /// The width and height of its picture, where the shorter is 1.
    pub fn span(&self) -> [f32; 2] {
        let [width, height] = self.size();
        [width, height].map(|side| side as f32 / width.min(height) as f32)
    }

    /// How many nodes the graph that it is compiled from has, with those of every subgraph.
    pub fn graph_node_count(&self) -> usize {
        self.scope.host.checked().nodes.len()
    }

    /// The highest resolution of the simulations that it reads, such as Erode's, if it reads any.
    pub fn simulated_resolution(&self) -> Option<u32> {
        Placement { graph: self.scope.host.checked(), raster: self.raster() }
            .simulated_resolution(&[self.source()])
    }

    /// A quick stand-in, whose simulations have no more than the resolution that it is compiled for.
    pub fn draft(&self) -> Self {
        let mut draft = Self { is_draft: self.simulated_resolution().is_some(), ..self.clone() };
        draft.key.content = self.scope.host.key(&[self.source()], draft.raster());
        draft
    }

    /// The same picture seen from afar, as its mean over a `footprint` of that width in space. Compiling it takes longer.
    pub fn filtered(&self, footprint: f32) -> Self {
        let key = PictureKey { footprint_bits: Some(footprint.to_bits()), ..self.key };
        Self { footprint: Some(footprint), key, ..self.clone() }
    }

    /// That which it is [`filtered`](Self::filtered) for, if it is.
    pub fn footprint(&self) -> Option<f32> {
        self.footprint
    }

    /// Compiles it for the CPU, with no more detail than `resolution` pixels a side can show.
    pub fn compile(&self, resolution: u32) -> Result<Program, Error> {
        self.host().compile_source(self.sound_source()?, self.raster().at_most(resolution))
    }

    /// As [`compile`](Self::compile), for a GPU.
    #[cfg(feature = "gpu")]
    pub fn shader(&self, resolution: u32) -> Result<TextureShader, Error> {
        TextureShader::new(&self.host(), self.sound_source()?, self.raster().at_most(resolution))
    }

    /// Why it is not proved to tile or loop, whether or not the settings ask for that. `None` if it is proved.
    pub fn seam_cause(&self, repetition: Repetition) -> Option<SeamCause> {
        let seam = self.scope.host.unproved(self.source(), repetition)?;
        Some(SeamCause { node: self.scope.contents().node_holding(seam.node), reason: seam.reason })
    }

    /// Samples its edges, which takes a while. `None` if there is a proof, or the settings ask for none.
    pub fn measure_seam(&self, repetition: Repetition) -> Result<Option<Jump>, Error> {
        Ok(match self.scope.host.verdict(self.sound_source()?, repetition, self.raster())? {
            Verdict::Measured { jump, .. } => Some(jump),
            Verdict::Off | Verdict::Proved => None,
        })
    }

    fn host(&self) -> Cow<'_, Graph> {
        self.footprint.map_or(Cow::Borrowed(&self.scope.host), |footprint| {
            Cow::Owned(self.scope.host.filtered(footprint))
        })
    }

    fn raster(&self) -> Raster {
        Raster { is_draft: self.is_draft, ..self.scope.host.size().into() }
    }

    fn source(&self) -> Source {
        self.scope.contents().in_host(self.port)
    }

    /// The host alone would draw a subgraph's faulty node with its defaults.
    fn sound_source(&self) -> Result<Source, Error> {
        self.scope.blockers.require_none(self.scope.graph(), self.port.node).map(|()| self.source())
    }
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}
