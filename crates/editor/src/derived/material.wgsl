// A material on a plane, a sphere or a cube. The lights stay with the camera, and the shape turns.

struct Orbit { yaw: f32, pitch: f32, distance: f32, aspect: f32, shape: f32, relief: f32, repeats: f32, cells: f32 }

@group(0) @binding(0) var<uniform> orbit: Orbit;
// Colour, with the height in alpha.
@group(0) @binding(1) var body: texture_2d<f32>;
// An OpenGL normal, with the roughness in alpha.
@group(0) @binding(2) var finish: texture_2d<f32>;
@group(0) @binding(3) var wrapping: sampler;

const PI = 3.14159265;
const FOCAL_LENGTH = 2.8;

struct Surface {
    @builtin(position) clip: vec4f,
    // Shading each sample stands in for mipmaps.
    @location(0) @interpolate(perspective, sample) uv: vec2f,
    @location(1) position: vec3f,
    @location(2) normal: vec3f,
    @location(3) right: vec3f,
}

struct Point { uv: vec2f, position: vec3f, normal: vec3f, right: vec3f, freedom: f32 }

// Four patches.
fn plane(at: vec2f, piece: u32) -> Point {
    let uv = (at + vec2f(f32(piece % 2u), f32(piece / 2u))) / 2.0;
    return Point(uv, vec3f(uv.x - 0.5, 0.0, uv.y - 0.5) * 1.8, vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), 1.0);
}

// Two halves, each with the whole picture.
fn sphere(at: vec2f, piece: u32) -> Point {
    let around = (at.x + f32(piece) - 0.5) * PI;
    let ring = sin(at.y * PI);
    let normal = vec3f(sin(around) * ring, cos(at.y * PI), cos(around) * ring);
    return Point(at, normal * 1.05, normal, vec3f(cos(around), 0.0, -sin(around)), smoothstep(0.0, 0.3, ring));
}

// Two halves of one map of the whole sphere. Its poles must not blend with each other.
fn globe(at: vec2f, piece: u32) -> Point {
    var point = sphere(at, piece);
    point.uv = vec2f((at.x + f32(piece)) / 2.0, clamp(at.y, 0.002, 0.998));
    return point;
}

// Six faces. Their edges stay put, or they would come apart.
fn cube(at: vec2f, piece: u32) -> Point {
    let turn = f32(piece) * PI / 2.0;
    let is_lid = piece >= 4u;
    let normal = select(vec3f(sin(turn), 0.0, cos(turn)), vec3f(0.0, 9.0 - 2.0 * f32(piece), 0.0), is_lid);
    let right = select(vec3f(cos(turn), 0.0, -sin(turn)), vec3f(1.0, 0.0, 0.0), is_lid);
    let across = at * 2.0 - 1.0;
    let position = normal + right * across.x - cross(normal, right) * across.y;
    return Point(at, position * 0.68, normal, right, smoothstep(0.0, 0.06, 1.0 - max(abs(across.x), abs(across.y))));
}

fn turned(vector: vec3f) -> vec3f {
    let x = vector.x * cos(orbit.yaw) + vector.z * sin(orbit.yaw);
    let z = vector.z * cos(orbit.yaw) - vector.x * sin(orbit.yaw);
    return vec3f(x, vector.y * cos(orbit.pitch) - z * sin(orbit.pitch), vector.y * sin(orbit.pitch) + z * cos(orbit.pitch));
}

@vertex
fn place(@builtin(vertex_index) corner: u32, @builtin(instance_index) piece: u32) -> Surface {
    let side = u32(orbit.cells) + 1u;
    let at = vec2f(f32(corner % side), f32(corner / side)) / orbit.cells;
    var point: Point;
    switch u32(orbit.shape) {
        case 0u: { point = plane(at, piece); }
        case 1u: { point = sphere(at, piece); }
        case 2u: { point = cube(at, piece); }
        default: { point = globe(at, piece); }
    }
    let uv = point.uv * orbit.repeats;
    let lift = (textureSampleLevel(body, wrapping, uv, 0.0).a - 0.5) * orbit.relief * point.freedom / orbit.repeats;
    let position = turned(point.position + point.normal * lift) - vec3f(0.0, 0.0, orbit.distance);
    let lens = FOCAL_LENGTH * min(vec2f(1.0), vec2f(1.0 / orbit.aspect, orbit.aspect));
    return Surface(vec4f(position.xy * lens, -position.z - 0.1, -position.z), uv, position, turned(point.normal), turned(point.right));
}

// Lambert and GGX, for a dielectric.
fn reflected(color: vec3f, roughness: f32, normal: vec3f, view: vec3f, light: vec3f) -> vec3f {
    let halfway = normalize(view + light);
    let spread = pow(max(roughness, 0.08), 4.0);
    let alignment = max(dot(normal, halfway), 0.0);
    let lobe = alignment * alignment * (spread - 1.0) + 1.0;
    let facing = max(dot(light, halfway), 0.1);
    let fresnel = 0.04 + 0.96 * pow(1.0 - min(facing, 1.0), 5.0);
    return (color + fresnel * spread / (4.0 * lobe * lobe * facing * facing)) * max(dot(normal, light), 0.0);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    let color = textureSample(body, wrapping, surface.uv).rgb;
    let detail = textureSample(finish, wrapping, surface.uv);
    let out = normalize(surface.normal);
    let up = normalize(cross(out, surface.right));
    let normal = normalize(mat3x3f(cross(up, out), up, out) * (detail.xyz * 2.0 - 1.0));
    let view = normalize(-surface.position);

    let sky = mix(vec3f(0.07, 0.06, 0.05), vec3f(0.2, 0.23, 0.28), normal.y * 0.5 + 0.5);
    let key = reflected(color, detail.a, normal, view, normalize(vec3f(-0.6, 0.65, 0.5))) * vec3f(1.1, 1.04, 0.95);
    let fill = reflected(color, detail.a, normal, view, normalize(vec3f(0.85, 0.1, 0.15))) * vec3f(0.2, 0.24, 0.32);
    let light = color * sky + key + fill;
    // Highlights roll off, and the middle tones stay as they are.
    return vec4f(light / pow(1.0 + pow(light, vec3f(4.0)), vec3f(0.25)), 1.0);
}
