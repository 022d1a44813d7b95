//! What is read back of a picture: a sample for the histogram, and the value under the pointer.

use std::sync::Arc;

use eframe::wgpu::{BindingResource, TextureFormat, TextureUsages};

use super::Picture;
use super::measures::MEASURED_SIDE;
use crate::derived::Same;
use crate::derived::graphics::{Effect, Graphics, Reading, view_of};

const BITS: TextureFormat = TextureFormat::Rgba32Uint;

pub struct Gauge {
    graphics: Graphics,
    sample: Effect,
    /// The picture and the pixel that were last asked for.
    probed: Option<(Same<Picture>, [u32; 2])>,
    probe: Option<Reading>,
    value: Option<[f32; 4]>,
}

impl Gauge {
    pub fn new(graphics: &Graphics) -> Self {
        let sample = Effect::new(graphics, include_str!("sample.wgsl"), &[BITS]);
        Self { graphics: graphics.clone(), sample, probed: None, probe: None, value: None }
    }

    pub fn sample(&self, picture: &Picture) -> Reading {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let samples = self.graphics.texture(picture.size().map(|side| side.min(MEASURED_SIDE)), BITS, usage);
        let values = view_of(&picture.values);
        self.graphics.submit(|encoder| {
            self.sample.run(encoder, &[], vec![BindingResource::TextureView(&values)], &[view_of(&samples)]);
        });
        Reading::of_whole(&self.graphics, &samples)
    }

    pub fn begin_frame(&mut self) {
        match self.probe.as_ref().map(Reading::pixels) {
            Some(Some(pixels)) => (self.value, self.probe) = (pixels.first().copied(), None),
            Some(None) => self.graphics.keep_awake(),
            None => {}
        }
    }

    /// It is a frame or two behind the pointer.
    pub fn value_at(&mut self, picture: &Arc<Picture>, pixel: [u32; 2]) -> Option<[f32; 4]> {
        let wanted = Some((Same(Arc::clone(picture)), pixel));
        if self.probe.is_none() && self.probed != wanted {
            (self.probe, self.probed) =
                (Some(Reading::start(&self.graphics, &picture.values, pixel, [1; 2])), wanted);
            self.graphics.keep_awake();
        }
        self.value
    }

    pub fn is_busy(&self) -> bool {
        self.probe.is_some()
    }
}
