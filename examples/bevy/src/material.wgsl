// The terrain's material. The graph's export is appended to it, which brings all that is named `terrain_`.

#import bevy_pbr::{mesh_functions, view_transformations::position_world_to_clip}

// Shadows are drawn by the prepass, which has its own inputs and outputs.
#ifdef PREPASS_PIPELINE
#import bevy_pbr::prepass_io::{Vertex, VertexOutput}
#else
#import bevy_pbr::{
    forward_io::{Vertex, VertexOutput},
    pbr_fragment::pbr_input_from_standard_material,
    pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing},
    pbr_types::STANDARD_MATERIAL_FLAGS_UNLIT_BIT,
}
#endif

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var<uniform> terrain: TerrainParams;

@vertex
fn vertex(in: Vertex) -> VertexOutput {
    let height = terrain_height(vec3f(in.uv, 0.0), 0.0, terrain);
    let raised = vec4f(in.position.x, height, in.position.z, 1.0);

    var out: VertexOutput;
    out.world_position = mesh_functions::get_world_from_local(in.instance_index) * raised;
    out.position = position_world_to_clip(out.world_position.xyz);
    out.uv = in.uv;
#ifdef VERTEX_OUTPUT_INSTANCE_INDEX
    out.instance_index = in.instance_index;
#endif
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
    out.unclipped_depth = out.position.z;
    out.position.z = min(out.position.z, 1.0);
#endif
    return out;
}

#ifndef PREPASS_PIPELINE
@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let position = vec3f(in.uv, 0.0);

    // A normal map's green points up the picture, which is towards -z here.
    let normal = 2.0 * terrain_normal(position, 0.0, terrain) - 1.0;
    var surface = in;
    surface.world_normal = vec3f(normal.x, normal.z, -normal.y);

    var pbr = pbr_input_from_standard_material(surface, is_front);
    pbr.material.base_color *= terrain_color(position, 0.0, terrain);
    var color = pbr.material.base_color;
    if (pbr.material.flags & STANDARD_MATERIAL_FLAGS_UNLIT_BIT) == 0u {
        color = apply_pbr_lighting(pbr);
    }
    return main_pass_post_lighting_processing(pbr, color);
}
#endif
