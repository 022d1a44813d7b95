//! The files that a graph has read. It keeps them, so that an edit reads none again.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Files, Place};
use crate::examples::{BUILT_IN, built_in_image};
use crate::picture::Picture;
use crate::{Error, limits};

#[derive(Clone)]
pub(crate) struct FileCache {
    files: Arc<dyn Files>,
    /// By each spelling met so far: the canonical place, and the text.
    texts: HashMap<Place, (Place, Arc<str>)>,
    /// By canonical path.
    pictures: HashMap<PathBuf, Picture>,
    /// What stands in for files, by the paths as they are written.
    supplied: HashMap<String, Picture>,
}

impl fmt::Debug for FileCache {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.texts.keys()).finish()
    }
}

impl FileCache {
    pub(crate) fn new(files: Arc<dyn Files>) -> Self {
        Self { files, texts: HashMap::new(), pictures: HashMap::new(), supplied: HashMap::new() }
    }

    pub(crate) fn files(&self) -> &dyn Files {
        &*self.files
    }

    /// For the same files, with none read yet.
    pub(crate) fn emptied(&self) -> Self {
        Self { supplied: self.supplied.clone(), ..Self::new(Arc::clone(&self.files)) }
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

    /// The picture that a graph in some place means by `file`, or a message.
    pub(crate) fn picture(&mut self, from: &Place, file: &str) -> Result<Picture, String> {
        if let Some(picture) = self.supplied.get(file) {
            return Ok(picture.clone());
        }
        if let Some(name) = file.strip_prefix(BUILT_IN) {
            let bytes = built_in_image(name).ok_or_else(|| format!("no image is built in as {file:?}"))?;
            return match self.pictures.entry(file.into()) {
                Entry::Occupied(known) => Ok(known.get().clone()),
                Entry::Vacant(free) => {
                    Ok(free.insert(Picture::from_file(Path::new(name), bytes.into())?).clone())
                }
            };
        }
        let Place::File(named) = from.beside(file)? else { return Err(format!("{file:?} is a graph")) };
        let (path, limit) = (self.files.canonical_path(&named), limits::IMAGE_FILE_BYTES);
        if let Some(picture) = self.pictures.get(&path) {
            return Ok(picture.clone());
        }
        let picture = match self.files.read(&path, limit) {
            Ok(bytes) if bytes.len() <= limit => Picture::from_file(&named, bytes),
            Err(error) if error.kind() != io::ErrorKind::FileTooLarge => Err(error.to_string()),
            _ => Err(format!("it is past the limit of {} GiB", limit >> 30)),
        };
        let picture = picture.map_err(|reason| format!("cannot read {}: {reason}", named.display()))?;
        Ok(self.pictures.entry(path).or_insert(picture).clone())
    }

    /// Whether `other` has read every file that this one has, and found the same in it.
    pub(crate) fn is_within(&self, other: &Self) -> bool {
        let has_picture = |(path, own): (&PathBuf, &Picture)| {
            other.pictures.get(path).is_some_and(|known| known.hash() == own.hash())
        };
        self.texts.iter().all(|(place, text)| other.texts.get(place) == Some(text))
            && self.pictures.iter().all(has_picture)
    }

    pub(crate) fn supply(&mut self, file: &str, picture: Picture) {
        self.supplied.insert(file.to_owned(), picture);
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
