// Exported by Noiseloom. Position (0, 0) is the top left corner, y runs down, and the image's
// shorter side spans 1. Time is in seconds.
//
//   vec4 marble_color(vec3 position, float time, MarbleParams params)
//   float marble_height(vec3 position, float time, MarbleParams params)
//   vec3 marble_normal(vec3 position, float time, MarbleParams params)
//   float marble_roughness(vec3 position, float time, MarbleParams params)

// The hashes need all 32 bits, which a GLSL ES fragment shader does not have by default.
precision highp float;
precision highp int;

struct MarbleParams {
    uint seed;
    // How far the flow drags the veins.
    float swirl;
    // How widely the veins bleed into the stone.
    float vein_width;
};

MarbleParams marble_defaults() {
    MarbleParams params;
    params.seed = 4u;
    params.swirl = 0.25;
    params.vein_width = 0.33;
    return params;
}

vec2 marble_DecodeOffset2(uint bits) {
    return vec2(ivec2(uvec2(bits, bits << 11u))) / 4294967296.0;
}

uint marble_FastMixOnce(uint state) {
    return (state ^ (state >> 16u)) * 0x21f0aaadu;
}

uint marble_FastMixTwice(uint state) {
    uint bits = marble_FastMixOnce(state);
    return (bits ^ (bits >> 15u)) * 0x735a2d97u;
}

