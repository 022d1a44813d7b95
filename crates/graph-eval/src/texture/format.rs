//! What each format can hold.

use std::ops::RangeInclusive;
use std::path::Path;

use super::blocks::BlockFormat;
use super::quantize::{Depth, Encoding};
use crate::node_api::Signal;
use crate::{Type, limits};

/// A kind of image file. A path's extension picks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// 8 or 16 bits, still or animated.
    Png,
    /// 8 or 16 bits, or floats.
    Tiff,
    /// Floats, or at 16 bits halves.
    Exr,
    /// Headerless little-endian `u16` heights, with the top row first.
    R16,
    /// Headerless little-endian `f32` heights.
    R32,
    /// A texture, volume or cube map, with or without mipmaps and block compression.
    Dds,
    /// A texture, volume or cube map, with or without mipmaps and block compression.
    Ktx2,
    /// 8 bits, lossy and without alpha.
    Jpeg,
    /// 8 bits, lossless.
    WebP,
    /// 8 bits, uncompressed.
    Tga,
    /// 256 colours a frame, still or animated.
    Gif,
    /// As [`R16`](Self::R16), but with the bottom row first, which is how Unity reads a terrain.
    Raw,
}

/// How a file holds its values.
#[derive(Clone, Copy)]
pub(super) struct Storage {
    pub(super) encoding: Encoding,
    /// What those samples are then compressed to.
    pub(super) blocks: Option<BlockFormat>,
}

/// For the formats whose encoders need a whole image in memory.
const MOST_BUFFERED_PIXELS: u64 = 1 << 28;

