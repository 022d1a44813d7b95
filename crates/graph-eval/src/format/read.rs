//! Text to [`Document`]. Only what leaves nothing to work with is an error; the rest are problems.

use std::collections::{HashMap, HashSet};

use super::syntax::{self, Entry, Members};
use super::{Amount, Document, Field, Node, Settings, VERSION, Value, canvas, export, slips};
use crate::error::{MOST_PROBLEMS, suggestion};
use crate::{Error, Problem, limits};

const SECTIONS: [&str; 6] = ["version", "settings", "nodes", "layout", "notes", "export"];

impl Document {
    pub fn parse(text: &str) -> Result<Self, Error> {
        if text.len() > limits::FILE_BYTES {
            return Err(Error::Request(format!(
                "the graph is past the limit of {} MiB",
                limits::FILE_BYTES >> 20
            )));
        }
        let line_end = if text.contains('\n') { "\r\n" } else { "\r" };
        let text = text.trim_start_matches('\u{feff}').replace(line_end, "\n");
        syntax::validate(&text).and_then(|()| Self::read(&text)).map_err(|problem| problem.into_error(&text))
    }

    /// Reads a graph that stands in another document, and so is known to be valid RON.
    pub(crate) fn parse_inline(text: &str) -> Result<Self, Error> {
        Self::read(text).map_err(|problem| problem.into_error(text))
    }

    fn read(text: &str) -> Result<Self, Problem> {
        let mut problems = Vec::new();
        let root = read_root(text, &mut problems)?;
        problems.extend(slips::lost_letter(text));
        let settings =
            root.get("settings").map(|entry| read_settings(text, entry, &mut problems)).unwrap_or_default();
        let layout = canvas::read_layout(text, &root, &mut problems);
        let notes = canvas::read_notes(text, &root, &mut problems);
        problems.extend(export::check(text, &root));

        let mut reader = NodeReader { text, amount: Amount::default(), problems: &mut problems };
        let nodes = root.get("nodes").map(|entry| reader.nodes(entry)).transpose()?.unwrap_or_default();
        let amount = reader.amount;

        let mut by_name = HashMap::with_capacity(nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            if *by_name.entry(node.name.clone()).or_insert(index) != index {
                let problem =
                    Problem::new(node.name_span.clone(), "duplicate name: an earlier node has it too");
                problems.push(problem.in_node(&node.name));
            }
        }
        Ok(Self { text: text.to_owned(), root, settings, nodes, by_name, layout, notes, problems, amount })
    }
}

fn read_root(text: &str, problems: &mut Vec<Problem>) -> Result<Members, Problem> {
    let mut root = syntax::root(text)?;
    // A section that is `None` loses its key, so an edit adds one. It keeps its place among the commas.
    for entry in root.entries.iter_mut().filter(|entry| syntax::is_none(&text[entry.value.clone()])) {
        entry.key.clear();
    }
    check_version(text, &root)?;
    check_field_count(&root)?;
    problems.extend(repeated_keys(root.given(text)));
    for entry in root.given(text) {
        if !SECTIONS.iter().any(|section| entry.key.eq_ignore_ascii_case(section)) {
            let message = format!("unknown section `{}`{}", entry.key, suggestion(&entry.key, SECTIONS));
            problems.push(Problem::new(entry.key_span.clone(), message));
        }
    }
    Ok(root)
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

fn check_field_count(members: &Members) -> Result<(), Problem> {
    let Some(extra) = members.entries.get(limits::FIELDS_TOGETHER) else { return Ok(()) };
    let message = format!("past the limit of {} fields in one pair of brackets", limits::FIELDS_TOGETHER);
    Err(Problem::new(extra.key_span.clone(), message))
}

fn repeated_keys<'a>(entries: impl Iterator<Item = &'a Entry>) -> impl Iterator<Item = Problem> {
    let mut seen = HashSet::new();
    let repeated = entries.filter(move |entry| !seen.insert(entry.key.to_ascii_lowercase()));
    repeated.map(|entry| Problem::new(entry.key_span.clone(), format!("`{}` is given twice", entry.key)))
}

