//! What the canvas shows of a graph, worked out once for each change to it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use eframe::egui::{Pos2, Rect, Vec2};
use egui_graph::bezier::Path;
use egui_graph::edge::EdgeShape;
use graph_eval::Type;
use graph_eval::authoring::kinds::{FieldKind, Role, Wiring};
use graph_eval::authoring::values::Link;
use graph_eval::authoring::{FieldView, NodeId, NodeView, PortId, Scope};

use super::card::{Card, Face, Pin};
use crate::derived::Source;
use crate::document::{Edit, Slot};
use crate::view::labels;

#[derive(Default)]
pub struct Board {
    pub cards: Vec<Card>,
    pub wires: Vec<Wire>,
    by_name: HashMap<String, usize>,
}

/// A pin of a card.
#[derive(Clone, Copy, PartialEq)]
pub struct End {
    pub card: usize,
    pub pin: usize,
    pub is_input: bool,
}

#[derive(Clone, Copy)]
pub struct Wire {
    pub from: End,
    pub to: End,
}

impl Board {
    /// `opened` names the cards that show all of their inputs.
    pub fn new(scope: &Arc<Scope>, opened: &HashSet<String>) -> Self {
        let (contents, mut board) = (scope.contents(), Self::default());
        // The first of each node's outputs that something reads.
        let mut read: HashMap<NodeId, PortId> = HashMap::new();
        for source in contents.nodes().flat_map(NodeView::fields).filter_map(FieldView::source) {
            let port = source.id();
            read.entry(port.node()).and_modify(|first| *first = port.min(*first)).or_insert(port);
        }
        let problems: HashMap<&str, &str> = scope
            .graph()
            .known_problems()
            .iter()
            .rev()
            .filter_map(|problem| Some((problem.node.as_deref()?, problem.message.as_str())))
            .collect();
        // Of several nodes with one name, only the first can be told apart.
        let is_first = |node: &NodeView| contents.find(node.name()).map(NodeView::id) == Some(node.id());
        for node in contents.nodes().filter(is_first) {
            let (name, shown) = (node.name(), read.get(&node.id()).copied());
            let mut card = card(scope, node, shown.unwrap_or(node.first_port().id()));
            card.is_open = opened.contains(name);
            card.problem = problems.get(name).map(|message| labels::of_own_problem(node, message));
            board.by_name.insert(name.to_owned(), board.cards.len());
            board.cards.push(card);
        }
        for (index, card) in board.cards.iter().enumerate() {
            for (pin, link) in
                card.inputs.iter().enumerate().filter_map(|(pin, input)| Some((pin, input.link.as_ref()?)))
            {
                let Some(source) = board.find(&link.node) else { continue };
                let named = |name: &String| {
                    board.cards[source].outputs.iter().position(|port| port.name.eq_ignore_ascii_case(name))
                };
                let from = End {
                    card: source,
                    pin: link.port.as_ref().and_then(named).unwrap_or(0),
                    is_input: false,
                };
                board.wires.push(Wire { from, to: End { card: index, pin, is_input: true } });
            }
        }
        let is_wired: HashSet<usize> = board.wires.iter().map(|wire| wire.from.card).collect();
        for output in contents.nodes_with(Role::Output) {
            let unread = board.find(output.name()).filter(|card| !is_wired.contains(card));
            unread.into_iter().for_each(|card| board.cards[card].outputs.clear());
        }
        board
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// Those of these names that there are.
    pub fn find_all(&self, names: &[String]) -> Vec<usize> {
        names.iter().filter_map(|name| self.find(name)).collect()
    }

    /// The edit that moves cards to these places.
    pub fn placing(&self, places: impl IntoIterator<Item = (usize, Pos2)>) -> Edit {
        Edit::Place(places.into_iter().map(|(card, at)| (self.cards[card].name.clone(), at.into())).collect())
    }

    /// The card that an arrow key leads to: along a wire to the left or right, or the nearest above or below.
    pub fn neighbour(&self, card: usize, direction: Vec2) -> Option<usize> {
        let offset = |other: usize| self.cards[other].area().center() - self.cards[card].area().center();
        let wired = self.wires.iter().filter_map(|wire| match direction.x {
            ..0.0 => (wire.to.card == card).then_some(wire.from.card),
            0.0 => None,
            _ => (wire.from.card == card).then_some(wire.to.card),
        });
        let distance = |&other: &usize| {
            (offset(other).length() + 2.0 * offset(other).dot(direction.rot90()).abs()) as u32
        };
        let that_way = (0..self.cards.len()).filter(|&other| offset(other).dot(direction) > 20.0);
        wired.min_by_key(distance).or_else(|| that_way.min_by_key(distance))
    }

    pub fn pin(&self, end: End) -> &Pin {
        let card = &self.cards[end.card];
        if end.is_input { &card.inputs[end.pin] } else { &card.outputs[end.pin] }
    }

    pub fn position(&self, end: End) -> Pos2 {
        self.cards[end.card].pin_position(end.pin, end.is_input)
    }

    pub fn slot(&self, input: End) -> Slot {
        Slot::new(&self.cards[input.card].name, &self.pin(input).name)
    }

    pub fn link(&self, output: End) -> Link {
        Link {
            node: self.cards[output.card].name.clone(),
            port: (output.pin > 0).then(|| self.pin(output).name.clone()),
        }
    }

    pub fn bounds(&self, wire: Wire) -> Rect {
        Rect::from_two_pos(self.position(wire.from), self.position(wire.to))
            .expand(EdgeShape::DEFAULT_MAX_HANDLE)
    }

    /// Of the wires that cross an area, the one nearest its middle.
    pub fn wire_across(&self, area: Rect) -> Option<Wire> {
        let near = self.wires.iter().copied().filter(|&wire| self.bounds(wire).intersects(area));
        let closest = |wire: Wire| {
            let (from, to) = (self.position(wire.from), self.position(wire.to));
            curve(from, to).closest_point(step_along(from, to, 4.0, 4096.0), area.center())
        };
        let nearest = near.map(|wire| (wire, closest(wire))).filter(|(_, point)| area.contains(*point));
        nearest
            .min_by(|a, b| a.1.distance_sq(area.center()).total_cmp(&b.1.distance_sq(area.center())))
            .map(|(wire, _)| wire)
    }
}

pub fn curve(from: Pos2, to: Pos2) -> Path {
    EdgeShape::DEFAULT.path((from, Vec2::RIGHT), &[], (to, Vec2::LEFT))
}

/// The distance between points on a wire: `finest`, unless that would take more than about `most_points`.
pub fn step_along(from: Pos2, to: Pos2, finest: f32, most_points: f32) -> f32 {
    finest.max(from.distance(to) / most_points)
}

/// `shown` is the port whose picture it has.
fn card(scope: &Arc<Scope>, node: NodeView, shown: PortId) -> Card {
    let mut card = Card::new(node.name(), Source::Node(scope.subject(shown)));
    (card.subtitle, card.key_values) = (labels::of_work(node), labels::of_key_values(node));
    if labels::has_default_name(node) {
        // A formula's text is too long for a title.
        let is_formula = node.fields().any(|field| field.spec().kind == FieldKind::Formula);
        card.title =
            if is_formula { labels::of_word(node.kind()) } else { std::mem::take(&mut card.subtitle) };
    }
    if card.subtitle.eq_ignore_ascii_case(&card.title) {
        card.subtitle.clear();
    }
    card.outputs = node.ports().map(|port| Pin::plain(port.name(), port.value_type(), port.help())).collect();
    (card.descriptor, card.is_bypassed, card.role) = (node.descriptor(), node.is_bypassed(), node.role());
    match node.descriptor() {
        Some(_) => add_fields(&mut card, node),
        None => add_written_wires(&mut card, node),
    }
    card.face = match scope.contents().port(shown).signal() {
        _ if node.role() == Role::Reroute => Face::Knot,
        Some(signal) if !signal.varies_with_position && node.main_input().is_none() => Face::Value(signal.ty),
        _ => Face::Picture,
    };
    card
}

/// Gives a card an input for each field that takes wires. Those that are wired or meant to be come first.
fn add_fields(card: &mut Card, node: NodeView) {
    let main = node.main_input().map(FieldView::id);
    let is_usual =
        |field: &FieldView| field.link().is_some() || field.spec().is_picture() || Some(field.id()) == main;
    let (usual, spare): (Vec<_>, Vec<_>) =
        node.fields().filter(|field| field.takes_wires()).partition(is_usual);
    let pin = |field: &FieldView| Pin {
        link: field.link().cloned(),
        is_resampled: field.spec().wiring == Wiring::Resampled,
        ..Pin::plain(field.name(), field.value_type(), field.spec().help)
    };
    card.inputs = usual.iter().chain(&spare).map(pin).collect();
    card.usual_inputs = usual.len();
    card.main_input = usual.iter().position(|field| Some(field.id()) == main);
}

/// The fields of an unknown kind are not known, so its card has an input for each wire in the file.
fn add_written_wires(card: &mut Card, node: NodeView) {
    let pin =
        |(field, link): (&str, &Link)| Pin { link: Some(link.clone()), ..Pin::plain(field, Type::Float, "") };
    card.inputs = node.links().map(pin).collect();
    card.usual_inputs = card.inputs.len();
}
