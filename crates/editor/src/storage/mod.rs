//! What the editor keeps on disk beside graphs, and how it learns that a graph has changed there.

mod library;
mod panels;
mod paths;
mod preferences;
mod recovery;
mod watch;

pub use self::library::{Group, Library};
pub use self::panels::{Panel, Panels};
pub use self::paths::{Listing, typed_path};
pub use self::preferences::Preferences;
pub use self::recovery::{Orphan, Recovery, Snapshot};
pub use self::watch::Watch;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use graph_eval::Error;
use graph_eval::authoring::files::{make_folder_for, read_bytes, write_text};

use crate::platform;

/// `None` if there is no such file, or another release wrote what this one cannot read.
fn read<T: serde::de::DeserializeOwned>(path: &Path) -> Option<T> {
    ron::de::from_bytes(&read_bytes(path, isize::MAX as usize).ok()?).ok()
}

/// `named` are the files that it is of no use without.
fn write(path: &Path, value: &impl serde::Serialize, named: &BTreeSet<PathBuf>) -> Result<(), Error> {
    let text = ron::to_string(value).map_err(|error| Error::Request(error.to_string()))?;
    make_folder_for(path)?;
    write_text(path, &text)?;
    platform::keep(path, named);
    Ok(())
}
