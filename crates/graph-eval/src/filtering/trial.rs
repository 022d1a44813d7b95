//! One port's true means over some footprints, to judge its filtered values by.

use super::places::{CENTERS, FOOTPRINTS, SAMPLES, SAMPLES_A_FOOTPRINT};
use crate::Type;

/// A shift of the whole picture's tone counts so many more times than an error that comes and goes.
const SHIFT_WEIGHT: f32 = 4.0;
/// How much worse a filtered value may do by chance: against the plain one's error, and against the port's variance.
const MARGINS: [f32; 2] = [1.1, 0.002];
/// A picture of which a footprint keeps less than this share of a sample's contrast is as good as flat.
const LEAST_CONTRAST: f32 = 0.3;

pub(super) struct Trial {
    ty: Type,
    /// At the centres.
    plain: Vec<f32>,
    /// For each of the footprints, at the centres.
    truths: Vec<Vec<f32>>,
}

impl Trial {
    /// From the values at [`for_trials`](super::places::for_trials).
    pub(super) fn new(ty: Type, values: &[f32]) -> Self {
        let (values, width) = (comparable(ty, values), ty.components());
        let truth = |of_level: &[f32]| {
            let footprints = of_level.chunks(SAMPLES_A_FOOTPRINT * width);
            footprints.flat_map(|samples| component_means(samples, width)).collect()
        };
        let levels = values[SAMPLES * width..].chunks(CENTERS * SAMPLES_A_FOOTPRINT * width);
        Self { ty, plain: values[..CENTERS * width].to_vec(), truths: levels.map(truth).collect() }
    }

    /// Whether values that were filtered for one of the footprints are further from the truth than plain ones.
    pub(super) fn is_worse(&self, level: usize, filtered: &[f32]) -> bool {
        let (width, truth) = (self.ty.components(), &self.truths[level]);
        let errors =
            |values: &[f32]| Vec::from_iter(values.iter().zip(truth).map(|(value, truth)| value - truth));
        let (plain, filtered) = (errors(&self.plain), errors(&comparable(self.ty, filtered)));
        let shift = component_means(&filtered, width);
        let variance = mean_product(&self.centered(&self.plain), &self.centered(&self.plain));
        mean_product(&filtered, &filtered) + SHIFT_WEIGHT * mean_product(&shift, &shift)
            > MARGINS[0] * mean_product(&plain, &plain) + MARGINS[1] * variance
    }

    /// The narrowest of the footprints over which it is as good as flat, or else the largest float.
    pub(super) fn vanishing_footprint(&self) -> f32 {
        let plain = self.centered(&self.plain);
        let is_flat = |truth: &[f32]| {
            mean_product(&self.centered(truth), &plain) < LEAST_CONTRAST * mean_product(&plain, &plain)
        };
        let flat = FOOTPRINTS.into_iter().zip(&self.truths).take_while(|(_, truth)| is_flat(truth));
        flat.last().map_or(f32::MAX, |(footprint, _)| footprint)
    }

    fn centered(&self, values: &[f32]) -> Vec<f32> {
        let means = component_means(values, self.ty.components());
        values.iter().zip(means.iter().cycle()).map(|(value, mean)| value - mean).collect()
    }
}

/// A colour counts for as much as its alpha.
fn comparable(ty: Type, values: &[f32]) -> Vec<f32> {
    let premultiplied =
        |&[red, green, blue, alpha]: &[f32; 4]| [red * alpha, green * alpha, blue * alpha, alpha];
    if ty == Type::Color {
        values.as_chunks().0.iter().flat_map(premultiplied).collect()
    } else {
        values.to_vec()
    }
}

fn component_means(values: &[f32], width: usize) -> Vec<f32> {
    let mean = |component| {
        values.iter().skip(component).step_by(width).sum::<f32>() * width as f32 / values.len() as f32
    };
    (0..width).map(mean).collect()
}

fn mean_product(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>() / a.len() as f32
}
