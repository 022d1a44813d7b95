use std::ops::Range;

/// Some whole pixels. Pixel (0, 0) is the image's top left one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) start: [i32; 2],
    /// One past the last column and row.
    pub(crate) end: [i32; 2],
}

impl Rect {
    pub(crate) fn new(columns: Range<i32>, rows: Range<i32>) -> Self {
        Self { start: [columns.start, rows.start], end: [columns.end, rows.end] }
    }

    pub(crate) fn along(self, axis: usize) -> Range<i32> {
        self.start[axis]..self.end[axis]
    }

    pub(crate) fn columns(self) -> Range<i32> {
        self.along(0)
    }

    pub(crate) fn rows(self) -> Range<i32> {
        self.along(1)
    }

    #[inline(always)]
    pub(crate) fn width(self) -> usize {
        (self.end[0] - self.start[0]) as usize
    }

    pub(crate) fn height(self) -> usize {
        self.rows().len()
    }

    pub(crate) fn pixels(self) -> usize {
        self.width() * self.height()
    }

    /// Of a pixel, among all of them row by row.
    #[inline(always)]
    pub(crate) fn index_of(self, x: i32, y: i32) -> usize {
        (y - self.start[1]) as usize * self.width() + (x - self.start[0]) as usize
    }

    /// With so many more columns and rows on each side.
    pub(crate) fn grown(self, [x, y]: [i32; 2]) -> Self {
        Self::new(self.start[0] - x..self.end[0] + x, self.start[1] - y..self.end[1] + y)
    }

    pub(crate) fn transposed(self) -> Self {
        Self::new(self.rows(), self.columns())
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            start: [0, 1].map(|axis| self.start[axis].min(other.start[axis])),
            end: [0, 1].map(|axis| self.end[axis].max(other.end[axis])),
        }
    }
}
