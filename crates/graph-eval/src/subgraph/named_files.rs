//! The files that a graph is made of.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::{Reference, image_file};
use crate::examples::BUILT_IN;
use crate::files::{FileCache, Files, Place};
use crate::format::Document;
use crate::limits;

/// A document's own file, and every file that it or a subgraph names, even one that is missing or cannot be read.
pub(crate) fn named_files(document: &Document, place: &Place, cache: &FileCache) -> BTreeSet<PathBuf> {
    let mut search =
        Search { files: cache.files(), unsearched: cache.texts().collect(), found: BTreeSet::new() };
    if let Place::File(own) = place {
        search.found.insert(own.clone());
    }
    search.visit(document, place, 0);
    search.found
}

struct Search<'a> {
    files: &'a dyn Files,
    /// The texts that were read, by their canonical paths.
    unsearched: HashMap<&'a Path, &'a str>,
    found: BTreeSet<PathBuf>,
}

impl Search<'_> {
    fn visit(&mut self, document: &Document, place: &Place, depth: usize) {
        if depth > limits::SUBGRAPH_DEPTH {
            return;
        }
        for file in document.nodes().iter().filter_map(image_file).filter(|file| !file.starts_with(BUILT_IN))
        {
            if let Ok(Place::File(named)) = place.beside(file) {
                self.found.insert(named);
            }
        }
        for reference in document.nodes().iter().filter_map(Reference::of) {
            let (text, place) = match reference {
                Reference::Inline(text, _) => (text, place.clone()),
                Reference::File(file, _) => {
                    let Ok(Place::File(named)) = place.beside(file) else { continue };
                    if !self.found.insert(named.clone()) {
                        continue;
                    }
                    let path = self.files.canonical_path(&named);
                    let Some(text) = self.unsearched.remove(path.as_path()) else { continue };
                    (text, Place::File(path))
                }
                Reference::Part(_) | Reference::Default => continue,
            };
            if let Ok(inner) = Document::parse(text) {
                self.visit(&inner, &place, depth + 1);
            }
        }
    }
}
