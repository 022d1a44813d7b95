//! Stands in for the file system in a web page, which has none. Folders need no making, and there are no links.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Files, without_dots};

/// What a file holds. Writing to the file leaves any clone of this as it was.
pub type Bytes = Arc<Vec<u8>>;

/// By their canonical paths.
static FILES: Mutex<BTreeMap<PathBuf, Bytes>> = Mutex::new(BTreeMap::new());

fn files() -> MutexGuard<'static, BTreeMap<PathBuf, Bytes>> {
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn missing() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "this page does not have that file; drop it here")
}

/// What a file holds, if there is one.
pub fn contents(path: &Path) -> Option<Bytes> {
    files().get(&canonical_path(path)).cloned()
}

/// Makes a file, or replaces one.
pub fn put(path: &Path, bytes: Bytes) {
    files().insert(canonical_path(path), bytes);
}

/// Removes a file, and gives what it held.
pub fn take(path: &Path) -> Option<Bytes> {
    files().remove(&canonical_path(path))
}

/// The files in a folder, and in the folders inside that.
pub fn files_under(folder: &Path) -> Vec<(PathBuf, Bytes)> {
    let (folder, files) = (canonical_path(folder), files());
    let inside = files.iter().filter(|(path, _)| path.starts_with(&folder));
    inside.map(|(path, bytes)| (path.clone(), Arc::clone(bytes))).collect()
}

pub(crate) struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        read_anything(path, limit)
    }

    fn canonical_path(&self, path: &Path) -> PathBuf {
        canonical_path(path)
    }
}

pub(super) fn read_anything(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let bytes = contents(path).ok_or_else(missing)?;
    if bytes.len() > limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes.to_vec()) }
}

/// The working folder is the root.
pub fn canonical_path(path: &Path) -> PathBuf {
    without_dots(&Path::new("/").join(path))
}

/// The standard library takes no path to be absolute here.
pub(crate) fn is_absolute(path: &Path) -> bool {
    path.has_root()
}

/// Whether there is such a file.
pub fn exists(path: &Path) -> bool {
    contents(path).is_some()
}

pub(crate) type FileId = PathBuf;

pub(crate) fn id_of(path: &Path) -> Option<FileId> {
    exists(path).then(|| canonical_path(path))
}

pub(crate) fn open_to_change(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// As much of [`std::fs::File`] as the writers of files use.
pub(crate) struct File {
    path: PathBuf,
    position: u64,
}

impl File {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { path: id_of(path).ok_or_else(missing)?, position: 0 })
    }

    pub(crate) fn set_len(&mut self, length: u64) -> io::Result<()> {
        self.with_cursor(|cursor| resize(cursor.get_mut(), length))
    }

    pub(crate) fn sync_all(&self) -> io::Result<()> {
        Ok(())
    }

    fn with_cursor<T>(
        &mut self,
        work: impl FnOnce(&mut Cursor<&mut Vec<u8>>) -> io::Result<T>,
    ) -> io::Result<T> {
        let mut files = files();
        let mut cursor = Cursor::new(Arc::make_mut(files.get_mut(&self.path).ok_or_else(missing)?));
        cursor.set_position(self.position);
        let outcome = work(&mut cursor)?;
        self.position = cursor.position();
        Ok(outcome)
    }
}

/// A file that the page has no room for is an error, where a plain `resize` would end the program.
fn resize(bytes: &mut Vec<u8>, length: u64) -> io::Result<()> {
    let length = usize::try_from(length).or(Err(io::ErrorKind::OutOfMemory))?;
    bytes.try_reserve(length.saturating_sub(bytes.len()))?;
    bytes.resize(length, 0);
    Ok(())
}

impl Read for File {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.with_cursor(|cursor| cursor.read(out))
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with_cursor(|cursor| {
            let end = (cursor.position() + bytes.len() as u64).max(cursor.get_ref().len() as u64);
            resize(cursor.get_mut(), end)?;
            cursor.write(bytes)
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.with_cursor(|cursor| cursor.seek(to))
    }
}
