//! Nodes that read their source somewhere else.

use super::alpha::{premultiplied, straightened};
use super::filtered;
use super::measure::measurable;
use super::normals::resample_turned;
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{
    BakeContext, Category, Context, Descriptor, Field, FieldKind, Filtering, Handle, Lowering, Port, Wiring,
    seed_of_variant,
};

pub(super) const TWIRL: Descriptor = Descriptor {
    kind: "Twirl",
    aliases: &["spiral", "whirl", "twist"],
    category: Category::Space,
    help: "Winds its source round a point, most in the middle.",
    fields: &[
        Field::source("What to wind."),
        Field::float("angle", "180", "Degrees clockwise, in the middle.").range(-720.0, 720.0),
        Field::float("radius", "0.5", "Where the turning ends. In a tiling graph, at most half the image.")
            .handle(Handle::Radius),
        Field::point("center", "0.5", "What it turns round."),
    ],
    outputs: &[Port::like(&["source"], "The wound picture.")],
    lower: twirl,
    ..Descriptor::RESAMPLING
};

fn twirl<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (context, mut radius) = (node.context, node.input("radius").abs());
    if let Some(span) = context.span() {
        radius = span.if_equal(0.0, radius, radius.min(span.abs() * 0.5)).fold(Expr::min).named("radius");
    }
    let offset = context.offset_from(node.input("center"));
    let inside = (1.0 - offset.length().unmix(0.0, radius)).max(0.0).named("inside");
    let angle = -node.input("angle") * inside * inside;
    let twirled = context.at((context.point() + (offset.rotate(angle) - offset)).named("twirled"));
    // The angle changes on the way out, which shears the picture as well as turning it.
    let outwards = offset.normalized();
    let shear = (node.input("angle") * inside * 2.0_f32.to_radians()).divide(radius).named("shear");
    let drag = offset.swizzle(&[1, 0]) * node.constant(&[-1.0, 1.0]) * shear;
    let turn =
        |way: Expr<'b>| way.with_first(drag.mul_add(way.first(2).dot(outwards), way.first(2)).rotate(angle));
    vec![resample_turned(node, twirled, turn)]
}

pub(super) const SAMPLE_AT: Descriptor = Descriptor {
    kind: "SampleAt",
    aliases: &["lookup", "uv map", "remap position"],
    category: Category::Space,
    help: "Reads its source at a position that you wire in, such as a pattern's `local`.",
    fields: &[
        Field::source("What to read."),
        Field::any(
            "position",
            "(0.5, 0.5)",
            "Where to read it. A Vec2 makes the source flat, and leaves z as it is.",
        )
        .wiring(Wiring::Resampled),
    ],
    outputs: &[Port::like(&["source"], "The source's value there.")],
    seams: |node, seams| {
        seams.mend_source(if sets_depth(node.type_of("position")) { &[0, 1, 2] } else { &[0, 1] }, node)
    },
    flattens_source: |node| !sets_depth(node.type_of("position")),
    distance: Some(sampled_distance),
    lower: sample_at,
    ..Descriptor::RESAMPLING
};

fn sample_at<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (context, ty) =
        (node.context, if sets_depth(node.type_of("position")) { Type::Vec3 } else { Type::Vec2 });
    let target_of = |from| context.at(node.resample_as("position", context.at(from), ty)).position;
    let target = target_of(context.position);
    let step = measurable(context.pixel_size(), (context.position.abs() + target.abs()).fold(Expr::max));
    // A pattern's position jumps at the edge of each cell, so the shorter of two steps counts.
    let turn = |way: Expr<'b>| {
        let [ahead, behind] =
            [step, -step].map(|step| (target_of(way.mul_add(step, context.position)) - target).divide(step));
        ahead.dot(ahead).if_less(behind.dot(behind), ahead, behind).named("turned")
    };
    vec![resample_turned(node, context.at(target).inexact(), turn)]
}

/// Where two places near the origin are read, which also tells how much the position zooms out.
fn sampled_distance<'b>(node: &Lowering<'b>, of_source: Expr<'b>) -> Expr<'b> {
    const STEP: f32 = 1.0 / 256.0;
    let [first, second] = [STEP, 2.0 * STEP]
        .map(|at| node.resample_as("position", node.context.at(node.constant(&[at; 3])), Type::Vec3));
    let zoom = ((second - first).abs().fold(Expr::max) * (1.0 / STEP)).max(1.0).named("zoom");
    (first.abs() + of_source).divide_by_nonzero(zoom)
}

fn sets_depth(position: Type) -> bool {
    position.components() > 2
}

