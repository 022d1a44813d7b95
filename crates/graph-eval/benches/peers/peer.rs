//! The workloads as a programmer would tune them around quick-noise.

use fearless_simd::{Level, Simd};
use quick_noise::simd::{Arch, SimdSliceIterExt, dispatch_simd};
use quick_noise::{BatchNoise, Cellular, Fbm, Grid, GridGenerator, Perlin, Simplex, Value};

use crate::{BASE_CELLS, Fill, LONE_CELLS, OCTAVES, SIDE, VOLUME_SIDE, WARP_PIXELS};

const CACHE_LINE_FLOATS: usize = 16;

#[derive(Clone, Copy)]
pub enum Workload<'a> {
    Value,
    Layers,
    Perlin,
    Simplex,
    Cellular,
    /// The peer has a `warp_builder`, and may also be handed coordinates that are already pushed.
    Warp {
        by_builder: bool,
    },
    Scattered([&'a [f32]; 2]),
}

impl<'a> Workload<'a> {
    /// The workload in tiles of several sizes, on each instruction set that could be the fastest.
    pub fn set_ups(self) -> Vec<Fill<'a>> {
        match self {
            Self::Warp { .. } => {
                [false, true].into_iter().flat_map(|by_builder| Self::Warp { by_builder }.runs()).collect()
            }
            _ => self.runs(),
        }
    }

    fn runs(self) -> Vec<Fill<'a>> {
        let tiles: &[usize] = match self {
            Self::Scattered(_) | Self::Simplex => &[SIDE],
            Self::Perlin => &[4, 8, 16, 32, VOLUME_SIDE],
            _ => &[32, 64, 128, 256, SIDE],
        };
        let mut all: Vec<Fill> = Vec::new();
        for &tile in tiles {
            all.push(Box::new(move |out| dispatched(self, tile, out)));
            // Its own dispatch leaves some AVX-512 instructions as calls, which both of these avoid.
            #[cfg(target_arch = "x86_64")]
            {
                use quick_noise::simd::architectures::arch::{Avx2, Avx512};
                if let Some(wide) = Level::new().as_avx512() {
                    all.push(Box::new(move |out| {
                        wide.vectorize(
                            #[inline(always)]
                            || self.run::<Avx512>(tile, out),
                        )
                    }));
                }
                if let Some(narrow) = Level::new().as_avx2() {
                    all.push(Box::new(move |out| {
                        narrow.vectorize(
                            #[inline(always)]
                            || self.run::<Avx2>(tile, out),
                        )
                    }));
                }
            }
        }
        all
    }

    #[inline(always)]
    fn run<A: Arch>(self, tile: usize, out: &mut [f32]) {
        match self {
            Self::Value => grid::<A, Value>(LONE_CELLS, 1, tile, out),
            Self::Layers => grid::<A, Value>(BASE_CELLS, OCTAVES, tile, out),
            Self::Perlin => slabs::<A>(tile, out),
            Self::Simplex => {
                let grid = Grid::<2, A>::new(SIDE, SIDE);
                BatchNoise::<2, Fbm, Simplex>::builder(grid.x_iter(), grid.y_iter())
                    .octaves(OCTAVES)
                    .frequency(BASE_CELLS / SIDE as f32)
                    .fill(out);
            }
            Self::Cellular => grid::<A, Cellular>(LONE_CELLS, 1, tile, out),
            Self::Warp { by_builder: false } => warp::<A>(tile, out),
            Self::Warp { by_builder: true } => warp_by_builder::<A>(tile, out),
            Self::Scattered([xs, ys]) => {
                BatchNoise::<2, Fbm, Value>::builder(xs.simd_iter::<A>(), ys.simd_iter::<A>())
                    .octaves(OCTAVES)
                    .frequency(BASE_CELLS)
                    .fill(out);
            }
        }
    }
}

#[dispatch_simd(A)]
fn dispatched(workload: Workload, tile: usize, out: &mut [f32]) {
    workload.run::<A>(tile, out);
}

fn scratch(floats: usize) -> Vec<f32> {
    vec![0.0; floats + CACHE_LINE_FLOATS]
}

/// The part of a [`scratch`] buffer that starts on a cache line, which is worth up to a quarter.
fn aligned(scratch: &mut [f32]) -> &mut [f32] {
    let (skipped, len) = (scratch.as_ptr().align_offset(4 * CACHE_LINE_FLOATS), scratch.len());
    &mut scratch[skipped..][..len - CACHE_LINE_FLOATS]
}

