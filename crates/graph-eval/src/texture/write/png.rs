//! PNG, still or animated. Each band is filtered and compressed on its own, and becomes one chunk.

use std::io;
use std::ops::{Range, RangeInclusive};

use fearless_simd::{Level, dispatch};
use png::{BitDepth, ColorType, chunk};

use super::deflate::{Piece, Stream};
use super::{Out, Sink};
use crate::texture::image::{Band, Image, Pages};
use crate::texture::quantize::{ByteOrder, Depth};

const FILTER_SUB: u8 = 1;
const FILTER_PAETH: u8 = 4;

pub(in crate::texture) struct Png {
    writer: png::Writer<Out>,
    /// An animation's chunks are numbered.
    numbers: RangeInclusive<u32>,
    /// That of the page in hand.
    stream: Option<Stream>,
}

impl Sink for Png {
    /// A page, its rows, and their lines.
    type Packet = (usize, Range<usize>, Piece);

    fn start(image: &Image, out: Out) -> io::Result<Self> {
        Ok(Self { writer: encoder(image, out)?.write_header()?, numbers: 0..=u32::MAX, stream: None })
    }

    fn pack(image: &Image, band: Band) -> io::Result<Self::Packet> {
        let (samples, pixel_bytes) = (image.bytes(&band, ByteOrder::Big), image.encoding.pixel_bytes());
        let lines = dispatch!(Level::new(), _ => filter(&samples, image.width * pixel_bytes, pixel_bytes));
        Ok((band.page, band.rows, Piece::new(&lines)?))
    }

    fn write(&mut self, image: &Image, (page, rows, piece): Self::Packet) -> io::Result<()> {
        let mut next_number = || {
            self.numbers
                .next()
                .map(u32::to_be_bytes)
                .ok_or_else(|| io::Error::other("it has too many chunks"))
        };
        if let (0, Pages::Frames { seconds_each, .. }) = (rows.start, image.pages) {
            self.writer.write_chunk(chunk::fcTL, &frame_control(image, next_number()?, seconds_each))?;
        }
        let (kind, mut data) =
            if page == 0 { (chunk::IDAT, Vec::new()) } else { (chunk::fdAT, next_number()?.to_vec()) };
        let mut stream = self.stream.take().unwrap_or_else(|| Stream::start(&mut data));
        stream.append(&piece, &mut data);
        if rows.end == image.height {
            stream.finish(&mut data);
        } else {
            self.stream = Some(stream);
        }
        Ok(self.writer.write_chunk(kind, &data)?)
    }

    fn finish(self, _: &Image) -> io::Result<()> {
        Ok(self.writer.finish()?)
    }
}

fn encoder<W: io::Write>(image: &Image, out: W) -> io::Result<png::Encoder<'static, W>> {
    let mut encoder = png::Encoder::new(out, image.width as u32, image.height as u32);
    encoder.set_color(match image.encoding.channels {
        1 => ColorType::Grayscale,
        3 => ColorType::Rgb,
        _ => ColorType::Rgba,
    });
    encoder.set_depth(if image.encoding.depth == Depth::Eight { BitDepth::Eight } else { BitDepth::Sixteen });
    if image.encoding.is_srgb() {
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    }
    if let Pages::Frames { count, .. } = image.pages {
        const FOR_EVER: u32 = 0;
        encoder.set_animated(count as u32, FOR_EVER)?;
    }
    Ok(encoder)
}

/// A frame that replaces the whole picture.
fn frame_control(image: &Image, number: [u8; 4], seconds: f64) -> Vec<u8> {
    // All the usual frame rates divide this.
    const FINEST_TICKS_A_SECOND: f64 = 60_000.0;
    let ticks_a_second = (f64::from(u16::MAX) / seconds).floor().clamp(1.0, FINEST_TICKS_A_SECOND);
    let delay =
        [(seconds * ticks_a_second).round(), ticks_a_second].map(|ticks| (ticks as u16).to_be_bytes());
    let size_and_place = [image.width as u32, image.height as u32, 0, 0].map(u32::to_be_bytes);
    let dispose_and_blend = [png::DisposeOp::None as u8, png::BlendOp::Source as u8];
    [&number, size_and_place.as_flattened(), delay.as_flattened(), &dispose_and_blend].concat()
}

/// Each row as its difference from a prediction. The first is predicted without the band above.
#[inline(always)]
fn filter(samples: &[u8], stride: usize, pixel: usize) -> Vec<u8> {
    let (mut lines, zeros) = (vec![FILTER_PAETH; samples.len() + samples.len() / stride], vec![0; stride]);
    let mut above = &zeros[..];
    for (row, line) in samples.chunks_exact(stride).zip(lines.chunks_exact_mut(stride + 1)) {
        let (first, rest) = line[1..].split_at_mut(pixel);
        for index in 0..pixel {
            first[index] = row[index].wrapping_sub(above[index]);
        }
        let len = rest.len();
        let (heres, lefts, ups, corners) =
            (&row[pixel..][..len], &row[..len], &above[pixel..][..len], &above[..len]);
        for index in 0..len {
            rest[index] = heres[index].wrapping_sub(paeth(lefts[index], ups[index], corners[index]));
        }
        above = row;
    }
    // Under a row of zeros, Paeth's prediction is the left neighbour.
    lines[0] = FILTER_SUB;
    lines
}

/// The neighbour that is nearest to left + up - corner. It works in bytes, so that a vector holds the most.
#[inline(always)]
fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let (from_left, from_up) = (up.abs_diff(corner), left.abs_diff(corner));
    let from_corner = if (up < corner) == (left < corner) { u8::MAX } else { from_left.abs_diff(from_up) };
    let other = if from_up <= from_corner { up } else { corner };
    if from_left <= from_up.min(from_corner) { left } else { other }
}
