//! Exports that read textures.

use exr::prelude::read_first_rgba_layer_from_file;
use graph_eval::Graph;
use graph_eval::shader::{Options, Target};

use crate::agreement::TIME;
use crate::harness::{self, Texture};
use crate::shaders::{pictures, tools};
use crate::support::{Sandbox, assert_close, graph, image};

include!("../../reference/decal.rs");

/// An image, two ports of one node, two variants of another, layers, and live motion over a still bake.
const DECAL: &str = include_str!("../../reference/decal.ron");
const LOGO: &[u8] = include_bytes!("../../reference/decal.png");
const TEXTURES: [(&str, &str); 5] = [
    ("logo", "logo"),
    ("soft noise", "soft_noise"),
    ("soft noise-value-2", "soft_noise_value_2"),
    ("position", "position_2"),
    ("position-local", "position_local"),
];

fn project() -> (Sandbox, Graph) {
    let sandbox = Sandbox::new();
    sandbox.write("decal.ron", DECAL);
    sandbox.write("decal.png", LOGO);
    let graph = Graph::load(sandbox.path().join("decal.ron")).unwrap();
    (sandbox, graph)
}

/// The text of an export, and its textures as an engine would read them.
fn export(sandbox: &Sandbox, file: &str, flags: &str) -> (String, Vec<Texture>) {
    sandbox.ok(format!("export decal.ron --prefix rock -o out/{file} {flags}").trim_end());
    let textures = TEXTURES.map(|(name, _)| {
        let blank = |size: exr::math::Vec2<usize>, _: &_| Texture {
            width: size.0,
            pixels: vec![[0.0; 4]; size.area()],
        };
        let set = |texture: &mut Texture, at: exr::math::Vec2<usize>, pixel: (f32, f32, f32, f32)| {
            texture.pixels[at.1 * texture.width + at.0] = pixel.into();
        };
        let file =
            read_first_rgba_layer_from_file(sandbox.path().join(format!("out/rock-{name}.exr")), blank, set);
        file.unwrap().layer_data.channel_data.pixels
    });
    (String::from_utf8(sandbox.read(&format!("out/{file}"))).unwrap(), textures.into())
}

fn expected(graph: &Graph) -> Vec<f32> {
    image(&graph.compile("color").unwrap(), TIME)
}

#[test]
fn wgsl_takes_every_texture_in_file_order_and_gives_the_cpus_picture() {
    let (sandbox, graph) = project();
    for (flags, vertex, entry) in [
        ("--entry compute", None, "rock_color_Compute"),
        ("--entry fragment", Some("rock_Vertex"), "rock_color_Fragment"),
    ] {
        let (wgsl, textures) = export(&sandbox, "rock.wgsl", flags);
        let arguments = TEXTURES.map(|(_, argument)| format!(", {argument}: texture_2d<f32>")).concat();
        assert!(
            wgsl.contains(&format!(
                "fn rock_color(position: vec3f, time: f32, params: RockParams{arguments})"
            )),
            "{wgsl}"
        );
        let drawn = harness::draw_with(&wgsl, vertex, entry, (&[0; 4], &textures), graph.size(), TIME);
        assert_close(drawn.as_flattened(), &expected(&graph), 1e-4);
        crate::tint::assert_valid(&[wgsl]);
    }
}

#[test]
fn glsl_and_hlsl_give_the_cpus_picture() {
    let (sandbox, graph) = project();
    let (glsl, textures) = export(&sandbox, "rock.glsl", "");
    let (hlsl, _) = export(&sandbox, "rock.hlsl", "");
    let unity = "#define UNITY_TEXTURE_INCLUDED\nstruct UnityTexture2D { Texture2D<float4> tex; };\n";
    tools::assert_valid(Target::Glsl, &glsl);
    tools::assert_valid(Target::Hlsl, &format!("{unity}{hlsl}"));

    let each = |write: fn(usize) -> String| (0..TEXTURES.len()).map(write).collect::<String>();
    let call = format!("{TIME}, rock_defaults(){})", each(|index| format!(", input{index}")));
    let shaders = [
        format!(
            "#version 300 es\n{glsl}{}out vec4 result;\nvoid main() {{ result = rock_color(vec3(gl_FragCoord.xy / 32.0, 0.0), {call}; }}",
            each(|index| format!("uniform highp sampler2D input{index};\n"))
        ),
        tools::compile_hlsl(&format!(
            "{hlsl}{}float4 main(float4 pixel : SV_Position) : SV_Target {{ return rock_color(float3(pixel.xy / 32.0, 0.0), {call}; }}",
            each(|index| format!("Texture2D<float4> input{index};\n"))
        )),
    ];
    for drawn in tools::shade_with(shaders.map(|shader| (shader, [48, 32])), &textures, TIME) {
        assert_close(drawn.as_flattened(), &expected(&graph), 1e-4);
    }
}

#[test]
fn a_page_holds_its_textures() {
    let (_sandbox, graph) = project();
    pictures::assert_page_shows(&graph, "color");
}

#[test]
fn a_rust_module_holds_its_images_and_names_no_file() {
    let (_sandbox, graph) = project();
    let module = graph.export(Target::Rust, &Options::new("decal")).unwrap();
    assert_eq!(module, include_str!("../../reference/decal.rs"));
    assert!(!module.contains("decal.png"));
    assert_eq!(image(&DecalSampler::new(&DecalParams::default()).unwrap().color, TIME), expected(&graph));
}

