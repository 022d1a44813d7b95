//! Small pictures, drawn on the CPU so that they build no pipelines, and only for what is on the screen.

use std::collections::HashMap;

use eframe::egui::{self, ColorImage, Id, TextureHandle, TextureOptions};
use graph_eval::internal::{Raster, Source, image_size};
use graph_eval::{Error, Graph};

use super::fingerprint::hash_of;
use super::grid::Band;
use super::worker::{Post, Worker};
use super::{Subject, Values};

/// In points.
const SIDE: f32 = 128.0;
const MOST_KEPT: usize = 1024;

#[derive(Clone)]
pub enum Motif {
    Node(Subject),
    /// With another seed for the whole graph.
    Reseeded(Subject, u32),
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
    motif: Motif,
    key: u64,
    place: Id,
    pixels: usize,
}

struct Done {
    key: u64,
    place: Id,
    picture: Option<(ColorImage, Vec<f32>)>,
}

pub struct Thumbnails {
    worker: Worker<Job, Done>,
    by_key: HashMap<u64, Thumbnail>,
    /// For each place on the screen, what it last showed and the frame in which that was drawn.
    places: HashMap<Id, (u64, u64)>,
    missing: Vec<Job>,
    asked: Vec<u64>,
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
    pub fn get(&mut self, place: Id, motif: &Motif) -> Option<&Thumbnail> {
        let key = match motif {
            Motif::Node(subject) => subject.key,
            Motif::Reseeded(subject, seed) => hash_of((subject.key, seed)),
            Motif::Example(name) => hash_of(name),
        };
        let shown = self.places.entry(place).or_insert((key, 0));
        match self.by_key.contains_key(&key) {
            true => shown.0 = key,
            false => self.missing.push(Job { motif: motif.clone(), key, place, pixels: self.pixels }),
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
        let keys: Vec<u64> = missing.iter().map(|job| job.key).collect();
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

fn draw(last: &mut Option<u64>, job: Job, post: &Post<Job, Done>) {
    // A picture is asked for again in any frame that passes while it is being drawn.
    if last.replace(job.key) != Some(job.key) {
        let values = evaluate(&job.motif, job.pixels).ok();
        let picture =
            values.map(|values| (values.image(), values.numbers[..values.ty.components()].to_vec()));
        post.send(Done { key: job.key, place: job.place, picture });
    }
}

fn evaluate(motif: &Motif, pixels: usize) -> Result<Values, Error> {
    match motif {
        Motif::Node(subject) => {
            subject.hosted().and_then(|(graph, source)| middle_square(graph, source, pixels))
        }
        Motif::Reseeded(subject, seed) => {
            let (graph, source) = subject.hosted()?;
            let mut graph = graph.clone();
            graph.set_seed(*seed).and_then(|()| middle_square(&graph, source, pixels))
        }
        Motif::Example(name) => {
            Graph::example(name).and_then(|graph| middle_square(&graph, graph.all_outputs()?[0], pixels))
        }
    }
}

fn middle_square(graph: &Graph, source: Source, pixels: usize) -> Result<Values, Error> {
    let space = graph.checked().space_of(source);
    let [width, height] = image_size(graph.size(), space);
    let program = graph.compile_source(source, Raster::from(graph.size()).at_most(pixels as u32))?;
    let [columns, rows] = [width, height].map(|side| -> Vec<f32> {
        let margin = (side as f32 / width.min(height) as f32 - 1.0) / 2.0;
        (0..pixels).map(|pixel| margin + (pixel as f32 + 0.5) / pixels as f32).collect()
    });
    let band = Band { columns: &columns, rows: &rows, z: 0.0, time: 0.0 };
    let numbers = band.evaluate(space, &program, None)?;
    Ok(Values { ty: program.value_type(), size: [pixels; 2], numbers })
}
