use std::ops::Range;

use super::PassProgram;
use crate::Type;

/// Several outputs of a graph, compiled together so that the work that they share is done once.
///
/// Its methods work as a [`Program`](super::Program)'s do, with a buffer for each output in the order in which they
/// were named. Each output gets the bits that its own `Program` would give.
///
/// ```
/// let graph = graph_eval::Graph::example("marble")?;
/// let material = graph.compile_set(&["height", "color"], [64, 64])?;
/// let (mut heights, mut colors) = (vec![0.0; 64 * 64], vec![0.0; 64 * 64 * 4]);
/// material.fill(0.0, &mut [&mut heights, &mut colors]);
/// # Ok::<(), graph_eval::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ProgramSet {
    /// Each with the places of its results among the outputs.
    pub(crate) passes: Vec<(PassProgram, Vec<usize>)>,
    pub(crate) types: Vec<Type>,
    pub(crate) size: [u32; 2],
}

impl ProgramSet {
    /// What each output's samples are.
    pub fn value_types(&self) -> &[Type] {
        &self.types
    }

    /// The values at many points, given as a slice of x, then of y, then of z. Axes left out are 0.
    ///
    /// # Panics
    /// Unless each output has a buffer with one value per point, and there are at most three slices.
    pub fn sample_batch(&self, coordinates: &[&[f32]], time: f32, out: &mut [&mut [f32]]) {
        self.run(out, |pass, buffers| pass.sample_batch(coordinates, time, buffers));
    }

    /// The whole images, row by row from the top. Those of a sphere are equirectangular.
    ///
    /// # Panics
    /// Unless each output has a buffer with one value per pixel.
    pub fn fill(&self, time: f32, out: &mut [&mut [f32]]) {
        let [columns, rows] = self.size.map(|side| 0..side as i32);
        self.fill_region(columns, rows, time, out);
    }

    /// Some of the images' pixels, which may lie outside them. Regions fit together exactly.
    ///
    /// # Panics
    /// Unless each output has a buffer with one value per pixel.
    pub fn fill_region(&self, columns: Range<i32>, rows: Range<i32>, time: f32, out: &mut [&mut [f32]]) {
        self.run(out, |pass, buffers| pass.fill_region(columns.clone(), rows.clone(), time, buffers));
    }

    /// The values at every x from `columns`, y from `rows` and z from `slices`, slice by slice and row by row.
    ///
    /// # Panics
    /// Unless each output has a buffer with one value per voxel.
    pub fn fill_volume(
        &self,
        columns: &[f32],
        rows: &[f32],
        slices: &[f32],
        time: f32,
        out: &mut [&mut [f32]],
    ) {
        self.run(out, |pass, buffers| pass.fill_volume([columns, rows, slices], time, buffers));
    }

    fn run(&self, out: &mut [&mut [f32]], fill: impl Fn(&PassProgram, &mut [&mut [f32]])) {
        assert_eq!(out.len(), self.types.len(), "one buffer per output");
        let mut unclaimed: Vec<&mut [f32]> = out.iter_mut().map(|buffer| &mut **buffer).collect();
        for (pass, places) in &self.passes {
            fill(
                pass,
                &mut Vec::from_iter(places.iter().map(|&place| std::mem::take(&mut unclaimed[place]))),
            );
        }
    }
}
