
// `pages.rs` fills and reads these three.
struct graph_Page {
    // The bake's place plus 1, the bits of its time, and the tile's column and row. A free slot has 0s.
    key: vec4u,
    // Where its floats start, and how many channels it has.
    place: vec4u,
}

struct graph_Miss {
    key: vec4u,
    is_taken: atomic<u32>,
}

@group(0) @binding(4) var<storage> graph_Pages: array<graph_Page>;
@group(0) @binding(5) var<storage> graph_Pixels: array<f32>;
@group(0) @binding(6) var<storage, read_write> graph_Misses: array<graph_Miss>;

fn graph_Slot(key: vec4u) -> u32 {
    let terms = key * vec4u(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu);
    let sum = terms.x + terms.y + terms.z + terms.w;
    return ((sum ^ (sum >> 15u)) * 0x2c1b3c6du) >> 8u;
}

fn graph_Pixel(bake: vec2u, pixel: vec2i) -> vec4f {
    let key = vec4u(bake, bitcast<vec2u>(pixel >> vec2u(6u)));
    let slot = graph_Slot(key);
    var probe = slot % arrayLength(&graph_Pages);
    while graph_Pages[probe].key.x != 0u && any(graph_Pages[probe].key != key) {
        probe = (probe + 1u) % arrayLength(&graph_Pages);
    }
    let page = graph_Pages[probe];
    if page.key.x == 0u {
        // A miss that finds its slot taken comes up again in the next run.
        let miss = slot % arrayLength(&graph_Misses);
        if atomicExchange(&graph_Misses[miss].is_taken, 1u) == 0u {
            graph_Misses[miss].key = key;
        }
        // 0 and 1 at random, so that a warp by a missing picture shows how far it may push.
        return vec4f(f32(graph_Slot(vec4u(bake.x, graph_Sample, 0u, 0u)) >> 23u));
    }
    let within = vec2u(pixel & vec2i(63));
    let at = page.place.x + within.y * 64u + within.x + min(vec4u(0u, 1u, 2u, 3u), vec4u(page.place.y - 1u)) * 4096u;
    let alpha = select(1.0, graph_Pixels[at.w], page.place.y == 4u);
    return vec4f(graph_Pixels[at.x], graph_Pixels[at.y], graph_Pixels[at.z], alpha);
}

fn graph_Read(corners: vec4f, weights: vec4f, place: f32, time: f32) -> vec4f {
    let bake = vec2u(u32(place) + 1u, bitcast<u32>(time));
    let at = vec4i(corners);
    // A driver pastes in every call, and a loop leaves it a quarter of the code to compile.
    var sum = vec4f();
    for (var corner = 0u; corner < 4u; corner++) {
        let is_far = (vec2u(corner) & vec2u(1u, 2u)) != vec2u();
        let weight = select(weights.xy, weights.zw, is_far);
        if weight.x * weight.y != 0.0 {
            sum += graph_Pixel(bake, select(at.xy, at.zw, is_far)) * weight.x * weight.y;
        }
    }
    return sum;
}
