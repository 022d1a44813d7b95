//! Drains the small pits that come of drawing a valley with other pixels than it was cut in.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::plane::{Plane, Rect, threads};

/// A pit that holds more pixels than this is left.
const MOST_PIXELS: usize = 400;
const AROUND: [[i32; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

type Pixel = [i32; 2];

/// Cuts a channel from each pit that is above the water's `level` to lower ground, if there is any within `reach`.
///
/// Both planes must cover twice the reach around the area. Each channel is found in the heights as they were, so no
/// pixel depends on the area.
pub(crate) fn open_pits(heights: &Plane, level: &Plane, area: Rect, reach: i32) -> Plane {
    let (near, mut opened) = (area.grown([reach - 1; 2]), heights.cropped(area));
    let is_pit = |&[x, y]: &Pixel| {
        let height = heights.at(x, y);
        AROUND.iter().all(|[right, down]| heights.at(x + right, y + down) > height) && height > level.at(x, y)
    };
    let channels = threads::map(near.rows().collect(), |y| {
        let pits = near.columns().map(|x| [x, y]).filter(is_pit);
        Vec::from_iter(pits.filter_map(|pit| way_out(heights, pit, reach)))
    });
    for channel in channels.iter().flatten() {
        let [low, high] = [channel[0], channel[channel.len() - 1]].map(|[x, y]| heights.at(x, y));
        for (step, &[x, y]) in channel.iter().enumerate().skip(1) {
            if area.columns().contains(&x) && area.rows().contains(&y) {
                let height = &mut opened.values[area.index_of(x, y)];
                *height = height.min(high - (high - low) * (1.0 - step as f32 / (channel.len() - 1) as f32));
            }
        }
    }
    opened
}

/// From lower ground over the lowest pass, back to the pit.
fn way_out(heights: &Plane, pit: Pixel, reach: i32) -> Option<Vec<Pixel>> {
    let bottom = heights.at(pit[0], pit[1]);
    let (mut came_from, mut shore) = (HashMap::from([(pit, pit)]), BinaryHeap::from([Reverse((0, pit))]));
    for _ in 0..MOST_PIXELS {
        let Reverse((_, from)) = shore.pop()?;
        for [right, down] in AROUND {
            let pixel = [from[0] + right, from[1] + down];
            if (0..2).any(|axis| (pixel[axis] - pit[axis]).abs() >= reach) || came_from.contains_key(&pixel) {
                continue;
            }
            came_from.insert(pixel, from);
            let above = heights.at(pixel[0], pixel[1]) - bottom;
            if above < 0.0 {
                return Some(
                    std::iter::successors(Some(pixel), |at| (*at != pit).then(|| came_from[at])).collect(),
                );
            }
            // Floats that are not negative sort as their bits do.
            shore.push(Reverse((above.to_bits(), pixel)));
        }
    }
    None
}
