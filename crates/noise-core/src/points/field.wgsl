// A direction whose components' magnitudes sum to 1.
fn lib_DecodeGradient2(bits: u32) -> vec2f {
    let x = f32(i32(bits)) / 2147483648.0;
    return vec2f(x, select(1.0 - abs(x), abs(x) - 1.0, i32(bits << 11u) < 0));
}

// A square, folded into an octahedron.
fn lib_DecodeGradient3(bits: u32) -> vec3f {
    let square = vec2f(vec2i(vec2u(bits, bits << 11u))) / 2147483648.0;
    let z = 1.0 - abs(square.x) - abs(square.y);
    let fold = vec2f(max(-z, 0.0));
    return vec3f(square - select(fold, -fold, square < vec2f(0.0)), z);
}

fn lib_DecodeOffset2(bits: u32) -> vec2f {
    return vec2f(vec2i(vec2u(bits, bits << 11u))) / 4294967296.0;
}

fn lib_DecodeOffset3(bits: u32) -> vec3f {
    return vec3f(vec3i(vec3u(bits, bits << 11u, bits << 22u))) / 4294967296.0;
}

// A random half of the points run half a tick ahead.
fn lib_StaggerClock2(clock: f32, cell: vec2i, seed: u32) -> f32 {
    return clock + 0.5 * f32(lib_FastMixTwice(lib_FastState2(cell, seed)) >> 31u);
}

// A random half of the points run half a tick ahead.
fn lib_StaggerClock3(clock: f32, cell: vec3i, seed: u32) -> f32 {
    return clock + 0.5 * f32(lib_FastMixTwice(lib_FastState3(cell, seed)) >> 31u);
}
