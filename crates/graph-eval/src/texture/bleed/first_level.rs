//! Bleeding as pixels are sampled. A block samples its own border, so bands and regions need nothing
//! from each other, and the cells of a sheet never meet.

use std::ops::Range;

use super::{Cutoffs, Edges, Texel, cube};
use crate::Error;
use crate::texture::meter::Meter;
use crate::texture::sampler::{Block, Sampler};

pub(in crate::texture) struct FirstLevel<'a> {
    pub(in crate::texture) sampler: &'a Sampler,
    pub(in crate::texture) meter: &'a Meter<'a>,
    pub(in crate::texture) cutoffs: Cutoffs,
    /// Of the whole image, volume or face, whatever region is written.
    pub(in crate::texture) size: [i32; 3],
    pub(in crate::texture) edges: Edges,
}

/// A block with its pixels.
struct Patch {
    block: Block,
    texels: Vec<Texel>,
}

impl FirstLevel<'_> {
    /// Row by row.
    pub(in crate::texture) fn values(&self, block: &Block) -> Result<Vec<f32>, Error> {
        let bordered =
            |layer| Block { columns: grown(&block.columns), rows: grown(&block.rows), layer, ..*block };
        let area = |block: &Block| block.columns.len() as f64 * block.rows.len() as f64;
        let mut own = self.sample(bordered(block.layer), area(block) / area(&bordered(block.layer)))?;
        let start = own.column(block.columns.start);
        let rows = block.rows.clone().map(|y| &own.row(y)[start..][..block.columns.len()]);
        let mut texels = rows.collect::<Vec<_>>().concat();
        if !texels.iter().any(|texel| self.cutoffs.is_clear(texel)) {
            return Ok(texels.into_flattened());
        }

        if self.edges == Edges::Cube {
            self.join_faces(&mut own)?;
        }
        let mut patches = vec![own];
        for layer in self.slices_beside(block.layer) {
            patches.push(self.sample(bordered(layer), 0.0)?);
        }
        for (y, row) in block.rows.clone().zip(texels.chunks_mut(block.columns.len())) {
            let around = patches.iter().flat_map(|patch| grown(&(y..y + 1)).map(|y| patch.row(y)));
            self.cutoffs.bleed(row, start, around);
        }
        Ok(texels.into_flattened())
    }

    /// Only `share` of the samples count as progress.
    fn sample(&self, block: Block, share: f64) -> Result<Patch, Error> {
        let values = self.sampler.values(&block, &self.meter.counting(share))?;
        Ok(Patch { block, texels: values.as_chunks().0.to_vec() })
    }

    fn slices_beside(&self, slice: u32) -> impl Iterator<Item = u32> {
        let steps: &[i32] = if self.size[2] > 1 { &[-1, 1] } else { &[] };
        let beside =
            steps.iter().filter_map(move |step| self.edges.locate(self.size, 0, [0, 0, slice as i32 + step]));
        beside.map(|(_, [_, _, z])| z as u32)
    }

    /// Replaces the texels just outside a face with those that a GPU finds there, on the next face.
    fn join_faces(&self, patch: &mut Patch) -> Result<(), Error> {
        let (side, Block { columns, rows, layer, time }) = (self.size[0], &patch.block);
        let across = |place: [i32; 2]| Some((place, cube::across_edge(side, *layer, place)?));
        let mut borders: Vec<Vec<_>> = Vec::new();
        for outside in [-1, side] {
            if columns.contains(&outside) {
                borders.push(rows.clone().filter_map(|y| across([outside, y])).collect());
            }
            if rows.contains(&outside) {
                borders.push(columns.clone().filter_map(|x| across([x, outside])).collect());
            }
        }
        let time = *time;
        for border in borders {
            // It is part of one row or column of the next face, in either direction.
            let (Some(&(_, (layer, first))), Some(&(_, (_, last)))) = (border.first(), border.last()) else {
                continue;
            };
            let [columns, rows] =
                [0, 1].map(|axis| first[axis].min(last[axis])..first[axis].max(last[axis]) + 1);
            let next = self.sample(Block { columns, rows, layer, time }, 0.0)?;
            for (here, (_, there)) in border {
                let index = patch.index(here);
                patch.texels[index] = next.texels[next.index(there)];
            }
        }
        Ok(())
    }
}

impl Patch {
    fn column(&self, x: i32) -> usize {
        x.abs_diff(self.block.columns.start) as usize
    }

    fn index(&self, [x, y]: [i32; 2]) -> usize {
        y.abs_diff(self.block.rows.start) as usize * self.block.columns.len() + self.column(x)
    }

    fn row(&self, y: i32) -> &[Texel] {
        &self.texels[self.index([self.block.columns.start, y])..][..self.block.columns.len()]
    }
}

/// With one more pixel at each end.
fn grown(pixels: &Range<i32>) -> Range<i32> {
    pixels.start.saturating_sub(1)..pixels.end.saturating_add(1)
}