pub(super) const RESEED: Descriptor = Descriptor {
    kind: "Reseed",
    aliases: &["variation", "shuffle"],
    category: Category::Space,
    help: "Another variation of everything upstream. For one in each cell of a pattern, use PerCell.",
    fields: &[
        Field::source("What to vary."),
        Field::new("seed", FieldKind::Seed, "1", "Added to every seed upstream."),
        Field::float("variant", "0", "Each 256th picks an unrelated picture."),
    ],
    outputs: &[Port::like(&["source"], "The variation.")],
    shares_bakes: |node| !node.are_constant(&["variant"]),
    lower: |node| {
        let (context, variant) = (node.context.reseeded(node.input("seed")), node.input("variant").sharp());
        let varied = context.variant(variant).rebaked(node.are_constant(&["variant"]), |bake| BakeContext {
            seed: bake.seed + seed_of_variant(variant),
            ..bake
        });
        vec![node.resample("source", varied)]
    },
    ..Descriptor::RESAMPLING
};

pub(super) const TRIPLANAR: Descriptor = Descriptor {
    kind: "Triplanar",
    aliases: &["box mapping", "project", "sphere"],
    category: Category::Space,
    help: "Projects a flat source along x, y and z, and blends the three by the way that a surface faces.",
    fields: &[
        Field::source("What to project."),
        Field::vec3(
            "normal",
            "(0, 0, 1)",
            "The way that the surface faces, signed. On a sphere this is the Position.",
        )
        .range(-1.0, 1.0),
        Field::float("sharpness", "4", "Higher narrows the blends.").range(1.0, 16.0),
    ],
    outputs: &[Port::like(&["source"], "The blend of the projections.")],
    seams: |node, seams| {
        let source = node.seams_of("source");
        let (seam, either) = (source.axes[0].or(source.axes[1]), source.or(source.along_axes([1, 0, 2])));
        seams.axes = node.seams_but("source").axes.map(|own| own.or(seam));
        seams.cuts = either.or(*seams).cuts;
    },
    flattens_source: |_| true,
    lower: triplanar,
    ..Descriptor::RESAMPLING
};

fn triplanar<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (context, facing) = (node.context, node.input("normal").abs());
    let longest = facing.fold(Expr::max).named("longest");
    let weights = longest
        .if_equal(0.0, 1.0, facing.divide(longest).power(node.input("sharpness").max(0.0)))
        .named("weights");
    let (ty, [mut sum, mut shown, mut spread]) = (node.output_type(0), [node.constant(&[0.0]); 3]);
    for (axis, plane) in [[2, 1], [0, 2], [0, 1]].iter().enumerate() {
        let flatten = |vector: Expr<'b>| node.join(&[vector.swizzle(plane), node.constant(&[0.0])]);
        let flat =
            Context { position: flatten(context.position), period: context.period.map(flatten), ..context }
                .rebaked(true, |bake| BakeContext { period: flatten(bake.period), ..bake });
        let [value, cover] = premultiplied(ty, resample_turned(node, flat, flatten));
        spread = value.spread().map_or(spread, |own| own.mul_add(weights.component(axis), spread));
        sum = value.mul_add(weights.component(axis), sum).named("sum");
        shown = cover.mul_add(weights.component(axis), shown);
    }
    let total = weights.fold(|a, b| a + b);
    vec![filtered::blended(straightened(ty, sum, total, shown).divide(total), spread, total)]
}

pub(super) const POSITION: Descriptor = Descriptor {
    kind: "Position",
    aliases: &["uv", "coordinates"],
    category: Category::Space,
    help: "Where the sample is. (0, 0) is the top left corner, y runs down, and the image's shorter side spans 1.",
    outputs: &[
        Port::fixed("value", Type::Vec3, "x, y and z together."),
        Port::fixed("x", Type::Float, "From left to right."),
        Port::fixed("y", Type::Float, "From top to bottom."),
        Port::fixed("z", Type::Float, "Into a volume. It is 0 in a flat image."),
    ],
    reads_position: true,
    seams: |node, seams| {
        let axes: &[usize] = if seams.port == 0 { &[0, 1, 2] } else { &[seams.port - 1] };
        seams.break_axes(axes, node, "a raw position jumps at the edge");
    },
    filtering: Filtering::Own,
    lower: |node| {
        let position = node.context.position;
        let [x, y, z] = [0, 1, 2].map(|axis| filtered::length(node, position.component(axis)));
        vec![position, x, y, if node.space().dimensions() == 3 { z } else { position.component(2) }]
    },
    ..Descriptor::PLAIN
};
