//! The steps of erosion on their own, for the benchmark to time.

use std::ops::ControlFlow;

use super::sea::Sea;
use super::stream_power::StreamPower;
use super::{Erosion, Grid, Land, Map, Pace, valleys};

/// The finest grid of an erosion, on a square that does not wrap.
pub struct ErosionSteps(StreamPower);

impl ErosionSteps {
    /// Does all that a grid needs before its first step, and also gives the number of steps that it would take.
    /// The heights are in units of the square's side.
    pub fn new(heights: &[f32]) -> (Self, usize) {
        let side = heights.len().isqrt();
        let grid = Grid { size: [side; 2], wraps: [false; 2], density: side as f32 };
        let height = Map::from_cells(grid, |at| heights[at]);
        let land = Land { height, rain: Map::filled(grid, 1.0), hardness: Map::filled(grid, 0.5) };
        let erosion = Erosion {
            strength: 0.5,
            scale: 0.125,
            sediment: 0.5,
            rest: 0.7,
            sea_level: 0.0,
            lakes: 0.0,
            uplift: 1.0,
            bounds: [0.0, 1.0],
            seed: 0,
        };
        let (sea, stage) =
            (Sea { level: 0.0, base: 0.0, deep: Map::filled(grid, 0.0) }, valleys::stage(grid, &erosion));
        let pace = Pace::new(&|_| ControlFlow::Continue(()));
        let rivers = StreamPower::new([&land.height; 2], &land, &erosion, &sea, stage, pace);
        (Self(rivers.expect("nothing stops it")), stage.steps)
    }

    /// Routes the water, gathers it, and cuts the rock.
    pub fn step(&mut self) {
        self.0.step();
    }
}
