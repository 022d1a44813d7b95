//! Cuts the large valleys on a coarse grid, and then ever smaller ones on finer grids.

use super::erode::{Erosion, Land};
use super::map::Noise;
use super::sea::Sea;
use super::stream_power::{Stage, StreamPower};
use super::{Grid, Map, Pace, Stopped};

const COARSEST_DENSITY: f32 = 32.0;
const STEPS_AT_COARSEST: f32 = 30.0;
const FEWEST_STEPS: usize = 5;
/// A grid counts in full if a feature is this many cells wide, and not at all at half as many.
const CELLS_A_FEATURE: f32 = 4.0;
/// Each grid's valleys are bent on the way to the next, which hides its directions. These are in its cells.
const BEND: f32 = 2.7;
const BEND_LENGTH: f32 = 3.0;
/// The finest grid is bent by this share of that.
const LAST_BEND: f32 = 0.7;
/// Worn rock has still this share of its own finer detail.
const LEAST_DETAIL: f32 = 0.8;
/// Any more and a sea of one cell would vanish.
const EBB: f32 = 0.15;

/// Gives the rock, and leaves the `sea` on the grid of the land.
pub(super) fn cut(land: &Land, erosion: &Erosion, sea: &mut Sea, pace: Pace) -> Result<Map, Stopped> {
    let grids = land.height.grid.levels(COARSEST_DENSITY);
    let mut source = land.height.resized(grids[0]);
    let mut rock = source.clone();
    for (index, pace) in pace.split(grids.iter().map(|&grid| grid.cells() * steps(grid))).enumerate() {
        let (grid, feature) = (grids[index], erosion.scale * grids[index].density);
        let weight = (2.0 * feature / CELLS_A_FEATURE - 1.0).clamp(0.0, 1.0);
        sea.spread(&rock, sea.base);
        if weight > 0.0 {
            // The first grid lays out the whole network, however large its features are.
            let stage =
                if index == 0 { Stage { share: 1.0, ..stage(grid, erosion) } } else { stage(grid, erosion) };
            let mut rivers =
                StreamPower::new([&rock, &source], land, erosion, sea, stage, pace.part(0.0..0.4))?;
            for step in 0..stage.steps {
                pace.part(0.4..1.0).reached(step, stage.steps)?;
                rivers.step();
            }
            for at in (0..grid.cells()).filter(|&at| sea.deep[at] == 0.0) {
                rock[at] += (rivers.rock[at] - rock[at]) * weight;
            }
        }
        if let Some(&finer) = grids.get(index + 1) {
            let change = rock.zip(&source, |rock, source| rock - source);
            let bends = bends(grid, finer, erosion.seed);
            let [change, bent_sea] = Map::warped([&change, &sea.deep], &bends);
            let finer_source = land.height.resized(finer);
            rock = changed(&finer_source, &source, &change);
            // The sea also draws back a little, and so finds the finer coast.
            sea.deep = sea.deep.resized(finer).zip(&bent_sea, |own, bent| own + (bent - own) * weight - EBB);
            source = finer_source;
        }
    }
    rock = bent(&rock, &source, erosion.seed);
    // What was done to the coast has been bent onto the sea's floor.
    for cell in (0..source.grid.cells()).filter(|&cell| sea.deep[cell] == 1.0) {
        rock[cell] = source[cell].min(sea.base);
    }
    Ok(rock)
}

pub(super) fn stage(grid: Grid, erosion: &Erosion) -> Stage {
    Stage { steps: steps(grid), share: (CELLS_A_FEATURE / (erosion.scale * grid.density)).min(1.0) }
}

fn steps(grid: Grid) -> usize {
    ((STEPS_AT_COARSEST * (COARSEST_DENSITY / grid.density).sqrt().min(1.0)) as usize).max(FEWEST_STEPS)
}

/// How far to bend each place of the `finer` grid, along x and y.
fn bends(grid: Grid, finer: Grid, seed: u32) -> [Map; 2] {
    let knots = grid.coarsened(grid.density / BEND_LENGTH);
    [Noise::BendsAcross, Noise::BendsDown]
        .map(|noise| Map::noise(knots, noise, seed).map(|bend| bend * BEND).smoothly_resized(finer))
}

/// Hides the directions of the finest grid too. No step follows to mend the slopes, so the rock is bent whole.
fn bent(rock: &Map, source: &Map, seed: u32) -> Map {
    let grid = rock.grid;
    let changes = rock
        .zip(source, |rock, source| (rock - source).abs() * grid.density)
        .blurred(BEND_LENGTH * grid.cell());
    let bends = bends(grid.coarsened(grid.density / 2.0), grid, !seed)
        .map(|bends| bends.zip(&changes, |bend, change| bend * LAST_BEND * change.min(1.0)));
    let [rock] = Map::warped([rock], &bends);
    rock
}

/// The finer source, with the `change` that a coarser grid made. Only that was bent, so the source keeps its place.
fn changed(finer_source: &Map, source: &Map, change: &Map) -> Map {
    let smooth = source.resized(change.grid);
    Map::from_cells(change.grid, |at| {
        let lost = (1.0 - LEAST_DETAIL) * change[at].abs() / (change[at].abs() + source.grid.cell());
        finer_source[at] + change[at] - lost * (finer_source[at] - smooth[at])
    })
}
