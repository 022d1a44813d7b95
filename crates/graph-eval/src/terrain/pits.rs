//! Drains the small pits that come of drawing a valley with other pixels than it was cut in.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::filters::weighted_sum;
use crate::plane::{Plane, Rect, threads};

/// A pit that holds more pixels than this is left.
const MOST_PIXELS: usize = 400;
/// From one corner to the next, as a share of its height. Any less would be lost in rounding.
const LEAST_FALL: f32 = 2.0 * f32::EPSILON;
const AROUND: [[i32; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

type Pixel = [i32; 2];

/// How far around an area [`open_pits`] reads.
pub(crate) fn pit_margin(reach: i32) -> i32 {
    4 * round_reaches(reach).iter().sum::<i32>()
}

/// The first round's channels leave a few small pits, which the second opens.
fn round_reaches(reach: i32) -> [i32; 2] {
    [reach, (reach + 3) / 4]
}

/// Cuts a channel from each pit that is above the water's `level` to lower ground, if there is any within `reach`.
///
/// A terrain tile has its heights at the corners of the pixels, where a narrow stream is blended with its banks. So
/// that has pits of its own, and they are opened too.
/// The result is smaller than the heights by [`pit_margin`] on each side.
pub(crate) fn open_pits(mut heights: Plane, level: &Plane, reach: i32) -> Plane {
    for reach in round_reaches(reach) {
        for open in [opened_at_corners, opened_at_centres] {
            heights = open(&heights, level, heights.rect.grown([-2 * reach; 2]), reach);
        }
    }
    heights
}

fn opened_at_centres(heights: &Plane, level: &Plane, area: Rect, reach: i32) -> Plane {
    let mut opened = heights.cropped(area);
    for channel in channels(heights, level, area, reach) {
        let [low, high] = [channel[0], channel[channel.len() - 1]].map(|[x, y]| heights.at(x, y));
        for (step, &pixel) in channel.iter().enumerate().skip(1) {
            lower(&mut opened, pixel, high - (high - low) * (1.0 - step as f32 / (channel.len() - 1) as f32));
        }
    }
    opened
}

fn opened_at_corners(heights: &Plane, level: &Plane, area: Rect, reach: i32) -> Plane {
    let inner = Rect { end: heights.rect.end.map(|end| end - 1), ..heights.rect };
    let corners = Plane::from_rows(inner, |y, out| {
        let rows = [y, y + 1].map(|y| heights.row(y));
        weighted_sum(&[rows[0], &rows[0][1..], rows[1], &rows[1][1..]].map(|row| (row, 0.25)), out);
    });
    let mut opened = heights.cropped(area);
    for channel in channels(&corners, level, Rect { start: area.start.map(|start| start - 1), ..area }, reach)
    {
        let [low, high] = [channel[0], channel[channel.len() - 1]].map(|[x, y]| corners.at(x, y));
        let fall = (0.5 * (high - low) / (channel.len() - 1) as f32).max(LEAST_FALL * high.abs());
        let pixels = channel.iter().flat_map(|&corner| around(corner));
        let mut cut = HashMap::from_iter(pixels.map(|[x, y]| ([x, y], heights.at(x, y))));
        channel.windows(2).rev().for_each(|pair| cut_banks(&mut cut, pair[1], pair[0], fall));
        cut.into_iter().for_each(|(pixel, height)| lower(&mut opened, pixel, height));
    }
    opened
}

/// Brings a corner down to `fall` below the one before, by the pixels that they do not share. The higher lose more.
fn cut_banks(heights: &mut HashMap<Pixel, f32>, before: Pixel, corner: Pixel, fall: f32) {
    let sum = |corner: Pixel| around(corner).iter().map(|pixel| f64::from(heights[pixel])).sum::<f64>();
    let excess = (sum(corner) - sum(before)) as f32 + 4.0 * fall;
    if excess <= 0.0 {
        return;
    }
    let own = Vec::from_iter(around(corner).into_iter().filter(|pixel| !around(before).contains(pixel)));
    let lowest = own.iter().map(|pixel| heights[pixel]).fold(f32::MAX, f32::min);
    let weights = Vec::from_iter(own.iter().map(|pixel| heights[pixel] - lowest + excess / 4.0));
    let total: f32 = weights.iter().sum();
    for (pixel, weight) in own.into_iter().zip(weights) {
        heights.insert(pixel, heights[&pixel] - excess * (weight / total));
    }
}

/// The pixels that meet at the bottom right corner of one.
fn around([x, y]: Pixel) -> [Pixel; 4] {
    [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]]
}

fn lower(heights: &mut Plane, [x, y]: Pixel, to: f32) {
    if heights.rect.columns().contains(&x) && heights.rect.rows().contains(&y) {
        let height = &mut heights.values[heights.rect.index_of(x, y)];
        *height = height.min(to);
    }
}

/// The ways out that may cross an area. Each is found in the heights as they were, so no pixel depends on the area.
fn channels(heights: &Plane, level: &Plane, area: Rect, reach: i32) -> impl Iterator<Item = Vec<Pixel>> {
    let near = area.grown([reach - 1; 2]);
    let is_pit = |&[x, y]: &Pixel| {
        let height = heights.at(x, y);
        let around = AROUND.iter().map(|[right, down]| heights.at(x + right, y + down));
        // Its floor may be two pixels that have rounded to one height. Any more are flat ground.
        around.clone().all(|other| other >= height)
            && around.filter(|&other| other == height).count() <= 1
            && height > level.at(x, y)
    };
    let rows = threads::map(near.rows().collect(), |y| {
        // Few pixels are the lowest even of their row and column, and that is quick to see.
        let [above, row, below] = [-1, 0, 1].map(|down| heights.row_from(near.start[0] - 1, y + down));
        let crosses = near.columns().zip(row.windows(3)).zip(above[1..].iter().zip(&below[1..]));
        let hollows =
            crosses.filter(|((_, row), (above, below))| row[1] <= row[0].min(row[2]).min(above.min(**below)));
        let pits = hollows.map(|((x, _), _)| [x, y]).filter(is_pit);
        Vec::from_iter(pits.filter_map(|pit| way_out(heights, pit, reach)))
    });
    rows.into_iter().flatten()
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
