//! The CPU back end: a tape of coarse SIMD tasks over blocks of samples.
//!
//! `flatten` turns an entry into straight-line scalar steps, `pairs` finds the sources that a slope reads twice,
//! `fuse` joins layers of noise into one step, and `schedule` sorts the steps by how often they change and gives
//! them registers. `run` and `point` execute them. Every path runs the same steps, so all give the same bits.

mod arithmetic;
mod flatten;
mod fuse;
mod machine;
mod noises;
mod pairs;
mod point;
mod reach;
mod registers;
mod run;
mod schedule;
mod step;

use fearless_simd::Level;

use self::flatten::{Flattened, flatten};
use self::pairs::Pair;
use self::schedule::{Operand, Rate, Schedule};
use self::step::Steps;
use crate::ir::{Module, Overrun};

/// A longer tape has neither pairs nor a schedule for grids, each of which would double its memory.
const MOST_GRID_STEPS: usize = 1 << 18;

#[derive(Clone, Debug)]
pub(crate) struct Tape {
    level: Level,
    grid: Option<Schedule>,
    scattered: Schedule,
    pairs: Vec<Pair>,
}

/// Refuses what a [`Tape`] of one of the module's entries would.
pub(crate) fn check_limits(module: &Module, entry: usize, dimensions: usize) -> Result<(), Overrun> {
    let Flattened { steps, noises, .. } = flatten(module, entry, true)?;
    reach::check(&steps, &noises, dimensions)
}

impl Tape {
    /// Compiles the module's first entry, for a picture with so many dimensions. Without `optimise`, only
    /// constants are folded.
    pub(crate) fn new(module: &Module, dimensions: usize, optimise: bool) -> Result<Self, Overrun> {
        let Flattened { mut steps, calls, noises } = flatten(module, 0, optimise)?;
        reach::check(&steps, &noises, dimensions)?;
        let calls = Some(calls).filter(|_| optimise && steps.steps.len() <= MOST_GRID_STEPS);
        let pairs = calls.map(|calls| pairs::take_out(module, &mut steps, calls)).unwrap_or_default();
        Ok(Self { pairs, ..Self::of_steps(steps, optimise) })
    }

    fn of_steps(mut steps: Steps, optimise: bool) -> Self {
        if optimise {
            fuse::fuse(&mut steps);
        }
        Self {
            level: Level::new(),
            grid: (steps.steps.len() <= MOST_GRID_STEPS)
                .then(|| Schedule::new(&steps, [Rate::Column, Rate::Row, Rate::Once, Rate::Once])),
            scattered: Schedule::new(&steps, [Rate::Sample, Rate::Sample, Rate::Sample, Rate::Once]),
            pairs: Vec::new(),
        }
    }

    pub(crate) fn set_level(&mut self, level: Level) {
        self.level = level;
        self.pairs.iter_mut().for_each(|pair| (pair.source.level, pair.sides.level) = (level, level));
    }

    /// A component's value, if it is the same everywhere and always.
    pub(crate) fn constant(&self, component: usize) -> Option<f32> {
        match self.scattered.results.get(component)? {
            Operand::Constant(value) => Some(*value),
            Operand::Register(_) => None,
        }
    }

    pub(crate) fn reads_time(&self) -> bool {
        self.scattered.reads_time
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
