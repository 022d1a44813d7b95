//! How a tape gets at baked pixels, which it does not own.

use noise_core::internal::Input;

/// Supplies the pixels that a tape reads.
pub(crate) trait Pixels {
    /// One channel's weighted sum of four pixels, for each sample of `out`.
    fn read(&self, channel: usize, at: &Read<Input>, out: &mut [f32]);
}

/// For a tape that reads no bake.
pub(crate) struct NoPixels;

impl Pixels for NoPixels {
    fn read(&self, _: usize, _: &Read<Input>, _: &mut [f32]) {
        unreachable!("a tape with bakes is run with them")
    }
}

/// The operands of a [`Work::Read`](super::step::Work::Read).
#[derive(Clone, Copy)]
pub(crate) struct Read<T> {
    /// Whole numbers.
    pub(crate) columns: [T; 2],
    pub(crate) rows: [T; 2],
    pub(crate) column_weights: [T; 2],
    pub(crate) row_weights: [T; 2],
    /// A place among the bakes of the pass. Like `time`, it is the same for all samples.
    pub(crate) bake: T,
    pub(crate) time: T,
}

impl<T: Copy> Read<T> {
    pub(super) fn list(self) -> Vec<T> {
        [self.columns, self.rows, self.column_weights, self.row_weights, [self.bake, self.time]].concat()
    }

    /// `operand` gives the one at a place of [`list`](Self::list).
    pub(super) fn from_list(operand: impl Fn(usize) -> T) -> Self {
        let [columns, rows, column_weights, row_weights, [bake, time]] =
            [0, 2, 4, 6, 8].map(|first| [operand(first), operand(first + 1)]);
        Self { columns, rows, column_weights, row_weights, bake, time }
    }
}

/// A constant context in which a port of a node is read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sighting {
    pub(crate) node: usize,
    pub(crate) port: usize,
    pub(crate) seed: u32,
    /// The bits of the other operands of its [`Op::Survey`](crate::ir::Op::Survey).
    pub(crate) numbers: [u32; 6],
    pub(crate) loses_nothing: bool,
}
