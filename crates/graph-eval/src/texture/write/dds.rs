//! DDS, always with the DX10 header: only that can tell sRGB from linear.

use std::io::{self, Seek};

use ddsfile::{
    AlphaMode, Caps, Caps2, D3D10ResourceDimension, DxgiFormat, FourCC, Header, Header10, PixelFormat,
    PixelFormatFlags,
};

use super::Out;
use super::levels::{Container, FaceStarts, Level};
use crate::Type;
use crate::texture::blocks::BlockFormat;
use crate::texture::image::{Image, Pages};
use crate::texture::quantize::{Depth, Encoding};

pub(in crate::texture) struct Dds;

impl Container for Dds {
    fn write_header(image: &Image, levels: &[Level], out: &mut Out) -> io::Result<FaceStarts> {
        headers(image, levels).and_then(|headers| headers.write(out)).map_err(io::Error::other)?;

        // Each face is followed by its own mipmaps.
        let (start, bytes_of) =
            (out.stream_position()?, |levels: &[Level]| levels.iter().map(Level::face_bytes).sum::<u64>());
        let face_starts = levels.iter().enumerate().map(|(index, level)| {
            (0..level.faces)
                .map(|face| start + face * bytes_of(levels) + bytes_of(&levels[..index]))
                .collect()
        });
        Ok(face_starts.collect())
    }
}

fn headers(image: &Image, levels: &[Level]) -> Result<ddsfile::Dds, ddsfile::Error> {
    let (depth, shape, dimension) = match image.pages {
        Pages::Slices(count) => (Some(count as u32), Caps2::VOLUME, D3D10ResourceDimension::Texture3D),
        Pages::Faces => (None, Caps2::CUBEMAP | Caps2::CUBEMAP_ALLFACES, D3D10ResourceDimension::Texture2D),
        _ => (None, Caps2::empty(), D3D10ResourceDimension::Texture2D),
    };
    let (format, is_cube) = (format(image), image.pages == Pages::Faces);
    // The sizes are set afterwards, since the crate's own sum overflows for the largest textures.
    let mut header = Header::new_dxgi(1, 1, depth, format, Some(levels.len() as u32), None, Some(shape))?;
    (header.width, header.height) = (image.width as u32, image.height as u32);
    header.pitch = header.pitch.map(|_| levels[0].row_bytes as u32);
    header.linear_size = header.linear_size.map(|_| levels[0].slice_bytes.try_into().unwrap_or(u32::MAX));
    if is_cube {
        header.caps.insert(Caps::COMPLEX);
    }
    // The crate also sets the older RGB flag, which sends some readers looking for channel masks.
    header.spf = PixelFormat {
        flags: PixelFormatFlags::FOURCC,
        fourcc: Some(FourCC(FourCC::DX10)),
        ..Default::default()
    };
    let alpha = match image.encoding.ty {
        Type::Color => AlphaMode::Straight,
        Type::Vec4 => AlphaMode::Custom,
        _ => AlphaMode::Opaque,
    };
    Ok(ddsfile::Dds {
        header,
        header10: Some(Header10::new(format, is_cube, dimension, 1, alpha)),
        data: Vec::new(),
    })
}

fn format(image: &Image) -> DxgiFormat {
    match image.blocks {
        Some(BlockFormat::Bc4) => DxgiFormat::BC4_UNorm,
        Some(BlockFormat::Bc5) => DxgiFormat::BC5_UNorm,
        Some(BlockFormat::Bc6h) => DxgiFormat::BC6H_UF16,
        Some(BlockFormat::Bc7) if image.encoding.is_srgb() => DxgiFormat::BC7_UNorm_sRGB,
        Some(BlockFormat::Bc7) => DxgiFormat::BC7_UNorm,
        None => plain_format(image.encoding),
    }
}

fn plain_format(encoding: Encoding) -> DxgiFormat {
    match (encoding.depth, encoding.channels) {
        (Depth::Eight, 1) => DxgiFormat::R8_UNorm,
        (Depth::Eight, 2) => DxgiFormat::R8G8_UNorm,
        (Depth::Eight, _) if encoding.is_srgb() => DxgiFormat::R8G8B8A8_UNorm_sRGB,
        (Depth::Eight, _) => DxgiFormat::R8G8B8A8_UNorm,
        (Depth::Sixteen, 1) => DxgiFormat::R16_UNorm,
        (Depth::Sixteen, 2) => DxgiFormat::R16G16_UNorm,
        (Depth::Sixteen, _) => DxgiFormat::R16G16B16A16_UNorm,
        (Depth::ThirtyTwo, 1) => DxgiFormat::R32_Float,
        (Depth::ThirtyTwo, 2) => DxgiFormat::R32G32_Float,
        (Depth::ThirtyTwo, _) => DxgiFormat::R32G32B32A32_Float,
    }
}
