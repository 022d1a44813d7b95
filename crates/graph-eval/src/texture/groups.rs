//! How many rows are drawn at a time, and how many outputs, so that memory grows with neither.

use super::request::{Packing, Request};
use crate::Type;

const BAND_PIXELS: usize = 1 << 16;
/// Wide images get up to this many rows, if they fit in `TALL_BAND_FLOATS`, to spread the cost of starting grid kernels.
const TALL_BAND_ROWS: usize = 64;
const TALL_BAND_FLOATS: usize = 1 << 18;
/// A band has a multiple of this many rows. Fewer would spend their time setting up grid kernels, and it is
/// the height of a block in an EXR file.
pub(super) const BAND_UNIT: usize = 16;
/// Small images are cut into this many bands, to keep threads busy.
const FEWEST_BANDS: usize = 16;
/// In a band of all the outputs of a group.
const MOST_GROUP_FLOATS: usize = 16 << 20;
/// What the sinks of a group may keep of whole pictures.
const MOST_GROUP_PAGE_BYTES: u64 = 512 << 20;

/// The rows that a file is written in. They depend neither on threads nor on other outputs, so its bytes do not.
///
/// It is a power of two, so that the tallest band of a group is a whole number of each of the others.
pub(super) fn band_rows([width, height]: [usize; 2], ty: Type) -> usize {
    let tall = (TALL_BAND_FLOATS / ty.components() / width).min(TALL_BAND_ROWS);
    1 << (BAND_PIXELS / width).max(tall).min(height / FEWEST_BANDS).max(BAND_UNIT).ilog2()
}

/// Cuts outputs of these types into the fewest runs that can each be drawn at once, and gives their lengths.
pub(super) fn group_lengths(
    request: &Request,
    size: [usize; 2],
    types: impl Iterator<Item = Type>,
) -> Vec<usize> {
    let band_pixels = band_rows(size, Type::Float) * size[0];
    let page_bytes = size[0] as u64 * size[1] as u64 * kept_bytes(request);
    let most_components =
        (MOST_GROUP_FLOATS / band_pixels).min((MOST_GROUP_PAGE_BYTES / page_bytes.max(1)) as usize);
    let (mut lengths, mut components) = (Vec::new(), 0);
    for ty in types {
        components += ty.components();
        match lengths.last_mut() {
            Some(length) if components <= most_components => *length += 1,
            _ => {
                lengths.push(1);
                components = ty.components();
            }
        }
    }
    lengths
}

/// What a sink keeps for each component of each pixel of a page.
fn kept_bytes(request: &Request) -> u64 {
    // The mipmaps of a volume keep the sums of a slice, in doubles.
    if request.options.mips && request.layers.packing == Packing::Pages {
        return size_of::<f64>() as u64;
    }
    request.format.holds_pages_in_memory().into()
}
