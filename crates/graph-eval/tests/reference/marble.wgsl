// Exported by Noiseloom. Position (0, 0) is the top left corner, y runs down, and the image's
// shorter side spans 1. Time is in seconds.

struct MarbleParams {
    seed: u32,
    // How far the flow drags the veins.
    swirl: f32,
    // How widely the veins bleed into the stone.
    @size(8) vein_width: f32,
}

fn marble_defaults() -> MarbleParams {
    var params: MarbleParams;
    params.seed = 4u;
    params.swirl = 0.25;
    params.vein_width = 0.33;
    return params;
}

// Linear RGB, with straight alpha.
fn marble_color(position: vec3f, time: f32, params: MarbleParams) -> vec4f {
    let seed = marble_MixSeed(params.seed);
    let veins = marble_SampleVeins(position, seed, vec3f(1.0), params);
    var blended = marble_StoneColors[0u];
    for (var stop = 0u; stop < 5u; stop++) {
        let next = stop + 1u;
        let progress = saturate(marble_Unmix(veins, marble_StonePositions[stop], marble_StonePositions[next]));
        blended = mix(blended, marble_StoneColors[next], progress);
    }
    let rgb = marble_OklabBlendToLinearVec3(blended.xyz);
    return vec4f(min(max(rgb, vec3f(0.0)), vec3f(1.0)), blended.w);
}

fn marble_height(position: vec3f, time: f32, params: MarbleParams) -> f32 {
    let seed = marble_MixSeed(params.seed);
    return marble_SampleVeins(position, seed, vec3f(1.0), params);
}

fn marble_normal(position: vec3f, time: f32, params: MarbleParams) -> vec3f {
    let seed = marble_MixSeed(params.seed);
    let bumps_term = abs(position) + marble_VeinsDistanceVec3(params);
    let span = max(vec3f(0.0009765625), bumps_term * 1.9073486e-6);
    let span_2 = marble_WholeGrainsVec3(span, bumps_term);
    let bumps_sample = marble_SampleVeins(vec3f(span_2.x * -0.5 + position.x, position.y, position.z), seed, vec3f(1.0), params);
    let bumps_sample_2 = marble_SampleVeins(vec3f(span_2.x * 0.5 + position.x, position.y, position.z), seed, vec3f(1.0), params);
    let bumps_sample_3 = marble_SampleVeins(vec3f(position.x, span_2.y * -0.5 + position.y, position.z), seed, vec3f(1.0), params);
    let bumps_sample_4 = marble_SampleVeins(vec3f(position.x, span_2.y * 0.5 + position.y, position.z), seed, vec3f(1.0), params);
    let gradient = vec2f((bumps_sample_2 - bumps_sample) * marble_Divide(1.0, span_2.x), (bumps_sample_4 - bumps_sample_3) * marble_Divide(1.0, span_2.y));
    let incline = gradient * 0.001;
    let upwards = vec3f(incline * vec2f(-1.0, 1.0), 1.0);
    return upwards * (marble_Divide(1.0, length(upwards)) * 0.5) + 0.5;
}

fn marble_roughness(position: vec3f, time: f32, params: MarbleParams) -> f32 {
    let seed = marble_MixSeed(params.seed);
    let veins = marble_SampleVeins(position, seed, vec3f(1.0), params);
    return mix(0.5, 0.08, veins);
}

// The Param node "swirl".
fn marble_SampleSwirl(params: MarbleParams) -> f32 {
    return params.swirl;
}

// How many cells fit a period, so that it has no seam.
fn marble_WholeUnitsVec2(wanted: vec2f, least: f32) -> vec2f {
    return select(max(floor(abs(wanted) + 0.501), vec2f(least)), vec2f(0.0), wanted == vec2f(0.0));
}

// Division by 0 gives 0.
fn marble_DivideVec2(a: vec2f, b: vec2f) -> vec2f {
    return select(a / b, vec2f(0.0), b == vec2f(0.0));
}

