//! A request, checked against a graph.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use super::bleed::Edges;
use super::blocks::BLOCK_SIDE;
use super::format::Storage;
use super::groups::group_lengths;
use super::motion::add_motion;
use super::pattern::{Names, Numbered};
use super::pixels::Pixels;
use super::quantize::Depth;
use super::request::{Packing, Request, refuse_if};
use super::sampler::Sampler;
use super::{Destinations, Format, Options, Projection};
use crate::node_api::{Signal, Source};
use crate::passes::Pass;
use crate::save::{LONGEST_FILE_NAME, Sources};
use crate::seams::Repetition;
use crate::space::Raster;
use crate::{Error, Graph, limits};

/// The files to write for one graph. Making a plan checks the request and changes no file.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) graph: Graph,
    name: String,
    pub(super) request: Request,
    pub(super) pixels: Pixels,
    pub(super) outputs: Vec<(String, Source)>,
    /// The outputs that are drawn together, by their places in `outputs`.
    pub(super) groups: Vec<Vec<usize>>,
    /// Of the whole animation, in seconds.
    duration: f32,
}

/// One file of a plan.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Job {
    pub(super) seed: u32,
    pub(super) output: usize,
    /// The first that it holds.
    pub(super) frame: u32,
    /// The first that it holds.
    pub(super) layer: u32,
    /// Its column and row in the grid.
    pub(super) tile: [u32; 2],
}

impl Plan {
    /// Refuses whatever the graph or the format cannot give, and paths at which a result would replace another, or a
    /// file that the graph was read from.
    ///
    /// The extension of `path_pattern` picks the [`Format`]. In it, `{graph}` stands for `graph_name`, and
    /// `{output}`, `{seed}`, `{frame}`, `{slice}` and `{face}` for each file's own. `{x}` is a tile's column, and
    /// `{y}` its row from the top, or `{z}` from the bottom. A plain brace is written twice.
    pub fn new(
        graph: &Graph,
        graph_name: &str,
        path_pattern: &Path,
        options: &Options,
    ) -> Result<Self, Error> {
        let plan = Self::without_destinations(graph, graph_name, path_pattern, options)?;
        plan.destinations()?;
        Ok(plan)
    }

    /// As [`new`](Self::new), but it does not look at what its paths lead to.
    pub(super) fn without_destinations(
        graph: &Graph,
        graph_name: &str,
        path_pattern: &Path,
        options: &Options,
    ) -> Result<Self, Error> {
        let mut graph = graph.clone();
        graph.imply_space(options.implied_space());
        let options = &options.for_space(graph.space());
        let request = Request::new(path_pattern, options)?;
        let looping = graph.document().settings().loop_seconds;
        let duration = options.duration.or(looping);
        refuse_if(
            duration.is_none() && request.frames.count > 1,
            "the graph has no `loop_seconds`, so its frames need a duration",
        )?;
        let names = add_motion(&mut graph, options, duration.unwrap_or(0.0) / request.frames.count as f32)?;
        let mut plan = Self {
            name: graph_name.to_owned(),
            request,
            pixels: Pixels::new(options, graph.size()),
            outputs: outputs(&graph, &names)?,
            groups: Vec::new(),
            duration: duration.unwrap_or(0.0),
            graph,
        };
        plan.check_size()?;
        plan.check_timing()?;
        plan.check_names()?;
        plan.groups = plan.groups()?;
        Ok(plan)
    }

