//! W2 to a PNG file, as a programmer would tune it around quick-noise and `image`.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageResult};
use quick_noise::simd::dispatch_simd;
use quick_noise::{Fbm, Grid, Value};
use rayon::prelude::*;

const TILE: usize = 128;

/// Generates on all cores. The encoder takes a whole buffer, on one.
pub fn render(side: u32, depth: u8, filter: FilterType, file: &Path) -> ImageResult<()> {
    let (width, bytes) = (side as usize, usize::from(depth / 8));
    let mut samples = vec![0; width * width * bytes];
    samples
        .par_chunks_mut(TILE * width * bytes)
        .enumerate()
        .for_each(|(index, band)| fill_band(width, bytes, index * TILE, band));
    let encoder =
        PngEncoder::new_with_quality(BufWriter::new(File::create(file)?), CompressionType::Fast, filter);
    encoder.write_image(
        &samples,
        side,
        side,
        if depth == 8 { ExtendedColorType::L8 } else { ExtendedColorType::L16 },
    )
}

#[dispatch_simd(A)]
fn fill_band(width: usize, bytes: usize, top: usize, band: &mut [u8]) {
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
