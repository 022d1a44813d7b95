//! One channel of an image, as filters see it: floats for a rectangle of pixels that may lie anywhere on the plane.

mod rect;
pub(crate) mod threads;
mod transpose;

pub(crate) use self::rect::Rect;
pub(crate) use self::transpose::transpose;

/// The rows that a thread takes at a time.
pub(crate) const ROWS_A_TASK: usize = 16;
/// Two cache lines of each row.
const COLUMNS_A_TASK: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Plane {
    pub(crate) rect: Rect,
    /// Row by row.
    pub(crate) values: Vec<f32>,
}

impl Plane {
    pub(crate) fn zeros(rect: Rect) -> Self {
        Self { rect, values: vec![0.0; rect.pixels()] }
    }

    /// `fill` writes the row at a y. It runs on all threads.
    pub(crate) fn from_rows(rect: Rect, fill: impl Fn(i32, &mut [f32]) + Sync) -> Self {
        let [plane] = Self::several_from_rows(rect, |y, [row]| fill(y, row));
        plane
    }

    /// As [`from_rows`](Self::from_rows), for planes that are worked out together.
    pub(crate) fn several_from_rows<const N: usize>(
        rect: Rect,
        fill: impl Fn(i32, [&mut [f32]; N]) + Sync,
    ) -> [Self; N] {
        let mut planes = [(); N].map(|()| Self::zeros(rect));
        Self::edit_rows(&mut planes, fill);
        planes
    }

    /// Gives `fill` each row of some planes of one rectangle, on all threads.
    pub(crate) fn edit_rows<const N: usize>(
        planes: &mut [Self; N],
        fill: impl Fn(i32, [&mut [f32]; N]) + Sync,
    ) {
        let rect = planes[0].rect;
        threads::map(Self::bands(planes, ROWS_A_TASK), |(top, mut band)| {
            for (y, start) in (top..).zip((0..band[0].len()).step_by(rect.width())) {
                let mut rows = band.iter_mut().map(|values| &mut values[start..][..rect.width()]);
                fill(y, std::array::from_fn(|_| rows.next().unwrap_or_default()));
            }
        });
    }

    pub(crate) fn from_pixels(rect: Rect, value: impl Fn(i32, i32) -> f32 + Sync) -> Self {
        Self::from_rows(rect, |y, row| {
            row.iter_mut().zip(rect.columns()).for_each(|(to, x)| *to = value(x, y))
        })
    }

    /// Planes of one rectangle, cut into bands of so many rows. Each band comes with the y of its first row.
    pub(crate) fn bands(planes: &mut [Self], rows: usize) -> Vec<(i32, Vec<&mut [f32]>)> {
        let rect = planes[0].rect;
        let mut bands: Vec<_> = rect.rows().step_by(rows).map(|top| (top, Vec::new())).collect();
        for plane in planes {
            let parts = plane.values.chunks_mut(rows * rect.width());
            bands.iter_mut().zip(parts).for_each(|((_, band), part)| band.push(part));
        }
        bands
    }

    pub(crate) fn row(&self, y: i32) -> &[f32] {
        &self.values[(y - self.rect.start[1]) as usize * self.rect.width()..][..self.rect.width()]
    }

    /// The rest of a row, from a pixel on.
    pub(crate) fn row_from(&self, x: i32, y: i32) -> &[f32] {
        &self.row(y)[(x - self.rect.start[0]) as usize..]
    }

    #[inline(always)]
    pub(crate) fn at(&self, x: i32, y: i32) -> f32 {
        self.values[self.rect.index_of(x, y)]
    }

    /// The value `offset` pixels from a pixel's centre. Only the offset is a float, so it is the same anywhere.
    #[inline(always)]
    pub(crate) fn between(&self, [x, y]: [i32; 2], offset: [f32; 2]) -> f32 {
        let [(right, across), (down, along)] = [whole_and_fraction(offset[0]), whole_and_fraction(offset[1])];
        let first = self.rect.index_of(x + right, y + down);
        let blend = |at: usize| self.values[at] + (self.values[at + 1] - self.values[at]) * across;
        let top = blend(first);
        top + (blend(first + self.rect.width()) - top) * along
    }

    /// For a plane that starts at pixel (0, 0): the value at any place, where whole numbers are the centres of pixels.
    /// Along an axis on which it does not wrap, it mirrors.
    #[inline(always)]
    pub(crate) fn anywhere(&self, at: [f32; 2], wraps: [bool; 2]) -> f32 {
        let [(x, across), (y, along)] = [whole_and_fraction(at[0]), whole_and_fraction(at[1])];
        let [left, right] = [x, x.wrapping_add(1)].map(|x| self.folded(0, x, wraps));
        let blend = |y: i32| {
            let row = self.row(self.folded(1, y, wraps));
            row[left as usize] + (row[right as usize] - row[left as usize]) * across
        };
        let top = blend(y);
        top + (blend(y.wrapping_add(1)) - top) * along
    }

