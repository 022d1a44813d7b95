//! Land that goes on a little past the image, so that nothing shows of the edge at which water leaves.

use super::{Grid, Map};
use crate::plane::{Plane, Rect};

/// In units of space. Both sides together are three cells of the coarsest grid, which so is the same at each resolution.
const WIDTH: f32 = 3.0 / 64.0;

/// Turns the planes of an image into maps, and back.
#[derive(Clone, Copy)]
pub(crate) struct Margin {
    image: Rect,
    cells: [i32; 2],
    grid: Grid,
}

impl Margin {
    /// There is none along an axis on which the image wraps.
    pub(crate) fn new(image: Rect, wraps: [bool; 2], density: f32) -> Self {
        let cells = wraps.map(|wraps| if wraps { 0 } else { (WIDTH * density).ceil() as i32 });
        let whole = image.grown(cells);
        Self { image, cells, grid: Grid { size: [whole.width(), whole.height()], wraps, density } }
    }

    /// Mirrored at the edge.
    pub(crate) fn mirrored(self, plane: &Plane) -> Map {
        Map { grid: self.grid, values: plane.padded(self.cells, self.grid.wraps).values }
    }

    /// With each slope going on as it reaches the edge, but no higher or lower than the image does.
    pub(crate) fn continued(self, plane: &Plane) -> Map {
        let mut map = self.mirrored(plane);
        let ([lowest, highest], whole) = (map.range(), self.image.grown(self.cells));
        let nearest = |axis: usize, pixel: i32| pixel.clamp(0, self.image.end[axis] - 1);
        for (y, row) in whole.rows().zip(map.values.chunks_mut(whole.width())) {
            for (x, height) in whole.columns().zip(row) {
                let edge = plane.at(nearest(0, x), nearest(1, y));
                *height = (edge + (edge - *height)).max(lowest).min(highest);
            }
        }
        map
    }

    pub(crate) fn cropped(self, map: Map) -> Plane {
        Plane { rect: self.image.grown(self.cells), values: map.values }.cropped(self.image)
    }
}
