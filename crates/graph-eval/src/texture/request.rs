//! A path and options, checked against each other. Nothing here depends on a graph.

use std::ops::Range;
use std::path::Path;

use super::pattern::{Pattern, Placeholder};
use super::tile_grid::TileGrid;
use super::{Format, Options, Projection};
use crate::space::Raster;
use crate::{Error, limits};

const MOST_SAMPLES_AN_AXIS: u32 = 16;

/// Where the members of a sequence go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Packing {
    /// Each to a file of its own.
    Files,
    /// To the cells of one image, row by row.
    Sheet,
    /// To the frames, slices or faces that the format itself has.
    Pages,
}

/// The frames of an animation, or the layers: the slices of a volume, or the faces of a cube.
#[derive(Clone, Debug)]
pub(super) struct Sequence {
    pub(super) count: u32,
    pub(super) wanted: Range<u32>,
    pub(super) packing: Packing,
}

impl Sequence {
    /// The first member of each file.
    pub(super) fn files(&self) -> Range<u32> {
        let Range { start, end } = self.wanted;
        start..if self.packing == Packing::Files { end } else { start + 1 }
    }

    /// Which member is at a cell of a page, in the file that starts with `first`.
    pub(super) fn member(&self, first: u32, page: usize, cell: usize) -> Option<u32> {
        let offset = match self.packing {
            Packing::Files => 0,
            Packing::Sheet => cell,
            Packing::Pages => page,
        };
        (first..self.wanted.end).nth(offset)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Request {
    pub(super) pattern: Pattern,
    pub(super) format: Format,
    pub(super) options: Options,
    pub(super) frames: Sequence,
    pub(super) layers: Sequence,
    pub(super) grid: TileGrid,
}

/// Fails with `message` if `is_wrong`.
pub(super) fn refuse_if(is_wrong: bool, message: impl Into<String>) -> Result<(), Error> {
    if is_wrong { Err(Error::Request(message.into())) } else { Ok(()) }
}

impl Request {
    pub(super) fn new(path: &Path, options: &Options) -> Result<Self, Error> {
        let pattern = Pattern::parse(path)?;
        let format = Format::of_path(path).ok_or_else(|| {
            let known: Vec<&str> = Format::ALL.iter().map(|format| format.extension()).collect();
            let (path, known) = (path.display(), known.join(", ."));
            Error::Request(format!("cannot write {path}: the name must end in one of .{known}"))
        })?;
        check_space(options)?;
        check_quality(format, options)?;
        check_seeds(&pattern, options)?;
        let grid = TileGrid::new(&pattern, options)?;
        let layers = layers(&pattern, format, options)?;
        let frames = frames(&pattern, format, options, &layers)?;
        check_sheet(options, [&layers, &frames])?;
        Ok(Self { pattern, format, options: options.clone(), frames, layers, grid })
    }

    pub(super) fn pages(&self) -> usize {
        let paged = [&self.frames, &self.layers].into_iter().find(|one| one.packing == Packing::Pages);
        paged.map_or(1, |sequence| sequence.wanted.len())
    }

    pub(super) fn sheet(&self) -> [u32; 2] {
        self.options.sheet.unwrap_or([1, 1])
    }
}

fn check_space(options: &Options) -> Result<(), Error> {
    if let Some([width, height, slices]) = options.size {
        Raster { slices: Some(slices), ..[width, height].into() }.check()?;
        let is_flat = options.projection == Projection::Flat;
        refuse_if(slices > 1 && !is_flat, "a volume has no projection: leave the depth out of the size")?;
        refuse_if(
            options.projection == Projection::Cube && width != height,
            format!("the faces of a cube are square, and {width}x{height} is not"),
        )?;
    }
    if let Some([x0, y0, x1, y1]) = options.region {
        refuse_if(x1 <= x0 || y1 <= y0, "the region is empty")?;
        Raster::from([x1.abs_diff(x0), y1.abs_diff(y0)])
            .check()
            .map_err(|error| Error::Request(format!("the region is too large: {error}")))?;
    }
    Ok(())
}

fn check_quality(format: Format, options: &Options) -> Result<(), Error> {
    if let Some(bits) = options.depth {
        refuse_if(![8, 16, 32].contains(&bits), format!("the depth must be 8, 16 or 32 bits, not {bits}"))?;
        let others = Format::those_that(|other| other.depths().contains(&bits));
        refuse_if(
            !format.depths().contains(&bits),
            format!("{}: use {others}", format.cannot_hold(&format!("{bits} bits"))),
        )?;
    }
    for (is_wanted, what) in [(options.mips, "mipmaps"), (options.compress, "compressed blocks")] {
        refuse_if(
            is_wanted && !format.is_for_gpus(),
            format!("{}: use {}", format.cannot_hold(what), Format::those_that(Format::is_for_gpus)),
        )?;
    }
    refuse_if(options.compress && options.dither, "compression would lose the dither: choose one of them")?;
    refuse_if(
        !(1..=MOST_SAMPLES_AN_AXIS).contains(&options.supersample),
        format!("supersampling takes from 1 up to the limit of {MOST_SAMPLES_AN_AXIS} samples an axis"),
    )?;
    refuse_if(options.gpu && cfg!(not(feature = "gpu")), "this build lacks the `gpu` feature")
}

fn check_seeds(pattern: &Pattern, options: &Options) -> Result<(), Error> {
    let Some(seeds) = &options.seeds else { return Ok(()) };
    refuse_if(seeds.is_empty(), "the range of seeds is empty")?;
    refuse_if(
        seeds.start() < seeds.end() && !pattern.has(Placeholder::Seed),
        "every seed would be written to the same file: put {seed} in the path",
    )
}

fn layers(pattern: &Pattern, format: Format, options: &Options) -> Result<Sequence, Error> {
    let is_cube = options.projection == Projection::Cube;
    refuse_if(pattern.has(Placeholder::Face) && !is_cube, "{face} is only for the cube projection")?;
    let count = if is_cube { 6 } else { options.size.map_or(1, |[_, _, slices]| slices) };
    let packing = if count == 1 || pattern.has(Placeholder::Slice) || pattern.has(Placeholder::Face) {
        Packing::Files
    } else if options.sheet.is_some() {
        Packing::Sheet
    } else {
        let (what, placeholder) = if is_cube { ("a cube map", "{face}") } else { ("a volume", "{slice}") };
        let (refusal, others) = (format.cannot_hold(what), Format::those_that(Format::is_for_gpus));
        refuse_if(
            !format.is_for_gpus(),
            format!("{refusal}: use {others}, ask for a sheet, or put {placeholder} in the path"),
        )?;
        let is_oblong = options.region.is_some_and(|[x0, y0, x1, y1]| x1.abs_diff(x0) != y1.abs_diff(y0));
        refuse_if(is_cube && is_oblong, "the faces of a cube map are square, and the region is not")?;
        Packing::Pages
    };
    Ok(Sequence { count, wanted: 0..count, packing })
}

fn frames(
    pattern: &Pattern,
    format: Format,
    options: &Options,
    layers: &Sequence,
) -> Result<Sequence, Error> {
    refuse_if(!options.time.is_finite(), "the time must be a finite number")?;
    refuse_if(
        options.duration.is_some_and(|seconds| !(seconds.is_finite() && seconds > 0.0)),
        "the duration must be a positive number of seconds",
    )?;
    let Some(count) = options.frames else {
        let needs_frames = options.duration.is_some() || options.frame_range.is_some();
        refuse_if(needs_frames, "a duration or a range of frames needs a number of frames")?;
        return Ok(Sequence { count: 1, wanted: 0..1, packing: Packing::Files });
    };
    refuse_if(
        !(1..=limits::FRAMES).contains(&count),
        format!("an animation has from 1 up to the limit of {} frames", limits::FRAMES),
    )?;
    let (first, last) = options.frame_range.clone().map_or((0, count - 1), |range| range.into_inner());
    refuse_if(
        first > last || last >= count,
        format!("the range of frames must rise, and lie within 0..{}", count - 1),
    )?;
    let packing = if pattern.has(Placeholder::Frame) {
        Packing::Files
    } else if options.sheet.is_some() && layers.packing != Packing::Sheet {
        Packing::Sheet
    } else if first == last {
        Packing::Files
    } else {
        let others = Format::those_that(|other| other.frame_seconds().is_some());
        let sheet = if layers.count == 1 { " ask for a sheet," } else { "" };
        refuse_if(
            format.frame_seconds().is_none(),
            format!(
                "{}: use {others},{sheet} or put {{frame}} in the path",
                format.cannot_hold("an animation")
            ),
        )?;
        Packing::Pages
    };
    Ok(Sequence { count, wanted: first..last + 1, packing })
}

fn check_sheet(options: &Options, sequences: [&Sequence; 2]) -> Result<(), Error> {
    let Some([columns, rows]) = options.sheet else { return Ok(()) };
    let filler = sequences.into_iter().find(|sequence| sequence.packing == Packing::Sheet);
    let images = filler.map_or(0, |sequence| sequence.wanted.len() as u64);
    refuse_if(
        images == 0,
        "the sheet has nothing to hold: it needs frames, slices or faces that the path does not number",
    )?;
    refuse_if(
        u64::from(columns) * u64::from(rows) < images,
        format!("a sheet of {columns}x{rows} has too few cells for {images} images"),
    )
}
