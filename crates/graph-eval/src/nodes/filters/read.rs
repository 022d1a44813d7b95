//! From a position to a bake's value. Every weight is worked out here, so all back ends agree.

use crate::Type;
use crate::ir::Expr;
use crate::node_api::{Baked, Fit, Interpolation, Layout, Lowering, Outside, fit_to_period};

/// In pixels. Further out, floats cannot tell them apart.
const FURTHEST_PIXEL: f32 = 8_000_000.0;
/// The most that rounding moves a position, as a share of it.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A port's value at the node's position.
pub(super) fn read<'b>(node: &Lowering<'b>, port: usize, interpolation: Interpolation) -> Expr<'b> {
    node.read_bake(port, |bake| {
        let (at, is_covered) = place(node, bake.layout);
        let at = at.clamp(-FURTHEST_PIXEL, FURTHEST_PIXEL).named("in_pixels");
        // A file that does not fill its frame has been wrapped with the frame.
        let repeat = if fit(node) == Fit::Stretch { bake.layout.repeat } else { node.constant(&[0.0; 2]) };
        let bake = bake.with_layout(Layout { repeat, ..bake.layout });
        let value = match interpolation {
            Interpolation::Nearest => nearest(bake, at),
            Interpolation::Linear => linear(bake, at),
            Interpolation::Cubic => cubic(bake, at),
        };
        let value = match node.output_type(port) {
            Type::Color if bake.is_opaque => node.join(&[value, node.constant(&[1.0])]),
            Type::Color => value.with_first(value.first(3).divide(value.component(3).saturate())),
            _ => value,
        };
        is_covered.map_or(value, |is_covered| value * is_covered)
    })
}

/// For a node whose filter is optional: its bake where that loses nothing, and elsewhere its `estimate`.
pub(in crate::nodes) fn read_exactly<'b>(
    node: &Lowering<'b>,
    estimate: impl FnOnce() -> Expr<'b>,
) -> Expr<'b> {
    node.choose_form(|| read(node, 0, Interpolation::Linear), estimate)
}

fn fit(node: &Lowering) -> Fit {
    if node.node.descriptor.shows_file() { node.choice("fit", Fit::ALL) } else { Fit::Stretch }
}

/// The position in pixels from the bake's corner and, if it can be clear there, 1 where it is not.
fn place<'b>(node: &Lowering<'b>, layout: Layout<Expr<'b>>) -> (Expr<'b>, Option<Expr<'b>>) {
    let Layout { density, size, repeat, frame } = layout;
    let is_clear = node.node.outside() == Outside::Clear;
    let within =
        |at: Expr<'b>, end: Expr<'b>| at.if_less(0.0, 0.0, at.if_less(end, 1.0, 0.0)).fold(Expr::min);
    // Whole copies of a bake that repeats fit any period. One that is endless has no frame, and stays as it is.
    let period = node.context.span().map(|span| repeat.if_equal(size, span, 0.0) * frame.sign());
    let frames = period.map(|period| (period, fit_to_period(frame.reciprocal(), Some(period), 1.0).0));
    if fit(node) == Fit::Stretch {
        let density = frames.map_or(density, |(period, frames)| period.if_equal(0.0, density, frames * size));
        let at = node.context.point() * density;
        return (at, is_clear.then(|| within(at, size).named("is_covered")));
    }

    let in_frames =
        (node.context.point() * frames.map_or(frame.reciprocal(), |(_, frames)| frames)).named("in_frames");
    let lap = in_frames.modulo(repeat.divide(size).round());
    let folded = repeat.if_equal(0.0, in_frames.saturate(), lap.min(2.0 - lap));
    let at = ((folded - 0.5) * frame).mul_add(density, size * 0.5);
    let in_frame = is_clear.then(|| within(in_frames, node.constant(&[1.0])));
    // Along the axis that the picture fills, only rounding would take a position past it.
    let in_picture = (fit(node) == Fit::Contain).then(|| within(at.mul_add(0.999_999, size * 5e-7), size));
    (at, in_frame.into_iter().chain(in_picture).reduce(Expr::min).map(|cover| cover.named("is_covered")))
}

