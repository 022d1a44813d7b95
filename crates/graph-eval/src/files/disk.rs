//! The file system. In a web page, `memory.rs` takes its place.

use std::fs;
pub(crate) use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

#[cfg(feature = "files")]
pub(crate) use file_id::FileId;

use super::Files;
#[cfg(feature = "files")]
use super::watch::{Version, hash_of};

/// As on Linux. A path with more goes round in a circle.
const MOST_LINKS: usize = 40;
/// No system takes a longer one.
const LONGEST_PATH: usize = 1 << 15;
/// FAT rounds a file's time to two seconds, so for this long another save may leave it as it is.
#[cfg(feature = "files")]
const COARSEST_CLOCK: std::time::Duration = std::time::Duration::from_secs(3);

pub(crate) struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let metadata = fs::metadata(path)?;
        // Opening a pipe or a device could wait for ever.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        // Thousands of nodes may name it, and each would read as far as the limit.
        if metadata.len() > limit as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        read_anything(path, limit)
    }

    fn canonical_path(&self, path: &Path) -> PathBuf {
        canonical_path(path)
    }

    #[cfg(feature = "files")]
    fn version(&self, path: &Path) -> Option<Version> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        let modified = metadata.modified().ok()?;
        // A server's clock may be ahead of this one.
        let is_new = modified.elapsed().unwrap_or_default() < COARSEST_CLOCK;
        let contents = is_new.then(|| Version::of_contents(self, path)?.contents).flatten();
        // Permissions have no hash of their own.
        let permissions = format!("{:?}", metadata.permissions());
        let id = id_of(path)?;
        Some(Version { metadata: hash_of((id, metadata.len(), modified, permissions)), contents })
    }
}

/// A file or a pipe, up to one byte past the limit.
pub(super) fn read_anything(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn is_absolute(path: &Path) -> bool {
    path.is_absolute()
}

/// Whether there is such a file or folder.
pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// What the file system calls a file, which no link or other spelling changes.
#[cfg(feature = "files")]
pub(crate) fn id_of(path: &Path) -> Option<FileId> {
    file_id::get_file_id(path).ok()
}

#[cfg(feature = "files")]
pub(crate) fn open_to_change(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(path)
}

/// The one name that a file has, whatever links led to it and wherever the program goes next. For one that does not
/// exist, the name that it would have once it and its folders were made.
pub fn canonical_path(path: &Path) -> PathBuf {
    let mut links_left = MOST_LINKS;
    match std::path::absolute(path) {
        Ok(absolute) if absolute.as_os_str().len() <= LONGEST_PATH => {
            follow_links(&absolute, &mut links_left)
        }
        _ => path.to_owned(),
    }
}

fn follow_links(absolute: &Path, links_left: &mut usize) -> PathBuf {
    let existing = absolute
        .ancestors()
        .find_map(|start| Some((dunce::canonicalize(start).ok()?, absolute.strip_prefix(start).ok()?)));
    let Some((mut path, missing)) = existing else { return absolute.to_owned() };
    for component in missing.components() {
        if component == Component::ParentDir {
            path.pop();
            continue;
        }
        path.push(component);
        if let Some(target) = path.read_link().ok().filter(|_| *links_left > 0) {
            *links_left -= 1;
            path = follow_links(&path.with_file_name("").join(target), links_left);
        }
    }
    path
}
