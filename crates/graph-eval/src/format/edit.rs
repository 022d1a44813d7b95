//! The edits that a document takes. One that fails changes nothing.

use std::collections::{HashMap, HashSet};

use super::splice::{Flow, Splice};
use super::syntax::{self, quoted};
use super::{Document, Link, Note, Value};
use crate::Error;

impl Document {
    pub fn set_field(&mut self, node: usize, field: &str, value: &Value) -> Result<(), Error> {
        self.set_fields(&[(node, field, value.clone())])
    }

    /// Reads the text again only once. The fields of one node must stand together.
    pub fn set_fields(&mut self, changes: &[(usize, &str, Value)]) -> Result<(), Error> {
        let splices = changes.chunk_by(|a, b| a.0 == b.0).flat_map(|changes| {
            let (node, fields) =
                (&self.nodes[changes[0].0], changes.iter().map(|(_, field, value)| (*field, value)));
            match &node.members {
                Some(members) => self.set_members(members, fields),
                None => {
                    let fields: Vec<String> =
                        fields.map(|(field, value)| format!("{field}: {value}")).collect();
                    vec![Splice::insert(node.kind_span.end, format!("({})", fields.join(", ")))]
                }
            }
        });
        self.apply(splices.collect())
    }

    /// Returns a field to its default, in each of these nodes.
    pub fn clear_field(&mut self, nodes: &[usize], field: &str) -> Result<(), Error> {
        let members = nodes.iter().filter_map(|&node| self.nodes[node].members.as_ref());
        self.apply(
            members.flat_map(|members| self.remove(members, |key| key.eq_ignore_ascii_case(field))).collect(),
        )
    }

    pub fn set_setting(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        let existing =
            self.root.get("settings").and_then(|entry| syntax::fields(&self.text, entry.value.clone()));
        self.apply(match existing {
            Some(members) => self.set_members(&members, [(name, value)]),
            None => self.add_section("settings", &format!("({name}: {value})")),
        })
    }

    /// Adds nodes, each given as its name and its RON, such as `Perlin(seed: 1)`.
    pub fn add_nodes(&mut self, nodes: &[(String, String)]) -> Result<(), Error> {
        nodes.iter().try_for_each(|(name, _)| self.refuse_taken(name))?;
        self.set_entries("nodes", nodes)
    }

    /// A node's RON, for another place. `rewire` gives each wire's new value, or `None` to drop it.
    pub fn node_text(&self, node: usize, mut rewire: impl FnMut(&Link) -> Option<Value>) -> String {
        let node = &self.nodes[node];
        let Some(members) = &node.members else { return node.kind.clone() };
        let (mut splices, mut dropped) = (Vec::new(), Vec::new());
        for field in &node.fields {
            let Value::Link(link) = &field.value else { continue };
            match rewire(link) {
                Some(value) => {
                    splices.extend(self.replace(field.name_span.start, field.value_span.clone(), &value))
                }
                None => dropped.push(field.name.as_str()),
            }
        }
        splices.extend(self.remove(members, |key| dropped.contains(&key)));
        let indent = format!("\n{}", self.indent_at(node.name_span.start));
        self.spliced(node.kind_span.start..members.span.end, splices).replace(&indent, "\n")
    }

    /// Gives a new value to every wire for which `rewire` has one.
    pub fn rewire(&mut self, rewire: impl FnMut(&Link) -> Option<Value>) -> Result<(), Error> {
        self.apply(self.rewired(rewire))
    }

    fn rewired(&self, mut rewire: impl FnMut(&Link) -> Option<Value>) -> Vec<Splice> {
        let fields = self.nodes.iter().flat_map(|node| &node.fields);
        let splices = fields.filter_map(|field| match &field.value {
            Value::Link(link) => {
                Some(self.replace(field.name_span.start, field.value_span.clone(), &rewire(link)?))
            }
            _ => None,
        });
        splices.flatten().collect()
    }

