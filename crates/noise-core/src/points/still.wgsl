//! The random vector at a lattice point, as `Field::vector` gives it. A kernel has either these functions or those
//! of `animated.wgsl`, so they take the same parameters.

fn lib_Gradient2(point: vec2i, seed: u32, period: vec2f, clock: f32, clock_period: f32) -> vec2f {
    return lib_DecodeGradient2(lib_FastMixOnce(lib_FastState2(lib_Wrap2(point, period), seed)));
}

fn lib_Gradient3(point: vec3i, seed: u32, period: vec3f, clock: f32, clock_period: f32) -> vec3f {
    return lib_DecodeGradient3(lib_FastMixTwice(lib_FastState3(lib_Wrap3(point, period), seed)));
}

fn lib_Offset2(point: vec2i, seed: u32, period: vec2f, clock: f32, clock_period: f32) -> vec2f {
    return lib_DecodeOffset2(lib_FastMixTwice(lib_FastState2(lib_Wrap2(point, period), seed)));
}

fn lib_Offset3(point: vec3i, seed: u32, period: vec3f, clock: f32, clock_period: f32) -> vec3f {
    return lib_DecodeOffset3(lib_FastMixTwice(lib_FastState3(lib_Wrap3(point, period), seed)));
}
