// A sample lies at its column times its row's scale, plus its row's offset.
struct graph_Row {
    scale: vec3f,
    // The row of the texture.
    place: f32,
    offset: vec3f,
    time: f32,
}

@group(0) @binding(0) var<storage> numbers: array<vec4u>;
@group(0) @binding(1) var<storage> columns: array<vec4f>;
@group(0) @binding(2) var<storage> rows: array<graph_Row>;
@group(0) @binding(3) var values: texture_storage_2d<rgba32float, write>;

var<private> graph_Texel: vec2u;
var<private> graph_Sample: u32;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&columns) {
        let row = rows[id.y];
        graph_Texel = vec2u(id.x, u32(row.place));
        graph_values(columns[id.x].xyz * row.scale + row.offset, row.time);
    }
}

fn graph_Store1(earlier: u32, value: f32) {
    graph_Store4(earlier, vec4f(value, 0.0, 0.0, 0.0));
}

fn graph_Store2(earlier: u32, value: vec2f) {
    graph_Store4(earlier, vec4f(value, 0.0, 0.0));
}

fn graph_Store3(earlier: u32, value: vec3f) {
    graph_Store4(earlier, vec4f(value, 0.0));
}

// As on the CPU, no result is NaN or infinite. A driver may fold a test of floats away, so this tests bits.
fn graph_Store4(earlier: u32, value: vec4f) {
    let bits = bitcast<vec4u>(value);
    let size = bits & vec4u(0x7fffffffu);
    let bounded = bitcast<vec4f>((bits ^ size) | min(size, vec4u(0x7f7fffffu)));
    textureStore(values, graph_Texel, select(bounded, vec4f(), size > vec4u(0x7f800000u)));
}
