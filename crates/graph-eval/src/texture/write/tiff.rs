//! Uncompressed TIFF, with a strip for each band.

use std::io::{self, Cursor, Seek, Write};

use tiff::TiffResult;
use tiff::encoder::{DirectoryEncoder, Rational, TiffEncoder, TiffKind};
use tiff::tags::{
    CompressionMethod, ExtraSamples, PhotometricInterpretation, PlanarConfiguration, ResolutionUnit,
    SampleFormat, Tag, Type,
};

use super::{Out, Sink, icc};
use crate::texture::image::{Band, Image};
use crate::texture::quantize::{ByteOrder, Depth};

/// A classic TIFF has offsets of 32 bits. This leaves room for its tags.
const MOST_CLASSIC_BYTES: u64 = (1 << 32) - (1 << 20);
/// Strips start on a whole sample.
const STRIP_ALIGNMENT: usize = 16;

/// The size of every strip is known, so the tags go first, and the rest is plain rows.
pub(in crate::texture) struct Tiff(Out);

impl Sink for Tiff {
    type Packet = Vec<u8>;

    fn start(image: &Image, mut out: Out) -> io::Result<Self> {
        // The tags are as long wherever they say that the strips start.
        let first_strip = head(image, 0).map_err(io::Error::other)?.len();
        out.write_all(&head(image, first_strip as u64).map_err(io::Error::other)?)?;
        Ok(Self(out))
    }

    fn pack(image: &Image, band: Band) -> io::Result<Vec<u8>> {
        Ok(image.bytes(&band, ByteOrder::NATIVE))
    }

    fn write(&mut self, _: &Image, bytes: Vec<u8>) -> io::Result<()> {
        self.0.write_all(&bytes)
    }

    fn finish(mut self, _: &Image) -> io::Result<()> {
        self.0.flush()
    }
}

/// All that comes before the strips.
fn head(image: &Image, first_strip: u64) -> TiffResult<Vec<u8>> {
    let mut head = Cursor::new(Vec::new());
    match image.width as u64 * image.height as u64 * image.encoding.pixel_bytes() as u64 {
        ..=MOST_CLASSIC_BYTES => write_tags(image, first_strip, TiffEncoder::new(&mut head)?),
        _ => write_tags(image, first_strip, TiffEncoder::new_big(&mut head)?),
    }?;
    let mut head = head.into_inner();
    head.resize(head.len().next_multiple_of(STRIP_ALIGNMENT), 0);
    Ok(head)
}

fn write_tags<W: Write + Seek, K: TiffKind>(
    image: &Image,
    first_strip: u64,
    mut encoder: TiffEncoder<W, K>,
) -> TiffResult<()> {
    let (row_bytes, rows) = (image.width * image.encoding.pixel_bytes(), image.band_rows());
    let tops = || (0..image.height).step_by(rows);
    let offsets = tops().map(|top| K::convert_offset(first_strip + top as u64 * row_bytes as u64));
    let lengths: Vec<u32> = tops().map(|top| (rows.min(image.height - top) * row_bytes) as u32).collect();
    let mut directory = encoder.image_directory()?;
    directory.write_tag(Tag::StripOffsets, K::convert_slice(&offsets.collect::<TiffResult<Vec<_>>>()?))?;
    directory.write_tag(Tag::StripByteCounts, &lengths[..])?;
    describe(image, &mut directory)?;
    directory.finish()
}

fn describe<W: Write + Seek, K: TiffKind>(
    image: &Image,
    tags: &mut DirectoryEncoder<W, K>,
) -> TiffResult<()> {
    let (channels, depth) = (image.encoding.channels, image.encoding.depth);
    let numbers = if depth == Depth::ThirtyTwo { SampleFormat::IEEEFP } else { SampleFormat::Uint };
    let meaning =
        if channels == 1 { PhotometricInterpretation::BlackIsZero } else { PhotometricInterpretation::RGB };
    tags.write_tag(Tag::ImageWidth, image.width as u32)?;
    tags.write_tag(Tag::ImageLength, image.height as u32)?;
    tags.write_tag(Tag::RowsPerStrip, image.band_rows() as u32)?;
    tags.write_tag(Tag::Compression, CompressionMethod::None.to_u16())?;
    tags.write_tag(Tag::PlanarConfiguration, PlanarConfiguration::Chunky.to_u16())?;
    tags.write_tag(Tag::PhotometricInterpretation, meaning.to_u16())?;
    tags.write_tag(Tag::SamplesPerPixel, channels as u16)?;
    tags.write_tag(Tag::BitsPerSample, &[8 * depth.bytes() as u16; 4][..channels])?;
    tags.write_tag(Tag::SampleFormat, &[numbers.to_u16(); 4][..channels])?;
    tags.write_tag(Tag::XResolution, Rational { n: 1, d: 1 })?;
    tags.write_tag(Tag::YResolution, Rational { n: 1, d: 1 })?;
    tags.write_tag(Tag::ResolutionUnit, ResolutionUnit::None.to_u16())?;
    if channels == 4 {
        // A reader may multiply the other three by an alpha, which would spoil data.
        let is_color = image.encoding.ty == crate::Type::Color;
        let fourth = if is_color { ExtraSamples::UnassociatedAlpha } else { ExtraSamples::Unspecified };
        tags.write_tag(Tag::ExtraSamples, fourth.to_u16())?;
    }
    if let Some(profile) = icc::profile(image.encoding) {
        let mut directory = tiff::Directory::empty();
        directory.extend([(Tag::IccProfile, tags.write_entry_bytes(Type::UNDEFINED, &profile)?)]);
        tags.extend_from(&directory);
    }
    Ok(())
}
