use std::sync::PoisonError;

use eframe::egui::{TextureId, Vec2, vec2};
use eframe::wgpu::{self, TextureUsages};

use super::{Graphics, view_of};

/// A texture that shaders draw into and egui shows. It holds sRGB levels, multiplied by alpha.
pub struct ScreenTexture {
    graphics: Graphics,
    pub texture: wgpu::Texture,
    pub id: TextureId,
}

impl ScreenTexture {
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    pub fn new(graphics: &Graphics, size: [usize; 2]) -> Self {
        let texture =
            graphics.texture(size, Self::FORMAT, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC);
        let mut renderer = graphics.window.renderer.write();
        let id =
            renderer.register_native_texture(graphics.device(), &view_of(&texture), wgpu::FilterMode::Linear);
        Self { graphics: graphics.clone(), texture, id }
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        vec2(self.texture.width() as f32, self.texture.height() as f32)
    }
}

impl Drop for ScreenTexture {
    fn drop(&mut self) {
        self.graphics.shared.unused.lock().unwrap_or_else(PoisonError::into_inner).push(self.id);
    }
}
