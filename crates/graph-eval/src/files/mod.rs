//! The one way in for the files that a graph names. They are found, read, watched and relocated through [`Files`].

mod cache;
#[cfg_attr(all(target_family = "wasm", target_os = "unknown"), path = "memory.rs")]
#[cfg_attr(
    all(all(target_family = "wasm", target_os = "unknown"), not(feature = "files")),
    expect(dead_code, reason = "only `save` writes")
)]
pub mod disk;
#[doc(hidden)]
mod place;
#[cfg(feature = "files")]
mod watch;

use std::io;
use std::panic::RefUnwindSafe;
use std::path::{Component, Path, PathBuf};

pub(crate) use self::cache::FileCache;
pub(crate) use self::disk::Disk;
#[cfg(feature = "files")]
pub use self::disk::canonical_path;
pub(crate) use self::place::as_written;
pub use self::place::{Place, has_extension};
#[cfg(feature = "files")]
pub use self::watch::Watcher;
use crate::{Error, limits};

/// Supplies a graph's file and the files that it names, from an archive, from memory or from anywhere else.
///
/// ```
/// use std::io;
/// use std::path::Path;
/// use std::sync::Arc;
///
/// use graph_eval::{Files, Graph};
///
/// const ROCK: &str = r#"(nodes: {"grain": Subgraph(file: "../parts/grain.ron"), "height": Output(value: Link("grain"))})"#;
/// const GRAIN: &str = r#"(nodes: {"noise": Perlin(), "value": Output(value: Link("noise"))})"#;
///
/// struct Assets;
///
/// impl Files for Assets {
///     fn read(&self, path: &Path, _limit: usize) -> io::Result<Vec<u8>> {
///         let all = [("materials/rock.ron", ROCK), ("parts/grain.ron", GRAIN)];
///         let found = all.into_iter().find(|(name, _)| path == Path::new(name));
///         found.map(|(_, text)| text.into()).ok_or(io::ErrorKind::NotFound.into())
///     }
/// }
///
/// let graph = Graph::load_from(Arc::new(Assets), "materials/rock.ron")?;
/// assert_eq!(graph.problems(), []);
/// # Ok::<(), graph_eval::Error>(())
/// ```
pub trait Files: Send + Sync + RefUnwindSafe {
    /// The contents of the file at a [canonical path](Self::canonical_path).
    ///
    /// One of more than `limit` bytes will be refused, so it may as well be [`io::ErrorKind::FileTooLarge`].
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// The one name of a file that paths can spell in several ways. By default, the path without its `.` and `..`.
    fn canonical_path(&self, path: &Path) -> PathBuf {
        without_dots(path)
    }

    /// What tells one save of a file from the next, or `None` if there is no such file.
    #[cfg(feature = "files")]
    #[doc(hidden)]
    fn version(&self, path: &Path) -> Option<watch::Version> {
        watch::Version::of_contents(self, path)
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            Component::ParentDir if plain.has_root() => {}
            _ => plain.push(component),
        }
    }
    plain
}

/// A file may be in UTF-8, or in UTF-16 with a byte-order mark.
fn decode_text(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<String, Error> {
    match bytes {
        Ok(bytes) if bytes.len() <= limits::FILE_BYTES => {
            Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
        }
        Err(error) if error.kind() != io::ErrorKind::FileTooLarge => Err(Error::Read(path.to_owned(), error)),
        _ => Err(Error::Request(format!(
            "{} is past the limit of {} MiB",
            path.display(),
            limits::FILE_BYTES >> 20
        ))),
    }
}