fn read_settings(text: &str, section: &Entry, problems: &mut Vec<Problem>) -> Settings {
    let mut settings = Settings::default();
    let expected = "expected settings such as `(size: (512, 512), tile: true)`";
    let members = syntax::fields(text, section.value.clone())
        .ok_or_else(|| Problem::new(section.value.clone(), expected))
        .and_then(|members| check_field_count(&members).map(|()| members));
    let Ok(members) = members.map_err(|problem| problems.push(problem)) else { return settings };
    problems.extend(repeated_keys(members.entries.iter()));
    for entry in members.given(text) {
        if let Err(message) = settings.set(&entry.key, &Value::read(&text[entry.value.clone()])) {
            problems.push(Problem::new(entry.key_span.start..entry.value.end, message));
        }
    }
    settings
}

struct NodeReader<'a> {
    text: &'a str,
    /// Of the nodes read so far.
    amount: Amount,
    problems: &'a mut Vec<Problem>,
}

impl NodeReader<'_> {
    fn nodes(&mut self, section: &Entry) -> Result<Vec<Node>, Problem> {
        let members = syntax::map(self.text, section.value.clone()).map_err(|span| {
            Problem::new(span, "expected nodes with quoted names, such as `{\"noise\": ValueNoise()}`")
        })?;
        if let Some(extra) = members.entries.get(limits::NODES) {
            let message = format!("past the limit of {} nodes", limits::NODES);
            return Err(Problem::new(extra.key_span.clone(), message).in_node(&extra.key));
        }
        let mut nodes = Vec::new();
        for entry in members.given(self.text) {
            // Such a node is left out, since each problem that it had would hold a copy of its name.
            match limits::check_name(&entry.key) {
                Ok(()) => nodes.push(self.node(entry).map_err(|problem| problem.in_node(&entry.key))?),
                Err(reason) => {
                    self.problems
                        .push(Problem::new(entry.key_span.clone(), format!("a node's name {reason}")));
                }
            }
        }
        Ok(nodes)
    }

    fn node(&mut self, entry: &Entry) -> Result<Node, Problem> {
        let text = self.text;
        let (kind, rest) = syntax::split_word(syntax::without_some(&text[entry.value.clone()]));
        let members = syntax::fields(text, syntax::span_of(text, rest));
        if kind.is_empty() || (members.is_none() && !rest.is_empty()) {
            let message = "expected a kind and named fields, such as `ValueNoise(frequency: 8)`";
            return Err(Problem::new(entry.value.clone(), message));
        }
        let kind_span = syntax::span_of(text, kind);
        if let Err(reason) = limits::check_name(kind) {
            self.report(&entry.key, Problem::new(kind_span.clone(), format!("its kind {reason}")));
        }
        Ok(Node {
            name: entry.key.clone(),
            kind: kind.chars().take(limits::NAME_CHARACTERS).collect(),
            fields: members.as_ref().map_or(Ok(Vec::new()), |members| self.fields(&entry.key, members))?,
            name_span: entry.key_span.clone(),
            kind_span,
            members,
        })
    }

    fn fields(&mut self, node: &str, members: &Members) -> Result<Vec<Field>, Problem> {
        check_field_count(members)?;
        repeated_keys(members.entries.iter()).for_each(|problem| self.report(node, problem));
        let mut fields = Vec::new();
        for entry in &members.entries {
            let written = syntax::without_some(&self.text[entry.value.clone()]);
            let (value, name_span) = (Value::read(written), entry.key_span.clone());
            self.amount.fields += 1;
            self.amount.values += value.count();
            if let Some(message) = self.amount.overrun() {
                return Err(Problem::new(name_span, message));
            }
            if let Err(reason) = limits::check_name(&entry.key) {
                self.report(node, Problem::new(name_span, format!("a field's name {reason}")));
            } else if !syntax::is_none(written) {
                let value_span = syntax::span_of(self.text, written);
                fields.push(Field { name: entry.key.clone(), value, name_span, value_span });
            }
        }
        Ok(fields)
    }

    fn report(&mut self, node: &str, problem: Problem) {
        let is_blocked = self.problems.last().is_some_and(|last| last.node.as_deref() == Some(node));
        if !is_blocked || self.problems.len() < MOST_PROBLEMS {
            self.problems.push(problem.in_node(node));
        }
    }
}
