//! Keeps a graph's subgraphs and images within reach when its text moves.

use std::path::{Path, PathBuf};

use super::{Reference, image_file};
use crate::examples::BUILT_IN;
use crate::files::{FileCache, Place, as_written, disk};
use crate::format::{Document, Value};
use crate::picture::Picture;
use crate::{Error, limits};

/// Where a graph's text goes.
pub(crate) enum Destination<'a> {
    Folder(&'a Path),
    /// Into memory. Subgraphs are written inline, and images get whole paths.
    Nowhere,
    /// To someone else. The same, but that an image keeps only the name of its file.
    Stranger,
    /// Into a program. Subgraphs are written inline, and each image is added to these, and named by its place among them.
    Embedded(&'a mut Vec<Picture>),
}

/// What an embedded picture is called.
pub(crate) fn embedded_name(index: usize) -> String {
    format!("image {}", index + 1)
}

/// Rewrites the paths of a document from `from` so that they hold at its destination. A graph that no path from there
/// reaches, because it is built in or there is no folder, is written inline.
pub(crate) fn relocate(
    document: &mut Document,
    from: &Place,
    to: &mut Destination,
    cache: &mut FileCache,
    depth: usize,
) -> Result<(), Error> {
    if depth > limits::SUBGRAPH_DEPTH {
        return Ok(());
    }
    let (mut embedded, mut changes) = (Vec::new(), Vec::new());
    for (index, node) in document.nodes().iter().enumerate() {
        if let Some(file) = image_file(node) {
            changes.extend(moved_image(file, from, to, cache).map(|file| (index, "file", Value::Text(file))));
        }
        let (text, place, is_inline) = match Reference::of(node) {
            Some(Reference::Inline(text, _)) => (text.to_owned(), from.clone(), true),
            Some(Reference::File(file, _)) => {
                match (from.beside(file).map(|place| place.canonical(cache.files())), &to) {
                    (Ok(Place::File(path)), Destination::Folder(folder)) => {
                        changes.extend(
                            path_from(folder, file, path, cache)
                                .map(|file| (index, "file", Value::Text(file))),
                        );
                        continue;
                    }
                    (Ok(place), _) => (cache.read(&place)?.1.to_string(), place, false),
                    (Err(_), _) => continue,
                }
            }
            _ => continue,
        };
        // What does not parse names no files, and is kept as it is.
        let Ok(mut inner) = Document::parse(&text) else { continue };
        relocate(&mut inner, &place, to, cache, depth + 1)?;
        if !is_inline || inner.text() != text {
            embedded.extend((!is_inline).then_some(index));
            changes.push((index, "graph", Value::Other(inner.inline_text())));
        }
    }
    document.clear_field(&embedded, "file")?;
    document.set_fields(&changes)
}

/// What to write in place of `file`, if that no longer serves.
fn moved_image(file: &str, from: &Place, to: &mut Destination, cache: &mut FileCache) -> Option<String> {
    let path = match from.beside(file).map(|place| place.canonical(cache.files())) {
        Ok(Place::File(path)) if !file.starts_with(BUILT_IN) => Some(path),
        _ => None,
    };
    match to {
        // One that was added before the graph had a folder would stay behind when the folder moves.
        Destination::Folder(folder) => match path.as_ref()?.strip_prefix(*folder) {
            Ok(within) if disk::is_absolute(Path::new(file)) => Some(as_written(within)),
            _ => path_from(folder, file, path?, cache),
        },
        Destination::Nowhere => Some(as_written(&path?)).filter(|path| path != file),
        Destination::Stranger if file.starts_with(BUILT_IN) => None,
        Destination::Stranger => file.rsplit_once(['/', '\\']).map(|(_, name)| name.to_owned()),
        Destination::Embedded(pictures) => {
            // No output reads one that is missing, and its path is nobody's business.
            let Ok(picture) = cache.picture(from, file) else { return Some(String::new()) };
            let index =
                pictures.iter().position(|known| known.hash() == picture.hash()).unwrap_or(pictures.len());
            pictures.extend((index == pictures.len()).then_some(picture));
            Some(embedded_name(index))
        }
    }
}

/// The way from a folder to a canonical path, unless `file` is a way already.
fn path_from(folder: &Path, file: &str, path: PathBuf, cache: &FileCache) -> Option<String> {
    let is_right = cache.files().canonical_path(&folder.join(file)) == path;
    (!is_right).then(|| as_written(&pathdiff::diff_paths(&path, folder).unwrap_or(path)))
}
