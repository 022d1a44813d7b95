//! Nodes that fold or repeat space.

use std::f32::consts::TAU;

use super::normals::{resample_turned, with_turned_normals};
use super::patterns::counted_grain;
use crate::ir::Expr;
use crate::node_api::{
    Category, CheckedNode, Cut, Descriptor, Field, Filtering, Handle, Lowering, Port, Seams, choices,
    fit_to_period,
};

const CENTER: Field = Field::point("center", "0.5", "The middle of the picture that it makes.");
const COUNT: Field =
    Field::vec2("count", "4", "Cells across the image's shorter side, per axis.").range(1.0, 32.0);

pub(super) const REPEAT: Descriptor = Descriptor {
    kind: "Repeat",
    aliases: &["tile", "grid", "array"],
    category: Category::Space,
    help: "Shrinks the unit square of its source into every cell of a grid.",
    fields: &[Field::source("What each cell shows."), COUNT],
    outputs: &[Port::like(&["source"], "The grid of copies.")],
    is_extruded: true,
    flattens_source: |_| true,
    seams: repeat_seams,
    filtering: Filtering::Fades(|node| counted_grain(node, 1.0)),
    lower: repeat,
    ..Descriptor::RESAMPLING
};

fn repeat_seams(node: &CheckedNode, seams: &mut Seams) {
    let source = node.seams_of("source");
    let cuts = [0, 1].map(|axis| {
        let count = node.component("count", axis).map_or(1.0, f32::abs);
        let in_one_copy = source.axes[axis].map(|seam| Cut { seam, copies: 1.0 }).or(source.cuts[axis]);
        in_one_copy.filter(|_| count != 0.0).map(|cut| Cut { copies: cut.copies * count.max(1.0), ..cut })
    });
    seams.mend_source(&[0, 1], node);
    *seams = seams.or(Seams { cuts, ..Seams::default() });
}

fn repeat<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let outer = node.context;
    let (count, _) = fit_to_period(node.input("count"), outer.span(), 1.0);
    node.note_fit("count", || count);
    let mut cell = outer.at((outer.point() * count).fract().named("in_cell"));
    cell.pixel = outer.pixel * count;
    cell.period = outer.period.map(|period| period.with_first(period.first(2).sign().abs()));
    let cell = cell
        .rebaked(true, |bake| bake.with_span(bake.period.first(2).sign()))
        .rebaked(node.are_constant(&["count"]), |bake| bake.zoomed(node.input("count")));
    vec![resample_turned(node, cell, |way| way.with_first(way.first(2) * count))]
}

pub(super) const PIXELATE: Descriptor = Descriptor {
    kind: "Pixelate",
    aliases: &["mosaic", "pixel art", "blocky"],
    category: Category::Space,
    help: "Fills each cell of a grid with the value at its middle.",
    fields: &[Field::source("What to make blocky."), Field { default: "24", ..COUNT.range(1.0, 128.0) }],
    outputs: &[Port::like(&["source"], "The blocky picture.")],
    lower: |node| {
        let (point, (count, _)) =
            (node.context.point(), fit_to_period(node.input("count"), node.context.span(), 1.0));
        node.note_fit("count", || count);
        let middle = count.if_equal(0.0, point, ((point * count).floor() + 0.5).divide(count));
        vec![node.resample("source", node.context.at(middle.named("middle")))]
    },
    ..Descriptor::RESAMPLING
};

choices!(Axes { X, Y, Both });

impl Axes {
    fn indices(self) -> &'static [usize] {
        [&[0][..], &[1], &[0, 1]][self as usize]
    }
}

pub(super) const MIRROR: Descriptor = Descriptor {
    kind: "Mirror",
    aliases: &["reflect", "symmetry", "flip"],
    category: Category::Space,
    help: "Reflects the left or the top of its source onto the other side. That way it tiles, whatever the source is.",
    fields: &[
        Field::source("What to reflect."),
        Field::new("axes", Axes::KIND, "X", "X reflects left to right, and Y top to bottom."),
        Field::point("center", "0.5", "Where the mirrors stand."),
    ],
    outputs: &[Port::like(&["source"], "The symmetric picture.")],
    seams: |node, seams| seams.mend_source(node.choice("axes", Axes::ALL).indices(), node),
    lower: mirror,
    ..Descriptor::RESAMPLING
};

