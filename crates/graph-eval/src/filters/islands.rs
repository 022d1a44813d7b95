//! The 4-connected areas of a mask, which may wrap round its edges.

use std::ops::Range;

use super::INSIDE;
use crate::plane::{Plane, Rect};

const NO_ISLAND: u32 = u32::MAX;
/// The steps of Roberts's R2 sequence, whose points cover a square evenly however many there are.
const PROBE_STEPS: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];
const MOST_PROBES: u32 = 1 << 18;
/// An island whose length and width differ by less than this share lies no particular way.
const ROUND: f64 = 0.05;

pub(crate) struct Islands {
    rect: Rect,
    /// For each pixel, an index into `all`.
    labels: Vec<u32>,
    all: Vec<Island>,
}

pub(crate) struct Island {
    /// It starts inside the image, and goes past its edge if the island wraps.
    pub(crate) bounds: Rect,
    pub(crate) pixels: u32,
    /// Of its long axis, in degrees clockwise from -89 to 91. One that has none, such as a square, has 0.
    pub(crate) angle: f32,
    /// Along that axis and across it, once [`Islands::measure_extents`] has run.
    pub(crate) extent: [f32; 2],
    /// Unlike any other island's, and nearly always the same at another resolution.
    pub(crate) identity: u32,
}

/// The sums of x, y, xx, xy and yy over some pixels.
#[derive(Default)]
struct Moments([f64; 5]);

impl Moments {
    fn add_run(&mut self, columns: Range<i32>, y: i32) {
        let (count, y) = (columns.len() as f64, f64::from(y));
        let x = f64::from(columns.start) + (count - 1.0) / 2.0;
        let terms = [x, y, x * x + (count * count - 1.0) / 12.0, x * y, y * y];
        self.0.iter_mut().zip(terms).for_each(|(sum, term)| *sum += count * term);
    }

    fn angle(&self, pixels: u32) -> f32 {
        let [x, y, xx, xy, yy] = self.0.map(|sum| sum / f64::from(pixels));
        let (across, down, slant) = (xx - x * x, yy - y * y, 2.0 * (xy - x * y));
        if libm::hypot(across - down, slant) <= ROUND * (across + down) {
            return 0.0;
        }
        // Upright islands all get 90, whichever way a pixel tips them.
        ((libm::atan2(slant, across - down).to_degrees() / 2.0 + 89.0).rem_euclid(180.0) - 89.0) as f32
    }
}

impl Islands {
    /// `mask` starts at pixel (0, 0).
    pub(crate) fn new(mask: &Plane, wraps: [bool; 2]) -> Self {
        let labels = vec![NO_ISLAND; mask.values.len()];
        let (mut islands, mut pending) = (Self { rect: mask.rect, labels, all: Vec::new() }, Vec::new());
        for (index, &value) in mask.values.iter().enumerate() {
            if value >= INSIDE && islands.labels[index] == NO_ISLAND {
                pending.push([index % mask.rect.width(), index / mask.rect.width()].map(|at| at as i32));
                islands.flood(mask, wraps, &mut pending);
            }
        }
        islands.identify();
        islands
    }

    pub(crate) fn at(&self, x: i32, y: i32) -> Option<&Island> {
        self.all.get(self.labels[self.rect.index_of(x, y)] as usize)
    }

    /// Finds the least box round each island that lies along its angle, and shares the middle of its bounds.
    pub(crate) fn measure_extents(&mut self) {
        let turns = Vec::from_iter(self.all.iter().map(|island| libm::sincosf(island.angle.to_radians())));
        for (index, &label) in self.labels.iter().enumerate().filter(|&(_, &label)| label != NO_ISLAND) {
            let (island, (sin, cos)) = (&mut self.all[label as usize], turns[label as usize]);
            let pixel = [index % self.rect.width(), index / self.rect.width()];
            let [x, y] = [0, 1].map(|axis| {
                let within = (pixel[axis] as i32 - island.bounds.start[axis]).rem_euclid(self.rect.end[axis]);
                within as f32 + 0.5 - island.bounds.along(axis).len() as f32 / 2.0
            });
            for (extent, reach) in island.extent.iter_mut().zip([x * cos + y * sin, y * cos - x * sin]) {
                *extent = extent.max(2.0 * reach.abs() + 1.0);
            }
        }
    }

    /// Adds the island of the pending pixel, a run of a row at a time. Coordinates go on counting past an edge that
    /// wraps, so that the bounds come out whole.
    fn flood(&mut self, mask: &Plane, wraps: [bool; 2], pending: &mut Vec<[i32; 2]>) {
        let (label, size, [x, y]) = (self.all.len() as u32, self.rect.end, pending[0]);
        let (mut bounds, mut pixels) = (Rect::new(x..x + 1, y..y + 1), 0);
        let mut moments = Moments::default();
        let wrapped = |at: i32, axis: usize| match (0..size[axis]).contains(&at) {
            true => Some(at),
            false => wraps[axis].then(|| at.rem_euclid(size[axis])),
        };
        let unclaimed = |labels: &[u32], x: i32, y: i32| {
            let index = mask.rect.index_of(wrapped(x, 0)?, wrapped(y, 1)?);
            (mask.values[index] >= INSIDE && labels[index] == NO_ISLAND).then_some(index)
        };
        while let Some([x, y]) = pending.pop() {
            let mut claim =
                |x: i32| unclaimed(&self.labels, x, y).map(|index| self.labels[index] = label).is_some();
            let end = (x..).find(|&x| !claim(x)).unwrap_or(x);
            if end == x {
                continue;
            }
            let start = (i32::MIN..x).rfind(|&x| !claim(x)).map_or(x, |before| before + 1);
            (bounds, pixels) = (bounds.union(Rect::new(start..end, y..y + 1)), pixels + (end - start) as u32);
            moments.add_run(start..end, y);
            for y in [y - 1, y + 1] {
                let mut is_in_run = false;
                for x in start..end {
                    let was_in_run =
                        std::mem::replace(&mut is_in_run, unclaimed(&self.labels, x, y).is_some());
                    pending.extend((is_in_run && !was_in_run).then_some([x, y]));
                }
            }
        }
        // An island that goes all the way round has no side to start at.
        let [columns, rows] = [0, 1].map(|axis| match bounds.along(axis).len() as i32 {
            length if length >= size[axis] => 0..size[axis],
            length => {
                bounds.start[axis].rem_euclid(size[axis])..bounds.start[axis].rem_euclid(size[axis]) + length
            }
        });
        self.all.push(Island {
            bounds: Rect::new(columns, rows),
            pixels,
            angle: moments.angle(pixels),
            extent: [0.0; 2],
            identity: MOST_PROBES + label,
        });
    }

    /// Names each island after the first of a fixed series of points that falls in it.
    fn identify(&mut self) {
        let mut unnamed = self.all.len();
        for probe in 0..MOST_PROBES.min(4 * self.labels.len() as u32) {
            let share = |axis: usize| (f64::from(probe + 1) * PROBE_STEPS[axis]).fract();
            let [x, y] = [0, 1].map(|axis| (share(axis) * f64::from(self.rect.end[axis])) as i32);
            let island = self.all.get_mut(self.labels[self.rect.index_of(x, y)] as usize);
            if let Some(island) = island.filter(|island| island.identity >= MOST_PROBES) {
                (island.identity, unnamed) = (probe, unnamed - 1);
            }
            if unnamed == 0 {
                return;
            }
        }
    }
}
