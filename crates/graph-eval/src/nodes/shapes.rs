//! Shapes as signed distances, and what draws them.

use super::filtered;
use super::symmetry::fold_sectors;
use crate::ir::Expr;
use crate::node_api::{Category, Descriptor, Field, Filtering, Handle, Lowering, Port, choices};

pub(super) const CENTER: Field = Field::point("center", "0.5", "Where its middle is.");
const ROTATION: Field = Field::angle("rotation", "0", "Degrees clockwise.").handle(Handle::Rotation);
const ROUNDING: Field = Field::float("rounding", "0", "The radius of its corners.").range(0.0, 0.25);
const SOFTNESS: Field =
    Field::float("softness", "0", "The width of the edge. 0 is crisp, and anti-aliased.").range(0.0, 0.5);
const DISTANCE: Field = Field::float("distance", "0", "A shape's `distance` output.").range(-0.5, 0.5);
const MASK: Port = Port::float("value", "1 inside and 0 outside.");

/// 1 inside and 0 outside, with an edge of at least a pixel.
pub(super) fn coverage<'b>(node: &Lowering<'b>, distance: Expr<'b>, softness: Expr<'b>) -> Expr<'b> {
    let arguments = [("gap", distance), ("softness", softness), ("pixel", node.context.edge_width())];
    let comment = "A crisp edge is a straight ramp, as a pixel's covered area is, and a soft one eases.";
    let mask = node.builder.helper("coverage", comment, arguments, |[gap, softness, pixel]| {
        let edge = softness.abs().max(pixel).named("edge");
        let share = gap.unmix(edge * 0.5, edge * -0.5).saturate().named("share");
        share.mix(share * share * share.mul_add(-2.0, 3.0), softness.abs().divide(edge))
    });
    filtered::mask(node, mask, softness.abs().max(node.context.edge_width()))
}

/// `halves` are about half of its width and height, or of both.
fn outputs<'b>(node: &Lowering<'b>, distance: Expr<'b>, halves: Expr<'b>) -> Vec<Expr<'b>> {
    let softness = node.input("softness");
    let mask = filtered::small_shape(node, coverage(node, distance, softness), halves, softness);
    vec![mask, filtered::length(node, distance)]
}

/// `distance` takes an offset from `center`. Where space repeats, the four nearest copies count.
fn placed<'b>(
    node: &Lowering<'b>,
    [center, halves]: [Expr<'b>; 2],
    distance: impl FnOnce(Expr<'b>) -> Expr<'b>,
) -> Vec<Expr<'b>> {
    let offset = node.context.offset_from(center);
    let Some(span) = node.context.span() else { return outputs(node, distance(offset), halves) };
    let to_next = (span.abs() * offset.if_less(0.0, 1.0, -1.0)).named("to_next");
    let copies = ("copy", node.constant(&[4.0]), 4);
    let [least] = node.builder.repeat(copies, [("least", node.constant(&[0.0]))], |copy, [least]| {
        let is_next = (copy.to_float() * node.constant(&[0.5, 0.25])).fract().step(0.5);
        let to_copy = distance(to_next.mul_add(is_next, offset).named("from_copy")).named("to_copy");
        [copy.to_float().if_equal(0.0, to_copy, least.min(to_copy))]
    });
    outputs(node, least, halves)
}

pub(super) const CIRCLE: Descriptor = Descriptor {
    kind: "Circle",
    aliases: &["disc", "dot", "round", "sdf"],
    category: Category::Shapes,
    help: "A disc with a soft edge. In a tiling graph, shapes wrap around the image's edges.",
    fields: &[
        CENTER,
        Field::float("radius", "0.35", "From the middle to half way through the edge.")
            .handle(Handle::Radius)
            .range(0.0, 0.5),
        Field { default: "0.05", ..SOFTNESS },
    ],
    outputs: &[MASK, Port::float("distance", "The signed distance to the edge, negative inside.")],
    reads_position: true,
    is_extruded: true,
    filtering: Filtering::Own,
    lower: |node| {
        let (from_center, radius) =
            (node.context.offset_from(node.input("center")).length(), node.input("radius"));
        outputs(node, from_center - radius, radius)
    },
    ..Descriptor::PLAIN
};

