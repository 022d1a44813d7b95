//! What a material's settings depend on, and only its pixels can tell.

use crate::Error;
use crate::texture::{CLIP_MARGIN, Progress, Stills};

/// Brighter light than this is clipped, as it is in the editor's 3D view.
const MOST_STRENGTH: f32 = 60_000.0;
/// An opacity that is this near to 0 or 1 loses little by being rounded to it.
const NEARLY: f32 = 0.05;
/// A cut-out has at least this many clear pixels for each one on its soft edges, and as many solid ones.
const AREA_PER_EDGE: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Survey {
    pub(super) transparency: Transparency,
    /// The emission's texture is divided by this, and the material multiplies by it.
    pub(super) emission_strength: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Transparency {
    Opaque,
    /// It is solid or clear, but for its edges. Engines draw that with shadows, and without sorting.
    Cutout,
    Blended,
}

impl Survey {
    /// Textures that are packed by this keep their alpha and their light as they are.
    pub(super) const UNCHANGED: Self = Self { transparency: Transparency::Blended, emission_strength: 1.0 };
}

/// `opacity` has that as its one output.
pub(super) fn transparency(opacity: &Stills, progress: Progress) -> Result<Transparency, Error> {
    let bands = opacity.scan(0, progress, |values| {
        let count = |test: fn(f32) -> bool| values.iter().filter(|&&value| test(value)).count() as u64;
        [
            count(|value| value < 254.5 / 255.0),
            count(|value| value <= NEARLY),
            count(|value| value > NEARLY && value < 1.0 - NEARLY),
            count(|value| value >= 1.0 - NEARLY),
        ]
    })?;
    let [not_opaque, clear, partial, solid] =
        std::array::from_fn(|kind| bands.iter().map(|counts| counts[kind]).sum::<u64>());
    Ok(match not_opaque {
        0 => Transparency::Opaque,
        _ if partial * AREA_PER_EDGE < clear.min(solid) => Transparency::Cutout,
        _ => Transparency::Blended,
    })
}

/// The brightest channel of the one output of `emission`, rounded up to a hundredth, and at least 1.
pub(super) fn emission_strength(emission: &Stills, progress: Progress) -> Result<f32, Error> {
    let bands = emission.scan(0, progress, |values| values.iter().copied().fold(1.0, f32::max))?;
    let brightest = bands.into_iter().fold(1.0, f32::max).min(MOST_STRENGTH);
    Ok(((brightest - CLIP_MARGIN / 2.0) * 100.0).ceil() / 100.0)
}
