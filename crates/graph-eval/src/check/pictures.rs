//! Gives each Image node the picture of its file.

use super::subgraphs::Loader;
use crate::Problem;
use crate::format::Document;
use crate::node_api::CheckedNode;

pub(super) fn load_pictures(
    document: &Document,
    nodes: &mut [Option<CheckedNode>],
    loader: &mut Loader,
    problems: &mut Vec<Problem>,
) {
    for (written, node) in document.nodes().iter().zip(nodes) {
        let Some(node) = node.as_mut().filter(|node| node.descriptor.shows_file()) else { continue };
        let Some(field) = written.field("file").filter(|_| !node.text("file").is_empty()) else { continue };
        match loader.picture(node.text("file")) {
            Ok(picture) => node.picture = Some(picture),
            Err(message) => {
                problems.push(Problem::new(field.value_span.clone(), message).in_node(&written.name))
            }
        }
    }
}
