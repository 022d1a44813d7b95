//! The graph on the CPU: the ground that the ball rolls on, from the Rust export.

use bevy::prelude::*;

use crate::export::{TerrainParams, TerrainSampler};

/// The side of the graph's unit square, in metres. Its middle is at the origin, and its top is towards -z.
pub const SIDE: f32 = 100.0;

/// The terrain as it is now. Replace it, and the material follows.
#[derive(Resource)]
pub struct Ground {
    params: TerrainParams,
    sampler: TerrainSampler,
}

impl Ground {
    /// Compiles the graph for these Params, and fails if one is not finite.
    pub fn new(params: TerrainParams) -> Result<Self, graph_eval::Error> {
        Ok(Self { params, sampler: TerrainSampler::new(&params)? })
    }

    pub fn params(&self) -> TerrainParams {
        self.params
    }

    /// The world's y at this x and z.
    pub fn height(&self, place: Vec2) -> f32 {
        let position = place / SIDE + 0.5;
        SIDE * self.sampler.height([position.x, position.y, 0.0], 0.0)
    }

    /// Measured from `height`, since the graph's own normal has bumps that are only for the light.
    pub fn normal(&self, place: Vec2) -> Vec3 {
        const STEP: f32 = 0.1;
        let fall = |axis: Vec2| self.height(place - STEP * axis) - self.height(place + STEP * axis);
        Vec3::new(fall(Vec2::X), 2.0 * STEP, fall(Vec2::Y)).normalize()
    }
}

impl Default for Ground {
    fn default() -> Self {
        Self::new(TerrainParams::default()).expect("the graph's own Params are finite")
    }
}