// 0 at low and 1 at high. Equal ends make a step.
fn marble_Unmix(value: f32, low: f32, high: f32) -> f32 {
    return select((value - low) / (high - low), select(1.0, 0.0, value < low), low == high);
}

// A negative base gives 0 unless the exponent is whole. So does 0, unless the exponent is 0.
fn marble_Power(base: f32, exponent: f32) -> f32 {
    let term = abs(base);
    let term_2 = min(max(log2(select(term, 1.0, term < 1.1754944e-38)) * exponent, -126.0), 127.0);
    let magnitude = exp2(term_2);
    let parity = fract(exponent * 0.5);
    let sign_if_negative = select(select(0.0, -1.0, parity == 0.5), 1.0, parity == 0.0);
    let factor = select(sign(base), sign_if_negative, base < 0.0);
    return select(factor * magnitude, 1.0, exponent == 0.0);
}

// The Levels node "borders".
fn marble_SampleBorders(position: vec3f, seed: u32, period: vec3f, params: MarbleParams) -> f32 {
    let units = marble_WholeUnitsVec2(vec2f(3.0, 2.0) * period.xy, 2.0);
    let fitted = select(marble_DivideVec2(units, abs(period.xy)), vec2f(3.0, 2.0), period.xy == vec2f(0.0));
    let cells_edge = marble_TilingCellularEdge2(position.xy * fitted, seed + 3u, units, vec2f(1.0, 0.3));
    let borders_term = marble_Power(saturate(marble_Unmix(cells_edge, 0.0, params.vein_width)), 0.2857143);
    return mix(0.5, 1.0, borders_term);
}

// Division by 0 gives 0.
fn marble_Divide(a: f32, b: f32) -> f32 {
    return select(a / b, 0.0, b == 0.0);
}

// The Turbulence node "creases".
fn marble_SampleCreases(position: vec3f, seed: u32, period: vec3f, params: MarbleParams) -> f32 {
    var sum = 0.0;
    var total = 0.0;
    var weight = 1.0;
    var scale = 1.0;
    for (var octave = 0u; octave < 6u; octave++) {
        let layer_position = position * scale + f32(octave) * vec3f(0.3183, 0.4142, 0.2718);
        let layer = marble_SampleBorders(layer_position, seed + octave * 1013u, period * scale, params);
        sum += weight * abs(layer * 2.0 - 1.0);
        total += weight;
        weight *= 0.58;
        scale *= 1.7;
    }
    return sum * marble_Divide(1.0, total);
}

// The ValueNoise node "grain".
fn marble_SampleGrain(position: vec3f, seed: u32, period: vec3f) -> f32 {
    let units = marble_WholeUnitsVec2(3.0 * period.xy, 2.0);
    let fitted = select(marble_DivideVec2(units, abs(period.xy)), vec2f(3.0), period.xy == vec2f(0.0));
    return marble_TilingValueNoise2Fast(position.xy * fitted, seed, units);
}

// The Octaves node "flow".
fn marble_SampleFlow(position: vec3f, seed: u32, period: vec3f) -> f32 {
    var sum = 0.0;
    var total = 0.0;
    var weight = 1.0;
    var scale = 1.0;
    for (var octave = 0u; octave < 8u; octave++) {
        let layer_position = position * scale + f32(octave) * vec3f(0.3183, 0.4142, 0.2718);
        let layer = marble_SampleGrain(layer_position, seed + octave * 1013u, period * scale);
        sum += weight * layer;
        total += weight;
        weight *= 0.56;
        scale *= 2.0;
    }
    return sum * marble_Divide(1.0, total);
}

// How far out "veins" reads its source.
fn marble_VeinsDistanceVec3(params: MarbleParams) -> vec3f {
    return vec3f(abs(-0.5 * marble_SampleSwirl(params)));
}

