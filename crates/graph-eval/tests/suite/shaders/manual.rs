//! The code in `docs/shaders.md` and `docs/bevy.md`, as far as it runs without an engine.

use graph_eval::shader::Target;
use graph_eval::{Graph, Program};
use serde_json::json;

use super::pictures::assert_within_a_level;
use super::uniforms::checked_uniform_sizes;
use super::{export, tools};
use crate::agreement::TIME;
use crate::support::{Sandbox, assert_close, image};
use crate::{harness, tint};

#[rustfmt::skip]
#[path = "../../reference/rock.rs"]
mod rock;

const MANUAL: &str =
    concat!(include_str!("../../../../../docs/shaders.md"), include_str!("../../../../../docs/bevy.md"));
const ROCK: &str = include_str!("../../reference/rock.ron");
const SIDE: usize = 32;
/// What every example sets the Param `detail` to.
const DETAIL: f32 = 0.7;

/// The text from a heading on.
fn section(heading: &str) -> &'static str {
    MANUAL.split_once(&format!("# {heading}\n")).unwrap().1
}

/// The first block of code in this language under a heading.
fn code(heading: &str, language: &str) -> &'static str {
    section(heading).split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0
}

fn rock() -> Graph {
    Graph::parse(ROCK).unwrap()
}

fn with_more_detail(output: &str) -> Program {
    let mut graph = rock();
    graph.set_param("detail", &[DETAIL]).unwrap();
    graph.compile(output).unwrap()
}

#[test]
fn its_commands_run() {
    let sandbox = Sandbox::new();
    sandbox.write("rock.ron", ROCK);
    let commands: Vec<&str> =
        code("Shaders", "sh").lines().map(|line| line.strip_prefix("noiseloom ").unwrap()).collect();
    commands.iter().for_each(|command| drop(sandbox.ok(command)));
    assert_eq!(sandbox.files().len(), 1 + commands.len());
}

#[test]
fn its_signatures_are_the_exports() {
    let wgsl = export(&rock(), Target::Wgsl, "rock");
    let functions: Vec<&str> =
        code("Functions and names", "wgsl").lines().filter(|line| line.starts_with("fn ")).collect();
    assert_eq!(functions.len(), 2);
    for function in functions {
        assert!(wgsl.contains(function.split("//").next().unwrap().trim()), "{function}");
    }
}

/// wgpu and Bevy both give the top left corner a `uv` of (0, 0).
const VERTEX_SHADER: &str = "
    struct VertexOutput { @builtin(position) clip: vec4f, @location(0) uv: vec2f }
    @vertex fn vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
        let uv = 2.0 * vec2f(f32(index & 1u), f32(index >> 1u));
        return VertexOutput(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
    }";

/// The harness's second uniform is the width, the height and the time.
#[track_caller]
fn assert_wgsl_draws_the_picture(own: &str, params: &[u32], time: f32) {
    let wgsl = format!("{own}{VERTEX_SHADER}{}", export(&rock(), Target::Wgsl, "rock"));
    checked_uniform_sizes(&wgsl);
    tint::assert_valid(std::slice::from_ref(&wgsl));
    let drawn = harness::draw(&wgsl, Some("vertex"), "fragment", params, [SIDE as u32; 2], TIME);
    assert_close(drawn.as_flattened(), &image(&with_more_detail("color"), time), 1e-4);
}

#[test]
fn its_joint_and_filtered_signatures_are_the_exports_and_its_footprint_is_a_pixel() {
    let wgsl = rock().export(Target::Wgsl, &crate::filtered::options("rock")).unwrap();
    for heading in ["All outputs at once", "Filtered functions"] {
        let function = code(heading, "wgsl").lines().find(|line| line.starts_with("fn ")).unwrap();
        assert!(wgsl.contains(function), "{function}");
    }
    let footprint =
        section("Filtered functions").lines().find(|line| line.starts_with("let footprint")).unwrap();
    let own = format!(
        "@group(0) @binding(0) var<uniform> first: vec4f; @group(0) @binding(1) var<uniform> second: vec4f;
        @fragment fn fragment(@location(0) position: vec2f) -> @location(0) vec4f {{
            {footprint} return vec4f(footprint, first.x, second.x, 0.0);
        }}{VERTEX_SHADER}"
    );
    let drawn = harness::draw(&own, Some("vertex"), "fragment", &[0; 4], [SIDE as u32; 2], TIME);
    assert_close(&drawn[0][..1], &[1.0 / SIDE as f32], 1e-4);
}

#[test]
fn its_wgpu_shader_draws_the_picture() {
    let params = rock::RockParams { detail: DETAIL, ..Default::default() };
    // Its clock is the first float of the second uniform.
    assert_wgsl_draws_the_picture(code("wgpu", "wgsl"), &params.to_uniform(), SIDE as f32);
}

#[test]
fn its_bevy_material_draws_the_picture_with_stand_ins_for_the_imports() {
    let own = code("A material of your own", "wgsl").lines().filter(|line| !line.starts_with("#import"));
    let own = own.collect::<Vec<_>>().join("\n").replace("#{MATERIAL_BIND_GROUP}", "0");
    let globals =
        "struct Globals { size: vec2f, time: f32 } @group(0) @binding(1) var<uniform> globals: Globals;";
    let params = rock::RockParams { detail: DETAIL, ..Default::default() };
    assert_wgsl_draws_the_picture(&(own + globals), &params.to_uniform(), TIME);
}

#[test]
fn its_three_js_node_material_draws_the_picture() {
    let job = json!({"script": code("three.js", "js"), "wgsl": export(&rock(), Target::Wgsl, "rock"), "side": SIDE});
    let drawn: Vec<f32> = serde_json::from_value(tools::browse("three", &job)).unwrap();
    assert_close(&drawn, &image(&with_more_detail("color"), 0.0), 1e-4);
}

