//! Matches written nodes to their descriptors, and wires to their sources.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

use super::subgraphs::Template;
use crate::error::suggestion;
use crate::format::{Document, Link, Node, Value};
use crate::node_api::{BYPASS, CheckedNode, FieldKind, Input, Source, Wiring};
use crate::{Problem, nodes};

/// Each kind's fields as they are when left out.
static DEFAULTS: LazyLock<HashMap<&str, Vec<Input>>> = LazyLock::new(|| {
    nodes::kinds()
        .map(|descriptor| (descriptor.kind, descriptor.fields.iter().map(Input::default_of).collect()))
        .collect()
});

/// Suggesting a node compares every name, so a file full of broken links gets only so many.
const MOST_NODE_SUGGESTIONS: usize = 50;

/// `None` for an unknown kind. A field with a problem keeps its default.
pub(super) fn read_nodes(
    document: &Document,
    templates: &[Option<Rc<Template>>],
    problems: &mut Vec<Problem>,
) -> Vec<Option<CheckedNode>> {
    let blank = |(index, written): (usize, &Node)| {
        let interface = templates[index].as_ref().map(|template| template.interface.clone());
        let descriptor = nodes::find(&written.kind)?;
        Some(CheckedNode::new(index, &written.name, descriptor, DEFAULTS[descriptor.kind].clone(), interface))
    };
    let mut nodes: Vec<_> = document.nodes().iter().enumerate().map(blank).collect();
    for (index, written) in document.nodes().iter().enumerate() {
        let mut reader = Reader { document, nodes: &nodes, written, problems };
        let (inputs, is_bypassed) = (reader.inputs(nodes[index].as_ref()), reader.is_bypassed());
        if let Some(node) = &mut nodes[index] {
            // These are where values enter and leave a graph, so there is no way round them.
            node.is_bypassed = is_bypassed && !node.is_output() && !node.is_input();
            for (slot, input) in inputs {
                node.has_dimensions |= matches!(node.field(slot).kind, FieldKind::Dimensions(_));
                node.inputs[slot] = input;
            }
        }
    }
    nodes
}

struct Reader<'a> {
    document: &'a Document,
    nodes: &'a [Option<CheckedNode>],
    written: &'a Node,
    problems: &'a mut Vec<Problem>,
}

impl Reader<'_> {
    fn report(&mut self, span: &Range<usize>, message: String) {
        self.problems.push(Problem::new(span.clone(), message).in_node(&self.written.name));
    }

    fn is_bypassed(&mut self) -> bool {
        let Some(field) = self.written.field(BYPASS) else { return false };
        let report = |reason| self.report(&field.value_span, format!("`{BYPASS}` {reason}"));
        field.value.to_bool().map_err(report) == Ok(true)
    }

    fn inputs(&mut self, node: Option<&CheckedNode>) -> Vec<(usize, Input)> {
        let (written, mut inputs) = (self.written, Vec::new());
        let Some(node) = node else {
            self.report(&written.kind_span, nodes::unknown_kind(&written.kind));
            return inputs;
        };
        for field in written.fields.iter().filter(|field| !field.name.eq_ignore_ascii_case(BYPASS)) {
            let slot = match node.find_field(&field.name) {
                Ok(slot) => slot,
                Err(_) if node.lacks_its_graph() => continue,
                Err(message) => {
                    self.report(&field.name_span, message);
                    continue;
                }
            };
            let input = match &field.value {
                Value::Link(_) if node.field(slot).wiring == Wiring::Never => Err("takes no wire".to_owned()),
                Value::Link(link) => self.resolve(link).map(Input::Wire),
                value => Input::read(&node.field(slot), value),
            };
            match input {
                Ok(input) => inputs.push((slot, input)),
                Err(reason) => self.report(&field.value_span, format!("`{}` {reason}", field.name)),
            }
        }
        inputs
    }

    fn resolve(&self, link: &Link) -> Result<Source, String> {
        let node = self.document.find(&link.node).ok_or_else(|| {
            let names = self.document.nodes().iter().map(|node| node.name.as_str());
            let hint = (self.problems.len() < MOST_NODE_SUGGESTIONS).then(|| suggestion(&link.node, names));
            format!("links to {:?}, and there is no such node{}", link.node, hint.unwrap_or_default())
        })?;
        let known = self.nodes[node].as_ref().filter(|source| !source.lacks_its_graph());
        let (Some(name), Some(source)) = (&link.port, known) else { return Ok(Source { node, port: 0 }) };
        let ports = || source.ports().map(|port| port.name);
        // A subgraph's Outputs may differ in nothing but case.
        let port = ports()
            .position(|port| port == name)
            .or_else(|| ports().position(|port| port.eq_ignore_ascii_case(name)));
        let unknown = || {
            format!(
                "links to {name:?} of {:?}, which has no such output{}",
                link.node,
                suggestion(name, ports())
            )
        };
        Ok(Source { node, port: port.ok_or_else(unknown)? })
    }
}
