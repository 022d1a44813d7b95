//! What is asked of a lowering.

use std::collections::HashMap;
use std::sync::Arc;

use super::bake::BakeRoot;
use super::statistics::Measurements;
use crate::node_api::Bakes;
use crate::space::Raster;

/// The width of a pixel of the screen, in units of space.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Footprint {
    /// The picture is not filtered.
    None,
    Fixed(f32),
    /// Every entry comes again after the plain ones, and takes it as an argument.
    Argument,
}

/// What becomes of the numbers in a graph.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Numbers {
    /// All are constants, for the CPU.
    Folded,
    /// Params and the seed are a shader's parameters, and the rest constants.
    Exported,
    /// All are read from a buffer, so that the code depends on wiring and choices alone.
    Uploaded,
}

/// By node.
pub(crate) type Curves = HashMap<usize, Arc<[f32]>>;

/// How to lower.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) raster: Raster,
    pub(crate) numbers: Numbers,
    pub(crate) bakes: Bakes<'a>,
    pub(crate) curves: Option<&'a Curves>,
    /// Whether optional filters do without their bakes, as in an export, unless another bake reads them.
    pub(crate) estimates: bool,
    /// With one, there is one target.
    pub(crate) root: Option<BakeRoot>,
    /// Whether one more entry follows the others, which gives all their results and does shared work once.
    pub(crate) adds_joint_entry: bool,
    pub(crate) footprint: Footprint,
    /// What a footprint needs.
    pub(crate) measurements: Option<&'a Measurements>,
}

impl Request<'_> {
    pub(crate) fn new(raster: Raster, numbers: Numbers) -> Self {
        Self {
            raster,
            numbers,
            bakes: Bakes::Unknown,
            curves: None,
            estimates: false,
            root: None,
            adds_joint_entry: false,
            footprint: Footprint::None,
            measurements: None,
        }
    }

    /// For the same picture with no filtering, and no further entries.
    pub(crate) fn plain(self) -> Self {
        Self { adds_joint_entry: false, footprint: Footprint::None, ..self }
    }

    pub(crate) fn for_bake(raster: Raster, root: BakeRoot) -> Self {
        Self { root: Some(root), ..Self::new(raster, Numbers::Folded) }
    }
}
