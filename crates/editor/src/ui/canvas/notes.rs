//! Frames and notes, which are one thing: a titled box that takes along the nodes in it.

use eframe::egui::{self, Align2, CornerRadius, Rect, Sense, StrokeKind, Vec2, vec2};
use graph_eval::authoring::values::Note;

use super::card::DETAIL_ZOOM;
use super::text::SceneText;
use crate::command::Command;
use crate::document::Edit;
use crate::ui::context::EditorContext;
use crate::ui::{theme, widgets};
use crate::view::canvas::notes::{LEAST_SIZE, TITLE, area, holds};
use crate::view::canvas::{Canvas, NoteDrag};

const GRIP: f32 = 18.0;
/// Below this zoom its text would be specks.
const TEXT_ZOOM: f32 = 0.42;

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext, canvas: &mut Canvas) {
    for (index, note) in
        editor.scope.contents().notes().iter().enumerate().filter(|(_, note)| ui.is_rect_visible(area(note)))
    {
        let (whole, id) = (area(note), ui.id().with(("note", index)));
        let title = ui.interact(whole.with_max_y(whole.top() + TITLE), id, Sense::click_and_drag());
        let grip = ui.interact(
            Rect::from_min_max(whole.max - Vec2::splat(GRIP), whole.max),
            id.with("grip"),
            Sense::drag(),
        );
        let (title, grip) = (
            widgets::named(title, &format!("note {}", note.title)),
            grip.on_hover_cursor(egui::CursorIcon::ResizeNwSe),
        );
        paint(ui, note, editor.view.note.as_ref() == Some(&note.title), canvas.to_screen.scaling);

        let Some(pointer) = title.interact_pointer_pos().or(grip.interact_pointer_pos()) else { continue };
        if ui.input(|input| input.pointer.primary_pressed()) {
            let inside = canvas.board.cards.iter().filter(|card| holds(note, card));
            canvas.note_drag = Some(NoteDrag {
                note: note.clone(),
                pointer,
                nodes: inside.map(|card| (card.name.clone(), card.at)).collect(),
            });
            editor.view.select_note(&note.title);
        }
        if title.double_clicked() {
            editor.run(Command::Rename);
        }
        let Some(drag) = &canvas.note_drag else { continue };
        let (moved, before) = ((pointer - drag.pointer).round(), area(&drag.note));
        if title.dragged_by(egui::PointerButton::Primary) {
            let places = drag.nodes.iter().map(|(name, at)| (name.clone(), (*at + moved).into()));
            editor.edit(Edit::All(vec![
                Edit::SetNotes(vec![Note { at: (before.min + moved).into(), ..note.clone() }]),
                Edit::Place(places.collect()),
            ]));
        } else if grip.dragged_by(egui::PointerButton::Primary) {
            editor.edit(Edit::SetNotes(vec![Note {
                size: (before.size() + moved).max(LEAST_SIZE).into(),
                ..note.clone()
            }]));
        }
    }
}

fn paint(ui: &egui::Ui, note: &Note, is_selected: bool, zoom: f32) {
    let (colors, painter, whole) = (theme::colors(ui), ui.painter(), area(note));
    let tint = theme::of_note(note, colors);
    let outline = (1.0 / zoom, if is_selected { colors.accent } else { tint.gamma_multiply(0.5) });
    painter.rect(whole, 8, tint.gamma_multiply(0.13), outline, StrokeKind::Inside);
    painter.rect_filled(
        whole.with_max_y(whole.top() + TITLE),
        CornerRadius { nw: 8, ne: 8, sw: 0, se: 0 },
        tint.gamma_multiply(0.35),
    );
    let (inside, room) = (painter.with_clip_rect(whole.shrink(2.0)), whole.width() - 20.0);
    let text = SceneText { painter: &inside, zoom };
    if zoom >= DETAIL_ZOOM {
        text.paint(
            whole.min + vec2(10.0, TITLE / 2.0),
            Align2::LEFT_CENTER,
            &note.title,
            20.0,
            colors.strong,
            room,
        );
    }
    if zoom >= TEXT_ZOOM {
        let (at, wrap) = (whole.min + vec2(10.0, TITLE + 6.0), egui::text::TextWrapping::wrap_at_width(room));
        text.paint_job(at, Align2::LEFT_TOP, &note.text, (14.0, colors.text), wrap);
    }
    for reach in [8.0, 14.0] {
        painter
            .line_segment([whole.max - vec2(reach, 3.0), whole.max - vec2(3.0, reach)], (1.0, colors.faint));
    }
}
