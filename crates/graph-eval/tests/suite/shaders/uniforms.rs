//! On WebGL 2, wgpu refuses a uniform whose size is not a multiple of 16 bytes.

use graph_eval::shader::{EntryPoint, Options, Target};
use graph_eval::{Graph, examples};
use naga::back::glsl;
use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::{export, tools};
use crate::support::{Sandbox, graph};
use crate::{harness, tint};

/// In bytes, as wgpu finds them, in the order of the text.
#[track_caller]
pub fn checked_uniform_sizes(wgsl: &str) -> Vec<u32> {
    let module = naga::front::wgsl::parse_str(wgsl).unwrap();
    let uniforms =
        module.global_variables.iter().filter(|(_, global)| global.space == naga::AddressSpace::Uniform);
    let sizes: Vec<u32> =
        uniforms.map(|(_, global)| module.types[global.ty].inner.size(module.to_ctx())).collect();
    assert!(!sizes.is_empty() && sizes.iter().all(|size| size % 16 == 0), "{sizes:?} in {wgsl}");
    sizes
}

/// A fragment shader as wgpu gives it to WebGL 2.
fn for_webgl(wgsl: &str, entry: &str) -> String {
    let module = naga::front::wgsl::parse_str(wgsl).unwrap();
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    let options = glsl::Options {
        version: glsl::Version::Embedded { version: 300, is_webgl: true },
        ..Default::default()
    };
    let stage = glsl::PipelineOptions {
        shader_stage: naga::ShaderStage::Fragment,
        entry_point: entry.to_owned(),
        multiview: None,
    };
    let mut text = String::new();
    glsl::Writer::new(&mut text, &module, &info, &options, &stage, Default::default())
        .unwrap()
        .write()
        .unwrap();
    text
}

fn whole_shader(graph: &Graph) -> String {
    let mut options = Options::new("rock");
    options.entry = Some(EntryPoint::Fragment);
    graph.export(Target::Wgsl, &options).unwrap()
}

fn with_params(values: &[&str]) -> Graph {
    let params =
        values.iter().enumerate().map(|(index, value)| format!(r#""p{index}": Param(value: {value}),"#));
    graph("", &format!(r#"{} "it": ValueNoise()"#, params.collect::<String>()))
}

/// The seed alone, and each way for a struct to end.
fn every_ending() -> impl Iterator<Item = Graph> {
    let (two, three) = ("(1, 2)", "(1, 2, 3)");
    [
        &[][..],
        &["1"],
        &["1"; 2],
        &["1"; 3],
        &["1"; 4],
        &[two],
        &[two, "1"],
        &[two, two],
        &[three],
        &[three, "1", "1"],
    ]
    .map(with_params)
    .into_iter()
}

#[test]
fn every_struct_is_a_multiple_of_16_bytes_and_rust_and_the_page_fill_all_of_it() {
    for graph in examples().map(|example| Graph::example(example.name).unwrap()).chain(every_ending()) {
        let words = checked_uniform_sizes(&whole_shader(&graph))[0] / 4;
        assert!(
            export(&graph, Target::Rust, "rock").contains(&format!("to_uniform(self) -> [u32; {words}]"))
        );
        let page = export(&graph, Target::Html, "rock");
        assert!(page.contains(&format!(r#""words": {words},"#)));
        let wgsl = export(&graph, Target::Wgsl, "rock");
        assert!(page.contains(&wgsl[..wgsl.find("fn rock_defaults").unwrap()]));
    }
}

#[test]
fn a_padded_struct_compiles_in_every_language() {
    tint::assert_valid(&every_ending().map(|graph| whole_shader(&graph)).collect::<Vec<_>>());
    for target in [Target::Glsl, Target::Hlsl] {
        let exports =
            every_ending().enumerate().map(|(index, graph)| export(&graph, target, &format!("rock{index}")));
        tools::assert_valid(target, &exports.collect::<String>());
    }
    let glsl = for_webgl(&whole_shader(&with_params(&["1"])), "rock_out_value_Fragment");
    tools::glslang(&Sandbox::new(), "shader.frag", &glsl, "").unwrap();
}

#[test]
fn padding_adds_nothing_to_the_constructor() {
    let wgsl = export(&with_params(&["1"]), Target::Wgsl, "rock");
    let call = "let params = RockParams(7u, 0.5); return vec4f(f32(params.seed), params.p0, rock_defaults().p0, 0.0);";
    assert_eq!(harness::evaluate(&wgsl, call, &[[0.0; 4]]), [[7.0, 0.5, 1.0, 0.0]]);
}
