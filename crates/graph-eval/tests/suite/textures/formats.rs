//! Every format, depth and type of output.

use std::collections::HashSet;

use graph_eval::texture::Format;
use graph_eval::{Graph, Type};
use tiff::decoder::Decoder;
use tiff::tags::{ExtraSamples, Tag};

use super::readers::{Found, read, read_all};
use super::{EVERY_TYPE, heights, sandbox, sandbox_of, to_srgb};
use crate::support::{assert_close, image};

const OUTPUTS: [&str; 6] = ["float", "vec2", "vec3", "vec4", "opaque", "clear"];
/// Odd both ways, and taller than a band.
const SIZE: [u32; 2] = [37, 21];

/// Half a level, and a little for rounding.
const EIGHT_BITS: f32 = 0.51 / 255.0;
const SIXTEEN_BITS: f32 = 0.55 / 65_535.0;

/// A format at one depth, as a reader should find it.
struct Case {
    extension: &'static str,
    bits: u8,
    /// For each of `OUTPUTS`, or "-" where it is refused.
    channels: &'static str,
    color_tag: &'static str,
    tolerance: f32,
}

const fn case(
    extension: &'static str,
    bits: u8,
    channels: &'static str,
    color_tag: &'static str,
    tolerance: f32,
) -> Case {
    Case { extension, bits, channels, color_tag, tolerance }
}

fn check(cases: &[Case]) {
    let (sandbox, graph) = (sandbox_of(EVERY_TYPE), Graph::parse(EVERY_TYPE).unwrap());
    let (mut names, mut wanted) = (Vec::new(), Vec::new());
    for case @ Case { extension, bits, .. } in cases {
        let mut command = format!("render g.ron --size 37x21 --depth {bits} -o {{output}}{bits}.{extension}");
        for (output, channels) in
            OUTPUTS.into_iter().zip(case.channels.split(' ')).filter(|pair| pair.1 != "-")
        {
            command += &format!(" --output {output}");
            names.push(format!("{output}{bits}.{extension}"));
            wanted.push((case, output, channels));
        }
        sandbox.ok(&command);
    }

    for ((name, found), (case, output, channels)) in names.iter().zip(read_all(&sandbox, &names)).zip(wanted)
    {
        println!("{name}");
        let program = graph.compile_for_size(output, SIZE).unwrap();
        let ty = program.value_type();
        assert!(ty == Type::Color || format!("{ty:?}").eq_ignore_ascii_case(output));
        let numbers = match (case.bits, case.extension) {
            (8, _) => "uint8",
            (16, "exr") => "half",
            (16, _) => "uint16",
            _ => "float",
        };
        let color = if ty == Type::Color { case.color_tag } else { "none" };
        assert_eq!(
            (found.size, &*found.channels, &*found.numbers, &*found.color),
            ([37, 21, 1], channels, numbers, color)
        );

        let is_srgb = ty == Type::Color && numbers.starts_with("uint");
        let is_premultiplied = ty == Type::Color && case.extension == "exr" && channels == "RGBA";
        let sample = |pixel: &[f32], channel: usize| match pixel.get(channel) {
            Some(&value) if is_srgb && channel < 3 => to_srgb(value),
            Some(&value) if is_premultiplied && channel < 3 => value * pixel[3],
            Some(&value) => value,
            None if channel == 3 => 1.0,
            None if ty == Type::Float => pixel[0],
            None => 0.0,
        };
        let values = image(&program, 0.0);
        let expected = values
            .chunks(ty.components())
            .flat_map(|pixel| (0..channels.len()).map(|channel| sample(pixel, channel)));
        assert_eq!(found.levels.len(), 1);
        assert_close(&found.levels[0], &expected.collect::<Vec<_>>(), case.tolerance);
    }
}

