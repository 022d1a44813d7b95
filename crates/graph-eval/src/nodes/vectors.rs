use crate::Type;
use crate::ir::Expr;
use crate::node_api::{CheckedNode, Descriptor, Field, FieldKind, Filtering, Lowering, Port, choices};

const COMBINED_TYPES: &[Type] = &[Type::Vec2, Type::Vec3, Type::Vec4, Type::Color];

pub(super) const COMBINE: Descriptor = Descriptor {
    kind: "Combine",
    aliases: &["vector", "pack", "join", "rgb"],
    help: "Makes a vector, or a linear colour, from single numbers.",
    fields: &[
        Field::new(
            "type",
            FieldKind::Choice(&["Vec2", "Vec3", "Vec4", "Color"]),
            "Vec3",
            "What to make. Vectors are data.",
        ),
        Field::float("x", "0", "The first component, or red."),
        Field::float("y", "0", "The second component, or green."),
        Field::float("z", "0", "The third component, or blue."),
        Field::float("w", "1", "The fourth component, or alpha."),
    ],
    outputs: &[Port::chosen("value", |node| node.choice("type", COMBINED_TYPES), "The vector or colour.")],
    filtering: Filtering::LinearIf(|_| true),
    lower: |node| {
        let components = ["x", "y", "z", "w"].map(|field| node.input(field));
        vec![node.builder.join(&components[..node.output_type(0).components()])]
    },
    ..Descriptor::PLAIN
};

pub(super) const SPLIT: Descriptor = Descriptor {
    kind: "Split",
    aliases: &["separate", "unpack", "channels", "components"],
    help: "Takes a vector or a colour apart. Components that it lacks are 0.",
    fields: &[Field::new("value", FieldKind::Typed(Type::Vec4), "0", "What to take apart.")],
    outputs: &[
        Port::fixed("x", Type::Float, "The first component, or linear red."),
        Port::fixed("y", Type::Float, "The second component, or linear green."),
        Port::fixed("z", Type::Float, "The third component, or linear blue."),
        Port::fixed("w", Type::Float, "The fourth component, or alpha."),
    ],
    lower: |node| (0..4).map(|index| node.input("value").component(index)).collect(),
    ..Descriptor::PLAIN
};

choices!(Operation { Length, Normalize, Distance, Dot, Cross, Project, Reflect, Rotate });

pub(super) const VECTOR_MATH: Descriptor = Descriptor {
    kind: "VectorMath",
    aliases: &["length", "dot product", "cross product", "distance"],
    help: "Maths on whole vectors. A direction of length 0 gives 0.",
    fields: &[
        Field::new(
            "operation",
            Operation::KIND,
            "Length",
            "Length and Normalize use only `a`. Project and Reflect take `b` as a direction and a normal, and Rotate as degrees clockwise.",
        ),
        Field::any("a", "(0, 0, 0)", "The first vector."),
        Field::any("b", "(1, 0, 0)", "The second vector."),
    ],
    outputs: &[Port::chosen("value", result_type, "A number or a vector.")],
    lower: vector_math,
    ..Descriptor::PLAIN
};

/// What both operands are converted to. A colour counts as its red, green and blue.
fn operand_type(operation: Operation, a: Type, b: Type) -> Type {
    let ty = match operation {
        Operation::Length | Operation::Normalize => a,
        Operation::Rotate => a.max(Type::Vec2),
        Operation::Cross => Type::Vec3,
        _ => a.max(b),
    };
    if ty == Type::Color { Type::Vec3 } else { ty }
}

fn result_type(node: &CheckedNode) -> Type {
    match node.choice("operation", Operation::ALL) {
        Operation::Length | Operation::Distance | Operation::Dot => Type::Float,
        operation => operand_type(operation, node.type_of("a"), node.type_of("b")),
    }
}

fn vector_math<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let operation = node.choice("operation", Operation::ALL);
    let ty = operand_type(operation, node.type_of("a"), node.type_of("b"));
    let [a, b] = ["a", "b"].map(|field| node.input_as(field, ty));
    let projected = || b * a.dot(b).divide(b.dot(b));
    vec![match operation {
        Operation::Length => a.length(),
        Operation::Normalize => a.normalized(),
        Operation::Distance => (a - b).length(),
        Operation::Dot => a.dot(b),
        Operation::Cross => a.cross(b),
        Operation::Project => projected(),
        Operation::Reflect => projected().mul_add(-2.0, a),
        Operation::Rotate => a.rotate(node.input_as("b", Type::Float)),
    }]
}
