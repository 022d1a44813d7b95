use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use super::pages::{MISS_SLOTS, Miss, Pages};
use super::{Gpu, failed, guarded};
use crate::Error;
use crate::bake::Supply;
use crate::ir::{Bits, Cost, finite};

pub(super) const WORKGROUP: usize = 64;
/// Node evaluations in one dispatch: few enough that no driver's watchdog fires.
const TILE_WORK: u64 = 1 << 24;
const MOST_TILE_SAMPLES: usize = 1 << 18;
const MOST_TILE_FLOATS: usize = 1 << 22;
const MOST_PAGE_BYTES: u64 = 128 << 20;
/// WebGPU guarantees 65,535 workgroups along an axis.
const MOST_TILE_ROWS: usize = 1 << 15;

/// One pass of a graph, with its numbers uploaded.
pub struct GpuProgram {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::ComputePipeline,
    numbers: wgpu::Buffer,
    /// If it reads any bake.
    supply: Option<Arc<Supply>>,
    /// Of each result.
    components: Vec<usize>,
    tile_samples: usize,
    /// What becomes of each result.
    finish: fn(f32) -> f32,
    /// On OpenGL, wgpu panics if a thread has to wait long for another.
    turn: Mutex<()>,
}

impl GpuProgram {
    pub(super) fn new(
        gpu: &Gpu,
        pipeline: wgpu::ComputePipeline,
        numbers: &[Bits],
        components: Vec<usize>,
        cost: Cost,
        supply: Option<Arc<Supply>>,
    ) -> Result<Self, Error> {
        let numbers = guarded(&gpu.device, || upload(&gpu.device, numbers))?;
        let affordable = TILE_WORK / (cost.node_evaluations + cost.loop_iterations).max(1);
        let tile_samples = (affordable as usize)
            .min(MOST_TILE_FLOATS / components.iter().sum::<usize>())
            .clamp(WORKGROUP, MOST_TILE_SAMPLES);
        Ok(Self {
            device: gpu.device.clone(),
            queue: gpu.queue.clone(),
            supply,
            pipeline,
            numbers,
            components,
            tile_samples,
            finish: finite,
            turn: Mutex::default(),
        })
    }

    /// Leaves NaN and infinity as the shader gives them, for tests to find.
    pub fn unguarded(self) -> Self {
        Self { finish: std::convert::identity, ..self }
    }

    /// The components of the first result at each x, y, z and time.
    pub fn sample(&self, points: &[[f32; 4]]) -> Result<Vec<f32>, Error> {
        let mut out = vec![0.0; points.len() * self.components[0]];
        self.sample_all(points, &mut [&mut out])?;
        Ok(out)
    }

    /// The first result at every pair of an x from `columns` and a y from `rows`, row by row.
    pub fn fill_grid(&self, columns: &[f32], rows: &[f32], time: f32, out: &mut [f32]) -> Result<(), Error> {
        self.fill_slice(columns, rows, 0.0, time, out)
    }

    /// The same grid at any z.
    pub fn fill_slice(
        &self,
        columns: &[f32],
        rows: &[f32],
        z: f32,
        time: f32,
        out: &mut [f32],
    ) -> Result<(), Error> {
        self.fill_all([columns, rows], z, time, &mut [out])
    }

    /// As [`sample`](Self::sample), with a buffer for each result.
    pub(crate) fn sample_all(&self, points: &[[f32; 4]], buffers: &mut [&mut [f32]]) -> Result<(), Error> {
        self.run(points, &[[0.0; 4]], buffers)
    }

    /// As [`fill_slice`](Self::fill_slice), with a buffer for each result.
    pub(crate) fn fill_all(
        &self,
        [columns, rows]: [&[f32]; 2],
        z: f32,
        time: f32,
        buffers: &mut [&mut [f32]],
    ) -> Result<(), Error> {
        let columns: Vec<[f32; 4]> = columns.iter().map(|&x| [x, 0.0, 0.0, 0.0]).collect();
        self.run(&columns, &rows.iter().map(|&y| [0.0, y, z, time]).collect::<Vec<_>>(), buffers)
    }

    fn run(&self, columns: &[[f32; 4]], rows: &[[f32; 4]], buffers: &mut [&mut [f32]]) -> Result<(), Error> {
        let width = columns.len().clamp(1, self.tile_samples);
        let height = (self.tile_samples / width).min(MOST_TILE_ROWS);
        let parts =
            |count: usize, step: usize| (0..count).step_by(step).map(move |at| at..count.min(at + step));
        let mut pending: VecDeque<[Range<usize>; 2]> = (parts(rows.len(), height))
            .flat_map(|down| parts(columns.len(), width).map(move |across| [across, down.clone()]))
            .collect();
        while let Some([across, down]) = pending.pop_front() {
            let Some(tile) = self.run_tile(&columns[across.clone()], &rows[down.clone()])? else {
                pending.extend(halves([across, down])?);
                continue;
            };
            let mut unread = &tile[..];
            for (buffer, &components) in buffers.iter_mut().zip(&self.components) {
                for row in down.clone() {
                    let line;
                    (line, unread) = unread.split_at(across.len() * components);
                    let out = &mut buffer[(row * columns.len() + across.start) * components..];
                    out.iter_mut().zip(line).for_each(|(to, &from)| *to = (self.finish)(from));
                }
            }
        }
        Ok(())
    }

