//! The room that a frame or a note takes on the canvas.

use eframe::egui::{Rect, Vec2, vec2};
use graph_eval::authoring::values::Note;

use super::card::Card;

pub const TITLE: f32 = 30.0;
pub const LEAST_SIZE: Vec2 = vec2(90.0, 50.0);
/// Between a frame and its cards.
pub const MARGIN: Vec2 = vec2(24.0, 14.0);
/// About how much room a letter of a note's text takes.
const LETTER: Vec2 = vec2(7.0, 17.0);

pub fn area(note: &Note) -> Rect {
    Rect::from_min_size(note.at.into(), Vec2::from(note.size).max(LEAST_SIZE))
}

pub fn holds(note: &Note, card: &Card) -> bool {
    area(note).contains(card.area().center())
}

/// A frame with no text, round some cards.
pub fn around(contents: impl Iterator<Item = Rect>) -> Option<Rect> {
    let bounds = contents.reduce(Rect::union)?.expand2(MARGIN);
    Some(bounds.with_min_y(bounds.top() - TITLE))
}

/// What its title needs.
pub fn least_width(note: &Note) -> f32 {
    note.title.chars().count() as f32 * 1.5 * LETTER.x + 20.0
}

/// What its title and its text need in a frame of this width.
pub fn heading_height(note: &Note, width: f32) -> f32 {
    let lines = note
        .text
        .lines()
        .map(|line| (line.chars().count() as f32 * LETTER.x / (width - 30.0)).ceil().max(1.0));
    TITLE + LETTER.y * lines.sum::<f32>()
}
