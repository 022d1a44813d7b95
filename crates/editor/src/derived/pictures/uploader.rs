//! Puts what the evaluator makes on the window's device.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use eframe::wgpu::{self, TextureUsages};
use graph_eval::authoring::draw::{Gpu, PageBuffers, TextureProgram};

use super::Measures;
use super::order::{KEPT_PAGES, Outcome, SentPages, Traits};
use crate::derived::Graphics;

pub enum Delivery {
    /// One pass, drawn by the CPU.
    Values {
        traits: Traits,
        values: wgpu::Texture,
        measures: Arc<Measures>,
        is_coarse: bool,
    },
    Drawable(Drawable),
    Failure(String),
}

/// All that the GPU needs to draw a source. Unless it reads bakes, that is at any time and in any window.
#[derive(Clone)]
pub struct Drawable {
    pub traits: Traits,
    pub program: TextureProgram,
}

pub struct Uploader {
    pub graphics: Graphics,
    gpu: Gpu,
    /// By their ids, the newest first.
    pages: VecDeque<(u64, PageBuffers)>,
    pipelines_built: Arc<AtomicU32>,
}

impl Uploader {
    pub fn new(graphics: &Graphics, pipelines_built: Arc<AtomicU32>) -> Self {
        let (graphics, window) = (graphics.clone(), &graphics.window);
        let gpu = Gpu::on(window.device.clone(), window.queue.clone(), &window.adapter.get_info());
        Self { graphics, gpu, pages: VecDeque::new(), pipelines_built }
    }

    pub fn has_pipeline(&self, text: &str) -> bool {
        self.gpu.has_pipeline(text)
    }

    /// It must be shown every outcome as that comes, wanted or not, since later ones count on its pages.
    pub fn pages_of(&mut self, outcome: &mut Outcome) -> Option<PageBuffers> {
        let Outcome::Shader { pages: Some(SentPages { id, table, pixels }), .. } = outcome else {
            return None;
        };
        if !table.is_empty() {
            self.pages.push_front((
                *id,
                self.gpu.load_pages(&(std::mem::take(table), std::mem::take(pixels))).ok()?,
            ));
            self.pages.truncate(KEPT_PAGES);
        }
        self.pages.iter().find(|(known, _)| known == id).map(|(_, buffers)| buffers.clone())
    }

    /// `None` for a shader that the GPU refuses.
    pub fn deliver(&mut self, outcome: Outcome, buffers: Option<PageBuffers>) -> Option<Delivery> {
        Some(match outcome {
            Outcome::Values { traits, size, values, is_coarse } => {
                let measures = Arc::new(Measures::of_grid(traits.ty, &values, size));
                Delivery::Values { traits, values: self.upload(size, &values), measures, is_coarse }
            }
            Outcome::Shader { pages: Some(_), .. } if buffers.is_none() => return None,
            Outcome::Shader { traits, text, numbers, .. } => {
                let program = self.gpu.load(text, &numbers, buffers);
                self.pipelines_built.store(self.gpu.pipelines_built() as u32, Ordering::Relaxed);
                Delivery::Drawable(Drawable { traits, program: program.ok()? })
            }
            Outcome::Failure(reason) => Delivery::Failure(reason),
        })
    }

    fn upload(&self, size: [usize; 2], values: &[[f32; 4]]) -> wgpu::Texture {
        let usage = TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
        let texture = self.graphics.texture(size, TextureProgram::FORMAT, usage);
        let bytes_per_row = Some((size[0] * size_of::<[f32; 4]>()) as u32);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        let bytes = bytemuck::cast_slice(values);
        self.graphics.window.queue.write_texture(texture.as_image_copy(), bytes, layout, texture.size());
        texture
    }
}
