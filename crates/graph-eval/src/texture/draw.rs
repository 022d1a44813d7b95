//! Draws rows of the files of a group: it picks their frames and slices, and lays out the cells of a sheet.

use std::ops::{ControlFlow, Range};

use super::Plan;
use super::bleed::{Cutoffs, FirstLevel};
use super::meter::Meter;
use super::plan::Job;
use super::sampler::{Block, Sampler};
use crate::Error;
use crate::bake::Tiles;

pub(super) struct Drawer<'a> {
    pub(super) plan: &'a Plan,
    /// That of any of the files, which differ only in their output.
    pub(super) job: Job,
    pub(super) sampler: &'a Sampler,
    pub(super) meter: &'a Meter<'a>,
    /// For each file, its [`bleeding`](super::image::Image::bleeding).
    pub(super) bleeding: Vec<Option<Cutoffs>>,
}

impl Drawer<'_> {
    /// Bakes what a page will read. It stays baked for as long as the result is kept.
    pub(super) fn bake(&self, page: usize) -> Result<Tiles, Error> {
        let ([_, rows], [across, down]) = (self.plan.region_size(), self.plan.request.sheet());
        let blocks = (0..across as usize * down as usize).map_while(|cell| self.block(page, cell, 0..rows));
        let progress = |share: f32| {
            let told =
                self.meter.set_baked((page as f64 + f64::from(share)) / self.plan.request.pages() as f64);
            told.map_or(ControlFlow::Break(()), ControlFlow::Continue)
        };
        let tiles = self.sampler.bake(blocks, &progress).map_err(|stop| self.plan.graph.error_of(stop))?;
        if !tiles.is_empty() && progress(1.0).is_break() {
            return Err(Error::Cancelled);
        }
        Ok(tiles)
    }

    /// The values of some rows of a page, for each file.
    pub(super) fn draw(&self, page: usize, rows: Range<usize>) -> Result<Vec<Vec<f32>>, Error> {
        let [cell_width, cell_height] = self.plan.region_size();
        let ([width, _], program) = (self.plan.image_size(), self.sampler.program());
        let (cells_across, is_sheet) = (width / cell_width, self.plan.request.sheet() != [1, 1]);

        // Cells that nothing fills stay 0.
        let mut sheets = program.buffers(if is_sheet { rows.len() * width } else { 0 });
        for cell_row in rows.start / cell_height..rows.end.div_ceil(cell_height) {
            let cell_top = cell_row * cell_height;
            let (top, bottom) = (rows.start.max(cell_top), rows.end.min(cell_top + cell_height));
            for cell_column in 0..cells_across {
                let cell = cell_row * cells_across + cell_column;
                let Some(block) = self.block(page, cell, top - cell_top..bottom - cell_top) else { break };
                let blocks = self.values(&block)?;
                if !is_sheet {
                    return Ok(blocks);
                }
                for ((sheet, block), ty) in sheets.iter_mut().zip(blocks).zip(&program.types) {
                    let [stride, cell_stride] = [width, cell_width].map(|pixels| pixels * ty.components());
                    let lines = sheet[(top - rows.start) * stride..].chunks_mut(stride);
                    for (from, to) in block.chunks(cell_stride).zip(lines) {
                        to[cell_column * cell_stride..][..cell_stride].copy_from_slice(from);
                    }
                }
            }
        }
        Ok(sheets)
    }

    fn values(&self, block: &Block) -> Result<Vec<Vec<f32>>, Error> {
        if self.bleeding.iter().all(Option::is_none) {
            return self.sampler.values(block, self.meter);
        }
        let level = FirstLevel {
            sampler: self.sampler,
            meter: self.meter,
            cutoffs: &self.bleeding,
            size: self.plan.whole_size(),
            edges: self.plan.whole_edges(),
        };
        level.values(block)
    }

    /// Some rows of a cell, unless it is past the last frame or slice.
    fn block(&self, page: usize, cell: usize, rows: Range<usize>) -> Option<Block> {
        let (request, [columns, Range { start: top, .. }]) = (&self.plan.request, self.plan.region(self.job));
        Some(Block {
            columns,
            rows: top + rows.start as i32..top + rows.end as i32,
            layer: request.layers.member(self.job.layer, page, cell)?,
            time: self.plan.time_of(self.job.output, request.frames.member(self.job.frame, page, cell)?),
        })
    }
}
