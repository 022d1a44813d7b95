use bevy::{prelude::*, render::render_resource::AsBindGroup, shader::ShaderRef};

#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct Rock {
    #[uniform(0)]
    pub params: UVec4,
}

impl Material for Rock {
    fn fragment_shader() -> ShaderRef {
        "shaders/rock_material.wgsl".into()
    }
}
