//! The lattice points under a strip of value noise or Perlin noise, each hashed and blended along z once.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::batch::{SCRATCH, Scratch};
use crate::block::{BLOCK, Block};
use crate::draw::with_draw;
use crate::field::{Draw, Field};
use crate::hash::Hasher;
use crate::kernel::Pattern;
use crate::lanes::{WIDEST, lerp};
use crate::lattice::wrap;
use crate::layer::Layer;
use crate::points::perlin;
use crate::runs::Runs;

/// Room for a line in which no two columns share a point.
const ROOM: usize = 2 * BLOCK;
/// The batches whose planes are kept for the next slice of a volume.
const MOST_KEPT: usize = 16;

/// For each component, the points of a batch of lines, end to end.
type Points = [[f32; ROOM + WIDEST]; 3];

/// The lattice points along x at one y, and between two z.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    /// The row that first needs it.
    pub(super) row: usize,
    pub(super) y: i32,
    pub(super) z: [i32; 2],
    pub(super) depth: f32,
}

/// A batch of lines at one whole z.
#[derive(Default)]
struct Plane {
    z: i32,
    ys: Vec<i32>,
    points: Option<Box<Points>>,
}

pub(super) struct Corners {
    /// Of columns that share a cell.
    pub(super) runs: Runs,
    /// The left point of each run, and `gap` places on, its right one.
    xs: Vec<i32>,
    gap: usize,
    stride: usize,
    /// The lines that are drawn. Several are at once, since a short one alone would only wait for its hashes.
    batch: Range<usize>,
    batches_drawn: usize,
    /// In 3D, the near and far plane of each batch.
    planes: [[Plane; 2]; MOST_KEPT],
    pub(super) points: Points,
}

impl Corners {
    pub(super) fn blank() -> Self {
        let (xs, planes) = Default::default();
        Self {
            runs: Runs::NONE,
            xs,
            gap: 0,
            stride: 0,
            batch: 0..0,
            batches_drawn: 0,
            planes,
            points: [[0.0; _]; 3],
        }
    }

    pub(super) fn set_columns(&mut self, level: Level, layer: &Layer, cells: &Block<f32>, width: usize) {
        SCRATCH.with_borrow_mut(|scratch| {
            let Scratch { run_cells, points: [points, _], .. } = &mut **scratch;
            self.runs.find(level, std::slice::from_ref(cells), width, run_cells);
            wrap(level, layer.axes[0].period, &run_cells[0], self.runs.count, points);
            let [lefts, rights] = points.each_ref().map(|points| &points.0[..self.runs.count]);
            // Where each cell follows the last, neighbours share a point.
            self.gap = if lefts[1..] == rights[..rights.len() - 1] { 1 } else { lefts.len() };
            self.stride = self.gap + rights.len();
            self.xs.clear();
            [&lefts[..self.gap], rights, &[0; WIDEST]].into_iter().for_each(|xs| self.xs.extend(xs));
        });
        self.planes.as_flattened_mut().iter_mut().for_each(|plane| plane.ys.clear());
    }

    pub(super) fn start_lines(&mut self) {
        (self.batch, self.batches_drawn) = (0..0, 0);
    }

    /// Readies the line at `index`, and says where in `points` its left and its right points start.
    #[inline(always)]
    pub(super) fn reach(
        &mut self,
        level: Level,
        layer: &Layer,
        time: f32,
        lines: &[Line],
        index: usize,
    ) -> [usize; 2] {
        if index >= self.batch.end {
            self.draw(level, layer, time, lines, index);
        }
        let left = (index - self.batch.start) * self.stride;
        [left, left + self.gap]
    }

