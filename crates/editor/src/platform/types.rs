//! What both halves take and give.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// What a file dialog is to find.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    /// A file that exists, with one of these extensions.
    File(&'a [&'a str]),
    /// A place to save a file with this extension.
    NewFile(&'a str),
    Folder,
}

pub enum Picked {
    Path(PathBuf),
    /// The system has none.
    NoDialog,
}

/// A file on its way into a page or out of one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NamedFile {
    /// One from an archive may start with folders.
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// What a page is handed.
#[derive(Clone, Debug)]
pub enum Arrival {
    /// Or pasted.
    Dropped(Vec<NamedFile>),
    /// In the last file dialog to be opened.
    Picked(Vec<NamedFile>),
    /// The answer to `request_paste`.
    Text(String),
    /// The name in its address.
    Example(String),
    /// The graph in its address.
    Link(String),
    Failure(String),
}