pub(super) const BOX: Descriptor = Descriptor {
    kind: "Box",
    aliases: &["rectangle", "square"],
    help: "A rectangle, with sharp or round corners.",
    fields: &[
        CENTER,
        Field::vec2("size", "(0.7, 0.5)", "Its width and height.").handle(Handle::Size),
        ROUNDING,
        ROTATION,
        SOFTNESS,
    ],
    lower: |node| {
        placed(node, [node.input("center"), node.input("size") * 0.5], |offset| {
            distance_to_box(
                offset.rotate(-node.input("rotation")),
                node.input("size").abs() * 0.5,
                node.input("rounding"),
            )
        })
    },
    ..CIRCLE
};

pub(super) fn distance_to_box<'b>(offset: Expr<'b>, half: Expr<'b>, rounding: Expr<'b>) -> Expr<'b> {
    let arguments = [("offset", offset), ("half_size", half), ("rounding", rounding)];
    offset.builder.helper("distance_to_box", "Negative inside.", arguments, |[offset, half, rounding]| {
        let radius = rounding.min(half.fold(Expr::min)).max(0.0).named("radius");
        let beyond = (offset.abs() - half + radius).named("beyond");
        beyond.max(0.0).length() + beyond.fold(Expr::max).min(0.0) - radius
    })
}

const RADIUS: Field =
    Field::float("radius", "0.4", "From the middle to a tip.").handle(Handle::Radius).range(0.0, 0.5);

pub(super) const POLYGON: Descriptor = Descriptor {
    kind: "Polygon",
    aliases: &["triangle", "pentagon", "ngon"],
    help: "A regular polygon, with a corner straight up.",
    fields: &[
        CENTER,
        Field::float("sides", "6", "How many, from 3 up.").range(3.0, 12.0),
        RADIUS,
        ROUNDING,
        ROTATION,
        SOFTNESS,
    ],
    lower: |node| {
        let sides = node.input("sides").round().max(3.0).named("sides");
        pointed(node, sides, (sides.reciprocal() * 180.0).cos())
    },
    ..CIRCLE
};

pub(super) const STAR: Descriptor = Descriptor {
    kind: "Star",
    aliases: &["sparkle", "burst", "flower"],
    help: "A star, with a tip straight up.",
    fields: &[
        CENTER,
        Field::float("points", "5", "How many tips, from 2 up.").range(2.0, 16.0),
        RADIUS,
        Field::float("inner", "0.4", "How far out the notches are, as a share of the radius."),
        ROUNDING,
        ROTATION,
        SOFTNESS,
    ],
    lower: |node| {
        pointed(node, node.input("points").round().max(2.0).named("points"), node.input("inner").abs())
    },
    ..CIRCLE
};

/// An outline that runs from each tip to a point half way round, `inner` times as far out.
fn pointed<'b>(node: &Lowering<'b>, tips: Expr<'b>, inner: Expr<'b>) -> Vec<Expr<'b>> {
    let rounding = node.input("rounding").min(node.input("radius")).max(0.0).named("rounding");
    let tip = (node.constant(&[0.0, -1.0]) * (node.input("radius") - rounding).max(0.0)).named("tip");
    let notch = (tip.rotate(tips.reciprocal() * 180.0) * inner).named("notch");
    placed(node, [node.input("center"), node.input("radius") * inner.sqrt()], |offset| {
        let folded = fold_sectors(offset.rotate(-node.input("rotation")), tips);
        let (to_tip, to_notch) = ((tip - folded).named("to_tip"), (notch - folded).named("to_notch"));
        let turn = (to_tip * to_notch.swizzle(&[1, 0])).fold(|a, b| a - b);
        distance_to_chord(to_tip, to_notch) * (-turn).if_less(0.0, -1.0, 1.0) - rounding
    })
}

