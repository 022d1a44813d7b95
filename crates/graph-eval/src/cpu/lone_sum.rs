//! The commonest program of a game: layers of one noise at the position itself. Points then need no registers.

use std::sync::Arc;

use noise_core::internal::Abreast;

use super::step::{COORDINATES, Id, Step, Steps, Sum, Work};

#[derive(Clone, Debug)]
pub(super) struct LoneSum {
    pub(super) sum: Arc<Sum>,
    /// The same, for a single point.
    pub(super) abreast: Abreast,
}

impl LoneSum {
    pub(super) fn of(steps: &Steps) -> Option<Self> {
        let [result] = &steps.results[..] else { return None };
        let &[id] = &result[..] else { return None };
        let Step { work: Work::Sum(sum), operands } = &steps.steps[id] else { return None };
        let dimensions = sum.layers[0].kernel.dimensions;
        let is_position = |at: &[Id]| at[..dimensions] == [0, 1, 2][..dimensions];
        let is_lone = operands.chunks(COORDINATES).all(is_position) && sum.is_finite();
        Some(Self { sum: Arc::clone(sum), abreast: is_lone.then(|| Abreast::new(sum.borrowed()))?? })
    }
}
