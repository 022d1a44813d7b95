//! What there is to freeze, and what some graphs hold of it, in the same words.

use std::collections::BTreeSet;

use graph_eval::Graph;
use graph_eval::internal::Descriptor;

pub fn of_kind(descriptor: &Descriptor) -> BTreeSet<String> {
    let kind = descriptor.kind;
    let fields = descriptor.fields.iter().flat_map(|field| {
        let values = crate::cases::alternatives(field).into_iter().chain([field.default.to_owned()]);
        values.map(move |value| format!("{kind}({}: {value})", field.name))
    });
    fields.chain(descriptor.outputs.iter().map(|port| format!("{kind}.{}", port.name))).collect()
}

pub fn of_graphs<'a>(graphs: impl Iterator<Item = &'a Graph>) -> BTreeSet<String> {
    let mut covered = BTreeSet::new();
    for document in graphs.map(Graph::document) {
        for node in document.nodes() {
            let written = node.fields.iter().map(|field| (&field.name, document.value_text(field)));
            covered.extend(written.map(|(name, value)| format!("{}({name}: {value})", node.kind)));
            covered.extend(node.links().filter_map(|(_, link)| {
                Some(format!("{}.{}", document.nodes()[document.find(&link.node)?].kind, link.port.as_ref()?))
            }));
        }
    }
    covered
}
