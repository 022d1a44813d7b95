//! Where water ends up.

use super::{Grid, Map};

/// The sea is found on a grid of this density, so a pond below sea level is none.
const DENSITY: f32 = 32.0;
/// Land that wraps both ways has no edge, so this share of it is sea at least.
const LEAST_SHARE: f32 = 0.02;
/// Rivers run to a sea that is lower by this share of the relief. The true one then drowns their mouths.
const SHELF: f32 = 0.03;

pub(super) struct Sea {
    pub(super) level: f32,
    /// The level down to which rivers cut.
    pub(super) base: f32,
    /// Over a half where the ground is below that.
    pub(super) deep: Map,
}

impl Sea {
    pub(super) fn new(land: &Map, level: f32) -> Self {
        let (coarse, [lowest, highest]) = (land.resized(land.grid.levels(DENSITY)[0]), land.range());
        let mut heights = coarse.values.clone();
        heights.sort_by(f32::total_cmp);
        let least = heights[(heights.len() as f32 * LEAST_SHARE) as usize];
        let level = if land.grid.wraps == [true; 2] { level.max(least) } else { level };
        let submerged = &heights[..heights.partition_point(|&height| height <= level)];
        let shelf = |&median: &f32| median.max(level - SHELF * (highest - lowest));
        let base = submerged.get(submerged.len() / 2).map(shelf);
        let deep = coarse.map(|height| f32::from(base.is_some_and(|base| height <= base)));
        Self { level, base: base.unwrap_or(lowest), deep }
    }

    /// Lets `deep` spread to all the land next to it that lies at or below a level.
    pub(super) fn spread(&mut self, land: &Map, level: f32) {
        self.deep = self.deep.map(|deep| f32::from(deep > 0.5));
        let mut frontier = Vec::from_iter((0..land.grid.cells()).filter(|&cell| self.deep[cell] == 1.0));
        while let Some(from) = frontier.pop() {
            for cell in land.grid.neighbours(from) {
                if self.deep[cell] == 0.0 && land[cell] <= level {
                    self.deep[cell] = 1.0;
                    frontier.push(cell);
                }
            }
        }
    }

    /// For each cell of a grid that is no finer than its own, whether water leaves there.
    pub(super) fn outlets(&self, grid: Grid) -> Vec<bool> {
        let dry = self.deep.map(|deep| 1.0 - deep).lowest(grid);
        let mut outlets = Vec::from_iter(dry.values.iter().map(|&dry| dry < 0.5));
        grid.edge().for_each(|cell| outlets[cell] = true);
        outlets
    }
}
