//! Whole files on disk, and the samples that images hold.

mod atomic;
mod quantize;

pub(crate) use self::atomic::write_atomically;
pub use self::atomic::{TEMPORARY_PREFIX, write_text};
pub(crate) use self::quantize::ByteOrder;
pub use self::quantize::{CLIP_MARGIN, Depth, Encoding};

/// A name from a graph as one part of a path. It has no character that any platform refuses, to be the same on all.
pub(crate) fn file_name(name: &str) -> String {
    match name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_") {
        // Windows drops the spaces and dots that end a name.
        dots if dots.chars().all(|c| c == '.' || c == ' ') => "_".repeat(dots.len().max(1)),
        name => name,
    }
}
