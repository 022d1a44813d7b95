use super::normals::resample_turned;
use crate::ir::Expr;
use crate::node_api::{
    BakeContext, Category, CheckedNode, Context, Descriptor, Field, Lowering, Port, Seams,
};

pub(super) const TRANSFORM: Descriptor = Descriptor {
    kind: "Transform",
    aliases: &["move", "translate", "offset", "scale", "rotate", "zoom"],
    category: Category::Space,
    help: "Moves, scales and turns the picture of its source.",
    fields: &[
        Field::source("What to move."),
        Field::vec3("offset", "0", "How far to move it, right and down.").range(-1.0, 1.0),
        Field::vec3("scale", "1", "Above 1 enlarges, and negative mirrors. 0 leaves an axis unscaled.")
            .range(0.1, 4.0),
        Field::float("rotation", "0", "Degrees clockwise. Only multiples of 90 keep tiling.")
            .range(-180.0, 180.0),
        Field::vec3("pivot", "0.5", "The point that scaling and turning leave in place."),
    ],
    outputs: &[Port::like(&["source"], "The moved picture.")],
    distance: Some(transformed_distance),
    seams: transform_seams,
    lower: transform,
    ..Descriptor::RESAMPLING
};

fn transform_seams(node: &CheckedNode, seams: &mut Seams) {
    let (mut source, rotation) =
        (node.seams_of("source"), node.literal("rotation").map(|degrees| degrees[0]));
    for (axis, cut) in source.cuts.iter_mut().enumerate() {
        let scale = node
            .component("scale", axis)
            .map_or(f32::INFINITY, |scale| if scale == 0.0 { 1.0 } else { scale });
        cut.iter_mut().for_each(|cut| cut.copies /= scale.abs());
    }
    if rotation.is_some_and(|degrees| degrees.abs() % 180.0 == 90.0) {
        source = source.transposed();
    }
    *seams = source.or(node.seams_but("source"));
    if rotation.is_none_or(|degrees| degrees % 90.0 != 0.0) && node.varies("source") {
        seams.break_tiling(node, "its rotation is not fixed at a multiple of 90 degrees");
    }
}

/// A position is turned by the angle, multiplied by the zoom, and added to the origin.
fn angle_zoom_and_origin<'b>(node: &Lowering<'b>) -> [Expr<'b>; 3] {
    let (angle, scale, pivot) = (-node.input("rotation"), node.input("scale"), node.input("pivot"));
    let zoom = node.builder.constant(&[1.0]).divide_by_nonzero(scale.if_equal(0.0, 1.0, scale)).named("zoom");
    [angle, zoom, (pivot - (node.input("offset") + pivot).rotate(angle) * zoom).named("origin")]
}

fn transform<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (context, [angle, zoom, origin]) = (node.context, angle_zoom_and_origin(node));
    // As one multiply-add, a Transform that does nothing changes no bit of the position.
    let position = context.position.rotate(angle).mul_add(zoom, origin).named("moved");

    let turned = |size: Expr<'b>| {
        angle.cos().abs().if_less(angle.sin().abs(), size.swizzle(&[1, 0, 2][..size.width()]), size)
    };
    let sizes = Context { pixel: turned(context.pixel), period: context.period.map(turned), ..context };
    let moved = Context { position, ..sizes.scaled(zoom) }
        .rebaked(node.are_constant(&["rotation"]), |bake| BakeContext { period: turned(bake.period), ..bake })
        .rebaked(node.are_constant(&["scale"]), |bake| BakeContext {
            period: bake.period * zoom.abs(),
            ..bake.zoomed(zoom)
        });
    vec![resample_turned(node, moved, |way| way.rotate(angle) * zoom)]
}

fn transformed_distance<'b>(node: &Lowering<'b>, of_source: Expr<'b>) -> Expr<'b> {
    let [angle, zoom, origin] = angle_zoom_and_origin(node);
    let distance = (origin.abs() + of_source).divide(zoom.abs()).named("unturned");
    // Added as squares, so that turn after turn makes it no longer.
    let [along, across] = [distance.first(2) * angle.cos(), distance.swizzle(&[1, 0]) * angle.sin()];
    distance.with_first(along.mul_add(along, across * across).sqrt_of_nonnegative())
}
