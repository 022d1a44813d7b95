//! The mean of some samples, for supersampling and for mipmaps. Values are linear throughout.

use crate::Type;
use crate::node_api::Signal;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Averaging {
    /// Of this many components, each on its own.
    Plain(usize),
    /// A colour counts for as much as it covers, so hidden colours leave no fringe.
    Coverage,
    /// A unit vector centred on 0.5.
    Normal,
}

impl Averaging {
    pub(super) fn new(signal: Signal, is_opaque: bool) -> Self {
        match signal.ty {
            Type::Color if !is_opaque => Self::Coverage,
            _ if signal.normal_map.is_some() => Self::Normal,
            ty => Self::Plain(ty.components()),
        }
    }

    /// How many terms stand for a pixel.
    pub(super) fn width(self) -> usize {
        match self {
            Self::Plain(components) => components,
            Self::Coverage => 8,
            Self::Normal => 3,
        }
    }

    /// Terms that can be averaged one by one. They are doubles, so that equal values keep their exact mean.
    pub(super) fn terms(self, values: &[f32]) -> Vec<f64> {
        if self != Self::Coverage {
            return values.iter().map(|&value| value.into()).collect();
        }
        let terms = values.as_chunks().0.iter().map(|pixel: &[f32; 4]| {
            let [red, green, blue, alpha] = pixel.map(f64::from);
            let cover = alpha.clamp(0.0, 1.0);
            [red, green, blue, alpha, red * cover, green * cover, blue * cover, cover]
        });
        terms.collect::<Vec<_>>().into_flattened()
    }

    /// The values that averaged terms stand for.
    pub(super) fn values(self, means: &[f64]) -> Vec<f32> {
        match self {
            Self::Plain(_) => means.iter().map(|&mean| mean as f32).collect(),
            Self::Coverage => means.as_chunks().0.iter().flat_map(straight_color).collect(),
            Self::Normal => means.as_chunks().0.iter().flat_map(unit_normal).collect(),
        }
    }
}

fn straight_color(&[red, green, blue, alpha, ref covered @ .., cover]: &[f64; 8]) -> [f32; 4] {
    let [red, green, blue] = if cover > 0.0 { covered.map(|term| term / cover) } else { [red, green, blue] };
    [red, green, blue, alpha].map(|component| component as f32)
}

fn unit_normal(mean: &[f64; 3]) -> [f32; 3] {
    let vector = mean.map(|component| component - 0.5);
    let length = vector.iter().map(|component| component * component).sum::<f64>().sqrt();
    if length > 0.0 {
        vector.map(|component| (component / length * 0.5 + 0.5) as f32)
    } else {
        [0.5, 0.5, 1.0]
    }
}
