//! Which point each sample of each pixel stands for.

use std::ops::Range;

use super::tile_grid::nearest_side;
use super::{Options, Projection};
use crate::space::{CubeFace, Raster, Space, equirect_directions, image_size};

#[derive(Clone, Copy, Debug)]
pub(super) struct Pixels {
    pub(super) projection: Projection,
    pub(super) size: [u32; 3],
    corners: bool,
    /// Along each axis of a pixel.
    samples: u32,
}

/// Where to evaluate one sample of every pixel in a block.
pub(super) enum Points {
    Grid {
        columns: Vec<f32>,
        rows: Vec<f32>,
        z: f32,
    },
    /// x, y and z, each row by row.
    Scattered([Vec<f32>; 3]),
}

impl Pixels {
    pub(super) fn new(options: &Options, [width, height]: [u32; 2]) -> Self {
        let shorter = width.min(height);
        let size = options.size.unwrap_or(match options.projection {
            Projection::Flat if let Some([columns, rows]) = options.tiles => {
                [nearest_side(width, columns), nearest_side(height, rows), 1]
            }
            Projection::Flat => [width, height, 1],
            Projection::Cube => [shorter, shorter, 1],
            Projection::Equirect => [image_size([width, height], Space::Sphere)[0], shorter, 1],
        });
        let corners = options.corners || options.tiles.is_some();
        Self { projection: options.projection, size, corners, samples: options.supersample }
    }

    /// The image's extent in pixel widths, which is what a tiling graph repeats over. A flat image has no depth.
    pub(super) fn span(self) -> ([u32; 2], Option<u32>) {
        let [width, height, depth] = self.size.map(|side| side - u32::from(self.corners));
        ([width, height], (self.size[2] > 1).then_some(depth))
    }

    /// What to compile a graph of this size for. A projection has no edges to repeat at, so it keeps the graph's.
    pub(super) fn raster(self, graph_size: [u32; 2]) -> Raster {
        let (size, slices) = self.span();
        match self.projection {
            Projection::Flat => Raster { slices, ..size.into() },
            _ => Raster { size: graph_size, ..size.into() },
        }
    }

    /// Each sample's place within a pixel, along x, y and z.
    pub(super) fn offsets(self) -> impl ExactSizeIterator<Item = [u32; 3]> {
        let (side, axes) = (self.samples, if self.size[2] > 1 { 3 } else { 2 });
        (0..side.pow(axes)).map(move |index| [index % side, index / side % side, index / side / side])
    }

    pub(super) fn points(
        self,
        columns: Range<i32>,
        rows: Range<i32>,
        layer: u32,
        offset: [u32; 3],
    ) -> Points {
        let ([width, height], depth) = self.span();
        if self.projection == Projection::Flat {
            let unit = (width.min(height) * self.samples) as f32;
            let at = |pixel, axis: usize| self.place(pixel, offset[axis]) as f32 / unit;
            return Points::Grid {
                columns: columns.map(|column| at(column, 0)).collect(),
                rows: rows.map(|row| at(row, 1)).collect(),
                z: depth.map_or(0.0, |_| at(layer as i32, 2)),
            };
        }

        // From -1 to 1, and exactly symmetric, so that faces agree where they meet.
        let signed = |pixels: Range<i32>, offset, span: u32| -> Vec<f64> {
            let span = f64::from(span * self.samples);
            pixels.map(|pixel| (2.0 * self.place(pixel, offset) - span) / span).collect()
        };
        let (across, down) = (signed(columns, offset[0], width), signed(rows, offset[1], height));
        Points::Scattered(match self.projection {
            Projection::Cube => CubeFace::ALL[layer as usize].directions(&across, &down),
            _ => equirect_directions(&across, &down),
        })
    }

    /// In sample widths from the image's edge.
    fn place(self, pixel: i32, offset: u32) -> f64 {
        let edge = f64::from(pixel) - if self.corners { 0.5 } else { 0.0 };
        edge * f64::from(self.samples) + f64::from(offset) + 0.5
    }
}
