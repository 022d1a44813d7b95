//! The files that a command reads, none of which it may replace.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::files::disk::{FileId, canonical_path, id_of};

/// They are known by what the file system calls them, so that no link or other spelling hides one.
#[derive(Clone, Debug, Default)]
pub struct Sources(HashMap<FileId, PathBuf>);

impl Sources {
    pub fn new(files: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(files.into_iter().filter_map(|file| Some((id_of(&file)?, file))).collect())
    }

    /// Fails if writing to `path` would replace one of them.
    pub fn protect(&self, path: &Path) -> Result<(), Error> {
        // A path may lead through folders that are yet to be made, and back out of them.
        let id = id_of(path).or_else(|| id_of(&canonical_path(path)));
        let Some(source) = id.and_then(|id| self.0.get(&id)) else { return Ok(()) };
        let reason =
            format!("that would replace the graph or image in {}; choose another name", source.display());
        Err(Error::Write(path.to_owned(), io::Error::other(reason)))
    }
}
