//! Keeps cells whole when a Warp reads their random values once for each axis.
//!
//! Each axis has its own seed, which would give each its own cells too. So a node that places cells takes that seed
//! back out of its context, and uses it only to draw its cells' random values.

use super::{CheckedNode, Context, Wiring};
use crate::ir::{Builder, Expr, Ty};

/// Whether a value depends on something that is the same all over each of some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cells {
    None,
    /// It does, and they lie where they do at any seed.
    Fixed,
    /// It does, and another seed would move them.
    Seeded,
}

#[derive(Clone, Copy)]
pub(crate) struct AxisSeed<'b> {
    /// What the context's seed has of it.
    pub(crate) included: Expr<'b>,
    /// What has been taken out, and is added only for the random values of cells.
    pub(crate) taken_out: Expr<'b>,
}

impl<'b> AxisSeed<'b> {
    pub(crate) fn declare(builder: &'b Builder) -> Self {
        Self {
            included: builder.argument("axis_seed", Ty::Uint),
            taken_out: builder.argument("cell_seed", Ty::Uint),
        }
    }

    pub(crate) fn zero(builder: &'b Builder) -> Self {
        Self { included: builder.uint(0), taken_out: builder.uint(0) }
    }
}

impl<'b> Context<'b> {
    /// With another seed for everything but the places of cells.
    pub(crate) fn for_axis(self, seed: Expr<'b>) -> Self {
        let axis_seed = self.axis_seed.map(|own| AxisSeed { included: own.included + seed, ..own });
        Self { axis_seed, ..self.reseeded(seed) }
    }

    /// For a node that [places cells](CheckedNode::places_cells).
    pub(crate) fn without_axis_seed(self) -> Self {
        let Some(AxisSeed { included, taken_out }) = self.axis_seed else { return self };
        let axis_seed =
            Some(AxisSeed { included: included.builder.uint(0), taken_out: taken_out + included });
        Self { axis_seed, ..self.reseeded(included * included.builder.uint(u32::MAX)) }
    }
}

impl CheckedNode {
    /// Whether another seed, here or upstream, would move cells that it makes, shows or bakes.
    pub(crate) fn places_cells(&self) -> bool {
        let inputs = || self.fields().zip(&self.incoming);
        let makes_cells = self.descriptor.outputs.iter().any(|port| port.is_of_cell);
        let is_filter = self.descriptor.filter.is_some();
        let resamples = |least: Cells| {
            inputs().any(|(field, signal)| {
                field.wiring == Wiring::Resampled && (is_filter || field.is_source()) && signal.cells >= least
            })
        };
        let is_steered = inputs().any(|(field, signal)| !field.is_source() && signal.varies_with_position);
        match makes_cells {
            true => is_steered || (self.descriptor.seeds_cells)(self),
            false if is_filter => resamples(Cells::Seeded),
            false => is_steered && resamples(Cells::Fixed),
        }
    }
}
