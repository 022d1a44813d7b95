use eframe::wgpu;
use graph_eval::Type;

use super::order::{Order, Traits};
use super::{Framing, SourceKey};

/// A source's values at some samples, in a texture of floats.
pub struct Picture {
    pub values: wgpu::Texture,
    pub source: SourceKey,
    pub framing: Framing,
    pub ty: Type,
    pub is_animated: bool,
    /// A finer one is on its way.
    pub is_coarse: bool,
}

impl Picture {
    pub(super) fn new(
        order: &Order,
        Traits { ty, is_animated, .. }: Traits,
        values: wgpu::Texture,
        is_coarse: bool,
    ) -> Self {
        Self { values, source: order.source.key(), framing: order.framing, ty, is_animated, is_coarse }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.values.width() as usize, self.values.height() as usize]
    }

    /// Its type as `effect.wgsl` counts them.
    pub(in crate::derived) fn type_code(&self) -> f32 {
        if self.ty == Type::Color { 5.0 } else { self.ty.components() as f32 }
    }
}