// The Warp node "veins".
fn marble_SampleVeins(position: vec3f, seed: u32, period: vec3f, params: MarbleParams) -> f32 {
    let push = vec2f(marble_SampleFlow(position, seed, period), marble_SampleFlow(position, seed + 0x4f1bbcdcu, period));
    let warped = vec3f(push * params.swirl + (position.xy - params.swirl * 0.5), position.z);
    return marble_SampleCreases(warped, seed, period, params);
}

// From cube roots of cone responses, which blend as Oklab does, to linear RGB.
fn marble_OklabBlendToLinearVec3(roots: vec3f) -> vec3f {
    let cones = roots * roots * roots;
    let red = dot(cones, vec3f(4.0767417, -3.3077116, 0.23096994));
    let green = dot(cones, vec3f(-1.268438, 2.6097574, -0.34131938));
    let blue = dot(cones, vec3f(-0.0041960864, -0.7034186, 1.7076147));
    return vec3f(red, green, blue);
}

// A short span as whole pairs of floats at that distance, so that both its ends round alike.
fn marble_WholeGrainsVec3(span: vec3f, distance: vec3f) -> vec3f {
    let exponent = floor(log2(distance * 1.001 + 1.9073486e-6));
    let grain = exp2(min(exponent, vec3f(127.0)) - 22.0);
    let grains = span / grain;
    return select(span, max(floor(grains + 0.501), vec3f(1.0)) * grain, grains < vec3f(64.0));
}

const marble_StoneColors = array<vec4f, 6>(
    vec4f(0.3663849, 0.35403246, 0.31927863, 1.0),
    vec4f(0.6019283, 0.57956165, 0.5035798, 1.0),
    vec4f(0.6135086, 0.610738, 0.6024828, 1.0),
    vec4f(0.7577039, 0.7582438, 0.76324993, 1.0),
    vec4f(0.90139514, 0.90027463, 0.8951199, 1.0),
    vec4f(0.9778562, 0.9758284, 0.96729255, 1.0),
);

const marble_StonePositions = array<f32, 6>(0.3, 0.48, 0.57, 0.68, 0.81, 0.96);

fn marble_DecodeOffset2(bits: u32) -> vec2f {
    return vec2f(vec2i(vec2u(bits, bits << 11u))) / 4294967296.0;
}

fn marble_FastMixOnce(state: u32) -> u32 {
    return (state ^ (state >> 16u)) * 0x21f0aaadu;
}

fn marble_FastMixTwice(state: u32) -> u32 {
    let bits = marble_FastMixOnce(state);
    return (bits ^ (bits >> 15u)) * 0x735a2d97u;
}

