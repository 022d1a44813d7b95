//! Floats to the samples of an image. The editor's preview uses this too, so it shows the file's colours.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch, f32x16, i32x16, prelude::*};
use noise_core::internal::{at_least, at_most};

use crate::{Type, color};

/// Rounding can carry a value this far past 0..1 without the artist having asked for it.
pub const CLIP_MARGIN: f32 = 1e-4;
/// Values converted at once: a whole number of colours.
const LANES: usize = 16;
const SRGB_STEPS: usize = 8192;

/// Indexed by the square root of the linear value, in which the curve is nearly straight.
static SRGB: LazyLock<Vec<f32>> = LazyLock::new(|| {
    (0..SRGB_STEPS + 2)
        .map(|step| step as f32 / SRGB_STEPS as f32)
        .map(|root| color::encode_srgb(root * root))
        .collect()
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Eight,
    Sixteen,
    /// Floats, which stay linear and are not clipped.
    ThirtyTwo,
}

impl Depth {
    pub(crate) fn bytes(self) -> usize {
        match self {
            Self::Eight => 1,
            Self::Sixteen => 2,
            Self::ThirtyTwo => 4,
        }
    }

    /// The sample that stands for 1, unless they are floats.
    pub(crate) fn brightest(self) -> Option<f32> {
        match self {
            Self::Eight => Some(u8::MAX.into()),
            Self::Sixteen => Some(u16::MAX.into()),
            Self::ThirtyTwo => None,
        }
    }

    /// Samples as floats, with integers scaled to 0..1.
    pub(crate) fn decode_little_endian(self, bytes: &[u8]) -> Vec<f32> {
        let unit = |level: f32| level / self.brightest().unwrap_or(1.0);
        match self {
            Self::Eight => bytes.iter().map(|&level| unit(level.into())).collect(),
            Self::Sixteen => {
                bytes.as_chunks().0.iter().map(|&level| unit(u16::from_le_bytes(level).into())).collect()
            }
            Self::ThirtyTwo => bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    pub(crate) const NATIVE: Self = if cfg!(target_endian = "big") { Self::Big } else { Self::Little };
}

#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    pub ty: Type,
    /// Those past the type's components are 0.
    pub channels: usize,
    pub depth: Depth,
}

impl Encoding {
    /// Big-endian samples, and whether any value was clipped.
    pub fn encode(self, values: &[f32]) -> (Vec<u8>, bool) {
        self.encode_with(values, ByteOrder::Big, None)
    }

    /// At 8 bits, `dither` is added to each pixel before it is rounded.
    pub(crate) fn encode_with(
        self,
        values: &[f32],
        order: ByteOrder,
        dither: Option<&[f32]>,
    ) -> (Vec<u8>, bool) {
        let components = self.ty.components();
        let dither: Option<Vec<f32>> = (dither.filter(|_| self.depth == Depth::Eight)).map(|dither| {
            dither.iter().flat_map(|&offset| std::iter::repeat_n(offset, components)).collect()
        });
        let is_big = order == ByteOrder::Big;
        let (bytes, clips) = match self.depth {
            Depth::Eight => {
                dispatch!(Level::new(), simd => self.whole_samples::<_, 1>(simd, values, false, dither.as_deref()))
            }
            Depth::Sixteen => {
                dispatch!(Level::new(), simd => self.whole_samples::<_, 2>(simd, values, is_big, None))
            }
            Depth::ThirtyTwo => {
                let samples =
                    values.iter().map(|value| if is_big { value.to_be_bytes() } else { value.to_le_bytes() });
                (samples.collect::<Vec<_>>().into_flattened(), false)
            }
        };
        (self.with_channels(bytes), clips)
    }

    pub(crate) fn is_srgb(self) -> bool {
        self.ty == Type::Color && self.depth != Depth::ThirtyTwo
    }

    pub(crate) fn pixel_bytes(self) -> usize {
        self.channels * self.depth.bytes()
    }

    /// Samples of `BYTES` for every component, and whether any value was clipped.
    #[inline(always)]
    fn whole_samples<S: Simd, const BYTES: usize>(
        self,
        simd: S,
        values: &[f32],
        is_big: bool,
        dither: Option<&[f32]>,
    ) -> (Vec<u8>, bool) {
        let (srgb, brightest) = (self.is_srgb().then(|| &SRGB[..]), ((1 << (8 * BYTES)) - 1) as f32);
        let mut samples = vec![[0; BYTES]; values.len().next_multiple_of(LANES)];
        let [mut least, mut most] = [f32x16::splat(simd, 0.0); 2];
        for (index, samples) in samples.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let mut units = padded(simd, &values[index * LANES..]);
            (least, most) = (at_most(units, least), at_least(units, most));
            if let Some(srgb) = srgb {
                units = encode_colors(simd, srgb, units);
            }
            let mut levels = units * brightest + 0.5;
            if let Some(dither) = dither {
                levels += padded(simd, &dither[index * LANES..]);
            }
            let levels: i32x16<S> = within(simd, levels, brightest).to_int();
            let levels = if is_big { levels >> 8 | levels << 8 } else { levels };
            for (sample, level) in samples.iter_mut().zip(levels.as_array()) {
                sample.copy_from_slice(&level.to_le_bytes()[..BYTES]);
            }
        }
        samples.truncate(values.len());
        (samples.into_flattened(), least.reduce_min() < -CLIP_MARGIN || most.reduce_max() > 1.0 + CLIP_MARGIN)
    }

    /// Drops or adds samples at the end of each pixel.
    fn with_channels(self, bytes: Vec<u8>) -> Vec<u8> {
        let (from, to) = (self.ty.components() * self.depth.bytes(), self.pixel_bytes());
        match (from, to) {
            _ if from == to => bytes,
            // An opaque colour, which is by far the most common.
            (4, 3) => bytes
                .as_chunks()
                .0
                .iter()
                .map(|&[red, green, blue, _]| [red, green, blue])
                .collect::<Vec<_>>()
                .into_flattened(),
            _ => {
                let (mut pixels, shared) = (vec![0; bytes.len() / from * to], from.min(to));
                for (pixel, bytes) in pixels.chunks_exact_mut(to).zip(bytes.chunks_exact(from)) {
                    pixel[..shared].copy_from_slice(&bytes[..shared]);
                }
                pixels
            }
        }
    }
}

/// The first vector of `values`, padded with zeros.
#[inline(always)]
fn padded<S: Simd>(simd: S, values: &[f32]) -> f32x16<S> {
    let Some(whole) = values.first_chunk() else {
        let mut lanes = [0.0; LANES];
        lanes[..values.len()].copy_from_slice(values);
        return f32x16::load_array(simd, lanes);
    };
    f32x16::load_array_ref(simd, whole)
}

#[inline(always)]
fn within<S: Simd>(simd: S, values: f32x16<S>, most: f32) -> f32x16<S> {
    at_most(at_least(values, f32x16::splat(simd, 0.0)), f32x16::splat(simd, most))
}

/// Four linear colours as sRGB. Alpha stays as it is.
#[inline(always)]
fn encode_colors<S: Simd>(simd: S, srgb: &[f32], linear: f32x16<S>) -> f32x16<S> {
    let places = within(simd, linear, 1.0).sqrt() * SRGB_STEPS as f32;
    let (steps, [mut below, mut above]) = (places.to_int::<i32x16<S>>(), [linear.to_array(); 2]);
    for lane in 0..LANES {
        if lane % 4 < 3 {
            [below[lane], above[lane]] = [srgb[steps[lane] as usize], srgb[steps[lane] as usize + 1]];
        }
    }
    let (below, above) = (f32x16::load_array(simd, below), f32x16::load_array(simd, above));
    below + (above - below) * (places - f32x16::float_from(steps))
}
