//! DDS, always with the DX10 header: only that can tell sRGB from linear.

use std::io::{self, Seek};

use ddsfile::{
    AlphaMode, Caps, Caps2, D3D10ResourceDimension, DxgiFormat, FourCC, Header, Header10, PixelFormat,
    PixelFormatFlags,
};

use super::Out;
use super::levels::{Container, Level};
use crate::Type;
use crate::texture::image::{Image, Pages};
use crate::texture::quantize::{Depth, Encoding};

pub(in crate::texture) struct Dds;

impl Container for Dds {
    fn write_header(image: &Image, levels: &[Level], out: &mut Out) -> io::Result<Vec<Vec<u64>>> {
        headers(image, levels.len() as u32)
            .and_then(|headers| headers.write(out))
            .map_err(io::Error::other)?;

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

fn headers(image: &Image, levels: u32) -> Result<ddsfile::Dds, ddsfile::Error> {
    let (depth, shape, dimension) = match image.pages {
        Pages::Slices(count) => (Some(count as u32), Caps2::VOLUME, D3D10ResourceDimension::Texture3D),
        Pages::Faces => (None, Caps2::CUBEMAP | Caps2::CUBEMAP_ALLFACES, D3D10ResourceDimension::Texture2D),
        _ => (None, Caps2::empty(), D3D10ResourceDimension::Texture2D),
    };
    let (format, is_cube) = (format(image.encoding), image.pages == Pages::Faces);
    let [width, height] = [image.width, image.height].map(|side| side as u32);
    let mut header = Header::new_dxgi(height, width, depth, format, Some(levels), None, Some(shape))?;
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

fn format(encoding: Encoding) -> DxgiFormat {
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
