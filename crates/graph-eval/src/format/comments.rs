//! Finds the comments that belong to a node, so that they can go where it goes.
//!
//! A node has those inside it, those above it back to the node before, and those that end its last line.

use std::ops::Range;

use super::splice::Splice;
use super::tokens::comment_spans;
use super::{Document, Node, syntax};
use crate::Error;

/// The spans of one node's comments, in order.
#[derive(Clone, Default)]
struct Attached {
    /// With any between its name and its kind.
    above: Vec<Range<usize>>,
    inside: Vec<Range<usize>>,
    beside: Vec<Range<usize>>,
}

struct Comments {
    of_nodes: Vec<Attached>,
    loose: Vec<Range<usize>>,
}

impl Attached {
    fn around(&self) -> impl Iterator<Item = &Range<usize>> {
        self.above.iter().chain(&self.beside)
    }

    fn all(&self) -> impl Iterator<Item = &Range<usize>> {
        self.above.iter().chain(&self.inside).chain(&self.beside)
    }
}

impl Document {
    /// The graph as the value of a field. The comments outside its brackets move inside them.
    pub fn inline_text(&self) -> String {
        let Range { start, end } = self.root.span;
        let (before, after) = (&self.text[..start], &self.text[end..]);
        let outside: String = (comment_spans(before).map(|span| &before[span]))
            .chain(comment_spans(after).map(|span| &after[span]))
            .map(|comment| format!("\n    {comment}"))
            .collect();
        let opened = self.after_opening_bracket();
        let line_end = if outside.is_empty() || self.text[opened..].starts_with('\n') { "" } else { "\n" };
        self.spliced(start..end, vec![Splice::insert(opened, outside + line_end)])
    }

    /// All comments but those of these nodes.
    pub fn comments_apart_from(&self, nodes: &[usize]) -> Vec<&str> {
        let Comments { mut of_nodes, loose: mut spans } = self.comments();
        nodes.iter().for_each(|&node| of_nodes[node] = Attached::default());
        spans.extend(of_nodes.iter().flat_map(Attached::all).cloned());
        spans.sort_by_key(|span| span.start);
        spans.into_iter().map(|span| &self.text[span]).collect()
    }

    /// A node's comments, but for those in the value of one field.
    pub fn comments_of(&self, node: usize, except_in: &str) -> Vec<&str> {
        let excepted = self.nodes[node].field(except_in).map_or(0..0, |field| field.value_span.clone());
        let comments = self.comments();
        let spans = comments.of_nodes[node].all().filter(|span| !excepted.contains(&span.start));
        spans.map(|span| &self.text[span.clone()]).collect()
    }

    /// Puts comments before those that are above a node already.
    pub fn add_comments_above(&mut self, node: usize, comments: &[&str]) -> Result<(), Error> {
        let name = self.nodes[node].name_span.start;
        let top = self.comments().of_nodes[node].above.first().map_or(name, |first| first.start.min(name));
        self.apply(self.lines_before(top, comments).into_iter().collect())
    }

    /// Gives each node here the comments around a node of `from`. A pair is the index there, and the index here.
    pub fn copy_comments_around(&mut self, from: &Self, pairs: &[(usize, usize)]) -> Result<(), Error> {
        let (comments, mut splices) = (from.comments(), Vec::new());
        let texts = |spans: &[Range<usize>]| spans.iter().map(|span| &from.text[span.clone()]).collect();
        for &(original, copy) in pairs {
            let (attached, copy) = (&comments.of_nodes[original], &self.nodes[copy]);
            let (mut above, beside): (Vec<&str>, Vec<&str>) =
                (texts(&attached.above), texts(&attached.beside));
            if self.text[end_of(copy)..].starts_with(",\n") {
                let after_comma = |comment| Splice::insert(end_of(copy) + 1, format!(" {comment}"));
                splices.extend(beside.into_iter().map(after_comma));
            } else {
                above.extend(beside);
            }
            splices.extend(self.lines_before(copy.name_span.start, &above));
        }
        self.apply(splices)
    }

    /// Removes the comments above and beside these nodes, for when they have been copied elsewhere.
    pub fn remove_comments_around(&mut self, nodes: &[usize]) -> Result<(), Error> {
        let comments = self.comments();
        let spans = nodes.iter().flat_map(|&node| comments.of_nodes[node].around());
        let removal = |span: &Range<usize>| {
            let before = self.text[..span.start].trim_end_matches([' ', '\t']);
            let fills_line = before.ends_with('\n') && self.text[span.end..].starts_with('\n');
            Splice { range: before.len()..span.end + usize::from(fills_line), text: String::new() }
        };
        self.apply(spans.map(removal).collect())
    }

    fn lines_before(&self, at: usize, comments: &[&str]) -> Option<Splice> {
        let line_end = (!comments.is_empty()).then(|| format!("\n{}", self.indent_at(at)))?;
        // On the line of the node before, they would become that node's.
        let start = if self.starts_line(at) { "" } else { &line_end };
        Some(Splice::insert(at, format!("{start}{}{line_end}", comments.join(&line_end))))
    }

    fn after_opening_bracket(&self) -> usize {
        let (_, from_bracket) = syntax::split_word(&self.text[self.root.span.start..]);
        self.text.len() - from_bracket.len() + 1
    }

    fn comments(&self) -> Comments {
        let section = self.root.get("nodes").map_or(0..0, |section| section.value.clone());
        let (mut of_nodes, mut loose) = (vec![Attached::default(); self.nodes.len()], Vec::new());
        let is_one_line = |span: Range<usize>| !self.text[span].contains('\n');
        for span in comment_spans(&self.text) {
            if !section.contains(&span.start) {
                loose.push(span);
                continue;
            }
            let begun = self.nodes.partition_point(|node| node.name_span.start < span.start);
            let next = self.nodes.get(begun);
            let leads_next = next.is_some_and(|next| is_one_line(span.end..next.name_span.start));
            let list = match begun.checked_sub(1).map(|index| (index, &self.nodes[index])) {
                Some((index, node)) if span.start < node.kind_span.start => &mut of_nodes[index].above,
                Some((index, node)) if span.start < end_of(node) => &mut of_nodes[index].inside,
                Some((index, node)) if !leads_next && is_one_line(end_of(node)..span.start) => {
                    &mut of_nodes[index].beside
                }
                _ if next.is_some() => &mut of_nodes[begun].above,
                _ => &mut loose,
            };
            list.push(span);
        }
        Comments { of_nodes, loose }
    }
}

fn end_of(node: &Node) -> usize {
    node.members.as_ref().map_or(node.kind_span.end, |members| members.span.end)
}
