//! Keeps a graph's subgraphs within reach when its text moves.

use std::path::Path;

use super::Reference;
use crate::files::{FileCache, Place};
use crate::format::{Document, Value};
use crate::{Error, limits};

/// Rewrites the relative paths of a document from `from` so that they hold in `folder`. A graph that
/// no path from there reaches, because it is built in or there is no folder, is written inline.
pub(crate) fn relocate(
    document: &mut Document,
    from: &Place,
    folder: Option<&Path>,
    cache: &mut FileCache,
    depth: usize,
) -> Result<(), Error> {
    if depth > limits::SUBGRAPH_DEPTH {
        return Ok(());
    }
    let (mut embedded, mut changes) = (Vec::new(), Vec::new());
    for (index, node) in document.nodes().iter().enumerate() {
        let (text, place, is_inline) = match Reference::of(node) {
            Some(Reference::Inline(text, _)) => (text.to_owned(), from.clone(), true),
            Some(Reference::File(file, _)) => {
                match (from.beside(file).map(|place| place.canonical(cache.files())), folder) {
                    (Ok(Place::File(path)), Some(folder)) => {
                        if cache.files().canonical_path(&folder.join(file)) != path {
                            let path = pathdiff::diff_paths(&path, folder).unwrap_or(path);
                            changes.push((
                                index,
                                "file",
                                Value::Text(path.to_string_lossy().replace('\\', "/")),
                            ));
                        }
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
        relocate(&mut inner, &place, folder, cache, depth + 1)?;
        if !is_inline || inner.text() != text {
            embedded.extend((!is_inline).then_some(index));
            changes.push((index, "graph", Value::Other(inner.inline_text())));
        }
    }
    document.clear_field(&embedded, "file")?;
    document.set_fields(&changes)
}
