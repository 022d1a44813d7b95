use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};
use graph_eval::texture::{self, Options};

use super::{Backend, Caching, Overrides, finite};

const SPACE: &str = "Space";
const ANIMATION: &str = "Animation";
const QUALITY: &str = "Quality";
const BATCHES: &str = "Batches";

#[derive(Args)]
#[command(after_help = "Examples:
  noiseloom render marble --size 2048 --set swirl=0.3
  noiseloom render rock.ron --output height -o 'maps/{graph}.exr'
  noiseloom render fire --size 128 --frames 32 --sheet 8x4
  noiseloom render land.ron --output height --size 4097 --tiles 4x4 -o 'land_x{x}_y{y}.r16'")]
pub struct Render {
    /// Files or examples [default: the marble example]
    #[arg(value_name = "GRAPH")]
    pub graphs: Vec<PathBuf>,
    /// Where to write. It may hold {graph}, {output}, {seed}, {frame}, {slice}, {face}, and a tile's {x} and {y}
    /// or {z}. The extension picks the format: png, tif, exr, r16, raw, r32, dds, ktx2, jpg, webp, tga, gif or
    /// apng [default: {graph}-{output}.png]
    #[arg(short = 'o', value_name = "PATH")]
    path: Option<PathBuf>,
    /// Render only this output. May be repeated
    #[arg(long = "output", value_name = "NAME")]
    outputs: Vec<String>,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub caching: Caching,
    /// What evaluates the graph
    #[arg(long, default_value = "cpu", ignore_case = true)]
    backend: Backend,
    /// How many threads render and encode [default: one per core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,

    /// Of one frame or face, in pixels. A depth makes a volume [default: the graph's]
    #[arg(long, value_name = "W[xH[xD]]", value_parser = size, help_heading = SPACE)]
    size: Option<[u32; 3]>,
    /// Only these pixels of --size, with X1 and Y1 left out. They may lie outside it
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = region, allow_hyphen_values = true, help_heading = SPACE)]
    region: Option<[i32; 4]>,
    /// Put the first and last pixels on the edges, as a terrain's vertices are
    #[arg(long, help_heading = SPACE)]
    corners: bool,
    /// Cut --size into terrain tiles that share their edges. {x} counts from the left, {y} from the top, and {z}
    /// from the bottom. Implies --corners
    #[arg(long, value_name = "COLSxROWS", value_parser = columns_and_rows, help_heading = SPACE)]
    tiles: Option<[u32; 2]>,
    /// Only this one of the tiles, counted from 0,0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = tile, requires = "tiles", help_heading = SPACE)]
    tile: Option<[u32; 2]>,
    /// Which points the pixels stand for [default: flat, or equirect if the graph's space is Sphere]
    #[arg(long, ignore_case = true, help_heading = SPACE)]
    projection: Option<Projection>,
    /// Lay the slices, faces or frames out in one image, row by row
    #[arg(long, value_name = "COLSxROWS", value_parser = columns_and_rows, help_heading = SPACE)]
    sheet: Option<[u32; 2]>,

    /// Of the first frame, in seconds
    #[arg(long, value_name = "T", default_value = "0", value_parser = finite, allow_hyphen_values = true, help_heading = ANIMATION)]
    time: f32,
    /// Render N frames, evenly spread over the duration
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help_heading = ANIMATION)]
    frames: Option<u32>,
    /// Of all the frames [default: the graph's loop_seconds]
    #[arg(long, value_name = "SECONDS", value_parser = positive, requires = "frames", help_heading = ANIMATION)]
    duration: Option<f32>,
    /// Only these of the frames, counted from 0, with both ends included
    #[arg(long, value_name = "FIRST..LAST", value_parser = range, requires = "frames", help_heading = ANIMATION)]
    frame_range: Option<RangeInclusive<u32>>,
    /// Also write each output's motion to the next frame, as the output NAME-motion. RANGE is the move that gives
    /// 0 or 1, as a share of a frame [default: 0.125]
    #[arg(long, value_name = "RANGE", num_args = 0..=1, require_equals = true, default_missing_value = "0.125", value_parser = positive, requires = "frames", help_heading = ANIMATION)]
    motion_vectors: Option<f32>,

    /// Bits per channel. In an EXR, 16 is half [default: 8 for colours, 16 for data, 32 in an EXR and
    /// for a Float or Vec2 in KTX2]
    #[arg(long, help_heading = QUALITY)]
    depth: Option<Bits>,
    /// Average N samples along each axis of a pixel
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u32).range(1..), help_heading = QUALITY)]
    supersample: u32,
    /// Hide the banding of 8-bit files
    #[arg(long, help_heading = QUALITY)]
    dither: bool,
    /// Add mipmaps to a DDS or KTX2 file
    #[arg(long, help_heading = QUALITY)]
    mips: bool,
    /// Compress a DDS or KTX2 file: a Float as BC4, a Vec2 or a normal map as BC5, and the rest as BC7 or,
    /// with --depth 32, as BC6H
    #[arg(long, conflicts_with = "dither", help_heading = QUALITY)]
    compress: bool,

    /// Render once with each seed, with both ends included
    #[arg(long, value_name = "FIRST..LAST", value_parser = range, conflicts_with = "seed", help_heading = BATCHES)]
    seeds: Option<RangeInclusive<u32>>,
    /// Leave the files that are already there
    #[arg(long, help_heading = BATCHES)]
    skip_existing: bool,
    /// Render again whenever a graph, or one of its subgraphs or images, is saved
    #[arg(long, help_heading = BATCHES)]
    pub watch: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Bits {
    #[value(name = "8")]
    Eight = 8,
    #[value(name = "16")]
    Sixteen = 16,
    #[value(name = "32")]
    ThirtyTwo = 32,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Projection {
    /// The plane
    Flat,
    /// Six square faces of directions
    Cube,
    /// Directions by longitude and latitude
    Equirect,
}

impl Render {
    /// The default numbers whatever a PNG could not hold.
    pub fn path(&self) -> PathBuf {
        let seed = if self.seeds.is_some() { "-{seed}" } else { "" };
        let layer = match (self.sheet, self.projection, self.size) {
            (None, Some(Projection::Cube), _) => "-{face}",
            (None, _, Some([_, _, 2..=u32::MAX])) => "-{slice}",
            _ => "",
        };
        let tile = if self.tiles.is_some() { "_x{x}_y{y}" } else { "" };
        self.path.clone().unwrap_or_else(|| format!("{{graph}}-{{output}}{seed}{layer}{tile}.png").into())
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.outputs.clone_from(&self.outputs);
        options.gpu = self.backend == Backend::Gpu;
        options.size = self.size;
        options.region = self.region;
        options.tiles = self.tiles;
        options.tile = self.tile;
        options.corners = self.corners;
        options.keeps_flat = self.projection == Some(Projection::Flat);
        options.projection = match self.projection.unwrap_or(Projection::Flat) {
            Projection::Flat => texture::Projection::Flat,
            Projection::Cube => texture::Projection::Cube,
            Projection::Equirect => texture::Projection::Equirect,
        };
        options.sheet = self.sheet;
        options.time = self.time;
        options.frames = self.frames;
        options.duration = self.duration;
        options.frame_range.clone_from(&self.frame_range);
        options.motion_vectors = self.motion_vectors;
        options.depth = self.depth.map(|bits| bits as u8);
        options.supersample = self.supersample;
        options.dither = self.dither;
        options.mips = self.mips;
        options.compress = self.compress;
        options.seeds.clone_from(&self.seeds);
        options.skip_existing = self.skip_existing;
        options
    }
}

fn sides(text: &str) -> Option<Vec<u32>> {
    text.split(['x', 'X', '×']).map(|side| side.trim().parse().ok()).collect()
}

pub(super) fn size(text: &str) -> Result<[u32; 3], &'static str> {
    match sides(text).as_deref() {
        Some(sides) if sides.contains(&0) => Err("each side must be at least 1"),
        Some(&[width]) => Ok([width, width, 1]),
        Some(&[width, height]) => Ok([width, height, 1]),
        Some(&[width, height, depth]) => Ok([width, height, depth]),
        _ => Err("expected whole pixels, such as 1024, 1920x1080 or 64x64x64"),
    }
}

