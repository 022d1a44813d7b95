//! What DDS and KTX2 share: tightly packed mipmap levels, which each lays out in its own order.

use std::io::{self, Seek, SeekFrom, Write};
use std::marker::PhantomData;

use super::{Out, Sink};
use crate::texture::bleed::Mipmap;
use crate::texture::image::{Band, Image, Pages};
use crate::texture::mips::{Chain, level_sizes};
use crate::texture::quantize::ByteOrder;

pub(in crate::texture) trait Container {
    /// Writes all that comes before the pixels. For each level, it returns where in the file each face starts.
    fn write_header(image: &Image, levels: &[Level], out: &mut Out) -> io::Result<Vec<Vec<u64>>>;
}

pub(in crate::texture) struct Level {
    /// The width, height and depth.
    size: [usize; 3],
    row_bytes: u64,
    /// All but a cube have one.
    pub(super) faces: u64,
}

impl Level {
    /// Of one face, with all its slices.
    pub(super) fn face_bytes(&self) -> u64 {
        let [_, height, depth] = self.size;
        self.row_bytes * height as u64 * depth as u64
    }
}

pub(in crate::texture) struct Levels<C> {
    out: Out,
    levels: Vec<Level>,
    face_starts: Vec<Vec<u64>>,
    /// Of each level.
    bytes_done: Vec<u64>,
    chain: Option<Chain>,
    container: PhantomData<C>,
}

impl<C: Container> Sink for Levels<C> {
    /// The first level's samples, and its values if there are mipmaps to make of them.
    type Packet = (Vec<u8>, Option<Vec<f32>>);

    fn start(image: &Image, mut out: Out) -> io::Result<Self> {
        let size =
            [image.width, image.height, if let Pages::Slices(count) = image.pages { count } else { 1 }];
        let faces = if image.pages == Pages::Faces { 6 } else { 1 };
        let level = |size: [usize; 3]| Level {
            size,
            row_bytes: (size[0] * image.encoding.pixel_bytes()) as u64,
            faces,
        };
        let count = if image.mips().is_some() { usize::MAX } else { 1 };
        let levels: Vec<Level> = level_sizes(size).take(count).map(level).collect();
        Ok(Self {
            face_starts: C::write_header(image, &levels, &mut out)?,
            bytes_done: vec![0; levels.len()],
            chain: image.mips().map(|averaging| Chain::new(size, averaging)),
            container: PhantomData,
            levels,
            out,
        })
    }

    fn pack(image: &Image, band: Band) -> io::Result<Self::Packet> {
        Ok((image.bytes(&band, ByteOrder::Little), image.mips().map(|_| band.values)))
    }

    fn write(&mut self, image: &Image, (bytes, values): Self::Packet) -> io::Result<()> {
        let mut new_bytes = vec![Vec::new(); self.levels.len()];
        new_bytes[0] = bytes;
        if let (Some(chain), Some(values)) = (&mut self.chain, values) {
            let rows = values.chunks(image.width * image.encoding.ty.components());
            for (index, row) in rows.flat_map(|row| (1..).zip(chain.push(row))) {
                let Level { size: [width, ..], row_bytes, .. } = self.levels[index];
                let top = (self.bytes_done[index] + new_bytes[index].len() as u64) / row_bytes;
                new_bytes[index].extend(image.encode(&row, width, top as usize, ByteOrder::Little));
            }
        }
        // A band never crosses from one face to the next.
        for (index, bytes) in new_bytes.iter().enumerate().filter(|(_, bytes)| !bytes.is_empty()) {
            let (done, face_bytes) = (self.bytes_done[index], self.levels[index].face_bytes());
            self.out.seek(SeekFrom::Start(
                self.face_starts[index][(done / face_bytes) as usize] + done % face_bytes,
            ))?;
            self.out.write_all(bytes)?;
            self.bytes_done[index] += bytes.len() as u64;
        }
        Ok(())
    }

    fn finish(self, image: &Image) -> io::Result<()> {
        let handle = self.out.into_inner()?;
        if image.bleeding().is_none() {
            return Ok(());
        }
        let mut file = handle.into_file()?;
        self.levels.iter().zip(self.face_starts).skip(1).try_for_each(|(level, faces)| {
            let size = level.size.map(|side| side as i32);
            Mipmap { file: &mut file, faces, size, depth: image.encoding.depth, edges: image.mipmap_edges() }
                .bleed(image.meter)
        })
    }
}
