@group(0) @binding(0) var<storage> numbers: array<vec4u>;
// x, y, z and time are the sum of a column's and a row's, so they are the CPU's to the bit.
@group(0) @binding(1) var<storage> columns: array<vec4f>;
@group(0) @binding(2) var<storage> rows: array<vec4f>;
// All the samples of one result, then those of the next.
@group(0) @binding(3) var<storage, read_write> results: array<f32>;

var<private> graph_Sample: u32;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let width = arrayLength(&columns);
    if id.x < width {
        graph_Sample = id.y * width + id.x;
        let at = columns[id.x] + rows[id.y];
        graph_values(at.xyz, at.w);
    }
}

// Where this sample of a result starts. `earlier` counts the components of the results before it.
fn graph_Place(earlier: u32, components: u32) -> u32 {
    return earlier * arrayLength(&columns) * arrayLength(&rows) + graph_Sample * components;
}

fn graph_Store1(earlier: u32, value: f32) {
    results[graph_Place(earlier, 1u)] = value;
}

fn graph_Store2(earlier: u32, value: vec2f) {
    let at = graph_Place(earlier, 2u);
    results[at] = value.x;
    results[at + 1u] = value.y;
}

fn graph_Store3(earlier: u32, value: vec3f) {
    let at = graph_Place(earlier, 3u);
    results[at] = value.x;
    results[at + 1u] = value.y;
    results[at + 2u] = value.z;
}

fn graph_Store4(earlier: u32, value: vec4f) {
    let at = graph_Place(earlier, 4u);
    results[at] = value.x;
    results[at + 1u] = value.y;
    results[at + 2u] = value.z;
    results[at + 3u] = value.w;
}
