//! Reads the sections that only the editor's canvas uses. A fault in them stops no render.

use std::collections::HashMap;
use std::ops::Range;

use super::syntax::{self, Entry, Members};
use super::{Note, Value};
use crate::{Problem, limits};

pub(super) fn read_layout(
    text: &str,
    root: &Members,
    problems: &mut Vec<Problem>,
) -> HashMap<String, [f32; 2]> {
    let example = r#"a layout such as `{"noise": (0, 0)}`"#;
    let place = |entry: &Entry| Some((entry.key.clone(), Value::read(&text[entry.value.clone()]).to_pair()?));
    read_section(text, root.get("layout"), example, place, problems).into_iter().collect()
}

pub(super) fn read_notes(text: &str, root: &Members, problems: &mut Vec<Problem>) -> Vec<Note> {
    let example = r#"notes such as `{"Title": (at: (0, 0), size: (200, 100), text: "")}`"#;
    read_section(text, root.get("notes"), example, |entry| read_note(text, entry), problems)
}

/// Reads a note as if it were written without its `None` fields.
fn read_note(text: &str, entry: &Entry) -> Option<Note> {
    let members = syntax::fields(text, entry.value.clone())?;
    let given: Vec<&str> =
        members.given(text).map(|field| &text[field.key_span.start..field.value.end]).collect();
    let note = format!("({})", given.join(","));
    Note::read(&note, &Entry { value: 0..note.len(), ..entry.clone() })
}

fn read_section<T>(
    text: &str,
    section: Option<&Entry>,
    example: &str,
    read: impl Fn(&Entry) -> Option<T>,
    problems: &mut Vec<Problem>,
) -> Vec<T> {
    let mut report = |span: &Range<usize>, message: String| {
        problems.push(Problem { blocks_nothing: true, ..Problem::new(span.clone(), message) });
    };
    let mut items = Vec::new();
    let Some(section) = section else { return items };
    let members = match syntax::map(text, section.value.clone()) {
        Ok(members) => members,
        Err(span) => {
            report(&span, format!("expected {example}"));
            return items;
        }
    };
    if members.entries.len() > limits::NODES {
        report(
            &section.key_span,
            format!("`{}` is past the limit of {} entries", section.key, limits::NODES),
        );
    }
    for entry in members.given(text) {
        if let Err(reason) = limits::check_name(&entry.key) {
            report(&entry.key_span, format!("this name {reason}"));
        } else if let Some(item) = read(entry) {
            items.push(item);
        } else if let Value::Refused { reason, .. } = Value::read(&text[entry.value.clone()]) {
            report(&entry.value, format!("{:?} {reason}", entry.key));
        } else {
            report(&entry.value, format!("expected {example}"));
        }
    }
    items
}
