//! The formats that are little more than rows of samples.

use std::io::{self, Seek, SeekFrom, Write};

use super::{Out, Sink};
use crate::Type;
use crate::texture::image::{Band, Image};
use crate::texture::quantize::ByteOrder;

/// R16 and R32.
pub(in crate::texture) struct Heights(Out);

impl Sink for Heights {
    type Packet = Vec<u8>;

    fn start(_: &Image, out: Out) -> io::Result<Self> {
        Ok(Self(out))
    }

    fn pack(image: &Image, band: Band) -> io::Result<Vec<u8>> {
        Ok(image.bytes(&band, ByteOrder::Little))
    }

    fn write(&mut self, _: &Image, bytes: Vec<u8>) -> io::Result<()> {
        self.0.write_all(&bytes)
    }

    fn finish(mut self, _: &Image) -> io::Result<()> {
        self.0.flush()
    }
}

/// RAW. Bands come from the top, so the file is filled from its end.
pub(in crate::texture) struct HeightsFromBottom(Out);

impl Sink for HeightsFromBottom {
    /// Where a band starts in the file, and its bytes.
    type Packet = (u64, Vec<u8>);

    fn start(_: &Image, out: Out) -> io::Result<Self> {
        Ok(Self(out))
    }

    fn pack(image: &Image, band: Band) -> io::Result<Self::Packet> {
        let (bytes, row_bytes) = (image.bytes(&band, ByteOrder::Little), image.width * size_of::<u16>());
        let rows_below = image.height - band.rows.end;
        Ok((rows_below as u64 * row_bytes as u64, Vec::from_iter(bytes.rchunks(row_bytes)).concat()))
    }

    fn write(&mut self, _: &Image, (start, bytes): Self::Packet) -> io::Result<()> {
        self.0.seek(SeekFrom::Start(start))?;
        self.0.write_all(&bytes)
    }

    fn finish(mut self, _: &Image) -> io::Result<()> {
        self.0.flush()
    }
}

/// Truevision TGA 2.0. The `image` crate's encoder would need the whole picture in memory.
pub(in crate::texture) struct Tga(Out);

impl Sink for Tga {
    type Packet = Vec<u8>;

    fn start(image: &Image, mut out: Out) -> io::Result<Self> {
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
        Ok(Self(out))
    }

    /// Blue comes first.
    fn pack(image: &Image, band: Band) -> io::Result<Vec<u8>> {
        let (mut bytes, channels) = (image.bytes(&band, ByteOrder::Little), image.encoding.channels);
        if channels > 1 {
            bytes.chunks_exact_mut(channels).for_each(|pixel| pixel.swap(0, 2));
        }
        Ok(bytes)
    }

    fn write(&mut self, _: &Image, bytes: Vec<u8>) -> io::Result<()> {
        self.0.write_all(&bytes)
    }

    /// The extension area says what a fourth channel is. It is optional, and cannot be pointed to past 4 GiB.
    fn finish(self, image: &Image) -> io::Result<()> {
        const EXTENSION_BYTES: usize = 495;
        const NO_ALPHA: u8 = 0;
        const DATA_TO_KEEP: u8 = 2;
        const STRAIGHT_ALPHA: u8 = 3;
        let Self(mut out) = self;
        if let Ok(offset) = u32::try_from(out.stream_position()?) {
            let mut extension = [0; EXTENSION_BYTES];
            extension[..2].copy_from_slice(&(EXTENSION_BYTES as u16).to_le_bytes());
            extension[EXTENSION_BYTES - 1] = match (image.encoding.channels, image.encoding.ty) {
                (4, Type::Color) => STRAIGHT_ALPHA,
                (4, _) => DATA_TO_KEEP,
                _ => NO_ALPHA,
            };
            out.write_all(
                &[&extension[..], &offset.to_le_bytes(), &[0; 4], b"TRUEVISION-XFILE.\0"].concat(),
            )?;
        }
        out.flush()
    }
}
