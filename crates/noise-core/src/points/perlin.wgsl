//! Perlin noise and its slope.
//! `shader.rs` leaves out `period`, `clock` and `clock_period` for a kernel that has no use for them.

fn lib_PerlinCorner2(cell: vec2i, t: vec2f, side: vec2i, seed: u32, period: vec2f, clock: f32, clock_period: f32) -> f32 {
    return dot(lib_Gradient2(cell + side, seed, period, clock, clock_period), t - vec2f(side));
}

fn lib_Perlin2(position: vec2f, seed: u32, period: vec2f, clock: f32, clock_period: f32) -> f32 {
    let cell = vec2i(floor(position));
    let t = position - floor(position);
    let weight = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    let v00 = lib_PerlinCorner2(cell, t, vec2i(0, 0), seed, period, clock, clock_period);
    let v10 = lib_PerlinCorner2(cell, t, vec2i(1, 0), seed, period, clock, clock_period);
    let v01 = lib_PerlinCorner2(cell, t, vec2i(0, 1), seed, period, clock, clock_period);
    let v11 = lib_PerlinCorner2(cell, t, vec2i(1, 1), seed, period, clock, clock_period);
    return mix(mix(v00, v10, weight.x), mix(v01, v11, weight.x), weight.y) * 0.934 + 0.5;
}

fn lib_PerlinSlope2(position: vec2f, seed: u32, period: vec2f, clock: f32, clock_period: f32) -> vec2f {
    let t = position - floor(position);
    let weight = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    let rise = 30.0 * t * t * (t - 1.0) * (t - 1.0);
    var slope = vec2f(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let side = vec2i(corner, corner >> 1u) & vec2i(1);
        let gradient = lib_Gradient2(vec2i(floor(position)) + side, seed, period, clock, clock_period);
        let height = dot(gradient, t - vec2f(side));
        let shares = select(1.0 - weight, weight, side == vec2i(1));
        slope += (shares * gradient + select(-rise, rise, side == vec2i(1)) * height) * shares.yx;
    }
    return slope * 0.934;
}

fn lib_PerlinCorner3(cell: vec3i, t: vec3f, side: vec3i, seed: u32, period: vec3f, clock: f32, clock_period: f32) -> f32 {
    return dot(lib_Gradient3(cell + side, seed, period, clock, clock_period), t - vec3f(side));
}

fn lib_Perlin3(position: vec3f, seed: u32, period: vec3f, clock: f32, clock_period: f32) -> f32 {
    let cell = vec3i(floor(position));
    let t = position - floor(position);
    let weight = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    let v000 = lib_PerlinCorner3(cell, t, vec3i(0, 0, 0), seed, period, clock, clock_period);
    let v100 = lib_PerlinCorner3(cell, t, vec3i(1, 0, 0), seed, period, clock, clock_period);
    let v010 = lib_PerlinCorner3(cell, t, vec3i(0, 1, 0), seed, period, clock, clock_period);
    let v110 = lib_PerlinCorner3(cell, t, vec3i(1, 1, 0), seed, period, clock, clock_period);
    let v001 = lib_PerlinCorner3(cell, t, vec3i(0, 0, 1), seed, period, clock, clock_period);
    let v101 = lib_PerlinCorner3(cell, t, vec3i(1, 0, 1), seed, period, clock, clock_period);
    let v011 = lib_PerlinCorner3(cell, t, vec3i(0, 1, 1), seed, period, clock, clock_period);
    let v111 = lib_PerlinCorner3(cell, t, vec3i(1, 1, 1), seed, period, clock, clock_period);
    let near = mix(mix(v000, v100, weight.x), mix(v010, v110, weight.x), weight.y);
    let far = mix(mix(v001, v101, weight.x), mix(v011, v111, weight.x), weight.y);
    return mix(near, far, weight.z) * 0.888 + 0.5;
}

fn lib_PerlinSlope3(position: vec3f, seed: u32, period: vec3f, clock: f32, clock_period: f32) -> vec3f {
    let t = position - floor(position);
    let weight = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    let rise = 30.0 * t * t * (t - 1.0) * (t - 1.0);
    var slope = vec3f(0.0);
    for (var corner = 0; corner < 8; corner++) {
        let side = vec3i(corner, corner >> 1u, corner >> 2u) & vec3i(1);
        let gradient = lib_Gradient3(vec3i(floor(position)) + side, seed, period, clock, clock_period);
        let height = dot(gradient, t - vec3f(side));
        let shares = select(1.0 - weight, weight, side == vec3i(1));
        slope += (shares * gradient + select(-rise, rise, side == vec3i(1)) * height) * shares.yzx * shares.zxy;
    }
    return slope * 0.888;
}
