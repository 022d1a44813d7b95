//! The context that an output is read in, from the settings and the size that was asked for.

use super::{BakeRoot, Footprint, Lowerer, Numbers};
use crate::format::Settings;
use crate::ir::{Builder, Expr, Op, Ty};
use crate::node_api::{AxisSeed, BakeContext, Context, Source, Tangents, Variant};
use crate::space::Space;

impl Lowerer<'_> {
    pub(super) fn root_context<'b>(&self, builder: &'b Builder, results: &[Source]) -> Context<'b> {
        let (Settings { seed, tile, loop_seconds, .. }, space) = (self.graph.settings, self.graph.space);
        let (position, time) =
            (builder.argument("position", Ty::Float(3)), builder.argument("time", Ty::SCALAR));
        let seed = match self.numbers {
            Numbers::Exported => builder.add(Op::Parameter(0), &[], Ty::Uint),
            _ => builder.number([seed, 0, 0, 0], Ty::Uint),
        };
        let period = if tile { self.raster.period(space) } else { [0.0; 3] };
        let looped =
            loop_seconds.filter(|_| self.root.is_none()).map(|seconds| self.looped(time, seconds, results));
        let time = looped.unwrap_or(time);
        let own = Variant { seed: 0, pace: 1.0, moment: 0.0, period, level: 0 };
        let context = Context {
            position,
            time,
            seed: seed.mix_seed().named("seed"),
            pixel: builder.floats(&[self.raster.pixel(space); 2]),
            period: self.has_periods.then(|| builder.floats(&period)),
            duration: loop_seconds.map(|seconds| builder.floats(&[seconds])),
            tangents: (space == Space::Sphere).then(|| self.root_tangents(position)),
            axis_seed: self.has_axis_seeds.then(|| AxisSeed::zero(builder)),
            bake: self.has_bakes.then(|| bake_context(own, time)),
            footprint: self.root_footprint(builder),
        };
        let context = if self.estimates { context.inexact() } else { context };
        self.root.map_or(context, |root| in_variant(context, root))
    }

    fn root_footprint<'b>(&self, builder: &'b Builder) -> Option<Expr<'b>> {
        let width = match self.footprint {
            Footprint::None => return None,
            Footprint::Fixed(width) => builder.floats(&[width]),
            Footprint::Argument => builder.argument("footprint", Ty::SCALAR).abs(),
        };
        // A pixel covers a square of a solid, which blurs as much as a somewhat smaller cube.
        let axes = self.graph.space.dimensions();
        Some((width * (2.0 / axes as f32).sqrt()).widened(axes).named("widths"))
    }

    /// The same moment in the first loop, if the results are proved to loop. Floats are too coarse for later ones.
    fn looped<'b>(&self, time: Expr<'b>, seconds: f32, results: &[Source]) -> Expr<'b> {
        // Each part has six bits, so that its product with a week of loops is exact on any driver.
        let leading = |bits: u32| f32::from_bits(seconds.to_bits() & u32::MAX << (24 - bits));
        let parts = [leading(6), leading(12) - leading(6), leading(18) - leading(12), seconds - leading(18)];
        let loops = results.iter().all(|&result| self.graph.is_proved_to_loop(result));
        let parts = time.builder.floats(&parts.map(|part| if loops { -part } else { 0.0 }));
        let laps = time.divide_by_nonzero(time.builder.floats(&[seconds])).floor().named("laps");
        (0..4).fold(time, |rest, index| laps.mul_add(parts.component(index), rest).named("loop_time"))
    }

    fn root_tangents<'b>(&self, position: Expr<'b>) -> Tangents<'b> {
        let Some(face) = self.raster.face else { return Tangents::of_equirect(position) };
        let axes = [face.right, face.down].map(|axis| position.builder.floats(&axis.map(|part| part as f32)));
        Tangents::of_cube_face(position, axes)
    }
}

/// The context in which a bake reads its inputs. Its time is that of the bake.
fn in_variant(context: Context, BakeRoot { variant, pixel, .. }: BakeRoot) -> Context {
    let builder = context.time.builder;
    let time = if variant.pace == 0.0 { builder.floats(&[variant.moment]) } else { context.time };
    let bake = bake_context(variant, time);
    Context {
        time,
        seed: context.seed + bake.seed,
        pixel: builder.floats(&pixel),
        period: Some(bake.period),
        duration: context.duration.map(|duration| duration * bake.pace),
        bake: Some(bake),
        ..context
    }
}

fn bake_context(variant: Variant, time: Expr) -> BakeContext {
    let builder = time.builder;
    BakeContext {
        seed: builder.uint(variant.seed),
        time,
        pace: builder.constant(&[variant.pace]),
        period: builder.floats(&variant.period),
        zoom: builder.constant(&[variant.zoom()]),
        is_exact: builder.constant(&[1.0]),
    }
}
