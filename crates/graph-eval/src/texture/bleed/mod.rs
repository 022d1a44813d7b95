//! Gives each clear texel the colour of the visible ones beside it.
//!
//! A GPU filters colour and alpha apart, so whatever colour hides beside a shape shows as its rim. Only
//! clear texels change, and only visible ones are read, so the order of the work does not matter.

mod cube;
mod first_level;
mod mipmap;

pub(super) use self::first_level::FirstLevel;
pub(super) use self::mipmap::Mipmap;
use crate::texture::quantize::Depth;

/// Red, green, blue and straight alpha.
type Texel = [f32; 4];

/// Which texels a filter blends at the edges of an image.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edges {
    /// Along each of x, y and z, those of the opposite edge or none.
    Wrap([bool; 3]),
    /// Those of the next face.
    Cube,
}

impl Edges {
    /// The face and place of the texel at `place`, which is at most one step outside a face of `size`.
    fn locate(self, size: [i32; 3], face: u32, place: [i32; 3]) -> Option<(u32, [i32; 3])> {
        let is_inside = |axis: usize| (0..size[axis]).contains(&place[axis]);
        match self {
            _ if (0..3).all(is_inside) => Some((face, place)),
            Self::Wrap(wraps) if (0..3).all(|axis| wraps[axis] || is_inside(axis)) => {
                Some((face, [0, 1, 2].map(|axis| place[axis].rem_euclid(size[axis]))))
            }
            Self::Cube if is_inside(2) => {
                let (face, [x, y]) = cube::across_edge(size[0], face, [place[0], place[1]])?;
                Some((face, [x, y, 0]))
            }
            _ => None,
        }
    }
}

/// Tells clear texels from visible ones. One whose alpha could be rounded either way counts as both.
#[derive(Clone, Copy)]
pub(super) struct Cutoffs {
    clear_below: f32,
    visible_from: f32,
}

impl Cutoffs {
    /// For an alpha that is stored as it is.
    const EXACT: Self = Self { clear_below: f32::MIN_POSITIVE, visible_from: f32::MIN_POSITIVE };

    /// For an alpha that is yet to be rounded, after dithering by up to `dither` levels either way.
    pub(super) fn before_rounding(depth: Depth, dither: f32) -> Self {
        const ROUNDING_ERROR: f32 = 1e-3;
        let Some(brightest) = depth.brightest() else { return Self::EXACT };
        let doubt = dither + ROUNDING_ERROR;
        Self { clear_below: (0.5 + doubt) / brightest, visible_from: (0.5 - doubt) / brightest }
    }

    fn is_clear(self, &[.., alpha]: &Texel) -> bool {
        alpha < self.clear_below
    }

    fn is_visible(self, &[.., alpha]: &Texel) -> bool {
        alpha >= self.visible_from
    }

    /// Colours the clear texels of `row`. `around` has that row and those that touch it, and in each of
    /// them column `start` is the row's first.
    fn bleed<'t>(self, row: &mut [Texel], start: usize, around: impl Iterator<Item = &'t [Texel]>) {
        let around: Vec<_> = around.filter(|row| row.iter().any(|texel| self.is_visible(texel))).collect();
        for (column, texel) in (start..).zip(row).filter(|(_, texel)| self.is_clear(texel)) {
            let beside =
                around.iter().flat_map(|row| &row[column.saturating_sub(1)..row.len().min(column + 2)]);
            if let Some(color) = mean_color(beside.filter(|texel| self.is_visible(texel))) {
                texel[..3].copy_from_slice(&color);
            }
        }
    }
}

/// Weighted by alpha, and summed in doubles so that equal colours keep their exact mean.
fn mean_color<'t>(texels: impl Iterator<Item = &'t Texel>) -> Option<[f32; 3]> {
    let (mut sums, mut total) = ([0.0; 3], 0.0);
    for &[ref color @ .., alpha] in texels {
        let weight = f64::from(alpha.min(1.0));
        sums.iter_mut().zip(color).for_each(|(sum, &component)| *sum += f64::from(component) * weight);
        total += weight;
    }
    (total > 0.0).then(|| sums.map(|sum| (sum / total) as f32))
}
