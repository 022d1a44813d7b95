//! Lays blocks of cards out in columns that follow the wires. It works backwards from the Outputs, so that each
//! node lands beside what reads it and not among all the other sources.

use std::collections::HashMap;

use eframe::egui::{self, Pos2, Rect, Vec2, pos2};
use egui_graph::{LayoutNode, LayoutParams, NodeId};

use super::board::{Board, End};

pub const COLUMN_GAP: f32 = 52.0;
pub const ROW_GAP: f32 = 20.0;
/// Untangling takes time and memory for every column that every wire crosses.
const MOST_UNTANGLED: usize = 200;

/// Cards and notes that move as one, by their places in the board and in the graph. Its top left is the origin.
#[derive(Default)]
pub struct Block {
    pub size: Vec2,
    pub cards: Vec<(usize, Pos2)>,
    pub notes: Vec<(usize, Rect)>,
}

/// A wire between two blocks. Each end is a block, and how far down it the pin is.
#[derive(Clone, Copy)]
struct Crossing {
    from: (usize, f32),
    to: (usize, f32),
}

impl Block {
    pub fn of_card(board: &Board, card: usize) -> Self {
        Self { size: board.cards[card].area().size(), cards: vec![(card, Pos2::ZERO)], notes: Vec::new() }
    }

    /// Takes in another, with that one's top left at `at`.
    pub fn add(&mut self, other: Self, at: Vec2) {
        self.size = self.size.max(at + other.size);
        self.cards.extend(other.cards.into_iter().map(|(card, place)| (card, place + at)));
        self.notes.extend(other.notes.into_iter().map(|(note, area)| (note, area.translate(at))));
    }
}

/// Joins blocks into one. Those that end in an Output make its last column.
pub fn lay_out(board: &Board, blocks: Vec<Block>) -> Block {
    let crossings = crossings(board, &blocks);
    let mut is_last = Vec::from_iter(
        blocks.iter().map(|block| block.cards.iter().any(|&(card, _)| board.cards[card].is_result())),
    );
    crossings.iter().for_each(|crossing| is_last[crossing.from.0] = false);
    let (last, others): (Vec<usize>, Vec<usize>) = (0..blocks.len()).partition(|&block| is_last[block]);
    let mut places = match blocks.len() <= MOST_UNTANGLED {
        true => untangled(&blocks, &last, &crossings),
        false => stacked(&blocks, &crossings),
    };
    let right = |block: &usize| Some(places.get(block)?.x + blocks[*block].size.x + COLUMN_GAP);
    if let Some(left) = others.iter().filter_map(right).reduce(f32::max) {
        last.iter().for_each(|block| _ = places.entry(*block).and_modify(|at| at.x = left));
    }

    let corner = places.values().copied().reduce(Pos2::min).unwrap_or_default();
    let mut whole = Block::default();
    for (index, block) in blocks.into_iter().enumerate() {
        whole.add(block, places.get(&index).map_or(Vec2::ZERO, |&at| (at - corner).round()));
    }
    whole
}

fn crossings(board: &Board, blocks: &[Block]) -> Vec<Crossing> {
    let cards = blocks
        .iter()
        .enumerate()
        .flat_map(|(index, block)| block.cards.iter().map(move |&(card, at)| (card, (index, at.y))));
    let homes: HashMap<usize, (usize, f32)> = cards.collect();
    let end = |end: End| {
        homes
            .get(&end.card)
            .map(|&(block, top)| (block, top + board.position(end).y - board.cards[end.card].at.y))
    };
    let all =
        board.wires.iter().filter_map(|wire| Some(Crossing { from: end(wire.from)?, to: end(wire.to)? }));
    all.filter(|crossing| crossing.from.0 != crossing.to.0).collect()
}

/// It leaves a lane for each long wire. `last` are tied to one point on the right, which keeps them in one column.
fn untangled(blocks: &[Block], last: &[usize], crossings: &[Crossing]) -> HashMap<usize, Pos2> {
    let id = |block: usize| NodeId::from_u64(block as u64);
    let tie = blocks.len();
    let ties =
        last.iter().map(|&block| Crossing { from: (block, blocks[block].size.y / 2.0), to: (tie, 0.0) });
    // Each wire gets a socket of its own at either end.
    let (mut starts, mut ends) = (vec![Vec::new(); tie + 1], vec![Vec::new(); tie + 1]);
    let socket = |sockets: &mut [Vec<f32>], (block, offset): (usize, f32)| {
        sockets[block].push(offset);
        (id(block), sockets[block].len() - 1)
    };
    let edge = |Crossing { from, to }| (socket(&mut ends, to), socket(&mut starts, from));
    let edges = Vec::from_iter(crossings.iter().copied().chain(ties).map(edge));
    let node = |block: usize| {
        let node = LayoutNode::new(blocks.get(block).map_or(Vec2::ZERO, |block| block.size));
        (id(block), node.output_offsets(ends[block].clone()).input_offsets(starts[block].clone()))
    };
    let settings = LayoutParams::new(egui::Direction::RightToLeft)
        .layer_gap(COLUMN_GAP)
        .node_gap(ROW_GAP)
        .component_gap(ROW_GAP);
    let layout = egui_graph::layout((0..=tie).map(node), edges, settings);
    (0..tie).filter_map(|block| Some((block, *layout.get(&id(block))?))).collect()
}

/// Each block goes one column before its first reader, and a column is in the file's order.
fn stacked(blocks: &[Block], crossings: &[Crossing]) -> HashMap<usize, Pos2> {
    let count = blocks.len();
    let (mut sources, mut readers_left, mut depths) =
        (vec![Vec::new(); count], vec![0; count], vec![0; count]);
    for crossing in crossings {
        sources[crossing.to.0].push(crossing.from.0);
        readers_left[crossing.from.0] += 1;
    }
    let mut ready: Vec<usize> = (0..count).filter(|&block| readers_left[block] == 0).collect();
    while let Some(block) = ready.pop() {
        for &source in &sources[block] {
            depths[source] = usize::max(depths[source], depths[block] + 1);
            readers_left[source] -= 1;
            ready.extend((readers_left[source] == 0).then_some(source));
        }
    }
    let pitch = blocks.iter().map(|block| block.size.x).fold(0.0, f32::max) + COLUMN_GAP;
    let mut bottoms = vec![0.0; count + 1];
    let place = |block: usize| {
        let at = pos2(depths[block] as f32 * -pitch, bottoms[depths[block]]);
        bottoms[depths[block]] += blocks[block].size.y + ROW_GAP;
        (block, at)
    };
    (0..count).map(place).collect()
}
