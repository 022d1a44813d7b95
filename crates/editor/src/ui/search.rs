//! Finds what can be added, and the nodes of a graph, forgiving what is left out of their names.

use std::cmp::Reverse;

use eframe::egui::{self, RichText};
use graph_eval::authoring::kinds::{self, Descriptor};
use nucleo_matcher::pattern::{Atom, AtomKind, CaseMatching, Normalization};
use nucleo_matcher::{Matcher, Utf32Str};

use super::widgets::formatted;
use crate::derived::Source;
use crate::document::{Addition, words_of};
use crate::storage::Group;
use crate::view::labels;

pub const NO_HIT: &str = "No node goes by that name.";

/// An entry of the Library.
#[derive(Clone)]
pub enum Item {
    Kind(&'static Descriptor),
    Group(Group),
}

pub struct Found<T> {
    pub item: T,
    /// What matched, if not its name.
    pub alias: Option<String>,
}

impl Item {
    pub fn label(&self) -> String {
        match self {
            Self::Kind(descriptor) => labels::of_word(descriptor.kind),
            Self::Group(group) => group.name.clone(),
        }
    }

    pub fn help(&self) -> &'static str {
        if let Self::Kind(descriptor) = self {
            descriptor.help
        } else {
            "One of your own groups. The graph gets a copy of it."
        }
    }

    pub fn picture(&self) -> Source {
        match self {
            Self::Kind(descriptor) => Source::Kind(descriptor),
            Self::Group(group) => Source::File(group.file.clone(), group.changed),
        }
    }

    pub fn addition(&self) -> Addition {
        match self {
            Self::Kind(descriptor) => Addition::Kind(descriptor),
            Self::Group(group) => Addition::Group(group.file.clone()),
        }
    }
}

/// The best first, or with no query all in the registry's order, and then the artist's own.
pub fn search(query: &str, groups: &[Group]) -> Vec<Found<Item>> {
    let kind = |&descriptor: &&'static Descriptor| {
        let aliases = descriptor.aliases.iter().map(|&alias| alias.to_owned());
        (Item::Kind(descriptor), [words_of(descriptor.kind)].into_iter().chain(aliases).collect())
    };
    let groups = groups.iter().map(|group| (Item::Group(group.clone()), vec![group.name.clone()]));
    ranked(query, kinds::all().iter().map(kind).chain(groups))
}

/// Each candidate comes with its name, and then its other names.
pub fn ranked<T>(query: &str, candidates: impl Iterator<Item = (T, Vec<String>)>) -> Vec<Found<T>> {
    let query = query.replace(' ', "").to_lowercase();
    let atom = Atom::new(&query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy, false);
    let (mut matcher, mut buffer, mut found) = (Matcher::default(), Vec::new(), Vec::new());
    for (item, names) in candidates {
        let ranks = names.into_iter().enumerate().filter_map(|(place, words)| {
            let score = atom.score(Utf32Str::new(&words, &mut buffer), &mut matcher)?;
            let (joined, is_name) = (words.replace(' ', "").to_lowercase(), place == 0);
            // A whole word, else the start of a name, else the matcher's own opinion.
            Some((
                (joined == query, is_name && joined.starts_with(&query), score, is_name),
                (!is_name).then_some(words),
            ))
        });
        found.extend(ranks.max().map(|(rank, alias)| (rank, Found { item, alias })));
    }
    found.sort_by_key(|(rank, _)| Reverse(*rank));
    found.into_iter().map(|(_, found)| found).collect()
}

/// Its tooltip.
pub fn describe(ui: &mut egui::Ui, item: &Item) {
    ui.set_max_width(300.0);
    ui.label(RichText::new(item.label()).strong());
    ui.label(formatted(ui, item.help()));
    if let Item::Kind(descriptor) = item {
        ui.weak(format!("Also: {}", descriptor.aliases.join(", ")));
    }
}
