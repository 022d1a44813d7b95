//! The preview, which is drawn on a thread of its own. The last picture stays up meanwhile.

use std::sync::Arc;

use eframe::egui::{self, ColorImage, Rect, TextureHandle, TextureOptions};
use eframe::wgpu;
use graph_eval::authoring::draw::Subject;

use super::material::Orbit;
use super::renderer::Renderer;
use super::worker::Worker;
use super::{Filter, Picture};

/// Everything that a picture depends on.
#[derive(Clone, PartialEq)]
pub struct Shot {
    pub subject: Subject,
    pub look: Look,
    pub pixels: [usize; 2],
    pub z: f32,
    pub time: f32,
}

#[derive(Clone, PartialEq)]
pub enum Look {
    /// Past the picture's edges, copies of it lie side by side.
    Flat { window: Rect, filter: Filter },
    /// The maps are colour, height, normal and roughness.
    Solid { maps: Box<[Option<Subject>; 4]>, orbit: Orbit },
}

/// What there is to know about the last shot.
#[derive(Clone, Default)]
pub struct Drawn {
    pub image: Option<Arc<ColorImage>>,
    /// `None` for the 3D view.
    pub picture: Option<Arc<Picture>>,
    pub failure: Option<String>,
    pub is_animated: bool,
    /// What it is a picture of.
    pub shot: Option<Shot>,
    /// A finer pass is on its way.
    pub is_coarse: bool,
    pub device: Option<wgpu::Device>,
    pub device_name: String,
    pub pipelines_built: usize,
}

pub struct Preview {
    worker: Worker<Shot, Drawn>,
    requested: Option<Shot>,
    pub drawn: Drawn,
    pub texture: Option<TextureHandle>,
}

impl Preview {
    pub fn new(context: &egui::Context) -> Self {
        Self {
            worker: Worker::spawn(context, Renderer::run),
            requested: None,
            drawn: Drawn::default(),
            texture: None,
        }
    }

    pub fn collect(&mut self, context: &egui::Context) {
        if let Some(drawn) = self.worker.results().last() {
            self.texture = drawn
                .image
                .clone()
                .map(|image| context.load_texture("preview", image, TextureOptions::LINEAR));
            self.drawn = drawn;
        }
    }

    pub fn want(&mut self, shot: Shot) {
        if self.requested.as_ref() != Some(&shot) {
            self.worker.ask([shot.clone()]);
            self.requested = Some(shot);
        }
    }

    /// Whether what is up is the finest picture of what is wanted.
    pub fn is_final(&self) -> bool {
        self.drawn.shot == self.requested && !self.drawn.is_coarse
    }

    /// The share that is done of a bake which is taking a while.
    pub fn progress(&self) -> Option<f32> {
        self.worker.progress()
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
