// W2, W5 and W6, written directly: corners side by side, shared hash terms, and folded constants.

const STEPS = vec2u(0x9e3779b1u, 0x85ebca77u);

fn mix_seed(seed: u32) -> u32 {
    var bits = (seed ^ (seed >> 16u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16u);
}

fn terms(cell: vec2f, seed: u32) -> vec2u {
    return vec2u(vec2i(cell)) * STEPS + vec2u(mix_seed(seed), 0x68e31da4u);
}

// From -2^31 to 2^31.
fn value(position: vec2f, seed: u32) -> f32 {
    let cell = floor(position);
    let t = position - cell;
    let weight = t * t * (3.0 - 2.0 * t);
    let low = terms(cell, seed);
    let high = low + STEPS;
    let states = vec4u(low.x, high.x, low.x, high.x) ^ vec4u(low.yy, high.yy);
    let corners = vec4f(vec4i((states ^ (states >> vec4u(16u))) * 0x21f0aaadu));
    let edges = mix(corners.xz, corners.yw, weight.x);
    return mix(edges.x, edges.y, weight.y);
}

fn layers(at: vec2f, seed: u32) -> f32 {
    var sum = 0.0;
    for (var octave = 0u; octave < 5u; octave++) {
        let scale = f32(1u << octave);
        sum += value(at * (4.0 * scale) + f32(octave) * vec2f(1.2732, 1.6568), seed + octave * 1013u) / scale;
    }
    return sum / (1.9375 * 4294967296.0) + 0.5;
}

fn warped(at: vec2f, seed: u32) -> f32 {
    let push = vec2f(layers(at, seed + 1u), layers(at, seed + 0x4f1bbcddu));
    return layers(push * 0.125 + (at - 0.0625), seed);
}

fn square_to(middle: vec2u, to_center: vec2f, hop: vec2i) -> f32 {
    let own = middle + vec2u(hop) * STEPS;
    var bits = own.x ^ own.y;
    bits = (bits ^ (bits >> 16u)) * 0x21f0aaadu;
    bits = (bits ^ (bits >> 15u)) * 0x735a2d97u;
    let offset = vec2f(vec2i(vec2u(bits, bits << 11u))) / 4294967296.0 + (to_center + vec2f(hop));
    return dot(offset, offset);
}

fn cellular(at: vec2f, seed: u32) -> f32 {
    let cell = floor(at * 32.0);
    let to_center = cell - at * 32.0 + 0.5;
    let middle = terms(cell, seed);
    var least = 64.0;
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            least = min(least, square_to(middle, to_center, vec2i(x, y)));
        }
    }
    // Rarely, a point two cells away is nearer.
    if sqrt(least) >= 1.499 - max(abs(to_center.x), abs(to_center.y)) {
        for (var y = -2; y <= 2; y++) {
            for (var x = -2; x <= 2; x++) {
                least = min(least, square_to(middle, to_center, vec2i(x, y)));
            }
        }
    }
    return saturate(sqrt(least) * 0.8);
}
