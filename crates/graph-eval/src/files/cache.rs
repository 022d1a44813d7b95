//! The files that a graph has read. It keeps them, so that an edit reads none again.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::{Files, Place};
use crate::Error;

#[derive(Clone)]
pub(crate) struct FileCache {
    files: Arc<dyn Files>,
    /// By each spelling met so far: the canonical place, and the text.
    texts: HashMap<Place, (Place, Arc<str>)>,
}

impl fmt::Debug for FileCache {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.texts.keys()).finish()
    }
}

impl FileCache {
    pub(crate) fn new(files: Arc<dyn Files>) -> Self {
        Self { files, texts: HashMap::new() }
    }

    pub(crate) fn files(&self) -> &dyn Files {
        &*self.files
    }

    /// For the same files, with none read yet.
    pub(crate) fn emptied(&self) -> Self {
        Self::new(Arc::clone(&self.files))
    }

    /// The canonical place and the text. A file is read once, in however many ways its path is spelt.
    pub(crate) fn read(&mut self, place: &Place) -> Result<(Place, Arc<str>), Error> {
        if !self.texts.contains_key(place) {
            let canonical = place.canonical(self.files());
            let text = match self.texts.get(&canonical) {
                Some((_, text)) => Arc::clone(text),
                None => {
                    let read = |path: &Path, limit| self.files.read(&self.files.canonical_path(path), limit);
                    place.read_with(read)?.into()
                }
            };
            self.texts.insert(canonical.clone(), (canonical.clone(), Arc::clone(&text)));
            self.texts.insert(place.clone(), (canonical, text));
        }
        Ok(self.texts[place].clone())
    }

    /// The canonical place and the text, if it has been read.
    pub(crate) fn get(&self, place: &Place) -> Option<&(Place, Arc<str>)> {
        self.texts.get(place)
    }

    /// The canonical path and the text of each file that has been read.
    pub(crate) fn texts(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.texts.values().filter_map(|(place, text)| match place {
            Place::File(path) => Some((path.as_path(), &**text)),
            _ => None,
        })
    }
}
