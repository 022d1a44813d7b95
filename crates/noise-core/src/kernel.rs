use crate::hash::Hash;
use crate::lattice::{Blend, LAST_CELL};

/// The choices that pick a noise function. Its numbers are in a `Layer`, or shader arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kernel {
    pub pattern: Pattern,
    /// Only hash noise and value noise have a choice. The others use `Fast`.
    pub hash: Hash,
    /// 2 or 3, or 1 for hash noise and value noise.
    pub dimensions: usize,
    pub animation: Animation,
    /// Whether the WGSL twin takes a period for space.
    pub tiles: bool,
    /// Whether the WGSL twin takes a period for time.
    pub loops: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// One flat value per cell.
    Cells,
    /// Corner values, blended.
    Value(Blend),
    Perlin(Aspect),
    Simplex(Aspect),
    Cellular(Metric, Feature),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    Value,
    /// The value's change per cell, along each axis.
    Slope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    Euclidean,
    Manhattan,
    Chebyshev,
}

/// What cellular noise reports of the points around a sample. Distances are scaled into 0..1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    Nearest,
    TwoNearest,
    /// Twice the distance to the cell's border, which is comparable to F2 - F1. Always Euclidean.
    Edge,
    /// The nearest distance with its creases rounded.
    Smooth,
    /// From the sample to the nearest point, in cells.
    Offset,
    /// The lattice cell of the nearest point.
    Cell,
    /// From the sample to the point of the cell that it lies in, which need not be the nearest.
    Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Animation {
    /// Time is not hashed.
    Still,
    /// All corners change in step.
    Together,
    /// Every other corner runs half a step ahead, so the picture never comes to rest.
    Staggered,
}

/// Layers of one kind can share a `Grid`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridKind {
    Value,
    Perlin,
    Simplex,
    Cellular,
}

impl Kernel {
    /// Whether the noise depends on x, y, z or time, as axis 0 to 3.
    pub fn reads(self, axis: usize) -> bool {
        axis < self.dimensions || (axis == 3 && self.animation != Animation::Still)
    }

    /// How many components it gives.
    pub fn width(self) -> usize {
        match self.pattern {
            Pattern::Perlin(Aspect::Slope)
            | Pattern::Simplex(Aspect::Slope)
            | Pattern::Cellular(_, Feature::Offset | Feature::Cell | Feature::Point) => self.dimensions,
            Pattern::Cellular(_, Feature::TwoNearest) => 2,
            _ => 1,
        }
    }

    /// Whether it takes a jitter and a smoothness.
    pub fn has_controls(self) -> bool {
        matches!(self.pattern, Pattern::Cellular(..))
    }

    /// How a `Grid` sums it, if one can.
    pub fn grid_kind(self) -> Option<GridKind> {
        match (self.pattern, self.dimensions) {
            (Pattern::Cells | Pattern::Value(_), _) => Some(GridKind::Value),
            (Pattern::Perlin(Aspect::Value), _) => Some(GridKind::Perlin),
            (Pattern::Simplex(Aspect::Value), 2) => Some(GridKind::Simplex),
            (Pattern::Cellular(Metric::Euclidean, Feature::Nearest), 2) => Some(GridKind::Cellular),
            _ => None,
        }
    }

    /// The most that its WGSL twin takes, per call.
    pub fn loop_iterations(self) -> u64 {
        let nested = |side: u64| (1..=self.dimensions as u32).map(|depth| side.pow(depth)).sum::<u64>();
        let search = 2 + nested(3) + nested(5);
        match self.pattern {
            Pattern::Perlin(Aspect::Slope) => 1 << self.dimensions,
            Pattern::Cellular(_, Feature::Smooth) => nested(5),
            Pattern::Cellular(_, Feature::Edge) => 2 * search,
            Pattern::Cellular(_, Feature::Point) => 0,
            Pattern::Cellular(..) => search,
            _ => 0,
        }
    }

    /// The factor and the term that bring what its formula gives into 0..1.
    pub(crate) fn to_unit(self) -> [f32; 2] {
        if matches!(self.pattern, Pattern::Cells | Pattern::Value(_)) {
            self.hash.to_unit()
        } else {
            [1.0, 0.0]
        }
    }
}

impl Pattern {
    /// The lattice cells per feature along each axis. A tiling cell of triangles is √3 times as tall as wide.
    pub fn cells_per_feature(self, dimensions: usize) -> [f32; 3] {
        let is_triangular = matches!(self, Self::Simplex(_)) && dimensions == 2;
        [1.0, if is_triangular { 0.577_350_26 } else { 1.0 }, 1.0]
    }

    /// Coordinates stop here. Where a formula adds a few of them, the sum must still convert to an integer.
    pub(crate) fn farthest_cell(self) -> f32 {
        if matches!(self, Self::Cells | Self::Value(_)) { LAST_CELL } else { (1 << 28) as f32 }
    }

    pub(crate) fn blend(self) -> Blend {
        if let Self::Value(blend) = self { blend } else { Blend::Linear }
    }
}
