//! Shapes like those of the editor's 3D view: a grid that is bent, and then displaced by the height.
//!
//! The vertices keep the normals of the smooth shape, since the normal map already has the slopes of the height.

use std::f32::consts::{PI, TAU};
use std::io;
use std::path::Path;

use super::heights::Heights;
use crate::engines::export::{Edges, Export};

/// In metres. A sheet's longer side is twice this.
const RADIUS: f32 = 0.5;
/// How many copies of a square tile go round a ball.
const COPIES: f32 = 3.0;
/// The columns and rows of a ball, and the cells along a sheet's longer side. Their vertices fit 16-bit indices.
const BALL_CELLS: [usize; 2] = [288, 144];
const SHEET_CELLS: f32 = 200.0;
/// A ball with no height has this many times fewer each way.
const SMOOTH_BALL_DIVISOR: usize = 3;
/// Within this share of its radius from its axis, a ball's relief fades, so that it stays closed at its poles.
const POLAR_CAP: f32 = 0.35;

pub(in crate::engines) struct Mesh {
    pub(in crate::engines) vertices: Vec<Vertex>,
    /// Anticlockwise from outside.
    pub(in crate::engines) triangles: Vec<[u16; 3]>,
}

pub(in crate::engines) struct Vertex {
    pub(in crate::engines) position: [f32; 3],
    pub(in crate::engines) normal: [f32; 3],
    /// The way to the picture's right.
    pub(in crate::engines) right: [f32; 3],
    /// From the picture's top left.
    pub(in crate::engines) uv: [f32; 2],
}

#[derive(Clone, Copy)]
enum Shape {
    /// So many copies of the picture go round it, and from pole to pole.
    Ball { copies: [f32; 2] },
    /// It stands and faces +z, or else lies and faces up.
    Sheet { size: [f32; 2], is_upright: bool },
}

impl Mesh {
    /// `height_map` is the export's, as a 16-bit PNG.
    pub(in crate::engines) fn new(export: &Export, height_map: Option<&Path>) -> io::Result<Self> {
        let (shape, unit) = Shape::of(export);
        let (cells, copies) = (shape.cells(height_map.is_some()), shape.copies());
        let cells_a_copy = [0, 1].map(|axis| (cells[axis] as f32 / copies[axis]) as usize);
        let heights = height_map.map(|png| Heights::read(png, cells_a_copy)).transpose()?;

        let vertex = |column: usize, row: usize| {
            let (mut vertex, freedom) =
                shape.at([column as f32 / cells[0] as f32, row as f32 / cells[1] as f32]);
            let height = heights
                .as_ref()
                .map_or(0.0, |heights| heights.at(vertex.uv, export.edges.choose(true, false)));
            let lift = height * export.material.relief * unit * freedom;
            vertex.position = [0, 1, 2].map(|axis| vertex.position[axis] + vertex.normal[axis] * lift);
            vertex
        };
        let places = (0..=cells[1]).flat_map(|row| (0..=cells[0]).map(move |column| (column, row)));
        Ok(Self {
            vertices: places.map(|(column, row)| vertex(column, row)).collect(),
            triangles: shape.triangles(cells),
        })
    }
}

impl Shape {
    /// With the length on it of one unit of the graph's space.
    fn of(export: &Export) -> (Self, f32) {
        let [width, height] = export.size.map(|side| side as f32);
        match export.edges {
            Edges::Around => (Self::Ball { copies: [1.0; 2] }, RADIUS),
            Edges::Tiling if !export.material.is_terrain => {
                // Whole copies go round it, and keep their shape at its equator.
                let around = (COPIES * height / width).round().clamp(1.0, COPIES);
                let pixel = TAU * RADIUS / (around * width);
                (Self::Ball { copies: [around, PI * RADIUS / (pixel * height)] }, pixel * width.min(height))
            }
            _ => {
                let size = [width, height].map(|side| 2.0 * RADIUS * side / width.max(height));
                (Self::Sheet { size, is_upright: !export.material.is_terrain }, size[0].min(size[1]))
            }
        }
    }

    fn copies(self) -> [f32; 2] {
        if let Self::Ball { copies } = self { copies } else { [1.0; 2] }
    }

    fn cells(self, is_displaced: bool) -> [usize; 2] {
        match (self, is_displaced) {
            (Self::Ball { .. }, true) => BALL_CELLS,
            (Self::Ball { .. }, false) => BALL_CELLS.map(|cells| cells / SMOOTH_BALL_DIVISOR),
            (Self::Sheet { size, .. }, true) => {
                size.map(|side| (SHEET_CELLS * side / (2.0 * RADIUS)).ceil() as usize)
            }
            (Self::Sheet { .. }, false) => [1, 1],
        }
    }

    /// A point of the grid, which spans 0 to 1 each way, and the share of the relief that it takes.
    fn at(self, [across, down]: [f32; 2]) -> (Vertex, f32) {
        match self {
            Self::Ball { copies } => {
                // The last column lies exactly on the first.
                let (sine, cosine) = libm::sincosf((across.fract() - 0.5) * TAU);
                let (ring, y) = libm::sincosf(down * PI);
                let normal = [sine * ring, y, cosine * ring];
                let uv = [across * copies[0], (down - 0.5) * copies[1] + 0.5];
                let open = (ring / POLAR_CAP).clamp(0.0, 1.0);
                let vertex = Vertex {
                    position: normal.map(|part| part * RADIUS),
                    normal,
                    right: [cosine, 0.0, -sine],
                    uv,
                };
                (vertex, open * open * (3.0 - 2.0 * open))
            }
            Self::Sheet { size, is_upright } => {
                let [x, up] = [(across - 0.5) * size[0], (0.5 - down) * size[1]];
                let (position, normal) = if is_upright {
                    ([x, up, 0.0], [0.0, 0.0, 1.0])
                } else {
                    ([x, 0.0, -up], [0.0, 1.0, 0.0])
                };
                (Vertex { position, normal, right: [1.0, 0.0, 0.0], uv: [across, down] }, 1.0)
            }
        }
    }

    fn triangles(self, [columns, rows]: [usize; 2]) -> Vec<[u16; 3]> {
        let has_poles = matches!(self, Self::Ball { .. });
        let mut triangles = Vec::new();
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
            let [top, bottom] = [row, row + 1].map(|row| (row * (columns + 1) + column) as u16);
            // At a pole, one of a cell's two has no area.
            triangles.extend((!has_poles || row > 0).then_some([top, bottom, top + 1]));
            triangles.extend((!has_poles || row < rows - 1).then_some([top + 1, bottom, bottom + 1]));
        }
        triangles
    }
}
