//! The second sweep of a distance transform: the lower envelope of the parabolas that some lines offer a path.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::rows::LANES;

/// A crossing is placed to one part in this many of a pixel.
pub(super) const STEPS_A_PIXEL: i32 = 256;
/// How far to either side a line is held against two others.
const RIVALS: [usize; 4] = [1, 4, 16, 64];
const MARGIN: usize = RIVALS[RIVALS.len() - 1];

/// The squared distance from the pixels along a path to the crossing that one line across it offers.
#[derive(Clone, Copy)]
struct Parabola {
    line: i64,
    /// Its value at line 0, in squared steps.
    height: i64,
    /// How much greater those two are than the last one's. Their ratio says from where on this one is lower.
    rise: i64,
    run: i64,
}

impl Parabola {
    /// It is lower than any before it, from the start.
    const FIRST: Self = Self { line: 0, height: 0, rise: -1, run: 0 };
    /// It is never lower.
    const LAST: Self = Self { rise: 1, ..Self::FIRST };

    fn after(last: Self, line: i64, height: i64) -> Self {
        Self { line, height, rise: height - last.height, run: line - last.line }
    }

    /// Whether it takes over before the `next` one does.
    fn shows_before(self, next: Self) -> bool {
        i128::from(self.rise) * i128::from(next.run) < i128::from(next.rise) * i128::from(self.run)
    }
}

/// For the pixels of a path from `first` on, the way along it and across it to the nearest crossing of any line that it
/// meets. `offered` has each line's own way to its crossing. Of two as near, the earlier wins.
pub(super) fn nearest_of_lines(offered: &[f32], first: i32, reach: f32, [along, across]: [&mut [f32]; 2]) {
    const SQUARE: i64 = (STEPS_A_PIXEL * STEPS_A_PIXEL) as i64;
    /// Adding this leaves a whole number in the low bits, without the checks of a cast.
    const TO_BITS: f64 = (3_u64 << 51) as f64;
    let mut parabolas =
        dispatch!(Level::new(), simd => contenders(simd, offered, reach)).into_iter().map(|line| {
            let (way, line) = (offered[line as usize], i64::from(line));
            let steps = i64::from((f64::from(way * STEPS_A_PIXEL as f32) + TO_BITS).to_bits() as i32);
            (line, steps * steps + line * line * SQUARE)
        });
    let Some((line, height)) = parabolas.next() else {
        return [along, across].into_iter().for_each(|out| out.fill(f32::INFINITY));
    };

    // Those that are lowest somewhere, in order.
    let (mut lowest, mut last) =
        (Vec::with_capacity(offered.len() + 1), Parabola { line, height, ..Parabola::FIRST });
    for (line, height) in parabolas {
        while !last.shows_before(Parabola::after(last, line, height)) {
            last = lowest.pop().expect("the first always shows");
        }
        lowest.push(last);
        last = Parabola::after(last, line, height);
    }
    lowest.extend([last, Parabola::LAST]);

    let (mut next, mut line, mut way) = (0, 0, 0.0);
    for (at, (along, across)) in (i64::from(first)..).zip(along.iter_mut().zip(across)) {
        while lowest[next].rise < 2 * SQUARE * at * lowest[next].run {
            (line, next) = (lowest[next].line, next + 1);
            way = offered[line as usize];
        }
        (*along, *across) = ((line - at) as f32, way);
    }
}

/// The lines that are within `reach`, less most of those whose parabolas are lowest nowhere. Telling that for a whole
/// vector at once spares the exact search a wrong guess at each.
#[inline(always)]
fn contenders<S: Simd>(simd: S, offered: &[f32], reach: f32) -> Vec<u32> {
    let mut squares = vec![f32::INFINITY; offered.len() + 2 * MARGIN + LANES];
    for (square, way) in squares[MARGIN..].iter_mut().zip(offered) {
        *square = way * way;
    }
    let mut lines = Vec::with_capacity(offered.len());
    for first in (0..offered.len()).step_by(LANES) {
        let around = &squares[first..][..2 * MARGIN + LANES];
        let own = f32x16::from_slice(simd, &around[MARGIN..][..LANES]);
        let mut contends = own.simd_lt(reach * reach);
        for apart in RIVALS {
            let before = f32x16::from_slice(simd, &around[MARGIN - apart..][..LANES]);
            let after = f32x16::from_slice(simd, &around[MARGIN + apart..][..LANES]);
            // Above their mean, one of the two is always lower. The factor is a half, and more than rounding can take.
            contends &= own.simd_le((before + after + (2 * apart * apart) as f32) * 0.500_001);
        }
        let mut bits = contends.to_bitmask();
        while bits != 0 {
            lines.push(first as u32 + bits.trailing_zeros());
            bits &= bits - 1;
        }
    }
    lines
}
