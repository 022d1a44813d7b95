
// A material's maps, as an engine would read them from their files, with a usual value for each that is missing.

struct Settings {
    // The type of each map.
    color: f32,
    normal: f32,
    roughness: f32,
    metallic: f32,
    occlusion: f32,
    height: f32,
    emission: f32,
    opacity: f32,
    water: f32,
    // 1 if the normal map's green points up, and -1 if down.
    green: f32,
    steepness: vec2f,
    wraps: vec2f,
    padding: vec2f,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var color: texture_2d<f32>;
@group(0) @binding(2) var normal: texture_2d<f32>;
@group(0) @binding(3) var roughness: texture_2d<f32>;
@group(0) @binding(4) var metallic: texture_2d<f32>;
@group(0) @binding(5) var occlusion: texture_2d<f32>;
@group(0) @binding(6) var height: texture_2d<f32>;
@group(0) @binding(7) var emission: texture_2d<f32>;
@group(0) @binding(8) var opacity: texture_2d<f32>;
@group(0) @binding(9) var water: texture_2d<f32>;

const CLAY = vec3f(0.45, 0.41, 0.36);
const USUAL_ROUGHNESS = 0.7;
const LARGEST_HALF = 60000.0;

struct Packed {
    // The colour, and the opacity.
    @location(0) body: vec4f,
    // An OpenGL normal from -1 to 1, and the height less 0.5.
    @location(1) form: vec4f,
    // Roughness, metallic, occlusion and water.
    @location(2) finish: vec4f,
    @location(3) glow: vec4f,
}

fn texel(map: texture_2d<f32>, at: vec2i) -> vec4f {
    let size = vec2i(textureDimensions(map));
    return textureLoad(map, select(clamp(at, vec2i(), size - 1), (at + size) % size, settings.wraps > vec2f()), 0);
}

// A map that is still coarse is smaller than the target, and not every device can filter floats.
fn smooth_value(map: texture_2d<f32>, uv: vec2f) -> vec4f {
    let place = uv * vec2f(textureDimensions(map)) - 0.5;
    let at = vec2i(floor(place));
    let share = place - floor(place);
    let top = mix(texel(map, at), texel(map, at + vec2i(1, 0)), share.x);
    return mix(top, mix(texel(map, at + vec2i(0, 1)), texel(map, at + 1), share.x), share.y);
}

// A file of data is taken for sRGB where a colour is wanted.
fn as_color(map: texture_2d<f32>, ty: f32, uv: vec2f, otherwise: vec3f) -> vec4f {
    if ty == MISSING {
        return vec4f(otherwise, 1.0);
    }
    let value = smooth_value(map, uv);
    let levels = select(value.rgb, value.rrr, ty == 1.0);
    return select(vec4f(from_srgb(levels), 1.0), clamp(value, vec4f(), vec4f(LARGEST_HALF)), ty == COLOR);
}

// A colour's sRGB levels are taken as they are where data is wanted.
fn as_data(map: texture_2d<f32>, ty: f32, uv: vec2f, otherwise: vec3f) -> vec3f {
    if ty == MISSING {
        return otherwise;
    }
    let value = smooth_value(map, uv).rgb;
    return select(clamp(value, vec3f(-LARGEST_HALF), vec3f(LARGEST_HALF)), to_srgb(value), ty == COLOR);
}

fn as_share(map: texture_2d<f32>, ty: f32, uv: vec2f, otherwise: f32) -> f32 {
    return saturate(as_data(map, ty, uv, vec3f(otherwise)).x);
}

fn height_at(uv: vec2f) -> f32 {
    return as_data(height, settings.height, uv, vec3f(0.5)).x;
}

fn normal_at(uv: vec2f) -> vec3f {
    if settings.normal != MISSING {
        let written = saturate(as_data(normal, settings.normal, uv, vec3f())) * 2.0 - 1.0;
        // Two channels leave the third to be worked out.
        let out = select(written.z, sqrt(saturate(1.0 - dot(written.xy, written.xy))), settings.normal == 2.0);
        return vec3f(written.x, written.y * settings.green, max(out, 1e-3));
    }
    let reach = vec3f(1.0 / vec2f(textureDimensions(height)), 0.0);
    let rise = vec2f(height_at(uv + reach.xz) - height_at(uv - reach.xz), height_at(uv + reach.zy) - height_at(uv - reach.zy));
    return vec3f(rise / (2.0 * reach.xy) * settings.steepness * vec2f(-1.0, 1.0), 1.0);
}

@fragment
fn pack(pixel: Pixel) -> Packed {
    let uv = pixel.uv;
    let body = saturate(as_color(color, settings.color, uv, CLAY));
    return Packed(
        vec4f(body.rgb, body.a * as_share(opacity, settings.opacity, uv, 1.0)),
        vec4f(normalize(normal_at(uv)), height_at(uv) - 0.5),
        vec4f(
            as_share(roughness, settings.roughness, uv, USUAL_ROUGHNESS),
            as_share(metallic, settings.metallic, uv, 0.0),
            as_share(occlusion, settings.occlusion, uv, 1.0),
            as_share(water, settings.water, uv, 0.0),
        ),
        as_color(emission, settings.emission, uv, vec3f()),
    );
}
