//! The context that an output is read in, from the settings and the size that was asked for.

use super::{Lowerer, Numbers};
use crate::format::Settings;
use crate::ir::{Builder, Expr, Op, Ty};
use crate::node_api::{Context, Source, Tangents};
use crate::space::Space;

impl Lowerer<'_> {
    pub(super) fn root_context<'b>(&self, builder: &'b Builder, result: Source) -> Context<'b> {
        let (Settings { seed, tile, loop_seconds, .. }, space) = (self.graph.settings, self.graph.space);
        let (position, time) =
            (builder.argument("position", Ty::Float(3)), builder.argument("time", Ty::SCALAR));
        let seed = match self.numbers {
            Numbers::Exported => builder.add(Op::Parameter(0), &[], Ty::Uint),
            _ => builder.number([seed, 0, 0, 0], Ty::Uint),
        };
        let period = if tile { self.raster.period(space) } else { [0.0; 3] };
        Context {
            position,
            time: loop_seconds.map_or(time, |seconds| self.looped(time, seconds, result)),
            seed: seed.mix_seed().named("seed"),
            pixel: builder.floats(&[self.raster.pixel(space); 2]),
            period: self.has_periods.then(|| builder.floats(&period)),
            duration: loop_seconds.map(|seconds| builder.floats(&[seconds])),
            tangents: (space == Space::Sphere).then(|| self.root_tangents(position)),
        }
    }

    /// The same moment in the first loop, if the result is proved to loop. Floats are too coarse for later ones.
    fn looped<'b>(&self, time: Expr<'b>, seconds: f32, result: Source) -> Expr<'b> {
        // Each part has six bits, so that its product with a week of loops is exact on any driver.
        let leading = |bits: u32| f32::from_bits(seconds.to_bits() & u32::MAX << (24 - bits));
        let parts = [leading(6), leading(12) - leading(6), leading(18) - leading(12), seconds - leading(18)];
        let loops = self.graph.is_proved_to_loop(result);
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
