//! Bleeding in a mipmap level that has been written. Its first row may need its last, or another face,
//! so it is mended in the file, a row at a time.

use std::io::{self, Read, Seek, SeekFrom, Write};

use super::{Cutoffs, Edges, Texel};
use crate::Type;
use crate::files::disk::File;
use crate::texture::meter::Meter;
use crate::texture::quantize::{ByteOrder, Depth, Encoding};

const CLEAR: Texel = [0.0; 4];

/// Tightly packed little-endian RGBA.
pub(in crate::texture) struct Mipmap<'a> {
    pub(in crate::texture) file: &'a mut File,
    /// Where each face starts in the file. All but a cube have one.
    pub(in crate::texture) faces: Vec<u64>,
    pub(in crate::texture) size: [i32; 3],
    pub(in crate::texture) depth: Depth,
    pub(in crate::texture) edges: Edges,
}

impl Mipmap<'_> {
    pub(in crate::texture) fn bleed(mut self, meter: &Meter) -> io::Result<()> {
        let [_, height, slices] = self.size;
        for face in 0..self.faces.len() as u32 {
            for (y, z) in (0..slices).flat_map(|z| (0..height).map(move |y| (y, z))) {
                meter.add_samples(0).map_err(io::Error::other)?;
                self.bleed_row(face, y, z)?;
            }
        }
        Ok(())
    }

    fn bleed_row(&mut self, face: u32, y: i32, z: i32) -> io::Result<()> {
        let mut row = self.read(face, [0, y, z], self.size[0])?;
        if !row.iter().any(|texel| Cutoffs::EXACT.is_clear(texel)) {
            return Ok(());
        }
        let slices = if self.size[2] > 1 { z - 1..=z + 1 } else { z..=z };
        let around = slices.flat_map(|z| (y - 1..=y + 1).map(move |y| (y, z)));
        let around: Vec<_> = around.map(|(y, z)| self.bordered_row(face, y, z)).collect::<io::Result<_>>()?;
        Cutoffs::EXACT.bleed(&mut row, 1, around.iter().map(Vec::as_slice));

        let (bytes, _) = self.encoding().encode_with(row.as_flattened(), ByteOrder::Little, None);
        self.seek(face, [0, y, z])?;
        self.file.write_all(&bytes)
    }

    /// A row that may lie just outside the level, with one more texel at each end.
    fn bordered_row(&mut self, face: u32, y: i32, z: i32) -> io::Result<Vec<Texel>> {
        let width = self.size[0];
        match self.edges.locate(self.size, face, [0, y, z]) {
            Some((same, start)) if same == face => {
                let (before, after) = (self.texel(face, [-1, y, z])?, self.texel(face, [width, y, z])?);
                Ok([&[before][..], &self.read(face, start, width)?, &[after]].concat())
            }
            // On another face it may be a column.
            _ => (-1..=width).map(|x| self.texel(face, [x, y, z])).collect(),
        }
    }

    fn texel(&mut self, face: u32, place: [i32; 3]) -> io::Result<Texel> {
        let Some((face, place)) = self.edges.locate(self.size, face, place) else { return Ok(CLEAR) };
        Ok(self.read(face, place, 1)?[0])
    }

    fn read(&mut self, face: u32, start: [i32; 3], count: i32) -> io::Result<Vec<Texel>> {
        let mut bytes = vec![0; count as usize * self.encoding().pixel_bytes()];
        self.seek(face, start)?;
        self.file.read_exact(&mut bytes)?;
        Ok(self.depth.decode_little_endian(&bytes).as_chunks().0.to_vec())
    }

    fn seek(&mut self, face: u32, place: [i32; 3]) -> io::Result<()> {
        let [[x, y, z], [width, height, _]] = [place, self.size].map(|axes| axes.map(|index| index as u64));
        let offset = ((z * height + y) * width + x) * self.encoding().pixel_bytes() as u64;
        self.file.seek(SeekFrom::Start(self.faces[face as usize] + offset)).map(drop)
    }

    /// As data, with no curve, so that a visible texel goes back with the bytes that it had.
    fn encoding(&self) -> Encoding {
        Encoding { ty: Type::Vec4, channels: 4, depth: self.depth }
    }
}
