//! What the canvas shows of a graph, worked out once for each change to it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use eframe::egui::{Pos2, Rect};
use egui_graph::NodeId;
use egui_graph::bezier::Path;
use egui_graph::edge::EdgeShape;
use graph_eval::Type;
use graph_eval::internal::{CheckedNode, FieldKind, Link, Node, Source, Wiring};

use super::card::{Card, Face, Pin};
use crate::derived::{Motif, Scope};
use crate::document::Slot;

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
        let (graph, mut board) = (&scope.graph, Self::default());
        let nodes = graph.document().nodes();
        // The first of each node's outputs that something reads.
        let mut read: HashMap<usize, usize> = HashMap::new();
        for (_, source) in graph.checked().written().flat_map(CheckedNode::wires) {
            read.entry(source.node).and_modify(|port| *port = source.port.min(*port)).or_insert(source.port);
        }
        let problems: HashMap<&str, &str> = graph
            .known_problems()
            .iter()
            .rev()
            .filter_map(|problem| Some((problem.node.as_deref()?, problem.message.as_str())))
            .collect();
        // Of several nodes with one name, only the first can be told apart.
        for (index, node) in
            nodes.iter().enumerate().filter(|(index, node)| graph.document().find(&node.name) == Some(*index))
        {
            let mut card = card(scope, index, read.get(&index).copied());
            card.is_open = opened.contains(&node.name);
            card.problem = problems
                .get(node.name.as_str())
                .map(|message| message.trim_start_matches(&format!("node {:?}: ", node.name)).to_owned());
            board.by_name.insert(node.name.clone(), board.cards.len());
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
        for output in graph.checked().outputs() {
            let unread = board.find(&output.name).filter(|card| !is_wired.contains(card));
            unread.into_iter().for_each(|card| board.cards[card].outputs.clear());
        }
        board
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub fn pin(&self, end: End) -> &Pin {
        let card = &self.cards[end.card];
        if end.is_input { &card.inputs[end.pin] } else { &card.outputs[end.pin] }
    }

    pub fn position(&self, end: End) -> Pos2 {
        self.cards[end.card].pin_position(end.pin, end.is_input)
    }

    pub fn socket(&self, end: End) -> (NodeId, usize) {
        (self.cards[end.card].id, end.pin)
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
    EdgeShape::DEFAULT.path((from, eframe::egui::Vec2::RIGHT), &[], (to, eframe::egui::Vec2::LEFT))
}

/// The distance between points on a wire: `finest`, unless that would take more than about `most_points`.
pub fn step_along(from: Pos2, to: Pos2, finest: f32, most_points: f32) -> f32 {
    finest.max(from.distance(to) / most_points)
}

fn card(scope: &Arc<Scope>, index: usize, read_port: Option<usize>) -> Card {
    let (written, checked) =
        (&scope.graph.document().nodes()[index], scope.graph.checked().nodes[index].as_ref());
    let first = Source { node: index, port: read_port.unwrap_or(0) };
    let mut card = Card::new(&written.name, &written.kind, Motif::Node(scope.subject(first)));
    let Some(node) = checked else {
        let input = |(field, link): (&str, &Link)| Pin {
            link: Some(link.clone()),
            ..Pin::plain(field, Type::Float, "")
        };
        (card.inputs, card.outputs) =
            (written.links().map(input).collect(), vec![Pin::plain("value", Type::Float, "")]);
        card.usual_inputs = card.inputs.len();
        return card;
    };
    let type_of = |source| scope.signal(source).map_or(Type::Float, |signal| signal.ty);
    let outputs = node
        .ports()
        .enumerate()
        .map(|(port, own)| Pin::plain(own.name, type_of(Source { node: index, port }), own.help));
    card.outputs = outputs.collect();
    (card.inputs, card.usual_inputs, card.main_input) = inputs(written, node, type_of);
    (card.descriptor, card.is_bypassed, card.is_subgraph) =
        (Some(node.descriptor), node.is_bypassed, node.is_subgraph());
    card.face = match scope.signal(first) {
        _ if node.is_reroute() => Face::Knot,
        Some(signal) if !signal.varies_with_position && node.main_input().is_none() => Face::Value(signal.ty),
        _ => Face::Picture,
    };
    card
}

/// Those that are wired or meant to be come first. Also returns how many they are, and the main one.
fn inputs(
    written: &Node,
    node: &CheckedNode,
    type_of: impl Fn(Source) -> Type,
) -> (Vec<Pin>, usize, Option<usize>) {
    let main = node.main_input();
    let wirable = node.fields().enumerate().filter(|(_, field)| field.wiring != Wiring::Never);
    let mut pins: Vec<_> = wirable
        .map(|(slot, field)| {
            let link = written
                .links()
                .find(|(name, _)| name.eq_ignore_ascii_case(field.name))
                .map(|(_, link)| link.clone());
            let arriving = node
                .wires()
                .find(|&(wired, _)| wired == slot)
                .map_or(node.incoming[slot].ty, |(_, source)| type_of(source));
            let ty = if let FieldKind::Typed(ty) = field.kind { ty } else { arriving };
            let is_usual = link.is_some() || field.is_picture() || Some(slot) == main;
            (
                !is_usual,
                slot,
                Pin {
                    link,
                    is_resampled: field.wiring == Wiring::Resampled,
                    ..Pin::plain(field.name, ty, field.help)
                },
            )
        })
        .collect();
    pins.sort_by_key(|&(is_spare, ..)| is_spare);
    let (usual, main) = (
        pins.partition_point(|&(is_spare, ..)| !is_spare),
        pins.iter().position(|&(_, slot, _)| Some(slot) == main),
    );
    (pins.into_iter().map(|(.., pin)| pin).collect(), usual, main)
}
