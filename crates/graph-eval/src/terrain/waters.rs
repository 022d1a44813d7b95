//! Lakes, the sea, and the beds of the rivers between them.

use super::drain::{LEAST_SLOPE, above, fill};
use super::erode::Erosion;
use super::map::Noise;
use super::sea::Sea;
use super::streams::Streams;
use super::{Map, Pace, Stopped, saturated};

/// The water's level where there is none.
pub(crate) const DRY: f32 = -1e30;

/// The density of the grid on which basins are found.
const BASIN_DENSITY: f32 = 32.0;
/// At `lakes` of 1, the land sinks by this share of the depth that its basins had.
const SINKING: f32 = 0.1;
/// Where it sinks by this share of a typical basin's depth, half of the sediment goes too.
const SCOURING: f32 = 0.05;
/// Silt fills hollows to this share of a feature, so that puddles vanish.
const SILT: f32 = 0.004;
/// The densities of the bumps that rivers wind between, and their slope as a share of the plain's.
const MEANDERS: [f32; 2] = [32.0, 96.0];
const MEANDER_SLOPE: f32 = 1.1;
/// Steeper land is no plain, and gets no higher bumps.
const STEEPEST_PLAIN: f32 = 0.15;
const CHANNEL_STEPS: usize = 3;
/// The depth of a large river's bed, in features.
const CHANNEL_DEPTH: f32 = 0.004;
/// The water from this many squared features cuts half of that, and keeps to one bed.
const CHANNEL_AREA: f32 = 0.03;
/// Water must cross a lake too, but more than this share of the least slope would raise a wall round its far end.
const LAKE_SLOPE: f32 = 0.002;
/// In cells.
const BANK_WIDTH: f32 = 0.9;

pub(super) struct Waters {
    /// With the beds of rivers, lakes and the sea.
    pub(super) ground: Map,
    /// Of the lake or sea over each cell, or [`DRY`].
    pub(super) level: Map,
    /// The area whose rain passes each cell.
    pub(super) flow: Map,
}

/// Lowers the ground where the `source` had basins. Sediment goes first, so shores follow the rock.
pub(super) fn sink(
    ground: &mut Map,
    sediment: &Map,
    source: &Map,
    sea: &Sea,
    lakes: f32,
    pace: Pace,
) -> Result<(), Stopped> {
    let source = source.resized(source.grid.coarsened(BASIN_DENSITY));
    let mut filled = source.clone();
    fill(&mut filled, &sea.outlets(source.grid), |_| 0.0, pace)?;
    let basins = filled.zip(&source, |filled, source| filled - source).blurred(source.grid.cell());
    let sinking = SINKING * lakes;
    let half = (SCOURING * basins.typical()).max(f32::MIN_POSITIVE);
    for (at, basin) in basins.smoothly_resized(ground.grid).values.into_iter().enumerate() {
        let depth = basin * sinking;
        ground[at] -= depth + sediment[at] * depth / (depth + half);
    }
    Ok(())
}

/// `effect` scales all that it changes.
pub(super) fn flood(
    bed: Map,
    rain: &Map,
    erosion: &Erosion,
    sea: &mut Sea,
    effect: f32,
    pace: Pace,
) -> Result<Waters, Stopped> {
    let (grid, feature) = (bed.grid, erosion.scale);
    sea.deep.update(&bed, |deep, bed| if bed <= sea.level { deep } else { 0.0 });
    sea.spread(&bed, sea.level);
    let outlets = sea.outlets(grid);
    let mut level = bed.zip(&sea.deep, |bed, deep| if deep == 1.0 { bed.max(sea.level) } else { bed });
    fill(&mut level, &outlets, |_| 0.0, pace.part(0.0..0.2))?;
    let mut surface = level.clone();
    let silted = bed.zip(&sea.deep, |bed, deep| bed + SILT * feature * effect * (1.0 - deep));
    level.update(&silted, |level, silted| if silted < level { level } else { DRY });

    let dryness = level.map(|level| if level == DRY { effect } else { 0.0 });
    let rivers = Rivers { rain, outlets: &outlets, dryness: &dryness, erosion };
    let flow = rivers.cut(&mut surface, pace.part(0.2..1.0))?;
    let ground = Map::from_cells(grid, |at| if level[at] == DRY { surface[at] } else { silted[at] });
    Ok(Waters { ground, level, flow })
}

/// Bumps that are about as steep as a plain, and so turn its rivers.
pub(super) fn meanders(ground: &Map, erosion: &Erosion) -> Map {
    let grid = ground.grid;
    let mut bumps = Map::filled(grid, 0.0);
    for density in MEANDERS {
        let noise = Map::noise(grid.coarsened(density), Noise::Meanders, erosion.seed).smoothly_resized(grid);
        bumps.update(&noise, |sum, bump| sum + bump * MEANDER_SLOPE / density);
    }
    let slopes = ground.slopes().map(|slope| slope.min(STEEPEST_PLAIN) + 2.0 * LEAST_SLOPE);
    bumps.zip(&slopes.blurred(0.4 / MEANDERS[1]), |bump, slope| bump * slope)
}

struct Rivers<'a> {
    rain: &'a Map,
    outlets: &'a [bool],
    /// How much each cell may be changed. It is 0 under water.
    dryness: &'a Map,
    erosion: &'a Erosion,
}

impl Rivers<'_> {
    /// Cuts their beds into the `surface` of land and lakes, and gives their flow.
    fn cut(&self, surface: &mut Map, pace: Pace) -> Result<Map, Stopped> {
        let least_slope = |at: usize| LEAST_SLOPE * self.dryness[at].max(LAKE_SLOPE);
        fill(surface, self.outlets, least_slope, pace.part(0.0..0.2))?;
        let (grid, banks, feature) = (surface.grid, surface.clone(), self.erosion.scale);
        let (cell, half) = (grid.cell(), CHANNEL_AREA * feature * feature);
        // A river that keeps to one cell picks it by chance, and so holds its direction on the whole.
        let chances = Map::noise(grid, Noise::Turns, self.erosion.seed);
        let (mut streams, mut flow) = (Streams::default(), Map::filled(grid, 0.0));
        for step in 0..CHANNEL_STEPS {
            pace.part(0.2..0.8).reached(step, CHANNEL_STEPS)?;
            streams.route(surface, self.outlets);
            flow.update(self.rain, |_, rain| rain * cell * cell);
            for (at, link) in streams.downstream() {
                link.narrowed(0.5 + 0.49 * chances[at], flow[at] / half).pour(flow[at], &mut flow);
            }
            for (at, link) in streams.downstream().rev() {
                let depth = CHANNEL_DEPTH * feature * self.dryness[at] * saturated(flow[at] / half);
                let least = above(link.below(surface), least_slope(at) * cell * link.length());
                surface[at] = (banks[at] - depth).min(surface[at]).max(least);
            }
        }
        // A bed of one cell would show its steps when enlarged.
        let cuts = banks.zip(surface, |bank, bed| bank - bed).blurred(BANK_WIDTH * cell);
        *surface = banks.zip(&cuts, |bank, cut| bank - 2.0 * cut);
        fill(surface, self.outlets, least_slope, pace.part(0.8..1.0))?;
        Ok(flow)
    }
}