#[test]
fn its_glsl_and_its_shader_material_show_the_rendered_png_on_a_canvas() {
    let sandbox = Sandbox::new();
    sandbox.write("rock.ron", ROCK.replace("#102040", "#10204060"));
    sandbox.ok(&format!("render rock.ron --output color --set detail={DETAIL} --time {TIME} -o rock.png"));
    let png = sandbox.png("rock.png");
    assert_eq!(png.channels, 4);
    let premultiplied =
        |pixel: &[u16]| [pixel[0], pixel[1], pixel[2], 255].map(|level| f32::from(level * pixel[3]) / 255.0);
    let expected: Vec<_> = png.samples.chunks(4).map(premultiplied).collect();

    let glsl = sandbox.ok("export rock.ron --target glsl");
    let job = json!({
        "fragment": code("GLSL", "glsl").replace("// rock.glsl goes here.", &glsl),
        "script": code("three.js ShaderMaterial", "js"),
        "glsl": glsl,
        "side": SIDE,
        "time": TIME,
    });
    let [plain, three]: [Vec<[f32; 4]>; 2] = serde_json::from_value(tools::browse("canvas", &job)).unwrap();
    assert_within_a_level(&plain, &expected, "WebGL 2");
    // three.js clears its canvas to black.
    let over_black: Vec<_> =
        expected.iter().map(|&[red, green, blue, _]| [red, green, blue, 255.0]).collect();
    assert_within_a_level(&three, &over_black, "three.js");
}

/// A call of the Shader Graph function, with an argument for each row of the manual's table of ports.
fn shader_graph_call() -> String {
    let rows = section("HLSL in Unity").lines().skip_while(|line| !line.starts_with("|---")).skip(1);
    let arguments = rows.take_while(|row| row.starts_with('|')).map(|row| {
        match row.split('|').map(str::trim).collect::<Vec<_>>()[1..] {
            ["`position`", _, value, ..] => format!("float3{}", value.split_inclusive(')').next().unwrap()),
            ["`time`", ..] => TIME.to_string(),
            ["`seed_offset`", ..] => "0.0".to_owned(),
            ["One for each Param", ..] => DETAIL.to_string(),
            _ => "result".to_owned(),
        }
    });
    assert!(section("HLSL in Unity").contains("`rock_height_Node`"));
    format!("rock_height_Node_float({});", arguments.collect::<Vec<_>>().join(", "))
}

#[test]
fn its_unity_and_unreal_code_draws_the_picture() {
    let hlsl = export(&rock(), Target::Hlsl, "rock");
    let unity = code("HLSL in Unity", "hlsl").replace(r#"#include "rock.hlsl""#, &hlsl);
    let unreal =
        format!("{hlsl} float4 Custom(float2 UV, float Time, float Detail) {{\n{}}}", code("Unreal", "hlsl"));
    // `v` runs up, as in Unity. Unreal's runs down.
    let shaders = [
        (
            format!("static const float4 _Time = {TIME} * float4(0.05, 1, 2, 3);\n{unity}"),
            "return frag(float2(u, v));".to_owned(),
        ),
        (unreal, format!("return Custom(float2(u, 1.0 - v), {TIME}, {DETAIL});")),
        (hlsl, format!("float result; {} return result;", shader_graph_call())),
    ];
    let shaders = shaders.map(|(library, body)| {
        let main = format!(
            "float4 main(float4 pixel : SV_Position) : SV_Target {{ float u = pixel.x / {SIDE}, v = pixel.y / {SIDE}; {body} }}"
        );
        (tools::compile_hlsl(&format!("{library}\n{main}")), [SIDE; 2])
    });
    let images = tools::shade(shaders, TIME);
    let [unity, unreal, node] =
        [0, 1, 2].map(|index| images[index].rchunks(SIDE).collect::<Vec<_>>().concat());
    for drawn in [unity, unreal] {
        assert_close(drawn.as_flattened(), &image(&with_more_detail("color"), TIME), 1e-4);
    }
    let heights: Vec<f32> = node.iter().map(|pixel| pixel[0]).collect();
    assert_close(&heights, &image(&with_more_detail("height"), TIME), 1e-4);
}

/// The manual's Rust, line for line.
#[rustfmt::skip]
fn run_the_rust(queue: &wgpu::Queue, uniforms: wgpu::Buffer) -> Result<(f32, Vec<f32>), graph_eval::Error> {
    let mut heights = vec![0.0; SIDE * SIDE];
    let params = rock::RockParams { detail: 0.7, ..Default::default() };
    let sampler = rock::RockSampler::new(&params)?;          // compiles the graph, so keep it
    let ground: f32 = sampler.height([0.25, 0.5, 0.0], 0.0);
    sampler.height.fill(0.0, &mut heights);                  // each output is also a `Program`
    queue.write_buffer(&uniforms, 0, bytemuck::cast_slice(&params.to_uniform()));
    Ok((ground, heights))
}

#[test]
fn its_rust_samples_the_picture_and_fills_the_uniform() {
    assert_eq!(export(&rock(), Target::Rust, "rock"), include_str!("../../reference/rock.rs"));
    let own: Vec<&str> = include_str!("manual.rs").lines().map(str::trim).collect();
    code("Rust", "rust").lines().for_each(|line| assert!(own.contains(&line), "{line}"));

    let height = with_more_detail("height");
    let words = harness::uploaded(1, |queue, uniforms| {
        let expected = (height.sample([0.25, 0.5, 0.0], 0.0)[0], image(&height, 0.0));
        assert_eq!(run_the_rust(queue, uniforms).unwrap(), expected);
    });
    assert_eq!(words, [0, DETAIL.to_bits(), 0, 0]);
}
