//! Finds kinds of node by their names and aliases, forgiving what is left out.

use eframe::egui::{self, RichText};
use graph_eval::authoring::kinds::{self, Descriptor};
use nucleo_matcher::pattern::{Atom, AtomKind, CaseMatching, Normalization};
use nucleo_matcher::{Matcher, Utf32Str};

use crate::document::words_of;

pub struct Found {
    pub descriptor: &'static Descriptor,
    /// What matched, if not the kind's name.
    pub alias: Option<&'static str>,
}

/// The best first, or with no query all in the registry's order.
pub fn search(query: &str) -> Vec<Found> {
    let query = query.replace(' ', "").to_lowercase();
    let atom = Atom::new(&query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy, false);
    let (mut matcher, mut buffer) = (Matcher::default(), Vec::new());
    let mut found = Vec::new();
    for &descriptor in kinds::all() {
        let aliases = descriptor.aliases.iter().map(|&alias| (alias.to_owned(), Some(alias)));
        let ranks =
            [(words_of(descriptor.kind), None)].into_iter().chain(aliases).filter_map(|(words, alias)| {
                let (score, joined) =
                    (atom.score(Utf32Str::new(&words, &mut buffer), &mut matcher)?, words.replace(' ', ""));
                // A whole word, else the start of a name, else the matcher's own opinion.
                Some((
                    (joined == query, alias.is_none() && joined.starts_with(&query), score, alias.is_none()),
                    alias,
                ))
            });
        found.extend(ranks.max().map(|(rank, alias)| (rank, Found { descriptor, alias })));
    }
    found.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
    found.into_iter().map(|(_, found)| found).collect()
}

/// A kind's tooltip.
pub fn describe(ui: &mut egui::Ui, descriptor: &Descriptor) {
    ui.set_max_width(300.0);
    ui.label(RichText::new(descriptor.kind).strong());
    ui.label(descriptor.help);
    if !descriptor.aliases.is_empty() {
        ui.weak(format!("Also: {}", descriptor.aliases.join(", ")));
    }
}
