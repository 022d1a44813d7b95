//! Where a filtered picture is measured.

use std::f64::consts::TAU;

use crate::space::{Raster, Space};

/// Of the whole picture. It is enough to find a mean within about one 8-bit level.
pub(super) const SAMPLES: usize = 8192;
/// The footprints that are tried, widest first.
pub(super) const FOOTPRINTS: [f32; 3] = [1.0 / 16.0, 1.0 / 64.0, 1.0 / 256.0];
/// How many footprints of each width are tried, and how many samples make up the truth in each.
pub(super) const CENTERS: usize = 512;
pub(super) const SAMPLES_A_FOOTPRINT: usize = 12;

/// Steps along x, y and z whose multiples fill a square or a cube evenly, and fall in step with no pattern.
const STEPS: [f64; 3] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2, 0.414_213_562_373_095_1];

fn in_unit_cube(index: usize) -> [f64; 3] {
    STEPS.map(|step| (0.5 + step * index as f64).fract())
}

/// Spread evenly over the square, cube or sphere.
fn place(space: Space, raster: Raster, index: usize) -> [f32; 3] {
    let (span, [x, y, z]) = (raster.period(space), in_unit_cube(index));
    match space {
        Space::Flat => [x as f32 * span[0], y as f32 * span[1], 0.0],
        Space::Volume => [x as f32 * span[0], y as f32 * span[1], z as f32 * span[2]],
        // Equal steps in height cut a sphere into equal areas.
        Space::Sphere => {
            let (height, (sin, cos)) = (2.0 * y - 1.0, libm::sincos(TAU * x));
            let radius = (1.0 - height * height).sqrt();
            [radius * cos, height, radius * sin].map(|coordinate| coordinate as f32)
        }
    }
}

fn by_axis(places: impl Iterator<Item = [f32; 3]> + Clone) -> [Vec<f32>; 3] {
    [0, 1, 2].map(|axis| places.clone().map(|place| place[axis]).collect())
}

pub(super) fn centers(space: Space, raster: Raster) -> [Vec<f32>; 3] {
    by_axis((0..CENTERS).map(|index| place(space, raster, index)))
}

/// First the [`SAMPLES`] of the whole picture, which start with the [`centers`]. Then for each width of footprint,
/// the samples around each centre.
pub(super) fn for_trials(space: Space, raster: Raster) -> [Vec<f32>; 3] {
    let axes = space.dimensions();
    let around = FOOTPRINTS.into_iter().flat_map(|footprint| {
        let side = footprint * (2.0 / axes as f32).sqrt();
        (0..CENTERS * SAMPLES_A_FOOTPRINT).map(move |index| {
            let (center, offset) =
                (place(space, raster, index / SAMPLES_A_FOOTPRINT), in_unit_cube(index + 1));
            [0, 1, 2]
                .map(|axis| center[axis] + if axis < axes { (offset[axis] as f32 - 0.5) * side } else { 0.0 })
        })
    });
    by_axis((0..SAMPLES).map(|index| place(space, raster, index)).chain(around))
}
