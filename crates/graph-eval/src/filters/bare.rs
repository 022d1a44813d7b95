//! Three filters with no graph around them, so that a benchmark can race them from pixels to pixels.

use super::distance::write_signed_distances;
use super::{Gaussian, Islands};
use crate::plane::{Plane, Rect};

/// A square picture that does not tile, and room for results. Each method gives its pixels, row by row.
pub struct BareFilters {
    /// With the margin that the blur reads.
    source: Plane,
    blur: Gaussian,
    results: [Plane; 2],
}

impl BareFilters {
    /// `deviation` is that of the blur, in pixels, if there is to be one.
    pub fn new(values: Vec<f32>, deviation: Option<f32>) -> Self {
        let side = values.len().isqrt() as i32;
        let (rect, blur) =
            (Rect::new(0..side, 0..side), Gaussian::round(deviation.unwrap_or(0.0), [None; 2]));
        let margin = deviation.map_or([0; 2], |_| blur.reach().map(|pixels| pixels as i32));
        let results = [(); 2].map(|()| Plane::zeros(rect));
        Self { source: Plane { rect, values }.padded(margin, [false; 2]), blur, results }
    }

    /// It needs a deviation.
    pub fn blurred(&mut self) -> &[f32] {
        self.blur.write_upright(&self.source, &mut self.results[0]);
        &self.results[0].values
    }

    /// In pixels, with no limit.
    pub fn signed_distances(&mut self) -> &[f32] {
        write_signed_distances(&self.source, f32::INFINITY, 1.0, &mut self.results);
        &self.results[0].values
    }

    /// For each pixel, how many its island has. It needs no deviation.
    pub fn island_areas(&mut self) -> &[f32] {
        let islands = Islands::new(&self.source, [false; 2]);
        Plane::edit_rows(std::array::from_mut(&mut self.results[0]), |y, [row]| {
            row.fill(0.0);
            for (columns, island) in islands.in_row(y) {
                row[columns.start as usize..columns.end as usize].fill(island.pixels as f32);
            }
        });
        &self.results[0].values
    }
}