    #[inline(never)]
    fn draw(&mut self, level: Level, layer: &Layer, time: f32, lines: &[Line], first: usize) {
        let Line { z, depth, .. } = lines[first];
        let level_lines = lines[first..]
            .iter()
            .take(ROOM / self.stride)
            .take_while(|line| (line.z, line.depth) == (z, depth));
        self.batch = first..first + level_lines.count();
        let batch =
            Batch { layer, time, xs: &self.xs, stride: self.stride, lines: &lines[self.batch.clone()] };
        if layer.kernel.dimensions < 3 {
            return batch.draw(level, 0, &mut self.points);
        }

        let planes = &mut self.planes[self.batches_drawn.min(MOST_KEPT - 1)];
        self.batches_drawn += 1;
        if planes[1].z == z[0] {
            planes.swap(0, 1);
        }
        let [near, far] = planes;
        let sides = [near.at(level, batch, z[0]), far.at(level, batch, z[1])];
        let (is_perlin, len) =
            (matches!(layer.kernel.pattern, Pattern::Perlin(_)), batch.lines.len() * self.stride);
        dispatch!(level, simd => blend(simd, is_perlin, sides, depth, len, &mut self.points));
    }
}

impl Plane {
    /// Draws it, unless it is the one that is here already.
    fn at(&mut self, level: Level, batch: Batch, z: i32) -> &Points {
        let (points, ys) = (
            self.points.get_or_insert_with(|| Box::new([[0.0; _]; 3])),
            batch.lines.iter().map(|line| line.y),
        );
        if self.z != z || !self.ys.iter().copied().eq(ys.clone()) {
            self.z = z;
            self.ys.splice(.., ys);
            batch.draw(level, z, points);
        }
        points
    }
}

#[derive(Clone, Copy)]
struct Batch<'a> {
    layer: &'a Layer,
    time: f32,
    xs: &'a [i32],
    stride: usize,
    lines: &'a [Line],
}

impl Batch<'_> {
    fn draw(self, level: Level, z: i32, out: &mut Points) {
        with_draw!(
            self.layer,
            |hasher, D, draw| dispatch!(level, simd => self.draw_on::<_, _, D>(simd, hasher, draw(), z, out))
        );
    }

    #[inline(always)]
    fn draw_on<S: Simd, H: Hasher, const D: usize>(
        self,
        simd: S,
        hasher: H,
        draw: Draw,
        z: i32,
        out: &mut Points,
    ) {
        let (lanes, z) = (S::f32s::LEN, S::i32s::splat(simd, z));
        let field = Field::<S, H, D>::of(simd, hasher, self.layer, S::f32s::splat(simd, self.time));
        for (index, line) in self.lines.iter().enumerate() {
            let y = S::i32s::splat(simd, line.y);
            for (vector, xs) in self.xs[..self.stride.next_multiple_of(lanes)].chunks_exact(lanes).enumerate()
            {
                let drawn =
                    field.vector(per_axis!(D, |axis| [S::i32s::from_slice(simd, xs), y, z][axis]), draw);
                for (out, component) in out.iter_mut().zip(&drawn[..draw.components(D)]) {
                    component.store_slice(&mut out[(index * self.stride + vector * lanes) % ROOM..][..lanes]);
                }
            }
        }
    }
}

#[inline(always)]
fn blend<S: Simd>(simd: S, is_perlin: bool, sides: [&Points; 2], depth: f32, len: usize, out: &mut Points) {
    let depth = S::f32s::splat(simd, depth);
    for vector in 0..len.min(ROOM).div_ceil(S::f32s::LEN) {
        let lanes = vector * S::f32s::LEN..(vector + 1) * S::f32s::LEN;
        let [near, far] = per_axis!(2, |side| per_axis!(3, |axis| S::f32s::from_slice(
            simd,
            &sides[side][axis][lanes.clone()]
        )));
        if !is_perlin {
            lerp(near[0], far[0], depth).store_slice(&mut out[0][lanes]);
            continue;
        }
        for (out, component) in out.iter_mut().zip(&perlin::plane_between(simd, [&near, &far], depth)) {
            component.store_slice(&mut out[lanes.clone()]);
        }
    }
}
