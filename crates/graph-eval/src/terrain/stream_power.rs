//! Rivers that cut into rising rock.
//!
//! Each step lowers a cell by its slope times the square root of the water that passes: the *stream power* law, solved
//! implicitly from the outlets up (Braun and Willett, 2013). No cell ends below the one that it drains to, so a step
//! makes no pit, and they need be removed only once on each grid.

use super::drain::{LEAST_SLOPE, above, breach};
use super::erode::{Erosion, Land};
use super::map::Noise;
use super::sea::Sea;
use super::streams::Streams;
use super::{Map, Pace, Stopped};

/// Over all the steps on the first grid, at a strength of 1.
const CUTTING: f32 = 6.0;
const RISING: f32 = 6.0;
/// Each finer grid cuts and rises by its share, to these powers.
const CUTTING_POWER: f32 = 0.7;
const RISING_POWER: f32 = 0.5;
/// Any quicker and the land would overshoot.
const MOST_RISE_A_STEP: f32 = 0.45;
const STEPS_A_RISE: usize = 2;
/// The land rises smoothly over this share of a feature.
const RISE_WIDTH: f32 = 0.56;
/// A river that drains this many squared features cuts twice as fast as the law says, which keeps the valleys low.
const TRUNK_AREA: f32 = 4.0;
/// The share of what is too steep that falls in a step.
const FALLING: f32 = 0.8;
/// How much flaws in the rock lower the slope at which it gives way.
const FLAWS: f32 = 0.6;
/// The slope of the bumps that gullies start from.
const ROUGHNESS: f32 = 0.15;

/// The part that one grid plays.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub(super) steps: usize,
    /// Of what the first grid does.
    pub(super) share: f32,
}

/// The erosion on one grid, as it goes.
pub(super) struct StreamPower {
    pub(super) rock: Map,
    /// What the rock rises towards.
    target: Map,
    outlets: Vec<bool>,
    streams: Streams,
    rain: Map,
    /// The share of its drop that one cell's rain cuts in a step.
    softness: Map,
    /// The drop over one cell at which the rock gives way.
    steepest: Map,
    /// How far each cell rises in a step.
    rise: Map,
    /// The share of what is missing that comes back in a step.
    rise_rate: f32,
    rise_width: f32,
    /// [`TRUNK_AREA`] in cells.
    trunk: f32,
    steps_taken: usize,
}

impl StreamPower {
    /// It starts from the `rock`, with its pits opened. The `source` and the sea are on the same grid.
    pub(super) fn new(
        [rock, source]: [&Map; 2],
        land: &Land,
        erosion: &Erosion,
        sea: &Sea,
        stage: Stage,
        pace: Pace,
    ) -> Result<Self, Stopped> {
        let (grid, outlets) = (rock.grid, sea.outlets(rock.grid));
        let bumps = Map::noise(grid, Noise::Bumps, erosion.seed);
        let mut rock = Map::from_cells(grid, |at| match sea.deep[at] {
            1.0 => sea.base,
            _ => (rock[at] + bumps[at] * ROUGHNESS * grid.cell()).max(sea.base),
        });
        breach(&mut rock, &outlets, sea.base, pace)?;

        // The lower half of the slider is for light erosion, and land that does not rise would be worn flat.
        let strength = erosion.strength * (2.0 * erosion.strength).min(1.0) * (0.1 + 0.9 * erosion.uplift);
        let a_step = |whole: f32, power: f32| whole * libm::powf(stage.share, power) / stage.steps as f32;
        let (cutting, feature) = (a_step(CUTTING * strength, CUTTING_POWER), erosion.scale * grid.density);
        let hardness = land.hardness.resized(grid).map(|hardness| hardness.clamp(0.0, 1.0));
        let flaws = Map::noise(grid, Noise::Flaws, erosion.seed).blurred(0.7 * grid.cell());
        Ok(Self {
            rock,
            target: source.map(|height| height.max(sea.base)),
            outlets,
            streams: Streams::default(),
            rain: land.rain.resized(grid).map(|rain| rain.max(0.0)),
            softness: hardness
                .zip(&flaws, |hardness, flaw| cutting * softness(hardness) * (1.0 + flaw) * (1.0 + flaw)),
            steepest: hardness.zip(&flaws, |hardness, flaw| {
                erosion.rest * steepness(hardness) * (1.0 - FLAWS * flaw) * grid.cell()
            }),
            rise: Map::filled(grid, 0.0),
            rise_rate: a_step(RISING, RISING_POWER).min(MOST_RISE_A_STEP) * erosion.uplift,
            rise_width: RISE_WIDTH * erosion.scale,
            trunk: TRUNK_AREA * feature * feature,
            steps_taken: 0,
        })
    }

    pub(super) fn step(&mut self) {
        if self.steps_taken.is_multiple_of(STEPS_A_RISE) && self.rise_rate > 0.0 {
            let missing = self.target.zip(&self.rock, |target, rock| target - rock);
            self.rise = missing.blurred(self.rise_width).map(|missing| missing.max(0.0) * self.rise_rate);
        }
        self.steps_taken += 1;
        self.streams.route(&self.rock, &self.outlets);

        let (mut power, per_trunk) = (self.rain.clone(), self.trunk.recip());
        self.streams.gather(&mut power);
        power.update(&self.softness, |water, softness| softness * water.sqrt() * (1.0 + water * per_trunk));

        let (rock, least_drop) = (&mut self.rock, LEAST_SLOPE * self.target.grid.cell());
        for (at, link) in self.streams.downstream().rev() {
            let (below, length) = (link.below(rock), link.length());
            // Diagonal gullies lie closer together, and would be the most common if they cut as fast.
            let power = power[at] * (1.5 - 0.5 * length);
            let drop = (rock[at] + self.rise[at] - below) * (length / (length + power));
            let drop = drop.min(drop + FALLING * (self.steepest[at] * length - drop));
            rock[at] = above(below, drop.max(least_drop * length));
        }
    }
}

/// How many times faster than ordinary rock it is cut: from 5 at a hardness of 0, down to a 25th at 1.
fn softness(hardness: f32) -> f32 {
    let root = 2.2 - hardness * (2.8 - 0.8 * hardness);
    root * root
}

/// How many times steeper than scree it can stand: from 1, through 1.06, up to 5.
fn steepness(hardness: f32) -> f32 {
    let cubed = hardness * hardness * hardness;
    1.0 + 4.0 * cubed * cubed
}
