//! What one file holds, and how its values become samples.

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use super::average::Averaging;
use super::bleed::{Cutoffs, Edges};
use super::blocks::BlockFormat;
use super::format::Storage;
use super::groups::band_rows;
use super::meter::Meter;
use super::plan::Job;
use super::quantize::{ByteOrder, Depth, Encoding};
use super::request::Packing;
use super::{Plan, Projection, dither};
use crate::Type;

pub(super) struct Image<'a> {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pages: Pages,
    pub(super) encoding: Encoding,
    pub(super) blocks: Option<BlockFormat>,
    plan: &'a Plan,
    region: [Range<i32>; 2],
    averaging: Averaging,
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

/// Whole rows of one page of one file.
pub(super) struct Band {
    pub(super) page: usize,
    pub(super) rows: Range<usize>,
    pub(super) values: Vec<f32>,
}

impl Band {
    /// Into bands of at most so many rows.
    pub(super) fn split(self, most_rows: usize) -> Vec<Self> {
        if self.rows.len() <= most_rows {
            return vec![self];
        }
        let parts = self.values.chunks(self.values.len() / self.rows.len() * most_rows);
        let band = |(top, values): (usize, &[f32])| Self {
            page: self.page,
            rows: top..self.rows.end.min(top + most_rows),
            values: values.to_vec(),
        };
        self.rows.clone().step_by(most_rows).zip(parts).map(band).collect()
    }
}

impl<'a> Image<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        job: Job,
        Storage { encoding, blocks }: Storage,
        averaging: Averaging,
        meter: &'a Meter,
    ) -> Self {
        let ([width, height], count) = (plan.image_size(), plan.request.pages());
        let pages = match (plan.request.frames.packing, plan.request.layers.packing) {
            (Packing::Pages, _) => Pages::Frames { count, seconds_each: plan.frame_seconds() },
            (_, Packing::Pages) if plan.pixels.projection == Projection::Cube => Pages::Faces,
            (_, Packing::Pages) => Pages::Slices(count),
            _ => Pages::One,
        };
        let region = plan.region(job);
        Self {
            width,
            height,
            pages,
            encoding,
            blocks,
            plan,
            region,
            averaging,
            meter,
            is_clipped: false.into(),
        }
    }

    /// How to make its mipmaps, if it has them.
    pub(super) fn mips(&self) -> Option<Averaging> {
        self.plan.request.options.mips.then_some(self.averaging)
    }

    /// If its clear pixels take the colour of the visible ones beside them, how to tell the two apart.
    pub(super) fn bleeding(&self) -> Option<Cutoffs> {
        let bleeds = self.averaging == Averaging::Coverage && self.plan.request.format.keeps_clear_colors();
        let dither = if self.is_dithered() { dither::SPREAD / 2.0 } else { 0.0 };
        bleeds.then(|| Cutoffs::before_rounding(self.encoding.depth, dither))
    }

    /// How the edges of its mipmaps meet. Those of a sheet, a region or a lone face meet nothing.
    pub(super) fn mipmap_edges(&self) -> Edges {
        let [width, height, _] = self.plan.whole_size();
        let is_whole = self.region == [0..width, 0..height] && self.plan.request.sheet() == [1, 1];
        match self.plan.whole_edges() {
            Edges::Cube if self.pages != Pages::Faces => Edges::Wrap([false; 3]),
            edges if is_whole => edges,
            _ => Edges::Wrap([false; 3]),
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

    pub(super) fn band_rows(&self) -> usize {
        band_rows([self.width, self.height], self.encoding.ty)
    }

    /// A band's samples, side by side.
    pub(super) fn bytes(&self, band: &Band, order: ByteOrder) -> Vec<u8> {
        self.encode(&band.values, self.width, band.rows.start, order)
    }

    /// Little-endian samples of whole rows, as blocks if the file is compressed.
    pub(super) fn compressed(&self, samples: Vec<u8>, width: usize) -> io::Result<Vec<u8>> {
        let Some(format) = self.blocks else { return Ok(samples) };
        let samples = self.encoding.depth.decode_little_endian(&samples);
        let (blocks, clips) = format.compress(samples.as_chunks().0, width)?;
        self.note_clipping(clips);
        Ok(blocks)
    }

    /// The samples of whole rows, from row `top` of a picture that is `width` wide.
    pub(super) fn encode(&self, values: &[f32], width: usize, top: usize, order: ByteOrder) -> Vec<u8> {
        let Encoding { ty, channels, .. } = self.encoding;
        let dither = self
            .is_dithered()
            .then(|| dither::offsets(&self.region, width, top..top + values.len() / ty.components() / width));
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
}
