//! `check --compare`: the CPU against the GPU.

use graph_eval::internal::{Depth, Encoding, Gpu, Raster, Source, Space, equirect_directions, pixel_centers};
use graph_eval::{Error, Graph};

/// The share of pixels that must be within one 8-bit level on both back ends.
pub const AGREEMENT: f64 = 0.999;
const COMPARED_SIDE: u32 = 512;
/// Not 0, where every animation is at a lattice point.
const COMPARED_TIME: f32 = 0.8125;

/// The share of pixels, spread evenly over the image, that are within one 8-bit level.
pub fn compare(graph: &Graph, source: Source, raster: Raster, gpu: &mut Gpu) -> Result<f64, Error> {
    let program = graph.compile_source(source, raster)?;
    let ([xs, ys, zs], ty) = (compared_points(graph.space(), raster), program.value_type());
    let (pixels, mut on_cpu) = (xs.len(), vec![0.0; xs.len() * ty.components()]);
    program.sample_batch(&[&xs, &ys, &zs], COMPARED_TIME, &mut on_cpu);
    let points: Vec<[f32; 4]> = (0..pixels).map(|at| [xs[at], ys[at], zs[at], COMPARED_TIME]).collect();
    let values = [on_cpu, gpu.compile(graph, source, raster)?.sample(&points)?];

    let [cpu, gpu] = values
        .map(|values| Encoding { ty, channels: ty.components(), depth: Depth::Eight }.encode(&values).0);
    let agrees = |(cpu, gpu): &(&[u8], &[u8])| cpu.iter().zip(*gpu).all(|(a, &b)| a.abs_diff(b) <= 1);
    Ok(cpu.chunks(ty.components()).zip(gpu.chunks(ty.components())).filter(agrees).count() as f64
        / pixels as f64)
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
