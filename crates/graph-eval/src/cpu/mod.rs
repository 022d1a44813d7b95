//! The CPU back end: a tape of coarse SIMD tasks over blocks of samples.
//!
//! `flatten` turns an entry into straight-line scalar steps, and `layers` joins layers of noise into one step. Those two
//! fix the bits of every result. `pairs` finds the sources that a slope reads twice, `absorb` moves scaling into the
//! kernels, and `schedule` sorts the steps by how often they change and gives them registers. `run` and `point` execute
//! them. Every path runs the same steps, so all give the same bits.

mod absorb;
mod arithmetic;
mod flatten;
mod known;
mod layers;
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
use self::pairs::Pair;
pub(crate) use self::reads::{NoPixels, Pixels, Read, Sighting};
use self::schedule::{Arrangement, Operand, Rate, Schedule};
use self::step::{Id, Steps, TIME, Z};
use crate::ir::{Module, Overrun};

/// A longer tape has neither pairs nor a schedule for grids, each of which would double its memory.
const MOST_GRID_STEPS: usize = 1 << 18;

#[derive(Clone, Debug)]
pub(crate) struct Tape {
    level: Level,
    grid: Option<Schedule>,
    scattered: Schedule,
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
        Ok(Self { pairs, paired_values, ..Self::of_steps(steps) })
    }

    fn of_steps(mut steps: Steps) -> Self {
        absorb::absorb_scaling(&mut steps);
        let axes = |components: &Vec<Id>| components.iter().fold(0, |axes, &id| axes | steps.axes[id]);
        Self {
            level: Level::new(),
            grid: (steps.steps.len() <= MOST_GRID_STEPS).then(|| Schedule::new(&steps, Arrangement::Grid)),
            scattered: Schedule::new(&steps, Arrangement::Scattered),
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
        match self.scattered.results[result].get(component)? {
            Operand::Constant(value) => Some(*value),
            Operand::Register(_) => None,
        }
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
        for tape in self.pairs.iter().map(|pair| &pair.source).chain([self]) {
            for task in &tape.grid.as_ref().unwrap_or(&tape.scattered).stages[Rate::Sample as usize] {
                counts[usize::from(task.grid.is_none())] += task.work.layers().len();
            }
        }
        counts
    }
}
