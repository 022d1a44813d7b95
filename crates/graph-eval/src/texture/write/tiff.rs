//! Uncompressed TIFF, with a strip for each band.

use std::io::{self, Seek, Write};

use tiff::encoder::{DirectoryEncoder, Rational, TiffEncoder, TiffKind};
use tiff::tags::{
    CompressionMethod, ExtraSamples, PhotometricInterpretation, PlanarConfiguration, ResolutionUnit,
    SampleFormat, Tag, Type,
};
use tiff::{TiffError, TiffResult};

use super::{Out, icc};
use crate::texture::image::Image;
use crate::texture::quantize::{ByteOrder, Depth};

/// A classic TIFF has offsets of 32 bits. This leaves room for its tags.
const MOST_CLASSIC_BYTES: u64 = (1 << 32) - (1 << 20);

pub(super) fn write(image: &Image, out: &mut Out) -> io::Result<()> {
    let bytes = image.width as u64 * image.height as u64 * image.encoding.pixel_bytes() as u64;
    let outcome = if bytes <= MOST_CLASSIC_BYTES {
        TiffEncoder::new(out).and_then(|encoder| write_image(image, encoder))
    } else {
        TiffEncoder::new_big(out).and_then(|encoder| write_image(image, encoder))
    };
    outcome
        .map_err(|error| if let TiffError::IoError(error) = error { error } else { io::Error::other(error) })
}

fn write_image<W: Write + Seek, K: TiffKind>(
    image: &Image,
    mut encoder: TiffEncoder<W, K>,
) -> TiffResult<()> {
    let mut directory = encoder.image_directory()?;
    let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
    image.stream(
        |band| image.bytes(&band, ByteOrder::NATIVE),
        |bytes| {
            let offset = directory.write_data(&bytes[..]).map_err(io::Error::other)?;
            offsets.push(K::convert_offset(offset).map_err(io::Error::other)?);
            lengths.push(bytes.len() as u32);
            Ok(())
        },
    )?;
    // Tags start on an even byte.
    if lengths.last().is_some_and(|length| length % 2 == 1) {
        directory.write_data(0_u8)?;
    }
    directory.write_tag(Tag::StripOffsets, K::convert_slice(&offsets))?;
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
