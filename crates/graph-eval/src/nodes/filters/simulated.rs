//! From a simulation of land to the ports of its node, at the graph's size.

use crate::filters::{enlarged, shrunk, under};
use crate::node_api::{Baking, Simulated};
use crate::plane::{Plane, Rect};
use crate::terrain::{DRY, effect, open_pits, pit_margin, saturated};

/// Any further from 0, floats could not hold a river's slope.
pub(super) const HIGHEST: f32 = 1000.0;
/// How far a pit's way out may be, in pixels, and as a share of a small image.
const PIT_REACH: f32 = 32.0;
const PIT_REACH_SHARE: f32 = 1.0 / 16.0;
/// Where the land has changed, the source's finer detail is no steeper than this. So a cliff leaves no ghost.
const STEEPEST_DETAIL: f32 = 0.5;

/// The channels of a simulation. Each has the first so many.
#[derive(Clone, Copy)]
pub(super) enum Channel {
    Ground,
    Source,
    /// A mask of what buries the source's detail.
    Cover,
    Wear,
    Flow,
    WaterLevel,
}

/// One port of one node, being baked.
pub(super) struct Ports<'a> {
    baking: &'a Baking<'a>,
    simulated: Simulated<'a>,
}

/// How far [`Ports::drained_ground`] reads.
pub(super) fn drained_reach(baking: &Baking) -> [f32; 2] {
    [pit_margin(pit_reach(baking)) as f32; 2]
}

fn pit_reach(baking: &Baking) -> i32 {
    let most = (baking.density * PIT_REACH_SHARE).min(PIT_REACH);
    ((most * effect(baking.float("strength"))) as i32).max(1)
}

impl<'a> Ports<'a> {
    pub(super) fn new(baking: &'a Baking<'a>) -> Self {
        Self { baking, simulated: baking.simulated.expect("its node has a simulation") }
    }

    pub(super) fn mask(&self, channel: Channel, area: Rect) -> Plane {
        let mut mask = self.resized(channel, area);
        mask.values.iter_mut().for_each(|value| *value = value.clamp(0.0, 1.0));
        mask
    }

    /// With the detail that the `source` has at this size, and the simulation was too coarse for.
    pub(super) fn ground(&self, source: &Plane, depth: f32, area: Rect) -> Plane {
        let ground = self.resized(Channel::Ground, area);
        if !self.is_enlarged() {
            return ground;
        }
        let (smooth, cover) = (self.resized(Channel::Source, area), self.mask(Channel::Cover, area));
        let cell = self.baking.size[1] as f32 / self.simulated.size[1] as f32 / self.baking.density;
        Plane::from_pixels(area, |x, y| {
            let [source, smooth, ground] =
                [source.at(x, y).clamp(-HIGHEST, HIGHEST), smooth.at(x, y), ground.at(x, y)];
            let detail = source - smooth;
            let most = (STEEPEST_DETAIL * cell / depth).max(detail.abs() - (ground - smooth).abs());
            let height = ground + detail.clamp(-most, most) * (1.0 - cover.at(x, y));
            // Cubic curves overshoot, which must not take a height out of 0..1 that was made within it.
            let is_near_range =
                (0.0..=1.0).contains(&source) && (ground.clamp(0.0, 1.0) - ground).abs() < most;
            if is_near_range { height.clamp(0.0, 1.0) } else { height }
        })
    }

    /// As [`ground`](Self::ground), with no pit but those under water.
    pub(super) fn drained_ground(&self, source: &Plane, depth: f32, area: Rect) -> Plane {
        let reach = pit_reach(self.baking);
        let padded = area.grown([pit_margin(reach); 2]);
        open_pits(self.ground(source, depth, padded), &self.water_level(padded), reach)
    }

    /// What lies on the `source`, as a mask that is a half at a thickness of `thin`. Its finer detail pokes through.
    pub(super) fn cover(&self, source: &Plane, thin: f32, area: Rect) -> Plane {
        let cover = self.mask(Channel::Cover, area);
        if !self.is_enlarged() {
            return cover;
        }
        let top = self.resized(Channel::Ground, area);
        Plane::from_pixels(area, |x, y| {
            let thickness = (top.at(x, y) - source.at(x, y)).max(0.0);
            saturated(thickness / thin) * (4.0 * cover.at(x, y)).min(1.0)
        })
    }

    /// The ground, or the water where that is higher.
    pub(super) fn surface(&self, ground: &Plane) -> Plane {
        let level = self.water_level(ground.rect);
        Plane::from_pixels(ground.rect, |x, y| ground.at(x, y).max(level.at(x, y)))
    }

    /// How much of each pixel is under water. `ground` has a pixel more on each side than the area.
    pub(super) fn water(&self, ground: &Plane, area: Rect) -> Plane {
        let level = self.water_level(area);
        Plane::from_pixels(area, |x, y| {
            let across = ground.at(x + 1, y) - ground.at(x - 1, y);
            let down = ground.at(x, y + 1) - ground.at(x, y - 1);
            let rise = (0.5 * (across * across + down * down).sqrt()).max(f32::EPSILON);
            (0.5 + (level.at(x, y) - ground.at(x, y)) / rise).clamp(0.0, 1.0)
        })
    }

    /// That of any lake which touches each pixel. A lake is flat, so nothing is blended.
    fn water_level(&self, area: Rect) -> Plane {
        let (from, to) = (self.simulated.size, self.baking.size);
        let levels = (self.simulated.plane)(Channel::WaterLevel as usize, under(from, to, area));
        // The cells within half a cell of a pixel.
        let touched = |axis: usize, pixel: i32| {
            let cell =
                |edge: i32, halves: i32| (2 * edge * from[axis] + halves * to[axis]).div_euclid(2 * to[axis]);
            cell(pixel, -1)..=cell(pixel + 1, 1)
        };
        let columns = Vec::from_iter(area.columns().map(|x| touched(0, x)));
        Plane::from_rows(area, |y, out| {
            let highest = |x: i32| touched(1, y).map(|y| levels.at(x, y)).fold(DRY, f32::max);
            let (first, row) = (levels.rect.start[0], Vec::from_iter(levels.rect.columns().map(highest)));
            for (out, columns) in out.iter_mut().zip(&columns) {
                *out = columns.clone().map(|x| row[(x - first) as usize]).fold(DRY, f32::max);
            }
        })
    }

    fn is_enlarged(&self) -> bool {
        self.baking.size[0] + self.baking.size[1] > self.simulated.size[0] + self.simulated.size[1]
    }

    fn resized(&self, channel: Channel, area: Rect) -> Plane {
        let (from, to) = (self.simulated.size, self.baking.size);
        let cells = (self.simulated.plane)(channel as usize, under(from, to, area));
        if self.is_enlarged() {
            enlarged(from, to, area, &cells)
        } else {
            shrunk(from, to, area, |x, y| cells.at(x, y))
        }
    }
}
