//! Simplex noise and its slope.
//! `shader.rs` leaves out `period`, `clock` and `clock_period` for a kernel that has no use for them.

// Points are counted in half cells.
fn lib_SimplexBump2(point: vec2i, offset: vec2f, seed: u32, period: vec2f, clock: f32, clock_period: f32) -> f32 {
    let fade = max(0.75 - dot(offset, offset), 0.0);
    let square = fade * fade;
    return square * square * dot(lib_Gradient2(point, seed, 2.0 * period, clock, clock_period), offset);
}

// A cell is two rows of triangles, and so is 1.732 times as tall as it is wide.
fn lib_Simplex2(position: vec2f, seed: u32, period: vec2f, clock: f32, clock_period: f32) -> f32 {
    let sheared = vec2f(position.x - position.y, 2.0 * position.y);
    let cell = vec2i(floor(sheared));
    let t = sheared - floor(sheared);
    let point = vec2i(2 * cell.x + cell.y, cell.y);
    let offset = vec2f(t.x + 0.5 * t.y, 0.8660254 * t.y);
    let far = step(1.0, t.x + t.y);
    var sum = lib_SimplexBump2(point + vec2i(2, 0), offset - vec2f(1.0, 0.0), seed, period, clock, clock_period);
    sum += lib_SimplexBump2(point + 1, offset - vec2f(0.5, 0.8660254), seed, period, clock, clock_period);
    sum += lib_SimplexBump2(point + i32(far) * vec2i(3, 1), offset - far * vec2f(1.5, 0.8660254), seed, period, clock, clock_period);
    return sum * 7.999 + 0.5;
}

// Points are counted in half cells.
fn lib_SimplexSlopeBump2(point: vec2i, offset: vec2f, seed: u32, period: vec2f, clock: f32, clock_period: f32) -> vec2f {
    let fade = max(0.75 - dot(offset, offset), 0.0);
    let gradient = lib_Gradient2(point, seed, 2.0 * period, clock, clock_period);
    return fade * fade * fade * (fade * gradient - 8.0 * dot(gradient, offset) * offset) * vec2f(1.0, 1.7320508);
}

// A cell is two rows of triangles, and so is 1.732 times as tall as it is wide.
fn lib_SimplexSlope2(position: vec2f, seed: u32, period: vec2f, clock: f32, clock_period: f32) -> vec2f {
    let sheared = vec2f(position.x - position.y, 2.0 * position.y);
    let cell = vec2i(floor(sheared));
    let t = sheared - floor(sheared);
    let point = vec2i(2 * cell.x + cell.y, cell.y);
    let offset = vec2f(t.x + 0.5 * t.y, 0.8660254 * t.y);
    let far = step(1.0, t.x + t.y);
    var sum = lib_SimplexSlopeBump2(point + vec2i(2, 0), offset - vec2f(1.0, 0.0), seed, period, clock, clock_period);
    sum += lib_SimplexSlopeBump2(point + 1, offset - vec2f(0.5, 0.8660254), seed, period, clock, clock_period);
    sum += lib_SimplexSlopeBump2(point + i32(far) * vec2i(3, 1), offset - far * vec2f(1.5, 0.8660254), seed, period, clock, clock_period);
    return sum * 7.999;
}

// Points are counted in half cells.
fn lib_SimplexBump3(point: vec3i, offset: vec3f, seed: u32, period: vec3f, clock: f32, clock_period: f32) -> f32 {
    let fade = max(0.5 - dot(offset, offset), 0.0);
    let square = fade * fade;
    return square * square * dot(lib_Gradient3(point, seed, 2.0 * period, clock, clock_period), offset);
}

// The two nearest points of the cubic grid that is moved by so many half cells.
fn lib_SimplexCube(position: vec3f, halves: i32, seed: u32, period: vec3f, clock: f32, clock_period: f32) -> f32 {
    let moved = position + (vec3f(0.0, 0.0, 0.25) - 0.5 * f32(halves));
    let nearest = floor(moved + 0.5);
    let offset = moved - nearest;
    let size = abs(offset);
    let along_x = size.x >= size.y && size.x >= size.z;
    let along_y = size.y >= size.z && !along_x;
    let outward = select(vec3f(1.0), vec3f(-1.0), offset < vec3f(0.0));
    let hop = select(vec3f(0.0), outward, vec3(along_x, along_y, !(along_x || along_y)));
    return lib_SimplexBump3(2 * vec3i(nearest) + halves, offset, seed, period, clock, clock_period)
        + lib_SimplexBump3(2 * vec3i(nearest + hop) + halves, offset - hop, seed, period, clock, clock_period);
}

// On the body-centred cubic lattice.
fn lib_Simplex3(position: vec3f, seed: u32, period: vec3f, clock: f32, clock_period: f32) -> f32 {
    let corners = lib_SimplexCube(position, 0, seed, period, clock, clock_period);
    let centers = lib_SimplexCube(position, 1, seed, period, clock, clock_period);
    return (corners + centers) * 54.36 + 0.5;
}

// Points are counted in half cells.
fn lib_SimplexSlopeBump3(point: vec3i, offset: vec3f, seed: u32, period: vec3f, clock: f32, clock_period: f32) -> vec3f {
    let fade = max(0.5 - dot(offset, offset), 0.0);
    let gradient = lib_Gradient3(point, seed, 2.0 * period, clock, clock_period);
    return fade * fade * fade * (fade * gradient - 8.0 * dot(gradient, offset) * offset);
}

// The two nearest points of the cubic grid that is moved by so many half cells.
fn lib_SimplexSlopeCube(position: vec3f, halves: i32, seed: u32, period: vec3f, clock: f32, clock_period: f32) -> vec3f {
    let moved = position + (vec3f(0.0, 0.0, 0.25) - 0.5 * f32(halves));
    let nearest = floor(moved + 0.5);
    let offset = moved - nearest;
    let size = abs(offset);
    let along_x = size.x >= size.y && size.x >= size.z;
    let along_y = size.y >= size.z && !along_x;
    let outward = select(vec3f(1.0), vec3f(-1.0), offset < vec3f(0.0));
    let hop = select(vec3f(0.0), outward, vec3(along_x, along_y, !(along_x || along_y)));
    return lib_SimplexSlopeBump3(2 * vec3i(nearest) + halves, offset, seed, period, clock, clock_period)
        + lib_SimplexSlopeBump3(2 * vec3i(nearest + hop) + halves, offset - hop, seed, period, clock, clock_period);
}

// On the body-centred cubic lattice.
fn lib_SimplexSlope3(position: vec3f, seed: u32, period: vec3f, clock: f32, clock_period: f32) -> vec3f {
    let corners = lib_SimplexSlopeCube(position, 0, seed, period, clock, clock_period);
    let centers = lib_SimplexSlopeCube(position, 1, seed, period, clock, clock_period);
    return (corners + centers) * 54.36;
}
