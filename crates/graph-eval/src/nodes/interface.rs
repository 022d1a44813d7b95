//! What a graph shows to the command line, to shaders, to games and to other graphs.

use crate::Type;
use crate::node_api::{Category, CheckedNode, Descriptor, Field, FieldKind, Port, Role, Wiring, choices};

const NAME: Field = Field::new(
    "name",
    FieldKind::Text,
    "\"\"",
    "What it is called outside the graph, if not the node's name.",
);

const HELP: Field = Field::new("help", FieldKind::Text, "\"\"", "What it does, for whoever sets it.");

pub(super) const PARAM: Descriptor = Descriptor {
    kind: "Param",
    role: Role::Param,
    aliases: &["parameter", "uniform", "slider", "expose"],
    category: Category::Graph,
    help: "A value that can be changed from outside: with --set, from a game, or in an exported shader.",
    fields: &[
        Field::any("value", "0.5", "A number, a vector or a colour.").wiring(Wiring::Never),
        Field::float("min", "0", "The low end of its slider. It does not clamp.").wiring(Wiring::Never),
        Field::float("max", "1", "The high end of its slider. It does not clamp.").wiring(Wiring::Never),
        NAME,
        HELP,
        Field::new(
            "group",
            FieldKind::Text,
            "\"\"",
            "A heading to list it under, with others that have the same.",
        ),
    ],
    outputs: &[Port::chosen("value", |node| node.declared.unwrap_or(node.type_of("value")), "The value.")],
    normal_map: |node| node.normal_map_in(&["value"]),
    lower: |node| vec![node.parameter()],
    ..Descriptor::PLAIN
};

choices!(pub(super) Encoding { Auto, Color, Data });

pub(super) const OUTPUT: Descriptor = Descriptor {
    kind: "Output",
    role: Role::Output,
    aliases: &["result", "texture", "export"],
    category: Category::Graph,
    help: "A result of the graph: one texture when rendered, one function when exported.",
    fields: &[
        Field::any("value", "0", "What to output."),
        Field::new(
            "encoding",
            Encoding::KIND,
            "Auto",
            "Color is written as sRGB, and Data as it is. Auto goes by the wire's type.",
        ),
        NAME,
    ],
    outputs: &[Port::chosen("value", output_type, "The value as it is written.")],
    normal_map: |node| node.normal_map_in(&["value"]),
    mean: |node, _| node.mean_of("value"),
    lower: |node| vec![node.input_as("value", node.output_type(0))],
    ..Descriptor::PLAIN
};

fn output_type(node: &CheckedNode) -> Type {
    match (node.choice("encoding", Encoding::ALL), node.type_of("value")) {
        (Encoding::Color, _) => Type::Color,
        (Encoding::Data, Type::Color) => Type::Vec4,
        (_, ty) => ty,
    }
}

/// What an Input converts to, in the order of its choices.
const INPUT_TYPES: [Option<Type>; 6] =
    [None, Some(Type::Float), Some(Type::Vec2), Some(Type::Vec3), Some(Type::Vec4), Some(Type::Color)];

pub(super) const INPUT: Descriptor = Descriptor {
    kind: "Input",
    role: Role::Input,
    aliases: &["subgraph input", "group input", "socket"],
    category: Category::Graph,
    help: "Where a picture comes in when this graph is used as a Subgraph. It may be layered and warped like any source.",
    fields: &[
        Field::any("value", "0.5", "What stands in while nothing is given, such as a noise to preview with."),
        Field::new(
            "type",
            FieldKind::Choice(&["Any", "Float", "Vec2", "Vec3", "Vec4", "Color"]),
            "Any",
            "What it converts to, so that a colour wired into a height does no harm.",
        ),
        NAME,
        HELP,
    ],
    outputs: &[Port::chosen(
        "value",
        |node| node.choice("type", &INPUT_TYPES).unwrap_or(node.type_of("value")),
        "What was given.",
    )],
    normal_map: |node| node.normal_map_in(&["value"]),
    mean: |node, _| node.mean_of("value"),
    lower: |node| vec![node.input_as("value", node.output_type(0))],
    ..Descriptor::PLAIN
};

/// What a new Subgraph holds.
pub(crate) const PASS_THROUGH: &str =
    r#"(nodes: {"source": Input(), "value": Output(value: Link("source"))})"#;

/// It is never lowered: `check` pastes its graph in, and gives it that graph's fields and outputs.
pub const SUBGRAPH: Descriptor = Descriptor {
    kind: "Subgraph",
    role: Role::Subgraph,
    aliases: &["group", "include", "macro", "function"],
    category: Category::Graph,
    help: "Another graph as one node. Its Params and Inputs become fields, and its Outputs become outputs. It has a `seed` too.",
    fields: &[
        Field::new("file", FieldKind::Text, "\"\"", "The graph's file, from the folder of this one."),
        Field::new("graph", FieldKind::Graph, PASS_THROUGH, "The graph itself, if it has no file."),
    ],
    outputs: &[Port::float("value", "One for each Output of the graph.")],
    ..Descriptor::PLAIN
};

pub(super) const CONSTANT: Descriptor = Descriptor {
    kind: "Constant",
    role: Role::Compute,
    aliases: &["value", "number", "solid color"],
    help: "One number, vector or colour, to share among several nodes. Unlike a Param, it is not seen from outside.",
    fields: &[Field::any("value", "0.5", "A number, a vector or a colour.").wiring(Wiring::Never)],
    outputs: &[Port::like(&["value"], "The value.")],
    ..INPUT
};

pub(super) const REROUTE: Descriptor = Descriptor {
    kind: "Reroute",
    role: Role::Reroute,
    aliases: &["knot", "elbow", "pass through"],
    help: "Passes a wire on unchanged, to lead it round other nodes.",
    fields: &[Field::any("value", "0", "Anything.")],
    outputs: &[Port::like(&["value"], "The same.")],
    ..INPUT
};
