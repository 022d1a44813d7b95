//! The graph on the GPU: a standard material whose height, normal and colour come from the WGSL export.

use bevy::asset::uuid_handle;
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

use crate::export::TerrainParams;

const SHADER: Handle<Shader> = uuid_handle!("0d6f5a3e-7c41-4b8a-9e52-3f1c8a7b6d24");
const SOURCE: &str =
    concat!(include_str!("material.wgsl"), include_str!(concat!(env!("OUT_DIR"), "/terrain.wgsl")));
/// The size of the graph's Params, in units of 16 bytes. The compiler objects if it is wrong.
const PARAM_VECTORS: usize = 2;

pub type TerrainMaterial = ExtendedMaterial<StandardMaterial, TerrainUniform>;

pub fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<TerrainMaterial>::default());
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    shaders.insert(&SHADER, Shader::from_wgsl(SOURCE, "material.wgsl")).expect("a UUID is always valid");
}

/// The Params as the shader reads them. Whole vectors keep it a multiple of 16 bytes, as WebGL 2 asks.
#[derive(Asset, AsBindGroup, Clone, Reflect)]
pub struct TerrainUniform {
    // The standard material has the bindings below 100.
    #[uniform(100)]
    params: [UVec4; PARAM_VECTORS],
}

impl From<TerrainParams> for TerrainUniform {
    fn from(params: TerrainParams) -> Self {
        let words: [u32; 4 * PARAM_VECTORS] = params.to_uniform();
        Self { params: std::array::from_fn(|vector| UVec4::from_slice(&words[4 * vector..])) }
    }
}

impl MaterialExtension for TerrainUniform {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn prepass_vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}
