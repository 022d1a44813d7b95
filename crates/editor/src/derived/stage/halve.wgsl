// A level of a texture from the one before it.

@group(0) @binding(0) var larger: texture_2d<f32>;
@group(0) @binding(1) var blending: sampler;

@fragment
fn halve(pixel: Pixel) -> @location(0) vec4f {
    return textureSampleLevel(larger, blending, pixel.uv, 0.0);
}
