//! Where a graph's text comes from, and so where the files that it names are.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use crate::error::suggestion;
use crate::{Error, Example, examples, limits};

/// As on Linux. A path with more goes round in a circle.
const MOST_LINKS: usize = 40;
/// No system takes a longer one.
const LONGEST_PATH: usize = 1 << 15;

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

    /// A file may be in UTF-8, or in UTF-16 with a byte-order mark.
    pub fn read(&self) -> Result<String, Error> {
        match self {
            Self::Nowhere => Ok(String::new()),
            Self::Example(example) => Ok(example.text.to_owned()),
            Self::File(path) => read_file(path),
        }
    }

    pub(crate) fn settled(self) -> Self {
        match self {
            Self::File(path) => Self::File(settled(&path)),
            other => other,
        }
    }

    /// What a graph in this place means by `file`. Either kind of slash works everywhere.
    pub(crate) fn beside(&self, file: &str) -> Result<Self, String> {
        let path = PathBuf::from(file.replace('\\', "/"));
        match self {
            _ if path.is_absolute() => Ok(Self::File(path)),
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

/// The one name that a file has, whatever links led to it and wherever the program goes next. For one that does not
/// exist, the name that it would have once it and its folders were made.
pub fn settled(path: &Path) -> PathBuf {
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

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn read_file(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Error::Read(path.to_owned(), error))? > limits::FILE_BYTES {
        return Err(Error::Request(format!(
            "the file is past the limit of {} MiB",
            limits::FILE_BYTES >> 20
        )));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
