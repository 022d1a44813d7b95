//! Colour conversions for literals. They use `libm`, whose results do not depend on the platform.

pub(crate) const LUMINANCE: [f32; 3] = [0.2126, 0.7152, 0.0722];

/// Björn Ottosson's Oklab matrices, row by row.
pub(crate) const LINEAR_TO_CONES: [[f64; 3]; 3] = [
    [0.412_221_470_8, 0.536_332_536_3, 0.051_445_992_9],
    [0.211_903_498_2, 0.680_699_545_1, 0.107_396_956_6],
    [0.088_302_461_9, 0.281_718_837_6, 0.629_978_700_5],
];
pub(crate) const CONES_TO_LINEAR: [[f32; 3]; 3] = [
    [4.076_741_7, -3.307_711_6, 0.230_969_94],
    [-1.268_438, 2.609_757_4, -0.341_319_38],
    [-0.004_196_086_4, -0.703_418_6, 1.707_614_7],
];

pub(crate) const ROOTS_TO_OKLAB: [[f32; 3]; 3] = [
    [0.210_454_26, 0.793_617_8, -0.004_072_047],
    [1.977_998_5, -2.428_592_2, 0.450_593_7],
    [0.025_904_037, 0.782_771_77, -0.808_675_77],
];
pub(crate) const OKLAB_TO_ROOTS: [[f32; 3]; 3] = [
    [1.0, 0.396_337_78, 0.215_803_76],
    [1.0, -0.105_561_346, -0.063_854_17],
    [1.0, -0.089_484_18, -1.291_485_5],
];

/// The cube roots of the cone responses. Oklab is a linear map of these, so they blend alike.
pub(crate) fn to_cone_roots(linear: [f32; 3]) -> [f32; 3] {
    LINEAR_TO_CONES.map(|row| libm::cbrt(row.iter().zip(linear).map(|(k, c)| k * f64::from(c)).sum()) as f32)
}

pub(crate) fn decode_srgb(encoded: f32) -> f32 {
    let encoded = f64::from(encoded);
    (if encoded <= 0.04045 { encoded / 12.92 } else { libm::pow((encoded + 0.055) / 1.055, 2.4) }) as f32
}

pub(crate) fn encode_srgb(linear: f32) -> f32 {
    let linear = f64::from(linear);
    (if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * libm::pow(linear, 1.0 / 2.4) - 0.055 }) as f32
}

/// Linear RGBA from `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`. The `#` is optional.
pub fn from_hex(text: &str) -> Option<[f32; 4]> {
    let digits = text.trim().strip_prefix('#').unwrap_or(text.trim());
    let digits: Vec<u32> = digits.chars().take(9).map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    let bytes: Vec<u32> = match digits.len() {
        3 | 4 => digits.iter().map(|digit| digit * 17).collect(),
        6 | 8 => digits.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect(),
        _ => return None,
    };
    Some(from_srgb_bytes([0, 1, 2, 3].map(|channel| bytes.get(channel).map_or(255, |&byte| byte as u8))))
}

/// Linear RGBA from a hex code with no `#`: `rrggbb` or `rrggbbaa`, bare or after `0x`.
pub(crate) fn from_long_hex(text: &str) -> Option<[f32; 4]> {
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
    let is_code = matches!(digits.len(), 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    is_code.then(|| from_hex(digits))?
}

/// The nearest 8-bit sRGB colour, with alpha only if it is not opaque.
pub fn to_hex(linear: [f32; 4]) -> String {
    match to_srgb_bytes(linear) {
        [r, g, b, 255] => format!("#{r:02x}{g:02x}{b:02x}"),
        bytes => format!("#{:08x}", u32::from_be_bytes(bytes)),
    }
}

pub fn from_srgb_bytes(bytes: [u8; 4]) -> [f32; 4] {
    let [r, g, b, alpha] = bytes.map(|byte| f32::from(byte) / 255.0);
    [decode_srgb(r), decode_srgb(g), decode_srgb(b), alpha]
}

pub fn to_srgb_bytes([r, g, b, alpha]: [f32; 4]) -> [u8; 4] {
    [encode_srgb(r), encode_srgb(g), encode_srgb(b), alpha].map(|unit| (unit * 255.0).round() as u8)
}
