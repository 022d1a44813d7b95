
// An even sample of a picture's values, for its histogram.

@group(0) @binding(0) var values: texture_2d<f32>;

@fragment
fn pick(pixel: Pixel) -> @location(0) vec4u {
    // As bits, since not every device can draw into floats.
    return bitcast<vec4u>(textureLoad(values, vec2u(pixel.uv * vec2f(textureDimensions(values))), 0));
}
