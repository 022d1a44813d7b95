//! Writes files whole or not at all, and never over one that was read.

mod atomic;
mod handle;
#[cfg(feature = "signals")]
mod signals;
mod sources;

pub(crate) use self::atomic::{Unfinished, make_folder_for};
pub use self::atomic::{abandon_unfinished_files, write_bytes, write_text};
pub(crate) use self::handle::Handle;
#[cfg(feature = "signals")]
pub use self::signals::tidy_up_on_signals;
pub use self::sources::Sources;

/// In bytes, on every usual file system.
pub(crate) const LONGEST_FILE_NAME: usize = 255;

/// A name from a graph as one part of a path. It has no character that any platform refuses, to be the same on all.
pub(crate) fn file_name(name: &str) -> String {
    match name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_") {
        // Windows drops the spaces and dots that end a name.
        dots if dots.chars().all(|c| c == '.' || c == ' ') => "_".repeat(dots.len().max(1)),
        name => name,
    }
}
