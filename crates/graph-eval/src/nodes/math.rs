//! Per-component maths. On a colour it works on red, green and blue, and keeps the alpha.

use super::alpha::fade;
use super::filtered;
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{CheckedNode, Descriptor, Field, FieldKind, Filtering, Input, Lowering, Port, choices};

choices!(Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Min,
    Max,
    Atan2,
    Abs,
    Negate,
    Sign,
    Floor,
    Ceil,
    Round,
    Fract,
    Sqrt,
    Exp,
    Log,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
});

pub(super) const MATH: Descriptor = Descriptor {
    kind: "Math",
    aliases: &["add", "subtract", "multiply", "divide", "power", "min", "max", "abs", "floor", "sin", "cos"],
    help: "One operation on each component. Angles are in degrees, and whatever has no answer, such as division by 0, gives 0.",
    fields: &[
        Field::new("operation", Operation::KIND, "Add", "Those from Abs on use only `a`."),
        Field::any("a", "0", "The first operand."),
        Field::any("b", "0", "The second operand."),
    ],
    outputs: &[Port::chosen("value", math_type, "The result.")],
    filtering: Filtering::LinearIf(|node| {
        use Operation::{Add, Multiply, Negate, Subtract};
        matches!(node.choice("operation", Operation::ALL), Add | Subtract | Multiply | Negate)
    }),
    lower: |node| {
        per_component(node, ["a", "b"], |[a, b]| operate(node.choice("operation", Operation::ALL), a, b))
    },
    ..Descriptor::PLAIN
};

fn math_type(node: &CheckedNode) -> Type {
    let is_binary = node.choice("operation", Operation::ALL) as usize <= Operation::Atan2 as usize;
    node.widest(if is_binary { &["a", "b"] } else { &["a"] })
}

fn operate<'b>(operation: Operation, a: Expr<'b>, b: Expr<'b>) -> Expr<'b> {
    match operation {
        Operation::Add => a + b,
        Operation::Subtract => a - b,
        Operation::Multiply => a * b,
        Operation::Divide => a.divide(b),
        Operation::Modulo => a.modulo(b),
        Operation::Power => a.power(b),
        Operation::Min => a.min(b),
        Operation::Max => a.max(b),
        Operation::Atan2 => a.atan2(b),
        Operation::Abs => a.abs(),
        Operation::Negate => -a,
        Operation::Sign => a.sign(),
        Operation::Floor => a.floor(),
        Operation::Ceil => a.ceil(),
        Operation::Round => a.round(),
        Operation::Fract => a.fract(),
        Operation::Sqrt => a.sqrt(),
        Operation::Exp => a.exp(),
        Operation::Log => a.ln(),
        Operation::Sin => a.sin(),
        Operation::Cos => a.cos(),
        Operation::Tan => a.tan(),
        Operation::Asin => a.asin(),
        Operation::Acos => a.acos(),
        Operation::Atan => a.atan2(1.0),
    }
}

pub(super) const MIX: Descriptor = Descriptor {
    kind: "Mix",
    aliases: &["lerp", "fade", "mask"],
    help: "Fades from one value or colour to another. A colour counts for as much as its alpha.",
    fields: &[
        Field::any("a", "0", "The result where `factor` is 0."),
        Field::any("b", "1", "The result where `factor` is 1."),
        Field::float("factor", "0.5", "How much of `b`. Outside 0..1 it overshoots."),
    ],
    outputs: &[Port::like(&["a", "b"], "The mixture.")],
    normal_map: |node| node.normal_map_in(&["a", "b"]),
    filtering: Filtering::LinearIf(|_| true),
    lower: |node| {
        let [a, b] = ["a", "b"].map(|field| node.input_as(field, node.output_type(0)));
        vec![fade(node.output_type(0), a, b, node.input("factor"))]
    },
    ..Descriptor::PLAIN
};

pub(super) const STEP: Descriptor = Descriptor {
    kind: "Step",
    aliases: &["threshold", "cut"],
    help: "A hard cut: 0 below the edge, and 1 from it on.",
    fields: &[Field::any("value", "0.5", "What to cut."), Field::any("edge", "0.5", "Where to cut it.")],
    outputs: &[Port::like(&["value", "edge"], "0 or 1.")],
    filtering: Filtering::Own,
    lower: |node| per_component(node, ["value", "edge"], |[value, edge]| filtered::step(value, edge)),
    ..Descriptor::PLAIN
};

pub(super) const SMOOTHSTEP: Descriptor = Descriptor {
    kind: "Smoothstep",
    aliases: &["contrast", "ease"],
    help: "A soft cut, which eases from 0 at one edge to 1 at the other. The edges may come in either order.",
    fields: &[
        Field::any("value", "0.5", "What to cut."),
        Field::any("from", "0", "The value that gives 0."),
        Field::any("to", "1", "The value that gives 1."),
    ],
    outputs: &[Port::like(&["value", "from", "to"], "In 0..1.")],
    filtering: Filtering::Own,
    lower: |node| {
        per_component(node, ["value", "from", "to"], |[value, from, to]| {
            filtered::smoothstep(value, from, to)
        })
    },
    ..Descriptor::PLAIN
};

const REMAP_OPERANDS: [&str; 5] = ["value", "from_min", "from_max", "to_min", "to_max"];

pub(super) const REMAP: Descriptor = Descriptor {
    kind: "Remap",
    aliases: &["range", "fit", "normalize"],
    help: "Stretches one range of values onto another. Either may run backwards.",
    fields: &[
        Field::any("value", "0.5", "What to stretch."),
        Field::any("from_min", "0", "The value that gives `to_min`."),
        Field::any("from_max", "1", "The value that gives `to_max`."),
        Field::any("to_min", "0", "The start of the new range."),
        Field::any("to_max", "1", "The end of the new range."),
        Field::new("clamp", FieldKind::Flag, "false", "Keeps the result inside the new range."),
    ],
    outputs: &[Port::like(&REMAP_OPERANDS, "The stretched value.")],
    filtering: Filtering::LinearIf(|node| {
        *node.input("clamp") == Input::Flag(false) && !node.varies("from_min") && !node.varies("from_max")
    }),
    lower: |node| {
        per_component(node, REMAP_OPERANDS, |[value, from_min, from_max, to_min, to_max]| {
            let progress = value.unmix(from_min, from_max);
            to_min.mix(to_max, if node.flag("clamp") { progress.saturate() } else { progress })
        })
    },
    ..Descriptor::PLAIN
};

/// Applies `formula` to fields of the output's type. A colour takes the alpha of the first field that is one.
pub(super) fn per_component<'b, const N: usize>(
    node: &Lowering<'b>,
    fields: [&str; N],
    formula: impl Fn([Expr<'b>; N]) -> Expr<'b>,
) -> Vec<Expr<'b>> {
    let ty = node.output_type(0);
    let width = if ty == Type::Color { 3 } else { ty.components() };
    let result = formula(fields.map(|field| node.input_as(field, ty).first(width).narrowed())).widened(width);
    let color = fields.iter().find(|field| ty == Type::Color && node.type_of(field) == ty);
    vec![color.map_or(result, |field| node.input(field).with_first(result))]
}
