//! Makes a picture repeat without a seam.
//!
//! Near its top and bottom it gives way to a copy that is shifted by half its height, and so runs on across the edge.
//! Broad light and colour fade from one to the other. Detail would lose its contrast that way, so it changes over along
//! the line where the two differ least (Efros and Freeman, 2001). Then the same is done for the sides.

use std::ops::Range;

use super::Gaussian;
use crate::plane::Plane;

/// Of the picture's height.
const BAND_WIDTHS: [f32; 2] = [0.02, 0.3];
/// As shares of the band: the blur that tells broad from detail, and half the width of a join.
const BROAD: f32 = 0.3;
const FEATHER: f32 = 0.02;

/// `planes` start at pixel (0, 0). `width` is the share of each side that may be replaced.
pub(crate) fn make_tile(planes: Vec<Plane>, width: f32) -> Vec<Plane> {
    let width = width.abs().clamp(BAND_WIDTHS[0], BAND_WIDTHS[1]);
    [false, true].into_iter().fold(planes, |planes, sides_wrap| {
        join_top_and_bottom(&planes, width, sides_wrap).iter().map(Plane::transposed).collect()
    })
}

fn join_top_and_bottom(planes: &[Plane], width: f32, sides_wrap: bool) -> Vec<Plane> {
    let rect = planes[0].rect;
    let (height, band) = (rect.end[1], width * rect.end[1] as f32);
    let feather = (FEATHER * band).max(0.5);
    let rows = (feather + 1.0) as i32..(band - feather) as i32;
    if rows.is_empty() {
        return planes.to_vec();
    }
    let blur = Gaussian::round(BROAD * band, [sides_wrap.then_some(rect.end[0]), None]);
    let margin = blur.reach().map(|pixels| pixels as i32);
    let broad: Vec<Plane> =
        planes.iter().map(|plane| blur.apply(&plane.padded(margin, [sides_wrap, false]), rect)).collect();
    let shifted = |y: i32| (y + height / 2) % height;
    let detail = |channel: usize, x: i32, y: i32| planes[channel].at(x, y) - broad[channel].at(x, y);
    let mismatch = |x: i32, y: i32| {
        (0..planes.len()).map(|channel| (detail(channel, x, y) - detail(channel, x, shifted(y))).abs()).sum()
    };
    // Both count their rows from their own edge.
    let from_top = cheapest_loop(rect.end[0], rows.clone(), mismatch);
    let from_bottom = cheapest_loop(rect.end[0], rows, |x, y| mismatch(x, height - 1 - y));

    let joined = |channel: usize| {
        let values = planes[channel].values.iter().copied();
        let (least, most) =
            values.fold((f32::MAX, f32::MIN), |(least, most), value| (least.min(value), most.max(value)));
        Plane::from_pixels(rect, |x, y| {
            let (inwards, line) =
                if y < height / 2 { (y, &from_top) } else { (height - 1 - y, &from_bottom) };
            let fade = ease(inwards as f32 / band);
            if fade == 1.0 {
                return planes[channel].at(x, y);
            }
            let cut = ease(0.5 + (inwards - line[x as usize]) as f32 / (2.0 * feather));
            let mix = |other: f32, own: f32, share: f32| other + (own - other) * share;
            let light = mix(broad[channel].at(x, shifted(y)), broad[channel].at(x, y), fade);
            (light + mix(detail(channel, x, shifted(y)), detail(channel, x, y), cut)).clamp(least, most)
        })
    };
    (0..planes.len()).map(joined).collect()
}

fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// A row for each column, moving by one at most, that ends where it starts and costs little.
fn cheapest_loop(columns: i32, rows: Range<i32>, cost: impl Fn(i32, i32) -> f32) -> Vec<i32> {
    let cheapest = |end: Option<usize>| {
        let mut totals: Vec<Vec<f32>> = Vec::with_capacity(columns as usize);
        let best_before = |totals: &[f32], row: usize| {
            let near = [row, row.saturating_sub(1), (row + 1).min(totals.len() - 1)];
            near.into_iter()
                .reduce(|best, row| if totals[row] < totals[best] { row } else { best })
                .unwrap_or(row)
        };
        for x in 0..columns {
            let before = |row: usize| match totals.last() {
                Some(totals) => totals[best_before(totals, row)],
                None if end.is_none_or(|end| end == row) => 0.0,
                None => f32::INFINITY,
            };
            totals.push(rows.clone().enumerate().map(|(row, y)| before(row) + cost(x, y)).collect());
        }
        let last = &totals[totals.len() - 1];
        let mut row = end.or((0..last.len()).min_by(|&a, &b| last[a].total_cmp(&last[b]))).unwrap_or(0);
        let mut line: Vec<usize> =
            (totals.iter().rev()).map(|totals| (row = best_before(totals, row), row).1).collect();
        line.reverse();
        line
    };
    // The best open line says where a closed one should start.
    cheapest(Some(cheapest(None)[0])).into_iter().map(|row| rows.start + row as i32).collect()
}