#[test]
fn png_tiff_and_exr_hold_the_sampled_values() {
    const PICTURE: &str = "Y RGB RGB RGBA RGB RGBA";
    const TIFF: &str = "Y RGB RGB RGBX RGB RGBA";
    check(&[
        case("png", 8, PICTURE, "srgb", EIGHT_BITS),
        case("png", 16, PICTURE, "srgb", SIXTEEN_BITS),
        case("tif", 8, TIFF, "srgb", EIGHT_BITS),
        case("tiff", 16, TIFF, "srgb", SIXTEEN_BITS),
        case("tif", 32, TIFF, "linear", 0.0),
        case("exr", 16, PICTURE, "linear", 1.0 / 4096.0),
        case("exr", 32, PICTURE, "linear", 0.0),
    ]);
}

#[test]
fn dds_and_ktx2_hold_the_sampled_values() {
    const TEXTURE: &str = "R RG RGBA RGBA RGBA RGBA";
    check(&[
        case("dds", 8, TEXTURE, "srgb", EIGHT_BITS),
        case("dds", 16, "R RG RGBA RGBA - -", "none", SIXTEEN_BITS),
        case("dds", 32, TEXTURE, "none", 0.0),
    ]);
    check(&[
        case("ktx2", 8, TEXTURE, "srgb", EIGHT_BITS),
        case("ktx2", 16, TEXTURE, "srgb", SIXTEEN_BITS),
        case("ktx2", 32, TEXTURE, "linear", 0.0),
    ]);
}

#[test]
fn the_preview_formats_hold_the_sampled_values() {
    check(&[
        case("jpg", 8, "Y RGB RGB - RGB -", "srgb", 8.0 / 255.0),
        case("webp", 8, "RGB RGB RGB RGBA RGB RGBA", "srgb", EIGHT_BITS),
        case("tga", 8, "Y RGB RGB RGBA RGB RGBA", "none", EIGHT_BITS),
        // These have few enough colours for an exact palette.
        case("gif", 8, "RGBA - - - - -", "none", EIGHT_BITS),
    ]);
}

#[test]
fn raw_heights_are_little_endian_from_the_top_row() {
    let sandbox = sandbox_of(EVERY_TYPE);
    let expected = image(&Graph::parse(EVERY_TYPE).unwrap().compile_for_size("float", SIZE).unwrap(), 0.0);
    assert_eq!(heights(&sandbox, "--size 37x21 --output float"), expected);
    sandbox.ok("render g.ron --size 37x21 --output float -o out.R16");
    let shorts = sandbox.read("out.R16");
    let found: Vec<f32> =
        shorts.as_chunks().0.iter().map(|&pair| f32::from(u16::from_le_bytes(pair)) / 65_535.0).collect();
    assert_close(&found, &expected, SIXTEEN_BITS);
}