fn columns_and_rows(text: &str) -> Result<[u32; 2], &'static str> {
    match sides(text).as_deref() {
        Some(&[columns @ 1..=u32::MAX, rows @ 1..=u32::MAX]) => Ok([columns, rows]),
        _ => Err("expected columns and rows, such as 8x4"),
    }
}

fn tile(text: &str) -> Result<[u32; 2], &'static str> {
    match text.split_once(',').map(|(x, y)| (x.trim().parse(), y.trim().parse())) {
        Some((Ok(x), Ok(y))) => Ok([x, y]),
        _ => Err("expected a column and a row, such as 0,3"),
    }
}

fn positive(text: &str) -> Result<f32, String> {
    Some(finite(text)?).filter(|&number| number > 0.0).ok_or_else(|| "it must be more than 0".to_owned())
}

/// One number is a range too, which suits a scheduler's task index.
fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once("..=").or_else(|| text.split_once("..")).unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(_), Ok(_)) => Err("the range is empty: LAST must not be less than FIRST"),
        _ => Err("expected two whole numbers, such as 1..50"),
    }
}

fn region(text: &str) -> Result<[i32; 4], &'static str> {
    let edges: Result<Vec<i32>, _> = text.split(',').map(|edge| edge.trim().parse()).collect();
    match edges.as_deref() {
        Ok(&[x0, y0, x1, y1]) if x0 < x1 && y0 < y1 => Ok([x0, y0, x1, y1]),
        Ok([_, _, _, _]) => Err("the region is empty: X1 and Y1 must be greater than X0 and Y0"),
        _ => Err("expected four whole numbers, such as 0,0,512,512"),
    }
}
