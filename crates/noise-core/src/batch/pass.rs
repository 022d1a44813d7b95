//! The loops that run a formula over one block, hashing as they go or reading a table.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::block::{BLOCK, Block, vectors};
use crate::field::Field;
use crate::formula::{Blended, Formula};
use crate::hash::Fast;
use crate::lanes::Input;
use crate::runs::Runs;
use crate::sum::Term;
use crate::table::{Cells, Drawn, Table};

/// One layer over one block, once its samples are located.
pub(super) struct Pass<'a> {
    pub(super) cells: Cells<'a>,
    /// Each sample's own, where `cells` may be those of runs.
    pub(super) sample_cells: &'a [Block<f32>; 3],
    pub(super) fractions: &'a [Block<f32>; 3],
    pub(super) len: usize,
    pub(super) term: Term,
    pub(super) values: &'a mut [Block<f32>; 3],
}

/// Puts the outcome for the start of each vector in `$values`.
macro_rules! each_outcome {
    ($simd:ident, $formula:ident, $term:ident, $len:ident, $values:ident, |$start:ident| $outcome:block) => {
        if $formula::IS_EASED && $term.is_split {
            // Value noise is short enough to wait on its own multiplies, so two vectors go side by side.
            let (term, lanes) = (Term { is_split: true, ..$term }, S::f32s::LEN);
            for pair in 0..$len.min(BLOCK).div_ceil(2 * lanes) {
                let outcomes = per_axis!(2, |half| {
                    let $start = (2 * pair + half) * lanes;
                    $outcome
                });
                term.put($simd, outcomes[0], $values, 2 * pair * lanes);
                term.put($simd, outcomes[1], $values, (2 * pair + 1) * lanes);
            }
        } else {
            let term = Term { is_split: false, ..$term };
            for $start in vectors($simd, $len) {
                term.put($simd, $outcome, $values, $start);
            }
        }
    };
}

impl Pass<'_> {
    pub(super) fn hash<F: Formula>(self, level: Level, formula: F) {
        match self.cells.layer.kernel.dimensions {
            2 => dispatch!(level, simd => self.hash_on::<_, F, 2>(simd, formula)),
            _ => dispatch!(level, simd => self.hash_on::<_, F, 3>(simd, formula)),
        }
    }

    #[inline(always)]
    fn hash_on<S: Simd, F: Formula, const D: usize>(self, simd: S, formula: F) {
        let Self { cells: Cells { layer, cells, time }, fractions, len, term, values, .. } = self;
        let mut field = Field::of(simd, Fast::new(layer.seed), layer, time.load(simd, 0));
        each_outcome!(simd, F, term, len, values, |start| {
            if let Input::Each(_) = time {
                field.set_time(layer, time.load(simd, start));
            }
            let cell = per_axis!(D, |axis| cells[axis].load(simd, start));
            formula.at(&field, cell, per_axis!(D, |axis| fractions[axis].load(simd, start)))
        });
    }

    pub(super) fn blend<F: Blended>(self, level: Level, formula: F, runs: &Runs, table: &mut Table) {
        table.draw(level, self.cells, 0..runs.count, F::SIDE);
        match self.cells.layer.kernel.dimensions {
            1 => dispatch!(level, simd => self.blend_on::<_, F, 1>(simd, formula, runs, table)),
            2 => dispatch!(level, simd => self.blend_on::<_, F, 2>(simd, formula, runs, table)),
            _ => dispatch!(level, simd => self.blend_on::<_, F, 3>(simd, formula, runs, table)),
        }
    }

    #[inline(always)]
    fn blend_on<S: Simd, F: Blended, const D: usize>(self, simd: S, formula: F, runs: &Runs, table: &Table) {
        let Self { fractions, len, term, values, .. } = self;
        let (blocks, width) = table.corners::<F, D>();
        each_outcome!(simd, F, term, len, values, |start| {
            let t = per_axis!(D, |axis| fractions[axis].load(simd, start));
            formula.blend(simd, &Drawn { blocks, width, window: runs.window(simd, start) }, t)
        });
    }
}
