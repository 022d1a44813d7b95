//! A threshold map whose pixels below any level are evenly spread.
//!
//! It is Ulichney's void-and-cluster method, from an empty start: the next rank always goes to the pixel that is
//! least crowded by the earlier ones. The crowding is in integers, so every machine makes the same map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use noise_core::Hash;

use crate::plane::{Plane, Rect};

/// The standard deviation of the crowding round a pixel, and how far it is followed.
const SPREAD: f32 = 1.6;
const REACH: usize = 7;
/// At the pixel itself. The sum over all neighbours stays below [`TAKEN`].
const MOST_CROWDING: f32 = (1 << 26) as f32;
const TAKEN: u32 = 1 << 31;
/// The bits of random crowding that each pixel starts with, which settle ties.
const TIE_BITS: u32 = 12;
/// The pixels in a row whose least crowding the heap holds as one entry.
const RUN: usize = 32;
/// A longer side repeats, if one of these lengths divides it.
const TILE_SIDES: Range<i32> = 128..513;

/// It tiles, and each of its values is as common as any other.
pub(crate) fn blue_noise(size: [i32; 2], seed: u32) -> Plane {
    let tile = size.map(|side| TILE_SIDES.rev().find(|length| side % length == 0).unwrap_or(side));
    let (ranks, count) = (ranks(tile.map(|side| side as usize), seed), tile[0] as f32 * tile[1] as f32);
    Plane::from_pixels(Rect { start: [0; 2], end: size }, |x, y| {
        (ranks[(y % tile[1] * tile[0] + x % tile[0]) as usize] as f32 + 0.5) / count
    })
}

fn ranks([width, height]: [usize; 2], seed: u32) -> Vec<u32> {
    let kernel: [[u32; 2 * REACH + 1]; 2 * REACH + 1] = std::array::from_fn(|y| {
        std::array::from_fn(|x| {
            let square = (x.abs_diff(REACH).pow(2) + y.abs_diff(REACH).pow(2)) as f32;
            (libm::expf(-square / (2.0 * SPREAD * SPREAD)) * MOST_CROWDING) as u32
        })
    });
    let tie = |index: usize| Hash::Xx.bits([(index % width) as i32, (index / width) as i32], seed);
    let mut crowding = Vec::from_iter((0..width * height).map(|index| tie(index) >> (u32::BITS - TIE_BITS)));
    let mut ranks = vec![0; crowding.len()];

    // Crowding only grows, so an entry that is out of date comes up too early, and is simply put back.
    let mut runs = BinaryHeap::from_iter((0..crowding.len()).step_by(RUN).map(|start| Reverse((0, start))));
    let mut rank = 0;
    while rank < ranks.len() as u32 {
        let Some(mut entry) = runs.peek_mut() else { break };
        let Reverse((known, start)) = *entry;
        let run = &crowding[start..(start + RUN).min(crowding.len())];
        let least = run.iter().copied().fold(u32::MAX, u32::min);
        if least > known {
            *entry = Reverse((least, start));
            continue;
        }
        let pixel = start + run.iter().take_while(|&&own| own != least).count();
        (ranks[pixel], rank) = (rank, rank + 1);
        crowding[pixel] += TAKEN;
        let [left, top] = [(pixel % width, width), (pixel / width, height)]
            .map(|(at, side)| (at + REACH * (side - 1)) % side);
        for (y, weights) in (0..height).cycle().skip(top).zip(&kernel) {
            let row = &mut crowding[y * width..][..width];
            match row.get_mut(left..left + weights.len()) {
                Some(near) => near.iter_mut().zip(weights).for_each(|(own, weight)| *own += weight),
                None => (left..).zip(weights).for_each(|(x, weight)| row[x % width] += weight),
            }
        }
    }
    ranks
}
