//! Block compression, which a GPU reads as it is: each 4 x 4 pixels become 8 or 16 bytes.

use std::io;

use block_compression::half::f16;
use block_compression::{BC6HSettings, CompressionVariant};
use dds::{ColorFormat, CompressionQuality, EncodeOptions, ImageView, Size};

use super::quantize::{CLIP_MARGIN, Depth, Encoding};
use crate::Type;
use crate::node_api::Signal;

/// The width and height of a block, in pixels.
pub(super) const BLOCK_SIDE: usize = 4;

/// Red, green, blue and alpha.
type Pixel = [f32; 4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum BlockFormat {
    /// One channel.
    Bc4,
    /// Two channels.
    Bc5,
    /// Three channels of half floats, none negative.
    Bc6h,
    /// Four channels.
    Bc7,
}

impl BlockFormat {
    /// The one that suits a value, or why none does. For three channels, a depth of 32 bits asks for floats.
    pub(super) fn choose(signal: Signal, is_opaque: bool, bits: Option<u8>) -> Result<Self, String> {
        let has_fourth_channel = signal.ty == Type::Vec4 || signal.ty == Type::Color && !is_opaque;
        match signal.ty {
            Type::Float => Ok(Self::Bc4),
            Type::Vec2 => Ok(Self::Bc5),
            // An engine works out a normal's blue from its red and green.
            _ if signal.normal_map.is_some() => Ok(Self::Bc5),
            _ if bits != Some(32) => Ok(Self::Bc7),
            _ if has_fourth_channel => {
                Err("compressed floats (BC6H) have no fourth channel: use 8 bits, or do not compress".into())
            }
            _ => Ok(Self::Bc6h),
        }
    }

    /// The samples that its encoder starts from, which are as fine as it can use.
    pub(super) fn source_encoding(self, ty: Type) -> Encoding {
        let depth = match self {
            Self::Bc4 | Self::Bc5 => Depth::Sixteen,
            Self::Bc6h => Depth::ThirtyTwo,
            Self::Bc7 => Depth::Eight,
        };
        Encoding { ty, channels: 4, depth }
    }

    pub(super) fn block_bytes(self) -> usize {
        if self == Self::Bc4 { 8 } else { 16 }
    }

    /// The blocks of whole rows of pixels, and whether any value was clipped.
    pub(super) fn compress(self, pixels: &[Pixel], width: usize) -> io::Result<(Vec<u8>, bool)> {
        let (pixels, size) = padded(pixels, width);
        let format = match self {
            Self::Bc4 => dds::Format::BC4_UNORM,
            Self::Bc5 => dds::Format::BC5_UNORM,
            Self::Bc7 => dds::Format::BC7_UNORM,
            Self::Bc6h => return Ok(compress_floats(pixels.as_flattened(), size)),
        };
        let samples: Vec<u8> = pixels.as_flattened().iter().flat_map(|sample| sample.to_ne_bytes()).collect();
        let view =
            ImageView::new(&samples, size, ColorFormat::RGBA_F32).ok_or(io::ErrorKind::InvalidInput)?;
        let (mut blocks, mut options) = (Vec::new(), EncodeOptions::default());
        options.quality = CompressionQuality::Normal;
        dds::encode(&mut blocks, view, format, None, &options).map_err(io::Error::other)?;
        Ok((blocks, false))
    }
}

fn compress_floats(samples: &[f32], Size { width, height }: Size) -> (Vec<u8>, bool) {
    let largest = f16::MAX.to_f32();
    let clips = samples.iter().any(|sample| !(-CLIP_MARGIN..=largest).contains(sample));
    // The encoder reads a half's bits as a whole number, so even a zero must have no sign.
    let half = |&sample: &f32| if sample > 0.0 { f16::from_f32(sample.min(largest)) } else { f16::ZERO };
    let halves: Vec<f16> = samples.iter().map(half).collect();
    let variant = CompressionVariant::BC6H(BC6HSettings::basic());
    let mut blocks = vec![0; variant.blocks_byte_size(width, height)];
    block_compression::encode::compress_rgba16(variant, &halves, &mut blocks, width, height, 4 * width);
    (blocks, clips)
}

/// With the last column and row repeated to fill whole blocks, as a small mipmap needs.
fn padded(pixels: &[Pixel], width: usize) -> (Vec<Pixel>, Size) {
    let height = pixels.len() / width;
    let [columns, rows] = [width, height].map(|side| side.next_multiple_of(BLOCK_SIDE));
    let row = |y: usize| (0..columns).map(move |x| pixels[y.min(height - 1) * width + x.min(width - 1)]);
    ((0..rows).flat_map(row).collect(), Size::new(columns as u32, rows as u32))
}