    /// `None` if it reads more of its bakes than a buffer holds.
    fn run_tile(&self, columns: &[[f32; 4]], rows: &[[f32; 4]]) -> Result<Option<Vec<f32>>, Error> {
        let Some(supply) = &self.supply else { return Ok(Some(self.dispatch(columns, rows, None)?.0)) };
        let mut pages = Pages::new(supply);
        loop {
            let (values, misses) = self.dispatch(columns, rows, Some(&pages))?;
            if !pages.add(&misses) {
                return Ok(Some(values));
            }
            if pages.bytes() >= self.device.limits().max_storage_buffer_binding_size.min(MOST_PAGE_BYTES) {
                return Ok(None);
            }
        }
    }

    fn dispatch(
        &self,
        columns: &[[f32; 4]],
        rows: &[[f32; 4]],
        pages: Option<&Pages>,
    ) -> Result<(Vec<f32>, Vec<Miss>), Error> {
        let contents = pages.map(Pages::contents);
        let (device, _turn) = (&self.device, self.turn.lock().unwrap_or_else(PoisonError::into_inner));
        let result_bytes =
            columns.len() * rows.len() * self.components.iter().sum::<usize>() * size_of::<f32>();
        let miss_bytes = if pages.is_some() { MISS_SLOTS * size_of::<Miss>() } else { 0 };
        let buffer = |size: usize, usage| {
            let size = size as u64;
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let written = |size| buffer(size, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let (mapped, is_mapped) = mpsc::channel();
        let readback = guarded(device, || {
            let (results, misses) = (written(result_bytes), pages.map(|_| written(miss_bytes)));
            let readback = buffer(miss_bytes + result_bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
            let mut buffers =
                vec![self.numbers.clone(), upload(device, columns), upload(device, rows), results.clone()];
            buffers.extend(
                contents.iter().flat_map(|(table, pixels)| [upload(device, table), upload(device, pixels)]),
            );
            buffers.extend(misses.clone());

            let mut encoder = device.create_command_encoder(&Default::default());
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.bind(&buffers), &[]);
            pass.dispatch_workgroups(columns.len().div_ceil(WORKGROUP) as u32, rows.len() as u32, 1);
            drop(pass);
            misses.inspect(|misses| encoder.copy_buffer_to_buffer(misses, 0, &readback, 0, None));
            encoder.copy_buffer_to_buffer(&results, 0, &readback, miss_bytes as u64, None);
            self.queue.submit([encoder.finish()]);
            readback.map_async(wgpu::MapMode::Read, .., move |outcome| drop(mapped.send(outcome)));
            readback
        })?;
        guarded(device, || wait(device))??;
        is_mapped.recv().map_err(failed)?.map_err(failed)?;
        let bytes = readback.get_mapped_range(..).map_err(failed)?;
        let (misses, results) = bytes.split_at(miss_bytes);
        Ok((bytemuck::cast_slice(results).to_vec(), bytemuck::cast_slice(misses).to_vec()))
    }

    fn bind(&self, buffers: &[wgpu::Buffer]) -> wgpu::BindGroup {
        let entries = (buffers.iter().zip(0..))
            .map(|(buffer, binding)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() });
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &entries.collect::<Vec<_>>(),
        })
    }
}

/// Some columns and rows, cut across their longer side.
fn halves(tile: [Range<usize>; 2]) -> Result<[[Range<usize>; 2]; 2], Error> {
    let axis = usize::from(tile[1].len() > tile[0].len());
    let (Range { start, end }, mut halves) = (tile[axis].clone(), [tile.clone(), tile]);
    (halves[0][axis].end, halves[1][axis].start) = (start.midpoint(end), start.midpoint(end));
    if end - start > 1 { Ok(halves) } else { Err(failed("one sample reads more pixels than a buffer holds")) }
}

fn wait(device: &wgpu::Device) -> Result<(), Error> {
    loop {
        match device.poll(wgpu::PollType::wait_indefinitely()) {
            // OpenGL cannot wait for more than about two seconds at a time.
            Err(wgpu::PollError::Timeout) => {}
            outcome => return outcome.map(drop).map_err(failed),
        }
    }
}

pub(super) fn upload<T: bytemuck::Pod>(device: &wgpu::Device, values: &[T]) -> wgpu::Buffer {
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(values),
        usage: BufferUsages::STORAGE,
    })
}
