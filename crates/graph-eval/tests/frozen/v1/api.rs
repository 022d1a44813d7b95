//! A program that uses the whole public API of version 1, and pins its types.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::path::{Path, PathBuf};

use graph_eval::shader::{self, EntryPoint, Target};
use graph_eval::texture::{self, Format, Plan, Projection, Report};
use graph_eval::{Error, Example, Graph, Problem, Program, Type};
use noise_core::{Blend, Noise};

const ROCK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/v1/rock.ron");

fn is_shared<T: Clone + Debug + Send + Sync + 'static>() {}
fn is_value<T: Clone + Debug + PartialEq + Send + Sync + 'static>() {}
fn is_key<T: Copy + Debug + Eq + Hash + Send + Sync + 'static>() {}
fn is_error<T: std::error::Error + Send + Sync + 'static>() {}
fn shown(value: impl Display) -> String { value.to_string() }

#[test]
fn graphs_and_programs() -> Result<(), Error> {
    let _ = (is_shared::<Graph>, is_shared::<Program>, is_key::<Type>, is_key::<Example>);
    let mut graph: Graph = Graph::load(ROCK)?;
    let _: [Graph; 2] = [Graph::load(Path::new(ROCK))?, Graph::load(PathBuf::from(ROCK))?];
    let (text, problems, size): (&str, &[Problem], [u32; 2]) = (graph.text(), graph.problems(), graph.size());
    assert!(text.contains("Perlin") && problems.is_empty() && size == [48, 32]);
    assert!(graph.outputs().eq(["color", "height", "flow", "normal", "packed"]));

    let () = graph.set_param("stretch", &[3.0_f32, 4.0])?;
    let () = graph.set_seed(7_u32)?;
    let () = graph.set("detail", "0.25")?;
    let () = graph.set("bumps.convention", "DirectX")?;
    let params: Vec<(&str, &[f32])> = graph.params().collect();
    assert_eq!(params[1..3], [("detail", &[0.25][..]), ("stretch", &[3.0, 4.0][..])]);

    let types: Vec<Type> = graph.outputs().map(|name| Ok(graph.compile(name)?.value_type())).collect::<Result<_, Error>>()?;
    assert_eq!(types, [Type::Color, Type::Float, Type::Vec2, Type::Vec3, Type::Vec4]);
    const PAIR: usize = Type::Vec2.components();
    assert!(PAIR == 2 && Type::Float < Type::Color);

    let program: Program = graph.compile_for_size("height", [1_u32, 1])?;
    let (size, value): ([u32; 2], [f32; 4]) = (program.size(), program.sample([0.5, 0.5, 0.0], 1.0));
    let mut out = [[0.0_f32]; 5];
    program.sample_batch(&[&[0.5], &[0.5]], 1.0, &mut out[0]);
    program.fill(1.0, &mut out[1]);
    program.fill_region(0_i32..1, 0_i32..1, 1.0, &mut out[2]);
    program.fill_grid(&[0.5], &[0.5], 0.0, 1.0, &mut out[3]);
    program.fill_volume(&[0.5], &[0.5], &[0.0], 1.0, &mut out[4]);
    assert_eq!((size, out), ([1, 1], [[value[0]]; 5]));

    let example: Example = graph_eval::examples().find(|example| example.name == "marble").unwrap();
    let [name, folder, text, summary]: [&'static str; 4] = [example.name, example.folder, example.text, example.summary()];
    assert!(folder == "materials" && text.contains(summary));
    let mut marble = Graph::example(name)?;
    marble.set_param("swirl", &[0.3])?;
    marble.compile("height").map(drop)
}

#[test]
fn errors() {
    let _ = (is_error::<Error>, is_value::<Problem>);
    let Err(Error::Invalid(problems)) = Graph::parse(r#"(nodes: {"a": Output(valu: 1)})"#).and_then(|graph| graph.compile("a")) else { panic!() };
    let problems: Vec<Problem> = problems;
    let Problem { message, span, line, column, node, .. } = problems[0].clone();
    let place: (Range<usize>, usize, usize, Option<String>) = (span, line, column, node);
    assert_eq!(place, (21..25, 1, 22, Some("a".to_owned())));
    assert!(shown(&problems[0]).ends_with::<&String>(&message));
    assert!(matches!(Graph::load("no such.ron"), Err(Error::Read(..))));
    assert!(matches!(Graph::example("no such"), Err(Error::Request(_))));
    let _: [fn(PathBuf, std::io::Error) -> Error; 2] = [Error::Read, Error::Write];
    let _: [fn(String) -> Error; 2] = [Error::Request, Error::Gpu];
}

#[test]
fn shaders() -> Result<(), Error> {
    let _ = (is_key::<Target>, is_value::<shader::Options>, is_value::<EntryPoint>);
    const NAMES: [&str; 2] = [Target::Wgsl.name(), Target::Wgsl.extension()];
    assert_eq!(NAMES, ["WGSL", "wgsl"]);
    let (graph, mut options) = (Graph::load(ROCK)?, shader::Options::new("rock"));
    assert_eq!(options, shader::Options::new(String::from("rock")));
    options.prefix = String::from("stone");
    options.output = Some(String::from("height"));
    for target in [Target::Wgsl, Target::Glsl, Target::Hlsl, Target::Shadertoy, Target::Html, Target::Rust] {
        let (text, all): (String, &'static [Target]) = (graph.export(target, &options)?, Target::ALL);
        assert!(text.contains("StoneParams") && all.contains(&target));
    }
    for (entry, attribute) in [(EntryPoint::Compute, "@compute"), (EntryPoint::Fragment, "@fragment")] {
        options.entry = Some(entry);
        assert!(graph.export(Target::Wgsl, &options)?.contains(attribute));
    }
    Ok(())
}

#[test]
fn textures() -> Result<(), Error> {
    let _ = (is_key::<Format>, is_key::<Projection>, is_value::<texture::Options>, is_value::<Report>, is_shared::<Plan>);
    use Format::{Dds, Exr, Gif, Jpeg, Ktx2, Png, R16, R32, Tga, Tiff, WebP};
    for format in [Png, Tiff, Exr, R16, R32, Dds, Ktx2, Jpeg, WebP, Tga, Gif] {
        let (name, extension, depths): (&'static str, &'static str, &'static [u8]) = (format.name(), format.extension(), format.depths());
        assert_eq!(Format::of_path(&Path::new("a").with_extension(extension)), Some(format));
        assert!(Format::ALL.contains(&format) && !name.is_empty() && !depths.is_empty());
    }

    let mut options = texture::Options::default();
    let texture::Options { outputs, size, region, depth, time, frames, duration, frame_range, sheet, projection, .. } = options.clone();
    let texture::Options { corners, supersample, dither, mips, seeds, skip_existing, gpu, .. } = options.clone();
    assert_eq!((outputs, size, region, depth), (Vec::<String>::new(), None::<[u32; 3]>, None::<[i32; 4]>, None::<u8>));
    assert_eq!((time, frames, duration, sheet), (0.0_f32, None::<u32>, None::<f32>, None::<[u32; 2]>));
    assert_eq!([frame_range, seeds], [None::<RangeInclusive<u32>>, None]);
    assert_eq!((supersample, [corners, dither, mips, skip_existing, gpu]), (1_u32, [false; 5]));
    assert_eq!([projection, Projection::default()], [Projection::Flat; 2]);

    assert_eq!(Report::default().written, 0);

    let (graph, folder) = (Graph::load(ROCK)?, tempfile::tempdir().unwrap());
    options.outputs = vec!["height".to_owned()];
    options.size = Some([8, 8, 1]);
    for projection in [Projection::Cube, Projection::Equirect] {
        options.projection = projection;
        let plan: Plan = Plan::new(&graph, "rock", &folder.path().join("{graph}-{output}.dds"), &options)?;
        assert_eq!(plan.paths().collect::<Vec<PathBuf>>(), [folder.path().join("rock-height.dds")]);
        assert!(matches!(plan.run(|_| ControlFlow::Break(())), Err(Error::Cancelled)));
        let Report { written, skipped, clipped, .. } = plan.run(|_: f32| ControlFlow::Continue(()))?;
        assert_eq!((written, skipped, clipped), (1_u64, 0_u64, false));
    }
    Ok(())
}

#[test]
fn noises() {
    use noise_core::Hash::{self, Fast, Murmur2, Permutation, Rey, Sine, Xx};
    let _ = (is_key::<Blend>, is_key::<Hash>, is_value::<Noise>);
    let blends = [Blend::Nearest, Blend::Linear, Blend::Smooth, Blend::Smoother];
    assert!(blends.iter().all(|blend| Blend::ALL.contains(blend)));
    assert_eq!((Blend::default(), Hash::default()), (Blend::Smooth, Fast));

    let (x, y, z) = (0.37_f32, -1.61_f32, 2.83_f32);
    let mut values = vec![noise_core::value_1d(x, 7_u32), noise_core::value_2d(x, y, 7_u32), noise_core::value_3d(x, y, z, 7_u32)];
    let hashed = [Fast, Murmur2, Xx, Permutation, Sine, Rey].map(|hash| Noise::hashed().hash(hash));
    for noise in [&blends.map(Noise::value)[..], &hashed, &[Noise::perlin(), Noise::simplex(), Noise::cellular()]].concat() {
        let moving: Noise = noise.dimensions(3_usize).seed(7_u32).frequency([2.0, 3.0, 4.0]).tile([2_u32, 3, 0]).animate(1.5, false).loop_after(3_u32);
        let mut out = [[0.0_f32]; 2];
        moving.sample_batch(&[&[x], &[y], &[z]], 0.7, &mut out[0]);
        moving.fill_grid(&[x], &[y], z, 0.7, &mut out[1]);
        assert_eq!(out, [[moving.sample([x, y, z], 0.7)]; 2]);
        values.extend([noise.sample([x, y, z], 0.7), out[0][0]]);
    }
    let frozen: [f32; 29] = [
        0.5298264, 0.7346428, 0.20177603, 0.98094094, 0.777439, 0.5013585, 0.60716057, 0.55438924, 0.66221595, 0.59570473,
        0.6955793, 0.98094094, 0.77236134, 0.4714747, 0.7031535, 0.11142659, 0.7414701, 0.2682927, 0.2682927, 0.17315143,
        0.95369697, 0.97288984, 0.35682994, 0.7869713, 0.45260566, 0.8836498, 0.4625201, 0.29345807, 0.3146193,
    ];
    assert!(values.iter().zip(frozen).all(|(value, frozen)| (value - frozen).abs() < 1e-5), "{values:?}");
    let wgsl: String = Noise::perlin().wgsl("hills");
    assert!(wgsl.contains("fn hills(position: vec3f, time: f32) -> f32"), "{wgsl}");
}
