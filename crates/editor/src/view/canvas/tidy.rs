//! Edits that put cards in order: tidying, aligning and distributing.

use std::collections::{HashMap, HashSet};

use eframe::egui::{Pos2, Rect, Vec2, vec2};
use graph_eval::authoring::values::Note;

use super::board::Board;
use super::columns::{self, Block, ROW_GAP};
use super::notes;
use super::state::Canvas;
use crate::command::{Alignment, Axis};
use crate::document::Edit;

/// A frame inside more frames than this is put beside the innermost.
const DEEPEST: usize = 8;

/// What lies directly in a frame, or in none.
#[derive(Default)]
struct Members {
    cards: Vec<usize>,
    notes: Vec<usize>,
}

impl Canvas {
    /// Arranges the selection or, if that is less than two nodes, all. Each frame is arranged by itself, and then
    /// moves as one.
    pub(crate) fn tidied(&self, notes: &[Note], selection: &[String]) -> Edit {
        let (board, selected) = (&self.board, self.board.find_all(selection));
        let is_partial = selected.len() > 1;
        let moved: HashSet<usize> =
            if is_partial { selected.into_iter().collect() } else { (0..board.cards.len()).collect() };
        let inside = |note: usize| {
            (0..board.cards.len()).filter(move |&card| notes::holds(&notes[note], &board.cards[card]))
        };
        let is_moved = |&note: &usize| {
            !is_partial || (inside(note).next().is_some() && inside(note).all(|card| moved.contains(&card)))
        };
        let (taken, left): (Vec<usize>, Vec<usize>) = (0..notes.len()).partition(is_moved);

        let cards = Vec::from_iter((0..board.cards.len()).filter(|card| moved.contains(card)));
        let corners = cards
            .iter()
            .map(|&card| board.cards[card].at)
            .chain(taken.iter().map(|&note| notes[note].at.into()));
        let mut whole = Block::default();
        let corner = corners.reduce(Pos2::min).unwrap_or_default();
        whole.add(arranged(board, notes, &nesting(board, notes, &cards, &taken), None), corner.to_vec2());

        // A frame of which only a part was selected grows to hold that part still.
        let after: HashMap<usize, Pos2> = whole.cards.iter().copied().collect();
        let grown = left.into_iter().filter_map(|note| {
            let areas = inside(note).filter_map(|card| {
                Some(Rect::from_min_size(*after.get(&card)?, board.cards[card].area().size()))
            });
            Some((note, notes::around(areas)?.union(notes::area(&notes[note]))))
        });
        let reshape = |(note, area): (usize, Rect)| Note {
            at: area.min.into(),
            size: area.size().into(),
            ..notes[note].clone()
        };
        let notes = whole.notes.iter().copied().chain(grown).map(reshape).collect();
        Edit::All(vec![Edit::SetNotes(notes), board.placing(whole.cards)])
    }

    pub(crate) fn aligned(&self, selection: &[String], axis: Axis, alignment: Alignment) -> Edit {
        let (cards, axis) = (self.board.find_all(selection), axis as usize);
        let area = |card: usize| self.board.cards[card].area();
        let bounds = cards.iter().map(|&card| area(card)).fold(Rect::NOTHING, Rect::union);
        let place = |card: usize| {
            let mut at = area(card).min;
            at[axis] = match alignment {
                Alignment::Start => bounds.min[axis],
                Alignment::Middle => bounds.center()[axis] - area(card).size()[axis] / 2.0,
                Alignment::End => bounds.max[axis] - area(card).size()[axis],
            };
            (card, at)
        };
        self.board.placing(self.moved_apart(cards.into_iter().map(place).collect(), 1 - axis))
    }

