// Four pixels, by two columns and two rows. A sampler's own weights would have only 8 bits.
fn graph_ReadTexture(pixels: texture_2d<f32>, corners: vec4f, weights: vec4f) -> vec4f {
    let at = vec4i(corners);
    let upper = textureLoad(pixels, at.xy, 0) * weights.x + textureLoad(pixels, at.zy, 0) * weights.z;
    let lower = textureLoad(pixels, at.xw, 0) * weights.x + textureLoad(pixels, at.zw, 0) * weights.z;
    return upper * weights.y + lower * weights.w;
}
