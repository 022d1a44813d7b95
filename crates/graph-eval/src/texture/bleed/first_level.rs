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
    /// For each of the sampler's outputs, if it bleeds.
    pub(in crate::texture) cutoffs: &'a [Option<Cutoffs>],
    /// Of the whole image, volume or face, whatever region is written.
    pub(in crate::texture) size: [i32; 3],
    pub(in crate::texture) edges: Edges,
}

/// A block with the values of each output.
struct Patch {
    block: Block,
    values: Vec<Vec<f32>>,
}

impl FirstLevel<'_> {
    /// For each output, row by row.
    pub(in crate::texture) fn values(&self, block: &Block) -> Result<Vec<Vec<f32>>, Error> {
        let bordered =
            |layer| Block { columns: grown(&block.columns), rows: grown(&block.rows), layer, ..*block };
        let area = |block: &Block| block.columns.len() as f64 * block.rows.len() as f64;
        let mut own = self.sample(bordered(block.layer), area(block) / area(&bordered(block.layer)))?;
        let types = self.sampler.program().types.iter().enumerate();
        let mut values: Vec<Vec<f32>> =
            types.map(|(output, ty)| own.cropped(output, ty.components(), block)).collect();
        let has_clear_texels = |(output, cutoffs): (usize, Cutoffs)| {
            values[output].as_chunks().0.iter().any(|texel| cutoffs.is_clear(texel))
        };
        if !self.bleeding_outputs().any(has_clear_texels) {
            return Ok(values);
        }

        if self.edges == Edges::Cube {
            self.join_faces(&mut own)?;
        }
        let start = own.column(block.columns.start);
        let mut patches = vec![own];
        for layer in self.slices_beside(block.layer) {
            patches.push(self.sample(bordered(layer), 0.0)?);
        }
        for (output, cutoffs) in self.bleeding_outputs() {
            let rows = values[output].as_chunks_mut().0.chunks_mut(block.columns.len());
            for (y, row) in block.rows.clone().zip(rows) {
                let around =
                    patches.iter().flat_map(|patch| grown(&(y..y + 1)).map(|y| patch.row(output, y)));
                cutoffs.bleed(row, start, around);
            }
        }
        Ok(values)
    }

    fn bleeding_outputs(&self) -> impl Iterator<Item = (usize, Cutoffs)> {
        self.cutoffs.iter().enumerate().filter_map(|(output, &cutoffs)| Some((output, cutoffs?)))
    }

    /// Only `share` of the samples count as progress.
    fn sample(&self, block: Block, share: f64) -> Result<Patch, Error> {
        Ok(Patch { values: self.sampler.values(&block, &self.meter.counting(share))?, block })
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
                let (to, from) = (patch.index(here), next.index(there));
                for (output, _) in self.bleeding_outputs() {
                    patch.values[output].as_chunks_mut::<4>().0[to] = next.values[output].as_chunks().0[from];
                }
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

    /// Of an output that is a colour.
    fn row(&self, output: usize, y: i32) -> &[Texel] {
        &self.values[output].as_chunks().0[self.index([self.block.columns.start, y])..]
            [..self.block.columns.len()]
    }

    fn cropped(&self, output: usize, components: usize, to: &Block) -> Vec<f32> {
        let row = |y| {
            &self.values[output][self.index([to.columns.start, y]) * components..]
                [..to.columns.len() * components]
        };
        to.rows.clone().map(row).collect::<Vec<_>>().concat()
    }
}

/// With one more pixel at each end.
fn grown(pixels: &Range<i32>) -> Range<i32> {
    pixels.start.saturating_sub(1)..pixels.end.saturating_add(1)
}
