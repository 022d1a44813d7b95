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
    let inner = Vec::from_iter(crossings.iter().filter(|crossing| !is_last[crossing.to.0]));
    let arrange = if others.len() <= MOST_UNTANGLED { untangled } else { stacked };
    let mut places = arrange(&blocks, &others, &inner);
    add_last_column(&blocks, last, &crossings, &mut places);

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

/// Each is as level with what it reads as those above it allow.
fn add_last_column(
    blocks: &[Block],
    last: Vec<usize>,
    crossings: &[Crossing],
    places: &mut HashMap<usize, Pos2>,
) {
    let left = places
        .iter()
        .map(|(&block, at)| at.x + blocks[block].size.x + COLUMN_GAP)
        .reduce(f32::max)
        .unwrap_or(0.0);
    let level = |Crossing { from, to }: &Crossing| Some((to.0, places.get(&from.0)?.y + from.1 - to.1));
    let levels: HashMap<usize, f32> = crossings.iter().filter_map(level).collect();
    let mut wanted =
        Vec::from_iter(last.into_iter().map(|block| (block, levels.get(&block).copied().unwrap_or(0.0))));
    wanted.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (mut tops, mut bottom) = (Vec::new(), f32::MIN);
    for &(block, top) in &wanted {
        tops.push(top.max(bottom));
        bottom = top.max(bottom) + blocks[block].size.y + ROW_GAP;
    }
    // Those that were pushed down lift the whole column, so that it stays beside the rest.
    let lift = tops.iter().zip(&wanted).map(|(top, (_, wanted))| top - wanted).sum::<f32>()
        / tops.len().max(1) as f32;
    places.extend(wanted.iter().zip(tops).map(|(&(block, _), top)| (block, pos2(left, top - lift))));
}

fn untangled(blocks: &[Block], members: &[usize], crossings: &[&Crossing]) -> HashMap<usize, Pos2> {
    let id = |block: usize| NodeId::from_u64(block as u64);
    // Each wire gets a socket of its own at either end.
    let (mut starts, mut ends) = (vec![Vec::new(); blocks.len()], vec![Vec::new(); blocks.len()]);
    let socket = |sockets: &mut [Vec<f32>], (block, offset): (usize, f32)| {
        sockets[block].push(offset);
        (id(block), sockets[block].len() - 1)
    };
    let edges = Vec::from_iter(
        crossings.iter().map(|crossing| (socket(&mut ends, crossing.to), socket(&mut starts, crossing.from))),
    );
    let node = |&block: &usize| {
        (
            id(block),
            LayoutNode::new(blocks[block].size)
                .output_offsets(ends[block].clone())
                .input_offsets(starts[block].clone()),
        )
    };
    let settings = LayoutParams::new(egui::Direction::RightToLeft)
        .layer_gap(COLUMN_GAP)
        .node_gap(ROW_GAP)
        .component_gap(ROW_GAP);
    let layout = egui_graph::layout(members.iter().map(node), edges, settings);
    members.iter().filter_map(|&block| Some((block, *layout.get(&id(block))?))).collect()
}

/// Each block goes one column before its first reader, and a column is in the file's order.
fn stacked(blocks: &[Block], members: &[usize], crossings: &[&Crossing]) -> HashMap<usize, Pos2> {
    let count = blocks.len();
    let (mut sources, mut readers_left, mut depths) =
        (vec![Vec::new(); count], vec![0; count], vec![0; count]);
    for crossing in crossings {
        sources[crossing.to.0].push(crossing.from.0);
        readers_left[crossing.from.0] += 1;
    }
    let mut ready: Vec<usize> = members.iter().copied().filter(|&block| readers_left[block] == 0).collect();
    while let Some(block) = ready.pop() {
        for &source in &sources[block] {
            depths[source] = usize::max(depths[source], depths[block] + 1);
            readers_left[source] -= 1;
            ready.extend((readers_left[source] == 0).then_some(source));
        }
    }
    let pitch = members.iter().map(|&block| blocks[block].size.x).fold(0.0, f32::max) + COLUMN_GAP;
    let mut bottoms = vec![0.0; count + 1];
    let place = |&block: &usize| {
        let at = pos2(depths[block] as f32 * -pitch, bottoms[depths[block]]);
        bottoms[depths[block]] += blocks[block].size.y + ROW_GAP;
        (block, at)
    };
    members.iter().map(place).collect()
}
