use noise_core::{Blend, Hash, Noise};

fn every_noise() -> Vec<Noise> {
    let mut all = Vec::new();
    for base in Blend::ALL.iter().map(|&blend| Noise::value(blend)).chain([Noise::hashed()]) {
        for &hash in Hash::ALL {
            for dimensions in 1..=3 {
                let still = base.hash(hash).dimensions(dimensions).seed(9);
                all.extend([still, still.animate(1.0, false), still.animate(1.0, true)]);
            }
        }
    }
    for base in [Noise::perlin(), Noise::simplex(), Noise::cellular()] {
        for still in [base.seed(9), base.dimensions(3)] {
            all.extend([still, still.animate(1.0, false), still.animate(1.0, true)]);
        }
    }
    all
}

#[test]
fn points_batches_and_grids_give_the_same_bits() {
    let columns: Vec<f32> = (0..71).map(|column| column as f32 * 0.061 - 2.0).collect();
    let rows = [-1.0, -0.9, -0.4, 0.0, 0.1, 0.45, 3.0, 0.5, 3e7, f32::INFINITY];
    let xs: Vec<f32> = rows.iter().flat_map(|_| columns.clone()).collect();
    let ys: Vec<f32> = rows.iter().flat_map(|&y| vec![y; columns.len()]).collect();
    let zs = vec![0.3; xs.len()];
    for noise in every_noise() {
        let noise = noise.frequency([-3.3, 2.7, 5.1]);
        for noise in [noise, noise.tile([5, 3, 2]).loop_after(3)] {
            let (mut grid, mut batch) = (vec![9.0; xs.len()], vec![9.0; xs.len()]);
            noise.fill_grid(&columns, &rows, 0.3, 2.8, &mut grid);
            noise.sample_batch(&[&xs, &ys, &zs], 2.8, &mut batch);
            for index in 0..xs.len() {
                let point = noise.sample([xs[index], ys[index], 0.3], 2.8);
                assert!((0.0..=1.0).contains(&point), "{noise:?}");
                assert_eq!(
                    [grid[index].to_bits(), batch[index].to_bits()],
                    [point.to_bits(); 2],
                    "{noise:?} at {index}"
                );
            }
        }
    }
}

#[test]
fn long_batches_give_the_bits_of_single_points() {
    let [mut xs, ys, zs] = [0.004_f32, -0.003, 0.002]
        .map(|step| (0..1100).map(|index| (index - 500) as f32 * step).collect::<Vec<f32>>());
    xs[40..44].copy_from_slice(&[f32::NAN, f32::INFINITY, -0.0, -1e-20]);
    for noise in every_noise() {
        for noise in [noise.frequency([2.0, 3.0, -1.0]), noise.tile([2, 3, 2]).loop_after(2)] {
            let mut batch = vec![9.0; xs.len()];
            noise.sample_batch(&[&xs, &ys, &zs], 0.7, &mut batch);
            for (index, value) in batch.iter().enumerate() {
                assert_eq!(
                    value.to_bits(),
                    noise.sample([xs[index], ys[index], zs[index]], 0.7).to_bits(),
                    "{noise:?} at {index}"
                );
            }
        }
    }
}

#[test]
fn lattices_wrap_in_space_and_time() {
    // A simplex cell is √3 tall, so only a graph can fit it to a unit. The compiler's suite tests that.
    for noise in every_noise().into_iter().filter(|noise| !format!("{noise:?}").contains("Simplex")) {
        for cells in 1..=17 {
            let noise = noise.seed(cells).tile([cells; 3]).loop_after(cells);
            let (period, [x, y, z, time]) = (cells as f32, [-0.25, -0.625, 0.375, -0.25]);
            let value = noise.sample([x, y, z], time);
            assert_eq!(value, noise.sample([x + period, y, z], time));
            assert_eq!(value, noise.sample([x, y + period, z], time));
            assert_eq!(value, noise.sample([x, y, z - period], time));
            assert_eq!(value, noise.sample([x, y, z], time + period));
        }
    }
}

#[test]
fn value_noise_is_continuous_across_whole_numbers_for_any_seed() {
    for &hash in Hash::ALL {
        for seed in [0, (1 << 24) + 1, u32::MAX] {
            let noise = Noise::value(Blend::Smooth).hash(hash).seed(seed).dimensions(3).animate(1.0, true);
            for noise in [noise, noise.tile([3; 3]).loop_after(3)] {
                let at = |step: i32| noise.sample([step as f32 / 256.0; 3], step as f32 / 256.0);
                assert!((-1024..1024).all(|step| (at(step + 1) - at(step)).abs() < 0.025), "{noise:?}");
                assert!((1..256).any(|step| (at(step) - at(-step)).abs() > 0.01), "{noise:?} is mirrored");
            }
        }
    }
}

#[test]
fn shorthands_are_the_default_value_noise() {
    let noise = Noise::value(Blend::Smooth).seed(5);
    let at = [1.3, -2.6, 0.7];
    assert_eq!(noise_core::value_1d(1.3, 5), noise.dimensions(1).sample(at, 0.0));
    assert_eq!(noise_core::value_2d(1.3, -2.6, 5), noise.sample(at, 0.0));
    assert_eq!(noise_core::value_3d(1.3, -2.6, 0.7, 5), noise.dimensions(3).sample(at, 0.0));
}

#[test]
fn a_large_grid_gives_the_bits_of_a_batch() {
    // Enough cells to meet the rare places where the nearest point is two cells away.
    let centers: Vec<f32> = (0..700).map(|pixel| pixel as f32 / 700.0 - 0.3).collect();
    let (xs, ys): (Vec<f32>, Vec<f32>) =
        centers.iter().flat_map(|&y| centers.iter().map(move |&x| (x, y))).unzip();
    for noise in [Noise::cellular(), Noise::perlin(), Noise::perlin().dimensions(3)] {
        for frequency in [[3.0; 3], [70.0; 3], [900.0, -150.0, 2.0]] {
            let (noise, mut grid, mut batch) =
                (noise.frequency(frequency), vec![9.0; xs.len()], vec![8.0; xs.len()]);
            noise.fill_grid(&centers, &centers, 0.0, 0.0, &mut grid);
            noise.sample_batch(&[&xs, &ys, &vec![0.0; xs.len()]], 0.0, &mut batch);
            assert!(grid == batch, "{noise:?}");
        }
    }
}

#[test]
fn scattered_points_wrap_as_a_grid_does_at_any_distance() {
    // A batch wraps by a reciprocal until that could round to the wrong cell, and a grid always divides.
    for base in [Noise::hashed(), Noise::value(Blend::Smooth), Noise::perlin(), Noise::simplex()] {
        for period in [1, 3, 41, 49, 1001, 65_535, 1_000_003] {
            for distance in (4..26).flat_map(|power| [1 << power, -3 << power]) {
                let seam = distance / period as i32 * period as i32;
                let columns =
                    Vec::from_iter((-40..40).map(|step| (seam + step * period as i32 / 2) as f32 + 0.25));
                let (noise, mut grid, mut batch) = (base.tile([period; 3]), vec![9.0; 80], vec![8.0; 80]);
                noise.fill_grid(&columns, &[0.4], 0.0, 0.0, &mut grid);
                noise.sample_batch(&[&columns, &[0.4; 80]], 0.0, &mut batch);
                assert!(grid == batch, "{noise:?} near {distance}");
            }
        }
    }
}
