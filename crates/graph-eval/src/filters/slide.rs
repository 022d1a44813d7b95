//! Drags a picture down the slopes of another.

use fearless_simd::{Level, dispatch, f32x16, i32x16, prelude::*};
use noise_core::internal::{at_least, at_most};

use super::rows::LANES;
use crate::plane::{Plane, ROWS_A_TASK, Rect, threads};

/// What a pixel keeps of the values along its way.
#[derive(Clone, Copy)]
pub(crate) enum Kept {
    Mean,
    Least,
    Most,
}

pub(crate) struct Slide {
    pub(crate) steps: u32,
    /// The longest step, in pixels.
    pub(crate) stride: f32,
    /// Ground that rises by its inverse over two pixels gives steps of 71% of the stride.
    pub(crate) gain: f32,
    pub(crate) kept: Kept,
}

impl Slide {
    /// The sources have the ground's rectangle.
    pub(crate) fn apply(&self, sources: &[Plane], ground: &Plane, area: Rect) -> Vec<Plane> {
        let uphill = self.uphill(ground);
        let mut planes = Vec::from_iter(sources.iter().map(|source| source.cropped(area)));
        threads::map(Plane::bands(&mut planes, ROWS_A_TASK), |(top, mut band)| {
            for (y, start) in (top..).zip((0..band[0].len()).step_by(area.width())) {
                let mut rows =
                    Vec::from_iter(band.iter_mut().map(|values| &mut values[start..][..area.width()]));
                let first = ground.rect.index_of(area.start[0], y);
                dispatch!(Level::new(), simd => self.drag_row(simd, sources, &uphill, first, &mut rows));
            }
        });
        planes
    }

    /// The x and y of a step up the ground from each pixel but the outermost.
    fn uphill(&self, ground: &Plane) -> [Plane; 2] {
        let inner = ground.rect.grown([-1; 2]);
        Plane::several_from_rows(ground.rect, |y, [xs, ys]| {
            if !inner.rows().contains(&y) {
                return;
            }
            let rise = |to: f32, from: f32| (f64::from(to) - f64::from(from)) * f64::from(self.gain);
            let [above, here, below] = [y - 1, y, y + 1].map(|y| &ground.row(y)[..xs.len()]);
            for x in 1..xs.len() - 1 {
                let (across, along) = (rise(here[x + 1], here[x - 1]), rise(below[x], above[x]));
                let pace = f64::from(self.stride) / (across * across + along * along + 1.0).sqrt();
                (xs[x], ys[x]) = ((across * pace) as f32, (along * pace) as f32);
            }
        })
    }

    /// `rows` start with each source's own values, from its index `first` on.
    #[inline(always)]
    fn drag_row<S: Simd>(
        &self,
        simd: S,
        sources: &[Plane],
        uphill: &[Plane; 2],
        first: usize,
        rows: &mut [&mut [f32]],
    ) {
        let (len, width, zero) = (rows[0].len(), uphill[0].rect.width(), f32x16::splat(simd, 0.0));
        let mut kept = vec![zero; sources.len()];
        for start in (0..len).step_by(LANES) {
            // Spare lanes repeat the last pixel.
            let pixels = std::array::from_fn(|lane| (first + (start + lane).min(len - 1)) as i32);
            let (pixels, mut way) = (i32x16::load_array(simd, pixels), [zero; 2]);
            let mut places = Places::new(pixels, way, width);
            for (kept, source) in kept.iter_mut().zip(sources) {
                *kept = places.corner(simd, &source.values, 0);
            }
            for _ in 0..self.steps {
                way = [way[0] + places.read(simd, &uphill[0]), way[1] + places.read(simd, &uphill[1])];
                places = Places::new(pixels, way, width);
                for (kept, source) in kept.iter_mut().zip(sources) {
                    let value = places.read(simd, source);
                    *kept = match self.kept {
                        Kept::Mean => *kept + value,
                        Kept::Least => at_most(*kept, value),
                        Kept::Most => at_least(*kept, value),
                    };
                }
            }
            let count = if matches!(self.kept, Kept::Mean) { self.steps as f32 + 1.0 } else { 1.0 };
            for (row, &kept) in rows.iter_mut().zip(&kept) {
                row[start..].iter_mut().zip((kept / count).to_array()).for_each(|(to, value)| *to = value);
            }
        }
    }
}

/// Places between pixels: the index of the one above and left of each, and how far past it each lies.
struct Places<S: Simd> {
    indices: [i32; LANES],
    across: f32x16<S>,
    along: f32x16<S>,
}

impl<S: Simd> Places<S> {
    #[inline(always)]
    fn new(pixels: i32x16<S>, [right, down]: [f32x16<S>; 2], width: usize) -> Self {
        let (columns, rows) = (right.floor(), down.floor());
        let indices = pixels
            + rows.to_int_precise::<i32x16<S>>() * width as i32
            + columns.to_int_precise::<i32x16<S>>();
        Self { indices: indices.to_array(), across: right - columns, along: down - rows }
    }

    #[inline(always)]
    fn corner(&self, simd: S, values: &[f32], offset: usize) -> f32x16<S> {
        let (values, mut found) = (&values[offset..], [0.0; LANES]);
        for (found, &index) in found.iter_mut().zip(&self.indices) {
            *found = values[index as usize];
        }
        f32x16::load_array(simd, found)
    }

    #[inline(always)]
    fn blend_across(&self, simd: S, values: &[f32]) -> f32x16<S> {
        let left = self.corner(simd, values, 0);
        left + (self.corner(simd, values, 1) - left) * self.across
    }

    #[inline(always)]
    fn read(&self, simd: S, plane: &Plane) -> f32x16<S> {
        let top = self.blend_across(simd, &plane.values);
        top + (self.blend_across(simd, &plane.values[plane.rect.width()..]) - top) * self.along
    }
}
