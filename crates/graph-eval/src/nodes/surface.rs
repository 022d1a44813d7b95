//! Nodes that compare a height with its surroundings.

use super::measure::{gradient, image_gradient, image_rate, measurable, pixel_spans, rate};
use super::normals::{CONVENTION, GREENS, encoded, green_per_rise};
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{Category, CheckedNode, Descriptor, Field, Lowering, Port, Wiring};
use crate::space::Space;

pub(super) const HEIGHT: Field =
    Field::float("height", "0.5", "The surface, where 1 is high.").wiring(Wiring::Resampled);
const DEPTH: Field = Field::float(
    "depth",
    "0.1",
    "How far a height of 1 stands above 0, as a share of the image's shorter side.",
)
.range(0.0, 0.5);
const PIXELS: Field =
    Field::float("pixels", "1", "The width that is measured over, in pixels, from 1 up. More is smoother.")
        .range(1.0, 8.0);

fn spans<'b>(node: &Lowering<'b>, field: &str) -> Expr<'b> {
    pixel_spans(node, field, node.input("pixels").max(1.0))
}

pub(super) const NORMAL_MAP: Descriptor = Descriptor {
    kind: "NormalMap",
    aliases: &["bump", "normals", "height to normal"],
    category: Category::Surface,
    help: "Turns a height into a tangent-space normal map, whose strength is the same at any size.",
    fields: &[
        HEIGHT,
        DEPTH,
        Field::new(
            "convention",
            CONVENTION,
            "OpenGL",
            "OpenGL has green up, for Blender, Unity, Godot and glTF. DirectX has green down, for Unreal.",
        ),
        PIXELS,
    ],
    outputs: &[Port::fixed("value", Type::Vec3, "The unit normal, centred on 0.5.")],
    normal_map: |node| Some(node.choice("convention", &GREENS)),
    lower: |node| {
        let incline = image_gradient(node, "height", spans(node, "height")) * node.input("depth");
        let green = green_per_rise(node.choice("convention", &GREENS));
        vec![encoded(incline.named("incline") * node.constant(&[-1.0, green]))]
    },
    ..Descriptor::PLAIN
};

pub(super) const SLOPE: Descriptor = Descriptor {
    kind: "Slope",
    aliases: &["steepness", "cliffs", "downhill"],
    category: Category::Surface,
    help: "How steep a height is, and which way it falls. Use it to keep snow and grass off cliffs.",
    fields: &[HEIGHT, Field { default: "0.3", ..DEPTH }, PIXELS],
    outputs: &[
        Port::float("value", "The angle, from 0 for flat to 1 for sheer."),
        Port::fixed("direction", Type::Vec2, "The way downhill, longer where it is steeper, centred on 0.5."),
    ],
    lower: |node| {
        let incline =
            (gradient(node, "height", spans(node, "height")) * node.input("depth")).named("incline");
        let in_image = match node.tangents() {
            Some(tangents) => node.join(&[incline.dot(tangents.right), incline.dot(tangents.down)]),
            None => incline.first(2),
        };
        let hypotenuse = (incline.dot(incline) + 1.0).sqrt_of_nonnegative();
        vec![
            incline.length().atan2(1.0) * (1.0 / 90.0),
            in_image.divide_by_nonzero(hypotenuse).mul_add(-0.5, 0.5),
        ]
    },
    ..Descriptor::PLAIN
};

/// How far the nodes with a `radius` look.
fn reach<'b>(node: &Lowering<'b>) -> Expr<'b> {
    node.input("radius").abs().max(node.context.pixel_size() * 2.0).named("radius")
}

/// The slope from the sample up to a point: a Vec2 away along the surface, or a Vec3 away through a volume.
fn incline_to<'b>(node: &Lowering<'b>, offset: Expr<'b>) -> Expr<'b> {
    let context = node.context;
    let step = node.tangents().map_or(offset, |tangents| {
        let ([east, south], [x, y]) = (tangents.compass(), offset.xy());
        tangents.chord(east.mul_add(x, south * y).named("along"))
    });
    let here = node.resample("height", context).named("here");
    let there =
        node.resample("height", context.at(context.position.first(step.width()) + step)).named("there");
    ((there - here) * node.input("depth").divide(offset.length())).named("incline")
}

