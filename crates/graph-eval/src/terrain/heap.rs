//! Loose stuff that slides until it lies at its angle of rest. None of it is lost.

use super::streams::Streams;
use super::{Map, Pace, Stopped};

const COARSEST_DENSITY: f32 = 32.0;
const PORTIONS_AT_COARSEST: f32 = 32.0;
/// After each portion.
const STEPS: usize = 16;
/// A face holds nothing once it is steeper than the angle of rest by this share.
const SHEDDING_MARGIN: f32 = 0.25;
/// The share of a drop that can move in a step, and stay stable.
const RATE: f32 = 0.22;
const MOST_CREEP: f32 = 0.3;
/// In cells. A heap is large if it is this thick on average over that width.
const LARGE_HEAP: f32 = 1.0;
const HEAP_WIDTH: f32 = 2.0;

#[derive(Clone, Copy)]
pub(super) struct Loose {
    /// The steepest slope at which it lies.
    pub(super) rest: f32,
    /// Over this length it evens out on gentler ones too.
    pub(super) drift: f32,
}

impl Loose {
    /// How thick it lies in the end.
    pub(super) fn settle(self, ground: &Map, mut fallen: Map, pace: Pace) -> Result<Map, Stopped> {
        let (grid, mut loose) = (ground.grid, Map::filled(ground.grid, 0.0));
        if let [.., coarser, _] = grid.levels(COARSEST_DENSITY)[..] {
            let large = self.bound_for_large_heaps(ground, &fallen);
            if large.range()[1] > 0.0 {
                let coarse_ground = ground.averaged(coarser);
                let heaps = self.settle(&coarse_ground, large.averaged(coarser), pace.part(0.0..0.3))?;
                loose = refined(&heaps, &coarse_ground, ground);
                fallen.update(&large, |all, large| all - large);
            }
        }
        // A heap must grow as it is fed, or it would pile up at the foot and leave a moat behind it.
        let portions = ((PORTIONS_AT_COARSEST * COARSEST_DENSITY / grid.density) as usize)
            .clamp(1, PORTIONS_AT_COARSEST as usize);
        let drift = self.drift * grid.density;
        let creep = (drift * drift / (2.0 * RATE * (portions * STEPS) as f32)).min(MOST_CREEP);
        for portion in 0..portions {
            let mut part = fallen.map(|fallen| fallen / portions as f32);
            Faces::new(&ground.zip(&loose, |ground, loose| ground + loose), self.rest).tumble(&mut part);
            loose.update(&part, |loose, part| loose + part);
            for index in 0..STEPS {
                pace.part(0.3..1.0).reached(portion * STEPS + index, portions * STEPS)?;
                loose = step(ground, &loose, self.rest * grid.cell(), creep);
            }
        }
        Ok(loose)
    }

    /// The part of what has fallen that will end in heaps too wide for this grid's steps to spread.
    fn bound_for_large_heaps(self, ground: &Map, fallen: &Map) -> Map {
        let (faces, mut landed, cell) = (Faces::new(ground, self.rest), fallen.clone(), ground.grid.cell());
        faces.tumble(&mut landed);
        let large = LARGE_HEAP * self.rest * cell;
        let mut shares = landed.blurred(HEAP_WIDTH * cell).map(|size| 1.0 - large / size.max(large));
        for (at, link) in faces.streams.downstream().rev() {
            shares[at] += (link.below(&shares) - shares[at]) * faces.sheds[at];
        }
        fallen.zip(&shares, |fallen, share| fallen * share)
    }
}

