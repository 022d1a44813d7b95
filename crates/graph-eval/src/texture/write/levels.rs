//! What DDS and KTX2 share: tightly packed mipmap levels, which each lays out in its own order.
//!
//! A mipmap must be whole before its clear pixels can be coloured, and that must come before compression. So the
//! mipmaps of a compressed file are first written as plain samples after its end, and cut off once they are compressed.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::marker::PhantomData;

use rayon::prelude::*;

use super::{Out, Sink};
use crate::files::disk::File;
use crate::texture::bleed::Mipmap;
use crate::texture::blocks::{BLOCK_SIDE, BlockFormat};
use crate::texture::image::{Band, Image, Pages};
use crate::texture::mips::{Chain, level_sizes};
use crate::texture::quantize::ByteOrder;

/// About how many pixels of a mipmap are read back at a time.
const BATCH_PIXELS: usize = 1 << 18;

/// For each level, where in the file each face starts.
pub(super) type FaceStarts = Vec<Vec<u64>>;

pub(in crate::texture) trait Container {
    /// Writes all that comes before the pixels, and says where they go.
    fn write_header(image: &Image, levels: &[Level], out: &mut Out) -> io::Result<FaceStarts>;
}

pub(in crate::texture) struct Level {
    /// The width, height and depth.
    size: [usize; 3],
    /// Of a row of pixels, or of blocks.
    pub(super) row_bytes: u64,
    pub(super) slice_bytes: u64,
    /// All but a cube have one.
    pub(super) faces: u64,
}

impl Level {
    fn new(image: &Image, size: [usize; 3], blocks: Option<BlockFormat>) -> Self {
        let (side, bytes) =
            blocks.map_or((1, image.encoding.pixel_bytes()), |blocks| (BLOCK_SIDE, blocks.block_bytes()));
        let row_bytes = (size[0].div_ceil(side) * bytes) as u64;
        let faces = if image.pages == Pages::Faces { 6 } else { 1 };
        Self { size, row_bytes, slice_bytes: row_bytes * size[1].div_ceil(side) as u64, faces }
    }

    /// Of one face, with all its slices.
    pub(super) fn face_bytes(&self) -> u64 {
        self.slice_bytes * self.size[2] as u64
    }

    /// Where each face starts, if they follow each other from `start`.
    pub(super) fn faces_from(&self, start: u64) -> Vec<u64> {
        (0..self.faces).map(|face| start + face * self.face_bytes()).collect()
    }
}

/// A level, and its place in the file.
struct Placed {
    level: Level,
    face_starts: Vec<u64>,
    bytes_done: u64,
}

impl Placed {
    fn new((level, face_starts): (Level, Vec<u64>)) -> Self {
        Self { level, face_starts, bytes_done: 0 }
    }

    fn end(&self) -> u64 {
        self.face_starts.iter().fold(0, |end, start| end.max(start + self.level.face_bytes()))
    }

    /// Goes to where its next bytes lie, and counts them as done. They must not cross from one face to the next.
    fn seek_next(&mut self, file: &mut impl Seek, length: usize) -> io::Result<()> {
        let (done, face_bytes) = (self.bytes_done, self.level.face_bytes());
        self.bytes_done += length as u64;
        file.seek(SeekFrom::Start(self.face_starts[(done / face_bytes) as usize] + done % face_bytes))
            .map(drop)
    }

    fn append(&mut self, file: &mut (impl Seek + Write), bytes: &[u8]) -> io::Result<()> {
        self.seek_next(file, bytes.len())?;
        file.write_all(bytes)
    }
}

pub(in crate::texture) struct Levels<C> {
    out: Out,
    first: Placed,
    /// Where the mipmaps go as plain samples.
    mipmaps: Vec<Placed>,
    /// Where they go as blocks, in a compressed file.
    compressed_mipmaps: Vec<Placed>,
    chain: Option<Chain>,
    container: PhantomData<C>,
}

impl<C: Container> Sink for Levels<C> {
    /// The first level's bytes, and its values if there are mipmaps to make of them.
    type Packet = (Vec<u8>, Option<Vec<f32>>);

