//! The GPU's part in a picture. It gets one step at a time, short enough not to hold up the window's own frames.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use eframe::wgpu::{self, TextureUsages};
use graph_eval::authoring::draw::TextureProgram;
use web_time::Instant;

use super::Picture;
use super::grid::{Grid, strides};
use super::order::{Order, Traits};
use super::uploader::Drawable;
use crate::derived::graphics::{Fence, Graphics, Reading, view_of};

/// The work of a step: from what a software driver does in 20 ms, to what no driver's watchdog minds.
const LEAST_WORK: f64 = 4e6;
const MOST_WORK: f64 = 1e9;
/// A GPU's first guess, which a laptop's does in a frame or two.
const FIRST_WORK: f64 = 6e7;
/// A step's end is seen only at a later frame. If that is sooner than the first, steps grow, and past the second they shrink.
const QUICK_AND_SLOW: [Duration; 2] = [Duration::from_millis(25), Duration::from_millis(50)];

pub struct GpuQueue {
    graphics: Graphics,
    drawings: Vec<Drawing>,
    work_per_step: f64,
    step: Option<Step>,
    /// Passes that read bakes, until it is known that they had every tile.
    unchecked: VecDeque<(Arc<Order>, Picture, Reading)>,
}

struct Step {
    fence: Fence,
    start: Instant,
    is_full: bool,
}

struct Drawing {
    order: Arc<Order>,
    traits: Traits,
    program: TextureProgram,
    /// Those of the passes that have not begun.
    strides: VecDeque<usize>,
    pass: Option<Pass>,
}

struct Pass {
    grid: Grid,
    target: wgpu::Texture,
    rows_done: usize,
}

impl GpuQueue {
    pub fn new(graphics: &Graphics) -> Self {
        let work_per_step = if graphics.is_software() { LEAST_WORK } else { FIRST_WORK };
        Self {
            graphics: graphics.clone(),
            drawings: Vec::new(),
            work_per_step,
            step: None,
            unchecked: VecDeque::new(),
        }
    }

    /// `is_refined` starts a heavy picture coarse.
    pub fn push(&mut self, order: Arc<Order>, Drawable { traits, program }: Drawable, is_refined: bool) {
        let mut drawing = Drawing { order, traits, program, strides: VecDeque::new(), pass: None };
        let pixels: usize = drawing.grid(1).size().iter().product();
        let work = if is_refined { traits.work_per_pixel * pixels as f64 } else { 0.0 };
        drawing.strides = strides(work, self.work_per_step).collect();
        self.drawings.push(drawing);
        self.graphics.keep_awake();
    }

    /// Gives the GPU its next step, unless it is still at the last. Returns the passes that are complete. One that
    /// lacked a tile of a bake is `None`, and is the last of its order.
    pub fn step(&mut self) -> Vec<(Arc<Order>, Option<Picture>)> {
        let mut complete = self.take_checked();
        self.drawings.retain(|drawing| drawing.order.is_wanted());
        if let Some(Step { start, is_full, .. }) = self.step.take_if(|step| step.fence.is_passed()) {
            let factor = match QUICK_AND_SLOW.map(|limit| start.elapsed() > limit) {
                [false, _] if is_full => 1.5,
                [_, true] if is_full => 0.5,
                _ => 1.0,
            };
            self.work_per_step = (self.work_per_step * factor).clamp(LEAST_WORK, MOST_WORK);
        }
        let mut finished = Vec::new();
        if self.step.is_none() && !self.drawings.is_empty() {
            // Coarse passes first, so that every picture has something to show.
            self.drawings.sort_by_key(|drawing| std::cmp::Reverse(drawing.strides.len()));
            let mut work_left = self.work_per_step;
            self.graphics.submit(|encoder| {
                for drawing in &mut self.drawings {
                    let picture =
                        (work_left > 0.0).then(|| drawing.encode(&self.graphics, encoder, &mut work_left));
                    let (order, miss) = (Arc::clone(&drawing.order), drawing.program.miss().cloned());
                    finished.extend(picture.flatten().map(|picture| (order, picture, miss)));
                }
            });
            self.drawings.retain(|drawing| drawing.pass.is_some() || !drawing.strides.is_empty());
            let is_full = work_left < self.work_per_step / 2.0;
            self.step = Some(Step { fence: self.graphics.fence(), start: Instant::now(), is_full });
        }
        for (order, picture, miss) in finished {
            match miss {
                Some(miss) => {
                    self.unchecked.push_back((order, picture, Reading::of_buffer(&self.graphics, &miss)))
                }
                None => complete.push((order, Some(picture))),
            }
        }
        if self.is_busy() {
            self.graphics.keep_awake();
        }
        complete
    }

    fn take_checked(&mut self) -> Vec<(Arc<Order>, Option<Picture>)> {
        let mut checked = Vec::new();
        self.unchecked.retain(|(order, ..)| order.is_wanted());
        while let Some(words) = self.unchecked.front().and_then(|(.., miss)| miss.pixels::<u32>())
            && let Some((order, picture, _)) = self.unchecked.pop_front()
        {
            let is_right = words.iter().all(|&word| word == 0);
            if !is_right {
                self.drawings.retain(|drawing| !Arc::ptr_eq(&drawing.order, &order));
                self.unchecked.retain(|(other, ..)| !Arc::ptr_eq(other, &order));
            }
            checked.push((order, is_right.then_some(picture)));
        }
        checked
    }

    pub fn is_busy(&self) -> bool {
        self.step.is_some() || !self.unchecked.is_empty()
    }
}

impl Drawing {
    fn grid(&self, stride: usize) -> Grid {
        self.order.framing.layout.grid(self.traits.extent, self.order.framing.z, stride)
    }

    /// Records as many rows as there is work left for, and at least one.
    fn encode(
        &mut self,
        graphics: &Graphics,
        encoder: &mut wgpu::CommandEncoder,
        work_left: &mut f64,
    ) -> Option<Picture> {
        let mut pass = self.pass.take().or_else(|| {
            let stride = self.strides.pop_front()?;
            let (grid, usage) = (self.grid(stride), TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC);
            Some(Pass {
                target: graphics.texture(grid.size(), TextureProgram::FORMAT, usage),
                grid,
                rows_done: 0,
            })
        })?;
        let (rest, row_work) =
            (&pass.grid.rows[pass.rows_done..], self.traits.work_per_pixel * pass.grid.columns.len() as f64);
        let rows = &rest[..((*work_left / row_work).ceil() as usize).clamp(1, rest.len())];
        let target = (&view_of(&pass.target), pass.rows_done);
        self.program.encode(
            (graphics.device(), encoder),
            target,
            &pass.grid.columns,
            rows,
            self.order.framing.time,
        );
        *work_left -= row_work * rows.len() as f64;
        pass.rows_done += rows.len();
        if pass.rows_done < pass.grid.rows.len() {
            self.pass = Some(pass);
            return None;
        }
        Some(Picture::new(&self.order, self.traits, pass.target, !self.strides.is_empty()))
    }
}