// Every bit of the seed changes half the bits, and 0 stays 0.
fn marble_MixSeed(seed: u32) -> u32 {
    var bits = (seed ^ (seed >> 16u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16u);
}

fn marble_FastState2(cell: vec2i, seed: u32) -> u32 {
    let terms = vec2u(cell) * vec2u(0x9e3779b1u, 0x85ebca77u) + vec2u(marble_MixSeed(seed), 0x68e31da4u);
    return terms.x ^ terms.y;
}

// Never negative. It is unsigned inside because `%` of a negative is undefined in GLSL and Vulkan.
fn marble_Modulo(cell: i32, period: u32) -> u32 {
    return select(u32(cell) % period, period - 1u - u32(~cell) % period, cell < 0);
}

// The lattice wraps after `period` cells, or never if that is 0.
fn marble_Wrap1(cell: i32, period: f32) -> i32 {
    return select(i32(marble_Modulo(cell, u32(max(period, 1.0)))), cell, period < 1.0);
}

fn marble_Wrap2(cell: vec2i, period: vec2f) -> vec2i {
    return vec2i(marble_Wrap1(cell.x, period.x), marble_Wrap1(cell.y, period.y));
}

fn marble_TilingOffset2(point: vec2i, seed: u32, period: vec2f) -> vec2f {
    return marble_DecodeOffset2(marble_FastMixTwice(marble_FastState2(marble_Wrap2(point, period), seed)));
}

// From the position to the point of the cell that is `hop` cells from its own.
fn marble_TilingCellPoint2(position: vec2f, hop: vec2i, jitter: f32, seed: u32, period: vec2f) -> vec2f {
    let center = floor(position) - position + 0.5 + vec2f(hop);
    return marble_TilingOffset2(vec2i(floor(position)) + hop, seed, period) * jitter + center;
}

fn marble_SquaredLength2(offset: vec2f) -> f32 {
    return dot(offset, offset);
}

fn marble_Chebyshev2(offset: vec2f) -> f32 {
    return max(abs(offset.x), abs(offset.y));
}

// No point outside the adjacent cells is as near as this.
fn marble_CellHorizon2(position: vec2f, jitter: f32) -> f32 {
    return 1.999 - 0.5 * jitter - marble_Chebyshev2(fract(position) - 0.5);
}

// The way to the cell of the nearest point. A wider search is rarely needed.
fn marble_TilingNearestHop2(position: vec2f, seed: u32, period: vec2f, controls: vec2f) -> vec2i {
    var nearest: vec2i;
    for (var reach = 1; reach <= 2; reach++) {
        var least = 64.0;
        for (var y = -reach; y <= reach; y++) {
            for (var x = -reach; x <= reach; x++) {
                let hop = vec2i(x, y);
                let offset = marble_TilingCellPoint2(position, hop, controls.x, seed, period);
                let rank = marble_SquaredLength2(offset);
                nearest = select(nearest, hop, rank < least);
                least = min(least, rank);
            }
        }
        if sqrt(least) < marble_CellHorizon2(position, controls.x) { break; }
    }
    return nearest;
}

fn marble_TilingCellularOffset2(position: vec2f, seed: u32, period: vec2f, controls: vec2f) -> vec2f {
    let hop = marble_TilingNearestHop2(position, seed, period, controls);
    return marble_TilingCellPoint2(position, hop, controls.x, seed, period);
}

// Twice the distance to the nearest plane half way between the nearest point and another.
fn marble_TilingCellularEdge2(position: vec2f, seed: u32, period: vec2f, controls: vec2f) -> f32 {
    let nearest = marble_TilingCellularOffset2(position, seed, period, controls);
    var least = 64.0;
    for (var reach = 1; reach <= 2; reach++) {
        for (var y = -reach; y <= reach; y++) {
            for (var x = -reach; x <= reach; x++) {
                let hop = vec2i(x, y);
                let offset = marble_TilingCellPoint2(position, hop, controls.x, seed, period);
                let apart = offset - nearest;
                if dot(apart, apart) > 1e-8 { least = min(least, dot(offset + nearest, apart) / length(apart)); }
            }
        }
        if least + length(nearest) < marble_CellHorizon2(position, controls.x) { break; }
    }
    return saturate(least * 0.8);
}

// From -2^31 to 2^31.
fn marble_FastMagnitude2(cell: vec2i, seed: u32) -> f32 {
    return f32(i32(marble_FastMixOnce(marble_FastState2(cell, seed))));
}

fn marble_TilingValueNoise2Fast(position: vec2f, seed: u32, period: vec2f) -> f32 {
    let cell = floor(position);
    let t = position - cell;
    let weight = t * t * (3.0 - 2.0 * t);
    let low = marble_Wrap2(vec2i(cell), period);
    let high = marble_Wrap2(vec2i(cell) + 1, period);
    let v00 = marble_FastMagnitude2(vec2i(low.x, low.y), seed);
    let v10 = marble_FastMagnitude2(vec2i(high.x, low.y), seed);
    let v01 = marble_FastMagnitude2(vec2i(low.x, high.y), seed);
    let v11 = marble_FastMagnitude2(vec2i(high.x, high.y), seed);
    return mix(mix(v00, v10, weight.x), mix(v01, v11, weight.x), weight.y) / 4294967296.0 + 0.5;
}
