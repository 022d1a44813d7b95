
// What every shader of the 3D view reads, and how light becomes a colour on the screen. `renderer.rs` fills it in.

struct Scene {
    view_projection: mat4x4f,
    unprojection: mat4x4f,
    sun_projection: mat4x4f,
    eye: vec3f,
    exposure: f32,
    // Towards it.
    sun: vec3f,
    tone: f32,
    sunlight: vec3f,
    shape: f32,
    // The picture's width and height, where the longer is 1.
    extent: vec2f,
    repeats: f32,
    relief: f32,
    // Along the side of each piece of the shape.
    patches: f32,
    // A terrain's heights: of its sea, and of its underside.
    water: f32,
    floor: f32,
    thickness: f32,
    // Of a ray through a volume.
    steps: f32,
    shadow_texel: f32,
    // 1 for a cloud that has no colour of its own.
    whiteness: f32,
    padding: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
// `maps.wgsl` says what these four hold.
@group(0) @binding(1) var body: texture_2d<f32>;
@group(0) @binding(2) var form: texture_2d<f32>;
@group(0) @binding(3) var finish: texture_2d<f32>;
@group(0) @binding(4) var glow: texture_2d<f32>;
@group(0) @binding(5) var reflections: texture_2d<f32>;
@group(0) @binding(6) var diffuse_light: texture_2d<f32>;
@group(0) @binding(7) var for_maps: sampler;
@group(0) @binding(8) var for_sky: sampler;
@group(0) @binding(9) var shadows: texture_depth_2d;
@group(0) @binding(10) var for_shadows: sampler_comparison;

const NEUTRAL = 0.0;
const FILMIC = 1.0;
const ROUGHEST_LEVEL = 5.0;

// The environment turns with the sun, which it has towards +x.
fn sky_place(direction: vec3f) -> vec2f {
    let way = normalize(scene.sun.xz);
    return map_place(vec3f(dot(direction.xz, way), direction.y, dot(direction.xz, vec2f(-way.y, way.x))));
}

fn reflection(direction: vec3f, roughness: f32) -> vec3f {
    return textureSampleLevel(reflections, for_sky, sky_place(direction), roughness * ROUGHEST_LEVEL).rgb;
}

fn ambient(normal: vec3f) -> vec3f {
    return textureSampleLevel(diffuse_light, for_sky, sky_place(normal), 0.0).rgb;
}

// From the eye through a pixel.
fn ray_through(uv: vec2f) -> vec3f {
    let far = scene.unprojection * vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.5, 1.0);
    return normalize(far.xyz / far.w - scene.eye);
}

// Khronos's PBR Neutral. It takes off the 4% that any surface reflects, and bends only the highlights.
fn neutral(light: vec3f) -> vec3f {
    let least = min(light.r, min(light.g, light.b));
    let lowered = light - select(0.04, least - 6.25 * least * least, least < 0.08);
    let peak = max(lowered.r, max(lowered.g, lowered.b));
    if peak <= 0.76 {
        return lowered;
    }
    let new_peak = 1.0 - 0.24 * 0.24 / (peak + 0.24 - 0.76);
    return mix(vec3f(new_peak), lowered * new_peak / peak, 1.0 / (0.15 * (peak - new_peak) + 1.0));
}

// Narkowicz's fit of the ACES curve.
fn filmic(light: vec3f) -> vec3f {
    let x = 0.6 * light;
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

// As egui wants it: sRGB, multiplied by alpha.
fn on_screen(light: vec3f, alpha: f32) -> vec4f {
    var toned = max(light, vec3f()) * scene.exposure;
    if scene.tone == NEUTRAL {
        toned = neutral(toned);
    } else if scene.tone == FILMIC {
        toned = filmic(toned);
    }
    return vec4f(to_srgb(toned), 1.0) * alpha;
}

@fragment
fn backdrop(pixel: Pixel) -> @location(0) vec4f {
    return on_screen(reflection(ray_through(pixel.uv), 0.25), 1.0);
}
