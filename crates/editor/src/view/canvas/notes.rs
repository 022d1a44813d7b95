//! The room that a frame or a note takes on the canvas.

use eframe::egui::{Rect, Vec2, vec2};
use graph_eval::authoring::values::Note;

pub const TITLE: f32 = 30.0;
pub const LEAST_SIZE: Vec2 = vec2(90.0, 50.0);

pub fn area(note: &Note) -> Rect {
    Rect::from_min_size(note.at.into(), Vec2::from(note.size).max(LEAST_SIZE))
}
