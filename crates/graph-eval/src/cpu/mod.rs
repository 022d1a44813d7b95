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
mod registers;
mod run;
mod schedule;
mod step;

use fearless_simd::Level;

pub(crate) use self::arithmetic::{evaluate, finite};
use self::pairs::Pair;
use self::schedule::{Operand, Rate, Schedule};
use self::step::Steps;
use crate::ir::Module;

#[derive(Clone, Debug)]
pub(crate) struct Tape {
    level: Level,
    grid: Schedule,
    scattered: Schedule,
    pairs: Vec<Pair>,
}

impl Tape {
    /// Compiles the module's first entry. Without `optimise`, only constants are folded.
    pub(crate) fn new(module: &Module, optimise: bool) -> Self {
        let (mut steps, calls) = flatten::flatten_entry(module, optimise);
        let pairs = if optimise { pairs::take_out(module, &mut steps, calls) } else { Vec::new() };
        Self { pairs, ..Self::of_steps(steps, optimise) }
    }

    fn of_steps(mut steps: Steps, optimise: bool) -> Self {
        if optimise {
            fuse::fuse(&mut steps);
        }
        Self {
            level: Level::new(),
            grid: Schedule::new(&steps, [Rate::Column, Rate::Row, Rate::Once, Rate::Once]),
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
        match self.grid.results.get(component)? {
            Operand::Constant(value) => Some(*value),
            Operand::Register(_) => None,
        }
    }

    pub(crate) fn reads_time(&self) -> bool {
        self.grid.reads_time
    }

    /// How many noise layers each pixel of an image takes from grid kernels, and how many from general ones.
    pub(crate) fn layer_counts(&self) -> [usize; 2] {
        let mut counts = [0; 2];
        for tape in self.pairs.iter().map(|pair| &pair.source).chain([self]) {
            for task in &tape.grid.stages[Rate::Sample as usize] {
                counts[usize::from(task.grid.is_none())] += task.work.layers().len();
            }
        }
        counts
    }
}
