//! Saved graphs freeze the hashes, so their statistics are held to those of true random numbers.

use noise_core::Hash;
use rustfft::{FftPlanner, num_complex::Complex};

const SEEDS: [u32; 4] = [0, 1, (1 << 24) + 1, u32::MAX];

/// Fast's value, centred and scaled to unit variance. Time is the last axis of an animated noise.
fn fast(point: [i32; 4], axes: usize, seed: u32) -> f32 {
    (fast_bits(point, axes, seed) as f32 / 4_294_967_296.0 - 0.5) * 12_f32.sqrt()
}

fn fast_bits([x, y, z, w]: [i32; 4], axes: usize, seed: u32) -> u32 {
    match axes {
        1 => Hash::Fast.bits([x], seed),
        2 => Hash::Fast.bits([x, y], seed),
        3 => Hash::Fast.bits([x, y, z], seed),
        _ => Hash::Fast.bits([x, y, z, w], seed),
    }
}

/// Every pair of axes in two, three and four dimensions.
fn planes() -> impl Iterator<Item = (usize, usize, usize)> {
    (2..=4).flat_map(|axes| (0..axes).flat_map(move |a| (a + 1..axes).map(move |b| (axes, a, b))))
}

/// A square of `side` cells around the origin.
fn plane((axes, a, b): (usize, usize, usize), side: i32, seed: u32) -> Vec<f32> {
    (0..side * side)
        .map(|index| {
            let mut point = [0; 4];
            (point[a], point[b]) = (index % side - side / 2, index / side - side / 2);
            fast(point, axes, seed)
        })
        .collect()
}

/// The squared 2D transform of a square, over its area: 1 on average for white noise.
fn power(values: &[f32]) -> Vec<f32> {
    let side = values.len().isqrt();
    let fft = FftPlanner::new().plan_fft_forward(side);
    let mut data: Vec<Complex<f32>> = values.iter().map(Complex::from).collect();
    for _ in 0..2 {
        fft.process(&mut data);
        data = (0..data.len()).map(|index| data[index % side * side + index / side]).collect();
    }
    data.iter().map(|bin| bin.norm_sqr() / values.len() as f32).collect()
}

fn correlation(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>() / a.len().min(b.len()) as f32
}

#[test]
fn fast_has_no_spectral_peak_in_any_plane() {
    for axes in planes() {
        for seed in SEEDS {
            let peak = power(&plane(axes, 256, seed)).into_iter().fold(0.0, f32::max);
            // Random numbers peak near ln(32768) = 10.4, and pass 20 once in 15,000 pictures.
            assert!(peak < 20.0, "{axes:?}, seed {seed}: {peak}");
        }
    }
}

#[test]
fn fast_does_not_resemble_itself_at_any_offset_in_a_plane() {
    for axes in planes() {
        // The transform of the power spectrum is the autocorrelation.
        let squared = power(&power(&plane(axes, 256, 0)));
        let worst = squared[1..].iter().copied().fold(0.0, f32::max).sqrt() / 256.0;
        assert!(worst < 0.03, "{axes:?}: {worst}");
    }
}

#[test]
fn fast_does_not_repeat_along_any_axis() {
    const CELLS: usize = 1 << 16;
    let fft = FftPlanner::new().plan_fft_forward(CELLS);
    for axes in 1..=4 {
        // Two axes are judged as the picture they make, and the others by a single line of cells.
        let lines = if axes == 2 { 64 } else { 1 };
        for axis in 0..axes {
            let mut spectrum = vec![Complex::from(0.0); CELLS];
            for line in 0..lines {
                let mut values: Vec<Complex<f32>> = (0..CELLS as i32)
                    .map(|cell| {
                        let mut point = [line; 4];
                        point[axis] = cell - CELLS as i32 / 2;
                        fast(point, axes, 0).into()
                    })
                    .collect();
                fft.process(&mut values);
                spectrum.iter_mut().zip(values).for_each(|(total, bin)| *total += bin.norm_sqr());
            }
            fft.process(&mut spectrum);
            for lag in 1..8192 {
                let likeness = spectrum[lag].re / spectrum[0].re;
                assert!(likeness.abs() < 0.03, "axis {axis} of {axes}, {lag} apart: {likeness}");
            }
        }
    }
}

