
// Floats to half floats, which any device can filter.

@group(0) @binding(0) var values: texture_2d<f32>;

@fragment
fn copy(pixel: Pixel) -> @location(0) vec4f {
    return textureLoad(values, vec2u(pixel.place.xy), 0);
}
