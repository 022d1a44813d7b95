//! How cellular noise measures distance. Its searches are written with the squared length and `sqrt`. For another
//! metric, `shader.rs` calls that one's function instead, and takes no root.

// Brings distances in cells into 0..1. An export has the metric's own number in its place.
override distance_scale: f32 = 0.8;

fn lib_SquaredLength2(offset: vec2f) -> f32 {
    return dot(offset, offset);
}

fn lib_SquaredLength3(offset: vec3f) -> f32 {
    return dot(offset, offset);
}

fn lib_Manhattan2(offset: vec2f) -> f32 {
    return abs(offset.x) + abs(offset.y);
}

fn lib_Manhattan3(offset: vec3f) -> f32 {
    return abs(offset.x) + abs(offset.y) + abs(offset.z);
}

fn lib_Chebyshev2(offset: vec2f) -> f32 {
    return max(abs(offset.x), abs(offset.y));
}

fn lib_Chebyshev3(offset: vec3f) -> f32 {
    return max(max(abs(offset.x), abs(offset.y)), abs(offset.z));
}
