//! The CPU back end: a tape of coarse SIMD tasks over blocks of samples.
//!
//! `flatten` turns an entry into straight-line scalar steps, and `layers` joins layers of noise into one step. Those two
//! fix the bits of every result. `pairs` finds the sources that a slope reads twice, `absorb` moves scaling into the
//! kernels, and `schedule` sorts the steps by how often they change, sets aside branches, joins compounds and gives
//! out registers. `run` and `point` execute them. Every path does the same arithmetic, so all give the same bits.

mod absorb;
mod arithmetic;
mod branch;
mod compound;
mod flatten;
mod known;
mod layers;
mod lone_sum;
mod machine;
mod noises;
mod pairs;
mod point;
mod print;
mod reach;
mod reads;
mod registers;
mod run;
mod schedule;
mod step;

use std::collections::BTreeSet;

use fearless_simd::Level;

use self::flatten::{Flattened, flatten};
use self::lone_sum::LoneSum;
use self::pairs::Pair;
pub(crate) use self::reads::{NoPixels, Pixels, Read, Sighting};
use self::schedule::{Arrangement, Rate, Schedule};
use self::step::{Id, Steps, TIME, Z};
use crate::ir::{Module, Overrun};

/// A longer tape has no pairs, no branches and no schedule for grids, each of which would double its memory.
const MOST_GRID_STEPS: usize = 1 << 18;

#[derive(Clone, Debug)]
pub(crate) struct Tape {
    level: Level,
    grid: Option<Schedule>,
    scattered: Schedule,
    lone_sum: Option<Box<LoneSum>>,
    pairs: Vec<Pair>,
    /// How many inputs the pairs give.
    paired_values: usize,
    /// For each result, the coordinates that it depends on.
    axes: Vec<u8>,
}

/// Refuses what a [`Tape`] of the module would.
pub(crate) fn check_limits(module: &Module, dimensions: usize) -> Result<(), Overrun> {
    let Flattened { steps, noises, .. } = flatten(module, true)?;
    reach::check(&steps, &noises, dimensions)
}

/// Each constant context in which the module's first entry reads a bake.
pub(crate) fn survey(module: &Module) -> Result<BTreeSet<Sighting>, Overrun> {
    Ok(flatten(module, true)?.sightings)
}

impl Tape {
    /// Compiles the module's first entry, for a picture with so many dimensions. Without `optimise`, only
    /// constants are folded.
    pub(crate) fn new(module: &Module, dimensions: usize, optimise: bool) -> Result<Self, Overrun> {
        let Flattened { mut steps, calls, noises, .. } = flatten(module, optimise)?;
        reach::check(&steps, &noises, dimensions)?;
        let calls = Some(calls).filter(|_| optimise && steps.steps.len() <= MOST_GRID_STEPS);
        if optimise {
            layers::sum_layers(&mut steps);
        }
        let pairs: Vec<Pair> =
            calls.map(|calls| pairs::take_out(module, &mut steps, calls)).unwrap_or_default();
        let paired_values = pairs.iter().map(|pair| 2 * pair.sources()).sum();
        Ok(Self { pairs, paired_values, ..Self::of_steps(steps, optimise) })
    }

    fn of_steps(mut steps: Steps, optimise: bool) -> Self {
        absorb::absorb_scaling(&mut steps);
        let axes = |components: &Vec<Id>| components.iter().fold(0, |axes, &id| axes | steps.axes[id]);
        let is_short = steps.steps.len() <= MOST_GRID_STEPS;
        let schedule = if optimise && is_short { Schedule::optimised } else { Schedule::new };
        Self {
            level: Level::new(),
            grid: is_short.then(|| schedule(&steps, Arrangement::Grid)),
            scattered: schedule(&steps, Arrangement::Scattered),
            lone_sum: LoneSum::of(&steps).map(Box::new),
            pairs: Vec::new(),
            paired_values: 0,
            axes: steps.results.iter().map(axes).collect(),
        }
    }

    pub(crate) fn set_level(&mut self, level: Level) {
        self.level = level;
        self.pairs.iter_mut().for_each(|pair| (pair.source.level, pair.sides.level) = (level, level));
    }

    /// The value of a result's component, if it is the same everywhere and always.
    pub(crate) fn constant(&self, result: usize, component: usize) -> Option<f32> {
        self.scattered.results[result].get(component)?.constant()
    }

    pub(crate) fn reads_time(&self, result: usize) -> bool {
        self.axes[result] & TIME != 0
    }

    pub(crate) fn results(&self) -> usize {
        self.axes.len()
    }

    pub(crate) fn is_animated(&self) -> bool {
        self.axes.iter().any(|axes| axes & TIME != 0)
    }

    pub(crate) fn reads_z(&self) -> bool {
        self.axes.iter().any(|axes| axes & Z != 0)
    }

    /// How many noise layers each pixel of an image takes from grid kernels, and how many from general ones.
    pub(crate) fn layer_counts(&self) -> [usize; 2] {
        let mut counts = [0; 2];
        let tapes = self.pairs.iter().map(|pair| &pair.source).chain([self]);
        let mut schedules = Vec::from_iter(tapes.map(|tape| tape.grid.as_ref().unwrap_or(&tape.scattered)));
        while let Some(schedule) = schedules.pop() {
            schedules.extend(&schedule.branches);
            for task in &schedule.stages[Rate::Sample as usize] {
                counts[usize::from(task.grid.is_none())] += task.work.layers().len();
            }
        }
        counts
    }
}
