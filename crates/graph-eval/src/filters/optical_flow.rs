//! How each pixel moves from one picture to the next.
//!
//! It is Horn and Schunck's method: the motion that explains the change best, and is smooth wherever the pictures
//! say nothing. It is found on a small copy first, and each larger copy corrects it.

use crate::plane::{Plane, Rect};

/// No copy has a shorter side.
const SMALLEST_SIDE: i32 = 12;
/// How often the second picture is pulled back along the motion so far, at each size.
const WARPS: usize = 4;
const SWEEPS: usize = 20;
/// How much a smooth motion counts, against the typical squared slope of the pictures.
const SMOOTHNESS: f32 = 2.0;
/// A picture with no steeper slopes a pixel is too faint to follow.
const FAINTEST_SLOPE: f32 = 1.0 / 1024.0;

/// In pixels, along x and y. The pictures start at pixel (0, 0).
pub(crate) fn optical_flow(from: &Plane, to: &Plane, wraps: [bool; 2]) -> [Plane; 2] {
    let (rect, size) = (from.rect, from.rect.end);
    let mut motion = if size.iter().all(|&side| side >= 2 * SMALLEST_SIDE) {
        let half = size.map(|side| side / 2);
        let [from, to] = [from, to].map(|picture| resized(&smoothed(picture, wraps), half, 1.0, wraps));
        let coarse = optical_flow(&from, &to, wraps);
        [0, 1].map(|axis| resized(&coarse[axis], size, size[axis] as f32 / half[axis] as f32, wraps))
    } else {
        [0, 1].map(|_| Plane::zeros(rect))
    };
    for _ in 0..WARPS {
        let constraints = constraints(from, to, &motion, wraps);
        for _ in 0..SWEEPS {
            motion = swept(&motion, &constraints, wraps);
        }
    }
    motion
}

/// At each pixel, a motion `m` explains the change if `dot(slope, m) + change` is 0.
struct Constraints {
    slope: [Plane; 2],
    change: Plane,
    /// The squared slope that counts as much as the neighbours do.
    stiffness: f32,
}

fn constraints(from: &Plane, to: &Plane, motion: &[Plane; 2], wraps: [bool; 2]) -> Constraints {
    let rect = from.rect;
    let pulled = Plane::from_pixels(rect, |x, y| {
        to.anywhere([x as f32 + motion[0].at(x, y), y as f32 + motion[1].at(x, y)], wraps)
    });
    let [from, pulled] = equally_bright([from, &pulled]);
    let sum = Plane::from_pixels(rect, |x, y| from.at(x, y) + pulled.at(x, y)).padded([1; 2], wraps);
    let slope = [[1, 0], [0, 1]].map(|[right, down]| {
        Plane::from_pixels(rect, |x, y| (sum.at(x + right, y + down) - sum.at(x - right, y - down)) * 0.25)
    });
    let change = Plane::from_pixels(rect, |x, y| {
        pulled.at(x, y)
            - from.at(x, y)
            - slope[0].at(x, y) * motion[0].at(x, y)
            - slope[1].at(x, y) * motion[1].at(x, y)
    });
    // Each pixel counts by its own slope, so that the empty margin of a sprite does not.
    let squares = slope[0].values.iter().zip(&slope[1].values).map(|(x, y)| f64::from(x * x + y * y));
    let typical =
        squares.clone().map(|square| square * square).sum::<f64>() / squares.sum::<f64>().max(1e-30);
    let stiffness = (SMOOTHNESS * typical as f32).max(FAINTEST_SLOPE * FAINTEST_SLOPE);
    Constraints { slope, change, stiffness }
}

/// With the brighter dimmed to match the other, so that a fade is not taken for a move.
fn equally_bright(pictures: [&Plane; 2]) -> [Plane; 2] {
    let lengths = pictures
        .map(|picture| picture.values.iter().map(|&own| f64::from(own) * f64::from(own)).sum::<f64>().sqrt());
    [0, 1].map(|index| {
        let gain = if lengths[index] > lengths[1 - index] {
            (lengths[1 - index] / lengths[index]) as f32
        } else {
            1.0
        };
        Plane::from_pixels(pictures[index].rect, |x, y| pictures[index].at(x, y) * gain)
    })
}

/// Each pixel takes its neighbours' motion, and corrects that towards its own constraint.
fn swept(
    motion: &[Plane; 2],
    Constraints { slope, change, stiffness }: &Constraints,
    wraps: [bool; 2],
) -> [Plane; 2] {
    let [across, down] = motion.each_ref().map(|plane| smoothed(plane, wraps));
    Plane::several_from_rows(change.rect, |y, [right, below]| {
        let [across, down, slope_x, slope_y, change] =
            [&across, &down, &slope[0], &slope[1], change].map(|plane| plane.row(y));
        for x in 0..right.len() {
            let error = slope_x[x] * across[x] + slope_y[x] * down[x] + change[x];
            let step = error / (stiffness + slope_x[x] * slope_x[x] + slope_y[x] * slope_y[x]);
            (right[x], below[x]) = (across[x] - slope_x[x] * step, down[x] - slope_y[x] * step);
        }
    })
}

/// By 1, 2, 1 along each axis.
fn smoothed(plane: &Plane, wraps: [bool; 2]) -> Plane {
    let padded = plane.padded([1; 2], wraps);
    Plane::from_rows(plane.rect, |y, row| {
        let [above, own, below] = [y - 1, y, y + 1].map(|y| padded.row(y));
        let column = |x: usize| above[x] + 2.0 * own[x] + below[x];
        for (x, value) in row.iter_mut().enumerate() {
            *value = (column(x) + 2.0 * column(x + 1) + column(x + 2)) / 16.0;
        }
    })
}

/// With its values multiplied by `factor`.
fn resized(plane: &Plane, size: [i32; 2], factor: f32, wraps: [bool; 2]) -> Plane {
    let place =
        |at: i32, axis: usize| (at as f32 + 0.5) * plane.rect.end[axis] as f32 / size[axis] as f32 - 0.5;
    Plane::from_pixels(Rect { start: [0; 2], end: size }, |x, y| {
        plane.anywhere([place(x, 0), place(y, 1)], wraps) * factor
    })
}
