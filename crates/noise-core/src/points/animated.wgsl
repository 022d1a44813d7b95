//! The random vector at a lattice point, easing from one tick of the clock to the next. These take the place of the
//! functions in `still.wgsl`.

fn lib_Gradient2(point: vec2i, seed: u32, period: vec2f, clock: f32, clock_period: f32) -> vec2f {
    let cell = lib_Wrap2(point, period);
    let ticks = lib_StaggerClock2(clock, cell, seed);
    let now = lib_DecodeGradient2(lib_FastMixTwice(lib_FastState3(vec3i(cell, lib_Wrap1(i32(floor(ticks)), clock_period)), seed)));
    let next = lib_DecodeGradient2(lib_FastMixTwice(lib_FastState3(vec3i(cell, lib_Wrap1(i32(floor(ticks)) + 1, clock_period)), seed)));
    let t = fract(ticks);
    return mix(now, next, t * t * (3.0 - 2.0 * t));
}

fn lib_Gradient3(point: vec3i, seed: u32, period: vec3f, clock: f32, clock_period: f32) -> vec3f {
    let cell = lib_Wrap3(point, period);
    let ticks = lib_StaggerClock3(clock, cell, seed);
    let now = lib_DecodeGradient3(lib_FastMixTwice(lib_FastState4(vec4i(cell, lib_Wrap1(i32(floor(ticks)), clock_period)), seed)));
    let next = lib_DecodeGradient3(lib_FastMixTwice(lib_FastState4(vec4i(cell, lib_Wrap1(i32(floor(ticks)) + 1, clock_period)), seed)));
    let t = fract(ticks);
    return mix(now, next, t * t * (3.0 - 2.0 * t));
}

fn lib_Offset2(point: vec2i, seed: u32, period: vec2f, clock: f32, clock_period: f32) -> vec2f {
    let cell = lib_Wrap2(point, period);
    let ticks = lib_StaggerClock2(clock, cell, seed);
    let now = lib_DecodeOffset2(lib_FastMixTwice(lib_FastState3(vec3i(cell, lib_Wrap1(i32(floor(ticks)), clock_period)), seed)));
    let next = lib_DecodeOffset2(lib_FastMixTwice(lib_FastState3(vec3i(cell, lib_Wrap1(i32(floor(ticks)) + 1, clock_period)), seed)));
    let t = fract(ticks);
    return mix(now, next, t * t * (3.0 - 2.0 * t));
}

fn lib_Offset3(point: vec3i, seed: u32, period: vec3f, clock: f32, clock_period: f32) -> vec3f {
    let cell = lib_Wrap3(point, period);
    let ticks = lib_StaggerClock3(clock, cell, seed);
    let now = lib_DecodeOffset3(lib_FastMixTwice(lib_FastState4(vec4i(cell, lib_Wrap1(i32(floor(ticks)), clock_period)), seed)));
    let next = lib_DecodeOffset3(lib_FastMixTwice(lib_FastState4(vec4i(cell, lib_Wrap1(i32(floor(ticks)) + 1, clock_period)), seed)));
    let t = fract(ticks);
    return mix(now, next, t * t * (3.0 - 2.0 * t));
}
