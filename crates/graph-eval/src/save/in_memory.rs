//! What `atomic` does, for the files of a web page.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Error;
use crate::files::disk::{self, File};

/// Folders need no making there.
pub fn make_folder_for(_: &Path) -> Result<(), Error> {
    Ok(())
}

/// A temporary file that is to take another's place. It is removed if this is dropped.
pub(crate) struct Unfinished {
    temporary: PathBuf,
    target: PathBuf,
}

impl Unfinished {
    pub(crate) fn create(path: &Path) -> io::Result<(Self, File)> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let temporary = Path::new("/unfinished").join(COUNT.fetch_add(1, Ordering::Relaxed).to_string());
        disk::put(&temporary, Default::default());
        let file = File::open(&temporary)?;
        Ok((Self { temporary, target: path.to_owned() }, file))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.temporary
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        self.rename();
        Ok(())
    }

    pub(crate) fn finish_together(files: &[Self]) -> Result<(), Error> {
        files.iter().for_each(Self::rename);
        Ok(())
    }

    fn rename(&self) {
        disk::put(&self.target, disk::take(&self.temporary).unwrap_or_default());
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        disk::take(&self.temporary);
    }
}
