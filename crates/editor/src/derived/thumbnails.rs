//! Small pictures, drawn on the CPU so that they build no pipelines, and only for what is on the screen.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{self, ColorImage, Id, TextureHandle, TextureOptions};
use graph_eval::authoring::Scope;
use graph_eval::authoring::draw::{PictureKey, Subject};
use graph_eval::authoring::kinds::Role;
use graph_eval::{Error, Graph};

use super::Values;
use super::grid::Band;
use super::worker::{Outbox, Worker};

/// In points.
const SIDE: f32 = 128.0;
const MOST_KEPT: usize = 1024;

/// What a thumbnail shows.
#[derive(Clone)]
pub enum ThumbnailSource {
    Node(Subject),
    /// With another seed for the whole graph.
    Reseeded(Subject, u32),
    Example(&'static str),
}

/// Equal for equal thumbnails.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Node(PictureKey),
    Reseeded(PictureKey, u32),
    Example(&'static str),
}

pub struct Thumbnail {
    /// `None` if a problem stands in the way.
    pub texture: Option<TextureHandle>,
    /// The first pixel, which says all about a value that is the same everywhere.
    pub value: Vec<f32>,
    last_shown: u64,
}

struct Job {
    source: ThumbnailSource,
    key: Key,
    place: Id,
    pixels: usize,
}

struct Done {
    key: Key,
    place: Id,
    picture: Option<(ColorImage, Vec<f32>)>,
}

pub struct Thumbnails {
    worker: Worker<Job, Done>,
    by_key: HashMap<Key, Thumbnail>,
    /// For each place on the screen, what it last showed and the frame in which that was drawn.
    places: HashMap<Id, (Key, u64)>,
    missing: Vec<Job>,
    asked: Vec<Key>,
    frame: u64,
    pixels: usize,
    pub drawn_count: usize,
}

impl Thumbnails {
    pub fn new(context: &egui::Context) -> Self {
        let (by_key, places, missing, asked) = Default::default();
        Self {
            worker: Worker::spawn(context, draw),
            by_key,
            places,
            missing,
            asked,
            frame: 0,
            pixels: 0,
            drawn_count: 0,
        }
    }

    pub fn collect(&mut self, context: &egui::Context) {
        self.frame += 1;
        self.pixels = (SIDE * context.pixels_per_point().min(2.0)) as usize;
        for Done { key, place, picture } in self.worker.results() {
            let (image, value) = picture.unzip();
            let texture = image.map(|image| context.load_texture("thumbnail", image, TextureOptions::LINEAR));
            self.by_key
                .insert(key, Thumbnail { texture, value: value.unwrap_or_default(), last_shown: self.frame });
            self.places.insert(place, (key, self.frame));
            self.drawn_count += 1;
        }
    }

    /// The picture for a place on the screen or, until that is drawn, the last one shown there.
    pub fn get(&mut self, place: Id, source: &ThumbnailSource) -> Option<&Thumbnail> {
        let key = match source {
            ThumbnailSource::Node(subject) => Key::Node(subject.key()),
            ThumbnailSource::Reseeded(subject, seed) => Key::Reseeded(subject.key(), *seed),
            ThumbnailSource::Example(name) => Key::Example(name),
        };
        let shown = self.places.entry(place).or_insert((key, 0));
        match self.by_key.contains_key(&key) {
            true => shown.0 = key,
            false => self.missing.push(Job { source: source.clone(), key, place, pixels: self.pixels }),
        }
        let thumbnail = self.by_key.get_mut(&shown.0)?;
        thumbnail.last_shown = self.frame;
        Some(thumbnail)
    }

    /// Starts on what this frame lacked, and gives up on what it no longer shows.
    pub fn end_frame(&mut self) {
        let mut missing = std::mem::take(&mut self.missing);
        // The longest wait goes first, or a drag would keep redrawing one node.
        missing.sort_by_key(|job| self.places[&job.place].1);
        let keys: Vec<Key> = missing.iter().map(|job| job.key).collect();
        if keys != self.asked {
            self.worker.ask(missing);
            self.asked = keys;
        }
        if self.by_key.len() > MOST_KEPT {
            let mut ages: Vec<u64> = self.by_key.values().map(|thumbnail| thumbnail.last_shown).collect();
            let oldest_kept = *ages.select_nth_unstable(MOST_KEPT / 4).1;
            self.by_key.retain(|_, thumbnail| thumbnail.last_shown >= oldest_kept);
            self.places.retain(|_, (key, _)| self.by_key.contains_key(key));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}

fn draw(last: &mut Option<Key>, job: Job, outbox: &Outbox<Job, Done>) {
    // A picture is asked for again in any frame that passes while it is being drawn.
    if last.replace(job.key) != Some(job.key) {
        let values = evaluate(&job.source, job.pixels).ok();
        let picture =
            values.map(|values| (values.image(), values.numbers[..values.ty.components()].to_vec()));
        outbox.send(Done { key: job.key, place: job.place, picture });
    }
}

fn evaluate(source: &ThumbnailSource, pixels: usize) -> Result<Values, Error> {
    match source {
        ThumbnailSource::Node(subject) => middle_square(subject, pixels),
        ThumbnailSource::Reseeded(subject, seed) => middle_square(&subject.with_seed(*seed)?, pixels),
        ThumbnailSource::Example(name) => {
            let scope = Scope::root(&Arc::new(Graph::example(name)?));
            let output = scope.contents().nodes_with(Role::Output).next();
            let output = output.ok_or_else(|| Error::Request(format!("{name} has no Output node")))?;
            middle_square(&scope.subject(output.first_port().id()), pixels)
        }
    }
}

fn middle_square(subject: &Subject, pixels: usize) -> Result<Values, Error> {
    let program = subject.draft().compile(pixels as u32)?;
    let [columns, rows] = subject.span().map(|side| -> Vec<f32> {
        let margin = (side - 1.0) / 2.0;
        (0..pixels).map(|pixel| margin + (pixel as f32 + 0.5) / pixels as f32).collect()
    });
    let band = Band { columns: &columns, rows: &rows, z: 0.0, time: 0.0 };
    let numbers = band.evaluate(subject.space(), &program, None)?;
    Ok(Values { ty: program.value_type(), size: [pixels; 2], numbers })
}
