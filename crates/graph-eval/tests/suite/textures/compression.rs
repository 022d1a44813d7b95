//! Block-compressed files, as an outside decoder sees them.

use super::readers::{Found, read, read_all};
use super::{EVERY_TYPE, sandbox, sandbox_of};
use crate::support::Sandbox;

const LEAST_DECIBELS: f32 = 40.0;
const BUMPS: &str = r#""a": Perlin(frequency: 2), "it": NormalMap(height: Link("a"), depth: 0.3)"#;

/// The peak signal-to-noise ratio of a level, over the channels that the compressed file has.
fn decibels(compressed: &Found, plain: &Found, level: usize) -> f32 {
    let [ours, theirs] = [compressed, plain].map(|file| file.levels[level].chunks(file.channels.len()));
    assert_eq!(ours.len(), theirs.len());
    let pairs: Vec<(&f32, &f32)> =
        ours.zip(theirs).flat_map(|(ours, theirs)| ours.iter().zip(theirs)).collect();
    let peak = pairs.iter().fold(1.0, |peak, (_, plain)| plain.max(peak));
    let noise = pairs.iter().map(|(ours, plain)| (*ours - *plain).powi(2)).sum::<f32>() / pairs.len() as f32;
    10.0 * (peak * peak / noise).log10()
}

/// One output as blocks in a DDS file, and as plain samples. A KTX2 file must hold the same as that DDS.
fn compressed_and_plain(sandbox: &Sandbox, flags: &str) -> [Found; 2] {
    for file in ["blocks.dds --compress", "blocks.ktx2 --compress", "plain.dds"] {
        sandbox.ok(&format!("render g.ron {flags} -o {file}"));
    }
    let ([compressed, plain], [ktx2]) =
        (read(sandbox, ["blocks.dds", "plain.dds"]), read(sandbox, ["blocks.ktx2"]));
    assert!(
        (&ktx2.levels, &ktx2.numbers, ktx2.size)
            == (&compressed.levels, &compressed.numbers, compressed.size)
    );
    assert_eq!(ktx2.color == "srgb", compressed.color == "srgb");
    assert_eq!(
        (compressed.size, compressed.faces, compressed.levels.len()),
        (plain.size, plain.faces, plain.levels.len())
    );
    [compressed, plain]
}

#[test]
fn each_type_gets_its_format_and_smooth_pictures_keep_40_decibels() {
    let (types, bumps) = (sandbox_of(EVERY_TYPE), sandbox("", BUMPS));
    let bright = r#""a": Perlin(frequency: 2), "it": Formula(text: "vec3(a * 40, 9 - a * 8, 0.5)", a: Link("a"), encoding: Color)"#;
    let bright = sandbox("", bright);
    for (sandbox, flags, format, is_srgb) in [
        (&types, "--output float", "BC4", false),
        (&types, "--output float --depth 32", "BC4", false),
        (&types, "--output vec2", "BC5", false),
        (&bumps, "--output out", "BC5", false),
        (&types, "--output vec3", "BC7", false),
        (&types, "--output vec4", "BC7", false),
        (&types, "--output opaque", "BC7", true),
        (&types, "--output clear", "BC7", true),
        (&types, "--output opaque --depth 32", "BC6H", false),
        (&bright, "--depth 32", "BC6H", false),
    ] {
        let [compressed, plain] = compressed_and_plain(sandbox, &format!("--size 128 {flags}"));
        assert_eq!((compressed.numbers.as_str(), compressed.color == "srgb"), (format, is_srgb), "{flags}");
        let decibels = decibels(&compressed, &plain, 0);
        println!("{format} {flags}: {decibels:.1} dB");
        assert!(decibels >= LEAST_DECIBELS, "{flags}: {decibels}");
    }
}

#[test]
fn every_mipmap_face_and_slice_is_in_its_place() {
    // One channel has eight levels to a block, so even the busiest block of a small mipmap is within 1/14 of its range.
    const LEAST_IN_ANY_BLOCK: f32 = 22.9;
    let sandbox = sandbox_of(EVERY_TYPE);
    for shape in ["--size 100x44", "--size 24 --projection cube", "--size 20x12x6"] {
        let [compressed, plain] = compressed_and_plain(&sandbox, &format!("--output float --mips {shape}"));
        assert!(compressed.levels.len() > 4);
        for level in 0..plain.levels.len() {
            assert!(decibels(&compressed, &plain, level) >= LEAST_IN_ANY_BLOCK, "{shape}, level {level}");
        }
    }
}

#[test]
fn a_mipmap_that_is_read_back_in_several_batches_is_whole() {
    let sandbox = sandbox("", r#""it": ValueNoise(frequency: 2)"#);
    sandbox.ok("render g.ron --size 1028x1200 --compress --mips -o large.dds");
    sandbox.ok("render g.ron --size 514x600 --supersample 2 -o half.dds");
    let [large, half] = read(&sandbox, ["large.dds", "half.dds"]);
    assert!(large.levels[1].iter().zip(&half.levels[0]).all(|(ours, plain)| (ours - plain).abs() < 0.01));
}

#[test]
fn clear_pixels_of_compressed_mipmaps_take_the_colour_beside_them() {
    let shape = r#""a": Circle(), "it": Formula(text: "select(vec4(0, 0, 1, 0), vec4(1, 0, 0, 1), a > 0.5)", a: Link("a"), encoding: Color)"#;
    let [compressed, plain] = compressed_and_plain(&sandbox("", shape), "--size 64 --mips");
    let pixels = |file: &Found| file.levels[1].as_chunks::<4>().0.to_vec();
    let rim: Vec<_> = pixels(&plain)
        .into_iter()
        .zip(pixels(&compressed))
        .filter(|(plain, _)| *plain == [1.0, 0.0, 0.0, 0.0])
        .collect();
    assert!(rim.len() > 20 && rim.iter().all(|(_, [red, _, blue, _])| red > blue), "{rim:?}");
}

#[test]
fn an_opaque_colour_stays_opaque_and_the_bytes_do_not_depend_on_the_threads() {
    let sandbox = Sandbox::new();
    for threads in [1, 3] {
        sandbox.ok(&format!(
            "render marble --output color --size 64 --mips --compress --threads {threads} -o {threads}.dds"
        ));
    }
    assert_eq!(sandbox.read("1.dds"), sandbox.read("3.dds"));
    let file = read_all(&sandbox, &["1.dds"]).remove(0);
    assert!(file.levels.iter().all(|level| level.iter().skip(3).step_by(4).all(|&alpha| alpha == 1.0)));
}

#[test]
fn what_blocks_cannot_hold_is_refused_or_warned_of() {
    let types = sandbox_of(EVERY_TYPE);
    for (flags, words) in [
        ("--size 8 -o {output}.png", "PNG cannot hold compressed blocks: use DDS or KTX2"),
        ("--size 30x8 -o {output}.dds", "try 32x8"),
        ("--size 8 --depth 32 -o {output}.ktx2", "no fourth channel"),
    ] {
        assert!(types.refused(&format!("render g.ron --compress {flags}")).contains(words), "{flags}");
    }
    assert_eq!(types.files(), ["g.ron"]);

    let wild = sandbox("", r#""it": Constant(value: (-1.0, 1e9, 0.5))"#);
    assert!(wild.run("render g.ron --size 4 --depth 32 --compress -o a.dds").stderr.contains("clipped"));
    let [file] = read(&wild, ["a.dds"]);
    assert!(file.levels[0][0] < 1e-3 && file.levels[0][1] > 60_000.0, "{:?}", &file.levels[0][..3]);
}
