//! All the stages of erosion by water, in turn.

use super::drain::{LEAST_SLOPE, fill};
use super::sea::Sea;
use super::{Crumbling, Map, Pace, Stopped, crumble, saturated, sediment, valleys, waters};

/// Below this strength the result fades to the source.
const FULL_EFFECT: f32 = 0.2;
/// How far cliffs crumble, in features.
const RETREAT: f32 = 0.012;
/// `deposit` is a half where it lies this thick, in features.
const THIN_DEPOSIT: f32 = 0.012;
/// `wear` shows the hollows of these widths, in features.
const GULLY_WIDTHS: [f32; 2] = [0.016, 0.06];
/// `flow` goes from 0 to 1 between the rain of these two areas.
const FLOW_AREAS: [f32; 2] = [1e-5, 0.05];

/// Heights and lengths are in units of space.
#[derive(Clone, Copy)]
pub(crate) struct Erosion {
    pub(crate) strength: f32,
    /// The width of a *feature*, which is a large valley.
    pub(crate) scale: f32,
    pub(crate) sediment: f32,
    /// The slope at which scree lies.
    pub(crate) rest: f32,
    pub(crate) sea_level: f32,
    pub(crate) lakes: f32,
    pub(crate) uplift: f32,
    /// The land stays between these heights, if it starts there.
    pub(crate) bounds: [f32; 2],
    pub(crate) seed: u32,
}

pub(crate) struct Land {
    pub(crate) height: Map,
    pub(crate) rain: Map,
    pub(crate) hardness: Map,
}

/// All but the ground and the level are masks.
pub(crate) struct Eroded {
    pub(crate) ground: Map,
    /// Of the lake or sea over each cell, or [`DRY`](super::DRY).
    pub(crate) level: Map,
    pub(crate) flow: Map,
    pub(crate) wear: Map,
    pub(crate) deposit: Map,
}

/// How much of the result counts, from 0 to 1.
pub(crate) fn effect(strength: f32) -> f32 {
    (strength / FULL_EFFECT).clamp(0.0, 1.0)
}

pub(crate) fn erode(land: &Land, erosion: &Erosion, pace: Pace) -> Result<Eroded, Stopped> {
    let (source, effect) = (&land.height, effect(erosion.strength));
    let [lowest, highest] = source.range();
    let [floor, ceiling] = [lowest.min(erosion.bounds[0]), highest.max(erosion.bounds[1])];
    let mut sea = Sea::new(source, erosion.sea_level);

    let mut rock = valleys::cut(land, erosion, &mut sea, pace.part(0.0..0.42))?;
    let excess = (ceiling - sea.base) / (rock.range()[1] - sea.base);
    if excess < 1.0 {
        rock = rock.map(|height| height.min(sea.base + (height - sea.base) * excess));
    }

    let mut ground = sediment::settle(&rock, land, erosion, &sea, pace.part(0.42..0.68))?;
    let sediment = ground.zip(&rock, |ground, rock| ground - rock);
    let wear = wear_mask(&rock, source, erosion.scale);
    drop(rock);

    let crumbling = Crumbling { retreat: RETREAT * erosion.scale * erosion.strength, rest: erosion.rest };
    let scree = crumble(&ground, &land.hardness, crumbling, pace.part(0.68..0.82))?;
    ground = scree.on(&ground).zip(&waters::meanders(&ground, erosion), |ground, bump| ground + bump);
    // Whatever those have dammed silts up, so that the only lakes are those that were asked for.
    fill(&mut ground, &sea.outlets(source.grid), |_| LEAST_SLOPE, pace.part(0.82..0.85))?;

    waters::sink(&mut ground, &sediment, source, &sea, erosion.lakes, pace.part(0.85..0.85))?;
    ground.update(source, |ground, source| source + (ground - source) * effect);
    let waters = waters::flood(ground, &land.rain, erosion, &mut sea, effect, pace.part(0.85..1.0))?;

    let thin = THIN_DEPOSIT * erosion.scale;
    Ok(Eroded {
        ground: waters.ground.map(|height| height.clamp(floor, ceiling)),
        level: waters.level,
        flow: waters.flow.blurred(0.6 * source.grid.cell()).map(flow_mask),
        wear: wear.map(|wear| effect * wear),
        deposit: sediment.zip(&scree.loose, |sediment, scree| effect * saturated((sediment + scree) / thin)),
    })
}

/// Where the rock lies below its surroundings, in so far as the water has changed it.
fn wear_mask(rock: &Map, source: &Map, feature: f32) -> Map {
    let mut depths = Map::filled(rock.grid, 0.0);
    for width in GULLY_WIDTHS.map(|share| (share * feature).max(rock.grid.cell())) {
        let hollows = rock.blurred(width).zip(rock, |around, rock| (around - rock) / width);
        depths.update(&hollows, |sum, hollow| sum + hollow);
    }
    let depths = depths.map(|depth| depth.max(0.0));
    let (typical, least) = (depths.typical().max(f32::MIN_POSITIVE), GULLY_WIDTHS[0] * feature);
    let changes = rock.zip(source, |rock, source| (rock - source).abs()).blurred(least.max(rock.grid.cell()));
    depths.zip(&changes, |depth, change| saturated(2.5 * depth / typical) * saturated(4.0 * change / least))
}

fn flow_mask(area: f32) -> f32 {
    let [least, most] = FLOW_AREAS;
    (libm::logf((area / least).max(1.0)) / libm::logf(most / least)).min(1.0)
}
