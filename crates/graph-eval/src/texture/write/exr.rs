//! OpenEXR scan lines, compressed with ZIP in blocks of 16.

use std::io::{self, Seek, SeekFrom, Write};

use exr::block::{BlockIndex, UncompressedBlock};
use exr::meta::attribute::{AttributeValue, ChannelDescription, Chromaticities, LineOrder, SampleType};
use exr::meta::header::Header;
use exr::meta::{BlockDescription, MetaData, magic_number};
use exr::prelude::{Compression, Vec2, f16};

use super::{Out, Sink};
use crate::Type;
use crate::texture::groups::BAND_UNIT;
use crate::texture::image::{Band, Image};
use crate::texture::quantize::Depth;

const REC_709: Chromaticities = Chromaticities {
    red: Vec2(0.64, 0.33),
    green: Vec2(0.3, 0.6),
    blue: Vec2(0.15, 0.06),
    white: Vec2(0.3127, 0.329),
};

/// The crate's own writer keeps control until the file is whole, so this joins the crate's parts itself.
pub(in crate::texture) struct Exr {
    out: Out,
    /// Where the table of the chunks' offsets goes, once they are known.
    table_start: u64,
    offsets: Vec<u64>,
    end: u64,
}

impl Sink for Exr {
    /// Compressed chunks.
    type Packet = Vec<Vec<u8>>;

    fn start(image: &Image, mut out: Out) -> io::Result<Self> {
        let (headers, mut bytes) = ([header(image)], Vec::new());
        let written = MetaData::validate(&headers, true).and_then(|requirements| {
            magic_number::write(&mut bytes)?;
            requirements.write(&mut bytes)?;
            Header::write_all(&headers, &mut bytes, requirements.has_multiple_layers)
        });
        written.map_err(io::Error::other)?;
        let table_start = bytes.len();
        bytes.resize(table_start + headers[0].chunk_count * size_of::<u64>(), 0);
        out.write_all(&bytes)?;
        Ok(Self { out, table_start: table_start as u64, offsets: Vec::new(), end: bytes.len() as u64 })
    }

    fn pack(image: &Image, mut band: Band) -> io::Result<Self::Packet> {
        if image.encoding.ty == Type::Color && image.encoding.channels == 4 {
            premultiply(&mut band.values);
        }
        let (headers, block_floats) =
            ([header(image)], BAND_UNIT * image.width * image.encoding.ty.components());
        let chunks =
            band.rows.step_by(BAND_UNIT).zip(band.values.chunks(block_floats)).map(|(top, values)| {
                let mut bytes = Vec::new();
                block(image, top, values).compress_to_chunk(&headers)?.write(&mut bytes, headers.len())?;
                Ok(bytes)
            });
        chunks.collect::<exr::error::Result<_>>().map_err(io::Error::other)
    }

    fn write(&mut self, _: &Image, chunks: Self::Packet) -> io::Result<()> {
        for chunk in chunks {
            self.offsets.push(self.end);
            self.out.write_all(&chunk)?;
            self.end += chunk.len() as u64;
        }
        Ok(())
    }

    fn finish(mut self, _: &Image) -> io::Result<()> {
        self.out.seek(SeekFrom::Start(self.table_start))?;
        self.offsets.iter().try_for_each(|offset| self.out.write_all(&offset.to_le_bytes()))?;
        self.out.flush()
    }
}

/// The format defines a colour as already multiplied by how much it covers.
fn premultiply(values: &mut [f32]) {
    for [color @ .., alpha] in values.as_chunks_mut::<4>().0 {
        color.iter_mut().for_each(|component| *component *= alpha.clamp(0.0, 1.0));
    }
}

fn header(image: &Image) -> Header {
    let is_color = image.encoding.ty == Type::Color;
    let numbers = if image.encoding.depth == Depth::Sixteen { SampleType::F16 } else { SampleType::F32 };
    let names =
        if image.encoding.channels == 1 { &["Y"] } else { &["R", "G", "B", "A"][..image.encoding.channels] };
    // Channels go in the order of their names, which is backwards.
    let channels = names.iter().rev().map(|&name| ChannelDescription::named(name, numbers));
    let mut header = Header::new("unnamed".into(), (image.width, image.height), channels.collect())
        .with_encoding(Compression::ZIP16, BlockDescription::ScanLines, LineOrder::Increasing);
    header.own_attributes.layer_name = None;
    header.shared_attributes.chromaticities = is_color.then_some(REC_709);
    let space = if is_color { "lin_rec709_scene" } else { "data" };
    header.own_attributes.other.insert("colorInteropID".into(), AttributeValue::Text(space.into()));
    header
}

/// Within a row, each channel's samples lie together.
fn block(image: &Image, top: usize, values: &[f32]) -> UncompressedBlock {
    let (components, largest_half) = (image.encoding.ty.components(), f16::MAX.to_f32());
    let rows = values.chunks(image.width * components);
    let index = BlockIndex {
        layer: 0,
        pixel_position: Vec2(0, top),
        pixel_size: Vec2(image.width, rows.len()),
        level: Vec2(0, 0),
    };
    let mut data = Vec::with_capacity(rows.len() * image.width * image.encoding.pixel_bytes());
    for row in rows {
        for channel in (0..image.encoding.channels).rev() {
            if channel >= components {
                // A Vec2's blue, without which three.js refuses the file.
                data.resize(data.len() + image.width * image.encoding.depth.bytes(), 0);
                continue;
            }
            let samples = row[channel..].iter().step_by(components);
            if image.encoding.depth == Depth::Sixteen {
                image.note_clipping(samples.clone().any(|value| value.abs() > largest_half));
                let halves = samples.map(|value| f16::from_f32(value.clamp(-largest_half, largest_half)));
                data.extend(halves.flat_map(f16::to_ne_bytes));
            } else {
                data.extend(samples.flat_map(|value| value.to_ne_bytes()));
            }
        }
    }
    UncompressedBlock { index, data }
}
