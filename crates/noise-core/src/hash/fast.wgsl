fn lib_FastState1(cell: i32, seed: u32) -> u32 {
    return u32(cell) * 0x9e3779b1u + lib_MixSeed(seed);
}

fn lib_FastState2(cell: vec2i, seed: u32) -> u32 {
    let terms = vec2u(cell) * vec2u(0x9e3779b1u, 0x85ebca77u) + vec2u(lib_MixSeed(seed), 0x68e31da4u);
    return terms.x ^ terms.y;
}

fn lib_FastState3(cell: vec3i, seed: u32) -> u32 {
    return lib_FastState2(cell.xy, seed) ^ (u32(cell.z) * 0xc2b2ae3du + 0xb5297a4du);
}

fn lib_FastState4(cell: vec4i, seed: u32) -> u32 {
    return lib_FastState3(cell.xyz, seed) ^ (u32(cell.w) * 0x27d4eb2fu + 0x1b56c4e9u);
}

fn lib_FastMixOnce(state: u32) -> u32 {
    return (state ^ (state >> 16u)) * 0x21f0aaadu;
}

fn lib_FastMixTwice(state: u32) -> u32 {
    let bits = lib_FastMixOnce(state);
    return (bits ^ (bits >> 15u)) * 0x735a2d97u;
}

// From -2^31 to 2^31.
fn lib_FastMagnitude1(cell: i32, seed: u32) -> f32 {
    return f32(i32(lib_FastMixTwice(lib_FastState1(cell, seed))));
}

// From -2^31 to 2^31.
fn lib_FastMagnitude2(cell: vec2i, seed: u32) -> f32 {
    return f32(i32(lib_FastMixOnce(lib_FastState2(cell, seed))));
}

// From -2^31 to 2^31.
fn lib_FastMagnitude3(cell: vec3i, seed: u32) -> f32 {
    return f32(i32(lib_FastMixTwice(lib_FastState3(cell, seed))));
}

fn lib_FastHash1(cell: i32, seed: u32) -> f32 {
    return lib_FastMagnitude1(cell, seed) / 4294967296.0 + 0.5;
}

fn lib_FastHash2(cell: vec2i, seed: u32) -> f32 {
    return lib_FastMagnitude2(cell, seed) / 4294967296.0 + 0.5;
}

fn lib_FastHash3(cell: vec3i, seed: u32) -> f32 {
    return lib_FastMagnitude3(cell, seed) / 4294967296.0 + 0.5;
}

fn lib_FastHash4(cell: vec4i, seed: u32) -> f32 {
    return f32(i32(lib_FastMixTwice(lib_FastState4(cell, seed)))) / 4294967296.0 + 0.5;
}
