//! Reads and checks the graph of each Subgraph node, within the limits.
//!
//! Each is checked once, as a [`Template`]. A copy of its nodes is pasted in for every node that uses it, so no later
//! stage knows about subgraphs.

use std::collections::HashMap;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use super::Checked;
use super::paste::interface_of;
use crate::files::{FileCache, Place};
use crate::format::{Amount, BACKSLASH, Document, Node};
use crate::node_api::Interface;
use crate::nodes::PASS_THROUGH;
use crate::picture::Picture;
use crate::subgraph::Reference;
use crate::{Error, Problem, limits};

/// Of one subgraph's problems. Passing them all up would double them at each level.
const MOST_PROBLEMS: usize = 8;

/// What a graph comes to once its subgraphs are pasted in.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    nodes: usize,
    bytes: usize,
    amount: Amount,
    depth: usize,
    /// A limit was passed and reported, so some subgraph is not pasted in.
    is_cut_short: bool,
}

impl Size {
    pub(super) fn of(document: &Document) -> Self {
        let (nodes, amount) = (document.nodes().len(), document.amount());
        Self { nodes, amount, ..Self::of_text(document.text()) }
    }

    fn of_text(text: &str) -> Self {
        Self { bytes: text.len(), ..Self::default() }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            nodes: self.nodes + other.nodes,
            bytes: self.bytes + other.bytes,
            amount: Amount {
                fields: self.amount.fields + other.amount.fields,
                values: self.amount.values + other.amount.values,
            },
            depth: self.depth.max(other.depth),
            is_cut_short: self.is_cut_short || other.is_cut_short,
        }
    }

    fn overrun(self) -> Option<String> {
        let limit = if self.nodes > limits::NODES {
            Some(format!("past the limit of {} nodes", limits::NODES))
        } else if self.bytes > limits::PASTED_BYTES {
            Some(format!("past the limit of {} MiB", limits::PASTED_BYTES >> 20))
        } else {
            self.amount.overrun()
        };
        let pasted = limit.map(|limit| format!("{limit}, once subgraphs are pasted in"));
        pasted.or_else(|| (self.depth > limits::SUBGRAPH_DEPTH).then(too_deep))
    }
}

fn too_deep() -> String {
    format!("past the limit of {} nested subgraphs", limits::SUBGRAPH_DEPTH)
}

/// The `\n` of "parts\new.ron" is a line break.
fn with_backslash_hint(file: &str, reason: String) -> String {
    if file.contains(char::is_control) { format!("cannot read {file:?}; {BACKSLASH}") } else { reason }
}

#[derive(Default)]
pub(super) struct Template {
    /// Empty if the text is no graph.
    pub(super) checked: Checked,
    pub(super) interface: Arc<Interface>,
    /// Placed in its own text. Those that none of its Outputs depend on block nothing.
    problems: Vec<Problem>,
    size: Size,
}

pub(super) struct Loader<'a> {
    files: &'a mut FileCache,
    /// Each lasts only until the graphs that use it are checked, or a chain of files would hold
    /// a copy of the innermost nodes for every level.
    templates: HashMap<Place, Weak<Template>>,
    /// The place of each graph being checked, outermost first.
    open: Vec<Place>,
    /// The size so far of the graphs around the innermost. It counts before they are whole, to bound memory.
    around: Size,
}

impl<'a> Loader<'a> {
    pub(super) fn new(place: &Place, files: &'a mut FileCache) -> Self {
        Self { files, templates: HashMap::new(), open: vec![place.clone()], around: Size::default() }
    }