    /// With so many more columns and rows on each side, which are as [`anywhere`](Self::anywhere) has them.
    pub(crate) fn padded(&self, margin: [i32; 2], wraps: [bool; 2]) -> Self {
        Self::from_pixels(self.rect.grown(margin), |x, y| {
            self.at(self.folded(0, x, wraps), self.folded(1, y, wraps))
        })
    }

    #[inline(always)]
    fn folded(&self, axis: usize, pixel: i32, wraps: [bool; 2]) -> i32 {
        match self.rect.end[axis] {
            size if (0..size).contains(&pixel) => pixel,
            size if wraps[axis] => pixel.rem_euclid(size),
            size => pixel.rem_euclid(2 * size).min(2 * size - 1 - pixel.rem_euclid(2 * size)),
        }
    }

    pub(crate) fn cropped(&self, rect: Rect) -> Self {
        Self::from_rows(rect, |y, row| row.copy_from_slice(&self.row_from(rect.start[0], y)[..row.len()]))
    }

    /// Its memory as another plane, whose values are any. Fresh memory is slow to touch for the first time.
    pub(crate) fn reused_for(mut self, rect: Rect) -> Self {
        self.values.resize(rect.pixels(), 0.0);
        Self { rect, ..self }
    }

    /// Writes planes that have the same columns. `fill` is given a column of this one, and writes theirs.
    pub(crate) fn map_columns<const N: usize>(
        &self,
        mapped: &mut [Self; N],
        fill: impl Fn(&[f32], [&mut [f32]; N]) + Sync,
    ) {
        let (width, height, new_height) = (self.rect.width(), self.rect.height(), mapped[0].rect.height());
        // Each strip has its part of every row, of one plane after another.
        let mut strips = Vec::from_iter((0..width).step_by(COLUMNS_A_TASK).map(|left| (left, Vec::new())));
        for row in mapped.iter_mut().flat_map(|plane| plane.values.chunks_mut(width)) {
            strips
                .iter_mut()
                .zip(row.chunks_mut(COLUMNS_A_TASK))
                .for_each(|((_, strip), part)| strip.push(part));
        }
        let scratch = || (vec![0.0; COLUMNS_A_TASK * height], vec![0.0; COLUMNS_A_TASK * N * new_height]);
        threads::for_each_with(strips, scratch, |(columns, filled), (left, mut strip)| {
            let count = strip[0].len();
            transpose((&self.values[left..], width), [count, height], (columns, height));
            for (column, filled) in columns.chunks(height).zip(filled.chunks_mut(N * new_height)).take(count)
            {
                let mut parts = filled.chunks_mut(new_height);
                fill(column, std::array::from_fn(|_| parts.next().unwrap_or_default()));
            }
            let mut rows = [[0.0; COLUMNS_A_TASK]; COLUMNS_A_TASK];
            for (parts, top) in strip.chunks_mut(COLUMNS_A_TASK).zip((0..).step_by(COLUMNS_A_TASK)) {
                let from = (&filled[top..], N * new_height);
                transpose(from, [parts.len(), count], (rows.as_flattened_mut(), COLUMNS_A_TASK));
                for (part, row) in parts.iter_mut().zip(&rows) {
                    // A copy of a known length is no call.
                    match part.first_chunk_mut() {
                        Some(whole) => *whole = *row,
                        None => part.copy_from_slice(&row[..count]),
                    }
                }
            }
        });
    }

    /// With x and y changed over.
    pub(crate) fn transposed(&self) -> Self {
        let mut turned = [Self::zeros(self.rect.transposed())];
        let (left, [width, height]) = (self.rect.start[0], [self.rect.width(), self.rect.height()]);
        // A band takes a cache line from each row.
        threads::map(Self::bands(&mut turned, ROWS_A_TASK), |(first, mut band)| {
            let (out, first) = (&mut band[0], (first - left) as usize);
            transpose((&self.values[first..], width), [out.len() / height, height], (out, height));
        });
        let [turned] = turned;
        turned
    }
}

/// Without `floor`, which is a call where the processor is not known to have it.
#[inline(always)]
pub(crate) fn whole_and_fraction(value: f32) -> (i32, f32) {
    let whole = value as i32 - i32::from((value as i32) as f32 > value);
    (whole, value - whole as f32)
}
