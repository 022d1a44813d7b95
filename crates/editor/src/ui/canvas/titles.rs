//! Titles for when the canvas is too far away to read. They are painted over it, at a size of their own.

use eframe::egui::epaint::text::{LayoutJob, TextWrapping};
use eframe::egui::{Color32, FontId, Painter, Rect, vec2};
use graph_eval::authoring::values::Note;

use super::card::DETAIL_ZOOM;
use crate::ui::theme::{self, Colors};
use crate::view::canvas::card::{Card, Face};
use crate::view::canvas::{Canvas, notes};

/// A narrower card could hold no word.
const LEAST_CARD: f32 = 19.0;
/// The most that a title is wider than its card, if no other card is in the way.
const OVERREACH: f32 = 44.0;
/// Two titles are side by side if one is less than this far below the other.
const LINE: f32 = 14.0;

pub fn paint(overlay: &Painter, canvas: &Canvas, all_notes: &[Note], colors: &Colors) {
    if canvas.to_screen.scaling >= DETAIL_ZOOM {
        return;
    }
    let cards = canvas
        .board
        .cards
        .iter()
        .filter(|card| card.face != Face::Knot)
        .map(|card| (card, canvas.to_screen * card.painted_area()));
    let mut cards = Vec::from_iter(
        cards.filter(|(_, area)| area.width() >= LEAST_CARD && overlay.clip_rect().intersects(*area)),
    );
    cards.sort_by(|a, b| a.1.top().total_cmp(&b.1.top()));
    for (index, &(card, area)) in cards.iter().enumerate() {
        let is_level = |(_, other): &&(&Card, Rect)| (other.top() - area.top()).abs() < LINE;
        let beside = cards[..index]
            .iter()
            .rev()
            .take_while(is_level)
            .chain(cards[index + 1..].iter().take_while(is_level));
        let pitch = beside
            .map(|(_, other)| (other.left() - area.left()).abs())
            .fold(area.width() + OVERREACH, f32::min);
        paint_card_title(overlay, card, area, (pitch - 1.0).max(area.width()));
    }
    for note in all_notes {
        let area = canvas.to_screen * notes::area(note);
        let mut job =
            LayoutJob::simple_singleline(note.title.clone(), FontId::proportional(13.0), colors.strong);
        job.wrap = TextWrapping::truncate_at_width(area.width() + OVERREACH);
        let (galley, bar) = (overlay.layout_job(job), notes::TITLE * canvas.to_screen.scaling);
        // It grows upwards, away from the frame's cards.
        let plate = area
            .with_max_y(area.top() + bar)
            .with_min_y(area.top() + bar.min(galley.size().y + 1.0) - galley.size().y - 1.0);
        let plate = plate.with_max_x(plate.right().max(plate.left() + galley.size().x + 8.0));
        overlay.rect_filled(plate, 3, colors.canvas.lerp_to_gamma(theme::of_note(note, colors), 0.6));
        overlay.galley(plate.min + vec2(4.0, 0.0), galley, colors.strong);
    }
}

fn paint_card_title(overlay: &Painter, card: &Card, area: Rect, room: f32) {
    let (title, font) =
        (card.title.replace('_', " "), FontId::proportional(if area.width() < 44.0 { 10.0 } else { 12.0 }));
    let mut job = LayoutJob::simple(title, font, Color32::WHITE, room - 2.0);
    // One word is cut short, and never broken.
    let most_rows = if job.text.contains(' ') && area.height() > 2.0 * LINE { 2 } else { 1 };
    (job.wrap.max_rows, job.halign) = (most_rows, eframe::egui::Align::Center);
    let galley = overlay.layout_job(job);
    let header = area.width() / 4.0;
    let size = vec2((galley.size().x + 3.0).max(area.width()), (galley.size().y + 1.0).max(header));

    let plate = Rect::from_min_size(area.center_top() + vec2(-size.x / 2.0, (header - size.y) / 2.0), size);
    overlay.rect_filled(plate, 2, theme::of_card(card));
    overlay.galley(plate.center() - vec2(0.0, galley.size().y / 2.0), galley, Color32::WHITE);
}
