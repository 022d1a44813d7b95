//! What rivers carry, and where they leave it.
//!
//! Valleys are first filled flat, by as much as has come off the slopes upstream. Then each *sweep* follows water and
//! its load from the highest cell down. Water is shared among all lower neighbours, and carries more the steeper and
//! the deeper it is. So it drops its load where a gully opens out, and builds a fan.

use super::drain::{LEAST_SLOPE, above, fill};
use super::erode::{Erosion, Land};
use super::map::cell_of;
use super::sea::Sea;
use super::streams::Streams;
use super::{Grid, Map, Pace, Stopped};

const COARSEST_DENSITY: f32 = 128.0;
/// On a finer grid too little would settle to be seen.
const FINEST_DENSITY: f32 = 512.0;
const SWEEPS_AT_COARSEST: f32 = 48.0;
/// Each grid settles this share of what the one before did.
const FINER_SHARE: f32 = 0.3;
/// How thick the floor of a large valley is, and the coat that the sweeps wash off the slopes. They are shares of the
/// relief of a feature, at a `sediment` of 1.
const FLOOR: f32 = 0.3;
const LOAD: f32 = 0.08;
/// A valley that drains this many squared features gets half of that floor.
const FLOOR_AREA: f32 = 0.13;
/// The steepest floor and the slope of a fan, as shares of the typical slope.
const STEEPEST_FLOOR: f32 = 0.2;
const FAN_SLOPE: f32 = 0.17;
/// In a sweep, sediment is piled at most this many cells higher than where it comes from.
const HIGHEST_DAM: f32 = 0.02;
/// For each of [`Grid::neighbours`], its width over its distance.
const CONDUCTANCES: [f32; 8] = [0.5, 0.25, 0.5, 0.25, 0.5, 0.25, 0.5, 0.25];

/// The ground, which is the rock with its sediment.
pub(super) fn settle(
    rock: &Map,
    land: &Land,
    erosion: &Erosion,
    sea: &Sea,
    pace: Pace,
) -> Result<Map, Stopped> {
    let slopes = rock.slopes().map(|slope| slope.min(erosion.rest));
    let slope = slopes.typical().max(LEAST_SLOPE);
    let yields = slopes.zip(&land.rain, |own, rain| own / slope * rain.clamp(0.0, 1.0));
    let grids = rock.grid.coarsened(FINEST_DENSITY).levels(COARSEST_DENSITY);
    let paces = pace.split(grids.iter().map(|&grid| grid.cells() * sweeps(grid)));
    let (mut relief, mut feature) = (erosion.sediment * slope * erosion.scale, erosion.scale);
    let mut coarser: Option<[Map; 2]> = None;
    for (&grid, pace) in grids.iter().zip(paces) {
        let bed = Bed {
            rock: rock.lowest(grid).map(|rock| rock.max(sea.base)),
            outlets: sea.outlets(grid),
            yields: yields.resized(grid).map(|amount| amount.max(0.0)),
            slope,
        };
        let mut ground =
            coarser.map_or_else(|| bed.rock.clone(), |[rock, ground]| refined(&rock, &ground, &bed.rock));
        fill(&mut ground, &bed.outlets, |_| LEAST_SLOPE, pace.part(0.0..0.3))?;
        bed.lay_floors(&mut ground, FLOOR * relief, FLOOR_AREA * feature * feature);
        let mut order = Vec::from_iter((0..grid.cells() as u64).filter(|&cell| !bed.outlets[cell as usize]));
        for sweep in 0..sweeps(grid) {
            pace.part(0.3..1.0).reached(sweep, sweeps(grid))?;
            bed.sweep(&mut ground, &mut order, LOAD * relief / sweeps(grid) as f32, erosion.scale);
        }
        (relief, feature, coarser) = (relief * FINER_SHARE, feature / 2.0, Some([bed.rock, ground]));
    }
    let [bed, ground] = coarser.expect("there is a grid");
    Ok(refined(&bed, &ground, rock))
}

fn sweeps(grid: Grid) -> usize {
    let coarseness = (COARSEST_DENSITY / grid.density).min(1.0);
    (SWEEPS_AT_COARSEST * coarseness * coarseness) as usize
}

/// Finer rock under the same sediment. Where there was none, its gullies stay open.
fn refined(rock: &Map, ground: &Map, finer_rock: &Map) -> Map {
    let (grid, thin) = (finer_rock.grid, 0.1 * rock.grid.cell());
    let cover = ground.zip(rock, |ground, rock| ((ground - rock) / thin).min(1.0)).smoothly_resized(grid);
    let ground = ground.resized(grid);
    Map::from_cells(grid, |at| {
        finer_rock[at] + (ground[at] - finer_rock[at]).max(0.0) * (2.0 * cover[at]).min(1.0)
    })
}