    /// The graph of a Subgraph node, if it can be pasted. `total` is the size of the node's own graph so far.
    pub(super) fn load(
        &mut self,
        node: &Node,
        total: &mut Size,
        problems: &mut Vec<Problem>,
    ) -> Option<Rc<Template>> {
        let reference = Reference::of(node)?;
        // The field reports this itself.
        if matches!(reference, Reference::File(file, _) if limits::check_length(file, limits::PATH_CHARACTERS).is_err())
        {
            return None;
        }
        let span = match reference {
            Reference::File(_, field) | Reference::Inline(_, field) => &field.value_span,
            Reference::Part(_) | Reference::Default => &node.kind_span,
        };
        let mut report = |problem: Problem| problems.push(problem.in_node(&node.name));
        let around = self.around;
        self.around = Size { depth: 0, ..around.plus(*total) };
        let overrun = around.plus(*total).overrun().or_else(|| self.is_at_greatest_depth().then(too_deep));
        total.is_cut_short |= overrun.is_some();
        let template = overrun.map_or_else(|| self.template(&reference), Err);
        self.around = around;
        let template = match template {
            Ok(template) => template,
            Err(message) => {
                report(Problem::new(span.clone(), message));
                return None;
            }
        };
        for inner in &template.problems {
            let (span, message) = match reference {
                Reference::Inline(..) => {
                    (span.start + inner.span.start..span.start + inner.span.end, inner.message.clone())
                }
                Reference::File(file, _) => (span.clone(), format!("in {}:{inner}", file.escape_debug())),
                Reference::Part(_) | Reference::Default => (span.clone(), inner.message.clone()),
            };
            report(Problem { blocks_nothing: inner.blocks_nothing, ..Problem::new(span, message) });
        }

        *total = total.plus(Size { depth: template.size.depth + 1, ..template.size });
        let overrun = around.plus(*total).overrun();
        total.is_cut_short |= overrun.is_some();
        if let Some(message) = overrun.as_ref().filter(|_| !template.size.is_cut_short) {
            report(Problem::new(span.clone(), message));
        }
        (overrun.is_none() && !template.interface.outlets.is_empty()).then_some(template)
    }

    /// The picture of a file that the innermost graph names.
    pub(super) fn picture(&mut self, file: &str) -> Result<Picture, String> {
        let picture = self.files.picture(&self.open[self.open.len() - 1], file);
        picture.map_err(|reason| with_backslash_hint(file, reason))
    }

    fn is_at_greatest_depth(&self) -> bool {
        self.open.len() > limits::SUBGRAPH_DEPTH
    }

    fn template(&mut self, reference: &Reference) -> Result<Rc<Template>, String> {
        let here = self.open[self.open.len() - 1].clone();
        let (file, place) = match *reference {
            Reference::File(file, _) => (file, here.beside(file)),
            Reference::Part(part) => (part.name, Ok(Place::Example(part))),
            Reference::Inline(text, _) => return self.check(text, Document::parse_inline, here),
            Reference::Default => return self.check(PASS_THROUGH, Document::parse_inline, here),
        };
        let read = place.and_then(|place| self.files.read(&place).map_err(|error| error.to_string()));
        let (place, text) = read.map_err(|reason| with_backslash_hint(file, reason))?;
        if self.open.contains(&place) {
            return Err(format!("{file:?} includes itself, which is a cycle"));
        }
        if let Some(template) = self.templates.get(&place).and_then(Weak::upgrade) {
            return Ok(template);
        }
        let template = self.check(&text, Document::parse, place.clone())?;
        self.templates.insert(place, Rc::downgrade(&template));
        Ok(template)
    }

    fn check(
        &mut self,
        text: &str,
        parse: fn(&str) -> Result<Document, Error>,
        place: Place,
    ) -> Result<Rc<Template>, String> {
        let unread = Template { size: Size::of_text(text), ..Template::default() };
        if self.around.plus(unread.size).overrun().is_some() {
            return Ok(Rc::new(unread));
        }
        let document = match parse(text) {
            Ok(document) => document,
            Err(Error::Invalid(problems)) => return Ok(Rc::new(Template { problems, ..unread })),
            Err(error) => return Err(error.to_string()),
        };
        self.open.push(place);
        let (mut checked, size) = Checked::expand(&document, self);
        self.open.pop();

        crate::error::locate(&mut checked.problems, document.text());
        let interface = interface_of(&checked);
        let blocking = checked.blocking(&document, interface.outlets.iter().map(|outlet| outlet.node));
        let mut problems: Vec<Problem> = (std::mem::take(&mut checked.problems).into_iter().zip(blocking))
            .map(|(problem, blocks)| Problem { blocks_nothing: !blocks && !size.is_cut_short, ..problem })
            .collect();
        if interface.outlets.is_empty() {
            problems.push(Problem {
                line: 1,
                column: 1,
                ..Problem::new(0..0, "the subgraph has no Output node")
            });
        }
        problems.sort_by_key(|problem| problem.blocks_nothing);
        problems.truncate(MOST_PROBLEMS);
        problems.shrink_to_fit();
        Ok(Rc::new(Template { checked, interface: Arc::new(interface), problems, size }))
    }
}
