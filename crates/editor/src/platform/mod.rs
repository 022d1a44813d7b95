//! All that differs between the desktop and a web page. Both halves have the same items.
//!
//! A page keeps its files in memory, where `graph_eval` reads and writes them as it would on a disk. So what a page
//! needs beyond a desktop is a way in for files, a way out, and a way to outlast a reload.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod web;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[cfg(not(target_family = "wasm"))]
pub use self::desktop::*;
#[cfg(target_family = "wasm")]
pub use self::web::*;

pub const IS_WEB: bool = cfg!(target_family = "wasm");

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
    /// In the last [`FileDialog`] to be opened.
    Picked(Vec<NamedFile>),
    /// The answer to [`request_paste`].
    Text(String),
    /// The name in its address.
    Example(String),
    /// The graph in its address.
    Link(String),
    Failure(String),
}
