//! Ways to rid land of its pits. Both flood it from the outlets, lowest cell first (Barnes, Lehman and Mulla, 2014).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::grid::DISTANCES;
use super::map::{CELLS_A_TASK, cell_of};
use super::{Map, Pace, Stopped};

/// The gentlest slope that dry land has. It is steep enough to show in 16 bits.
pub(super) const LEAST_SLOPE: f32 = 0.005;

/// Raises each basin to where it spills, and then each cell by its `slope` so that its water has a way out.
pub(super) fn fill(
    land: &mut Map,
    outlets: &[bool],
    slope: impl Fn(usize) -> f32,
    pace: Pace,
) -> Result<(), Stopped> {
    let (grid, width) = (land.grid, land.grid.cell());
    let least_height = |height: f32, cell: usize, distance: f32| {
        // An uneven slope keeps the way across a filled basin from following the grid.
        let uneven = 1.0 + ((cell as u32).wrapping_pow(2).wrapping_mul(0x9E37_79B1) >> 24) as f32 / 128.0;
        if slope(cell) == 0.0 { height } else { above(height, slope(cell) * width * distance * uneven) }
    };
    let mut flood = Flood::new(land, outlets, pace);
    let mut climbed = Vec::new();
    while let Some(lowest) = flood.next()? {
        for (cell, distance) in grid.neighbours(lowest).into_iter().zip(DISTANCES) {
            if flood.reach(cell) {
                land[cell] = land[cell].max(least_height(land[lowest], cell, distance));
                climbed.push(cell);
            }
        }
        // What can be reached by climbing needs no filling, nor a place in the queue (Zhou, Sun and Fu, 2016).
        let mut next = 0;
        while let Some(&from) = climbed.get(next) {
            for cell in grid.neighbours(from) {
                if !flood.is_reached[cell]
                    && land[cell] > land[from] + slope(cell) * width
                    && flood.reach(cell)
                {
                    climbed.push(cell);
                }
            }
            next += 1;
        }
        climbed.drain(..).for_each(|cell| flood.queue_if_shore(land, cell));
    }
    Ok(())
}

/// Cuts a channel from each pit, through the lowest pass. What would take it below `floor` is filled instead.
pub(super) fn breach(land: &mut Map, outlets: &[bool], floor: f32, pace: Pace) -> Result<(), Stopped> {
    let (mut flood, mut ways_out) = (Flood::new(land, outlets, pace), Vec::with_capacity(land.values.len()));
    while let Some(lowest) = flood.next()? {
        for cell in land.grid.neighbours(lowest) {
            if flood.reach(cell) {
                ways_out.push((cell as u32, lowest as u32));
                flood.shore.push(Reverse(land.rank(cell)));
            }
        }
    }
    let rise = LEAST_SLOPE * land.grid.cell();
    let ways_out = ways_out.iter().map(|&(cell, next)| (cell as usize, next as usize));
    for (cell, next) in ways_out.clone().rev() {
        land[next] = land[next].min((land[cell] - rise).max(floor));
    }
    for (cell, next) in ways_out {
        land[cell] = land[cell].max(above(land[next], rise / 2.0));
    }
    Ok(())
}

/// Higher than `height`, however small the `rise`.
#[inline(always)]
pub(super) fn above(height: f32, rise: f32) -> f32 {
    height + rise.max(height.abs() * f32::EPSILON)
}

struct Flood<'a> {
    is_reached: Vec<bool>,
    /// The ranks of the cells that it has yet to spread from.
    shore: BinaryHeap<Reverse<u64>>,
    reached: usize,
    next_report: usize,
    pace: Pace<'a>,
}

impl<'a> Flood<'a> {
    fn new(land: &Map, outlets: &[bool], pace: Pace<'a>) -> Self {
        let mut flood =
            Self { is_reached: outlets.to_vec(), shore: BinaryHeap::new(), reached: 0, next_report: 0, pace };
        (0..outlets.len()).filter(|&cell| outlets[cell]).for_each(|cell| flood.queue_if_shore(land, cell));
        flood
    }

    /// The lowest cell of the shore.
    fn next(&mut self) -> Result<Option<usize>, Stopped> {
        if self.reached >= self.next_report {
            self.next_report = self.reached + CELLS_A_TASK;
            self.pace.reached(self.reached, self.is_reached.len())?;
        }
        Ok(self.shore.pop().map(|Reverse(rank)| cell_of(rank)))
    }

    /// Whether it is the first time.
    #[inline(always)]
    fn reach(&mut self, cell: usize) -> bool {
        let is_first = !std::mem::replace(&mut self.is_reached[cell], true);
        self.reached += usize::from(is_first);
        is_first
    }

    #[inline(always)]
    fn queue_if_shore(&mut self, land: &Map, cell: usize) {
        if land.grid.neighbours(cell).iter().any(|&other| !self.is_reached[other]) {
            self.shore.push(Reverse(land.rank(cell)));
        }
    }
}
