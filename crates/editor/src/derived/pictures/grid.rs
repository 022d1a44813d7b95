//! Where a picture's samples lie.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::Range;

use eframe::egui::{Pos2, Rangef, Rect, Vec2};
use graph_eval::Program;
use graph_eval::authoring::draw::{PIXELS_A_SIDE, SampleRow, Space, Subject};
use serde::{Deserialize, Serialize};

/// One in 16 of these columns or rows is sampled.
const LONGEST_SURVEY: usize = 2048;

/// Each face of a block: its top left corner, and its right and down. `shapes.wgsl` has them in this order.
const FACES: [[[f32; 3]; 3]; 6] = [
    [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]],
    [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]],
    [[1.0, 0.0, 1.0], [-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]],
    [[0.0, 0.0, 1.0], [0.0, 0.0, -1.0], [0.0, 1.0, 0.0]],
    [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.0, 0.0, -1.0]],
    [[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]],
];

/// Which samples of a source a picture has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Framing {
    pub layout: Layout,
    pub z: f32,
    pub time: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Layout {
    /// A part of the picture, with all of its detail. Past its edges, copies of it lie side by side.
    Window { window: Rect, pixels: [usize; 2] },
    /// The whole picture in its own shape, with this many pixels along its longer side, and no finer detail.
    Whole(usize),
    /// The six faces of the unit cube, one below the other, with this many pixels a side.
    Block(usize),
    /// This many slices of the unit cube, one below the other, with as many pixels a side.
    Slices(usize),
}

/// The shape of a subject's picture.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Extent {
    size: [u32; 2],
    span: [f32; 2],
    is_sphere: bool,
}

impl Extent {
    pub fn of(subject: &Subject) -> Self {
        Self { size: subject.size(), span: subject.span(), is_sphere: subject.space() == Space::Sphere }
    }
}

pub struct Grid {
    pub columns: Vec<[f32; 3]>,
    pub rows: Vec<SampleRow>,
    /// It is one slice of space, for which the CPU has quicker code.
    pub is_flat: bool,
}

impl Layout {
    /// The most pixels a side that grain, edges and slopes are made for.
    pub(super) fn resolution(self, extent: Extent) -> u32 {
        let side = match self {
            Self::Window { .. } => PIXELS_A_SIDE,
            Self::Whole(longer) => shaped_like(extent, longer).into_iter().fold(longer, usize::min) as u32,
            Self::Block(side) | Self::Slices(side) => side as u32,
        };
        extent.size.into_iter().fold(side, u32::min)
    }

    /// A grid that is fine enough to find the bakes' tiles that this reads, of which a small view skips many pixels.
    pub(super) fn survey(self, extent: Extent, z: f32) -> Grid {
        let Self::Window { window, pixels } = self else { return self.grid(extent, z, 1) };
        let wanted = window.size() * self.resolution(extent) as f32 / 2.0;
        let pixels = [0, 1].map(|axis| (wanted[axis] as usize).min(LONGEST_SURVEY).max(pixels[axis]));
        Self::Window { window, pixels }.grid(extent, z, 1)
    }

    /// `stride` is how many pixels a side one sample stands for.
    pub(super) fn grid(self, extent: Extent, z: f32, stride: usize) -> Grid {
        let thinned = |count: usize| count.div_ceil(stride).max(1);
        match self {
            Self::Window { window, pixels } => Grid::of_window(extent, window, pixels.map(thinned), z),
            Self::Whole(longer) => {
                let whole = Rect::from_min_size(Pos2::ZERO, Vec2::from(extent.span));
                Grid::of_window(extent, whole, shaped_like(extent, longer).map(thinned), z)
            }
            Self::Block(side) => Grid::of_squares(thinned(side), FACES.into_iter()),
            Self::Slices(side) => {
                let slice = |z| [[0.0, 0.0, z], FACES[0][1], FACES[0][2]];
                Grid::of_squares(thinned(side), centers(Rangef::new(0.0, 1.0), thinned(side)).map(slice))
            }
        }
    }
}

