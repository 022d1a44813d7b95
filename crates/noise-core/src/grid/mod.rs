//! Sums of noise where x depends only on the column, and y and z only on the row.
//!
//! What the lattice gives a column then changes only when a row enters a new cell. Keeping that
//! leaves a few multiply-adds per pixel, whatever the hash costs.

mod cellular;
mod corners;
mod kept;
mod lines;
mod rows;
mod strip;

use std::ops::Range;

use fearless_simd::Level;

use self::cellular::CellStrip;
use self::rows::Layers;
use self::strip::Strip;
use crate::block::Block;
use crate::kernel::GridKind;
use crate::lanes::Input;
use crate::sum::{Sum, Term};

/// Layers of one [`GridKind`] at one time, across a strip of at most a block of columns.
pub struct Grid {
    level: Level,
    scale: f32,
    strips: Strips,
}

enum Strips {
    Lines(Box<Layers>),
    Cellular(Vec<CellStrip>),
}

impl Grid {
    /// `at` gives the x, y, z and time of the layer with an index, of which this reads x and time.
    pub fn new<'a>(level: Level, sum: Sum, width: usize, at: impl Fn(usize) -> [Input<'a>; 4]) -> Self {
        let layers = sum.layers.iter().enumerate().map(|(index, layer)| (layer, at(index)));
        let strips = match sum.layers[0].kernel.grid_kind() {
            Some(GridKind::Cellular) => Strips::Cellular(
                layers
                    .map(|(layer, [x, .., time])| CellStrip::new(level, layer, x, width, time.get(0)))
                    .collect(),
            ),
            _ => {
                let is_split = sum.is_split();
                let strips = layers.map(|(layer, [x, .., time])| {
                    Strip::new(level, layer, Term::new(layer, is_split), x, width, time.get(0))
                });
                Strips::Lines(Box::new(Layers {
                    strips: strips.collect(),
                    start: sum.start(),
                    scale: sum.scale,
                    tops: Block::ZERO,
                }))
            }
        };
        Self { level, scale: sum.scale, strips }
    }

    /// Gives the layers the y and z of up to a block of rows, which [`sum_rows`](Self::sum_rows) must then take in order.
    pub fn set_rows<'a>(&mut self, count: usize, at: impl Fn(usize) -> [Input<'a>; 4]) {
        let coordinates = (0..).map(at);
        match &mut self.strips {
            Strips::Lines(layers) => (layers.strips.iter_mut().zip(coordinates))
                .for_each(|(strip, [_, y, z, _])| strip.set_rows(self.level, [y, z], count)),
            Strips::Cellular(strips) => {
                strips
                    .iter_mut()
                    .zip(coordinates)
                    .for_each(|(strip, [_, y, ..])| strip.set_rows(self.level, y, count));
            }
        }
    }

    /// Writes the sum to `out`, whose rows start `stride` floats apart.
    pub fn sum_rows(&mut self, rows: Range<usize>, out: &mut [f32], stride: usize) {
        match &mut self.strips {
            Strips::Lines(layers) => layers.sum_rows(self.level, rows, out, stride),
            Strips::Cellular(strips) => cellular::sum_rows(self.level, strips, rows, self.scale, out, stride),
        }
    }
}
