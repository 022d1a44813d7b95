fn graph_ToSrgb(color: vec3f) -> vec3f {
    let curve = 1.055 * pow(max(color, vec3f(0.0)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curve, 12.92 * color, color <= vec3f(0.0031308));
}

fn graph_FromSrgb(levels: vec3f) -> vec3f {
    let curve = pow((max(levels, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4));
    return select(curve, levels / 12.92, levels <= vec3f(0.04045));
}

// A colour as Godot takes it. The Compatibility renderer wants sRGB, which it decodes by a cubic and encodes again by
// a power with no straight foot. That would move dark colours by seven levels, so this undoes both.
fn graph_ForGodot(color: vec3f, is_srgb: bool) -> vec3f {
    if !is_srgb {
        return color;
    }
    let foot = pow((12.92 * max(color, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4)) * saturate(color * 1e5);
    let wanted = select(color, foot, color < vec3f(0.0031308));
    var levels = sqrt(wanted / 0.682171 + 0.0000842) - 0.009176;
    for (var turn = 0; turn < 3; turn++) {
        let decoded = levels * (levels * (levels * 0.305306 + 0.682171) + 0.012523);
        levels -= (decoded - wanted) / (levels * (levels * 0.915918 + 1.364342) + 0.012523);
    }
    return levels;
}

// The unit normal that leans this far.
fn graph_Upright(lean: vec2f) -> vec3f {
    return vec3f(lean, sqrt(saturate(1.0 - dot(lean, lean))));
}

// The normal of ground whose x, y and height change so much from one pixel to the next, across and down.
fn graph_Bump(across: vec3f, down: vec3f) -> vec3f {
    let area = across.x * down.y - across.y * down.x;
    let lean = vec2f(down.z * across.y - across.z * down.y, down.z * across.x - across.z * down.x);
    return normalize(vec3f(lean * sign(area), abs(area) + 1e-20));
}

// Where a point of an equirectangular map lies on the sphere.
fn graph_Direction(uv: vec2f) -> vec3f {
    let angles = (uv - 0.5) * vec2f(6.2831853, -3.1415927);
    return vec3f(cos(angles.y) * cos(angles.x), sin(angles.y), cos(angles.y) * sin(angles.x));
}

// The side of a square as blurred as a pixel that spans these two steps.
fn graph_Footprint(across: vec3f, down: vec3f) -> f32 {
    return sqrt((dot(across, across) + dot(down, down)) * 0.5);
}
