//! Small pictures, drawn only for what is on the screen, and kept by what they show.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{self, Id};

use super::pictures::SourceKey;
use super::{Background, Filter, Fit, Framing, Graphics, Layout, Pictures, ScreenTexture, Source};

/// Along the longer side, in points.
const SIDE: f32 = 128.0;
const MOST_KEPT: usize = 1024;
/// How often a thumbnail that moves is drawn, by a GPU and by the CPU.
const FRAMES_A_SECOND: [f32; 2] = [30.0, 10.0];
/// Effects have got going by then.
const STILL_TIME: f32 = 1.0;

pub struct Thumbnail {
    /// `None` if a problem stands in the way.
    pub texture: Option<Arc<ScreenTexture>>,
    /// The first pixel, which says all about a value that is the same everywhere.
    pub value: Vec<f32>,
    is_animated: bool,
    last_shown: u64,
}

impl Thumbnail {
    /// Its texture, with that one's shape.
    pub fn sized(&self) -> Option<(egui::TextureId, egui::Vec2)> {
        self.texture.as_ref().map(|texture| (texture.id, texture.size()))
    }
}

pub struct Thumbnails {
    pictures: Pictures,
    by_key: HashMap<SourceKey, Thumbnail>,
    /// What each place on the screen last showed.
    places: HashMap<Id, SourceKey>,
    graphics: Graphics,
    context: egui::Context,
    frame: u64,
    pixels: usize,
    /// In this frame, and in the last.
    shows_animation: [bool; 2],
    pub drawn_count: usize,
}

impl Thumbnails {
    pub fn new(background: &Background, graphics: &Graphics) -> Self {
        Self {
            pictures: Pictures::small(background, graphics),
            by_key: HashMap::new(),
            places: HashMap::new(),
            graphics: graphics.clone(),
            context: background.context.clone(),
            frame: 0,
            pixels: 0,
            shows_animation: [false; 2],
            drawn_count: 0,
        }
    }

    pub(super) fn begin_frame(&mut self) {
        self.frame += 1;
        self.pixels = (SIDE * self.context.pixels_per_point().min(2.0)) as usize;
        self.pictures.begin_frame();
    }

    /// One that stands still, as in a list.
    pub fn still(&mut self, place: Id, source: &Source) -> Option<&Thumbnail> {
        self.get(place, source, None)
    }

    /// The picture for a place on the screen or, until that is drawn, the last one shown there.
    pub fn get(&mut self, place: Id, source: &Source, clock: Option<f32>) -> Option<&Thumbnail> {
        let rate = FRAMES_A_SECOND[usize::from(!self.graphics.evaluates())];
        let (key, time) = (source.key(), clock.map_or(STILL_TIME, |time| (time * rate).floor() / rate));
        let known = self.by_key.get(&key);
        let is_moving = clock.is_some() && known.is_some_and(|known| known.is_animated);
        if is_moving || known.is_none() {
            self.draw(place, source, time);
        }
        self.shows_animation[0] |= is_moving;
        let shown = self.places.entry(place).or_insert(key);
        if *shown != key && self.by_key.contains_key(&key) {
            *shown = key;
        }
        let thumbnail = self.by_key.get_mut(shown)?;
        thumbnail.last_shown = self.frame;
        Some(thumbnail)
    }

    /// Keeps what has come for a place, which during a drag is of an earlier source, and asks for what is wanted now.
    fn draw(&mut self, place: Id, source: &Source, time: f32) {
        if let Some((key, thumbnail)) = self.develop(place) {
            self.by_key.insert(key, thumbnail);
            self.places.insert(place, key);
            self.drawn_count += 1;
        }
        let framing = Framing { layout: Layout::Whole(self.pixels), z: 0.0, time };
        let slot = self.pictures.want(place, source, framing);
        if slot.is_final() && slot.failure().is_some() {
            let blank =
                Thumbnail { texture: None, value: Vec::new(), is_animated: false, last_shown: self.frame };
            self.by_key.insert(source.key(), blank);
        }
    }

    fn develop(&mut self, place: Id) -> Option<(SourceKey, Thumbnail)> {
        let slot =
            self.pictures.slot(place).filter(|slot| slot.screen.is_none() && !slot.is_being_measured())?;
        let (picture, measures) = (slot.picture.clone()?, slot.measures.clone()?);
        let fit =
            if Fit::is_needed(picture.ty, &measures, None) { Fit::of(&measures, None) } else { Fit::None };
        let texture = self.pictures.display(place, Filter { fit, ..Filter::default() }).cloned();
        let is_animated = picture.is_animated;
        Some((
            picture.source,
            Thumbnail { texture, value: measures.first.clone(), is_animated, last_shown: self.frame },
        ))
    }

    pub(super) fn end_frame(&mut self) {
        self.pictures.forget_idle();
        self.pictures.end_frame();
        self.shows_animation = [false, self.shows_animation[0]];
        if self.by_key.len() > MOST_KEPT {
            let mut ages: Vec<u64> = self.by_key.values().map(|thumbnail| thumbnail.last_shown).collect();
            let oldest_kept = *ages.select_nth_unstable(MOST_KEPT / 4).1;
            self.by_key.retain(|_, thumbnail| thumbnail.last_shown >= oldest_kept);
            self.places.retain(|_, key| self.by_key.contains_key(key));
        }
    }

    pub(super) fn shows_animation(&self) -> bool {
        self.shows_animation[1]
    }

    pub fn pipelines_built(&self) -> u32 {
        self.pictures.pipelines_built()
    }

    pub fn is_busy(&self) -> bool {
        self.pictures.is_busy()
    }
}
