//! An ICC profile, which is how TIFF, JPEG and WebP name a colour space. It follows ICC.1, version 4.

use crate::Type;
use crate::texture::quantize::Encoding;

const HEADER_BYTES: usize = 128;
const D50: [f64; 3] = [0.9642, 1.0, 0.8249];
/// The sRGB primaries in XYZ, adapted to D50.
const RED: [f64; 3] = [0.43607, 0.22249, 0.01392];
const GREEN: [f64; 3] = [0.38515, 0.71687, 0.09708];
const BLUE: [f64; 3] = [0.14298, 0.06064, 0.7139];
/// The Bradford matrix, row by row.
const D65_TO_D50: [f64; 9] =
    [1.04788, 0.02292, -0.05022, 0.02959, 0.99048, -0.01707, -0.00925, 0.01508, 0.75168];
const SRGB_CURVE: [f64; 5] = [2.4, 1.0 / 1.055, 0.055 / 1.055, 1.0 / 12.92, 0.04045];

/// sRGB for a colour in integers, and its linear form for one in floats. Data has none.
pub(super) fn profile(encoding: Encoding) -> Option<Vec<u8>> {
    if encoding.ty != Type::Color {
        return None;
    }
    // The type of function, two reserved bytes, and its parameters.
    let (name, curve) = if encoding.is_srgb() {
        ("sRGB", [vec![0, 3, 0, 0], fixed(&SRGB_CURVE)])
    } else {
        ("Linear Rec. 709", [vec![0; 4], fixed(&[1.0])])
    };
    let tags: [(&[u8; 4], &[u8; 4], Vec<u8>); 10] = [
        (b"desc", b"mluc", text(name)),
        (b"cprt", b"mluc", text("No copyright")),
        (b"wtpt", b"XYZ ", fixed(&D50)),
        (b"chad", b"sf32", fixed(&D65_TO_D50)),
        (b"rXYZ", b"XYZ ", fixed(&RED)),
        (b"gXYZ", b"XYZ ", fixed(&GREEN)),
        (b"bXYZ", b"XYZ ", fixed(&BLUE)),
        (b"rTRC", b"para", curve.concat()),
        (b"gTRC", b"para", curve.concat()),
        (b"bTRC", b"para", curve.concat()),
    ];

    let start = HEADER_BYTES + 4 + 12 * tags.len();
    let (mut table, mut data) = (word(tags.len()).to_vec(), Vec::new());
    for (signature, kind, value) in tags {
        table.extend([*signature, word(start + data.len()), word(8 + value.len())].as_flattened());
        data.extend([kind, &[0; 4], &value[..]].concat());
        data.resize(data.len().next_multiple_of(4), 0);
    }
    Some([header(start + data.len()).to_vec(), table, data].concat())
}

fn header(profile_bytes: usize) -> [u8; HEADER_BYTES] {
    let mut header = [0; HEADER_BYTES];
    header[..4].copy_from_slice(&word(profile_bytes));
    header[8..10].copy_from_slice(&[4, 0x30]);
    header[12..24].copy_from_slice(b"mntrRGB XYZ ");
    // A fixed date of creation, so that files are the same on every run.
    header[24..30].copy_from_slice([2026, 1, 1].map(u16::to_be_bytes).as_flattened());
    header[36..40].copy_from_slice(b"acsp");
    header[68..80].copy_from_slice(&fixed(&D50));
    header
}

fn word(number: usize) -> [u8; 4] {
    (number as u32).to_be_bytes()
}

/// With 16 bits after the point.
fn fixed(numbers: &[f64]) -> Vec<u8> {
    numbers.iter().flat_map(|number| ((number * 65_536.0).round() as i32).to_be_bytes()).collect()
}

/// One record of 12 bytes, for English, whose text starts 28 bytes into the tag.
fn text(text: &str) -> Vec<u8> {
    let record = [word(1), word(12), *b"enUS", word(2 * text.len()), word(28)];
    record.into_iter().flatten().chain(text.encode_utf16().flat_map(u16::to_be_bytes)).collect()
}
