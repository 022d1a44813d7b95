//! Snow that slides off steep rock, gathers below it, and melts where it is low or in the sun.

use super::heap::Loose;
use super::{Map, Pace, Stopped};

/// Snow smooths the ground over a cell, and this share of its thickness.
const DRIFT: f32 = 0.7;
/// The snow line fades over this share of the land's relief.
const FADE: f32 = 0.12;

#[derive(Clone, Copy)]
pub(crate) struct Snowfall {
    /// On flat ground, far above the line.
    pub(crate) thickness: f32,
    /// The height at which half of it is left.
    pub(crate) line: f32,
    /// The slope at which it slides.
    pub(crate) rest: f32,
    /// How much more melts on slopes that face the sun.
    pub(crate) melt: f32,
    /// Towards the sun, along x and y.
    pub(crate) sun: [f32; 2],
}

/// How thick it lies. `amount` scales what falls on each cell.
pub(crate) fn snow(ground: &Map, amount: &Map, fall: Snowfall, pace: Pace) -> Result<Map, Stopped> {
    let [lowest, highest] = ground.range();
    let fade = (FADE * (highest - lowest)).max(f32::MIN_POSITIVE);
    // 0 at the line, and 1 a fade below it.
    let warmth = |height: f32| ((fall.line - height) / fade).clamp(-2.0, 2.0);
    let fallen =
        ground.zip(amount, |height, amount| fall.thickness * amount * (1.0 - 0.5 * warmth(height)).min(1.0));
    let settled = Loose { rest: fall.rest, drift: DRIFT * fall.thickness + ground.grid.cell() }
        .settle(ground, fallen, pace)?;
    let surface =
        ground.zip(&settled, |ground, snow| ground + snow).blurred(fall.thickness.max(ground.grid.cell()));
    Ok(Map::from_rows(ground.grid, |y, out| {
        for (x, (out, &height)) in out.iter_mut().zip(ground.row(y)).enumerate() {
            let [across, down] = surface.gradient_at(x, y);
            let facing =
                -(across * fall.sun[0] + down * fall.sun[1]) / (1.0 + across * across + down * down).sqrt();
            let warmth = (1.0 + warmth(height) + 3.0 * fall.melt * facing).max(0.0);
            *out = (settled.row(y)[x] - 0.5 * fall.thickness * warmth * warmth).max(0.0);
        }
    }))
}