    /// The files that it writes: by seed, then by output, frame, slice and tile.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.jobs().map(|job| self.path(job))
    }

    pub(super) fn seeds(&self) -> RangeInclusive<u32> {
        let own = self.graph.document().settings().seed;
        self.request.options.seeds.clone().unwrap_or(own..=own)
    }

    pub(super) fn seeded_graph(&self, seed: u32) -> Result<Cow<'_, Graph>, Error> {
        let mut graph = Cow::Borrowed(&self.graph);
        if self.request.options.seeds.is_some() {
            graph.to_mut().set_seed(seed)?;
        }
        Ok(graph)
    }

    pub(super) fn destinations(&self) -> Result<Destinations<'_>, Error> {
        Destinations::new([self], Sources::new(self.graph.files()))
    }

    pub(super) fn jobs(&self) -> impl Iterator<Item = Job> {
        self.jobs_of(0..self.outputs.len())
    }

    pub(super) fn jobs_of(&self, outputs: Range<usize>) -> impl Iterator<Item = Job> {
        (self.seeds().flat_map(move |seed| outputs.clone().map(move |output| (seed, output))))
            .flat_map(|(seed, output)| self.jobs_with(seed, output))
    }

    /// The tiles of a frame come together, since they share its bakes.
    pub(super) fn jobs_with(&self, seed: u32, output: usize) -> impl Iterator<Item = Job> {
        let Request { frames, layers, grid, .. } = &self.request;
        (frames.files().flat_map(|frame| layers.files().map(move |layer| (frame, layer)))).flat_map(
            move |(frame, layer)| grid.tiles().map(move |tile| Job { seed, output, frame, layer, tile }),
        )
    }

    pub(super) fn first_job(&self, output: usize) -> Job {
        let Request { frames, grid, .. } = &self.request;
        Job { seed: *self.seeds().start(), output, frame: frames.wanted.start, layer: 0, tile: grid.first() }
    }

    pub(super) fn has_job(&self, job: Job) -> bool {
        self.seeds().contains(&job.seed)
            && self.request.frames.files().contains(&job.frame)
            && self.request.layers.files().contains(&job.layer)
            && self.request.grid.wants(job.tile)
    }

    pub(super) fn names(&self, job: Job) -> Names<'_> {
        Names {
            graph: &self.name,
            output: &self.outputs[job.output].0,
            seed: job.seed,
            frame: Numbered { index: job.frame, count: self.request.frames.count },
            layer: Numbered { index: job.layer, count: self.request.layers.count },
            tile_column: job.tile[0],
            tile_row: Numbered { index: job.tile[1], count: self.request.grid.counts[1] },
        }
    }

    pub(super) fn path(&self, job: Job) -> PathBuf {
        self.request.pattern.expand(&self.names(job))
    }

    /// The columns and rows that a job has of one frame, slice or face.
    pub(super) fn region(&self, job: Job) -> [Range<i32>; 2] {
        let [width, height, _] = self.pixels.size;
        match self.request.options.region {
            Some([x0, y0, x1, y1]) => [x0..x1, y0..y1],
            None => self.request.grid.pixels(job.tile, [width, height]),
        }
    }

    /// It is the same for every job.
    pub(super) fn region_size(&self) -> [usize; 2] {
        self.region(self.first_job(0)).map(|side| side.len())
    }

    /// Of a file, which may be a sheet of regions.
    pub(super) fn image_size(&self) -> [usize; 2] {
        let (region, sheet) = (self.region_size(), self.request.sheet());
        [0, 1].map(|axis| region[axis].saturating_mul(sheet[axis] as usize))
    }

    pub(super) fn frame_seconds(&self) -> f64 {
        f64::from(self.duration) / f64::from(self.request.frames.count)
    }

    fn exact_time_of(&self, frame: u32) -> f64 {
        let elapsed = f64::from(frame) * f64::from(self.duration) / f64::from(self.request.frames.count);
        f64::from(self.request.options.time) + elapsed
    }

    /// Whole loops are taken off before it is rounded, so that late frames stay evenly spaced.
    pub(super) fn time_of(&self, output: usize, frame: u32) -> f32 {
        let (exact, seconds) = (self.exact_time_of(frame), self.graph.document().settings().loop_seconds);
        let loops = self.graph.unproved(self.outputs[output].1, Repetition::Looping).is_none();
        let time = seconds.filter(|_| loops).map_or(exact, |seconds| exact.rem_euclid(seconds.into()));
        // Rounded down, a frame would miss a step that is meant to fall on it.
        if f64::from(time as f32) < time { (time as f32).next_up() } else { time as f32 }
    }

    pub(super) fn raster(&self) -> Raster {
        self.pixels.raster(self.graph.size())
    }

    /// Of the whole image, volume or face, whatever region is written.
    pub(super) fn whole_size(&self) -> [i32; 3] {
        self.pixels.size.map(|side| side as i32)
    }

    pub(super) fn whole_edges(&self) -> Edges {
        match self.pixels.projection {
            Projection::Flat => Edges::Wrap([self.graph.document().settings().tile; 3]),
            Projection::Cube => Edges::Cube,
            Projection::Equirect => Edges::Wrap([true, false, false]),
        }
    }

    pub(super) fn signal(&self, output: usize) -> Signal {
        self.graph.checked().signal(self.outputs[output].1).expect("its outputs are sound")
    }

    /// One for each of the outputs that a sampler gives.
    pub(super) fn storages(&self, outputs: &[usize], sampler: &Sampler) -> Result<Vec<Storage>, Error> {
        let (Request { format, options, .. }, program) = (&self.request, sampler.program());
        let storage = |(result, &output): (usize, &usize)| {
            format
                .storage(self.signal(output), program.is_opaque(result), options.depth, options.compress)
                .map_err(|reason| Error::Request(format!("output {:?}: {reason}", self.outputs[output].0)))
        };
        outputs.iter().enumerate().map(storage).collect()
    }

    fn check_size(&self) -> Result<(), Error> {
        refuse_if(self.pixels.span().0.contains(&0), "sampling at corners needs at least 2 pixels a side")?;
        let [width, height] = self.image_size();
        refuse_if(
            width.max(height) > limits::PIXELS_A_SIDE as usize,
            format!(
                "a sheet of {width}x{height} is past the limit of {} pixels a side",
                limits::PIXELS_A_SIDE
            ),
        )?;
        let [wider, higher] = [width, height].map(|side| side.next_multiple_of(BLOCK_SIDE));
        refuse_if(
            self.request.options.compress && [wider, higher] != [width, height],
            format!(
                "Direct3D and WebGPU load a compressed texture only if its sides are multiples of {BLOCK_SIDE}, \
                 and {width}x{height} is not: try {wider}x{higher}"
            ),
        )?;
        let holds_it = |format: Format| format.holds_size([width as u32, height as u32]);
        let refusal = self.request.format.cannot_hold(&format!("{width}x{height} pixels"));
        refuse_if(!holds_it(self.request.format), format!("{refusal}: use PNG or TIFF"))
    }

    fn check_timing(&self) -> Result<(), Error> {
        let Request { format, frames, .. } = &self.request;
        refuse_if(
            self.exact_time_of(frames.count - 1) > f32::MAX.into(),
            "the last frame's time is too large",
        )?;
        let seconds = self.frame_seconds() as f32;
        let plays = |format: Format| format.frame_seconds().is_some_and(|range| range.contains(&seconds));
        let other = if plays(Format::Png) { "use PNG, " } else { "" };
        refuse_if(
            frames.packing == Packing::Pages && !plays(*format),
            format!(
                "{}: {other}change the number of frames, or put {{frame}} in the path",
                format.cannot_hold(&format!("frames that last {seconds} seconds"))
            ),
        )
    }

    fn check_names(&self) -> Result<(), Error> {
        (0..self.outputs.len()).try_for_each(|output| {
            let path = self.path(self.first_job(output));
            refuse_if(
                path.iter().any(|name| name.len() > LONGEST_FILE_NAME),
                format!(
                    "cannot write {}: a name is past the limit of {LONGEST_FILE_NAME} bytes",
                    path.display()
                ),
            )
        })
    }

    /// Compiles every output, and sorts them into those that are drawn together.
    fn groups(&self) -> Result<Vec<Vec<usize>>, Error> {
        let sources: Vec<Source> = self.outputs.iter().map(|&(_, source)| source).collect();
        let types = sources.iter().map(|&source| self.graph.type_of(source));
        let (mut groups, mut first, mut has_eight_bits) = (Vec::new(), 0, false);
        for length in group_lengths(&self.request, self.image_size(), types) {
            let compile = |pass: &Pass| Sampler::new(&self.graph, &pass.results, self.pixels);
            for (pass, sampler) in self.graph.passes(&sources[first..][..length], self.raster(), compile) {
                let group: Vec<usize> = pass.places.iter().map(|place| first + place).collect();
                let storages = self.storages(&group, &sampler?)?;
                has_eight_bits |= storages.iter().any(|storage| storage.encoding.depth == Depth::Eight);
                groups.push(group);
            }
            first += length;
        }
        refuse_if(
            self.request.options.dither && !has_eight_bits,
            "dithering is for 8 bits, and every file would have more: ask for a depth of 8",
        )?;
        Ok(groups)
    }
}

#[doc(hidden)]
impl Plan {
    /// The refusals that would be the same for every graph.
    pub fn check_request(path_pattern: &Path, options: &Options) -> Result<(), Error> {
        Request::new(path_pattern, options).map(drop)
    }
}

/// Those of these names, or else all.
pub(super) fn outputs(graph: &Graph, names: &[String]) -> Result<Vec<(String, Source)>, Error> {
    let outputs: Vec<(String, Source)> = if names.is_empty() {
        graph.outputs().map(str::to_owned).zip(graph.all_outputs()?).collect()
    } else {
        let mut seen = HashSet::new();
        let distinct: Vec<&String> = names.iter().filter(|name| seen.insert(*name)).collect();
        distinct.iter().map(|&name| name.clone()).zip(graph.outputs_named(&distinct)?).collect()
    };
    graph.checked().require(graph.document(), outputs.iter().map(|(_, output)| output.node))?;
    Ok(outputs)
}
