//! Paths as they are typed, and what a folder offers to choose from.

use std::path::{Path, PathBuf};

use graph_eval::authoring::files::has_extension;

use crate::platform::Wanted;

/// Without any quotes that it was copied with, and with `~` as the home folder.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim();
    let path = Path::new(text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text));
    let in_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or(path.to_owned(), |(rest, home)| home.join(rest))
}

#[derive(Default)]
pub struct Listing {
    folder: Option<PathBuf>,
    entries: Vec<Entry>,
}

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

impl Listing {
    /// The way up, the folders, and then the files that are wanted. It reads the disk only for another folder.
    pub fn of(&mut self, folder: &Path, wanted: Wanted) -> &[Entry] {
        if self.folder.as_deref() != Some(folder) {
            let entry = |entry: std::fs::DirEntry| Entry {
                name: entry.file_name().to_string_lossy().into_owned(),
                is_folder: entry.path().is_dir(),
                path: entry.path(),
            };
            let is_wanted = |path: &Path| match wanted {
                Wanted::File(extensions) => extensions.iter().any(|extension| has_extension(path, extension)),
                Wanted::NewFile(extension) => has_extension(path, extension),
                Wanted::Folder => false,
            };
            let mut entries =
                Vec::from_iter(std::fs::read_dir(folder).into_iter().flatten().flatten().map(entry));
            entries
                .retain(|entry| !entry.name.starts_with('.') && (entry.is_folder || is_wanted(&entry.path)));
            entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
            let up = folder.parent().map(|up| Entry {
                name: "..".to_owned(),
                path: up.to_owned(),
                is_folder: true,
            });
            (self.folder, self.entries) = (Some(folder.to_owned()), up.into_iter().chain(entries).collect());
        }
        &self.entries
    }
}
