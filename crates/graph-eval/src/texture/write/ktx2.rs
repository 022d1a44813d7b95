//! KTX 2.0, without supercompression.

use std::io::{self, Write};

use ktx2::dfd::{Basic, Block, ChannelTypeQualifiers};
use ktx2::{Format, Header, Index, LevelIndex, TransferFunction};

use super::Out;
use super::levels::{Container, FaceStarts, Level};
use crate::Type;
use crate::texture::blocks::BlockFormat;
use crate::texture::image::{Image, Pages};
use crate::texture::quantize::{Depth, Encoding};

pub(in crate::texture) struct Ktx2;

impl Container for Ktx2 {
    fn write_header(image: &Image, levels: &[Level], out: &mut Out) -> io::Result<FaceStarts> {
        let encoding = image.encoding;
        let depth = if let Pages::Slices(count) = image.pages { count as u32 } else { 0 };
        let (descriptor, pairs) = (descriptor(image)?, key_value_pairs(depth > 0));
        let descriptor_offset = Header::LENGTH + levels.len() * LevelIndex::LENGTH;
        let pairs_offset = descriptor_offset + descriptor.len();
        let header = Header {
            format: Some(format(image)),
            type_size: if image.blocks.is_some() { 1 } else { encoding.depth.bytes() as u32 },
            pixel_width: image.width as u32,
            pixel_height: image.height as u32,
            pixel_depth: depth,
            layer_count: 0,
            face_count: levels[0].faces as u32,
            level_count: levels.len() as u32,
            supercompression_scheme: None,
            index: Index {
                dfd_byte_offset: descriptor_offset as u32,
                dfd_byte_length: descriptor.len() as u32,
                kvd_byte_offset: pairs_offset as u32,
                kvd_byte_length: pairs.len() as u32,
                sgd_byte_offset: 0,
                sgd_byte_length: 0,
            },
        };
        out.write_all(&header.as_bytes())?;

        // The smallest level comes first, and each starts at a multiple of both 4 and a pixel's or block's size.
        let alignment = image.blocks.map_or(encoding.pixel_bytes().max(4), BlockFormat::block_bytes);
        let length = |level: usize| levels[level].face_bytes() * levels[level].faces;
        let (mut offsets, mut end) = (vec![0; levels.len()], (pairs_offset + pairs.len()) as u64);
        for level in (0..levels.len()).rev() {
            offsets[level] = end.next_multiple_of(alignment as u64);
            end = offsets[level] + length(level);
        }
        for (level, &byte_offset) in offsets.iter().enumerate() {
            let byte_length = length(level);
            out.write_all(
                &LevelIndex { byte_offset, byte_length, uncompressed_byte_length: byte_length }.as_bytes(),
            )?;
        }
        out.write_all(&[descriptor, pairs].concat())?;
        Ok(levels.iter().zip(offsets).map(|(level, start)| level.faces_from(start)).collect())
    }
}

fn format(image: &Image) -> Format {
    match image.blocks {
        Some(BlockFormat::Bc4) => Format::BC4_UNORM_BLOCK,
        Some(BlockFormat::Bc5) => Format::BC5_UNORM_BLOCK,
        Some(BlockFormat::Bc6h) => Format::BC6H_UFLOAT_BLOCK,
        Some(BlockFormat::Bc7) if image.encoding.is_srgb() => Format::BC7_SRGB_BLOCK,
        Some(BlockFormat::Bc7) => Format::BC7_UNORM_BLOCK,
        None => plain_format(image.encoding),
    }
}

fn plain_format(encoding: Encoding) -> Format {
    match (encoding.depth, encoding.channels) {
        (Depth::Eight, 1) => Format::R8_UNORM,
        (Depth::Eight, 2) => Format::R8G8_UNORM,
        (Depth::Eight, _) if encoding.is_srgb() => Format::R8G8B8A8_SRGB,
        (Depth::Eight, _) => Format::R8G8B8A8_UNORM,
        (Depth::Sixteen, 1) => Format::R16_UNORM,
        (Depth::Sixteen, 2) => Format::R16G16_UNORM,
        (Depth::Sixteen, _) => Format::R16G16B16A16_UNORM,
        (Depth::ThirtyTwo, 1) => Format::R32_SFLOAT,
        (Depth::ThirtyTwo, 2) => Format::R32G32_SFLOAT,
        (Depth::ThirtyTwo, _) => Format::R32G32B32A32_SFLOAT,
    }
}

/// The data format descriptor, which starts with its own length.
fn descriptor(image: &Image) -> io::Result<Vec<u8>> {
    let (mut basic, _) = Basic::from_format(format(image)).map_err(io::Error::other)?;
    if image.encoding.is_srgb() && image.blocks.is_none() {
        // At 16 bits the format implies neither the curve, nor that alpha is exempt from it.
        basic.transfer_function = Some(TransferFunction::SRGB);
        basic.sample_information[3].channel_type_qualifiers |= ChannelTypeQualifiers::LINEAR;
    }
    if image.encoding.ty != Type::Color {
        basic.color_primaries = None;
    }
    let block = Block::Basic(basic).to_vec();
    Ok([&(block.len() as u32 + 4).to_le_bytes()[..], &block].concat())
}

/// In the order of their keys.
fn key_value_pairs(is_volume: bool) -> Vec<u8> {
    let right_and_down = if is_volume { "KTXorientation\0rdi\0" } else { "KTXorientation\0rd\0" };
    let mut bytes = Vec::new();
    for pair in [right_and_down, concat!("KTXwriter\0Noiseloom ", env!("CARGO_PKG_VERSION"), "\0")] {
        bytes.extend((pair.len() as u32).to_le_bytes());
        bytes.extend(pair.as_bytes());
        bytes.resize(bytes.len().next_multiple_of(4), 0);
    }
    bytes
}
