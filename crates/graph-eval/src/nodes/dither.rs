use super::lattice::past_rounding;
use super::math::per_component;
use crate::ir::Expr;
use crate::node_api::{Category, Descriptor, Field, Lowering, Port, fit_to_period};

pub(super) const DITHER: Descriptor = Descriptor {
    kind: "Dither",
    aliases: &["bayer", "ordered", "retro", "halftone"],
    category: Category::Noise,
    help: "Draws a picture with only a few levels, in the even crosshatch of an 8 x 8 Bayer matrix.",
    fields: &[
        Field::any("value", "0.4", "What to dither."),
        Field::float("levels", "2", "How many values each channel may take.").range(2.0, 16.0),
        Field::float("size", "1", "Of each dot, in pixels.").range(1.0, 16.0),
    ],
    outputs: &[
        Port::like(&["value"], "The dithered picture."),
        Port::float("threshold", "The matrix itself, spread evenly over 0..1."),
    ],
    reads_position: true,
    is_extruded: true,
    normal_map: |node| node.normal_map_in(&["value"]),
    lower: dither,
    ..Descriptor::PLAIN
};

fn dither<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let matrices = (node.context.pixel * node.input("size") * 8.0).reciprocal();
    let point = node.context.point();
    let in_matrix =
        past_rounding(point * fit_to_period(matrices, node.context.span(), 1.0).0).named("in_matrix");
    // Each halving of the matrix gives a digit in base 4, and the finest is the most significant.
    let mut threshold = node.constant(&[0.5]);
    for halvings in [1.0, 2.0, 4.0] {
        let [x, y] = (in_matrix * halvings).fract().step(0.5).named("quarter").xy();
        threshold = ((x - y).abs().mul_add(2.0, y) + threshold) * 0.25;
    }
    let steps = (node.input("levels").round().max(2.0) - 1.0).named("steps");
    let dithered = per_component(node, ["value"], |[value]| {
        value.mul_add(steps, threshold).floor().divide_by_nonzero(steps)
    });
    vec![dithered[0], threshold]
}
