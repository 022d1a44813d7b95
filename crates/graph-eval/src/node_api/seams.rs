//! Whether a value tiles and loops, for all values of the Params, when the settings ask for it.
//!
//! Every generator fits itself to whatever period it is given, so a node tiles if its inputs do.
//! The descriptors name the exceptions.

use super::CheckedNode;

/// With fewer copies across it, the image's edge is the only cut.
const FEWEST_COPIES: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Seams {
    /// Why the value does not repeat along x, y and z.
    pub axes: [Option<Seam>; 3],
    /// Along x and y, where it repeats only by starting afresh in each cell of a grid.
    pub(crate) cuts: [Option<Cut>; 2],
    /// Along x and y, an image file that it repeats. Only its pixels can tell whether the copies meet.
    pub(crate) files: [Option<Seam>; 2],
    /// Why the value does not repeat in time.
    pub looping: Option<Seam>,
    /// The output that these belong to.
    pub(crate) port: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Seam {
    pub node: usize,
    pub reason: &'static str,
}

/// The edges between copies of a picture that does not tile. Where there are several, the image's edge is one
/// like any other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    pub(crate) seam: Seam,
    /// The fewest that there can be in a unit of space.
    pub(crate) copies: f32,
}

impl Seams {
    /// Why a flat image of the value is not proved to tile.
    pub fn tiling(&self) -> Option<Seam> {
        self.along(0).or(self.along(1))
    }

    /// Why the value is not proved to tile along x, y or z.
    pub fn along(&self, axis: usize) -> Option<Seam> {
        let cut = self.cuts.get(axis).copied().flatten().filter(|cut| cut.copies < FEWEST_COPIES);
        self.axes[axis].or(cut.map(|cut| cut.seam))
    }

    /// As [`along`](Self::along), and also what repeats but may still show an edge.
    pub(crate) fn doubt(&self, axis: usize) -> Option<Seam> {
        self.along(axis).or(self.files.get(axis).copied().flatten())
    }

    /// The seams of either.
    pub(crate) fn or(self, other: Self) -> Self {
        let axes = [0, 1, 2].map(|axis| self.axes[axis].or(other.axes[axis]));
        let cuts = [0, 1].map(|axis| {
            self.cuts[axis].into_iter().chain(other.cuts[axis]).min_by(|a, b| a.copies.total_cmp(&b.copies))
        });
        let files = [0, 1].map(|axis| self.files[axis].or(other.files[axis]));
        Self { axes, cuts, files, looping: self.looping.or(other.looping), ..self }
    }

    /// With each axis taking the seams of the one that is listed for it.
    pub(crate) fn along_axes(self, from: [u8; 3]) -> Self {
        let from = from.map(usize::from);
        let axes = [0, 1, 2].map(|axis| if axis == 2 { self.along(from[2]) } else { self.axes[from[axis]] });
        let cuts = [0, 1].map(|axis| self.cuts.get(from[axis]).copied().flatten());
        let files = [0, 1].map(|axis| self.files.get(from[axis]).copied().flatten());
        Self { axes, cuts, files, ..self }
    }

    pub(crate) fn break_axes(&mut self, axes: &[usize], node: &CheckedNode, reason: &'static str) {
        for &axis in axes {
            self.axes[axis].get_or_insert(Seam { node: node.index, reason });
        }
    }

    /// For a value that jumps at the edges of the cells that the node's `count` asks for.
    pub(crate) fn cut_into_cells(&mut self, axes: &[usize], node: &CheckedNode) {
        let seam = Seam { node: node.index, reason: "it may have one cell across, which jumps at the edge" };
        let cuts = [0, 1].map(|axis| {
            let count = node.component("count", axis).map_or(1.0, f32::abs);
            (axes.contains(&axis) && count != 0.0).then_some(Cut { seam, copies: count })
        });
        *self = self.or(Self { cuts, ..Self::default() });
    }

    pub(crate) fn break_tiling(&mut self, node: &CheckedNode, reason: &'static str) {
        self.break_axes(&[0, 1], node, reason);
    }

    pub(crate) fn repeat_a_file(&mut self, node: &CheckedNode) {
        let reason = "an image's edges need not match, unless MakeTile follows it";
        self.files = [Some(Seam { node: node.index, reason }); 2];
    }

    pub(crate) fn break_looping(&mut self, node: &CheckedNode, reason: &'static str) {
        self.looping.get_or_insert(Seam { node: node.index, reason });
    }

    /// For a node that tiles along these axes whatever its source does.
    pub(crate) fn mend_source(&mut self, axes: &[usize], node: &CheckedNode) {
        let others = node.seams_but("source");
        for &axis in axes {
            self.axes[axis] = others.axes[axis];
            if axis < 2 {
                (self.cuts[axis], self.files[axis]) = (others.cuts[axis], others.files[axis]);
            }
        }
    }
}
