//! Changes to the text, each as small as it can be and in the style of what is there.

use std::ops::Range;

use super::syntax::{self, Members};
use super::{Document, Value};
use crate::Error;

const INDENT: &str = "    ";

pub(super) struct Splice {
    pub(super) range: Range<usize>,
    pub(super) text: String,
}

impl Splice {
    pub(super) fn insert(at: usize, text: String) -> Self {
        Self { range: at..at, text }
    }
}

/// How entries are laid out in brackets that have none yet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flow {
    Inline,
    LinePerEntry,
}

impl Document {
    pub(super) fn map(&self, section: &str) -> Option<Members> {
        syntax::map(&self.text, self.root.get(section)?.value.clone()).ok()
    }

    pub(super) fn ensure_map(&mut self, section: &str) -> Result<Members, Error> {
        if self.root.get(section).is_none() {
            self.apply(self.add_section(section, "{}"))?;
        }
        self.map(section)
            .ok_or_else(|| Error::Request(format!("`{section}` is malformed: mend it in the file first")))
    }

    /// Settings go before the nodes, and anything else last.
    pub(super) fn add_section(&self, name: &str, value: &str) -> Vec<Splice> {
        let is_written_as_none = |entry: &&syntax::Entry| {
            entry.key.is_empty() && self.text[entry.key_span.clone()].eq_ignore_ascii_case(name)
        };
        if let Some(entry) = self.root.entries.iter().find(is_written_as_none) {
            return vec![Splice { range: entry.value.clone(), text: value.to_owned() }];
        }
        match self.root.get("nodes").filter(|_| name == "settings") {
            Some(nodes) => {
                let at = nodes.key_span.start;
                let gap =
                    if self.starts_line(at) { format!("\n{}", self.indent_at(at)) } else { " ".to_owned() };
                vec![Splice::insert(at, format!("{name}: {value},{gap}"))]
            }
            None => self.append(&self.root, &[format!("{name}: {value}")], Flow::LinePerEntry),
        }
    }

    pub(super) fn set_members<'a>(
        &self,
        members: &Members,
        values: impl IntoIterator<Item = (&'a str, &'a Value)>,
    ) -> Vec<Splice> {
        let (mut splices, mut added) = (Vec::new(), Vec::new());
        for (key, value) in values {
            match members.get(key) {
                Some(entry) => splices.extend(self.replace(entry.key_span.start, entry.value.clone(), value)),
                None => added.push(format!("{key}: {value}")),
            }
        }
        splices.extend(self.append(members, &added, Flow::Inline));
        splices
    }

    /// A value is written anew, so the comments inside it move to just before its key.
    pub(super) fn replace(&self, key: usize, old: Range<usize>, value: &Value) -> Vec<Splice> {
        // An edited inline graph has its comments still.
        let comments = if matches!(value, Value::Other(_)) { "" } else { &self.text[old.clone()] };
        self.comments_before(key, comments).chain([Splice { range: old, text: value.to_string() }]).collect()
    }

    /// Puts the comments of a value that is about to go before its key.
    pub(super) fn comments_before(&self, key: usize, value: &str) -> impl Iterator<Item = Splice> {
        let kept = move |comment| Splice::insert(key, format!("{comment}\n{}", self.indent_at(key)));
        syntax::comments(value).into_iter().map(kept)
    }

    /// Adds entries in the style of those that are there.
    pub(super) fn append(&self, members: &Members, entries: &[String], flow: Flow) -> Vec<Splice> {
        if entries.is_empty() {
            return Vec::new();
        }
        let close = members.span.end - 1;
        let outer = self.indent_at(close);
        let last = members.entries.last();
        let inner = match last {
            Some(last) if self.starts_line(last.key_span.start) => {
                self.indent_at(last.key_span.start).to_owned()
            }
            _ => format!("{outer}{INDENT}"),
        };
        let lines: String = entries
            .iter()
            .map(|entry| format!("{inner}{},\n", entry.replace('\n', &format!("\n{inner}"))))
            .collect();

        if self.starts_line(close) {
            let unfinished = last.filter(|last| self.comma_after(last.value.end).is_none());
            let comma = unfinished.map(|last| Splice::insert(last.value.end, ",".to_owned()));
            return comma.into_iter().chain([Splice::insert(close - outer.len(), lines)]).collect();
        }
        vec![match last {
            Some(last) => Splice::insert(last.value.end, format!(", {}", entries.join(", "))),
            None if flow == Flow::Inline => Splice::insert(close, entries.join(", ")),
            None => Splice::insert(close, format!("\n{lines}{outer}")),
        }]
    }

    /// Removes entries with their commas, and their lines if no comment is left on them.
    pub(super) fn remove(&self, members: &Members, mut is_doomed: impl FnMut(&str) -> bool) -> Vec<Splice> {
        let mut ranges = Vec::new();
        let mut last_kept_end = None;
        for entry in &members.entries {
            if !is_doomed(&entry.key) {
                last_kept_end = Some(entry.value.end);
                continue;
            }
            let (mut start, mut end) = (entry.key_span.start, entry.value.end);
            let comma = self.comma_after(end);
            match comma {
                Some(comma) if self.text[end..comma].trim().is_empty() => end = comma + 1,
                Some(comma) => ranges.push(comma..comma + 1),
                None => {}
            }
            end = self.text.len() - self.text[end..].trim_start_matches([' ', '\t']).len();
            if self.starts_line(start) && self.text[end..].starts_with('\n') {
                (start, end) = (start - self.indent_at(start).len(), end + 1);
            } else if let Some(earlier) =
                last_kept_end.filter(|_| comma.is_none()).and_then(|kept| self.comma_after(kept))
                && self.text[earlier..].starts_with(", ")
            {
                ranges.push(earlier..earlier + 2);
            }
            ranges.push(start..end);
        }
        ranges.into_iter().map(|range| Splice { range, text: String::new() }).collect()
    }

    fn comma_after(&self, offset: usize) -> Option<usize> {
        let rest = syntax::skip_trivia(&self.text[offset..]);
        rest.starts_with(',').then(|| self.text.len() - rest.len())
    }

    pub(super) fn starts_line(&self, offset: usize) -> bool {
        self.text[..offset].trim_end_matches([' ', '\t']).ends_with('\n')
    }

    pub(super) fn indent_at(&self, offset: usize) -> &str {
        let line = &self.text[self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// A span of the text, with the splices made.
    pub(super) fn spliced(&self, span: Range<usize>, mut splices: Vec<Splice>) -> String {
        splices.sort_by_key(|splice| splice.range.start);
        let (mut text, mut copied) = (String::with_capacity(span.len()), span.start);
        for splice in splices {
            text += &self.text[copied..splice.range.start.max(copied)];
            text += &splice.text;
            copied = splice.range.end.max(copied);
        }
        text + &self.text[copied..span.end]
    }

    pub(super) fn apply(&mut self, splices: Vec<Splice>) -> Result<(), Error> {
        if !splices.is_empty() {
            *self = Self::parse(&self.spliced(0..self.text.len(), splices))?;
        }
        Ok(())
    }
}
