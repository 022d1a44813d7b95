//! Makes and keeps the pixels of filters and images.
//!
//! A bake is cut into *tiles* on a fixed lattice, and only those that something reads are made. Nothing has to know
//! beforehand which those are: a tape that reads a missing tile gets a stand-in, and the `reader` notes the miss. A
//! run over a few samples so finds what a picture wants. The `schedule` then follows those wants upstream, makes each
//! bake in turn, and frees its tiles after their last reader. Whatever is still missed is made, and its samples are
//! run again.

mod cache;
#[cfg(feature = "cli")]
mod chunk;
#[cfg(feature = "cli")]
mod folder;
mod job;
#[cfg(feature = "cli")]
mod lock;
mod placement;
mod reader;
mod retainer;
mod schedule;
mod store;
mod supply;
mod tiles;

use std::sync::Arc;

use noise_core::internal::Input;

pub(crate) use self::cache::Cache;
#[cfg(feature = "cli")]
pub use self::folder::BakeFolder;
pub(crate) use self::placement::{Placement, own_resolution};
pub(crate) use self::reader::StandIns;
#[cfg(feature = "files")]
pub(crate) use self::retainer::Retainer;
#[cfg(feature = "files")]
pub(crate) use self::schedule::Progress;
pub(crate) use self::schedule::Stop;
pub(crate) use self::supply::{Supply, sparse};
#[cfg(feature = "gpu")]
pub(crate) use self::tiles::TILE_PIXELS;
pub(crate) use self::tiles::TILE_SIDE;
#[cfg(any(feature = "files", feature = "gpu"))]
pub(crate) use self::tiles::Tiles;
use crate::cpu::{NoPixels, Tape};
use crate::filters::Periods;
use crate::limits;
use crate::node_api::{Baking, CheckedNode, Cover, Filter, Layout, Simulation};
use crate::passes::Key;

/// In pixels.
const FURTHEST_MOVING_REACH: i32 = limits::BAKE_PIXELS_A_SIDE as i32 / 4;

/// One port or the simulation of a node, in one variant.
#[derive(Debug)]
pub(crate) struct Bake {
    pub(crate) key: Key,
    pub(crate) recipe: Recipe,
    pub(crate) channels: usize,
    /// What gives the filter's inputs, unless it has none.
    pub(crate) inputs: Option<Tape>,
    /// The bakes that `inputs` reads, and then its [`simulation`](Self::simulation).
    pub(crate) upstream: Vec<Arc<Bake>>,
    /// The longest chain of bakes that ends in it.
    pub(crate) depth: usize,
    /// How far that chain may reach, in units of space.
    pub(crate) chain_reach: [f32; 2],
    pub(crate) is_animated: bool,
    pub(crate) is_opaque: bool,
    /// Its filter is, and so are all of those upstream.
    pub(crate) is_optional: bool,
}

/// What a filter needs beside its inputs.
#[derive(Debug)]
pub(crate) struct Recipe {
    pub(crate) node: CheckedNode,
    pub(crate) product: Product,
    pub(crate) filter: Filter,
    /// With a result for each field of the node.
    pub(crate) settings: Tape,
    pub(crate) seed: u32,
    pub(crate) layout: Layout<[f32; 2]>,
}

/// What a bake holds.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Product {
    Port(usize),
    /// What the node's ports are made from.
    Simulation(&'static Simulation),
}

impl Bake {
    /// The bake that it is made from beside its inputs, if it is a port of a node with a simulation.
    fn simulation(&self) -> Option<&Arc<Self>> {
        let has_one =
            matches!(self.recipe.product, Product::Port(_)) && self.recipe.filter.simulation.is_some();
        self.upstream.last().filter(|_| has_one)
    }
}

impl Recipe {
    /// The output being made, where a simulation counts as the first.
    pub(crate) fn port(&self) -> usize {
        match self.product {
            Product::Port(port) => port,
            Product::Simulation(_) => 0,
        }
    }

    /// Along each axis on which it is not endless.
    pub(crate) fn size(&self) -> [Option<i32>; 2] {
        self.layout.size.map(|pixels| (pixels > 0.0).then_some(pixels as i32))
    }

    /// Whether it has just the pixels of a span or a file.
    pub(crate) fn is_bounded(&self) -> bool {
        self.filter.cover != Cover::Endless
    }

    /// Whether its filter takes the whole image, and so makes every tile or none.
    fn is_whole(&self) -> bool {
        self.filter.reach.is_none()
    }

    fn periods(&self) -> Periods {
        [0, 1].map(|axis| self.size()[axis].filter(|_| self.layout.repeat[axis] == self.layout.size[axis]))
    }

    /// Gives what `work` makes of the node's settings at a time.
    pub(crate) fn with_settings<T>(&self, time: f32, work: impl FnOnce(&Baking) -> T) -> T {
        let mut numbers = vec![[0.0; 4]; self.node.inputs.len()];
        let at = [0.0, 0.0, 0.0, time].map(Input::Same);
        self.settings.sample(
            at,
            &NoPixels,
            &mut Vec::from_iter(numbers.iter_mut().map(|field| &mut field[..])),
        );
        let mut baking = Baking {
            node: &self.node,
            port: self.port(),
            numbers: &numbers,
            seed: self.seed,
            density: self.layout.density[1],
            periods: self.periods(),
            size: self.size().map(Option::unwrap_or_default),
            simulated: None,
        };
        // A radius that is past the limit at time 0 is refused. One that grows past it later stops there.
        while self.settings.is_animated()
            && self.reach(&baking).iter().any(|&reach| reach > FURTHEST_MOVING_REACH)
        {
            baking.density /= 2.0;
        }
        work(&baking)
    }

    /// In pixels, along x and y.
    pub(crate) fn reach(&self, baking: &Baking) -> [i32; 2] {
        self.filter.reach.map_or([0; 2], |reach| reach(baking).map(|pixels| pixels.ceil() as i32))
    }
}

/// What to say of a [`Stop::TooLarge`].
pub(crate) fn too_large() -> String {
    format!(
        "the bakes are past the limit of {} GiB at once; use a smaller size, radius, resolution or region",
        limits::BAKE_BYTES >> 30
    )
}
