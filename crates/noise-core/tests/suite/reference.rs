use noise_core::{Blend, Hash, Noise};

fn table(name: &str) -> Vec<Vec<f64>> {
    let path = format!("{}/tests/reference/{name}.csv", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let rows: Vec<Vec<f64>> = text
        .lines()
        .skip(1)
        .map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect())
        .collect();
    assert!(rows.len() >= 64);
    rows
}

#[test]
fn murmur2_equals_the_published_hash() {
    for row in table("hash-murmur2") {
        let [x, y, z] = [0, 1, 2].map(|axis| row[axis] as i32);
        assert_eq!(Hash::Murmur2.bits([x], 0), row[3] as u32);
        assert_eq!(Hash::Murmur2.bits([x, y], 0), row[4] as u32);
        assert_eq!(Hash::Murmur2.bits([x, y, z], 0), row[5] as u32);
    }
}

#[test]
fn xx_equals_the_published_hash() {
    for row in table("hash-xx") {
        assert_eq!(Hash::Xx.bits([row[1] as i32, row[2] as i32], row[0] as u32), row[3] as u32);
    }
}

#[test]
fn value_noise_matches_the_tables() {
    for (name, hash, dimensions, seed, tolerance) in [
        ("value-murmur2-1d", Hash::Murmur2, 1, 0, 2e-6),
        ("value-murmur2-2d", Hash::Murmur2, 2, 0, 2e-6),
        ("value-murmur2-3d", Hash::Murmur2, 3, 0, 2e-6),
        ("value-permutation-2d", Hash::Permutation, 2, 0, 2e-6),
        ("value-permutation-3d", Hash::Permutation, 3, 0, 2e-6),
        ("value-sine-2d", Hash::Sine, 2, 0, 2e-3),
        ("value-xx-2d", Hash::Xx, 2, 7, 2e-6),
        ("value-xx-2d-animated", Hash::Xx, 2, 7, 2e-6),
    ] {
        let mut noise = Noise::value(Blend::Smooth).hash(hash).dimensions(dimensions).seed(seed);
        if name.ends_with("animated") {
            noise = noise.animate(1.0, true);
        }
        for row in table(name) {
            let position = [0, 1, 2].map(|axis| if axis < dimensions { row[axis] as f32 } else { 0.0 });
            let value = noise.sample(position, row[dimensions] as f32);
            assert!((f64::from(value) - row[row.len() - 1]).abs() <= tolerance, "{name} {row:?}: {value}");
        }
    }
}

#[test]
fn sine_follows_its_formula_at_every_cell_within_64() {
    let noise = Noise::hashed().hash(Hash::Sine);
    for (x, y) in (-64..=64).flat_map(|x| (-64..=64).map(move |y| (x, y))) {
        let expected = (5224.0 * f64::from(1000 * x + 6832 * y).sin()).rem_euclid(1.0);
        let value = f64::from(noise.sample([x as f32, y as f32, 0.0], 0.0));
        assert!((value - expected).abs() < 1e-4, "({x}, {y}): {value} for {expected}");
    }
}

#[test]
fn permutation_is_exact_for_any_coordinate() {
    for x in [i32::MIN, -16_777_217, -290, 288, 16_777_217, i32::MAX] {
        let n = x.rem_euclid(289) as u32;
        assert_eq!(Hash::Permutation.bits([x], 0), (34 * n + 1) * n % 289);
    }
}

#[test]
fn fast_is_the_documented_formula() {
    for (x, y) in [(0_i32, 0_i32), (-1, 7), (123_456, -987)] {
        let h = (x as u32).wrapping_mul(0x9e3779b1)
            ^ (y as u32).wrapping_mul(0x85ebca77).wrapping_add(0x68e31da4);
        assert_eq!(Hash::Fast.bits([x, y], 0), (h ^ (h >> 16)).wrapping_mul(0x21f0aaad));
    }
}
