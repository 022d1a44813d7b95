//! Lets more files be written side by side than a system lets a program keep open.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::files::disk::{File, open_to_change};

pub(crate) enum Handle {
    Open(File),
    /// It is opened for each write.
    Closed {
        path: PathBuf,
        position: u64,
    },
}

impl Handle {
    /// At the start of a file that exists.
    pub(crate) fn closed(path: &Path) -> Self {
        Self::Closed { path: path.to_owned(), position: 0 }
    }

    pub(crate) fn into_file(self) -> io::Result<File> {
        match self {
            Self::Open(file) => Ok(file),
            Self::Closed { path, position } => open_at(&path, position),
        }
    }

    fn with_file<T>(&mut self, work: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
        match self {
            Self::Open(file) => work(file),
            Self::Closed { path, position } => {
                let mut file = open_at(path, *position)?;
                let outcome = work(&mut file)?;
                *position = file.stream_position()?;
                Ok(outcome)
            }
        }
    }
}

fn open_at(path: &Path, position: u64) -> io::Result<File> {
    let mut file = open_to_change(path)?;
    file.seek(SeekFrom::Start(position))?;
    Ok(file)
}

impl Write for Handle {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with_file(|file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Handle {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.with_file(|file| file.seek(to))
    }
}