    fn start(image: &Image, mut out: Out) -> io::Result<Self> {
        let size =
            [image.width, image.height, if let Pages::Slices(count) = image.pages { count } else { 1 }];
        let count = if image.mips().is_some() { usize::MAX } else { 1 };
        let levels: Vec<Level> =
            level_sizes(size).take(count).map(|size| Level::new(image, size, image.blocks)).collect();
        let face_starts = C::write_header(image, &levels, &mut out)?;
        let mut levels: Vec<Placed> = levels.into_iter().zip(face_starts).map(Placed::new).collect();
        let (mipmaps, compressed_mipmaps) = match image.blocks {
            Some(_) => (plain_mipmaps_after(image, &levels), levels.split_off(1)),
            None => (levels.split_off(1), Vec::new()),
        };
        let chain = image.mips().map(|averaging| Chain::new(size, averaging));
        Ok(Self { out, first: levels.remove(0), mipmaps, compressed_mipmaps, chain, container: PhantomData })
    }

    fn pack(image: &Image, band: Band) -> io::Result<Self::Packet> {
        let bytes = image.compressed(image.bytes(&band, ByteOrder::Little), image.width)?;
        Ok((bytes, image.mips().map(|_| band.values)))
    }

    fn write(&mut self, image: &Image, (bytes, values): Self::Packet) -> io::Result<()> {
        self.first.append(&mut self.out, &bytes)?;
        let (Some(chain), Some(values)) = (&mut self.chain, values) else { return Ok(()) };
        let mut new_bytes = vec![Vec::new(); self.mipmaps.len()];
        let rows = values.chunks(image.width * image.encoding.ty.components());
        for (index, row) in rows.flat_map(|row| chain.push(row).into_iter().enumerate()) {
            let Placed { level, bytes_done, .. } = &self.mipmaps[index];
            let top = (bytes_done + new_bytes[index].len() as u64) / level.row_bytes;
            new_bytes[index].extend(image.encode(&row, level.size[0], top as usize, ByteOrder::Little));
        }
        let mut grown = self.mipmaps.iter_mut().zip(new_bytes).filter(|(_, bytes)| !bytes.is_empty());
        grown.try_for_each(|(mipmap, bytes)| mipmap.append(&mut self.out, &bytes))
    }

    fn finish(mut self, image: &Image) -> io::Result<()> {
        let mut file = self.out.into_inner()?.into_file()?;
        for Placed { level, face_starts, .. } in self.mipmaps.iter().filter(|_| image.bleeding().is_some()) {
            let (size, faces) = (level.size.map(|side| side as i32), face_starts.clone());
            Mipmap { file: &mut file, faces, size, depth: image.encoding.depth, edges: image.mipmap_edges() }
                .bleed(image.meter)?;
        }
        if self.compressed_mipmaps.is_empty() {
            return Ok(());
        }
        for (plain, compressed) in self.mipmaps.into_iter().zip(&mut self.compressed_mipmaps) {
            compress(image, &mut file, Placed { bytes_done: 0, ..plain }, compressed)?;
        }
        file.set_len(self.compressed_mipmaps.iter().map(Placed::end).fold(self.first.end(), u64::max))
    }
}

/// Room after the last of the `levels` for all but the first, uncompressed.
fn plain_mipmaps_after(image: &Image, levels: &[Placed]) -> Vec<Placed> {
    let mut end = levels.iter().map(Placed::end).fold(0, u64::max);
    let place = |compressed: &Placed| {
        let level = Level::new(image, compressed.level.size, None);
        let placed = Placed { face_starts: level.faces_from(end), level, bytes_done: 0 };
        end = placed.end();
        placed
    };
    levels[1..].iter().map(place).collect()
}

fn compress(image: &Image, file: &mut File, mut plain: Placed, compressed: &mut Placed) -> io::Result<()> {
    let Level { size: [width, height, slices], row_bytes, faces, .. } = plain.level;
    let batch_rows = (BATCH_PIXELS / width).max(1).next_multiple_of(BLOCK_SIDE);
    for top in (0..faces as usize * slices).flat_map(|_| (0..height).step_by(batch_rows)) {
        image.meter.add_samples(0).map_err(io::Error::other)?;
        let mut samples = vec![0; batch_rows.min(height - top) * row_bytes as usize];
        plain.seek_next(file, samples.len())?;
        file.read_exact(&mut samples)?;
        let rows_of_blocks = samples.par_chunks(BLOCK_SIDE * row_bytes as usize);
        let blocks: io::Result<Vec<_>> =
            rows_of_blocks.map(|samples| image.compressed(samples.to_vec(), width)).collect();
        compressed.append(file, &blocks?.concat())?;
    }
    Ok(())
}
