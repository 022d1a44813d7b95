//! What a filtered picture is told of its ports, which `filtering` measures.

use std::collections::HashMap;

use crate::node_api::Source;

/// What was measured of each port that a filtered picture reads.
pub(crate) type Measurements = HashMap<Source, Statistics>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Statistics {
    pub(crate) mean: [f32; 4],
    /// Of a Float, about that mean and its `trends`.
    pub(crate) deviation: f32,
    /// The least and the most that a Float was.
    pub(crate) range: [f32; 2],
    pub(crate) trends: Vec<Trend>,
    /// If filtering its node and all upstream would go wrong: the footprint at which it fades as a whole instead.
    pub(crate) unfiltered: Option<f32>,
}

/// How a mean follows a picture that steers its node, as that of spots follows a map of their density.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trend {
    pub(crate) slot: usize,
    /// The picture's own mean.
    pub(crate) about: f32,
    pub(crate) slope: [f32; 4],
}
