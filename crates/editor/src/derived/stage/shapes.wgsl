
// The shapes. Each is made of pieces, and each piece is a unit square of patches, bent and then displaced.

const CELLS = 32u;
const TERRAIN = 5.0;
// The longer side of a plane or a terrain.
const PLANE = 2.0;
// The height of a terrain that lies level with the camera's target.
const TERRAIN_MIDDLE = 0.45;

struct Vertex {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) position: vec3f,
    // Where it would be with no height.
    @location(2) level: vec3f,
    @location(3) normal: vec3f,
}

struct Point {
    uv: vec2f,
    position: vec3f,
    normal: vec3f,
    // How long the picture's side is here. It falls to 0 where pieces would come apart if they were displaced.
    size: f32,
}

// A quarter of a turn.
fn around(at: vec2f, piece: u32) -> vec3f {
    let turn = (at.x + f32(piece) - 2.0) * PI / 2.0;
    return vec3f(sin(turn), 0.0, cos(turn));
}

fn ball(at: vec2f, piece: u32) -> vec3f {
    return around(at, piece) * sin(at.y * PI) + vec3f(0.0, cos(at.y * PI), 0.0);
}

// Three copies go round it, and keep their shape at its equator.
fn sphere(at: vec2f, piece: u32) -> Point {
    let uv = vec2f((at.x + f32(piece)) * 0.75, at.y * 1.5 - 0.25);
    return Point(uv, ball(at, piece), ball(at, piece), 2.0 * PI / 3.0 * smoothstep(0.0, 0.35, sin(at.y * PI)));
}

fn globe(at: vec2f, piece: u32) -> Point {
    return Point(vec2f((at.x + f32(piece)) / 4.0, at.y), ball(at, piece), ball(at, piece), 1.0);
}

// `rounding` is the radius of its edges, where its half side is 1.
fn cube(at: vec2f, piece: u32, rounding: f32) -> Point {
    let turn = f32(piece) * PI / 2.0;
    let is_lid = piece >= 4u;
    let out = select(vec3f(sin(turn), 0.0, cos(turn)), vec3f(0.0, 9.0 - 2.0 * f32(piece), 0.0), is_lid);
    let right = select(vec3f(cos(turn), 0.0, -sin(turn)), vec3f(1.0, 0.0, 0.0), is_lid);
    let across = at * 2.0 - 1.0;
    let sharp = out + right * across.x - cross(out, right) * across.y;
    let core = clamp(sharp, vec3f(rounding - 1.0), vec3f(1.0 - rounding));
    let normal = normalize(sharp - core);
    let freedom = smoothstep(0.0, 0.08, 1.0 - max(abs(across.x), abs(across.y)));
    return Point(at, (core + normal * rounding) * 0.72, normal, 1.44 * freedom);
}

// Its picture has the six faces one below the other.
fn block(at: vec2f, piece: u32) -> Point {
    var point = cube(at, piece, 0.03);
    point.uv = vec2f(at.x, (clamp(at.y, 0.004, 0.996) + f32(piece)) / 6.0);
    point.size = 0.0;
    return point;
}

// Three copies go round it. Its last two pieces are its lids.
fn cylinder(at: vec2f, piece: u32) -> Point {
    let radius = 0.8;
    let side = 2.0 * PI * radius / 3.0;
    let turn = select(at.x, (at.x + f32(piece)) / 3.0, piece < 3u) * 2.0 * PI - PI;
    let out = vec3f(sin(turn), 0.0, cos(turn));
    if piece < 3u {
        let freedom = smoothstep(0.0, 0.03, min(at.y, 1.0 - at.y));
        return Point(at, out * radius + vec3f(0.0, (0.5 - at.y) * side, 0.0), out, side * freedom);
    }
    let up = 7.0 - 2.0 * f32(piece);
    let reach = select(1.0 - at.y, at.y, up > 0.0);
    let position = out * radius * reach + vec3f(0.0, up * side / 2.0, 0.0);
    return Point(position.xz * vec2f(1.0, up) / side + 0.5, position, vec3f(0.0, up, 0.0), side * smoothstep(0.0, 0.06, 1.0 - reach));
}

