//! Where a graph's text comes from, and so where the files that it names are.

use std::path::{Path, PathBuf};

use super::{Files, decode_text, disk};
use crate::error::suggestion;
use crate::{Error, Example, examples, limits};

/// Where a graph was read from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Place {
    /// Text from memory.
    #[default]
    Nowhere,
    File(PathBuf),
    Example(Example),
}

impl Place {
    /// A file or, failing that, the example of that name.
    pub fn of_argument(argument: &Path) -> Result<Self, Error> {
        let is_bare_name = argument.extension().is_none() && argument.components().count() == 1;
        match examples().find(|example| argument.as_os_str().eq_ignore_ascii_case(example.name)) {
            Some(example) if !argument.is_file() => Ok(Self::Example(example)),
            None if is_bare_name && !argument.exists() => {
                let hint = suggestion(&argument.to_string_lossy(), examples().map(|example| example.name));
                Err(Error::Request(format!("there is no such file or example{hint}")))
            }
            _ => Ok(Self::File(argument.to_owned())),
        }
    }

    /// The text of a graph that the user named. Unlike a file that a graph names, it may be a pipe.
    pub fn read(&self) -> Result<String, Error> {
        self.read_with(disk::read_anything)
    }

    /// `read` gives a file's bytes, as [`Files::read`] does.
    pub(crate) fn read_with(
        &self,
        read: impl FnOnce(&Path, usize) -> std::io::Result<Vec<u8>>,
    ) -> Result<String, Error> {
        match self {
            Self::Nowhere => Ok(String::new()),
            Self::Example(example) => Ok(example.text.to_owned()),
            Self::File(path) => decode_text(path, read(path, limits::FILE_BYTES)),
        }
    }

    pub(crate) fn canonical(&self, files: &dyn Files) -> Self {
        match self {
            Self::File(path) => Self::File(files.canonical_path(path)),
            other => other.clone(),
        }
    }

    /// How a graph in this place names a file on the disk: from its own folder, if it has one.
    pub fn way_to(&self, file: &Path) -> String {
        let file = disk::canonical_path(file);
        match self {
            Self::File(own) => {
                as_written(&pathdiff::diff_paths(&file, own.with_file_name("")).unwrap_or(file))
            }
            _ => as_written(&file),
        }
    }

    /// What a graph in this place means by `file`. Either kind of slash works everywhere.
    pub(crate) fn beside(&self, file: &str) -> Result<Self, String> {
        let path = PathBuf::from(file.replace('\\', "/"));
        match self {
            _ if disk::is_absolute(&path) => Ok(Self::File(path)),
            Self::File(own) => Ok(Self::File(own.with_file_name(path))),
            Self::Example(own) => {
                let wanted = Path::new(own.folder).join(&path);
                let wanted = path.strip_prefix("..").unwrap_or(&wanted);
                let is_wanted =
                    |other: &Example| wanted == Path::new(other.folder).join(format!("{}.ron", other.name));
                examples().find(is_wanted).map(Self::Example).ok_or(format!("no example is at {file:?}"))
            }
            Self::Nowhere => Err(format!("{file:?} is a relative path, and this graph is not in a file yet")),
        }
    }
}

/// With the slashes that work everywhere.
pub(crate) fn as_written(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
