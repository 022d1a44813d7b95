
// A picture's values, as the screen shows them. With no fit, those are the levels of an 8-bit file.

struct Settings {
    ty: f32,
    // Below 0 for all of them.
    channel: f32,
    marks_clipping: f32,
    clip_margin: f32,
    fit: f32,
    least: f32,
    most: f32,
    padding: f32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var values: texture_2d<f32>;

const STRETCHED = 1.0;
const SIGNED = 2.0;
const ABOVE_ONE = vec4f(1.0, 0.25, 0.19, 1.0);
const BELOW_ZERO = vec4f(0.19, 0.44, 1.0, 1.0);

// Each side has its own scale, and starts well above black, so that the edge between them is sharp.
fn signed_color(value: f32) -> vec3f {
    if value < 0.0 {
        return mix(vec3f(0.1, 0.24, 0.52), vec3f(0.6, 0.86, 1.0), saturate(value / settings.least));
    }
    let share = saturate(value / max(settings.most, 1e-30));
    return select(mix(vec3f(0.36, 0.16, 0.04), vec3f(1.0, 0.8, 0.42), share), vec3f(0.0), value == 0.0);
}

@fragment
fn develop(pixel: Pixel) -> @location(0) vec4f {
    let all_four = textureLoad(values, vec2u(pixel.place.xy), 0);
    let is_alone = settings.channel >= 0.0 || settings.ty == 1.0;
    let value = select(all_four, vec4f(all_four[u32(max(settings.channel, 0.0))]), is_alone);
    if settings.marks_clipping > 0.0 && any(abs(value - 0.5) > vec4f(0.5 + settings.clip_margin)) {
        return select(ABOVE_ONE, BELOW_ZERO, any(value < vec4f(-settings.clip_margin)));
    }

    var level = value.rgb;
    if settings.fit == STRETCHED {
        level = (level - settings.least) / (settings.most - settings.least);
    } else if settings.fit == SIGNED {
        level = select(0.5 + 0.5 * level / max(-settings.least, settings.most), signed_color(value.x), is_alone);
    }
    if settings.ty == COLOR && settings.channel != 3.0 {
        level = to_srgb(level);
    }
    // A fourth channel of data is not transparency.
    let alpha = select(1.0, saturate(value.a), settings.ty == COLOR && !is_alone);
    return vec4f(saturate(level) * alpha, alpha);
}