fn mirror<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (context, center) = (node.context, node.input("center"));
    let (offset, mut point, mut signs) =
        (context.offset_from(center), context.point().xy(), [node.constant(&[1.0]); 3]);
    for &axis in node.choice("axes", Axes::ALL).indices() {
        point[axis] = (center - offset.abs()).component(axis);
        signs[axis] = offset.component(axis).if_less(0.0, 1.0, -1.0);
    }
    vec![resample_turned(node, context.at(node.join(&point).named("reflected")), |way| {
        way * node.join(&signs)
    })]
}

fn round_seams(node: &CheckedNode, seams: &mut Seams) {
    if node.varies("source") {
        seams.break_tiling(node, "a picture that goes round a centre has no seamless form");
    }
}

/// Turns clockwise from straight up, from -0.5 to 0.5.
pub(super) fn bearing(offset: Expr) -> Expr {
    (offset.component(0).atan2(-offset.component(1)) * (1.0 / 360.0)).named("bearing")
}

/// The degrees that turn a point's sector, of `count`, upright.
fn sector_angle<'b>(offset: Expr<'b>, count: Expr<'b>) -> Expr<'b> {
    (bearing(offset).mul_add(count, 0.5).floor().named("sector") * -360.0).divide(count)
}

/// Folds the plane into the half sector clockwise from straight up, of `count` sectors.
pub(super) fn fold_sectors<'b>(offset: Expr<'b>, count: Expr<'b>) -> Expr<'b> {
    let [x, y] = offset.rotate(sector_angle(offset, count)).named("upright").xy();
    offset.builder.join(&[x.abs(), y]).named("folded")
}

pub(super) const KALEIDOSCOPE: Descriptor = Descriptor {
    kind: "Kaleidoscope",
    aliases: &["mandala", "radial symmetry", "snowflake"],
    category: Category::Space,
    help: "Mirrors one wedge of its source all the way round a point.",
    fields: &[
        Field::source("What to mirror."),
        Field::float("count", "6", "How many mirrored pairs of wedges.").range(1.0, 16.0),
        Field::angle("rotation", "0", "Degrees clockwise to the wedge that is used.")
            .handle(Handle::Rotation),
        CENTER,
    ],
    outputs: &[Port::like(&["source"], "The symmetric picture.")],
    seams: round_seams,
    lower: kaleidoscope,
    ..Descriptor::RESAMPLING
};

fn kaleidoscope<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (context, center, rotation) = (node.context, node.input("center"), node.input("rotation"));
    let (offset, count) = (context.point() - center, node.input("count").round().max(1.0));
    let to_upright = sector_angle(offset, count);
    let side = offset.rotate(to_upright).component(0).if_less(0.0, -1.0, 1.0);
    let mirror = node.join(&[side, node.constant(&[1.0; 2])]);
    let folded = context.at(center + fold_sectors(offset, count).rotate(rotation));
    vec![resample_turned(node, folded, |way| (way.rotate(to_upright) * mirror).rotate(rotation))]
}

pub(super) const POLAR: Descriptor = Descriptor {
    kind: "Polar",
    aliases: &["circular", "radial", "tunnel", "iris"],
    category: Category::Space,
    help: "Bends its source into a disc: x runs clockwise round it, and y outwards. Noises and patterns close up with no seam.",
    fields: &[
        Field::source("What to bend."),
        Field::float("count", "1", "How many times the source goes round.").range(1.0, 16.0),
        Field::float("radius", "0.5", "Where the source's y reaches 1.")
            .handle(Handle::Radius)
            .range(0.1, 1.0),
        CENTER,
    ],
    outputs: &[Port::like(&["source"], "The bent picture.")],
    makes_period: true,
    is_extruded: true,
    flattens_source: |_| true,
    seams: round_seams,
    lower: polar,
    ..Descriptor::RESAMPLING
};

fn polar<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let offset = (node.context.point() - node.input("center")).named("offset");
    let (bearing, laps) = (bearing(offset), node.input("count").round().max(1.0));
    let around = (bearing * laps).fract();
    let polar = node.join(&[around, offset.length().divide(node.input("radius"))]).named("polar");
    let outwards = offset.normalized();
    let clockwise = outwards.swizzle(&[1, 0]) * node.constant(&[-1.0, 1.0]);
    let axes = [clockwise, outwards * node.input("radius").sign()];
    let turn = |way: Expr<'b>| way.with_first(node.join(&axes.map(|axis| way.first(2).dot(axis))));
    let inside =
        node.context.at(polar).with_span([1.0, 0.0]).inexact().turned(turn).with_footprint(|widths| {
            let spans =
                node.join(&[offset.length().divide_by_nonzero(laps) * TAU, node.input("radius").abs()]);
            widths.with_first(widths.first(2).divide(spans))
        });
    vec![with_turned_normals(node, node.resample("source", inside), turn)]
}
