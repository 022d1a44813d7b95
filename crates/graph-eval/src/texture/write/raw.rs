//! The formats that are little more than rows of samples, from the top.

use std::io::{self, Seek, Write};

use super::Out;
use crate::Type;
use crate::texture::image::Image;
use crate::texture::quantize::ByteOrder;

pub(super) fn write_heights(image: &Image, out: &mut Out) -> io::Result<()> {
    image.stream(|band| image.bytes(&band, ByteOrder::Little), |bytes| out.write_all(&bytes))
}

/// Truevision TGA 2.0. The `image` crate's encoder would need the whole picture in memory.
pub(super) fn write_tga(image: &Image, out: &mut Out) -> io::Result<()> {
    const TRUE_COLOR: u8 = 2;
    const GREY: u8 = 3;
    const TOP_ROW_FIRST: u8 = 1 << 5;
    let channels = image.encoding.channels;
    let mut header = [0; 18];
    header[2] = if channels == 1 { GREY } else { TRUE_COLOR };
    header[12..14].copy_from_slice(&(image.width as u16).to_le_bytes());
    header[14..16].copy_from_slice(&(image.height as u16).to_le_bytes());
    header[16] = 8 * channels as u8;
    header[17] = TOP_ROW_FIRST | if channels == 4 { 8 } else { 0 };
    out.write_all(&header)?;

    let blue_first = |mut bytes: Vec<u8>| {
        if channels > 1 {
            bytes.chunks_exact_mut(channels).for_each(|pixel| pixel.swap(0, 2));
        }
        bytes
    };
    image.stream(|band| blue_first(image.bytes(&band, ByteOrder::Little)), |bytes| out.write_all(&bytes))?;

    // The extension area says what a fourth channel is. It is optional, and cannot be pointed to past 4 GiB.
    const EXTENSION_BYTES: usize = 495;
    const NO_ALPHA: u8 = 0;
    const DATA_TO_KEEP: u8 = 2;
    const STRAIGHT_ALPHA: u8 = 3;
    let Ok(offset) = u32::try_from(out.stream_position()?) else { return Ok(()) };
    let mut extension = [0; EXTENSION_BYTES];
    extension[..2].copy_from_slice(&(EXTENSION_BYTES as u16).to_le_bytes());
    extension[EXTENSION_BYTES - 1] = match (channels, image.encoding.ty) {
        (4, Type::Color) => STRAIGHT_ALPHA,
        (4, _) => DATA_TO_KEEP,
        _ => NO_ALPHA,
    };
    out.write_all(&[&extension[..], &offset.to_le_bytes(), &[0; 4], b"TRUEVISION-XFILE.\0"].concat())
}
