//! Files that appear under their names only once they are whole.

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::io;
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
#[cfg(feature = "signals")]
pub fn abandon_unfinished_files() {
    let mut unfinished = lock_unfinished();
    unfinished.clear();
    std::mem::forget(unfinished);
}

/// Makes the folder that a file is to go in, and any that lead to it.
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
    pub(crate) fn finish(self) -> io::Result<()> {
        let mut unfinished = lock_unfinished();
        self.rename(&mut unfinished)
    }

    /// Gives every one its name or, if that fails for any, leaves all as it was.
    pub(crate) fn finish_together(files: &[Self]) -> Result<(), Error> {
        // A signal waits for the lock, and so cannot come between two of them.
        let mut unfinished = lock_unfinished();
        let mut replaced: Vec<(&Path, Option<TempPath>)> = Vec::new();
        for file in files {
            match file.back_up_target().and_then(|backup| file.rename(&mut unfinished).map(|()| backup)) {
                Ok(backup) => replaced.push((&file.target, backup)),
                Err(error) => {
                    replaced.into_iter().for_each(|(target, backup)| restore(target, backup));
                    return Err(Error::Write(file.target.clone(), error));
                }
            }
        }
        Ok(())
    }

    fn rename(&self, unfinished: &mut BTreeMap<PathBuf, TempPath>) -> io::Result<()> {
        if let Some(permissions) = &self.permissions {
            fs::set_permissions(&self.temporary, permissions.clone())?;
        }
        let guard = unfinished.remove(&self.temporary).ok_or(io::ErrorKind::NotFound)?;
        guard.persist(&self.target).map_err(|failure| failure.error)
    }

    /// A second name for the file that it will replace. That keeps its own, since engines watch for files that vanish.
    fn back_up_target(&self) -> io::Result<Option<TempPath>> {
        let Some(folder) = self.target.parent().filter(|_| self.target.is_file()) else { return Ok(None) };
        let link_or_copy = |backup: &Path| {
            fs::hard_link(&self.target, backup).or_else(|_| {
                io::copy(&mut File::open(&self.target)?, &mut File::create_new(backup)?).map(drop)
            })
        };
        let backup = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, link_or_copy)?;
        Ok(Some(backup.into_temp_path()))
    }
}

/// Puts back what was at `target`, as far as that can be done.
fn restore(target: &Path, backup: Option<TempPath>) {
    match backup {
        // A backup that cannot go back is the only copy.
        Some(backup) => drop(backup.persist(target).map_err(|failure| failure.path.keep())),
        None => drop(fs::remove_file(target)),
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        lock_unfinished().remove(&self.temporary);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_that_are_finished_together_are_all_put_back_if_the_last_fails() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["old", "new", "blocked"].map(|name| folder.path().join(name));
        fs::write(&paths[0], "before").unwrap();
        let files = paths.each_ref().map(|path| Unfinished::create(path).unwrap().0);
        fs::create_dir(&paths[2]).unwrap();

        assert!(Unfinished::finish_together(&files).is_err());
        drop(files);
        assert_eq!(fs::read(&paths[0]).unwrap(), b"before");
        assert!(!paths[1].exists());
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}
