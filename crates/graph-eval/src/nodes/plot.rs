use super::shapes::distance_to_chord;
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{Category, Context, Descriptor, Field, Lowering, Port};

pub(super) const PLOT: Descriptor = Descriptor {
    kind: "Plot",
    aliases: &["graph", "chart", "profile"],
    category: Category::Shapes,
    help: "Draws its source as a line from left to right, with 0 at the bottom of the unit square and 1 at the top.",
    fields: &[
        Field::source("The value to draw."),
        Field::float("thickness", "0.01", "The width of the line, however steep it is.").range(0.0, 0.1),
        Field::float("row", "0.5", "The y along which the source is read."),
    ],
    outputs: &[Port::fixed("value", Type::Float, "1 on the line and 0 elsewhere.")],
    reads_position: true,
    is_extruded: true,
    flattens_source: |_| true,
    seams: |node, seams| seams.break_tiling(node, "a plot has a top and a bottom"),
    lower: plot,
    ..Descriptor::PLAIN
};

fn plot<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (context, builder) = (node.context, node.builder);
    let [x, y] = [0, 1].map(|axis| context.position.component(axis));
    let half_pixel = (context.pixel.component(1).abs() * 0.5).named("half_pixel");
    let half_width = (node.input("thickness").abs() * 0.5).named("half_width");
    let reach = (half_width + half_pixel).named("reach");

    // Nothing further sideways than `reach` can touch this sample, so two chords stand in for the curve.
    let point = |step: Expr<'b>, name: &str| {
        let position = context.position.with_first(builder.join(&[x + step, node.input("row")]));
        let value = node.resample_as("source", Context { position, ..context }, Type::Float);
        builder.join(&[step, 1.0 - value - y]).named(name)
    };
    let middle = point(builder.constant(&[0.0]), "middle");
    let distance = distance_to_chord(middle, point(-reach, "left"))
        .min(distance_to_chord(middle, point(reach, "right")));
    vec![1.0 - distance.named("gap").smoothstep(half_width - half_pixel, reach)]
}
