//! Paths with placeholders.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::error::suggestion;
use crate::save::file_name;

pub(super) const FACES: [&str; 6] = ["px", "nx", "py", "ny", "pz", "nz"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Placeholder {
    Graph,
    Output,
    Seed,
    Frame,
    Slice,
    Face,
    /// A tile's column.
    X,
    /// A tile's row, from the top.
    Y,
    /// A tile's row, from the bottom.
    Z,
}

const PLACEHOLDERS: [(&str, Placeholder); 9] = [
    ("graph", Placeholder::Graph),
    ("output", Placeholder::Output),
    ("seed", Placeholder::Seed),
    ("frame", Placeholder::Frame),
    ("slice", Placeholder::Slice),
    ("face", Placeholder::Face),
    ("x", Placeholder::X),
    ("y", Placeholder::Y),
    ("z", Placeholder::Z),
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    Text(OsString),
    Placeholder(Placeholder),
}

/// The parts of each component of a path.
#[derive(Clone, Debug)]
pub(super) struct Pattern(Vec<Vec<Part>>);

/// A place in a sequence.
#[derive(Clone, Copy)]
pub(super) struct Numbered {
    pub(super) index: u32,
    pub(super) count: u32,
}

/// What the placeholders stand for.
pub(super) struct Names<'a> {
    pub(super) graph: &'a str,
    pub(super) output: &'a str,
    pub(super) seed: u32,
    pub(super) frame: Numbered,
    pub(super) layer: Numbered,
    pub(super) tile_column: u32,
    pub(super) tile_row: Numbered,
}

impl Pattern {
    pub(super) fn parse(path: &Path) -> Result<Self, Error> {
        let (mut pattern, mut cancelled) = (Self(Vec::new()), Vec::new());
        for component in path {
            // The folder that `..` leaves may not exist yet, and does not tell files apart.
            if component == ".." && pattern.0.iter().any(|parts| !is_fixed(parts)) {
                cancelled.extend(pattern.0.pop().into_iter().flatten());
            } else {
                let fixed = || Ok(vec![Part::Text(component.to_owned())]);
                pattern.0.push(component.to_str().map_or_else(fixed, parse_component)?);
            }
        }
        let is_lost = |one| cancelled.contains(&Part::Placeholder(one)) && !pattern.has(one);
        match PLACEHOLDERS.into_iter().find(|&(_, placeholder)| is_lost(placeholder)) {
            Some((name, _)) => Err(Error::Request(format!(
                "`..` takes {{{name}}} out of the path again, so that results would be written to the same file"
            ))),
            None => Ok(pattern),
        }
    }

    pub(super) fn has(&self, placeholder: Placeholder) -> bool {
        self.0.iter().flatten().any(|part| *part == Part::Placeholder(placeholder))
    }

    pub(super) fn names_graph_and_output(&self) -> bool {
        self.has(Placeholder::Graph) && self.has(Placeholder::Output)
    }

    pub(super) fn components(&self) -> &[Vec<Part>] {
        &self.0
    }

    /// The components before the first that has a placeholder. No `..` comes after them.
    pub(super) fn fixed_start(&self) -> PathBuf {
        let text = |part: &Part| match part {
            Part::Text(text) => Some(text.clone()),
            Part::Placeholder(_) => None,
        };
        self.0.iter().map_while(|parts| parts.iter().map(text).collect::<Option<OsString>>()).collect()
    }

    /// Names are not searched for placeholders again, and cannot lead to another folder.
    pub(super) fn expand(&self, names: &Names) -> PathBuf {
        let text = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Placeholder(placeholder) => names.text(*placeholder).into(),
        };
        self.0.iter().map(|parts| parts.iter().map(text).collect::<OsString>()).collect()
    }
}

fn is_fixed(parts: &[Part]) -> bool {
    parts.iter().all(|part| matches!(part, Part::Text(_)))
}

fn parse_component(mut text: &str) -> Result<Vec<Part>, Error> {
    let mut parts = Vec::new();
    while let Some(brace) = text.find(['{', '}']) {
        let (before, from_brace) = text.split_at(brace);
        let (brace, after) = from_brace.split_at(1);
        parts.push(Part::Text(before.into()));
        let (part, rest) = match (after.strip_prefix(brace), after.split_once('}')) {
            (None, Some((name, rest))) if brace == "{" => (Part::Placeholder(find(name)?), rest),
            (doubled, _) => (Part::Text(brace.into()), doubled.unwrap_or(after)),
        };
        parts.push(part);
        text = rest;
    }
    parts.push(Part::Text(text.into()));
    Ok(parts)
}

fn find(name: &str) -> Result<Placeholder, Error> {
    let found = PLACEHOLDERS.iter().find(|(known, _)| *known == name);
    found.map(|&(_, placeholder)| placeholder).ok_or_else(|| {
        let hint = suggestion(name, PLACEHOLDERS.map(|(known, _)| known));
        Error::Request(format!("there is no placeholder {{{name}}} (a plain brace is written twice){hint}"))
    })
}

impl Names<'_> {
    pub(super) fn text(&self, placeholder: Placeholder) -> String {
        // As many digits as the last has, so that names sort in order.
        let padded = |Numbered { index, count }| format!("{index:00$}", (count - 1).to_string().len().max(4));
        match placeholder {
            Placeholder::Graph => file_name(self.graph),
            Placeholder::Output => file_name(self.output),
            Placeholder::Seed => self.seed.to_string(),
            Placeholder::Frame => padded(self.frame),
            Placeholder::Slice => padded(self.layer),
            Placeholder::Face => FACES[self.layer.index as usize].to_owned(),
            Placeholder::X => self.tile_column.to_string(),
            Placeholder::Y => self.tile_row.index.to_string(),
            Placeholder::Z => (self.tile_row.count - 1 - self.tile_row.index).to_string(),
        }
    }
}