/// The pixel before a position and how far past its centre that is. Within rounding of a centre, it is that centre.
fn split(at: Expr) -> [Expr; 2] {
    let split = at.builder.helper(
        "split pixel",
        "The pixel before a place, and how far past its centre.",
        [("at", at)],
        |[at]| {
            let slack = at.abs().mul_add(ROUNDING, ROUNDING).named("slack");
            let before = (at - 0.5 + slack).floor().named("before");
            let past = (at - 0.5 - before).named("past");
            at.builder.join(&[before, past.if_less(slack, 0.0, past)])
        },
    );
    [split.first(2), split.swizzle(&[2, 3])]
}

/// Pixels of the plane as pixels that the bake has.
fn wrapped<'b>(Layout { size, repeat, .. }: Layout<Expr<'b>>, pixels: Expr<'b>) -> Expr<'b> {
    let comment = "Repeats or mirrors pixels that lie past the edge, or with a lap of 0 clamps them.";
    let [size, lap] = [size, repeat].map(|pair| pair.swizzle(&[0, 1, 0, 1]));
    pixels.builder.helper(
        "wrap pixels",
        comment,
        [("pixels", pixels), ("size", size), ("lap", lap)],
        |[pixels, size, lap]| {
            let in_lap = (pixels - lap * (pixels + 0.5).divide(lap).floor()).named("in_lap");
            let folded =
                lap.if_equal(0.0, pixels, in_lap.min(size.mul_add(2.0, -1.0) - in_lap)).named("folded");
            size.if_equal(0.0, pixels, folded.min(size - 1.0).max(0.0))
        },
    )
}

fn blend<'b>(bake: Baked<'b>, pixels: [Expr<'b>; 2], weights: [Expr<'b>; 2]) -> Expr<'b> {
    let builder = pixels[0].builder;
    let corners = wrapped(bake.layout, bake.past_margin(builder.join(&pixels)));
    bake.blend(corners.named("corners"), builder.join(&weights))
}

fn nearest<'b>(bake: Baked<'b>, at: Expr<'b>) -> Expr<'b> {
    let pixel = at.abs().mul_add(ROUNDING, at).floor().named("nearest");
    blend(bake, [pixel; 2], [1.0, 0.0].map(|weight| at.builder.constant(&[weight; 2])))
}

fn linear<'b>(bake: Baked<'b>, at: Expr<'b>) -> Expr<'b> {
    let [before, past] = split(at);
    // A pixel that counts for nothing is not read, and so need not be baked.
    blend(bake, [before, before + past.sign()], [1.0 - past, past])
}

/// Catmull-Rom, which passes through every pixel.
fn cubic<'b>(bake: Baked<'b>, at: Expr<'b>) -> Expr<'b> {
    let [before, past] = split(at);
    let weights = [past, 1.0 - past]
        .map(|t| [(t * -0.5) * (1.0 - t) * (1.0 - t), (t * t).mul_add(t.mul_add(1.5, -2.5), 1.0)]);
    let halves = [([before - 1.0, before], weights[0]), ([before + 2.0, before + 1.0], weights[1])];
    let quarters = halves.iter().flat_map(|across| halves.iter().map(move |down| (across, down)));
    let quarters = quarters.map(|((columns, column_weights), (rows, row_weights))| {
        let pair = |x: &[Expr<'b>; 2], y: &[Expr<'b>; 2]| {
            [0, 1].map(|side| at.builder.join(&[x[side].component(0), y[side].component(1)]))
        };
        blend(bake, pair(columns, rows), pair(column_weights, row_weights))
    });
    quarters.reduce(|sum, quarter| sum + quarter).expect("there are four")
}