#[test]
fn half_is_188_as_a_colour_128_as_data_and_itself_in_an_exr() {
    let sandbox =
        sandbox("size: 1", r#""it": Param(value: 0.5), "color": Output(value: 0.5, encoding: Color)"#);
    sandbox.ok("render g.ron -o {output}.png --depth 8");
    sandbox.ok("render g.ron -o {output}.exr");
    let found = read(&sandbox, ["color.png", "out.png", "color.exr", "out.exr"]);
    assert_eq!(found.each_ref().map(|found| found.levels[0][0]), [188.0 / 255.0, 128.0 / 255.0, 0.5, 0.5]);
    assert_eq!(found[2].numbers, "float");
}

#[test]
fn an_exr_multiplies_colour_by_alpha_and_leaves_data_alone() {
    let nodes = r#""it": Param(value: (1, 1, 1, 0.25)), "color": Output(value: Color(1, 1, 1, 0.25))"#;
    let sandbox = sandbox("size: 1", nodes);
    sandbox.ok("render g.ron -o {output}.exr");
    sandbox.ok("render g.ron -o half-{output}.exr --depth 16");
    let found = read(&sandbox, ["color.exr", "half-color.exr", "out.exr", "half-out.exr"]);
    let (color, data) = ([0.25; 4], [1.0, 1.0, 1.0, 0.25]);
    assert_eq!(found.each_ref().map(|found| &found.levels[0][..]), [color, color, data, data]);
}

#[test]
fn only_a_colours_fourth_channel_is_tagged_as_alpha() {
    // TIFF's ExtraSamples, and the attribute type that ends a TGA's extension area.
    const TGA_FOOTER_BYTES: usize = 26;
    let sandbox = sandbox_of(EVERY_TYPE);
    for extension in ["tif", "tga"] {
        sandbox.ok(&format!("render g.ron --size 2 --output clear --output vec4 -o {{output}}.{extension}"));
    }
    for (output, in_tiff, in_tga) in
        [("clear", ExtraSamples::UnassociatedAlpha, 3), ("vec4", ExtraSamples::Unspecified, 2)]
    {
        let mut tiff = Decoder::new(std::io::Cursor::new(sandbox.read(&format!("{output}.tif")))).unwrap();
        assert_eq!(tiff.get_tag_u16_vec(Tag::ExtraSamples).unwrap(), [in_tiff.to_u16()], "{output}");
        let tga = sandbox.read(&format!("{output}.tga"));
        assert_eq!(tga[tga.len() - TGA_FOOTER_BYTES - 1], in_tga, "{output}");
    }
}

#[test]
fn a_wide_ramp_has_no_banding_in_png_or_exr() {
    let sandbox = sandbox("size: 4096", r#""p": Position(), "it": Split(value: Link("p"))"#);
    let names = ["ramp.png", "ramp.exr"];
    names.iter().for_each(|name| drop(sandbox.ok(&format!("render g.ron --region 0,0,4096,1 -o {name}"))));
    for Found { levels, .. } in read(&sandbox, names) {
        assert_eq!(levels[0].iter().map(|value| value.to_bits()).collect::<HashSet<_>>().len(), 4096);
    }
}

#[test]
fn floats_keep_values_outside_0_to_1_and_a_half_never_becomes_infinite() {
    let sandbox = sandbox("size: 1", r#""it": Param(value: (-2.5, 300, 1e6))"#);
    let clips = |flags: &str| sandbox.run(&format!("render g.ron {flags}")).stderr.contains("clipped");
    assert!(!clips("-o a.exr") && !clips("-o b.tif --depth 32") && !clips("-o c.dds --depth 32"));
    assert!(clips("-o d.exr --depth 16") && clips("-o e.tif") && !clips("-o f.exr --depth 16 --set it=-2.5"));
    let found = read(&sandbox, ["a.exr", "b.tif", "c.dds", "d.exr", "e.tif"]);
    let [whole, half, clipped] = [[-2.5, 300.0, 1e6], [-2.5, 300.0, 65_504.0], [0.0, 1.0, 1.0]];
    assert_eq!(found.each_ref().map(|found| &found.levels[0][..3]), [whole, whole, whole, half, clipped]);
}

#[test]
fn ktx2_holds_one_or_two_channels_as_floats_by_default_since_three_js_refuses_16_bits() {
    let sandbox = sandbox_of(EVERY_TYPE);
    sandbox.ok("render g.ron --size 2 -o {output}.ktx2");
    let found = read(&sandbox, ["float.ktx2", "vec2.ktx2", "vec3.ktx2", "opaque.ktx2"]);
    assert_eq!(found.map(|file| file.numbers), ["float", "float", "uint16", "uint8"]);
}

#[test]
fn packed_channels_survive_an_alpha_of_zero() {
    let sandbox = sandbox("size: 4", r#""it": Param(value: (1, 0.2, 0.6, 0))"#);
    let names = ["a.png", "a.tif", "a.exr", "a.webp", "a.tga", "a.dds"];
    for name in names {
        sandbox.ok(&format!("render g.ron --supersample 2 -o {name}"));
    }
    sandbox.ok("render g.ron --mips -o a.ktx2");
    for found in read(&sandbox, names).into_iter().chain(read(&sandbox, ["a.ktx2"])) {
        for level in found.levels {
            assert_eq!(level, [1.0, 0.2, 0.6, 0.0].repeat(level.len() / 4));
        }
    }
}

#[test]
fn a_dome_faces_up_for_opengl_and_down_for_directx_as_strongly_at_any_size() {
    let sandbox = sandbox("", r#""dome": RadialRamp(), "it": NormalMap(height: Link("dome"))"#);
    // The same point, above the middle, is a pixel's centre at both sizes.
    sandbox.ok("render g.ron --size 5 --region 2,1,3,2 -o small.png");
    sandbox.ok("render g.ron --size 45 --region 22,13,23,14 -o large.png");
    sandbox.ok("render g.ron --size 5 --region 2,1,3,2 -o directx.png --set it.convention=DirectX");
    let [small, large, directx] =
        read(&sandbox, ["small.png", "large.png", "directx.png"]).map(|found| found.levels[0][1]);
    assert!(small > 0.55 && directx < 0.45, "{small} and {directx}");
    assert_eq!(small, large);
}

/// The bands of a PNG are compressed apart and joined, at any bit of a byte, or stored if they would grow.
#[test]
fn png_bands_join_whatever_they_hold() {
    for (nodes, size) in [
        (r#""it": ValueNoise()"#, "23x250"),
        (r#""it": WhiteNoise()"#, "2100x40"),
        (r#""it": Param()"#, "1x40"),
    ] {
        let sandbox = sandbox("size: 4096", nodes);
        sandbox.ok(&format!("render g.ron --size {size} --seeds 1..4 -o {{seed}}.png"));
        sandbox.ok(&format!("render g.ron --size {size} --seeds 1..4 -o {{seed}}.r16"));
        for seed in 1..=4 {
            let mut decoder = png::Decoder::new(std::io::Cursor::new(sandbox.read(&format!("{seed}.png"))));
            decoder.ignore_checksums(false);
            let mut reader = decoder.read_info().unwrap();
            let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
            reader.next_frame(&mut bytes).and_then(|_| reader.finish()).unwrap();
            bytes.chunks_mut(2).for_each(<[u8]>::reverse);
            assert!(bytes == sandbox.read(&format!("{seed}.r16")), "{nodes}");
        }
    }
}

#[test]
fn threads_change_no_byte_in_any_format() {
    let sandbox = sandbox_of(EVERY_TYPE);
    for format in Format::ALL {
        let (name, mips) =
            (format!("out.{}", format.extension()), if *format == Format::Ktx2 { " --mips" } else { "" });
        let [one, many] = [1, 5].map(|threads| {
            sandbox.ok(&format!(
                "render g.ron --output float --size 40x150 --threads {threads} -o {name}{mips}"
            ));
            sandbox.read(&name)
        });
        assert!(one == many, "{name}");
    }

    // Bands this wide are kept to fewer threads than there are.
    let [one, many] = [1, 20].map(|threads| {
        sandbox.ok(&format!("render g.ron --output float --size 65536x17 --threads {threads} -o wide.r16"));
        sandbox.read("wide.r16")
    });
    assert!(one == many);
}

#[test]
fn raw_is_r16_with_the_bottom_row_first() {
    // So many files are opened anew for each band.
    let outputs: String = (0..9).map(|index| format!(r#", "o{index}": Output(value: Link("it"))"#)).collect();
    let sandbox = super::sandbox("size: (2000, 301)", &format!(r#""it": Perlin(){outputs}"#));
    sandbox.ok("render g.ron --output out -o a.r16");
    sandbox.ok("render g.ron --output out -o a.raw");
    sandbox.ok("render g.ron -o {output}.raw");
    let from_bottom = Vec::from_iter(sandbox.read("a.r16").rchunks(2000 * 2)).concat();
    assert!(sandbox.read("a.raw") == from_bottom && sandbox.read("o8.raw") == from_bottom);
}
