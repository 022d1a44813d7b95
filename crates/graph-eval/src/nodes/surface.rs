//! Nodes that measure how a height slopes.

use super::measure::{gradient, image_gradient, image_rate, moment, pixel_spans, rate};
use super::normals::{CONVENTION, GREENS, encoded, green_per_rise};
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{Category, CheckedNode, Descriptor, Field, Lowering, Port, Wiring};

pub(super) const HEIGHT: Field =
    Field::float("height", "0.5", "The surface, where 1 is high.").wiring(Wiring::Resampled);
pub(super) const DEPTH: Field = Field::float(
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
    aliases: &["normal", "bump", "normals", "height to normal"],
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
        let moment = moment(node.context.time);
        vec![image_gradient(node, "source", spans), x, y, z, rate(node, "source", ty, 3, moment)]
    },
    ..Descriptor::PLAIN
};

fn as_data(node: &CheckedNode) -> Type {
    node.type_of("source").min(Type::Vec4)
}
