//! The artist's own groups: every graph in a folder of theirs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use graph_eval::authoring::files::has_extension;
use web_time::Instant;

use crate::platform;

/// How long a listing is trusted.
const FRESH: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Library {
    folder: Option<PathBuf>,
    groups: Vec<Group>,
    listed: Option<Instant>,
}

#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    pub file: PathBuf,
    /// Tells one save of it from the next.
    pub changed: u128,
}

impl Library {
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Lists it again even if it is the same folder.
    pub fn open(&mut self, folder: Option<PathBuf>) {
        (self.folder, self.listed) = (folder, None);
    }

    /// In order of name.
    pub fn groups(&mut self) -> &[Group] {
        if self.listed.is_none_or(|listed| listed.elapsed() > FRESH) {
            let files = self.folder.iter().flat_map(|folder| platform::files_in(folder));
            let group = |(file, changed): (PathBuf, u128)| {
                Some(Group { name: file.file_stem()?.to_string_lossy().into_owned(), file, changed })
            };
            self.groups = files.filter(|(file, _)| has_extension(file, "ron")).filter_map(group).collect();
            self.groups.sort_by_key(|group| group.name.to_lowercase());
            self.listed = Some(Instant::now());
        }
        &self.groups
    }
}
