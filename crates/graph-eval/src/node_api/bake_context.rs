//! The part of a context that decides which bake of a node is read.
//!
//! A bake cannot follow a seed or a zoom that changes from sample to sample. So beside the true context runs one that
//! takes in only constant changes. Each value that it has at a node is a [`Variant`], with a bake of its own.

use crate::ir::{Builder, Expr, Ty};

/// A picture that is shrunk by nearly a power of two already counts as that. No usual scale lies at the step.
const LEVEL_MARGIN: f32 = 0.23;
const FINEST_LEVEL: f32 = -16.0;
const COARSEST_LEVEL: f32 = 24.0;

#[derive(Clone, Copy)]
pub(crate) struct BakeContext<'b> {
    /// What has been added to the graph's seed.
    pub(crate) seed: Expr<'b>,
    pub(crate) time: Expr<'b>,
    /// How fast `time` runs.
    pub(crate) pace: Expr<'b>,
    /// Along x, y and z, and never negative.
    pub(crate) period: Expr<'b>,
    /// How many times smaller than the graph's own the picture is drawn.
    pub(crate) zoom: Expr<'b>,
    /// 1 if it has followed every change, and otherwise 0.
    pub(crate) is_exact: Expr<'b>,
}

/// One value of a [`BakeContext`], but for a time that runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Variant {
    pub(crate) seed: u32,
    pub(crate) pace: f32,
    /// The time at which it stands if `pace` is 0.
    pub(crate) moment: f32,
    pub(crate) period: [f32; 3],
    /// The zoom, as a power of two.
    pub(crate) level: i32,
}

impl<'b> BakeContext<'b> {
    pub(crate) fn declare(builder: &'b Builder) -> Self {
        Self {
            seed: builder.argument("bake_seed", Ty::Uint),
            time: builder.argument("bake_time", Ty::SCALAR),
            pace: builder.argument("bake_pace", Ty::SCALAR),
            period: builder.argument("bake_period", Ty::Float(3)),
            zoom: builder.argument("bake_zoom", Ty::SCALAR),
            is_exact: builder.argument("bake_is_exact", Ty::SCALAR),
        }
    }

    pub(crate) fn arguments(self) -> [Expr<'b>; 6] {
        [self.seed, self.time, self.pace, self.period, self.zoom, self.is_exact]
    }

    /// For a picture that is read at seeds, times or sizes that this does not follow.
    pub(crate) fn inexact(self) -> Self {
        Self { is_exact: self.seed.builder.constant(&[0.0]), ..self }
    }

    /// 1 if a bake holds all that would be seen here without one, and otherwise 0. Enlarging it would show its pixels.
    pub(crate) fn loses_nothing(self) -> Expr<'b> {
        (self.zoom.log2() + LEVEL_MARGIN).if_less(0.0, 0.0, self.is_exact)
    }

    /// For a picture that is drawn `factor` times smaller. The axis that shrinks least sets the detail that is needed.
    pub(crate) fn zoomed(self, factor: Expr<'b>) -> Self {
        Self { zoom: self.zoom * factor.first(factor.width().min(2)).abs().fold(Expr::min), ..self }
    }

    pub(crate) fn with_span(self, span: Expr<'b>) -> Self {
        Self { period: self.period.with_first(span), ..self }
    }

    /// The floats of its [`Variant`], in the order of [`Variant::numbers`].
    pub(crate) fn numbers(self) -> [Expr<'b>; 2] {
        let builder = self.seed.builder;
        let level = (self.zoom.log2() + LEVEL_MARGIN).floor().clamp(FINEST_LEVEL, COARSEST_LEVEL);
        let moment = self.pace.if_equal(0.0, self.time, 0.0);
        [builder.join(&[self.period, level]), builder.join(&[self.pace, moment])]
    }
}

impl Variant {
    pub(crate) fn from_numbers(seed: u32, [x, y, z, level, pace, moment]: [f32; 6]) -> Self {
        Self { seed, pace, moment, period: [x, y, z], level: level as i32 }
    }

    pub(crate) fn numbers(self) -> [f32; 6] {
        let [x, y, z] = self.period;
        [x, y, z, self.level as f32, self.pace, self.moment]
    }

    pub(crate) fn level_of(zoom: f32) -> i32 {
        (libm::log2f(zoom) + LEVEL_MARGIN).floor() as i32
    }

    pub(crate) fn zoom(self) -> f32 {
        libm::exp2f(self.level as f32)
    }
}
