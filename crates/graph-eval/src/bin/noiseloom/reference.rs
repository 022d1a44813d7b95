//! The verbs that describe Noiseloom itself: `nodes`, `examples` and `completions`.

use clap::CommandFactory;
use graph_eval::Example;
use graph_eval::internal::{Descriptor, Field, FieldKind, Wiring, catalogue, unknown_kind};
use serde_json::{Value, json};

use crate::arguments::{Command, Completions, Nodes};
use crate::report::{self, Outcome};

pub fn completions(arguments: &Completions) -> Outcome {
    // Into memory first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Command::command(), "noiseloom", &mut script);
    report::print(&String::from_utf8_lossy(&script))
}

pub fn examples() -> Outcome {
    let width = graph_eval::examples().map(|example| example.name.len()).max().unwrap_or(0);
    let listing = |folder: &[Example]| {
        let lines =
            folder.iter().map(|example| format!("  {:width$}  {}\n", example.name, example.summary()));
        format!("{}\n{}", folder[0].folder, lines.collect::<String>())
    };
    let all: Vec<Example> = graph_eval::examples().collect();
    report::print(&all.chunk_by(|a, b| a.folder == b.folder).map(listing).collect::<String>())
}

pub fn nodes(arguments: &Nodes) -> Outcome {
    let chosen = arguments
        .kind
        .as_deref()
        .map(|kind| {
            catalogue()
                .iter()
                .copied()
                .find(|known| known.kind.eq_ignore_ascii_case(kind))
                .ok_or_else(|| report::error(unknown_kind(kind)))
        })
        .transpose()?;
    let kinds = if chosen.is_some() { chosen.as_slice() } else { catalogue() };
    report::print(&match chosen {
        _ if arguments.json => {
            format!("{:#}\n", Value::from_iter(kinds.iter().map(|descriptor| as_json(descriptor))))
        }
        Some(descriptor) => in_full(descriptor),
        None => kinds.chunk_by(|a, b| a.category == b.category).map(overview).collect(),
    })
}

fn overview(family: &[&Descriptor]) -> String {
    let first_sentence = |help: &'static str| help.split_inclusive(". ").next().unwrap_or(help).trim_end();
    let lines: String = family
        .iter()
        .map(|descriptor| format!("  {:16}{}\n", descriptor.kind, first_sentence(descriptor.help)))
        .collect();
    format!("{:?}\n{lines}", family[0].category)
}

fn in_full(descriptor: &Descriptor) -> String {
    let mut text = format!(
        "{}: {}\nAlso found as: {}\n",
        descriptor.kind,
        descriptor.help,
        descriptor.aliases.join(", ")
    );
    text += if descriptor.fields.is_empty() { "" } else { "\nFields\n" };
    for field in descriptor.fields {
        let ty = field.choices().map_or(field.type_name(), |choices| choices.join(" | "));
        let resampled = if field.wiring == Wiring::Resampled { ", resampled" } else { "" };
        text += &format!("  {} = {} ({ty}{resampled})\n      {}\n", field.name, field.default, field.help);
    }
    text += "\nOutputs\n";
    text.extend(
        descriptor
            .outputs
            .iter()
            .map(|port| format!("  {} ({})\n      {}\n", port.name, port.type_name(), port.help)),
    );
    text
}

fn as_json(descriptor: &Descriptor) -> Value {
    let field = |field: &Field| {
        json!({
            "name": field.name,
            "type": field.type_name(),
            "default": field.default,
            "choices": field.choices(),
            "range": matches!(field.kind, FieldKind::Typed(_) | FieldKind::Any).then(|| field.range.map(|end| end.to_string().parse::<f64>().ok())),
            "limit": field.limit,
            "wiring": format!("{:?}", field.wiring),
            "help": field.help,
        })
    };
    json!({
        "kind": descriptor.kind,
        "category": format!("{:?}", descriptor.category),
        "aliases": descriptor.aliases,
        "help": descriptor.help,
        "fields": Value::from_iter(descriptor.fields.iter().map(field)),
        "outputs": Value::from_iter(descriptor.outputs.iter().map(|port| json!({"name": port.name, "type": port.type_name(), "help": port.help}))),
    })
}
