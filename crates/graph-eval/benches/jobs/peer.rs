//! W2 to a PNG file, as a programmer would tune it around quick-noise and `image`.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use fearless_simd::{Level, Simd};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageResult};
use noise_core::internal::instruction_sets;
#[cfg(target_arch = "x86_64")]
use quick_noise::simd::architectures::arch;
use quick_noise::simd::{Arch, dispatch_simd};
use quick_noise::{Fbm, Grid, Value};
use rayon::prelude::*;

const TILE: usize = 128;

#[derive(Clone, Copy)]
pub struct SetUp {
    filter: FilterType,
    /// Without one, the peer picks its own.
    forced: Option<Level>,
}

/// The peer's own dispatch leaves some AVX-512 instructions as calls, so each wide instruction set is also forced.
pub fn set_ups() -> Vec<SetUp> {
    let forced = instruction_sets().into_iter().take(2).map(Some).chain([None]);
    forced
        .flat_map(|forced| [FilterType::Adaptive, FilterType::Paeth].map(|filter| SetUp { filter, forced }))
        .collect()
}

impl SetUp {
    /// Generates on all cores. The encoder takes a whole buffer, on one.
    pub fn render(self, side: u32, depth: u8, file: &Path) -> ImageResult<()> {
        let (width, bytes) = (side as usize, usize::from(depth / 8));
        let mut samples = vec![0; width * width * bytes];
        let bands = samples.par_chunks_mut(TILE * width * bytes).enumerate();
        bands.for_each(|(index, band)| self.fill_band(width, bytes, index * TILE, band));
        let out = BufWriter::new(File::create(file)?);
        let color = if depth == 8 { ExtendedColorType::L8 } else { ExtendedColorType::L16 };
        PngEncoder::new_with_quality(out, CompressionType::Fast, self.filter)
            .write_image(&samples, side, side, color)
    }

    fn fill_band(self, width: usize, bytes: usize, top: usize, band: &mut [u8]) {
        match self.forced {
            #[cfg(target_arch = "x86_64")]
            Some(Level::Avx512(simd)) => simd.vectorize(
                #[inline(always)]
                || fill_band::<arch::Avx512>(width, bytes, top, band),
            ),
            #[cfg(target_arch = "x86_64")]
            Some(Level::Avx2(simd)) => simd.vectorize(
                #[inline(always)]
                || fill_band::<arch::Avx2>(width, bytes, top, band),
            ),
            _ => dispatched(width, bytes, top, band),
        }
    }
}

#[dispatch_simd(A)]
fn dispatched(width: usize, bytes: usize, top: usize, band: &mut [u8]) {
    fill_band::<A>(width, bytes, top, band);
}

#[inline(always)]
fn fill_band<A: Arch>(width: usize, bytes: usize, top: usize, band: &mut [u8]) {
    let mut tile = vec![0.0; TILE * TILE];
    for left in (0..width).step_by(TILE) {
        let grid = Grid::<2, A>::new(TILE, TILE).sample_position(left as f64, top as f64);
        grid.builder::<Fbm, Value>().octaves(5).frequency(4.0 / width as f32).fill(&mut tile);
        for (values, row) in tile.chunks(TILE).zip(band.chunks_mut(width * bytes)) {
            let row = &mut row[left * bytes..][..TILE * bytes];
            if bytes == 1 {
                for (sample, value) in row.iter_mut().zip(values) {
                    *sample = whole(value * 127.5 + 127.5) as u8;
                }
            } else {
                for (sample, value) in row.as_chunks_mut().0.iter_mut().zip(values) {
                    *sample = (whole(value * 32767.5 + 32767.5) as u16).to_ne_bytes();
                }
            }
        }
    }
}

/// The low bits are the nearest whole number. Unlike a cast, this vectorises.
#[inline(always)]
fn whole(value: f32) -> u32 {
    (value + 8_388_608.0).to_bits()
}
