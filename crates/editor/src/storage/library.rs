//! The artist's own groups: every graph in a folder of theirs.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use graph_eval::authoring::files::has_extension;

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
    pub changed: SystemTime,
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
            let files =
                self.folder.iter().flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path());
            let group = |file: PathBuf| {
                let changed = file.metadata().ok().filter(|file| file.is_file())?.modified().ok()?;
                Some(Group { name: file.file_stem()?.to_string_lossy().into_owned(), file, changed })
            };
            self.groups = files.filter(|file| has_extension(file, "ron")).filter_map(group).collect();
            self.groups.sort_by_key(|group| group.name.to_lowercase());
            self.listed = Some(Instant::now());
        }
        &self.groups
    }
}
