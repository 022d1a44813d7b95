//! The Image node, and files as people have them.

use std::io::Cursor;

use graph_eval::{Graph, Picture, Samples, Type};
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgba, RgbaImage};

use super::{compiled, region, with_picture};
use crate::support::{Sandbox, assert_close, graph, image, text};

fn colors() -> DynamicImage {
    RgbaImage::from_fn(6, 4, |x, y| Rgba([x as u8 * 51, y as u8 * 80, 128, 255 - x as u8 * 40])).into()
}

fn encoded(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn load(name: &str, bytes: &[u8], fields: &str) -> Graph {
    let sandbox = Sandbox::new();
    sandbox.write(name, bytes);
    sandbox.write("g.ron", text("size: (6, 4)", &format!(r#""it": Image(file: "{name}", {fields})"#)));
    Graph::load(sandbox.path().join("g.ron")).unwrap()
}

fn shown(name: &str, bytes: &[u8], fields: &str) -> (Type, Vec<f32>) {
    let program = compiled(&load(name, bytes, fields));
    (program.value_type(), image(&program, 0.0))
}

fn linear(level: f32) -> f32 {
    if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) }
}

#[test]
fn every_format_gives_the_same_colours_whatever_the_file_is_called() {
    let data = colors().to_rgba32f().into_raw();
    let light = Vec::from_iter(
        data.chunks(4).flat_map(|pixel| [linear(pixel[0]), linear(pixel[1]), linear(pixel[2]), pixel[3]]),
    );
    let deep = DynamicImage::from(colors().to_rgba16());
    for (name, bytes) in [
        ("my scan.PNG", encoded(&colors(), ImageFormat::Png)),
        ("misnamed.jpg", encoded(&deep, ImageFormat::Png)),
        ("a.tif", encoded(&deep, ImageFormat::Tiff)),
        ("a.TGA", encoded(&colors(), ImageFormat::Tga)),
        ("no extension", encoded(&colors(), ImageFormat::WebP)),
    ] {
        let [auto, as_data] = ["", "encoding: Data"].map(|fields| shown(name, &bytes, fields));
        assert_eq!([auto.0, as_data.0], [Type::Color, Type::Vec4], "{name}");
        assert_close(&auto.1, &light, 1e-6);
        assert_close(&as_data.1, &data, 1e-6);
    }
}

#[test]
fn a_grey_file_is_data_unless_it_is_said_to_be_colour() {
    let levels = Vec::from_iter((0..24).map(|index| index * 2801_u16));
    let grey = image::ImageBuffer::<image::Luma<u16>, _>::from_raw(6, 4, levels.clone()).unwrap();
    let (png, data) =
        (encoded(&grey.into(), ImageFormat::Png), levels.iter().map(|&level| f32::from(level) / 65_535.0));
    assert_eq!(shown("a.png", &png, ""), (Type::Float, data.clone().collect()));
    let light = data.flat_map(|level| [linear(level), linear(level), linear(level), 1.0]);
    assert_close(&shown("a.png", &png, "encoding: Color").1, &light.collect::<Vec<_>>(), 1e-6);
}

#[test]
fn what_render_writes_reads_back() {
    let nodes = r##""noise": Perlin(), "tint": Colorize(value: Link("noise"), stops: [(0, "#20408060"), (1, "#ffc030")])"##;
    for (node, file, flags, tolerance) in [
        ("noise", "a.exr", "--depth 32", 0.0),
        ("noise", "a.exr", "--depth 16", 5e-4),
        ("noise", "a.r16", "--depth 16", 1e-5),
        ("noise", "a.raw", "--depth 16", 1e-5),
        ("noise", "a.tif", "--depth 16", 1e-5),
        ("noise", "a.tif", "--depth 32", 0.0),
        ("tint", "a.exr", "--depth 32", 1e-6),
        ("tint", "a.tif", "--depth 32", 1e-6),
        ("tint", "a.png", "--depth 16", 1e-4),
    ] {
        let (sandbox, source) =
            (Sandbox::new(), graph("size: 20", &format!(r#"{nodes}, "it": Reroute(value: Link("{node}"))"#)));
        sandbox.write("source.ron", source.text());
        sandbox.write("g.ron", text("size: 20", &format!(r#""it": Image(file: "{file}")"#)));
        sandbox.ok(&format!("render source.ron -o {file} {flags}"));
        let read = compiled(&Graph::load(sandbox.path().join("g.ron")).unwrap());
        assert_eq!(read.value_type(), compiled(&source).value_type(), "{file} {flags}");
        assert_close(&image(&read, 0.0), &image(&compiled(&source), 0.0), tolerance);
    }
}

#[test]
fn the_same_bytes_start_at_the_top_as_r16_and_at_the_bottom_as_raw() {
    let sandbox = Sandbox::new();
    ["a.r16", "a.raw"].iter().for_each(|name| sandbox.write(name, [0xff, 0xff, 0, 0, 0, 0, 0, 0]));
    let nodes = r#""top": Image(file: "a.r16"), "bottom": Image(file: "a.raw"),
        "it": Math(operation: Subtract, a: Link("top"), b: Link("bottom"))"#;
    sandbox.write("g.ron", text("size: 2", nodes));
    let graph = Graph::load(sandbox.path().join("g.ron")).unwrap();
    assert_eq!(image(&compiled(&graph), 0.0), [1.0, 0.0, -1.0, 0.0]);
}

#[test]
fn a_photograph_is_turned_upright() {
    let sideways = image::GrayImage::from_fn(16, 24, |_, y| image::Luma([if y < 12 { 255 } else { 0 }]));
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 100);
    // Exif with one tag, which says to turn it a quarter clockwise.
    encoder
        .set_exif_metadata(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".into())
        .unwrap();
    encoder.write_image(&sideways, 16, 24, image::ExtendedColorType::L8).unwrap();
    assert_close(&shown("a.jpeg", &bytes, "fit: Contain").1, &[0.0, 0.0, 0.0, 1.0, 1.0, 1.0].repeat(4), 0.02);
}

#[test]
fn a_picture_is_fitted_and_filtered_as_asked() {
    let shown = |fields: &str, settings: &str, rows| {
        let graph = with_picture(
            settings,
            &format!(r#""it": Image(file: "picture", {fields})"#),
            [4, 2],
            &[1.0, 2.0, 3.0, 8.0].repeat(2),
        );
        region(&compiled(&graph), 0..graph.size()[0] as i32, rows, 0.0)
    };
    assert_close(&shown("fit: Contain", "size: 4", 0..2), &[0.0, 0.0, 0.0, 0.0, 1.0, 2.0, 3.0, 8.0], 1e-6);
    assert_close(&shown("fit: Cover", "size: 2", 0..1), &[2.0, 3.0], 1e-6);
    assert_eq!(shown("filter: Nearest", "size: 8", 0..1), [1.0, 1.0, 2.0, 2.0, 3.0, 3.0, 8.0, 8.0]);
    assert_eq!(shown("filter: Linear", "size: 8", 0..1), [1.0, 1.25, 1.75, 2.25, 2.75, 4.25, 6.75, 8.0]);
    assert_close(&shown("filter: Cubic", "size: 8", 0..1)[3..5], &[2.156_25, 2.468_75], 1e-6);
    // Every pixel of a picture that is shown small counts.
    assert_eq!(shown("", "size: 1", 0..1), [3.5]);
}

#[test]
fn a_picture_must_have_as_many_samples_as_its_size_says() {
    let refusal = |size, channels, count| {
        Picture::new(size, channels, Samples::U8(vec![0; count])).unwrap_err().to_string()
    };
    assert!(refusal([2, 2], 3, 11).contains("12 samples, not 11"));
    assert!(refusal([0, 2], 1, 0).contains("no pixels"));
    assert!(refusal([2, 2], 5, 20).contains("5 channels"));
    assert!(refusal([20_000, 1], 1, 20_000).contains("limit of 16384"));
}

/// A PNG that claims a size, and has no pixels.
fn png_header(side: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &[0x78, 0x01]).unwrap();
    bytes
}

#[test]
fn a_bad_file_is_a_located_problem_and_other_outputs_still_render() {
    let grain =
        DynamicImage::from(image::RgbImage::from_fn(64, 64, |x, y| image::Rgb([(x * y * 37) as u8; 3])));
    let cut = |format| {
        let bytes = encoded(&grain, format);
        bytes[..bytes.len() * 2 / 3].to_vec()
    };
    for (name, bytes, reason) in [
        ("missing.png", None, "No such file"),
        ("a.png", Some(cut(ImageFormat::Png)), "cut off"),
        ("a.jpg", Some(cut(ImageFormat::Jpeg)), "cut off"),
        ("a.tga", Some(cut(ImageFormat::Tga)), "cut off"),
        ("a.png", Some(Vec::new()), "not a PNG"),
        ("a.png", Some(b"<html>".to_vec()), "not a PNG"),
        ("a.r16", Some(vec![0; 10]), "no square"),
        ("a.png", Some(png_header(60_000)), "60000 x 60000 pixels are past the limit of 16384"),
    ] {
        let sandbox = Sandbox::new();
        bytes.inspect(|bytes| sandbox.write(name, bytes));
        sandbox
            .write("g.ron", text("size: 8", &format!(r#""it": Image(file: "{name}"), "other": Output()"#)));
        for verb in ["check g.ron", "render g.ron", "export g.ron -o g.wgsl"] {
            let run = sandbox.shell(&format!("ulimit -d {}; exec noiseloom {verb}", 256 << 10));
            let is_told =
                [reason, name, "g.ron:2:", r#"node "it""#].iter().all(|part| run.stderr.contains(part));
            assert!(run.status == 1 && is_told, "{verb}: {}", run.stderr);
        }
        sandbox.ok("render g.ron --output other -o other.png");
    }
}

#[test]
fn a_graph_keeps_its_images_when_it_moves_and_notices_when_they_change() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkdir -p project/parts project/art");
    sandbox.write("project/art/logo.png", encoded(&colors(), ImageFormat::Png));
    sandbox.write("project/parts/logo.ron", text("", r#""it": Image(file: "..\\art\\logo.png")"#));
    let nodes = r#""a": Subgraph(file: "parts/logo.ron"), "b": Image(file: "art/logo.png"), "it": Mix(a: Link("a"), b: Link("b"))"#;
    sandbox.write("project/g.ron", text("size: 8", nodes));
    sandbox.shell("mv project moved");

    let graph = Graph::load(sandbox.path().join("moved/g.ron")).unwrap();
    let picture = image(&compiled(&graph), 0.0);
    let saved = graph.moved_to(Some(&sandbox.path().join("elsewhere/h.ron"))).unwrap();
    assert!(saved.text().contains(r#""../moved/art/logo.png""#), "{}", saved.text());
    let copied = Graph::parse(graph.moved_to(None).unwrap().text()).unwrap();
    assert!([saved, copied].iter().all(|graph| image(&compiled(graph), 0.0) == picture));
    assert!(sandbox.refused("render moved/g.ron -o moved/art/logo.png").contains("would replace"));

    assert!(graph.reread().unwrap().is_none());
    sandbox.write("moved/art/logo.png", encoded(&colors().fliph(), ImageFormat::Png));
    assert_ne!(image(&compiled(&graph.reread().unwrap().unwrap()), 0.0), picture);
}

#[test]
fn the_seam_of_a_file_is_measured_unless_it_is_made_to_tile() {
    let seams = |level: fn(f32) -> f32, port: &str| {
        let nodes = format!(
            r#""photo": Image(file: "photo"), "made": MakeTile(source: Link("photo")), "it": Levels(value: Link("{port}"))"#
        );
        let mut graph = graph("size: 64, tile: true", &nodes);
        let samples = Samples::F32((0..64 * 64).map(|pixel| level((pixel % 64) as f32 / 64.0)).collect());
        graph.set_image("photo", Picture::new([64; 2], 1, samples).unwrap());
        Vec::from_iter(graph.problems().iter().map(|problem| problem.message.contains("MakeTile")))
    };
    assert_eq!(seams(|x| x, "photo"), [true]);
    assert_eq!(seams(|x| x, "made"), [false; 0]);
    assert_eq!(seams(|x| (x - 0.5).abs(), "photo"), [false; 0]);
}