pub(super) const LINE: Descriptor = Descriptor {
    kind: "Line",
    aliases: &["segment", "capsule", "stroke", "scratch"],
    help: "A straight stroke with round ends.",
    fields: &[
        Field::point("from", "(0.2, 0.8)", "One end."),
        Field::point("to", "(0.8, 0.2)", "The other end."),
        Field::float("thickness", "0.06", "Its width.").range(0.0, 0.5),
        SOFTNESS,
    ],
    lower: |node| {
        let half = ((node.input("to") - node.input("from")) * 0.5).named("half_way");
        let halves =
            node.join(&[node.input("thickness") * 0.5, half.length() + node.input("thickness") * 0.5]);
        placed(node, [node.input("from") + half, halves], |offset| {
            distance_to_chord(offset - half, offset + half) - node.input("thickness") * 0.5
        })
    },
    ..CIRCLE
};

pub(super) fn distance_to_chord<'b>(start: Expr<'b>, end: Expr<'b>) -> Expr<'b> {
    start.builder.helper(
        "distance_to_chord",
        "From the origin.",
        [("start", start), ("end", end)],
        |[start, end]| {
            let chord = (end - start).named("chord");
            let along = (-start.dot(chord)).divide(chord.dot(chord)).saturate().named("along");
            chord.mul_add(along, start).length()
        },
    )
}

choices!(Operation { Union, Subtract, Intersect });

pub(super) const MERGE: Descriptor = Descriptor {
    kind: "Merge",
    aliases: &["boolean", "union", "smooth min", "metaball"],
    help: "Joins two shapes, cuts one from the other or keeps their overlap, with a smooth fillet.",
    fields: &[
        Field { name: "a", ..DISTANCE },
        Field { name: "b", help: "Another shape's `distance` output.", ..DISTANCE },
        Field::new("operation", Operation::KIND, "Union", "Subtract cuts `b` out of `a`."),
        Field::float("smoothness", "0.05", "The size of the fillet where they meet.").range(0.0, 0.5),
        SOFTNESS,
    ],
    reads_position: false,
    is_extruded: false,
    lower: |node| {
        let (a, b, width) = (node.input("a"), node.input("b"), node.input("smoothness").abs());
        let least = |a, b| smooth_min(a, b, width);
        let distance = match node.choice("operation", Operation::ALL) {
            Operation::Union => least(a, b),
            Operation::Subtract => -least(-a, b),
            Operation::Intersect => -least(-a, -b),
        };
        vec![coverage(node, distance, node.input("softness")), filtered::length(node, distance)]
    },
    ..CIRCLE
};

fn smooth_min<'b>(a: Expr<'b>, b: Expr<'b>, width: Expr<'b>) -> Expr<'b> {
    let overlap = (width - (a - b).abs()).max(0.0).named("overlap");
    (overlap * overlap.divide(width)).mul_add(-0.25, a.min(b))
}

pub(super) const FILL: Descriptor = Descriptor {
    kind: "Fill",
    aliases: &["solid", "grow", "shrink", "dilate"],
    category: Category::Shapes,
    help: "Draws the inside of a signed distance, grown or shrunk.",
    fields: &[
        DISTANCE,
        Field::float("grow", "0", "How far to move the edge outwards.").range(-0.25, 0.25),
        SOFTNESS,
    ],
    outputs: &[MASK],
    filtering: Filtering::Own,
    lower: |node| vec![coverage(node, node.input("distance") - node.input("grow"), node.input("softness"))],
    ..Descriptor::PLAIN
};

pub(super) const OUTLINE: Descriptor = Descriptor {
    kind: "Outline",
    aliases: &["border", "ring", "contour"],
    help: "Draws a line along the edge of a signed distance.",
    fields: &[DISTANCE, Field::float("thickness", "0.02", "The line's width.").range(0.0, 0.25), SOFTNESS],
    outputs: &[Port::float("value", "1 on the line and 0 elsewhere.")],
    lower: |node| {
        // One fill less another, so that a line thinner than a pixel fades and does not break up.
        let (distance, half) = (node.input("distance"), node.input("thickness").abs() * 0.5);
        let [outer, inner] = [distance - half, distance + half]
            .map(|distance| coverage(node, distance, node.input("softness")));
        vec![(outer - inner).max(0.0)]
    },
    ..FILL
};