impl Format {
    /// Every format.
    pub const ALL: &'static [Self] = &[
        Self::Png,
        Self::Tiff,
        Self::Exr,
        Self::R16,
        Self::Raw,
        Self::R32,
        Self::Dds,
        Self::Ktx2,
        Self::Jpeg,
        Self::WebP,
        Self::Tga,
        Self::Gif,
    ];

    /// The format that a path's extension stands for, in any letter case.
    pub fn of_path(path: &Path) -> Option<Self> {
        let given = path.extension()?;
        let matches = |format: &Self| format.extensions().iter().any(|own| given.eq_ignore_ascii_case(own));
        Self::ALL.iter().copied().find(matches)
    }

    /// Its usual extension, without the dot.
    pub fn extension(self) -> &'static str {
        self.extensions()[0]
    }

    /// What people call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Tiff => "TIFF",
            Self::Exr => "EXR",
            Self::R16 => "R16",
            Self::Raw => "RAW",
            Self::R32 => "R32",
            Self::Dds => "DDS",
            Self::Ktx2 => "KTX2",
            Self::Jpeg => "JPEG",
            Self::WebP => "WebP",
            Self::Tga => "TGA",
            Self::Gif => "GIF",
        }
    }

    /// The bits per channel that it can hold, in rising order.
    pub fn depths(self) -> &'static [u8] {
        match self {
            Self::Png => &[8, 16],
            Self::Tiff | Self::Dds | Self::Ktx2 => &[8, 16, 32],
            Self::Exr => &[16, 32],
            Self::R16 | Self::Raw => &[16],
            Self::R32 => &[32],
            Self::Jpeg | Self::WebP | Self::Tga | Self::Gif => &[8],
        }
    }

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Png => &["png", "apng"],
            Self::Tiff => &["tif", "tiff"],
            Self::Exr => &["exr"],
            Self::R16 => &["r16"],
            Self::Raw => &["raw"],
            Self::R32 => &["r32"],
            Self::Dds => &["dds"],
            Self::Ktx2 => &["ktx2"],
            Self::Jpeg => &["jpg", "jpeg"],
            Self::WebP => &["webp"],
            Self::Tga => &["tga"],
            Self::Gif => &["gif"],
        }
    }

    /// Whether it holds volumes, cube maps, mipmaps and compressed blocks.
    pub(crate) fn is_for_gpus(self) -> bool {
        matches!(self, Self::Dds | Self::Ktx2)
    }

    /// Whether a clear pixel can have a colour. EXR multiplies it by alpha, and GIF has one clear entry.
    pub(super) fn keeps_clear_colors(self) -> bool {
        !matches!(self, Self::Exr | Self::Gif)
    }

    /// How many seconds a frame can last, if it animates.
    pub(super) fn frame_seconds(self) -> Option<RangeInclusive<f32>> {
        match self {
            Self::Png => Some(0.001..=65_535.0),
            // Players slow anything shorter down to a tenth of a second.
            Self::Gif => Some(0.02..=655.0),
            _ => None,
        }
    }

    pub(super) fn holds_size(self, [width, height]: [u32; 2]) -> bool {
        let (longest, most_pixels) = match self {
            Self::Jpeg => (65_500, MOST_BUFFERED_PIXELS),
            Self::WebP => (16_384, MOST_BUFFERED_PIXELS),
            Self::Gif => (65_535, MOST_BUFFERED_PIXELS),
            Self::Tga => (65_535, u64::MAX),
            _ => (limits::PIXELS_A_SIDE, u64::MAX),
        };
        width.max(height) <= longest && u64::from(width) * u64::from(height) <= most_pixels
    }

    /// Whether its encoder takes a whole picture at once.
    pub(super) fn holds_pages_in_memory(self) -> bool {
        matches!(self, Self::Jpeg | Self::WebP | Self::Gif)
    }

    /// The start of a message that ends with what to do instead.
    pub(super) fn cannot_hold(self, what: &str) -> String {
        format!("{} cannot hold {what}", self.name())
    }

    /// How it stores a value, or why it cannot. Any `bits` are among its depths.
    pub(super) fn storage(
        self,
        signal: Signal,
        is_opaque: bool,
        bits: Option<u8>,
        is_compressed: bool,
    ) -> Result<Storage, String> {
        if !is_compressed {
            return Ok(Storage { encoding: self.encoding(signal.ty, is_opaque, bits)?, blocks: None });
        }
        let blocks = BlockFormat::choose(signal, is_opaque, bits)?;
        Ok(Storage { encoding: blocks.source_encoding(signal.ty), blocks: Some(blocks) })
    }

    fn encoding(self, ty: Type, is_opaque: bool, bits: Option<u8>) -> Result<Encoding, String> {
        let channels = match ty {
            Type::Vec2 if self.is_for_gpus() => 2,
            Type::Vec2 => 3,
            // Few GPUs sample three channels.
            Type::Vec3 | Type::Color if self.is_for_gpus() => 4,
            Type::Color if is_opaque => 3,
            _ => ty.components(),
        };
        let depth = match bits.unwrap_or(self.default_depth(ty)) {
            8 => Depth::Eight,
            16 => Depth::Sixteen,
            _ => Depth::ThirtyTwo,
        };
        let refused = |what: &str, remedy: &str| Err(format!("{}: {remedy}", self.cannot_hold(what)));
        match self {
            Self::R16 | Self::Raw | Self::R32 if ty != Type::Float => {
                refused(&format!("a {ty:?}"), "choose an output that is a Float, or use EXR or TIFF")
            }
            Self::Jpeg if channels == 4 => refused("a fourth channel", "use PNG, WebP or TGA"),
            Self::Gif if ty == Type::Vec4 => refused("a fourth channel of data", "use PNG"),
            Self::Dds if ty == Type::Color && depth == Depth::Sixteen => {
                refused("16-bit sRGB colour", "use 8 or 32 bits, or KTX2")
            }
            _ => Ok(Encoding { ty, channels, depth }),
        }
    }

    pub(crate) fn default_depth(self, ty: Type) -> u8 {
        match self.depths() {
            &[only] => only,
            _ if self == Self::Exr => 32,
            // WebGL has no 16-bit integers, and three.js refuses a KTX2 file with one or two channels of them.
            _ if self == Self::Ktx2 && ty.components() <= 2 => 32,
            _ if ty == Type::Color => 8,
            _ => 16,
        }
    }

    /// The names of the formats that pass a test, as "A, B or C".
    pub(super) fn those_that(test: impl Fn(Self) -> bool) -> String {
        let names: Vec<&str> =
            Self::ALL.iter().filter(|&&format| test(format)).map(|one| one.name()).collect();
        match names.split_last() {
            Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
            _ => names.concat(),
        }
    }
}