// Every bit of the seed changes half the bits, and 0 stays 0.
uint marble_MixSeed(uint seed) {
    uint bits = (seed ^ (seed >> 16u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16u);
}

uint marble_FastState2(ivec2 cell, uint seed) {
    uvec2 terms = uvec2(cell) * uvec2(0x9e3779b1u, 0x85ebca77u) + uvec2(marble_MixSeed(seed), 0x68e31da4u);
    return terms.x ^ terms.y;
}

// Never negative. It is unsigned inside because `%` of a negative is undefined in GLSL and Vulkan.
uint marble_Modulo(int cell, uint period) {
    return cell < 0 ? period - 1u - uint(~cell) % period : uint(cell) % period;
}

// The lattice wraps after `period` cells, or never if that is 0.
int marble_Wrap1(int cell, float period) {
    return period < 1.0 ? cell : int(marble_Modulo(cell, uint(max(period, 1.0))));
}

ivec2 marble_Wrap2(ivec2 cell, vec2 period) {
    return ivec2(marble_Wrap1(cell.x, period.x), marble_Wrap1(cell.y, period.y));
}

vec2 marble_TilingOffset2(ivec2 point_, uint seed, vec2 period) {
    return marble_DecodeOffset2(marble_FastMixTwice(marble_FastState2(marble_Wrap2(point_, period), seed)));
}

// From the position to the point of the cell that is `hop` cells from its own.
vec2 marble_TilingCellPoint2(vec2 position, ivec2 hop, float jitter, uint seed, vec2 period) {
    vec2 center = floor(position) - position + 0.5 + vec2(hop);
    return marble_TilingOffset2(ivec2(floor(position)) + hop, seed, period) * jitter + center;
}

float marble_SquaredLength2(vec2 offset) {
    return dot(offset, offset);
}

float marble_Chebyshev2(vec2 offset) {
    return max(abs(offset.x), abs(offset.y));
}

// No point outside the adjacent cells is as near as this.
float marble_CellHorizon2(vec2 position, float jitter) {
    return 1.999 - 0.5 * jitter - marble_Chebyshev2(fract(position) - 0.5);
}

// The way to the cell of the nearest point. A wider search is rarely needed.
ivec2 marble_TilingNearestHop2(vec2 position, uint seed, vec2 period, vec2 controls) {
    ivec2 nearest = ivec2(0);
    for (int reach = 1; reach <= 2; reach++) {
        float least = 64.0;
        for (int y = -reach; y <= reach; y++) {
            for (int x = -reach; x <= reach; x++) {
                ivec2 hop = ivec2(x, y);
                vec2 offset = marble_TilingCellPoint2(position, hop, controls.x, seed, period);
                float rank = marble_SquaredLength2(offset);
                nearest = rank < least ? hop : nearest;
                least = min(least, rank);
            }
        }
        if (sqrt(least) < marble_CellHorizon2(position, controls.x)) {
            break;
        }
    }
    return nearest;
}

vec2 marble_TilingCellularOffset2(vec2 position, uint seed, vec2 period, vec2 controls) {
    ivec2 hop = marble_TilingNearestHop2(position, seed, period, controls);
    return marble_TilingCellPoint2(position, hop, controls.x, seed, period);
}

// Twice the distance to the nearest plane half way between the nearest point and another.
float marble_TilingCellularEdge2(vec2 position, uint seed, vec2 period, vec2 controls) {
    vec2 nearest = marble_TilingCellularOffset2(position, seed, period, controls);
    float least = 64.0;
    for (int reach = 1; reach <= 2; reach++) {
        for (int y = -reach; y <= reach; y++) {
            for (int x = -reach; x <= reach; x++) {
                ivec2 hop = ivec2(x, y);
                vec2 offset = marble_TilingCellPoint2(position, hop, controls.x, seed, period);
                vec2 apart = offset - nearest;
                if (dot(apart, apart) > 1e-8) {
                    least = min(least, dot(offset + nearest, apart) / length(apart));
                }
            }
        }
        if (least + length(nearest) < marble_CellHorizon2(position, controls.x)) {
            break;
        }
    }
    return clamp(least * 0.8, 0.0, 1.0);
}

// From -2^31 to 2^31.
float marble_FastMagnitude2(ivec2 cell, uint seed) {
    return float(int(marble_FastMixOnce(marble_FastState2(cell, seed))));
}

float marble_TilingValueNoise2Fast(vec2 position, uint seed, vec2 period) {
    vec2 cell = floor(position);
    vec2 t = position - cell;
    vec2 weight = t * t * (3.0 - 2.0 * t);
    ivec2 low = marble_Wrap2(ivec2(cell), period);
    ivec2 high = marble_Wrap2(ivec2(cell) + 1, period);
    float v00 = marble_FastMagnitude2(ivec2(low.x, low.y), seed);
    float v10 = marble_FastMagnitude2(ivec2(high.x, low.y), seed);
    float v01 = marble_FastMagnitude2(ivec2(low.x, high.y), seed);
    float v11 = marble_FastMagnitude2(ivec2(high.x, high.y), seed);
    return mix(mix(v00, v10, weight.x), mix(v01, v11, weight.x), weight.y) / 4294967296.0 + 0.5;
}

// The Param node "swirl".
float marble_SampleSwirl(MarbleParams params) {
    return params.swirl;
}

// How many cells fit a period, so that it has no seam.
vec2 marble_WholeUnitsVec2(vec2 wanted, float least) {
    return mix(max(floor(abs(wanted) + 0.501), least), vec2(0.0), equal(wanted, vec2(0.0)));
}

// Division by 0 gives 0.
vec2 marble_DivideVec2(vec2 a, vec2 b) {
    return mix(a / b, vec2(0.0), equal(b, vec2(0.0)));
}

// 0 at low and 1 at high. Equal ends make a step.
float marble_Unmix(float value, float low, float high) {
    return low == high ? (value < low ? 0.0 : 1.0) : (value - low) / (high - low);
}

// A negative base gives 0 unless the exponent is whole. So does 0, unless the exponent is 0.
float marble_Power(float base, float exponent) {
    float term = abs(base);
    float term_2 = min(max(log2(term < 1.1754944e-38 ? 1.0 : term) * exponent, -126.0), 127.0);
    float magnitude = exp2(term_2);
    float parity = fract(exponent * 0.5);
    float sign_if_negative = parity == 0.0 ? 1.0 : (parity == 0.5 ? -1.0 : 0.0);
    float factor = base < 0.0 ? sign_if_negative : sign(base);
    return exponent == 0.0 ? 1.0 : factor * magnitude;
}

// The Levels node "borders".
float marble_SampleBorders(vec3 position, uint seed, vec3 period, MarbleParams params) {
    vec2 units = marble_WholeUnitsVec2(vec2(3.0, 2.0) * period.xy, 2.0);
    vec2 fitted = mix(marble_DivideVec2(units, abs(period.xy)), vec2(3.0, 2.0), equal(period.xy, vec2(0.0)));
    float cells_edge = marble_TilingCellularEdge2(position.xy * fitted, seed + 3u, units, vec2(1.0, 0.3));
    float borders_term = marble_Power(clamp(marble_Unmix(cells_edge, 0.0, params.vein_width), 0.0, 1.0), 0.2857143);
    return mix(0.5, 1.0, borders_term);
}

// Division by 0 gives 0.
float marble_Divide(float a, float b) {
    return b == 0.0 ? 0.0 : a / b;
}

// The Turbulence node "creases".
float marble_SampleCreases(vec3 position, uint seed, vec3 period, MarbleParams params) {
    float sum = 0.0;
    float total = 0.0;
    float weight = 1.0;
    float scale = 1.0;
    for (uint octave = 0u; octave < 6u; octave++) {
        vec3 layer_position = position * scale + float(octave) * vec3(0.3183, 0.4142, 0.2718);
        float layer = marble_SampleBorders(layer_position, seed + octave * 1013u, period * scale, params);
        sum += weight * abs(layer * 2.0 - 1.0);
        total += weight;
        weight *= 0.58;
        scale *= 1.7;
    }
    return sum * marble_Divide(1.0, total);
}

// The ValueNoise node "grain".
float marble_SampleGrain(vec3 position, uint seed, vec3 period) {
    vec2 units = marble_WholeUnitsVec2(3.0 * period.xy, 2.0);
    vec2 fitted = mix(marble_DivideVec2(units, abs(period.xy)), vec2(3.0), equal(period.xy, vec2(0.0)));
    return marble_TilingValueNoise2Fast(position.xy * fitted, seed, units);
}

// The Octaves node "flow".
float marble_SampleFlow(vec3 position, uint seed, vec3 period) {
    float sum = 0.0;
    float total = 0.0;
    float weight = 1.0;
    float scale = 1.0;
    for (uint octave = 0u; octave < 8u; octave++) {
        vec3 layer_position = position * scale + float(octave) * vec3(0.3183, 0.4142, 0.2718);
        float layer = marble_SampleGrain(layer_position, seed + octave * 1013u, period * scale);
        sum += weight * layer;
        total += weight;
        weight *= 0.56;
        scale *= 2.0;
    }
    return sum * marble_Divide(1.0, total);
}

// How far out "veins" reads its source.
vec3 marble_VeinsDistanceVec3(MarbleParams params) {
    return vec3(abs(-0.5 * marble_SampleSwirl(params)));
}

// The Warp node "veins".
float marble_SampleVeins(vec3 position, uint seed, vec3 period, MarbleParams params) {
    vec2 push = vec2(marble_SampleFlow(position, seed, period), marble_SampleFlow(position, seed + 0x4f1bbcdcu, period));
    vec3 warped = vec3(push * params.swirl + (position.xy - params.swirl * 0.5), position.z);
    return marble_SampleCreases(warped, seed, period, params);
}

// From cube roots of cone responses, which blend as Oklab does, to linear RGB.
vec3 marble_OklabBlendToLinearVec3(vec3 roots) {
    vec3 cones = roots * roots * roots;
    float red = dot(cones, vec3(4.0767417, -3.3077116, 0.23096994));
    float green = dot(cones, vec3(-1.268438, 2.6097574, -0.34131938));
    float blue = dot(cones, vec3(-0.0041960864, -0.7034186, 1.7076147));
    return vec3(red, green, blue);
}

// A short span as whole pairs of floats at that distance, so that both its ends round alike.
vec3 marble_WholeGrainsVec3(vec3 span, vec3 distance) {
    vec3 exponent = floor(log2(distance * 1.001 + 1.9073486e-6));
    vec3 grain = exp2(min(exponent, 127.0) - 22.0);
    vec3 grains = span / grain;
    return mix(span, max(floor(grains + 0.501), 1.0) * grain, lessThan(grains, vec3(64.0)));
}

const vec4 marble_StoneColors[6] = vec4[6](
    vec4(0.3663849, 0.35403246, 0.31927863, 1.0),
    vec4(0.6019283, 0.57956165, 0.5035798, 1.0),
    vec4(0.6135086, 0.610738, 0.6024828, 1.0),
    vec4(0.7577039, 0.7582438, 0.76324993, 1.0),
    vec4(0.90139514, 0.90027463, 0.8951199, 1.0),
    vec4(0.9778562, 0.9758284, 0.96729255, 1.0)
);

const float marble_StonePositions[6] = float[6](0.3, 0.48, 0.57, 0.68, 0.81, 0.96);

// Linear RGB, with straight alpha.
vec4 marble_color(vec3 position, float time, MarbleParams params) {
    uint seed = marble_MixSeed(params.seed);
    float veins = marble_SampleVeins(position, seed, vec3(1.0), params);
    vec4 blended = marble_StoneColors[0u];
    for (uint stop = 0u; stop < 5u; stop++) {
        uint next = stop + 1u;
        float progress = clamp(marble_Unmix(veins, marble_StonePositions[stop], marble_StonePositions[next]), 0.0, 1.0);
        blended = mix(blended, marble_StoneColors[next], progress);
    }
    vec3 rgb = marble_OklabBlendToLinearVec3(blended.xyz);
    return vec4(min(max(rgb, 0.0), 1.0), blended.w);
}

float marble_height(vec3 position, float time, MarbleParams params) {
    uint seed = marble_MixSeed(params.seed);
    return marble_SampleVeins(position, seed, vec3(1.0), params);
}

vec3 marble_normal(vec3 position, float time, MarbleParams params) {
    uint seed = marble_MixSeed(params.seed);
    vec3 bumps_term = abs(position) + marble_VeinsDistanceVec3(params);
    vec3 span = max(vec3(0.0009765625), bumps_term * 1.9073486e-6);
    vec3 span_2 = marble_WholeGrainsVec3(span, bumps_term);
    float bumps_sample = marble_SampleVeins(vec3(span_2.x * -0.5 + position.x, position.y, position.z), seed, vec3(1.0), params);
    float bumps_sample_2 = marble_SampleVeins(vec3(span_2.x * 0.5 + position.x, position.y, position.z), seed, vec3(1.0), params);
    float bumps_sample_3 = marble_SampleVeins(vec3(position.x, span_2.y * -0.5 + position.y, position.z), seed, vec3(1.0), params);
    float bumps_sample_4 = marble_SampleVeins(vec3(position.x, span_2.y * 0.5 + position.y, position.z), seed, vec3(1.0), params);
    vec2 gradient = vec2((bumps_sample_2 - bumps_sample) * marble_Divide(1.0, span_2.x), (bumps_sample_4 - bumps_sample_3) * marble_Divide(1.0, span_2.y));
    vec2 incline = gradient * 0.001;
    vec3 upwards = vec3(incline * vec2(-1.0, 1.0), 1.0);
    return upwards * (marble_Divide(1.0, length(upwards)) * 0.5) + 0.5;
}

float marble_roughness(vec3 position, float time, MarbleParams params) {
    uint seed = marble_MixSeed(params.seed);
    float veins = marble_SampleVeins(position, seed, vec3(1.0), params);
    return mix(0.5, 0.08, veins);
}
