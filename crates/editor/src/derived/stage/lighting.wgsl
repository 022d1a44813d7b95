
// The light that a surface gathers from an environment when it is seen head on: through a GGX lobe, or a cosine.

// In x, a roughness, or a negative number for the cosine.
@group(0) @binding(0) var<uniform> settings: vec4f;
@group(0) @binding(1) var environment: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;

const GOLDEN_ANGLE = 2.39996323;

@fragment
fn gather(pixel: Pixel) -> @location(0) vec4f {
    let turn = (pixel.uv.x - 0.5) * 2.0 * PI;
    let out = vec3f(cos(turn) * sin(pixel.uv.y * PI), cos(pixel.uv.y * PI), sin(turn) * sin(pixel.uv.y * PI));
    let right = vec3f(-sin(turn), 0.0, cos(turn));
    let frame = mat3x3f(right, cross(out, right), out);
    let is_diffuse = settings.x < 0.0;
    let spread = pow(abs(settings.x), 4.0);
    let samples = select(256.0, 48.0, spread < 0.01);
    let size = vec2f(textureDimensions(environment));

    var sum = vec4f();
    for (var index = 0.5; index < samples; index += 1.0) {
        // With a spread of 1, the halfway vectors of GGX are spread as a cosine is.
        let share = index / samples;
        let rise = sqrt((1.0 - share) / (1.0 + (spread - 1.0) * share));
        let ring = sqrt(1.0 - rise * rise) * vec2f(cos(index * GOLDEN_ANGLE), sin(index * GOLDEN_ANGLE));
        let halfway = frame * vec3f(ring, rise);
        let light = select(reflect(-out, halfway), halfway, is_diffuse);
        let lobe = rise * rise * (spread - 1.0) + 1.0;
        let density = select(spread / (4.0 * PI * lobe * lobe), rise / PI, is_diffuse);
        // Each sample reads the level whose pixels are as large as its own share of the sky.
        let level = 0.5 * log2(size.x * size.y / (4.0 * PI * samples * density));
        let weight = select(max(dot(out, light), 0.0), 1.0, is_diffuse);
        sum += vec4f(textureSampleLevel(environment, smoothly, map_place(light), max(level, 0.0)).rgb, 1.0) * weight;
    }
    return sum / sum.a;
}
