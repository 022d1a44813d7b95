use super::normals::resample_turned;
use crate::ir::Expr;
use crate::node_api::{
    BakeContext, Category, CheckedNode, Context, Descriptor, Field, Handle, Lowering, Port, Seams,
};

pub(super) const TRANSFORM: Descriptor = Descriptor {
    kind: "Transform",
    aliases: &["move", "translate", "offset", "scale", "rotate", "zoom"],
    category: Category::Space,
    help: "Moves, scales and turns the picture of its source.",
    fields: &[
        Field::source("What to move."),
        Field::vec3("offset", "0", "How far to move it, right and down.")
            .handle(Handle::Offset)
            .range(-1.0, 1.0),
        Field::vec3("scale", "1", "Above 1 enlarges, and negative mirrors. 0 leaves an axis unscaled.")
            .handle(Handle::Scale)
            .range(0.1, 4.0),
        Field::float("rotation", "0", "Degrees clockwise. Only multiples of 90 keep tiling.")
            .handle(Handle::Rotation)
            .range(-180.0, 180.0),
        Field::vec3("axis", "(0, 0, 1)", "What it turns about. Any other than z tilts a solid.")
            .range(-1.0, 1.0),
        Field::vec3("pivot", "0.5", "The point that scaling and turning leave in place.")
            .handle(Handle::Point),
    ],
    outputs: &[Port::like(&["source"], "The moved picture.")],
    distance: Some(transformed_distance),
    seams: transform_seams,
    lower: transform,
    ..Descriptor::RESAMPLING
};

/// Whether it turns about any axis but z, and so out of the plane.
fn is_tilted(node: &CheckedNode) -> bool {
    !matches!(node.literal("axis"), Some(&[0.0, 0.0, z]) if z > 0.0)
}

/// Which of the source's axes each of the node's lies along, if it is fixed so that each lies along one.
fn axes_after_turn(node: &CheckedNode) -> Option<[u8; 3]> {
    let (degrees, axis) =
        (node.literal("rotation")?[0].abs(), [0, 1, 2].map(|axis| node.component("axis", axis)));
    let swapped = match axis.map(|component| component != Some(0.0)) {
        _ if degrees % 360.0 == 0.0 => return Some([0, 1, 2]),
        [true, false, false] => [0, 2, 1],
        [false, true, false] => [2, 1, 0],
        [false, false, _] => [1, 0, 2],
        _ => return None,
    };
    (degrees % 90.0 == 0.0).then_some(if degrees % 180.0 == 0.0 { [0, 1, 2] } else { swapped })
}

fn transform_seams(node: &CheckedNode, seams: &mut Seams) {
    let (mut source, axes) = (node.seams_of("source"), axes_after_turn(node));
    for (axis, cut) in source.cuts.iter_mut().enumerate() {
        let scale = node
            .component("scale", axis)
            .map_or(f32::INFINITY, |scale| if scale == 0.0 { 1.0 } else { scale });
        cut.iter_mut().for_each(|cut| cut.copies /= scale.abs());
    }
    *seams = source.along_axes(axes.unwrap_or([0, 1, 2])).or(node.seams_but("source"));
    if axes.is_none() && node.varies("source") {
        let (broken, reason): (&[usize], _) = match is_tilted(node) {
            true => (&[0, 1, 2], "its rotation is not fixed at a multiple of 90 degrees about x, y or z"),
            false => (&[0, 1], "its rotation is not fixed at a multiple of 90 degrees"),
        };
        seams.break_axes(broken, node, reason);
    }
}

/// One of the node's vectors, as its source sees it before the zoom.
fn turned<'b>(node: &Lowering<'b>, vector: Expr<'b>) -> Expr<'b> {
    let angle = -node.input("rotation");
    if !is_tilted(node.node) {
        return vector.rotate(angle);
    }
    let axis = node.input("axis");
    let axis = axis.length().if_equal(0.0, node.constant(&[0.0, 0.0, 1.0]), axis.normalized()).named("axis");
    let along = (axis * axis.dot(vector)).named("along");
    axis.cross(vector).mul_add(angle.sin(), (vector - along).mul_add(angle.cos(), along))
}

/// A position is turned, multiplied by the zoom, and added to the origin.
fn zoom_and_origin<'b>(node: &Lowering<'b>) -> [Expr<'b>; 2] {
    let (scale, pivot) = (node.input("scale"), node.input("pivot"));
    let zoom = node.builder.constant(&[1.0]).divide_by_nonzero(scale.if_equal(0.0, 1.0, scale)).named("zoom");
    [zoom, (pivot - turned(node, node.input("offset") + pivot) * zoom).named("origin")]
}

fn transform<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (context, [zoom, origin]) = (node.context, zoom_and_origin(node));
    // As one multiply-add, a Transform that does nothing changes no bit of the position.
    let position = turned(node, context.position).mul_add(zoom, origin).named("moved");

    let angle = -node.input("rotation");
    let swapped = |size: Expr<'b>| match is_tilted(node.node) {
        true if size.width() == 3 => size.swizzle(&axes_after_turn(node.node).unwrap_or([0, 1, 2])),
        true => size,
        false => angle.cos().abs().if_less(angle.sin().abs(), size.swizzle(&[1, 0, 2][..size.width()]), size),
    };
    let sizes = Context { pixel: swapped(context.pixel), period: context.period.map(swapped), ..context };
    let moved = Context { position, ..sizes.scaled(zoom) }
        .rebaked(node.are_constant(&["rotation"]), |bake| BakeContext {
            period: swapped(bake.period),
            ..bake
        })
        .rebaked(node.are_constant(&["scale"]), |bake| BakeContext {
            period: bake.period * zoom.abs(),
            ..bake.zoomed(zoom)
        });
    vec![resample_turned(node, moved, |way| turned(node, way) * zoom)]
}

fn transformed_distance<'b>(node: &Lowering<'b>, of_source: Expr<'b>) -> Expr<'b> {
    let ([zoom, origin], angle) = (zoom_and_origin(node), node.input("rotation"));
    let distance = (origin.abs() + of_source).divide(zoom.abs()).named("unturned");
    if is_tilted(node.node) {
        return distance.fold(Expr::max).widened(3);
    }
    // Added as squares, so that turn after turn makes it no longer.
    let [along, across] = [distance.first(2) * angle.cos(), distance.swizzle(&[1, 0]) * angle.sin()];
    distance.with_first(along.mul_add(along, across * across).sqrt_of_nonnegative())
}
