//! What the editor keeps on disk beside graphs, and how it learns that a graph has changed there.

mod browser;
mod library;
mod panels;
mod paths;
mod preferences;
mod recovery;
mod watch;

pub use self::browser::{Browser, Picked, Wanted};
pub use self::library::{Group, Library};
pub use self::panels::{Panel, Panels};
pub use self::paths::{Listing, typed_path};
pub use self::preferences::Preferences;
pub use self::recovery::{Orphan, Recovery};
pub use self::watch::Watch;

use std::path::Path;

use graph_eval::Error;
use graph_eval::authoring::files::write_text;

/// `None` if there is no such file, or another release wrote what this one cannot read.
fn read<T: serde::de::DeserializeOwned>(path: &Path) -> Option<T> {
    ron::from_str(&std::fs::read_to_string(path).ok()?).ok()
}

fn write(path: &Path, value: &impl serde::Serialize) -> Result<(), Error> {
    let text = ron::to_string(value).map_err(|error| Error::Request(error.to_string()))?;
    std::fs::create_dir_all(path.with_file_name("")).map_err(|error| Error::Write(path.to_owned(), error))?;
    write_text(path, &text)
}