/// `rest` is a drop over one cell, and a share `creep` of any gentler one moves too.
fn step(ground: &Map, loose: &Map, rest: f32, creep: f32) -> Map {
    let (grid, surface) = (ground.grid, ground.zip(loose, |ground, loose| ground + loose));
    let width = grid.size[0];
    // From one cell to the next, given what each has, and the drops along and across that way.
    let flow = |[from, to]: [f32; 2], along: f32, across: f32| {
        let drop = (along * along + across * across).sqrt() + f32::MIN_POSITIVE;
        let excess = (drop - rest).max(drop * creep);
        along / drop * (RATE * excess).min(0.25 * if along > 0.0 { from } else { to })
    };
    let rightwards = Map::from_rows(grid, |y, out| {
        let [above, row, below] = [-1, 0, 1].map(|step| surface.shifted_row(y as isize + step, 0, 1));
        let has = loose.shifted_row(y as isize, 0, 1);
        let [above, row, below, has] = [&above, &row, &below, &has].map(|cells| &cells[..=width]);
        for (x, out) in out[..width].iter_mut().enumerate() {
            let across = (above[x] + above[x + 1]) - (below[x] + below[x + 1]);
            *out = flow([has[x], has[x + 1]], row[x] - row[x + 1], across / 4.0);
        }
    });
    let downwards = Map::from_rows(grid, |y, out| {
        let [row, below] = [0, 1].map(|step| surface.shifted_row(y as isize + step, -1, 2));
        let [row, below] = [&row, &below].map(|cells| &cells[..width + 2]);
        let [has, next] = [0, 1].map(|step| &loose.row(grid.fold(1, y as isize + step))[..width]);
        for (x, out) in out[..width].iter_mut().enumerate() {
            let across = (row[x] + below[x]) - (row[x + 2] + below[x + 2]);
            *out = flow([has[x], next[x]], row[x + 1] - below[x + 1], across / 4.0);
        }
    });
    // Nothing crosses an edge, where a cell is its own neighbour and so there is no drop.
    Map::from_rows(grid, |y, out| {
        let mut across = rightwards.shifted_row(y as isize, -1, 1);
        across[0] = rightwards.row(y)[width - 1];
        let [up, down] = [(y + grid.size[1] - 1) % grid.size[1], y].map(|y| &downwards.row(y)[..width]);
        let (has, across) = (&loose.row(y)[..width], &across[..=width]);
        for (x, out) in out[..width].iter_mut().enumerate() {
            *out = (has[x] + (across[x] - across[x + 1]) + (up[x] - down[x])).max(0.0);
        }
    })
}

/// Heaps with the same surface on finer ground, and the same volume in each neighbourhood.
fn refined(heaps: &Map, ground: &Map, finer_ground: &Map) -> Map {
    let (grid, wanted) = (finer_ground.grid, heaps.smoothly_resized(finer_ground.grid));
    let surface = ground.zip(heaps, |ground, heap| ground + heap).resized(grid);
    let shape = Map::from_cells(grid, |at| {
        (surface[at] - finer_ground[at]).clamp(0.0, 2.0 * wanted[at]) + 1e-3 * wanted[at]
    });
    let width = HEAP_WIDTH * ground.grid.cell();
    // Each cell hands out what it should have among those around it, by their shape.
    let claims = wanted.zip(&shape.blurred(width), |wanted, shape| wanted / shape.max(f32::MIN_POSITIVE));
    shape.zip(&claims.blurred(width), |shape, claim| shape * claim)
}

/// The ways down the faces that are too steep to hold anything.
struct Faces {
    streams: Streams,
    /// The share that each cell passes on.
    sheds: Map,
}

impl Faces {
    fn new(surface: &Map, rest: f32) -> Self {
        let streams = Streams::new(surface, &vec![false; surface.grid.cells()]);
        let mut sheds = Map::filled(surface.grid, 0.0);
        for (at, link) in streams.downstream() {
            let slope = (surface[at] - link.below(surface)) * surface.grid.density / link.length();
            sheds[at] = ((slope / rest - 1.0) / SHEDDING_MARGIN).clamp(0.0, 1.0);
        }
        Self { streams, sheds }
    }

    fn tumble(&self, loose: &mut Map) {
        for (at, link) in self.streams.downstream() {
            let moving = loose[at] * self.sheds[at];
            loose[at] -= moving;
            link.pour(moving, loose);
        }
    }
}
