//! The names in a file, in an artist's words.

use graph_eval::Type;
use graph_eval::authoring::kinds::Role;
use graph_eval::authoring::values::{FieldValue, Literal, to_hex};
use graph_eval::authoring::{FieldView, NodeView};

use crate::document::words_of;

/// The words that are not spelt as the rest are.
const SPELLINGS: [(&str, &str); 5] =
    [("OpenGL", "OpenGL"), ("DirectX", "DirectX"), ("Srgb", "sRGB"), ("Hsv", "HSV"), ("Xx", "xxHash")];

/// `from_min` as "From min". It suits a name that the artist gave, too.
pub fn of_name(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A kind or a choice: `NormalMap` as "Normal map".
pub fn of_word(word: &str) -> String {
    let special = SPELLINGS.iter().find(|(written, _)| *written == word);
    special.map_or_else(|| of_name(&words_of(word)), |(_, label)| (*label).to_owned())
}

/// Three decimals at most.
pub fn of_number(number: f32) -> String {
    match number.abs() {
        0.0 | 1e-2..1e6 => ((number * 1e3).round() / 1e3 + 0.0).to_string(),
        1e-4..1e-2 => ((number * 1e5).round() / 1e5).to_string(),
        _ => format!("{number:.1e}"),
    }
}

fn of_literal(Literal { ty, components }: Literal) -> String {
    match ty {
        Type::Color => to_hex(components),
        _ => Vec::from_iter(components[..ty.components()].iter().copied().map(of_number)).join(", "),
    }
}

/// The choice that decides what a node does, if it has one.
fn operation(node: NodeView<'_>) -> Option<(FieldView<'_>, &'static str)> {
    let field = node.field("operation").or(node.field("mode").filter(|mode| mode.written().is_some()))?;
    if let FieldValue::Choice { chosen, .. } = field.value() { Some((field, chosen)) } else { None }
}

/// What a node does: "Multiply" for a Math node, and its text for a Formula.
pub fn of_work(node: NodeView) -> String {
    let formula = node
        .fields()
        .find_map(|field| if let FieldValue::Formula(text) = field.value() { Some(text) } else { None });
    match (formula, operation(node)) {
        (Some(text), _) => {
            text.rsplit(';').next().unwrap_or(text).split_whitespace().collect::<Vec<_>>().join(" ")
        }
        (_, Some((field, chosen))) if field.name() == "mode" => {
            format!("{} {}", of_word(chosen), words_of(node.kind()))
        }
        (_, Some((_, chosen))) => of_word(chosen),
        _ if node.descriptor().is_none() => node.kind().to_owned(),
        _ => of_word(node.kind()),
    }
}

/// Whether it still has the name that it was given when it was added, which says no more than its kind.
pub fn has_default_name(node: NodeView) -> bool {
    let stem = node.name().trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
    node.role() == Role::Compute && stem.replace([' ', '_'], "").eq_ignore_ascii_case(node.kind())
}

/// The values that were set on a node, such as "frequency 4 · Smoother".
pub fn of_key_values(node: NodeView) -> String {
    let operation = operation(node).map(|(field, _)| field.id());
    let describe = |field: FieldView| {
        let name = field.name().replace('_', " ");
        match field.value() {
            FieldValue::Literal(literal) => Some(format!("{name} {}", of_literal(literal))),
            FieldValue::Choice { chosen, .. } => Some(of_word(chosen)),
            FieldValue::Dimensions { count, .. } => Some(format!("{count}D")),
            FieldValue::Flag(true) => Some(name),
            FieldValue::Text(path) if name == "file" => path.rsplit(['/', '\\']).next().map(str::to_owned),
            _ => None,
        }
    };
    let set = node.fields().filter(|field| field.written().is_some() && Some(field.id()) != operation);
    set.filter_map(describe).take(3).collect::<Vec<_>>().join(" · ")
}

/// A problem as its own node shows it, where it need not say which node that is.
pub fn of_own_problem(node: NodeView, message: &str) -> String {
    message.strip_prefix(&format!("node {:?}: ", node.name())).unwrap_or(message).replace('`', "")
}
