use super::shapes::CENTER;
use super::symmetry::bearing;
use crate::node_api::{Category, CheckedNode, Descriptor, Field, Handle, Port, Seams};

pub(super) const LINEAR_RAMP: Descriptor = Descriptor {
    kind: "LinearRamp",
    aliases: &["gradient", "linear gradient", "fade out"],
    category: Category::Patterns,
    help: "Rises evenly from one point to another.",
    fields: &[
        Field::point("from", "(0, 0)", "Where it is 0."),
        Field::point("to", "(1, 0)", "Where it is 1."),
    ],
    outputs: &[Port::float("value", "In 0..1.")],
    reads_position: true,
    is_extruded: true,
    seams: linear_seams,
    lower: |node| {
        let way = (node.input("to") - node.input("from")).named("way");
        vec![(node.context.point() - node.input("from")).dot(way).divide(way.dot(way)).saturate()]
    },
    ..Descriptor::PLAIN
};

fn linear_seams(node: &CheckedNode, seams: &mut Seams) {
    for axis in 0..2 {
        let [from, to] = ["from", "to"].map(|end| node.component(end, axis));
        if from.is_none() || from != to {
            seams.break_axes(&[axis], node, "a one-way ramp jumps at the edge");
        }
    }
}

pub(super) const RADIAL_RAMP: Descriptor = Descriptor {
    kind: "RadialRamp",
    aliases: &["radial gradient", "vignette", "cone", "falloff"],
    help: "Falls evenly from 1 at a point to 0 around it. For one that tiles, use a soft Circle.",
    fields: &[CENTER, Field::vec2("radius", "0.5", "Where it reaches 0, per axis.").handle(Handle::Radius)],
    seams: |node, seams| seams.break_tiling(node, "a radial ramp has one centre"),
    lower: |node| {
        vec![
            (1.0 - (node.context.point() - node.input("center")).divide(node.input("radius")).length())
                .max(0.0),
        ]
    },
    ..LINEAR_RAMP
};

pub(super) const ANGULAR_RAMP: Descriptor = Descriptor {
    kind: "AngularRamp",
    aliases: &["conic", "angle gradient", "sweep"],
    help: "Rises from 0 to 1 clockwise round a point, starting straight up.",
    fields: &[
        CENTER,
        Field::angle("rotation", "0", "Degrees clockwise to its start.").handle(Handle::Rotation),
        Field::float("count", "1", "How many times it rises in one turn.").range(1.0, 16.0),
    ],
    seams: |node, seams| seams.break_tiling(node, "an angular ramp has one centre"),
    lower: |node| {
        let turns = node
            .input("rotation")
            .mul_add(-1.0 / 360.0, bearing(node.context.point() - node.input("center")));
        vec![(turns.fract() * node.input("count")).fract()]
    },
    ..LINEAR_RAMP
};
