//! Values to colours on the screen.

use eframe::egui::Rangef;
use eframe::wgpu::BindingResource;
use graph_eval::Type;

use super::{Measures, Picture};
use crate::derived::graphics::{Effect, Graphics, ScreenTexture, view_of};

/// A picture is signed if its lowest value lies this share of its highest below 0. Less is only a little clipping.
const SIGNED_SHARE: f32 = 0.1;
/// One whose highest value lies outside this range would be nearly all black or all white.
const VISIBLE: Rangef = Rangef { min: 0.12, max: 2.5 };

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Filter {
    /// One component alone, in grey.
    pub channel: Option<usize>,
    pub marks_clipping: bool,
    pub fit: Fit,
}

/// How values become levels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fit {
    /// As a file has them.
    #[default]
    None,
    /// This range runs from black to white.
    Stretch(Rangef),
    /// One number is blue below 0 and orange above, and a vector is grey at 0.
    Signed(Rangef),
}

impl Fit {
    /// The one that shows all of a picture's values.
    pub fn of(measures: &Measures, channel: Option<usize>) -> Self {
        match measures.range(channel) {
            range if range.span() <= 0.0 => Self::None,
            range if range.min < 0.0 && -range.min > SIGNED_SHARE * range.max => Self::Signed(range),
            range => Self::Stretch(range),
        }
    }

    /// Whether a picture says little without one. A colour is meant to look as it does.
    pub fn is_needed(ty: Type, measures: &Measures, channel: Option<usize>) -> bool {
        match Self::of(measures, channel) {
            _ if ty == Type::Color => false,
            Self::None => false,
            Self::Stretch(range) => !VISIBLE.contains(range.max),
            Self::Signed(_) => true,
        }
    }
}

pub struct Display {
    graphics: Graphics,
    effect: Effect,
}

impl Display {
    pub fn new(graphics: &Graphics) -> Self {
        let effect = Effect::new(graphics, include_str!("display.wgsl"), &[ScreenTexture::FORMAT]);
        Self { graphics: graphics.clone(), effect }
    }

    pub fn develop(&self, picture: &Picture, filter: Filter) -> ScreenTexture {
        let channel = filter.channel.filter(|&channel| channel < picture.ty.components());
        let (fit, range) = match filter.fit {
            Fit::None => (0.0, Rangef::new(0.0, 1.0)),
            Fit::Stretch(range) => (1.0, range),
            Fit::Signed(range) => (2.0, range),
        };
        let (channel, marks) =
            (channel.map_or(-1.0, |channel| channel as f32), f32::from(filter.marks_clipping));
        let margin = graph_eval::authoring::draw::CLIP_MARGIN;
        let settings = [picture.type_code(), channel, marks, margin, fit, range.min, range.max, 0.0];
        let (values, screen) = (view_of(&picture.values), ScreenTexture::new(&self.graphics, picture.size()));
        self.graphics.submit(|encoder| {
            self.effect.run(
                encoder,
                &settings,
                vec![BindingResource::TextureView(&values)],
                &[view_of(&screen.texture)],
            );
        });
        screen
    }
}