    /// Removes nodes, their places in the layout, and the wires that came from them.
    pub fn remove_nodes(&mut self, is_doomed: impl Fn(&str) -> bool) -> Result<(), Error> {
        let mut splices = Vec::new();
        for members in ["nodes", "layout"].into_iter().filter_map(|section| self.map(section)) {
            // A name means the first node that has it.
            let mut seen = HashSet::new();
            splices.extend(self.remove(&members, |name| is_doomed(name) && seen.insert(name.to_owned())));
        }
        for node in self.nodes.iter().filter(|node| !is_doomed(&node.name)) {
            let is_cut = |key: &str| matches!(node.field(key).map(|field| &field.value), Some(Value::Link(link)) if is_doomed(&link.node));
            splices.extend(node.members.iter().flat_map(|members| self.remove(members, is_cut)));
        }
        self.apply(splices)
    }

    /// Renames a node, in the wires from it and in the layout too.
    pub fn rename_node(&mut self, node: usize, name: &str) -> Result<(), Error> {
        self.refuse_taken(name)?;
        let node = &self.nodes[node];
        let placed = self
            .map("layout")
            .into_iter()
            .flat_map(|layout| layout.entries)
            .filter(|entry| entry.key == node.name);
        let keys = placed.map(|entry| entry.key_span).chain([node.name_span.clone()]);
        let mut splices: Vec<Splice> = keys.map(|range| Splice { range, text: quoted(name) }).collect();
        splices.extend(self.rewired(|link| {
            (link.node == node.name)
                .then(|| Value::Link(Link { node: name.to_owned(), port: link.port.clone() }))
        }));
        self.apply(splices)
    }

    pub fn set_kind(&mut self, node: usize, kind: &str) -> Result<(), Error> {
        self.apply(vec![Splice { range: self.nodes[node].kind_span.clone(), text: kind.to_owned() }])
    }

    pub fn place_nodes(&mut self, positions: &[(String, [f32; 2])]) -> Result<(), Error> {
        let entries = positions.iter().map(|(name, at)| (name.clone(), Value::on_canvas(*at).to_string()));
        self.set_entries("layout", &entries.collect::<Vec<_>>())
    }

    /// Adds a note, or changes the one of that title.
    pub fn set_note(&mut self, note: &Note) -> Result<(), Error> {
        self.set_notes(std::slice::from_ref(note))
    }

    pub fn set_notes(&mut self, notes: &[Note]) -> Result<(), Error> {
        let entries = notes.iter().map(|note| (note.title.clone(), note.written()));
        self.set_entries("notes", &entries.collect::<Vec<_>>())
    }

    pub fn remove_note(&mut self, title: &str) -> Result<(), Error> {
        self.apply(self.map("notes").map(|notes| self.remove(&notes, |key| key == title)).unwrap_or_default())
    }

    fn set_entries(&mut self, section: &str, entries: &[(String, String)]) -> Result<(), Error> {
        if entries.is_empty() {
            return Ok(());
        }
        let members = self.ensure_map(section)?;
        let existing: HashMap<&str, _> =
            members.entries.iter().map(|entry| (entry.key.as_str(), entry)).collect();
        let (mut splices, mut added) = (Vec::new(), Vec::new());
        for (key, text) in entries {
            match existing.get(key.as_str()) {
                Some(entry) => {
                    splices
                        .extend(self.comments_before(entry.key_span.start, &self.text[entry.value.clone()]));
                    splices.push(Splice { range: entry.value.clone(), text: text.clone() });
                }
                None => added.push(format!("{}: {text}", quoted(key))),
            }
        }
        splices.extend(self.append(&members, &added, Flow::LinePerEntry));
        self.apply(splices)
    }

    fn refuse_taken(&self, name: &str) -> Result<(), Error> {
        match self.find(name) {
            Some(_) => Err(Error::Request(format!("there is already a node named {name:?}"))),
            None => Ok(()),
        }
    }
}
