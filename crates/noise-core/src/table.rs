//! What is drawn at the lattice points around some cells. Hashes, wrapping and animation end here, so the
//! formulas that read a table are compiled only once.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::block::Block;
use crate::draw::with_draw;
use crate::field::{Draw, Field};
use crate::formula::{Blended, Corners};
use crate::fused::Fused;
use crate::hash::{Fast, Hasher};
use crate::kernel::Pattern;
use crate::lanes::{Input, Vector};
use crate::layer::Layer;
use crate::runs::Window;

const LONGEST_SIDE: usize = 5;

/// For each point of a square or cube, with x changing fastest, a block per component.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table(Vec<Block<f32>>);

/// The cells to draw around.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a> {
    pub(crate) layer: &'a Layer,
    pub(crate) cells: &'a [Block<f32>; 3],
    pub(crate) time: Input<'a>,
}

impl Table {
    /// Draws `side` points along each axis, for some of the cells. A cellular point is given from the corner
    /// of the middle cell.
    pub(crate) fn draw(&mut self, level: Level, cells: Cells, which: Range<usize>, side: usize) {
        macro_rules! draw {
            ($hasher:expr, $dimensions:tt, $draw:expr) => {
                dispatch!(level, simd => self.draw_on::<_, _, $dimensions>(simd, $hasher, $draw, cells, which, side))
            };
        }
        match (cells.layer.kernel.pattern, cells.layer.kernel.dimensions) {
            (Pattern::Cellular(..), 2) => draw!(Fast::new(cells.layer.seed), 2, Draw::Offset),
            (Pattern::Cellular(..), _) => draw!(Fast::new(cells.layer.seed), 3, Draw::Offset),
            _ => with_draw!(cells.layer, |hasher, D, draw| draw!(hasher, D, draw())),
        }
    }

    #[inline(always)]
    fn draw_on<S: Simd, H: Hasher, const D: usize>(
        &mut self,
        simd: S,
        hasher: H,
        draw: Draw,
        Cells { layer, cells, time }: Cells,
        which: Range<usize>,
        side: usize,
    ) {
        let (width, before) = (draw.components(D), ((side - 1) / 2) as f32);
        if self.0.len() < side.pow(D as u32) * width {
            self.0.resize(side.pow(D as u32) * width, Block::ZERO);
        }
        let sides = per_axis!(3, |axis| if axis < D { side.min(LONGEST_SIDE) } else { 1 });
        let mut field = Field::<S, H, D>::of(simd, hasher, layer, time.load(simd, 0));
        let mut points = [[S::i32s::splat(simd, 0); LONGEST_SIDE]; 3];
        for start in which.step_by(S::f32s::LEN) {
            if let Input::Each(_) = time {
                field.set_time(layer, time.load(simd, start));
            }
            for (axis, points) in points[..D].iter_mut().enumerate() {
                // Both of cellular noise's searches count from one point, because far out the subtraction rounds.
                let first =
                    field.point(cells[axis].load::<S, S::f32s>(simd, start) - before.min(1.0) * 2.0, axis);
                points[0] = if side == 3 { field.next(first, axis) } else { first };
                for hop in 1..sides[axis] {
                    points[hop] = field.next(points[hop - 1], axis);
                }
            }
            for x in 0..sides[0] {
                let partial = field.absorb(field.start(), points[0][x], 0);
                for y in 0..sides[1] {
                    let partial = field.absorb(partial, points[1][y], 1);
                    for (z, &point) in points[2][..sides[2]].iter().enumerate() {
                        let vector = field.finish(field.absorb(partial, point, 2), draw);
                        let blocks = &mut self.0[((z * side + y) * side + x) * width..][..width];
                        for (axis, (block, &(mut component))) in blocks.iter_mut().zip(&vector).enumerate() {
                            if draw == Draw::Offset {
                                let center = [x, y, z][axis] as i32 as f32 - before + 0.5;
                                component = component.fused(layer.controls[0], center);
                            }
                            block.store(start, component);
                        }
                    }
                }
            }
        }
    }

    /// The first `count` points, as vectors of `D` components.
    #[inline(always)]
    pub(crate) fn points<const D: usize>(&self, count: usize) -> &[[Block<f32>; D]] {
        &self.0.as_chunks().0[..count]
    }

    /// The blocks of the corners that a formula reads, and how many each corner has.
    #[inline(always)]
    pub(crate) fn corners<F: Blended, const D: usize>(&self) -> (&[Block<f32>], usize) {
        let width = F::draw(D).components(D);
        (&self.0[..F::SIDE.pow(D as u32) * width], width)
    }
}

/// A table's corners, for one vector of samples.
pub(crate) struct Drawn<'a, S: Simd> {
    pub(crate) blocks: &'a [Block<f32>],
    pub(crate) width: usize,
    pub(crate) window: Window<S>,
}

impl<S: Simd, const D: usize> Corners<S, D> for Drawn<'_, S> {
    #[inline(always)]
    fn at(&self, [x, y, z]: [usize; 3]) -> Vector<S, D> {
        per_axis!(D, |axis| self
            .window
            .spread(&self.blocks[(4 * z + 2 * y + x) * self.width + axis % self.width]))
    }
}
