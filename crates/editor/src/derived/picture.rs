//! Numbers to colours on the screen, by the code that writes files.

use eframe::egui::{Color32, ColorImage, Rect};
use graph_eval::Type;
use graph_eval::authoring::draw::{CLIP_MARGIN, eight_bit_levels};

pub const BINS: usize = 64;
const ABOVE_ONE: Color32 = Color32::from_rgb(0xff, 0x40, 0x30);
const BELOW_ZERO: Color32 = Color32::from_rgb(0x30, 0x70, 0xff);

/// Samples, row by row.
#[derive(Clone)]
pub struct Values {
    pub ty: Type,
    pub size: [usize; 2],
    pub numbers: Vec<f32>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Filter {
    /// One component alone, in grey.
    pub channel: Option<usize>,
    pub marks_clipping: bool,
}

/// What there is to know of a flat picture, beside how it looks.
pub struct Picture {
    pub values: Values,
    /// The part of the graph's space that it covers.
    pub window: Rect,
    /// Of the levels in the file, for each shown component.
    pub histograms: Vec<[u32; BINS]>,
    /// The share of pixels with a shown component outside 0..1.
    pub clipped: f32,
}

impl Values {
    pub fn pixels(&self) -> impl Iterator<Item = &[f32]> {
        self.numbers.chunks_exact(self.ty.components())
    }

    /// As an 8-bit file has them. Components that the type lacks are 0.
    pub fn levels(&self) -> Vec<[u8; 4]> {
        eight_bit_levels(self.ty, &self.numbers)
    }

    pub fn image(&self) -> ColorImage {
        ColorImage::new(
            self.size,
            self.levels().into_iter().map(|levels| color_of(self.ty, levels)).collect(),
        )
    }
}

fn color_of(ty: Type, [r, g, b, alpha]: [u8; 4]) -> Color32 {
    match ty {
        Type::Float => Color32::from_gray(r),
        Type::Color => Color32::from_rgba_unmultiplied(r, g, b, alpha),
        // A fourth channel of data is not transparency.
        _ => Color32::from_rgb(r, g, b),
    }
}

impl Picture {
    pub fn develop(values: Values, window: Rect, filter: Filter) -> (Self, ColorImage) {
        let channel = filter.channel.filter(|&channel| channel < values.ty.components());
        let shown = channel.map_or(0..values.ty.components(), |channel| channel..channel + 1);
        let (mut histograms, mut clipped) = (vec![[0; BINS]; shown.len().min(3)], 0);
        let colors = values.levels().into_iter().zip(values.pixels()).map(|(levels, numbers)| {
            for (histogram, &level) in histograms.iter_mut().zip(&levels[shown.clone()]) {
                histogram[usize::from(level) * BINS / 256] += 1;
            }
            let outside = numbers[shown.clone()]
                .iter()
                .find(|number| !(-CLIP_MARGIN..=1.0 + CLIP_MARGIN).contains(number));
            clipped += u32::from(outside.is_some());
            match (outside.filter(|_| filter.marks_clipping), channel) {
                (Some(..0.0), _) => BELOW_ZERO,
                (Some(_), _) => ABOVE_ONE,
                (None, Some(channel)) => Color32::from_gray(levels[channel]),
                (None, None) => color_of(values.ty, levels),
            }
        });
        let image = ColorImage::new(values.size, colors.collect());
        (Self { clipped: clipped as f32 / image.pixels.len() as f32, values, window, histograms }, image)
    }
}
