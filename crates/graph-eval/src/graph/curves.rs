//! Measures the pictures that AutoLevels, Equalize and a spreading Octaves take their numbers from.

use std::sync::Arc;

use super::Graph;
use crate::ir::Overrun;
use crate::lower::Curves;
use crate::node_api::{CheckedNode, Source};
use crate::program::PassProgram;
use crate::space::{Raster, Space, equirect_directions};
use crate::{Error, Type, limits};

/// Pixels on the shorter side, whatever size is asked for.
const RESOLUTION: u32 = 512;
/// Of a volume, and of the longer side of a very long image.
const SLICES: usize = 64;
const MOST_COLUMNS: usize = 4096;
/// A loop is measured at so many times, each on a grid that is `FRAMES_A_SIDE` times coarser and shifted anew.
const FRAMES_A_SIDE: usize = 4;

impl Graph {
    /// The curve of each measuring node that the targets read.
    pub(super) fn curves(&self, targets: &[Source], raster: Raster) -> Result<Curves, Error> {
        let is_read = self.checked.upstream(targets.iter().map(|target| target.node));
        let nodes = self.checked.order.iter().filter(|&&index| is_read[index]);
        let nodes = nodes.filter_map(|&index| self.checked.nodes[index].as_ref());
        let measuring = nodes
            .flat_map(|node| [Some(node), node.flat_copy.and_then(|copy| self.checked.nodes[copy].as_ref())]);
        let measuring: Vec<&CheckedNode> = measuring
            .flatten()
            .filter(|node| node.curve_maker().is_some() && node.results.is_empty())
            .collect();
        if let Some(node) = measuring.get(limits::BAKE_DEPTH) {
            let message = format!("past the limit of {} measured curves for one output", limits::BAKE_DEPTH);
            return Err(self.refusal(node.index, Overrun { node: None, message }));
        }
        // Those upstream come first, so each finds theirs in the cache.
        let raster = Raster { resolution: RESOLUTION, face: None, ..raster };
        measuring.into_iter().map(|node| Ok((node.index, self.curve(node, raster)?))).collect()
    }

    fn curve(&self, node: &CheckedNode, raster: Raster) -> Result<Arc<[f32]>, Error> {
        let key = self.key(&[Source { node: node.index, port: 0 }], raster);
        if let Some(curve) = self.cache.curve(key) {
            return Ok(curve);
        }
        let (ty, mut values) = (node.type_of("source"), node.literal("source").unwrap_or_default().to_vec());
        if let Some((_, source)) =
            self.checked.sources_of(node).find(|&(slot, _)| node.field(slot).is_source())
        {
            values = self.measured_values(&self.compile_pass(&[source], raster)?, raster);
        }
        if ty == Type::Color {
            // What is clear has no colour to count.
            let shown = values.as_chunks().0.iter().filter(|[.., alpha]: &&[f32; 4]| *alpha > 0.0);
            values = shown.flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
        }
        let components = if ty == Type::Color { 3 } else { ty.components() };
        values.extend(values.is_empty().then_some(0.0));
        let curve: Arc<[f32]> =
            node.curve_maker().map_or_else(Vec::new, |curve| curve(&mut values, components)).into();
        self.cache.keep_curve(key, Arc::clone(&curve));
        Ok(curve)
    }

    /// Spread evenly over the square, cube or sphere, and over the loop.
    fn measured_values(&self, program: &PassProgram, raster: Raster) -> Vec<f32> {
        let seconds = self.checked.settings.loop_seconds.filter(|_| program.tape.is_animated());
        let coarseness = if seconds.is_some() { FRAMES_A_SIDE } else { 1 };
        let (frames, span) = (coarseness * coarseness, raster.period(program.space));
        let side = if program.space == Space::Volume { SLICES } else { RESOLUTION as usize };
        let mut values = Vec::new();
        for frame in 0..frames {
            let time = seconds.map_or(0.0, |seconds| seconds * frame as f32 / frames as f32);
            let [columns, rows, slices] =
                [(0, frame % coarseness), (1, frame / coarseness), (2, 0)].map(|(axis, first)| {
                    let count =
                        ((span[axis] * side as f32) as usize).clamp(coarseness, MOST_COLUMNS.min(8 * side));
                    let step = if axis == 2 { 1 } else { coarseness };
                    Vec::from_iter(
                        (first..count).step_by(step).map(|at| (at as f32 + 0.5) / count as f32 * span[axis]),
                    )
                });
            let slices = if program.space == Space::Volume { slices } else { vec![0.0] };
            let mut out = program.buffers(columns.len() * rows.len() * slices.len()).remove(0);
            if program.space == Space::Sphere {
                // Equal steps in height cut a sphere into equal areas.
                let across = Vec::from_iter(columns.iter().map(|&x| 2.0 * f64::from(x) - 1.0));
                let latitude = |&y: &f32| libm::asin(2.0 * f64::from(y) - 1.0) / std::f64::consts::FRAC_PI_2;
                let [xs, ys, zs] = equirect_directions(&across, &Vec::from_iter(rows.iter().map(latitude)));
                program.sample_batch(&[&xs, &ys, &zs], time, &mut [&mut out]);
            } else {
                program.fill_volume([&columns, &rows, &slices], time, &mut [&mut out]);
            }
            values.append(&mut out);
        }
        values
    }
}
