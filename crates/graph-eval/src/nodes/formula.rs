use super::interface::Encoding;
use crate::Type;
use crate::formula::Variable;
use crate::node_api::{CheckedNode, Descriptor, Field, FieldKind, Port, Seams};

pub(super) const FORMULA: Descriptor = Descriptor {
    kind: "Formula",
    aliases: &["expression", "code", "wgsl", "custom", "equation"],
    help: "Maths as one line of text, in place of a chain of nodes. It is written like WGSL, in radians, and sees `a` to `d`, `position` and `time`.",
    fields: &[
        Field::new(
            "text",
            FieldKind::Formula,
            "\"a\"",
            "An expression, after any number of `let name = ...;`. It has swizzles, vec2 to vec4, and mix, clamp, step, smoothstep, select, fract, floor, pow, sin, atan2, length, dot and the rest of WGSL's maths. A colour is a vec4, so scale its `.rgb` to leave its alpha.",
        ),
        Field::any("a", "0", "The first input."),
        Field::any("b", "0", "The second input."),
        Field::any("c", "0", "The third input."),
        Field::any("d", "0", "The fourth input."),
        Field::new(
            "encoding",
            Encoding::KIND,
            "Auto",
            "Whether three or four components are a colour. With Auto they are if the formula reads one.",
        ),
    ],
    outputs: &[Port::chosen("value", result_type, "The result.")],
    seams: formula_seams,
    lower: |node| {
        let variable = |variable| match variable {
            Variable::Field(name) => node.input(name),
            Variable::Position => node.context.position,
            Variable::Time => node.context.time,
        };
        let value = node.node.formula().and_then(|formula| formula.lower(node.builder, variable));
        let value = value.unwrap_or_else(|| node.constant(&[0.0]));
        let lacks_alpha = value.width() < node.output_type(0).components();
        vec![if lacks_alpha { node.join(&[value, node.constant(&[1.0])]) } else { value }]
    },
    ..Descriptor::PLAIN
};

fn result_type(node: &CheckedNode) -> Type {
    let is_color = |variable| matches!(variable, Variable::Field(name) if node.type_of(name) == Type::Color);
    let reads_color = Variable::ALL.into_iter().any(|variable| is_color(variable) && node.reads(variable));
    let gives_color = match node.choice("encoding", Encoding::ALL) {
        Encoding::Auto => reads_color,
        encoding => encoding == Encoding::Color,
    };
    match node.formula_width() {
        Some(Ok(2)) => Type::Vec2,
        Some(Ok(3 | 4)) if gives_color => Type::Color,
        Some(Ok(3)) => Type::Vec3,
        Some(Ok(4)) => Type::Vec4,
        _ => Type::Float,
    }
}

fn formula_seams(node: &CheckedNode, seams: &mut Seams) {
    for axis in (0..3).filter(|&axis| node.formula().is_some_and(|formula| formula.reads_axis(axis))) {
        seams.break_axes(&[axis], node, "its `position` jumps at the edge");
    }
    if node.reads(Variable::Time) {
        seams.break_looping(node, "its `time` jumps at the end of the loop");
    }
}
