//! The 4-connected areas of a mask, which may wrap round its edges. They are found and kept as runs of a row.

use std::ops::Range;

use super::mask::find_changes;
use crate::plane::{Plane, Rect};

const NO_ISLAND: u32 = u32::MAX;
/// The steps of Roberts's R2 sequence, whose points cover a square evenly however many there are.
const PROBE_STEPS: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];
const MOST_PROBES: u32 = 1 << 18;
/// An island whose length and width differ by less than this share lies no particular way.
const ROUND: f64 = 0.05;

pub(crate) struct Islands {
    rect: Rect,
    /// Row by row.
    runs: Vec<Run>,
    /// For each row and the one after the last, its first run.
    rows: Vec<usize>,
    all: Vec<Island>,
}

/// Neighbours in a row that are all inside.
struct Run {
    columns: Range<i32>,
    /// An index into [`Islands::all`].
    island: u32,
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
        let (mut runs, mut rows, mut changes) = (Vec::new(), vec![0], Vec::new());
        for row in mask.values.chunks(mask.rect.width()) {
            changes.clear();
            find_changes(row, &mut changes);
            changes.push(row.len() as u32);
            let run = |&[start, end]: &[u32; 2]| Run { columns: start as i32..end as i32, island: NO_ISLAND };
            runs.extend(changes.as_chunks().0.iter().map(run));
            rows.push(runs.len());
        }
        let (mut islands, mut pending) = (Self { rect: mask.rect, runs, rows, all: Vec::new() }, Vec::new());
        for y in mask.rect.rows() {
            for run in islands.runs_of(y) {
                if islands.runs[run].island == NO_ISLAND {
                    pending.push((run, [islands.runs[run].columns.start, y]));
                    islands.flood(wraps, &mut pending);
                }
            }
        }
        islands.identify();
        islands
    }

    /// The columns of each run of a row, and its island.
    pub(crate) fn in_row(&self, y: i32) -> impl Iterator<Item = (Range<i32>, &Island)> {
        self.runs[self.runs_of(y)].iter().map(|run| (run.columns.clone(), &self.all[run.island as usize]))
    }

    fn runs_of(&self, y: i32) -> Range<usize> {
        self.rows[y as usize]..self.rows[y as usize + 1]
    }

    /// Those of a row's runs that end after a column.
    fn runs_from(&self, x: i32, y: i32) -> Range<usize> {
        let all = self.runs_of(y);
        all.start + self.runs[all.clone()].partition_point(|run| run.columns.end <= x)..all.end
    }

    /// Finds the least box round each island that lies along its angle, and shares the middle of its bounds.
    pub(crate) fn measure_extents(&mut self) {
        let turns = Vec::from_iter(self.all.iter().map(|island| libm::sincosf(island.angle.to_radians())));
        for row in self.rect.rows() {
            for run in &self.runs[self.runs_of(row)] {
                let (island, (sin, cos)) = (&mut self.all[run.island as usize], turns[run.island as usize]);
                // What reaches furthest any way is an end.
                for column in [run.columns.start, run.columns.end - 1] {
                    let [x, y] = [(0, column), (1, row)].map(|(axis, pixel)| {
                        let within = (pixel - island.bounds.start[axis]).rem_euclid(self.rect.end[axis]);
                        within as f32 + 0.5 - island.bounds.along(axis).len() as f32 / 2.0
                    });
                    for (extent, reach) in
                        island.extent.iter_mut().zip([x * cos + y * sin, y * cos - x * sin])
                    {
                        *extent = extent.max(2.0 * reach.abs() + 1.0);
                    }
                }
            }
        }
    }

    /// Gives a run to an island, with the one that it joins across an edge that `wraps`, and returns their columns.
    /// Those go on counting past the edge, from the pixel of the run that is given.
    fn claim(&mut self, run: usize, [x, y]: [i32; 2], island: u32, wraps: bool) -> Range<i32> {
        let (width, row) = (self.rect.end[0], self.runs_of(y.rem_euclid(self.rect.end[1])));
        let (Range { mut start, mut end }, [first, last]) =
            (self.runs[run].columns.clone(), [row.start, row.end - 1]);
        self.runs[run].island = island;
        if wraps && self.runs[first].columns.start == 0 && self.runs[last].columns.end == width {
            if first == last {
                return x..x + width;
            } else if run == first {
                (self.runs[last].island, start) = (island, self.runs[last].columns.start - width);
            } else if run == last {
                (self.runs[first].island, end) = (island, self.runs[first].columns.end + width);
            }
        }
        let lap = x - x.rem_euclid(width);
        lap + start..lap + end
    }

    /// Adds to `pending` each free run of a row that touches these columns, with the first pixel that does.
    fn find_free(&self, columns: Range<i32>, y: i32, pending: &mut Vec<(usize, [i32; 2])>) {
        let ([width, height], mut last_end) = (self.rect.end, None);
        for lap in (columns.start - columns.start.rem_euclid(width)..columns.end).step_by(width as usize) {
            for index in self.runs_from(columns.start - lap, y.rem_euclid(height)) {
                let Run { columns: Range { start, end }, island } = self.runs[index];
                if lap + start >= columns.end {
                    break;
                }
                // One that goes on from the last, across the edge, is claimed with it.
                if island == NO_ISLAND && last_end.replace(lap + end) != Some(lap + start) {
                    pending.push((index, [columns.start.max(lap + start), y]));
                }
            }
        }
    }

    /// Adds the island of the pending run. Coordinates go on counting past an edge that wraps, so that the bounds come
    /// out whole.
    fn flood(&mut self, wraps: [bool; 2], pending: &mut Vec<(usize, [i32; 2])>) {
        let (label, size, (_, [x, y])) = (self.all.len() as u32, self.rect.end, pending[0]);
        let (mut bounds, mut pixels) = (Rect::new(x..x + 1, y..y + 1), 0);
        let mut moments = Moments::default();
        while let Some((run, pixel @ [_, y])) = pending.pop() {
            if self.runs[run].island != NO_ISLAND {
                continue;
            }
            let columns = self.claim(run, pixel, label, wraps[0]);
            (bounds, pixels) =
                (bounds.union(Rect::new(columns.clone(), y..y + 1)), pixels + columns.len() as u32);
            moments.add_run(columns.clone(), y);
            for y in [y - 1, y + 1].into_iter().filter(|y| wraps[1] || (0..size[1]).contains(y)) {
                self.find_free(columns.clone(), y, pending);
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
        for probe in 0..MOST_PROBES.min(4 * self.rect.pixels() as u32) {
            let share = |axis: usize| (f64::from(probe + 1) * PROBE_STEPS[axis]).fract();
            let [x, y] = [0, 1].map(|axis| (share(axis) * f64::from(self.rect.end[axis])) as i32);
            let run = self.runs[self.runs_from(x, y)].first().filter(|run| run.columns.start <= x);
            let island = run.map(|run| &mut self.all[run.island as usize]);
            if let Some(island) = island.filter(|island| island.identity >= MOST_PROBES) {
                (island.identity, unnamed) = (probe, unnamed - 1);
            }
            if unnamed == 0 {
                return;
            }
        }
    }
}
