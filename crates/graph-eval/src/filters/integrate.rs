//! The height that has some slopes, or comes nearest to them: Poisson's equation, solved by multigrid.

use super::shrunk;
use crate::plane::{Plane, Rect};

/// Each takes away about nine tenths of the error.
const CYCLES: usize = 5;
/// Before and after each visit to the coarser grid.
const ROUNDS: usize = 3;
/// A full step would leave a checkerboard that never fades.
const DAMPING: f32 = 0.8;

/// `slopes` are along x and y, and start at pixel (0, 0). `spacing` is a pixel's side.
pub(crate) fn integrate_slopes(slopes: [&Plane; 2], spacing: f32, wraps: [bool; 2]) -> Plane {
    let grid = Grid { rect: slopes[0].rect, spacing: [spacing; 2], wraps };
    let divergence = Plane::from_pixels(grid.rect, |x, y| {
        let outflow = |axis: usize, side: i32| {
            let mut other = [x, y];
            other[axis] = grid.beside(axis, other[axis] + side);
            let slope = (slopes[axis].at(x, y) + slopes[axis].at(other[0], other[1])) / 2.0;
            if other == [x, y] { 0.0 } else { slope * side as f32 }
        };
        (outflow(0, -1) + outflow(0, 1) + outflow(1, -1) + outflow(1, 1)) / spacing
    });
    (0..CYCLES).fold(Plane::zeros(grid.rect), |height, _| grid.cycle(height, &divergence))
}

#[derive(Clone, Copy)]
struct Grid {
    rect: Rect,
    /// A pixel's width and height.
    spacing: [f32; 2],
    wraps: [bool; 2],
}

impl Grid {
    /// Past an edge that does not wrap, a pixel is its own neighbour.
    #[inline(always)]
    fn beside(&self, axis: usize, at: i32) -> i32 {
        match self.rect.end[axis] {
            size if (0..size).contains(&at) => at,
            size if self.wraps[axis] => at.rem_euclid(size),
            size => at.clamp(0, size - 1),
        }
    }

    /// How strongly a pixel is tied to each neighbour along x and y.
    fn stiffness(&self) -> [f32; 2] {
        [0, 1].map(|axis| {
            if self.rect.end[axis] > 1 { (self.spacing[axis] * self.spacing[axis]).recip() } else { 0.0 }
        })
    }

    /// A better height. Smoothing removes the fine part of the error, and a coarser grid the broad part.
    fn cycle(&self, height: Plane, divergence: &Plane) -> Plane {
        let size = self.rect.end;
        if size == [1; 2] {
            return height;
        }
        let height = self.smoothed(height, divergence);
        let half = size.map(|side| (side + 1) / 2);
        let ratio = [0, 1].map(|axis| size[axis] as f32 / half[axis] as f32);
        let spacing = [0, 1].map(|axis| self.spacing[axis] * ratio[axis]);
        let coarse = Self { rect: Rect { start: [0; 2], end: half }, spacing, ..*self };
        let residual = self.with_residual(&height, divergence, |_, residual| residual);
        let residual = shrunk(size, half, coarse.rect, |x, y| residual.at(x, y));
        let correction = coarse.cycle(Plane::zeros(coarse.rect), &residual);
        let corrected = Plane::from_pixels(self.rect, |x, y| {
            let at = [(x as f32 + 0.5) / ratio[0] - 0.5, (y as f32 + 0.5) / ratio[1] - 0.5];
            height.at(x, y) + correction.anywhere(at, self.wraps)
        });
        self.smoothed(corrected, divergence)
    }

    fn smoothed(&self, height: Plane, divergence: &Plane) -> Plane {
        let step = DAMPING / (2.0 * self.stiffness().iter().sum::<f32>());
        (0..ROUNDS).fold(height, |height, _| {
            self.with_residual(&height, divergence, |own, residual| own - step * residual)
        })
    }

    /// `combine` takes each height, and how far its Laplacian falls short of the divergence.
    fn with_residual(
        &self,
        height: &Plane,
        divergence: &Plane,
        combine: impl Fn(f32, f32) -> f32 + Sync,
    ) -> Plane {
        let [across, down] = self.stiffness();
        Plane::from_rows(self.rect, |y, out| {
            let [above, row, below] = [y - 1, y, y + 1].map(|y| height.row(self.beside(1, y)));
            for (x, (out, divergence)) in out.iter_mut().zip(divergence.row(y)).enumerate() {
                let (own, left, right) = (row[x], self.beside(0, x as i32 - 1), self.beside(0, x as i32 + 1));
                let sideways = (row[left as usize] - own) + (row[right as usize] - own);
                let laplacian = across * sideways + down * ((above[x] - own) + (below[x] - own));
                *out = combine(own, divergence - laplacian);
            }
        })
    }
}