fn torus(at: vec2f, piece: u32) -> Point {
    let tube = (0.5 - at.y) * 2.0 * PI;
    let normal = around(at, piece) * cos(tube) + vec3f(0.0, sin(tube), 0.0);
    return Point(at * vec2f(1.0, 2.0), around(at, piece) * 0.72 + normal * 0.36, normal, 1.13);
}

fn plane(at: vec2f) -> Point {
    let place = (at - 0.5) * PLANE * scene.extent;
    return Point(at, vec3f(place.x, 0.0, place.y), vec3f(0.0, 1.0, 0.0), PLANE * min(scene.extent.x, scene.extent.y));
}

fn lifted(point: Point, height: f32) -> Vertex {
    // A shape that grew or shrank as a whole would be pinched where its pieces meet.
    let mean = textureLoad(form, vec2u(), textureNumLevels(form) - 1u).a + 0.5;
    let middle = select(mean, TERRAIN_MIDDLE, scene.shape == TERRAIN);
    let position = point.position + point.normal * (height - middle) * scene.relief * point.size / scene.repeats;
    return Vertex(scene.view_projection * vec4f(position, 1.0), point.uv * scene.repeats, position, point.position, point.normal);
}

// At the level of detail that the vertices can follow. The sea fills all that lies below it.
fn height_at(uv: vec2f) -> f32 {
    let pixels_a_cell = f32(textureDimensions(form).y) * scene.repeats / (scene.patches * f32(CELLS));
    return max(textureSampleLevel(form, for_maps, uv * scene.repeats, max(log2(pixels_a_cell), 0.0)).a + 0.5, scene.water);
}

// Where a corner of a patch lies in the patch.
fn within(corner: u32) -> vec2f {
    return vec2f(f32(corner % (CELLS + 1u)), f32(corner / (CELLS + 1u))) / f32(CELLS);
}

fn on_shape(corner: u32, instance: u32) -> Vertex {
    let side = u32(scene.patches);
    let piece = instance / (side * side);
    let at = (within(corner) + vec2f(f32(instance % side), f32(instance / side % side))) / scene.patches;
    var point: Point;
    switch u32(scene.shape) {
        case 0u: { point = sphere(at, piece); }
        case 1u: { point = cube(at, piece, 0.1); }
        case 2u: { point = cylinder(at, piece); }
        case 3u: { point = torus(at, piece); }
        case 6u: { point = globe(at, piece); }
        case 7u: { point = block(at, piece); }
        default: { point = plane(at); }
    }
    return lifted(point, height_at(point.uv));
}

@vertex
fn shape(@builtin(vertex_index) corner: u32, @builtin(instance_index) instance: u32) -> Vertex {
    return on_shape(corner, instance);
}

@vertex
fn shape_shadow(@builtin(vertex_index) corner: u32, @builtin(instance_index) instance: u32) -> @builtin(position) vec4f {
    return scene.sun_projection * vec4f(on_shape(corner, instance).position, 1.0);
}

// The four sides of a terrain, from its edge down to its underside. Each vertex has its height in `level`.
@vertex
fn walls(@builtin(vertex_index) corner: u32, @builtin(instance_index) instance: u32) -> Vertex {
    let turn = f32(instance / u32(scene.patches)) * PI / 2.0;
    let out = round(vec2f(sin(turn), cos(turn)));
    let along = (within(corner).x + f32(instance % u32(scene.patches))) / scene.patches;
    let at = 0.5 + out / 2.0 + vec2f(out.y, -out.x) * (along - 0.5);
    let height = mix(height_at(at), scene.floor, within(corner).y);
    var vertex = lifted(plane(at), height);
    vertex.level = vec3f(height);
    vertex.normal = vec3f(out.x, 0.0, out.y);
    return vertex;
}

@vertex
fn mesh(@location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f) -> Vertex {
    return lifted(Point(uv, position, normal, 0.0), 0.5);
}

@vertex
fn mesh_shadow(@location(0) position: vec3f) -> @builtin(position) vec4f {
    return scene.sun_projection * vec4f(position, 1.0);
}