#[test]
fn an_endless_picture_is_cut_to_the_image_and_the_header_says_so() {
    let graph = graph("size: (48, 32)", r#""noise": Perlin(), "it": Blur(source: Link("noise"))"#);
    let mut options = Options::new("rock");
    options.entry = Some(graph_eval::shader::EntryPoint::Compute);
    let wgsl = graph.export(Target::Wgsl, &options).unwrap();
    assert!(
        wgsl.contains("are fixed at the values")
            && wgsl.contains("48 x 32")
            && wgsl.contains("mirrors beyond it")
    );
    let [texture] = &graph.export_textures().unwrap()[..] else { panic!() };
    assert_eq!(texture.values, image(&graph.compile("out").unwrap(), 0.0));

    let texture = Texture { width: 48, pixels: texture.values.iter().map(|&grey| [grey; 4]).collect() };
    let drawn =
        harness::draw_with(&wgsl, None, "rock_out_value_Compute", (&[0; 4], &[texture]), [96, 32], 0.0);
    assert!(drawn.chunks(96).all(|row| row.iter().eq(row.iter().rev())));
}

#[test]
fn a_texture_holds_what_the_image_reads_beyond_its_edges() {
    for reader in [
        r#"Warp(source: Link("soft"), by: Link("noise"), strength: 0.2, along: Angle, angle: 60)"#,
        r#"Warp(source: Link("soft"), by: Link("soft"), strength: 0.2, along: Angle, angle: 200)"#,
        r#"Transform(source: Link("soft"), offset: (0.3, -0.2))"#,
    ] {
        let nodes = format!(r#""noise": Perlin(), "soft": Blur(source: Link("noise")), "it": {reader}"#);
        let graph = graph("size: (48, 32)", &nodes);
        let mut options = Options::new("rock");
        options.entry = Some(graph_eval::shader::EntryPoint::Compute);
        let wgsl = graph.export(Target::Wgsl, &options).unwrap();
        let [texture] = &graph.export_textures().unwrap()[..] else { panic!() };
        let pixels = texture.values.iter().map(|&grey| [grey; 4]).collect();
        let texture = Texture { width: texture.size[0] as usize, pixels };
        let drawn =
            harness::draw_with(&wgsl, None, "rock_out_value_Compute", (&[0; 4], &[texture]), [48, 32], 0.0);
        let greys = Vec::from_iter(drawn.iter().map(|pixel| pixel[0]));
        assert_close(&greys, &image(&graph.compile("out").unwrap(), 0.0), 1e-4);
    }
}

#[test]
fn the_manuals_bake_keeps_the_rock_as_a_texture_and_the_ripples_live() {
    let page = include_str!("../../../../../docs/images.md");
    let sandbox = Sandbox::new();
    sandbox.write("pool.ron", page.split_once("```ron").unwrap().1.split_once("```").unwrap().0);
    sandbox.ok("export pool.ron -o pool.wgsl --size 32");
    assert_eq!(sandbox.files(), ["pool-kept.exr", "pool.ron", "pool.wgsl"]);
    let wgsl = String::from_utf8(sandbox.read("pool.wgsl")).unwrap();
    assert!(wgsl.contains("Perlin") && !wgsl.contains("Cell"), "{wgsl}");
}

#[test]
fn what_cannot_be_exported_is_refused_with_its_node() {
    let nodes = r#""noise": Perlin(animate: true), "soft": Blur(source: Link("noise"))"#;
    let refusal = |it: &str, target| {
        graph("size: 8", &format!(r#"{nodes}, "it": {it}"#))
            .export(target, &Options::new("rock"))
            .err()
            .map(|error| error.to_string())
    };
    let (moving, frozen) = (r#"Reroute(value: Link("soft"))"#, r#"Retime(source: Link("soft"), speed: 0)"#);
    assert!(refusal(moving, Target::Wgsl).unwrap().contains(r#"node "soft": it changes with time"#));
    assert!(
        refusal(frozen, Target::Shadertoy)
            .unwrap()
            .contains(r#"node "soft": a Shadertoy cannot load a texture"#)
    );
    assert_eq!([refusal(moving, Target::Rust), refusal(frozen, Target::Wgsl)], [None, None]);
}

#[test]
fn a_texture_never_replaces_an_image_or_leaves_its_folder() {
    let sandbox = Sandbox::new();
    sandbox.ok("render clouds --size 8 -o rock-scan.exr");
    let before = sandbox.read("rock-scan.exr");
    sandbox.write(
        "g.ron",
        r#"(nodes: {"scan": Image(file: "rock-scan.exr"), "out": Output(value: Link("scan"))})"#,
    );
    assert!(sandbox.refused("export g.ron -o rock.wgsl").contains("would replace"));
    assert!(sandbox.read("rock-scan.exr") == before && sandbox.files().len() == 2);

    let nodes = r#""/../A": Bake(source: 0), "/../a": Bake(source: 1), "it": Mix(a: Link("/../A"), b: Link("/../a"))"#;
    let names = Vec::from_iter(
        graph("size: 4", nodes).export_textures().unwrap().into_iter().map(|texture| texture.name),
    );
    assert_eq!(names, ["____A", "____a-2"]);
}
