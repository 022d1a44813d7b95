use super::{AxisSeed, BakeContext, Tangents};
use crate::ir::{Builder, Expr, Operand, Ty};

/// What a graph is a function of.
#[derive(Clone, Copy)]
pub(crate) struct Context<'b> {
    pub(crate) position: Expr<'b>,
    pub(crate) time: Expr<'b>,
    pub(crate) seed: Expr<'b>,
    /// The size of a pixel in x and y. A mirror makes it negative.
    pub(crate) pixel: Expr<'b>,
    /// After which space repeats. On an axis where it does not this is 0, which is the same as `None`.
    /// A mirror makes it negative.
    pub(crate) period: Option<Expr<'b>>,
    /// After which time repeats, if the graph loops.
    pub(crate) duration: Option<Expr<'b>>,
    /// If the graph is a sphere.
    pub(crate) tangents: Option<Tangents<'b>>,
    /// If any Warp is pushed by cells that a seed places.
    pub(crate) axis_seed: Option<AxisSeed<'b>>,
    /// If any node has a bake.
    pub(crate) bake: Option<BakeContext<'b>>,
    /// If the picture is filtered: the width of a pixel of the screen along x and y, and in a solid along z.
    pub(crate) footprint: Option<Expr<'b>>,
}

impl<'b> Context<'b> {
    /// Declares the context as the arguments of a function.
    pub(crate) fn declare(builder: &'b Builder, tiles: bool, loops: bool, is_sphere: bool) -> Self {
        Self {
            position: builder.argument("position", Ty::Float(3)),
            time: builder.argument("time", Ty::SCALAR),
            seed: builder.argument("seed", Ty::Uint),
            pixel: builder.argument("pixel", Ty::Float(2)),
            period: tiles.then(|| builder.argument("period", Ty::Float(3))),
            duration: loops.then(|| builder.argument("duration", Ty::SCALAR)),
            tangents: is_sphere.then(|| Tangents::declare(builder)),
            axis_seed: None,
            bake: None,
            footprint: None,
        }
    }

    /// In the order that [`declare`](Self::declare) has them.
    pub(crate) fn arguments(self) -> Vec<Expr<'b>> {
        [self.position, self.time, self.seed, self.pixel]
            .into_iter()
            .chain(self.period)
            .chain(self.duration)
            .chain(
                self.tangents.into_iter().flat_map(|Tangents { right, down, radius }| [right, down, radius]),
            )
            .chain(self.axis_seed.into_iter().flat_map(|seed| [seed.included, seed.taken_out]))
            .chain(self.bake.into_iter().flat_map(BakeContext::arguments))
            .chain(self.footprint)
            .collect()
    }

    /// The same context, in which bakes follow a change too if it `is_constant`.
    pub(crate) fn rebaked(
        self,
        is_constant: bool,
        change: impl FnOnce(BakeContext<'b>) -> BakeContext<'b>,
    ) -> Self {
        if is_constant { Self { bake: self.bake.map(change), ..self } } else { self.inexact() }
    }

    /// The same context, where bakes have not followed a change.
    pub(crate) fn inexact(self) -> Self {
        Self { bake: self.bake.map(BakeContext::inexact), ..self }
    }

    /// The same context at another position, of which `leading` may be only x and y.
    pub(crate) fn at(self, leading: Expr<'b>) -> Self {
        Self { position: self.position.with_first(leading), ..self }
    }

    /// The same context, for a source in whose space one of our directions points where `turn` says.
    pub(crate) fn turned(self, turn: impl Fn(Expr<'b>) -> Expr<'b>) -> Self {
        Self { tangents: self.tangents.map(|tangents| tangents.turned(&turn)), ..self }
            .with_turned_footprint(turn)
    }

    /// The same context with a constant added to its seed.
    pub(crate) fn reseeded(self, added: Expr<'b>) -> Self {
        Self { seed: self.seed + added, ..self }
            .rebaked(true, |bake| BakeContext { seed: bake.seed + added, ..bake })
    }

    /// The same context with an unrelated seed for each 256th of `variant`. 0 keeps the seed.
    pub(crate) fn variant(self, variant: Expr<'b>) -> Self {
        Self { seed: self.seed + seed_of_variant(variant), ..self }
    }

    /// The x and y of the position.
    pub(crate) fn point(self) -> Expr<'b> {
        self.position.first(2)
    }

    /// The period along x and y.
    pub(crate) fn span(self) -> Option<Expr<'b>> {
        self.period.map(|period| period.first(2))
    }

    /// The same context with another period along x and y, if it has any.
    pub(crate) fn with_span(self, span: [f32; 2]) -> Self {
        let span = self.position.builder.constant(&span);
        Self { period: self.period.map(|period| period.with_first(span)), ..self }
            .rebaked(true, |bake| bake.with_span(span))
    }

    /// The x and y of the position, from the nearest copy of `center`.
    pub(crate) fn offset_from(self, center: Expr<'b>) -> Expr<'b> {
        let offset = (self.point() - center).named("offset");
        self.span()
            .map_or(offset, |span| (offset - span * (offset.divide(span) + 0.5).floor()).named("nearest"))
    }

    /// The length of a pixel's side.
    pub(crate) fn pixel_size(self) -> Expr<'b> {
        self.pixel.abs().dot(self.pixel.builder.constant(&[0.5; 2])).named("pixel_size")
    }

    /// The pixel and period that go with a position multiplied by `factor`.
    pub(crate) fn scaled(self, factor: Expr<'b>) -> Self {
        let pixel = self.pixel * factor.first(factor.width().min(2));
        Self { pixel, period: self.period.map(|period| period * factor), ..self }
    }
}

/// What [`Context::variant`] adds to the seed.
pub(crate) fn seed_of_variant(variant: Expr) -> Expr {
    let index = ((variant * (1.0 / 65_536.0)).fract() * 16_777_216.0).floor().clamp(0.0, 16_777_215.0);
    index.named("variant").to_uint().mix_seed()
}

/// The frequency nearest to `frequency` that has a whole number of units in `period`, and that
/// number, which is at least `least` unless the frequency is 0. With no period, or 0, nothing changes.
pub(crate) fn fit_to_period<'b>(
    frequency: Expr<'b>,
    period: Option<Expr<'b>>,
    least: impl Operand<'b>,
) -> (Expr<'b>, Option<Expr<'b>>) {
    let Some(period) = period else { return (frequency, None) };
    let builder = frequency.builder;
    let arguments = [("wanted", frequency * period), ("least", least.within(builder))];
    // The extra thousandth keeps drivers that round differently on the same side of a half.
    let units = builder.helper(
        "whole_units",
        "How many cells fit a period, so that it has no seam.",
        arguments,
        |[wanted, least]| wanted.if_equal(0.0, 0.0, (wanted.abs() + 0.501).floor().max(least)),
    );
    let units = units.named("units");
    let fitted = (frequency.sign() * units).divide(period.abs());
    (period.if_equal(0.0, frequency, fitted).named("fitted"), Some(units))
}
