//! Lays cards out in columns that follow the wires. It works backwards from the Outputs, so that each
//! node lands beside what reads it and not among all the other sources.

use std::collections::{HashMap, HashSet};

use eframe::egui::{self, Pos2};
use egui_graph::{LayoutNode, LayoutParams};

use super::board::{Board, Wire};
use super::card::WIDTH;

pub const COLUMN_GAP: f32 = 52.0;
pub const ROW_GAP: f32 = 20.0;
/// Untangling takes time and memory for every column that every wire crosses.
const MOST_UNTANGLED: usize = 200;

/// Positions for some of the cards, with their top left at `corner`.
pub fn lay_out(board: &Board, cards: &[usize], corner: Pos2) -> HashMap<usize, Pos2> {
    let members: HashSet<usize> = cards.iter().copied().collect();
    let is_inside = |wire: &&Wire| members.contains(&wire.from.card) && members.contains(&wire.to.card);
    let wires: Vec<&Wire> = board.wires.iter().filter(is_inside).collect();
    let arrange = if cards.len() <= MOST_UNTANGLED { untangled } else { stacked };
    let places = arrange(board, cards, &wires);
    let shift = corner - places.values().copied().reduce(Pos2::min).unwrap_or_default();
    places.into_iter().map(|(card, at)| (card, (at + shift).round())).collect()
}

fn untangled(board: &Board, cards: &[usize], wires: &[&Wire]) -> HashMap<usize, Pos2> {
    let nodes = cards.iter().map(|&card| &board.cards[card]).map(|card| {
        let offsets =
            |count, is_input| (0..count).map(|pin| card.pin_position(pin, is_input).y - card.at.y).collect();
        let node = LayoutNode::new(card.area().size()).output_offsets(offsets(card.shown_inputs(), true));
        (card.id, node.input_offsets(offsets(card.outputs.len(), false)))
    });
    let edges = wires.iter().map(|wire| (board.socket(wire.to), board.socket(wire.from)));
    let settings = LayoutParams::new(egui::Direction::RightToLeft).layer_gap(COLUMN_GAP).node_gap(ROW_GAP);
    let layout = egui_graph::layout(nodes, edges, settings);
    cards.iter().filter_map(|&card| Some((card, *layout.get(&board.cards[card].id)?))).collect()
}

/// Each card goes one column before its first reader, and a column is in the file's order.
fn stacked(board: &Board, cards: &[usize], wires: &[&Wire]) -> HashMap<usize, Pos2> {
    let count = board.cards.len();
    let (mut sources, mut readers_left, mut depths) =
        (vec![Vec::new(); count], vec![0; count], vec![0; count]);
    for wire in wires {
        sources[wire.to.card].push(wire.from.card);
        readers_left[wire.from.card] += 1;
    }
    let mut ready: Vec<usize> = cards.iter().copied().filter(|&card| readers_left[card] == 0).collect();
    while let Some(card) = ready.pop() {
        for &source in &sources[card] {
            depths[source] = usize::max(depths[source], depths[card] + 1);
            readers_left[source] -= 1;
            ready.extend((readers_left[source] == 0).then_some(source));
        }
    }
    let mut bottoms = vec![0.0; count + 1];
    let place = |&card: &usize| {
        let at = Pos2::new(depths[card] as f32 * -(WIDTH + COLUMN_GAP), bottoms[depths[card]]);
        bottoms[depths[card]] += board.cards[card].area().height() + ROW_GAP;
        (card, at)
    };
    cards.iter().map(place).collect()
}