fn shaped_like(extent: Extent, longer: usize) -> [usize; 2] {
    let span = extent.span;
    span.map(|side| ((longer as f32 * side / span[0].max(span[1])).round() as usize).max(1))
}

fn centers(range: Rangef, count: usize) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |pixel| range.min + (pixel as f32 + 0.5) * range.span() / count as f32)
}

impl Grid {
    fn of_window(extent: Extent, window: Rect, [width, height]: [usize; 2], z: f32) -> Self {
        let [across, down] = extent.span;
        let xs = centers(window.x_range(), width).map(|x| x.rem_euclid(across));
        let ys = centers(window.y_range(), height).map(|y| y.rem_euclid(down));
        if !extent.is_sphere {
            let rows = ys.map(|y| SampleRow { scale: [1.0, 0.0, 0.0], offset: [0.0, y, z] });
            return Self { columns: xs.map(|x| [x; 3]).collect(), rows: rows.collect(), is_flat: true };
        }
        // The picture is a map of the sphere.
        let longitudes = xs.map(|x| ((2.0 * x / across - 1.0) * PI).sin_cos());
        let latitudes = ys.map(|y| ((1.0 - 2.0 * y / down) * FRAC_PI_2).sin_cos());
        Self {
            columns: longitudes.map(|(sine, cosine)| [cosine, 0.0, sine]).collect(),
            rows: latitudes
                .map(|(y, radius)| SampleRow { scale: [radius; 3], offset: [0.0, y, 0.0] })
                .collect(),
            is_flat: false,
        }
    }

    /// Each square is its corner, its right and its down.
    fn of_squares(side: usize, squares: impl Iterator<Item = [[f32; 3]; 3]>) -> Self {
        let steps = centers(Rangef::new(0.0, 1.0), side);
        let rows = squares.flat_map(|[corner, right, down]| {
            let row = move |v: f32| SampleRow {
                scale: right,
                offset: [0, 1, 2].map(|axis| corner[axis] + down[axis] * v),
            };
            steps.clone().map(row)
        });
        Self { rows: rows.collect(), columns: steps.map(|u| [u; 3]).collect(), is_flat: false }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.columns.len(), self.rows.len()]
    }

    /// The x, y and z of some rows, if they lie in one slice of space.
    pub fn axes(&self, rows: Range<usize>) -> Option<[Vec<f32>; 3]> {
        self.is_flat.then(|| {
            let ys = self.rows[rows].iter().map(|row| row.offset[1]);
            [
                self.columns.iter().map(|column| column[0]).collect(),
                ys.collect(),
                vec![self.rows[0].offset[2]],
            ]
        })
    }

    /// Some rows, on the CPU. Components that the type lacks are 0.
    pub fn evaluate(&self, program: &Program, rows: Range<usize>, time: f32, out: &mut Vec<[f32; 4]>) {
        let components = program.value_type().components();
        let mut numbers = vec![0.0; self.columns.len() * rows.len() * components];
        if let Some([xs, ys, zs]) = self.axes(rows.clone()) {
            program.fill_volume(&xs, &ys, &zs, time, &mut numbers);
        } else {
            let [xs, ys, zs] = [0, 1, 2].map(|axis| -> Vec<f32> {
                let along = |&SampleRow { scale, offset }: &SampleRow| {
                    self.columns.iter().map(move |column| column[axis] * scale[axis] + offset[axis])
                };
                self.rows[rows.clone()].iter().flat_map(along).collect()
            });
            program.sample_batch(&[&xs, &ys, &zs], time, &mut numbers);
        }
        let padded = |sample: &[f32]| [0, 1, 2, 3].map(|index| sample.get(index).copied().unwrap_or(0.0));
        out.extend(numbers.chunks_exact(components).map(padded));
    }
}

/// For each pass from coarse to fine, how many pixels a side one sample stands for. The first is one step's work.
pub fn strides(work: f64, work_per_step: f64) -> impl Iterator<Item = usize> {
    let first = (work / work_per_step).sqrt().round().max(1.0) as usize;
    std::iter::successors(Some(first), |&stride| (stride > 1).then(|| stride.div_ceil(4)))
}
