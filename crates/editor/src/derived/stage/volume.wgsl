
// Follows a ray through a volume, whose slices lie one below the other in `body`, with the density in alpha.

const HALF_SIDE = 0.85;
// How much light a unit of length stops, at a density and a thickness of 1.
const EXTINCTION = 14.0;
const SUN_STEPS = 6;

// y runs down a volume, and z away from its first slice.
fn sample_volume(position: vec3f) -> vec4f {
    let side = f32(textureDimensions(body).x);
    let place = position * vec3f(0.5, -0.5, -0.5) / HALF_SIDE + 0.5;
    let at = clamp(place * side, vec3f(0.5), vec3f(side - 0.5));
    let slice = floor(at.z - 0.5);
    let near = vec2f(at.x, at.y / side + slice) / side;
    let far = near + vec2f(0.0, 1.0 / side);
    let value = mix(textureSampleLevel(body, for_maps, near, 0.0), textureSampleLevel(body, for_maps, far, 0.0), at.z - 0.5 - slice);
    return vec4f(value.rgb, select(0.0, value.a, all(abs(position) <= vec3f(HALF_SIDE))));
}

// How far along a ray from the eye the box starts and ends.
fn box_span(ray: vec3f) -> vec2f {
    let one = (HALF_SIDE - scene.eye) / ray;
    let other = (-HALF_SIDE - scene.eye) / ray;
    let enters = min(one, other);
    let leaves = max(one, other);
    return vec2f(max(max(enters.x, enters.y), max(enters.z, 0.0)), min(leaves.x, min(leaves.y, leaves.z)));
}

// The density between a point and the sun, in steps that grow.
fn cover_from_sun(position: vec3f) -> f32 {
    var sum = 0.0;
    var reach = 0.0;
    for (var index = 0; index < SUN_STEPS; index++) {
        let stride = 0.035 * pow(1.6, f32(index));
        sum += sample_volume(position + scene.sun * (reach + stride / 2.0)).a * stride;
        reach += stride;
    }
    return sum;
}

// Jimenez's interleaved gradient noise, which hides the steps.
fn jitter(pixel: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

@fragment
fn cloud(pixel: Pixel) -> @location(0) vec4f {
    let ray = ray_through(pixel.uv);
    let span = box_span(ray);
    let stride = 2.0 * HALF_SIDE / scene.steps;
    let extinction = EXTINCTION * scene.thickness;
    let forwards = 1.0 + 1.5 * pow(saturate(dot(ray, scene.sun)), 6.0);
    let below = ambient(vec3f(0.0, -1.0, 0.0));
    let above = ambient(vec3f(0.0, 1.0, 0.0));
    var light = vec3f();
    var clear = 1.0;
    for (var reach = span.x + stride * jitter(pixel.place.xy); reach < span.y && clear > 0.004; reach += stride) {
        let position = scene.eye + ray * reach;
        let here = sample_volume(position);
        if here.a > 0.002 {
            // The second term stands for the light that has scattered many times, and so gets further in.
            let cover = cover_from_sun(position) * extinction;
            let sun = scene.sunlight / PI * (0.7 * exp(-cover) * forwards + 0.35 * exp(-cover / 5.0));
            let stopped = clear * (1.0 - exp(-here.a * extinction * stride));
            light += stopped * (sun + 0.6 * mix(below, above, saturate(0.65 + position.y))) * max(here.rgb, vec3f(scene.whiteness));
            clear -= stopped;
        }
    }
    return on_screen(light / max(1.0 - clear, 1e-4), 1.0 - clear);
}

@fragment
fn solid(pixel: Pixel) -> @location(0) vec4f {
    let ray = ray_through(pixel.uv);
    let span = box_span(ray);
    var stride = HALF_SIDE / scene.steps;
    var reach = span.x + 1e-4;
    while reach < span.y && sample_volume(scene.eye + ray * reach).a < 0.5 {
        reach += stride;
    }
    if reach >= span.y {
        return vec4f();
    }
    // Where the box cuts it, the box's face is its surface.
    let is_cut = reach < span.x + stride / 2.0;
    for (var halving = 0; halving < 5 && !is_cut; halving++) {
        stride /= 2.0;
        reach += select(stride, -stride, sample_volume(scene.eye + ray * reach).a >= 0.5);
    }
    let position = scene.eye + ray * reach;
    let near = vec2f(2.0 * HALF_SIDE / f32(textureDimensions(body).x), 0.0);
    let fall = vec3f(
        sample_volume(position - near.xyy).a - sample_volume(position + near.xyy).a,
        sample_volume(position - near.yxy).a - sample_volume(position + near.yxy).a,
        sample_volume(position - near.yyx).a - sample_volume(position + near.yyx).a,
    );
    let face = sign(position) * step(vec3f(HALF_SIDE - 1e-3), abs(position));
    let normal = normalize(select(fall, face, is_cut) - ray * 1e-6);
    let open = 1.0 - smoothstep(0.3, 0.9, sample_volume(position + normal * 0.15).a) * 0.6;
    var sun = 1.0;
    for (var index = 1.0; index < 20.0; index += 1.0) {
        sun = min(sun, smoothstep(0.6, 0.45, sample_volume(position + normal * 0.04 + scene.sun * 0.05 * index).a));
    }
    return on_screen(lit(Surface(sample_volume(position).rgb, normal, 0.6, 0.0, open), -ray, sun), 1.0);
}
