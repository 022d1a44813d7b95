//! What kind of space a graph fills, and the pixels that it is drawn for.

use std::f64::consts::{FRAC_PI_2, PI};
use std::ops::Range;

use crate::{Error, limits};

/// What a graph's positions are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Space {
    /// Points of a plane.
    #[default]
    Flat,
    /// Points of a solid.
    Volume,
    /// Unit directions.
    Sphere,
}

impl Space {
    pub const ALL: [Self; 3] = [Self::Flat, Self::Volume, Self::Sphere];

    /// As a file spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Flat => "Flat",
            Self::Volume => "Volume",
            Self::Sphere => "Sphere",
        }
    }

    /// How many coordinates change within one picture.
    pub fn dimensions(self) -> usize {
        if self == Self::Flat { 2 } else { 3 }
    }
}

/// The pixels of a picture of a graph of this size. That of a sphere is a map, twice as wide as high.
pub fn image_size([width, height]: [u32; 2], space: Space) -> [u32; 2] {
    let shorter = width.min(height);
    if space == Space::Sphere { [(2 * shorter).min(limits::PIXELS_A_SIDE), shorter] } else { [width, height] }
}

/// The x of each of these columns of an image, which is also the y of each of these rows.
pub fn pixel_centers([width, height]: [u32; 2], pixels: Range<i32>) -> Vec<f32> {
    pixels.map(|pixel| (pixel as f32 + 0.5) / width.min(height) as f32).collect()
}

/// The pixels that a graph is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Raster {
    /// The width and height, which a tiling graph repeats after.
    pub size: [u32; 2],
    /// The depth of a volume. Without one, a tiling graph repeats along z after 1.
    pub slices: Option<u32>,
    /// How many pixels grain, edges and slopes are made for, along the shorter side.
    pub resolution: u32,
    /// The face of a cube whose right and up a sphere's normals follow, in place of east and north.
    pub face: Option<CubeFace>,
    /// It stands in for a finer picture, so a simulation too has no more than its resolution.
    pub is_draft: bool,
}

impl From<[u32; 2]> for Raster {
    fn from(size: [u32; 2]) -> Self {
        Self { size, slices: None, resolution: size[0].min(size[1]), face: None, is_draft: false }
    }
}

impl Raster {
    /// Refuses an image with no pixels, or with too many a side.
    pub fn check(self) -> Result<(), Error> {
        match self
            .size
            .into_iter()
            .chain(self.slices)
            .find(|side| !(1..=limits::PIXELS_A_SIDE).contains(side))
        {
            None => Ok(()),
            Some(0) => Err(Error::Request("an image must be at least 1 pixel a side".to_owned())),
            Some(side) => Err(Error::Request(format!(
                "{side} is past the limit of {} pixels a side",
                limits::PIXELS_A_SIDE
            ))),
        }
    }

    /// For a smaller picture of the same image, which finer detail would only make sparkle.
    pub fn at_most(self, resolution: u32) -> Self {
        Self { resolution: self.resolution.min(resolution), ..self }
    }

    /// What a simulation with a `resolution` of its own is compiled for. It is the same at any size of one shape.
    pub(crate) fn for_simulation(self, resolution: Option<u32>) -> Self {
        let resolution = resolution.unwrap_or(self.resolution);
        let sides = self.size.into_iter().chain(self.slices);
        let unit = sides.fold(0, greatest_common_divisor);
        let (size, slices) = (self.size.map(|side| side / unit), self.slices.map(|slices| slices / unit));
        // A draft that is fine enough is the real simulation, and shares its key.
        let is_draft = self.is_draft && self.resolution < resolution;
        let resolution = if is_draft { self.resolution } else { resolution };
        Self { size, slices, resolution, face: None, is_draft }
    }

    /// The length of a pixel's side. It is a sphere's diameter that spans the shorter side.
    pub(crate) fn pixel(self, space: Space) -> f32 {
        (if space == Space::Sphere { 2.0 } else { 1.0 }) / self.resolution as f32
    }

    /// After which a tiling graph repeats. A sphere is the same in an image of any shape.
    pub(crate) fn period(self, space: Space) -> [f32; 3] {
        let [width, height] = self.size;
        let shorter = width.min(height);
        match space {
            Space::Sphere => [1.0; 3],
            _ => [width, height, self.slices.unwrap_or(shorter)].map(|side| side as f32 / shorter as f32),
        }
    }
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// The axes of one face of a cube map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CubeFace {
    pub middle: [i32; 3],
    pub right: [i32; 3],
    pub down: [i32; 3],
}

impl CubeFace {
    /// The layout that Direct3D, Vulkan, Metal and OpenGL share.
    pub const ALL: [Self; 6] = [
        Self { middle: [1, 0, 0], right: [0, 0, -1], down: [0, -1, 0] },
        Self { middle: [-1, 0, 0], right: [0, 0, 1], down: [0, -1, 0] },
        Self { middle: [0, 1, 0], right: [1, 0, 0], down: [0, 0, 1] },
        Self { middle: [0, -1, 0], right: [1, 0, 0], down: [0, 0, -1] },
        Self { middle: [0, 0, 1], right: [1, 0, 0], down: [0, -1, 0] },
        Self { middle: [0, 0, -1], right: [-1, 0, 0], down: [0, -1, 0] },
    ];

    /// The x, y and z of the unit directions through a grid, row by row. The face runs from -1 to 1.
    pub fn directions(self, across: &[f64], down: &[f64]) -> [Vec<f32>; 3] {
        split(down.iter().flat_map(|&v| {
            across.iter().map(move |&u| {
                let length = (u * u + v * v + 1.0).sqrt();
                [0, 1, 2].map(|axis| {
                    let [middle, right, down] = [self.middle, self.right, self.down].map(|way| way[axis]);
                    (f64::from(middle) + f64::from(right) * u + f64::from(down) * v) / length
                })
            })
        }))
    }
}

/// The x, y and z of the unit directions of a grid of longitudes and latitudes, row by row. The image runs from
/// -1 to 1 both ways.
pub fn equirect_directions(across: &[f64], down: &[f64]) -> [Vec<f32>; 3] {
    let longitudes: Vec<(f64, f64)> = across.iter().map(|u| libm::sincos(u * PI)).collect();
    let latitudes = down.iter().map(|v| libm::sincos(-v * FRAC_PI_2));
    split(latitudes.flat_map(|(y, radius)| {
        longitudes.iter().map(move |(sine, cosine)| [radius * cosine, y, radius * sine])
    }))
}

fn split(directions: impl Iterator<Item = [f64; 3]>) -> [Vec<f32>; 3] {
    let mut axes = [const { Vec::new() }; 3];
    for direction in directions {
        axes.iter_mut().zip(direction).for_each(|(axis, coordinate)| axis.push(coordinate as f32));
    }
    axes
}