/// What sediment settles on.
struct Bed {
    rock: Map,
    outlets: Vec<bool>,
    /// How much comes off each cell, where a typical slope gives 1.
    yields: Map,
    slope: f32,
}

impl Bed {
    fn lay_floors(&self, ground: &mut Map, thickness: f32, half_area: f32) {
        let (streams, cell) = (Streams::new(ground, &self.outlets), ground.grid.cell());
        let steepest = STEEPEST_FLOOR * self.slope * cell;
        let mut areas = self.yields.map(|amount| amount * cell * cell);
        streams.gather(&mut areas);
        for (at, link) in streams.downstream().rev() {
            let (below, length) = (link.below(ground), link.length());
            let raised = ground[at] + thickness * areas[at] / (areas[at] + half_area);
            let least = above(below, LEAST_SLOPE * cell * length);
            ground[at] = raised.min(below + steepest * length).max(ground[at]).max(least);
        }
    }

    /// `order` has the cells but the outlets, and is kept between sweeps because it changes little.
    fn sweep(&self, ground: &mut Map, order: &mut [u64], coat: f32, feature: f32) {
        let grid = ground.grid;
        order.iter_mut().for_each(|rank| *rank = ground.rank(cell_of(*rank)));
        order.sort_unstable();
        let fan_drop = FAN_SLOPE * self.slope * grid.cell();
        let per_feature = grid.cell() / feature;
        let mut carried = Vec::from_iter(self.yields.values.iter().map(|&amount| Carried {
            water: 1.0,
            load: amount * coat,
            ceiling: f32::MAX,
            next: 0,
        }));
        for at in order.iter().rev().map(|&rank| cell_of(rank)) {
            let (neighbours, here, height) = (grid.neighbours(at), carried[at], ground[at]);
            let around: [f32; 8] = std::array::from_fn(|side| ground[neighbours[side]] - height);
            // Deep water carries its load on a gentler slope.
            let capacity =
                0.5 * coat * here.water * (here.water * per_feature).sqrt().sqrt().sqrt() / fan_drop;
            let lowest =
                (1..8).fold(0, |lowest, side| if around[side] < around[lowest] { side } else { lowest });
            let is_swept_bare = height == self.rock[at] && capacity * sum(pulls(&around, 0.0)) >= here.load;
            if !is_swept_bare {
                let laid = balance(&around, here.load, capacity).min((here.ceiling - height).max(0.0));
                ground[at] = (height + laid).max(self.rock[at]).max(above(height + around[lowest], 0.0));
            }

            let laid = ground[at] - height;
            let pulls = pulls(&around, laid);
            let total = sum(pulls).max(1e-20);
            let (water, load) = (here.water / total, (here.load - laid).max(0.0) / total);
            for (cell, pull) in neighbours.into_iter().zip(pulls) {
                carried[cell].water += water * pull;
                carried[cell].load += load * pull;
            }
            carried[at].next = neighbours[lowest] as u32;
            let next = &mut carried[neighbours[lowest]];
            next.ceiling = next.ceiling.min(ground[at] + HIGHEST_DAM * grid.cell());
        }
        // A fan that dams a valley fills it up behind.
        for at in order.iter().map(|&rank| cell_of(rank)) {
            ground[at] = ground[at].max(above(ground[carried[at].next as usize], LEAST_SLOPE * grid.cell()));
        }
    }
}

/// What reaches a cell in a sweep.
#[derive(Clone, Copy)]
struct Carried {
    water: f32,
    load: f32,
    /// The highest that it may be piled.
    ceiling: f32,
    /// Its lowest neighbour.
    next: u32,
}

/// The rise of a cell at which it passes on the rest of its `load`. `around` are its neighbours' heights above it.
#[inline(always)]
fn balance(around: &[f32; 8], load: f32, capacity: f32) -> f32 {
    // Newton's method, on a function of straight pieces.
    (0..3).fold(load, |rise, _| {
        let open: [f32; 8] =
            std::array::from_fn(|side| if around[side] < rise { CONDUCTANCES[side] } else { 0.0 });
        let pull = sum(std::array::from_fn(|side| open[side] * around[side]));
        (load + capacity * pull) / (1.0 + capacity * sum(open))
    })
}

/// How strongly each neighbour draws the water of a cell that has risen so far.
#[inline(always)]
fn pulls(around: &[f32; 8], rise: f32) -> [f32; 8] {
    std::array::from_fn(
        |side| if rise > around[side] { (rise - around[side]) * CONDUCTANCES[side] } else { 0.0 },
    )
}

/// In pairs, so that the additions need not wait for each other.
#[inline(always)]
fn sum(terms: [f32; 8]) -> f32 {
    ((terms[0] + terms[4]) + (terms[2] + terms[6])) + ((terms[1] + terms[5]) + (terms[3] + terms[7]))
}