    /// Leaves equal gaps between the cards, from the first to the last.
    pub(crate) fn distributed(&self, selection: &[String], axis: Axis) -> Edit {
        let (mut cards, axis) = (self.board.find_all(selection), axis as usize);
        let area = |card: usize| self.board.cards[card].area();
        cards.sort_by(|&a, &b| area(a).center()[axis].total_cmp(&area(b).center()[axis]));
        let bounds = cards.iter().map(|&card| area(card)).fold(Rect::NOTHING, Rect::union);
        let room = bounds.size()[axis] - cards.iter().map(|&card| area(card).size()[axis]).sum::<f32>();
        let (gap, mut next) = ((room / (cards.len().max(2) - 1) as f32).max(ROW_GAP), bounds.min[axis]);
        let place = |card: usize| {
            let mut at = area(card).min;
            at[axis] = next;
            next += area(card).size()[axis] + gap;
            (card, at)
        };
        self.board.placing(cards.into_iter().map(place))
    }

    pub(crate) fn nudged(&self, selection: &[String], by: Vec2) -> Edit {
        self.board.placing(
            self.board.find_all(selection).into_iter().map(|card| (card, self.board.cards[card].at + by)),
        )
    }

    /// Cards that are in line are pushed along it until none lies on another.
    fn moved_apart(&self, mut places: Vec<(usize, Pos2)>, axis: usize) -> Vec<(usize, Pos2)> {
        places.sort_by(|a, b| a.1[axis].total_cmp(&b.1[axis]));
        let mut end = f32::MIN;
        for (card, at) in &mut places {
            at[axis] = at[axis].max(end);
            end = at[axis] + self.board.cards[*card].area().size()[axis] + ROW_GAP;
        }
        places
    }
}

/// Each card and note belongs to the smallest frame that holds it.
fn nesting(
    board: &Board,
    notes: &[Note],
    cards: &[usize],
    taken: &[usize],
) -> HashMap<Option<usize>, Members> {
    let mut by_size = taken.to_vec();
    by_size.sort_by(|&a, &b| notes::area(&notes[a]).area().total_cmp(&notes::area(&notes[b]).area()));
    let mut members: HashMap<Option<usize>, Members> = HashMap::new();
    for &card in cards {
        let frame = by_size.iter().copied().find(|&note| notes::holds(&notes[note], &board.cards[card]));
        members.entry(frame).or_default().cards.push(card);
    }
    let mut depths: HashMap<usize, usize> = HashMap::new();
    for (place, &note) in by_size.iter().enumerate().rev() {
        let holds = |&outer: &usize| {
            notes::area(&notes[outer]).contains_rect(notes::area(&notes[note])) && depths[&outer] < DEEPEST
        };
        let frame = by_size[place + 1..].iter().copied().find(holds);
        depths.insert(note, frame.map_or(0, |frame| depths[&frame] + 1));
        members.entry(frame).or_default().notes.push(note);
    }
    members
}

/// A frame with all that is in it or, for `None`, everything.
fn arranged(
    board: &Board,
    notes: &[Note],
    members: &HashMap<Option<usize>, Members>,
    frame: Option<usize>,
) -> Block {
    let own = |note: usize, size: Vec2| Block {
        size,
        cards: Vec::new(),
        notes: vec![(note, Rect::from_min_size(Pos2::ZERO, size))],
    };
    let Some(Members { cards, notes: inner }) = members.get(&frame) else {
        return frame.map(|note| own(note, notes::area(&notes[note]).size())).unwrap_or_default();
    };
    let frames = inner.iter().map(|&note| arranged(board, notes, members, Some(note)));
    let contents = columns::lay_out(
        board,
        frames.chain(cards.iter().map(|&card| Block::of_card(board, card))).collect(),
    );
    let Some(note) = frame else { return contents };
    let width = (contents.size.x + 2.0 * notes::MARGIN.x).max(notes::least_width(&notes[note]));
    let top = notes::heading_height(&notes[note], width) + notes::MARGIN.y;
    let mut block = own(note, vec2(width, top + contents.size.y + notes::MARGIN.y));
    block.add(contents, vec2(notes::MARGIN.x, top));
    block
}
