
// Shading by glTF's model of metal and roughness: GGX over Lambert, lit by a sun and an environment.

struct Surface {
    color: vec3f,
    normal: vec3f,
    roughness: f32,
    metallic: f32,
    occlusion: f32,
}

// The sun is a disc, so even a mirror shows it this wide.
const SUN_SPREAD = 0.0004;
const DEEP_WATER = vec3f(0.004, 0.035, 0.09);
// How quickly red, green and blue fade with depth.
const ABSORPTION = vec3f(90.0, 26.0, 17.0);
const EARTH = vec3f(0.1, 0.075, 0.055);

// The share of the sun that reaches a point.
fn sunshine(position: vec3f, normal: vec3f) -> f32 {
    let lifted = position + (normal + scene.sun) * scene.shadow_texel * 3.0;
    let seen = (scene.sun_projection * vec4f(lifted, 1.0)).xyz;
    var sum = 0.0;
    for (var tap = 0; tap < 9; tap++) {
        let offset = vec2f(f32(tap % 3 - 1), f32(tap / 3 - 1)) * scene.shadow_texel;
        sum += textureSampleCompareLevel(shadows, for_shadows, seen.xy * vec2f(0.5, -0.5) + 0.5 + offset, seen.z);
    }
    return sum / 9.0;
}

// What a surface reflects of an even sky is its colour head on times x, plus y. This is Karis's fit.
fn reflectance(roughness: f32, facing: f32) -> vec2f {
    let terms = roughness * vec4f(-1.0, -0.0275, -0.572, 0.022) + vec4f(1.0, 0.0425, 1.04, -0.04);
    let grazing = min(terms.x * terms.x, exp2(-9.28 * facing)) * terms.x + terms.y;
    return vec2f(-1.04, 1.04) * grazing + terms.zw;
}

fn lit(surface: Surface, view: vec3f, sunshine: f32) -> vec3f {
    let normal = surface.normal;
    let facing = clamp(dot(normal, view), 0.02, 1.0);
    let head_on = mix(vec3f(0.04), surface.color, surface.metallic);
    let fit = reflectance(surface.roughness, facing);
    // On a rough surface, light that bounces more than once makes up what one bounce loses.
    let bounces = 1.0 + head_on * (1.0 / (fit.x + fit.y) - 1.0);
    let mirrored = (head_on * fit.x + fit.y) * bounces;
    let matt = surface.color * (1.0 - surface.metallic) * (1.0 - mirrored);

    let halfway = normalize(view + scene.sun);
    let incidence = saturate(dot(normal, scene.sun));
    let spread = pow(surface.roughness, 4.0) + SUN_SPREAD;
    let lobe = pow(saturate(dot(normal, halfway)), 2.0) * (spread - 1.0) + 1.0;
    let masking = incidence * sqrt(mix(facing * facing, 1.0, spread)) + facing * sqrt(mix(incidence * incidence, 1.0, spread));
    let fresnel = mix(head_on, vec3f(1.0), pow(1.0 - saturate(dot(view, halfway)), 5.0));
    let highlight = fresnel * bounces * spread / (2.0 * lobe * lobe * masking);
    let direct = (matt + highlight) / PI * scene.sunlight * incidence * sunshine;

    // A rough surface's lobe leans from the mirror's direction towards its normal.
    let towards = normalize(mix(reflect(-view, normal), normal, pow(surface.roughness, 4.0)));
    return direct + (matt * ambient(normal) + mirrored * reflection(towards, surface.roughness)) * surface.occlusion;
}

// The picture's right and up on the surface, from how its uv changes across the screen. So a mesh needs no tangents.
fn tangent_frame(vertex: Vertex, out: vec3f) -> mat3x3f {
    let across = dpdx(vertex.uv);
    let down = dpdy(vertex.uv);
    let handedness = sign(across.x * down.y - across.y * down.x);
    let along_u = (dpdx(vertex.level) * down.y - dpdy(vertex.level) * across.y) * handedness;
    let along_v = (dpdy(vertex.level) * across.x - dpdx(vertex.level) * down.x) * handedness;
    let flat = along_u - out * dot(out, along_u);
    let right = flat * inverseSqrt(max(dot(flat, flat), 1e-30));
    let up = cross(out, right);
    return mat3x3f(right, select(up, -up, dot(up, along_v) > 0.0), out);
}

fn through_water(bed: vec3f, depth: f32) -> vec3f {
    return mix(DEEP_WATER, bed, exp(-ABSORPTION * max(depth, 0.0)));
}

@fragment
fn shade(vertex: Vertex, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let paint = textureSample(body, for_maps, vertex.uv);
    let shape = textureSample(form, for_maps, vertex.uv);
    let detail = textureSample(finish, for_maps, vertex.uv);
    let emission = textureSample(glow, for_maps, vertex.uv).rgb;
    let out = normalize(vertex.normal);
    let normal = normalize(tangent_frame(vertex, out) * shape.xyz);
    // Normals that differ within a pixel have a short mean, and blur its highlight as roughness would.
    let scatter = max(0.995 - length(shape.xyz), 0.0);
    var surface = Surface(paint.rgb, normal, min(pow(pow(detail.r, 4.0) + scatter, 0.25), 1.0), detail.g, detail.b);

    if scene.shape == TERRAIN {
        let depth = scene.water - shape.a - 0.5;
        let sea = smoothstep(0.0, 0.0015, depth);
        surface.color = through_water(surface.color, depth);
        surface.normal = normalize(mix(normal, out, max(sea, detail.a) * 0.97));
        surface.roughness = mix(surface.roughness, 0.18, max(sea, detail.a));
    }
    let side = select(-1.0, 1.0, is_front);
    surface.normal *= side;
    let light = lit(surface, normalize(scene.eye - vertex.position), sunshine(vertex.position, out * side));
    return on_screen(light + emission, paint.a);
}

// A cut through the ground, and through any sea above it.
@fragment
fn shade_wall(vertex: Vertex) -> @location(0) vec4f {
    let ground = textureSampleLevel(form, for_maps, vertex.uv, 0.0).a + 0.5;
    let height = vertex.level.x;
    let earth = EARTH * (0.75 + 0.6 * exp((height - ground) * 5.0));
    let water = through_water(vec3f(0.1, 0.3, 0.36), (scene.water - height) * 0.4);
    let color = select(earth, water, height > ground && ground < scene.water);
    let surface = Surface(color, vertex.normal, 0.9, 0.0, 1.0);
    return on_screen(lit(surface, normalize(scene.eye - vertex.position), 1.0), 1.0);
}
