//! The pixels of one file, as a stream of bands, so that memory does not grow with their number.

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::average::Averaging;
use super::bleed::{Cutoffs, Edges, FirstLevel};
use super::meter::Meter;
use super::plan::Job;
use super::quantize::{ByteOrder, Depth, Encoding};
use super::request::Packing;
use super::sampler::{Block, Sampler};
use super::{Plan, Projection};
use crate::{Error, Type};

const BAND_PIXELS: usize = 1 << 16;
/// Wide images get up to this many rows, if they fit in `TALL_BAND_FLOATS`, to spread the cost of starting grid kernels.
const TALL_BAND_ROWS: usize = 64;
const TALL_BAND_FLOATS: usize = 1 << 18;
/// A band has a multiple of this many rows. Fewer would spend their time setting up grid kernels, and it is
/// the height of a block in an EXR file.
pub(super) const BAND_UNIT: usize = 16;
/// Small images are cut into this many bands, to keep threads busy.
const FEWEST_BANDS: usize = 16;
/// In a batch, all of which is held in memory.
const BANDS_PER_THREAD: usize = 4;
/// Bounds the memory of a batch of bands, however many threads there are.
const MOST_BATCH_FLOATS: usize = 12 << 20;
/// The range of dithering: a little under one level, so that an exact 8-bit value is never moved.
const DITHER_SPREAD: f32 = 0.99;

pub(super) struct Image<'a> {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pages: Pages,
    pub(super) encoding: Encoding,
    plan: &'a Plan,
    job: Job,
    sampler: &'a Sampler,
    pub(super) meter: &'a Meter<'a>,
    is_clipped: AtomicBool,
}

/// What a file holds beyond one picture.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pages {
    One,
    Frames { count: usize, seconds_each: f64 },
    Slices(usize),
    Faces,
}

/// Whole rows of one page.
pub(super) struct Band {
    pub(super) page: usize,
    pub(super) rows: Range<usize>,
    pub(super) values: Vec<f32>,
}

