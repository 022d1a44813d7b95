// What the editor's shaders share.

const PI = 3.14159265;

// A picture's type is its number of components, or one of these.
const MISSING = 0.0;
const COLOR = 5.0;

struct Pixel {
    @builtin(position) place: vec4f,
    @location(0) uv: vec2f,
}

// One triangle over the whole target, as far away as can be.
@vertex
fn cover(@builtin(vertex_index) corner: u32) -> Pixel {
    let uv = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return Pixel(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 1.0, 1.0), uv);
}

fn to_srgb(light: vec3f) -> vec3f {
    let held = saturate(light);
    return select(1.055 * pow(held, vec3f(1.0 / 2.4)) - 0.055, held * 12.92, held <= vec3f(0.0031308));
}

fn from_srgb(level: vec3f) -> vec3f {
    let held = saturate(level);
    return select(pow((held + 0.055) / 1.055, vec3f(2.4)), held / 12.92, held <= vec3f(0.04045));
}

// Where a direction lies on the map of a Sphere graph.
fn map_place(direction: vec3f) -> vec2f {
    return vec2f(atan2(direction.z, direction.x + 1e-9) / (2.0 * PI) + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / PI);
}
