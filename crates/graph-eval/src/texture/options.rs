use std::ops::RangeInclusive;

use crate::space::Space;

/// What to render. Start from [`Options::default`]: one image of each output, at the graph's size.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The names of the outputs to render, or none for all.
    pub outputs: Vec<String>,
    /// The width, height and depth of one frame or face, in pixels. A depth above 1 makes a volume.
    pub size: Option<[u32; 3]>,
    /// Only the pixels from (x0, y0) up to but not including (x1, y1). They may lie outside the size.
    pub region: Option<[i32; 4]>,
    /// Cuts the image into so many columns and rows of terrain tiles, which share their edges. It implies `corners`.
    /// Each side of `size` must be one more than a multiple of its tiles, and the graph's own is rounded to that.
    pub tiles: Option<[u32; 2]>,
    /// Only the tile in this column and row, counted from 0 at the top left.
    pub tile: Option<[u32; 2]>,
    /// Bits per channel, out of [`Format::depths`](super::Format::depths). By default a colour has 8 and
    /// data 16, where the format allows, and an EXR has 32, as has a Float or a Vec2 in KTX2.
    pub depth: Option<u8>,
    /// The time of the first frame, in seconds.
    pub time: f32,
    /// Makes an animation, whose frame k is at `time + k * duration / frames`.
    pub frames: Option<u32>,
    /// The animation's length in seconds. By default, the graph's `loop_seconds`.
    pub duration: Option<f32>,
    /// Only these of the frames, counted from 0.
    pub frame_range: Option<RangeInclusive<u32>>,
    /// Gives each output of an animation a second one, `NAME-motion`, with each pixel's move to the next frame. It is
    /// centred on 0.5, and reaches 0 or 1 at a move of this share of the frame's shorter side.
    pub motion_vectors: Option<f32>,
    /// The columns and rows of one image that holds the slices or faces or, without those, the frames.
    pub sheet: Option<[u32; 2]>,
    /// Which points the pixels stand for. By default, a graph whose space is a sphere is equirectangular.
    pub projection: Projection,
    /// The flat projection was asked for by name, and so holds for a sphere too.
    #[doc(hidden)]
    pub keeps_flat: bool,
    /// Puts the first and last pixels on the image's edges, as a terrain's vertices are.
    pub corners: bool,
    /// Averages this many samples along each axis of a pixel, from 1 to 16.
    pub supersample: u32,
    /// Trades the banding of 8-bit files for a fine pattern.
    pub dither: bool,
    /// Adds every mipmap level, down to one pixel.
    pub mips: bool,
    /// Compresses a DDS or KTX2 file in blocks: a Float as BC4, a Vec2 or a normal map as BC5, and the rest as BC7
    /// or, with a depth of 32, as BC6H.
    pub compress: bool,
    /// Renders once with each of these, in place of the graph's seed.
    pub seeds: Option<RangeInclusive<u32>>,
    /// Leaves the files that are already there.
    pub skip_existing: bool,
    /// Evaluates on a GPU, whose last bits depend on its driver. This needs the `gpu` feature.
    pub gpu: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            outputs: Vec::new(),
            size: None,
            region: None,
            tiles: None,
            tile: None,
            depth: None,
            time: 0.0,
            frames: None,
            duration: None,
            frame_range: None,
            motion_vectors: None,
            sheet: None,
            projection: Projection::Flat,
            keeps_flat: false,
            corners: false,
            supersample: 1,
            dither: false,
            mips: false,
            compress: false,
            seeds: None,
            skip_existing: false,
            gpu: false,
        }
    }
}

impl Options {
    /// The space of a graph whose settings name none.
    pub(super) fn implied_space(&self) -> Space {
        match (self.projection, self.size) {
            (Projection::Cube | Projection::Equirect, _) => Space::Sphere,
            (Projection::Flat, Some([_, _, 2..=u32::MAX])) => Space::Volume,
            (Projection::Flat, _) => Space::Flat,
        }
    }

    /// With the projection that a graph in this space has by default.
    pub(super) fn for_space(&self, space: Space) -> Self {
        let is_unprojected = self.implied_space() == Space::Flat && !self.keeps_flat;
        let projection =
            if space == Space::Sphere && is_unprojected { Projection::Equirect } else { self.projection };
        Self { projection, ..self.clone() }
    }
}

/// Which points an image's pixels stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Projection {
    /// The plane, or a block of space.
    #[default]
    Flat,
    /// The unit directions through six square faces: +x, -x, +y, -y, +z and -z.
    Cube,
    /// The unit directions by longitude and latitude, with +y at the top and +x in the middle.
    Equirect,
}
