//! Text to [`Document`]. Only what leaves nothing to work with is an error; the rest are problems.

use std::collections::{HashMap, HashSet};

use super::syntax::{self, Entry, Members};
use super::{Document, Field, Node, Note, Settings, VERSION, Value, slips};
use crate::error::suggestion;
use crate::{Error, Problem, limits};

const SECTIONS: [&str; 5] = ["version", "settings", "nodes", "layout", "notes"];

impl Document {
    pub fn parse(text: &str) -> Result<Self, Error> {
        if text.len() > limits::FILE_BYTES {
            return Err(Error::Request(format!(
                "the graph is past the limit of {} MiB",
                limits::FILE_BYTES >> 20
            )));
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Self::read(&text).map_err(|problem| problem.into_error(&text))
    }

    fn read(text: &str) -> Result<Self, Problem> {
        let root = syntax::root(text)?;
        check_version(text, &root)?;
        let mut problems = repeated_keys(&root);
        problems.extend(slips::lost_letter(text));
        for entry in &root.entries {
            if !SECTIONS.iter().any(|section| entry.key.eq_ignore_ascii_case(section)) {
                let message = format!("unknown section `{}`{}", entry.key, suggestion(&entry.key, SECTIONS));
                problems.push(Problem::new(entry.key_span.clone(), message));
            }
        }

        let settings =
            root.get("settings").map(|entry| read_settings(text, entry, &mut problems)).unwrap_or_default();
        let place =
            |entry: &Entry| Some((entry.key.clone(), Value::read(&text[entry.value.clone()]).to_pair()?));
        let expected = r#"a layout such as `{"noise": (0, 0)}`"#;
        let layout =
            read_canvas(text, root.get("layout"), expected, place, &mut problems).into_iter().collect();
        let expected = r#"notes such as `{"Title": (at: (0, 0), size: (200, 100), text: "")}`"#;
        let notes =
            read_canvas(text, root.get("notes"), expected, |entry| Note::read(text, entry), &mut problems);
        let nodes = root
            .get("nodes")
            .map(|entry| read_nodes(text, entry, &mut problems))
            .transpose()?
            .unwrap_or_default();

        let mut by_name = HashMap::with_capacity(nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            if *by_name.entry(node.name.clone()).or_insert(index) != index {
                let problem =
                    Problem::new(node.name_span.clone(), "duplicate name: an earlier node has it too");
                problems.push(problem.in_node(&node.name));
            }
        }
        Ok(Self { text: text.to_owned(), root, settings, nodes, by_name, layout, notes, problems })
    }
}

fn check_version(text: &str, root: &Members) -> Result<(), Problem> {
    let Some(entry) = root.get("version") else { return Ok(()) };
    let message = match Value::read(&text[entry.value.clone()]).to_whole(1, u32::MAX) {
        Ok(..=VERSION) => return Ok(()),
        Ok(newer) => format!("the file is version {newer}, and this Noiseloom reads up to version {VERSION}"),
        Err(_) => format!("`version` must be {VERSION}"),
    };
    Err(Problem::new(entry.value.clone(), message))
}

fn repeated_keys(members: &Members) -> Vec<Problem> {
    let mut seen = HashSet::new();
    let repeated = members.entries.iter().filter(|entry| !seen.insert(entry.key.to_ascii_lowercase()));
    repeated
        .map(|entry| Problem::new(entry.key_span.clone(), format!("`{}` is given twice", entry.key)))
        .collect()
}

fn read_settings(text: &str, section: &Entry, problems: &mut Vec<Problem>) -> Settings {
    let mut settings = Settings::default();
    let Some(members) = syntax::fields(text, section.value.clone()) else {
        problems.push(Problem::new(
            section.value.clone(),
            "expected settings such as `(size: (512, 512), tile: true)`",
        ));
        return settings;
    };
    problems.extend(repeated_keys(&members));
    for entry in &members.entries {
        if let Err(message) = settings.set(&entry.key, &Value::read(&text[entry.value.clone()])) {
            problems.push(Problem::new(entry.key_span.start..entry.value.end, message));
        }
    }
    settings
}

/// Reads a section that only the editor's canvas uses, so a fault in it stops no render.
fn read_canvas<T>(
    text: &str,
    section: Option<&Entry>,
    expected: &str,
    read: impl Fn(&Entry) -> Option<T>,
    problems: &mut Vec<Problem>,
) -> Vec<T> {
    let mut report = |span| {
        problems.push(Problem { blocks_nothing: true, ..Problem::new(span, format!("expected {expected}")) });
    };
    let members =
        section.and_then(|section| syntax::map(text, section.value.clone()).map_err(&mut report).ok());
    let entries = members.into_iter().flat_map(|members| members.entries);
    entries.filter_map(|entry| read(&entry).ok_or(entry.value).map_err(&mut report).ok()).collect()
}

fn read_nodes(text: &str, section: &Entry, problems: &mut Vec<Problem>) -> Result<Vec<Node>, Problem> {
    let members = syntax::map(text, section.value.clone()).map_err(|span| {
        Problem::new(span, "expected nodes with quoted names, such as `{\"noise\": ValueNoise()}`")
    })?;
    if let Some(extra) = members.entries.get(limits::NODES) {
        let message =
            format!("past the limit of {} nodes: the graph has {}", limits::NODES, members.entries.len());
        return Err(Problem::new(extra.key_span.clone(), message).in_node(&extra.key));
    }
    members.entries.into_iter().map(|entry| read_node(text, entry, problems)).collect()
}

fn read_node(text: &str, entry: Entry, problems: &mut Vec<Problem>) -> Result<Node, Problem> {
    let (kind, rest) = syntax::split_word(&text[entry.value.clone()]);
    let members = syntax::fields(text, syntax::span_of(text, rest));
    if kind.is_empty() || (members.is_none() && !rest.is_empty()) {
        let message = "expected a kind and named fields, such as `ValueNoise(frequency: 8)`";
        return Err(Problem::new(entry.value, message).in_node(&entry.key));
    }
    problems.extend(members.iter().flat_map(repeated_keys).map(|problem| problem.in_node(&entry.key)));
    let fields = members.iter().flat_map(|members| &members.entries).map(|field| Field {
        name: field.key.clone(),
        value: Value::read(&text[field.value.clone()]),
        name_span: field.key_span.clone(),
        value_span: field.value.clone(),
    });
    Ok(Node {
        fields: fields.collect(),
        name: entry.key,
        kind: kind.to_owned(),
        name_span: entry.key_span,
        kind_span: syntax::span_of(text, kind),
        members,
    })
}
