//! `check --compare`: the CPU against the GPU.

use crate::gpu::{Gpu, GpuProgram};
use crate::node_api::Source;
use crate::passes::Pass;
use crate::program::PassProgram;
use crate::space::{Raster, Space, equirect_directions, pixel_centers};
use crate::texture::{Depth, Encoding};
use crate::{Error, Graph, Type};

const COMPARED_SIDE: u32 = 512;
/// Not 0, where every animation is at a lattice point.
const COMPARED_TIME: f32 = 0.8125;
/// Of all the results of a pass, on one back end.
const FLOATS_AT_ONCE: usize = 1 << 22;

/// For each output, the share of pixels, spread evenly over the image, that are within one 8-bit level.
///
/// The outputs share passes as they do in a render.
pub fn compare(graph: &Graph, outputs: &[Source], raster: Raster, gpu: &mut Gpu) -> Result<Vec<f64>, Error> {
    let compile = |Pass { results, .. }: &Pass| {
        Ok((graph.compile_pass(results, raster)?, gpu.compile_pass(graph, results, raster)?))
    };
    let (points, mut shares) = (compared_points(graph.space(), raster), vec![0.0; outputs.len()]);
    for (pass, programs) in graph.passes(outputs, raster, compile) {
        let (on_cpu, on_gpu) = programs?;
        for (place, agreeing) in pass.places.into_iter().zip(count_agreeing(&on_cpu, &on_gpu, &points)?) {
            shares[place] = agreeing as f64 / points[0].len() as f64;
        }
    }
    Ok(shares)
}

/// How many of the points agree, for each result.
fn count_agreeing(
    on_cpu: &PassProgram,
    on_gpu: &GpuProgram,
    points: &[Vec<f32>; 3],
) -> Result<Vec<usize>, Error> {
    let at_once = FLOATS_AT_ONCE / on_cpu.types.iter().map(|ty| ty.components()).sum::<usize>();
    let mut counts = vec![0; on_cpu.types.len()];
    for first in (0..points[0].len()).step_by(at_once) {
        let [xs, ys, zs] = points.each_ref().map(|axis| &axis[first..axis.len().min(first + at_once)]);
        let (mut cpu, mut gpu) = (on_cpu.buffers(xs.len()), on_cpu.buffers(xs.len()));
        on_cpu.sample_batch(&[xs, ys, zs], COMPARED_TIME, &mut on_cpu.parts(&mut cpu, 0..xs.len()));
        let points: Vec<[f32; 4]> = (0..xs.len()).map(|at| [xs[at], ys[at], zs[at], COMPARED_TIME]).collect();
        on_gpu.sample_all(&points, &mut on_cpu.parts(&mut gpu, 0..xs.len()))?;
        for (result, count) in counts.iter_mut().enumerate() {
            *count += within_one_level(on_cpu.types[result], [&cpu[result], &gpu[result]]);
        }
    }
    Ok(counts)
}

fn within_one_level(ty: Type, pictures: [&[f32]; 2]) -> usize {
    let encoding = Encoding { ty, channels: ty.components(), depth: Depth::Eight };
    let [cpu, gpu] = pictures.map(|values| encoding.encode(values).0);
    let agrees = |(cpu, gpu): &(&[u8], &[u8])| cpu.iter().zip(*gpu).all(|(a, &b)| a.abs_diff(b) <= 1);
    cpu.chunks(ty.components()).zip(gpu.chunks(ty.components())).filter(agrees).count()
}

/// Their x, y and z. Each row of a volume lies in another slice.
fn compared_points(space: Space, Raster { size, slices, resolution, .. }: Raster) -> [Vec<f32>; 3] {
    let [columns, rows] = size.map(|side| -> Vec<f32> {
        pixel_centers(size, 0..side as i32)
            .into_iter()
            .step_by(side.div_ceil(COMPARED_SIDE) as usize)
            .collect()
    });
    if space == Space::Sphere {
        let signed = |centers: &[f32], side: u32| -> Vec<f64> {
            centers
                .iter()
                .map(|&center| 2.0 * f64::from(center) * f64::from(resolution) / f64::from(side) - 1.0)
                .collect()
        };
        return equirect_directions(&signed(&columns, size[0]), &signed(&rows, size[1]));
    }
    let depths = if space == Space::Volume {
        pixel_centers(size, 0..slices.unwrap_or(resolution) as i32)
    } else {
        vec![0.0]
    };
    let along_rows =
        |values: Vec<f32>| values.into_iter().flat_map(|value| vec![value; columns.len()]).collect();
    let zs = (0..rows.len()).map(|row| depths[row * depths.len() / rows.len()]).collect();
    [columns.repeat(rows.len()), along_rows(rows), along_rows(zs)]
}