/// The mean of `measure` over the slopes from the sample up to points around it, given within a unit circle.
fn mean_around<'b>(
    node: &Lowering<'b>,
    points: &[[f32; 2]],
    measure: impl FnOnce(Expr<'b>) -> Expr<'b>,
) -> Expr<'b> {
    let (offsets, count) = (node.table("offsets", points.iter().copied()), points.len() as u32);
    let counter = ("point", node.constant(&[count as f32]), count);
    let [sum] = node.builder.repeat(counter, [("sum", node.constant(&[0.0]))], |point, [sum]| {
        [sum + measure(incline_to(node, (offsets(point) * reach(node)).named("offset")))]
    });
    sum * (1.0 / count as f32)
}

const HEXAGON: [[f32; 2]; 6] =
    [[1.0, 0.0], [0.5, 0.866], [-0.5, 0.866], [-1.0, 0.0], [-0.5, -0.866], [0.5, -0.866]];
/// Opposite pairs, which turn by the golden angle as they go outwards.
const SPIRAL: [[f32; 2]; 10] = [
    [0.2, 0.0],
    [-0.2, 0.0],
    [-0.295, 0.27],
    [0.295, -0.27],
    [0.052, -0.598],
    [-0.052, 0.598],
    [0.487, 0.635],
    [-0.487, -0.635],
    [-0.985, -0.174],
    [0.985, 0.174],
];

pub(super) const CURVATURE: Descriptor = Descriptor {
    kind: "Curvature",
    aliases: &["edges", "wear", "cavity", "convexity"],
    category: Category::Surface,
    help: "Finds the ridges and hollows of a height, for worn edges and gathered dirt.",
    fields: &[
        HEIGHT,
        Field { default: "0.2", ..DEPTH },
        Field::float("radius", "0.02", "The size of the features to find.").range(0.0, 0.1),
    ],
    outputs: &[Port::float("value", "Above 0.5 on ridges, and below it in hollows.")],
    lower: |node| {
        let mut rise = mean_around(node, &HEXAGON, |incline| incline);
        if node.space() == Space::Volume {
            // At this weight z counts for as much as x or y does in the ring.
            for side in [-1.0, 1.0] {
                rise = incline_to(node, node.constant(&[0.0, 0.0, side]) * reach(node)).mul_add(0.25, rise);
            }
        }
        vec![rise.smoothstep(0.75, -0.75)]
    },
    ..Descriptor::PLAIN
};

pub(super) const OCCLUSION: Descriptor = Descriptor {
    kind: "Occlusion",
    aliases: &["ambient occlusion", "ao", "shade"],
    category: Category::Surface,
    help: "Darkens where the ground around stands higher. It reads the height 11 times.",
    fields: &[
        HEIGHT,
        Field { default: "0.4", ..DEPTH },
        Field::float("radius", "0.05", "How far to look.").range(0.0, 0.2),
    ],
    outputs: &[Port::float("value", "1 in the open, and less in hollows.")],
    lower: |node| {
        // The squared sine of a horizon is the share of the sky's light that it hides.
        let open = mean_around(node, &SPIRAL, |incline| incline.max(0.0).mul_add(incline, 1.0).reciprocal());
        vec![open.saturate()]
    },
    ..Descriptor::PLAIN
};

/// In seconds.
const MOMENT: f32 = 1.0 / 32.0;

pub(super) const DERIVATIVE: Descriptor = Descriptor {
    kind: "Derivative",
    aliases: &["ddx", "difference", "rate of change"],
    category: Category::Surface,
    help: "How fast any source changes, found by reading it on either side. The results are signed.",
    fields: &[Field::source("What to measure."), PIXELS],
    outputs: &[
        Port::fixed("gradient", Type::Vec2, "The change per unit of x and of y, of the source as a Float."),
        Port::chosen("x", as_data, "Each component's change per unit, to the right."),
        Port::chosen("y", as_data, "Each component's change per unit, downwards."),
        Port::chosen("z", as_data, "Each component's change per unit, into a volume or out of a sphere."),
        Port::chosen("time", as_data, "Each component's change per second."),
    ],
    lower: |node| {
        let (spans, ty) = (spans(node, "source"), node.output_type(1));
        let [x, y, z] = [0, 1, 2].map(|axis| image_rate(node, "source", ty, axis, spans));
        let moment = measurable(node.constant(&[MOMENT]), node.context.time.abs());
        vec![image_gradient(node, "source", spans), x, y, z, rate(node, "source", ty, 3, moment)]
    },
    ..Descriptor::PLAIN
};

fn as_data(node: &CheckedNode) -> Type {
    node.type_of("source").min(Type::Vec4)
}