impl<'a> Image<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        job: Job,
        sampler: &'a Sampler,
        meter: &'a Meter,
    ) -> Result<Self, Error> {
        let ([width, height], count) = (plan.image_size(), plan.request.pages());
        let pages = match (plan.request.frames.packing, plan.request.layers.packing) {
            (Packing::Pages, _) => Pages::Frames { count, seconds_each: plan.frame_seconds() },
            (_, Packing::Pages) if plan.pixels.projection == Projection::Cube => Pages::Faces,
            (_, Packing::Pages) => Pages::Slices(count),
            _ => Pages::One,
        };
        let encoding = plan.encoding(job.output, sampler)?;
        Ok(Self { width, height, pages, encoding, plan, job, sampler, meter, is_clipped: false.into() })
    }

    /// How to make its mipmaps, if it has them.
    pub(super) fn mips(&self) -> Option<Averaging> {
        self.plan.request.options.mips.then_some(self.sampler.averaging)
    }

    /// Whether its clear pixels take the colour of the visible ones beside them.
    pub(super) fn bleeds(&self) -> bool {
        self.sampler.averaging == Averaging::Coverage && self.plan.request.format.keeps_clear_colors()
    }

    /// How the edges of its mipmaps meet. Those of a sheet, a region or a lone face meet nothing.
    pub(super) fn mipmap_edges(&self) -> Edges {
        let [width, height, _] = self.whole_size();
        let is_whole = self.plan.region() == [0..width, 0..height] && self.plan.request.sheet() == [1, 1];
        match self.whole_edges() {
            Edges::Cube if self.pages != Pages::Faces => Edges::Wrap([false; 3]),
            edges if is_whole => edges,
            _ => Edges::Wrap([false; 3]),
        }
    }

    fn whole_size(&self) -> [i32; 3] {
        self.plan.pixels.size.map(|side| side as i32)
    }

    fn whole_edges(&self) -> Edges {
        match self.plan.pixels.projection {
            Projection::Flat => Edges::Wrap([self.plan.graph.document().settings().tile; 3]),
            Projection::Cube => Edges::Cube,
            Projection::Equirect => Edges::Wrap([true, false, false]),
        }
    }

    fn is_dithered(&self) -> bool {
        self.plan.request.options.dither && self.encoding.depth == Depth::Eight
    }

    pub(super) fn is_clipped(&self) -> bool {
        self.is_clipped.load(Ordering::Relaxed)
    }

    pub(super) fn note_clipping(&self, clips: bool) {
        self.is_clipped.fetch_or(clips, Ordering::Relaxed);
    }

    /// It does not depend on the number of threads, so neither do a file's bytes.
    pub(super) fn band_rows(&self) -> usize {
        let tall = (TALL_BAND_FLOATS / self.encoding.ty.components() / self.width).min(TALL_BAND_ROWS);
        (BAND_PIXELS / self.width)
            .max(tall)
            .min(self.height / FEWEST_BANDS)
            .max(1)
            .next_multiple_of(BAND_UNIT)
    }

    /// Runs `pack` on every band in parallel, and gives the results to `write` in order, on this thread.
    /// An [`Error`] of ours comes back inside the I/O error.
    pub(super) fn stream<T: Send>(
        &self,
        pack: impl Fn(Band) -> T + Sync,
        mut write: impl FnMut(T) -> io::Result<()>,
    ) -> io::Result<()> {
        let band_rows = self.band_rows();
        let band_floats = band_rows * self.width * self.encoding.ty.components();
        let (threads, most_bands) = (rayon::current_num_threads(), (MOST_BATCH_FLOATS / band_floats).max(1));
        let batch_bands = most_bands.min(BANDS_PER_THREAD * threads);
        // Allocators keep what each thread frees, so huge bands must not wander over many threads.
        let few_threads =
            (threads > most_bands).then(|| ThreadPoolBuilder::new().num_threads(most_bands).build());
        let few_threads = few_threads.transpose().map_err(io::Error::other)?;
        let mut bands = (0..self.plan.request.pages()).flat_map(|page| {
            (0..self.height).step_by(band_rows).map(move |top| (page, top..self.height.min(top + band_rows)))
        });

        // Each batch is written while the next is being made.
        let mut ready = Vec::new();
        loop {
            let batch: Vec<_> = bands.by_ref().take(batch_bands).collect();
            if batch.is_empty() {
                return ready.into_iter().try_for_each(write);
            }
            let mut next = Ok(Vec::new());
            let make =
                || batch.into_par_iter().map(|(page, rows)| self.band(page, rows).map(&pack)).collect();
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| {
                    next = match &few_threads {
                        Some(pool) => pool.install(make),
                        None => make(),
                    }
                });
                ready.into_iter().try_for_each(&mut write)
            })?;
            ready = next.map_err(io::Error::other)?;
        }
    }

    /// Gives `write` the samples of each page in one piece, for encoders that cannot stream.
    pub(super) fn whole_pages(&self, mut write: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
        let mut page = Vec::new();
        self.stream(
            |band| (self.bytes(&band, ByteOrder::Little), band.rows.end == self.height),
            |(bytes, is_last)| {
                page.extend(bytes);
                if is_last { write(&std::mem::take(&mut page)) } else { Ok(()) }
            },
        )
    }

    /// A band's samples, side by side.
    pub(super) fn bytes(&self, band: &Band, order: ByteOrder) -> Vec<u8> {
        self.encode(&band.values, self.width, band.rows.start, order)
    }

    /// The samples of whole rows, from row `top` of a picture that is `width` wide.
    pub(super) fn encode(&self, values: &[f32], width: usize, top: usize, order: ByteOrder) -> Vec<u8> {
        let Encoding { ty, channels, .. } = self.encoding;
        let dither =
            self.is_dithered().then(|| self.dither(width, top..top + values.len() / ty.components() / width));
        let (bytes, clips) = if ty == Type::Vec3 && channels == 4 {
            let opaque: Vec<f32> =
                values.as_chunks().0.iter().flat_map(|&[x, y, z]| [x, y, z, 1.0]).collect();
            Encoding { ty: Type::Vec4, ..self.encoding }.encode_with(&opaque, order, dither.as_deref())
        } else {
            self.encoding.encode_with(values, order, dither.as_deref())
        };
        self.note_clipping(clips);
        bytes
    }

    /// An offset for each pixel, in levels. It follows the pixel's place in the whole, so regions still fit.
    fn dither(&self, width: usize, rows: Range<usize>) -> Vec<f32> {
        // Roberts's R2 sequence: the plastic number's first two negative powers, in units of 2^-32.
        const STEPS: [u32; 2] = [0xc13f_a9a9, 0x91e1_0da6];
        let region = self.plan.region();
        let phase = |axis: usize, index: usize| {
            let pixel = region[axis].start + (index % region[axis].len()) as i32;
            (pixel as u32).wrapping_mul(STEPS[axis])
        };
        let columns: Vec<u32> = (0..width).map(|column| phase(0, column)).collect();
        let offset = |phase: u32| phase as i32 as f32 * (DITHER_SPREAD / 4_294_967_296.0);
        (rows.map(|row| phase(1, row)))
            .flat_map(|row| columns.iter().map(move |column| offset(column.wrapping_add(row))))
            .collect()
    }

    fn band(&self, page: usize, rows: Range<usize>) -> Result<Band, Error> {
        let [cell_width, cell_height] = self.plan.region().map(|side| side.len());
        let (cells_across, components) = (self.width / cell_width, self.encoding.ty.components());
        let (stride, cell_stride) = (self.width * components, cell_width * components);
        let is_sheet = self.plan.request.sheet() != [1, 1];

        // Cells that nothing fills stay 0.
        let mut values = vec![0.0; if is_sheet { rows.len() * stride } else { 0 }];
        for cell_row in rows.start / cell_height..rows.end.div_ceil(cell_height) {
            let cell_top = cell_row * cell_height;
            let (top, bottom) = (rows.start.max(cell_top), rows.end.min(cell_top + cell_height));
            for cell_column in 0..cells_across {
                let cell = cell_row * cells_across + cell_column;
                let Some(block) = self.block(page, cell, top - cell_top..bottom - cell_top) else { break };
                let block = self.values(&block)?;
                if !is_sheet {
                    return Ok(Band { page, rows, values: block });
                }
                let lines = values[(top - rows.start) * stride..].chunks_mut(stride);
                for (from, to) in block.chunks(cell_stride).zip(lines) {
                    to[cell_column * cell_stride..][..cell_stride].copy_from_slice(from);
                }
            }
        }
        Ok(Band { page, rows, values })
    }

    fn values(&self, block: &Block) -> Result<Vec<f32>, Error> {
        if !self.bleeds() {
            return self.sampler.values(block, self.meter);
        }
        let dither = if self.is_dithered() { DITHER_SPREAD / 2.0 } else { 0.0 };
        let level = FirstLevel {
            sampler: self.sampler,
            meter: self.meter,
            cutoffs: Cutoffs::before_rounding(self.encoding.depth, dither),
            size: self.whole_size(),
            edges: self.whole_edges(),
        };
        level.values(block)
    }

    /// Some rows of a cell, unless it is past the last frame or slice.
    fn block(&self, page: usize, cell: usize, rows: Range<usize>) -> Option<Block> {
        let (request, [columns, Range { start: top, .. }]) = (&self.plan.request, self.plan.region());
        Some(Block {
            columns,
            rows: top + rows.start as i32..top + rows.end as i32,
            layer: request.layers.member(self.job.layer, page, cell)?,
            time: self.plan.time_of(self.job.output, request.frames.member(self.job.frame, page, cell)?),
        })
    }
}
