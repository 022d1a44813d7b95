//! Opening, saving and watching graphs, and writing their shaders.
//!
//! A graph knows its own files: see [`Graph::open`](crate::Graph::open), [`parse_at`](crate::Graph::parse_at),
//! [`place`](crate::Graph::place), [`moved_to`](crate::Graph::moved_to), [`files`](crate::Graph::files) and
//! [`reread`](crate::Graph::reread).

pub use crate::examples::DEFAULT_EXAMPLE;
pub use crate::files::Place;
/// Reports changes to a set of files.
#[cfg(feature = "files")]
pub use crate::files::Watcher;
/// The files of a web page.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use crate::files::disk as memory;
pub use crate::files::disk::{canonical_path, exists};
/// Whether a path ends in an extension, in any letter case.
pub use crate::files::has_extension;
/// The most that a graph's text may have.
pub use crate::limits::FILE_BYTES as GRAPH_BYTES;
/// The most that an image's file may have.
pub use crate::limits::IMAGE_FILE_BYTES as IMAGE_BYTES;
#[cfg(feature = "signals")]
pub use crate::save::abandon_unfinished_files;
#[cfg(feature = "signals")]
pub use crate::save::tidy_up_on_signals;
/// Replaces a file with bytes, either wholly or not at all.
#[cfg(feature = "files")]
pub use crate::save::write_bytes;
/// Replaces a file with text, either wholly or not at all.
#[cfg(feature = "files")]
pub use crate::save::write_text;
#[cfg(feature = "files")]
pub use crate::save::{file_name, make_folder_for};
#[cfg(feature = "files")]
pub use crate::shader_file::{check_shader_path, shader_target_of, write_shader};

/// Those of the files that an Image node reads.
pub const IMAGE_EXTENSIONS: &[&str] =
    &["png", "jpg", "jpeg", "exr", "tif", "tiff", "tga", "webp", "hdr", "r16", "raw"];

/// Whether a path is named as an image is.
pub fn is_image(path: &std::path::Path) -> bool {
    IMAGE_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// A file's contents, unless it has more than `limit` bytes or is no regular file.
pub fn read_bytes(path: &std::path::Path, limit: usize) -> std::io::Result<Vec<u8>> {
    crate::Files::read(&crate::files::Disk, path, limit)
}

/// Fails if saving a graph at `path` would replace the file of one of its subgraphs or images.
#[cfg(feature = "files")]
pub fn check_graph_path(path: &std::path::Path, graph: &crate::Graph) -> Result<(), crate::Error> {
    let mut subgraphs = graph.files();
    subgraphs.retain(|file| *graph.place() != Place::File(crate::files::canonical_path(file)));
    crate::save::Sources::new(subgraphs).protect(path)
}
