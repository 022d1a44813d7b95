//! Image files to samples.

use std::io::Cursor;
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::{Header, Samples, float_tiff, open_exr};
use crate::limits;

#[derive(Clone, Copy)]
pub(super) enum Format {
    /// The `image` crate reads no EXR without red, green and blue, and a height has only one channel.
    OpenExr,
    FloatTiff(Header),
    /// A square of little-endian 16-bit heights, with no header.
    R16,
    /// The same with the bottom row first, as Unity has it.
    Raw,
    Other(ImageFormat),
}

impl Format {
    /// By the contents, and by the name only for the formats that have no signature.
    pub(super) fn of(path: &Path, bytes: &[u8]) -> Result<Self, String> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match (extension.to_str(), image::guess_format(bytes)) {
            (Some("r16"), _) if side_of_heights(bytes).is_some() => Ok(Self::R16),
            (Some("raw"), _) if side_of_heights(bytes).is_some() => Ok(Self::Raw),
            // An uncompressed TGA starts as a cursor file does.
            (Some("tga"), Err(_) | Ok(ImageFormat::Ico)) => Ok(Self::Other(ImageFormat::Tga)),
            (_, Ok(ImageFormat::OpenExr)) => Ok(Self::OpenExr),
            (_, Ok(ImageFormat::Tiff)) if let Some(header) = float_tiff::header(bytes) => {
                Ok(Self::FloatTiff(header))
            }
            (_, Ok(format)) if format.reading_enabled() => Ok(Self::Other(format)),
            (Some("r16" | "raw"), _) => {
                Err(format!("its {} bytes are no square of 16-bit heights", bytes.len()))
            }
            _ => Err("it is not a PNG, JPEG, EXR, TIFF, TGA, WebP, HDR, R16 or RAW file".to_owned()),
        }
    }

    pub(super) fn header(self, bytes: &[u8]) -> Result<Header, String> {
        match self {
            Self::OpenExr => open_exr::header(bytes),
            Self::FloatTiff(header) => Ok(header),
            Self::R16 | Self::Raw => {
                Ok(Header { size: [side_of_heights(bytes).unwrap_or_default(); 2], channels: 1 })
            }
            Self::Other(format) => {
                let mut decoder = decoder(format, bytes)?;
                let ((width, height), channels) =
                    (decoder.dimensions(), decoder.color_type().channel_count());
                let size =
                    if is_sideways(orientation(&mut decoder)) { [height, width] } else { [width, height] };
                Ok(Header { size, channels: channels.into() })
            }
        }
    }

    pub(super) fn samples(self, bytes: &[u8]) -> Result<Samples, String> {
        match self {
            Self::OpenExr => open_exr::samples(bytes),
            Self::FloatTiff(_) => float_tiff::samples(bytes),
            Self::R16 => Ok(Samples::U16(heights(bytes).collect())),
            Self::Raw => {
                let side = side_of_heights(bytes).unwrap_or_default().max(1) as usize;
                Ok(Samples::U16(bytes.rchunks(side * size_of::<u16>()).flat_map(heights).collect()))
            }
            Self::Other(ImageFormat::Jpeg) if is_cut_off_jpeg(bytes) => Err("it is cut off".to_owned()),
            Self::Other(format) => {
                let mut decoder = decoder(format, bytes)?;
                let orientation = orientation(&mut decoder);
                let mut image = DynamicImage::from_decoder(decoder).map_err(reason)?;
                image.apply_orientation(orientation);
                Ok(into_samples(image))
            }
        }
    }
}

fn heights(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes)
}

fn side_of_heights(bytes: &[u8]) -> Option<u32> {
    let side = (bytes.len() / 2).isqrt();
    (2 * side * side == bytes.len()).then_some(side as u32)
}

fn decoder(format: ImageFormat, bytes: &[u8]) -> Result<impl ImageDecoder, String> {
    let (mut reader, mut limits) =
        (ImageReader::with_format(Cursor::new(bytes), format), Limits::no_limits());
    limits.max_alloc = Some(limits::BAKE_BYTES);
    reader.limits(limits);
    reader.into_decoder().map_err(reason)
}

fn reason(error: ImageError) -> String {
    match error {
        // The bytes are in memory, so reading fails only at their end.
        ImageError::IoError(_) => "it is cut off".to_owned(),
        error => error.to_string(),
    }
}

fn orientation(decoder: &mut impl ImageDecoder) -> Orientation {
    decoder.orientation().unwrap_or(Orientation::NoTransforms)
}

fn is_sideways(orientation: Orientation) -> bool {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH)
}

fn into_samples(image: DynamicImage) -> Samples {
    match image {
        DynamicImage::ImageLuma16(pixels) => Samples::U16(pixels.into_raw()),
        DynamicImage::ImageLumaA16(pixels) => Samples::U16(pixels.into_raw()),
        DynamicImage::ImageRgb16(pixels) => Samples::U16(pixels.into_raw()),
        DynamicImage::ImageRgba16(pixels) => Samples::U16(pixels.into_raw()),
        DynamicImage::ImageRgb32F(pixels) => Samples::F32(pixels.into_raw()),
        DynamicImage::ImageRgba32F(pixels) => Samples::F32(pixels.into_raw()),
        eight_bits => Samples::U8(eight_bits.into_bytes()),
    }
}

/// The decoder paints what is missing grey, and says nothing. A whole file has an end marker after its first scan
/// starts. The segments before that may hold a thumbnail with markers of its own.
fn is_cut_off_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let &[0xff, marker @ ..=0xfe, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}
