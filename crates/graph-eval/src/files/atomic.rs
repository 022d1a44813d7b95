use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::Error;

/// How the name of an unfinished file starts.
pub const TEMPORARY_PREFIX: &str = ".noiseloom-";

/// Lets `write` fill a temporary file, which takes the place of `path` only once it is whole.
pub fn write_atomically<T>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<T, Error>,
) -> Result<T, Error> {
    let failed = |error| Error::Write(path.to_owned(), error);
    // Writing through a symbolic link keeps the link.
    let target = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&target).ok();
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    match &existing {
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

    // Opened like any new file: `tempfile` on its own would make it private to this user.
    let create = |path: &Path| File::create_new(path);
    let mut temporary =
        tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, create).map_err(failed)?;
    let result = write(temporary.as_file_mut())?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions()).map_err(failed)?;
    }
    temporary.persist(&target).map_err(|error| failed(error.error))?;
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
