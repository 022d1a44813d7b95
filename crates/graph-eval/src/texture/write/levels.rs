//! What DDS and KTX2 share: tightly packed mipmap levels, which each lays out in its own order.

use std::io::{self, Seek, SeekFrom, Write};

use super::Out;
use crate::texture::bleed::Mipmap;
use crate::texture::image::{Image, Pages};
use crate::texture::mips::{Chain, level_sizes};
use crate::texture::quantize::ByteOrder;

pub(super) struct Levels<'a> {
    image: &'a Image<'a>,
    /// The width, height and depth of each.
    sizes: Vec<[usize; 3]>,
}

impl<'a> Levels<'a> {
    pub(super) fn new(image: &'a Image) -> Self {
        let depth = if let Pages::Slices(count) = image.pages { count } else { 1 };
        let count = if image.mips().is_some() { usize::MAX } else { 1 };
        Self { image, sizes: level_sizes([image.width, image.height, depth]).take(count).collect() }
    }

    pub(super) fn count(&self) -> usize {
        self.sizes.len()
    }

    /// Of one face of a level, with all its slices.
    pub(super) fn face_bytes(&self, level: usize) -> u64 {
        let [_, height, depth] = self.sizes[level];
        self.row_bytes(level) * height as u64 * depth as u64
    }

    fn row_bytes(&self, level: usize) -> u64 {
        (self.sizes[level][0] * self.image.encoding.pixel_bytes()) as u64
    }

    /// `offset` says where in the file a level's face starts. All but a cube have only face 0.
    pub(super) fn write(&self, out: &mut Out, offset: impl Fn(usize, u64) -> u64) -> io::Result<()> {
        self.stream(out, &offset)?;
        if !self.image.bleeds() {
            return Ok(());
        }
        out.flush()?;
        let faces = if self.image.pages == Pages::Faces { 6 } else { 1 };
        (1..self.count()).try_for_each(|level| {
            let mipmap = Mipmap {
                file: out.get_mut(),
                faces: (0..faces).map(|face| offset(level, face)).collect(),
                size: self.sizes[level].map(|side| side as i32),
                depth: self.image.encoding.depth,
                edges: self.image.mipmap_edges(),
            };
            mipmap.bleed(self.image.meter)
        })
    }

    fn stream(&self, out: &mut Out, offset: impl Fn(usize, u64) -> u64) -> io::Result<()> {
        let image = self.image;
        let mut chain = image.mips().map(|averaging| Chain::new(self.sizes[0], averaging));
        let mut bytes_done = vec![0; self.count()];
        image.stream(
            |band| (image.bytes(&band, ByteOrder::Little), image.mips().map(|_| band.values)),
            |(bytes, values)| {
                let mut levels = vec![Vec::new(); self.count()];
                levels[0] = bytes;
                if let (Some(chain), Some(values)) = (&mut chain, values) {
                    let rows = values.chunks(image.width * image.encoding.ty.components());
                    for (level, row) in rows.flat_map(|row| (1..).zip(chain.push(row))) {
                        let top = (bytes_done[level] + levels[level].len() as u64) / self.row_bytes(level);
                        let width = self.sizes[level][0];
                        levels[level].extend(image.encode(&row, width, top as usize, ByteOrder::Little));
                    }
                }
                // A band never crosses from one face to the next.
                for (level, bytes) in levels.iter().enumerate().filter(|(_, bytes)| !bytes.is_empty()) {
                    let (done, face_bytes) = (bytes_done[level], self.face_bytes(level));
                    out.seek(SeekFrom::Start(offset(level, done / face_bytes) + done % face_bytes))?;
                    out.write_all(bytes)?;
                    bytes_done[level] += bytes.len() as u64;
                }
                Ok(())
            },
        )
    }
}
