//! Shadows that a height casts, in a number of passes that grows with the logarithm of their length.
//!
//! Each pixel keeps the point towards the sun that rises furthest above a ray from the sun's lower edge. A pass looks
//! twice as far as the one before, by asking the pixel at the end of what it has seen.

use crate::plane::{Plane, Rect};

/// In degrees. A narrower sun would leave the edges of shadows jagged.
const NARROWEST_SUN: f32 = 2.0;
/// In pixels. Nearer than this, blending between pixels would raise false shadows in every crease.
const NEAREST_OCCLUDER: f32 = 2.0;

pub(crate) struct Sun {
    /// In degrees clockwise from the top.
    pub(crate) bearing: f32,
    /// In degrees, as is `width`.
    pub(crate) elevation: f32,
    pub(crate) width: f32,
    /// The pixels that a height of 1 stands for.
    pub(crate) depth: f32,
    /// In pixels.
    pub(crate) longest_shadow: f32,
}

impl Sun {
    fn towards(&self) -> [f32; 2] {
        let (sin, cos) = libm::sincosf((self.bearing % 360.0).to_radians());
        [sin, -cos]
    }

    /// How far each pass looks, in pixels. They add up to the longest shadow.
    fn strides(&self) -> Vec<f32> {
        let (mut strides, mut seen) = (vec![NEAREST_OCCLUDER, 1.0], 2.0);
        while seen + 1.0 < self.longest_shadow {
            strides.push(seen.min(self.longest_shadow - seen - 1.0));
            seen *= 2.0;
        }
        strides
    }

    fn margin(&self, stride: f32) -> [i32; 2] {
        self.towards().map(|way| (way * stride).abs() as i32 + 2)
    }

    pub(crate) fn reach(&self) -> [f32; 2] {
        [0, 1].map(|axis| self.strides().into_iter().map(|stride| self.margin(stride)[axis] as f32).sum())
    }

    /// The share of the sun that each pixel sees.
    pub(crate) fn light(&self, height: &Plane, area: Rect) -> Plane {
        let half = self.width.clamp(NARROWEST_SUN, 90.0) / 2.0;
        let [lower, upper] =
            [-half, half].map(|edge| libm::tanf((self.elevation + edge).clamp(0.0, 89.0).to_radians()));
        // The height of the point that is kept, in pixels, and how far away it is.
        let mut kept: Option<[Plane; 2]> = None;
        for stride in self.strides() {
            let rect = kept
                .as_ref()
                .map_or(height.rect, |[tops, _]| tops.rect)
                .grown(self.margin(stride).map(|m| -m));
            let way = self.towards().map(|way| way * stride);
            kept = Some(Plane::several_from_rows(rect, |y, [top, distance]| {
                for (x, point) in rect.columns().zip(top.iter_mut().zip(distance)) {
                    (*point.0, *point.1) = match &kept {
                        None => (height.between([x, y], way) * self.depth, stride),
                        Some([tops, distances]) => {
                            let near = (tops.at(x, y), distances.at(x, y));
                            let far = (tops.between([x, y], way), distances.between([x, y], way) + stride);
                            if far.0 - far.1 * lower > near.0 - near.1 * lower { far } else { near }
                        }
                    };
                }
            }));
        }
        let [tops, distances] = kept.expect("there is a stride");
        Plane::from_pixels(area, |x, y| {
            let horizon = (tops.at(x, y) - height.at(x, y) * self.depth) / distances.at(x, y);
            let seen = if horizon <= lower { 1.0 } else { ((upper - horizon) / (upper - lower)).max(0.0) };
            seen * seen * (3.0 - 2.0 * seen)
        })
    }
}
