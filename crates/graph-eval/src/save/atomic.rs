//! Files that appear under their names only once they are whole.

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf, is_separator};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use crate::Error;
use crate::files::canonical_path;

/// How the name of an unfinished file starts.
const TEMPORARY_PREFIX: &str = ".noiseloom-";

/// The temporary files of all threads. Dropping one removes it, and none is made or renamed without the lock.
static UNFINISHED: Mutex<BTreeMap<PathBuf, TempPath>> = Mutex::new(BTreeMap::new());

fn lock_unfinished() -> MutexGuard<'static, BTreeMap<PathBuf, TempPath>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a program that is about to end: removes every temporary file, and holds up for ever any thread that goes on
/// to start or finish one.
pub fn abandon_unfinished_files() {
    let mut unfinished = lock_unfinished();
    unfinished.clear();
    std::mem::forget(unfinished);
}

pub fn make_folder_for(path: &Path) -> Result<(), Error> {
    let Some(folder) = path.parent() else { return Ok(()) };
    fs::create_dir_all(folder).map_err(|error| Error::Write(folder.to_owned(), error))
}

/// A temporary file that is to take another's place. It is removed if this is dropped.
pub(crate) struct Unfinished {
    /// Its key in [`UNFINISHED`].
    temporary: PathBuf,
    target: PathBuf,
    /// Those of the file that it replaces.
    permissions: Option<Permissions>,
}

impl Unfinished {
    pub(crate) fn create(path: &Path) -> io::Result<(Self, File)> {
        // Writing through a symbolic link keeps the link.
        let target = canonical_path(path);
        let existing = fs::metadata(path).or_else(|_| fs::metadata(&target)).ok();
        let folder = target.parent().unwrap_or(&target);
        match &existing {
            _ if path.to_string_lossy().ends_with(is_separator) => {
                return Err(io::Error::other("that is the name of a folder"));
            }
            Some(existing) if !existing.is_file() => {
                return Err(io::Error::other("it is not a regular file"));
            }
            Some(existing) if existing.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            None if !folder.is_dir() => {
                return Err(io::Error::other(format!("there is no folder {}", folder.display())));
            }
            _ => {}
        }

        let mut unfinished = lock_unfinished();
        // Opened like any new file: `tempfile` on its own would make it private to this user.
        let create = |path: &Path| File::create_new(path);
        let (file, guard) =
            tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, create)?.into_parts();
        let temporary = guard.to_path_buf();
        unfinished.insert(temporary.clone(), guard);
        Ok((Self { temporary, target, permissions: existing.map(|existing| existing.permissions()) }, file))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.temporary
    }

    /// Gives it its name.
    pub(crate) fn finish(mut self) -> io::Result<()> {
        if let Some(permissions) = self.permissions.take() {
            fs::set_permissions(&self.temporary, permissions)?;
        }
        let mut unfinished = lock_unfinished();
        let guard = unfinished.remove(&self.temporary).ok_or(io::ErrorKind::NotFound)?;
        guard.persist(&self.target).map_err(|failure| failure.error)
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        lock_unfinished().remove(&self.temporary);
    }
}

pub fn write_text(path: &Path, text: &str) -> Result<(), Error> {
    write_bytes(path, text.as_bytes())
}

/// For what cannot be rendered again, and so is on the disk before it replaces anything.
pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let written = Unfinished::create(path).and_then(|(unfinished, mut file)| {
        file.write_all(bytes)?;
        file.sync_all()?;
        unfinished.finish()
    });
    written.map_err(|error| Error::Write(path.to_owned(), error))
}
