//! Files that appear under their names only once they are whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf, is_separator};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use crate::Error;
use crate::files::canonical_path;

/// How the name of an unfinished file starts.
const TEMPORARY_PREFIX: &str = ".noiseloom-";

/// The temporary files of all threads. Dropping one removes it, and none is made or renamed without the lock.
static UNFINISHED: Mutex<Vec<TempPath>> = Mutex::new(Vec::new());

fn lock_unfinished() -> MutexGuard<'static, Vec<TempPath>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a program that is about to end: removes every temporary file, and holds up for ever any thread that goes on
/// to start or finish one.
pub fn abandon_unfinished_files() {
    let mut unfinished = lock_unfinished();
    unfinished.clear();
    std::mem::forget(unfinished);
}

/// An entry of [`UNFINISHED`], which goes when this is dropped.
struct Temporary(PathBuf);

impl Temporary {
    fn create_in(folder: &Path) -> io::Result<(Self, File)> {
        let mut unfinished = lock_unfinished();
        // Opened like any new file: `tempfile` on its own would make it private to this user.
        let create = |path: &Path| File::create_new(path);
        let (file, path) =
            tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, create)?.into_parts();
        let temporary = Self(path.to_path_buf());
        unfinished.push(path);
        Ok((temporary, file))
    }

    fn rename_to(&self, target: &Path) -> io::Result<()> {
        let mut unfinished = lock_unfinished();
        let index = unfinished.iter().position(|path| **path == self.0).ok_or(io::ErrorKind::NotFound)?;
        unfinished.swap_remove(index).persist(target).map_err(|failure| failure.error)
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        lock_unfinished().retain(|path| **path != self.0);
    }
}

pub fn make_folder_for(path: &Path) -> Result<(), Error> {
    let Some(folder) = path.parent() else { return Ok(()) };
    fs::create_dir_all(folder).map_err(|error| Error::Write(folder.to_owned(), error))
}

/// Lets `write` fill a temporary file, which takes the place of `path` only once it is whole.
pub fn write_atomically<T>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<T, Error>,
) -> Result<T, Error> {
    let failed = |error| Error::Write(path.to_owned(), error);
    // Writing through a symbolic link keeps the link.
    let target = canonical_path(path);
    let existing = fs::metadata(path).or_else(|_| fs::metadata(&target)).ok();
    let folder = target.parent().unwrap_or(&target);
    match &existing {
        _ if path.to_string_lossy().ends_with(is_separator) => {
            return Err(failed(io::Error::other("that is the name of a folder")));
        }
        Some(existing) if !existing.is_file() => {
            return Err(failed(io::Error::other("it is not a regular file")));
        }
        Some(existing) if existing.permissions().readonly() => {
            return Err(failed(io::Error::other("it is read-only")));
        }
        None if !folder.is_dir() => {
            return Err(failed(io::Error::other(format!("there is no folder {}", folder.display()))));
        }
        _ => {}
    }

    let (temporary, mut file) = Temporary::create_in(folder).map_err(failed)?;
    let result = write(&mut file)?;
    if let Some(existing) = existing {
        file.set_permissions(existing.permissions()).map_err(failed)?;
    }
    temporary.rename_to(&target).map_err(failed)?;
    Ok(result)
}

/// Text cannot be rendered again, so it is on the disk before it replaces anything.
pub fn write_text(path: &Path, text: &str) -> Result<(), Error> {
    write_atomically(path, |file| {
        file.write_all(text.as_bytes())
            .and_then(|()| file.sync_all())
            .map_err(|error| Error::Write(path.to_owned(), error))
    })
}