#[test]
fn fast_is_not_mirrored_or_symmetric() {
    const SIDE: usize = 129;
    for axes in planes() {
        let picture = plane(axes, SIDE as i32, 0);
        let moved = |to: &dyn Fn(usize, usize) -> (usize, usize)| -> Vec<f32> {
            (0..SIDE * SIDE)
                .map(|index| to(index % SIDE, index / SIDE))
                .map(|(x, y)| picture[y * SIDE + x])
                .collect()
        };
        let far = SIDE - 1;
        for other in [
            moved(&|x, y| (far - x, far - y)),
            moved(&|x, y| (far - x, y)),
            moved(&|x, y| (x, far - y)),
            moved(&|x, y| (y, x)),
        ] {
            assert!(correlation(&picture, &other).abs() < 0.05, "{axes:?}");
        }
    }
}

#[test]
fn every_input_bit_flips_half_of_fasts_top_bits() {
    const TRIALS: u32 = 16_384;
    for axes in 1..=4 {
        for (axis, bit) in (0..axes).flat_map(|axis| (0..12).map(move |bit| (axis, bit))) {
            let mut flips = [0; 8];
            for trial in 0..TRIALS {
                let point = [0, 1, 2, 3].map(|axis| Hash::Xx.bits([axis], trial) as i32 >> 12);
                let mut other = point;
                other[axis] ^= 1 << bit;
                let changed = fast_bits(point, axes, 0) ^ fast_bits(other, axes, 0);
                for (top, count) in flips.iter_mut().enumerate() {
                    *count += changed >> (31 - top) & 1;
                }
            }
            let bias =
                flips.map(|count| (count as f32 / TRIALS as f32 - 0.5).abs()).into_iter().fold(0.0, f32::max);
            assert!(bias < 0.025, "bit {bit} of axis {axis} of {axes}: {bias}");
        }
    }
}

#[test]
fn seeds_are_unrelated_at_shifts_of_up_to_eight_cells() {
    for &hash in Hash::ALL {
        let picture = |seed: u32| -> Vec<f32> {
            let noise = noise_core::Noise::hashed().hash(hash).seed(seed);
            (0..128 * 128)
                .map(|index| {
                    (noise.sample([(index % 128) as f32, (index / 128) as f32, 0.0], 0.0) - 0.5)
                        * 12_f32.sqrt()
                })
                .collect()
        };
        // Permutation has only 289 states, so two seeds can only be as unlike as 289 samples are.
        let limit = if hash == Hash::Permutation { 0.25 } else { 0.05 };
        for (a, b) in [(0, 1), (1, 2), (0, 289), (0, 0x9e37_79b1), (7, 7 + (1 << 24)), (0, u32::MAX)] {
            let (a_picture, b_picture) = (picture(a), picture(b));
            for (dx, dy) in (-8..=8).flat_map(|dx| (-8..=8).map(move |dy| (dx, dy))) {
                let start = (16 * 128 + dy * 128 + dx) as usize;
                let likeness = correlation(&a_picture[16 * 128..112 * 128], &b_picture[start..]);
                assert!(likeness.abs() < limit, "{hash:?}, seeds {a} and {b} at ({dx}, {dy}): {likeness}");
            }
        }
    }
}

#[test]
fn every_hash_but_permutation_is_uniform() {
    for &hash in Hash::ALL.iter().filter(|&&hash| hash != Hash::Permutation) {
        let noise = noise_core::Noise::hashed().hash(hash);
        let mut bins = [0_f32; 16];
        for index in 0..256 * 256 {
            let value = noise.sample([(index % 256) as f32, (index / 256) as f32, 0.0], 0.0);
            bins[((value * 16.0) as usize).min(15)] += 1.0;
        }
        assert!(bins.iter().all(|count| (count / 4096.0 - 1.0).abs() < 0.07), "{hash:?}: {bins:?}");
    }
}