fn corners(tile: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..SIDE).step_by(tile).flat_map(move |y| (0..SIDE).step_by(tile).map(move |x| (x, y)))
}

fn copy_into_place(values: &[f32], tile: usize, (x, y): (usize, usize), out: &mut [f32]) {
    for (row, values) in values.chunks(tile).enumerate() {
        out[(y + row) * SIDE + x..][..tile].copy_from_slice(values);
    }
}

/// Through `Grid`, whole or in square tiles.
#[inline(always)]
fn grid<A: Arch, G: GridGenerator<2>>(cells: f32, octaves: usize, tile: usize, out: &mut [f32]) {
    let mut values = scratch(if tile == SIDE { 0 } else { tile * tile });
    let values = aligned(&mut values);
    for (x, y) in corners(tile) {
        let grid = Grid::<2, A>::new(tile, tile).sample_position(x as f64, y as f64);
        let noise = grid.builder::<Fbm, G>().octaves(octaves).frequency(cells / SIDE as f32);
        if tile == SIDE {
            noise.fill(out);
        } else {
            noise.fill(values);
            copy_into_place(values, tile, (x, y), out);
        }
    }
}

/// A volume through `Grid`, in slabs of some slices.
#[inline(always)]
fn slabs<A: Arch>(depth: usize, out: &mut [f32]) {
    for (index, slab) in out.chunks_mut(VOLUME_SIDE * VOLUME_SIDE * depth).enumerate() {
        let grid = Grid::<3, A>::new(VOLUME_SIDE, VOLUME_SIDE, depth).sample_position(
            0.0,
            0.0,
            (index * depth) as f64,
        );
        grid.builder::<Fbm, Perlin>().octaves(OCTAVES).frequency(BASE_CELLS / VOLUME_SIDE as f32).fill(slab);
    }
}

/// The pushes through `Grid`, then the warped layers through `BatchNoise`, in square tiles.
#[inline(always)]
fn warp<A: Arch>(tile: usize, out: &mut [f32]) {
    let mut buffers = [0, 1, 2].map(|_| scratch(tile * tile));
    let [xs, ys, values] = buffers.each_mut().map(|buffer| aligned(buffer));
    for (x, y) in corners(tile) {
        let grid = Grid::<2, A>::new(tile, tile).sample_position(x as f64, y as f64);
        fill_pushes(&grid, [xs, ys]);
        for (row, (xs, ys)) in xs.chunks_mut(tile).zip(ys.chunks_mut(tile)).enumerate() {
            for (column, (pushed_x, pushed_y)) in (x as i32..).zip(xs.iter_mut().zip(ys)) {
                *pushed_x += column as f32;
                *pushed_y += (y + row) as f32;
            }
        }
        BatchNoise::<2, Fbm, Value>::builder(xs.simd_iter::<A>(), ys.simd_iter::<A>())
            .octaves(OCTAVES)
            .frequency(BASE_CELLS / SIDE as f32)
            .fill(values);
        copy_into_place(values, tile, (x, y), out);
    }
}

/// The same through `warp_builder`, which adds the pushes to the pixels' places as it goes.
#[inline(always)]
fn warp_by_builder<A: Arch>(tile: usize, out: &mut [f32]) {
    let mut buffers = [0, 1, 2].map(|_| scratch(tile * tile));
    let [xs, ys, values] = buffers.each_mut().map(|buffer| aligned(buffer));
    for (x, y) in corners(tile) {
        let grid = Grid::<2, A>::new(tile, tile).sample_position(x as f64, y as f64);
        fill_pushes(&grid, [xs, ys]);
        grid.warp_builder::<Fbm, Value>(1.0, xs.simd_iter::<A>(), ys.simd_iter::<A>())
            .octaves(OCTAVES)
            .frequency(BASE_CELLS / SIDE as f32)
            .fill(if tile == SIDE { &mut *out } else { &mut *values });
        if tile != SIDE {
            copy_into_place(values, tile, (x, y), out);
        }
    }
}

/// In pixels, along x and y.
#[inline(always)]
fn fill_pushes<A: Arch>(grid: &Grid<2, A>, pushes: [&mut [f32]; 2]) {
    for (seed, pushes) in (1..).zip(pushes) {
        grid.builder::<Fbm, Value>()
            .seed(seed)
            .octaves(OCTAVES)
            .frequency(BASE_CELLS / SIDE as f32)
            .amplitude(WARP_PIXELS)
            .fill(pushes);
    }
}
