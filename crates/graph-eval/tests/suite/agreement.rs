//! The promises that hold between back ends, as checks on any graph with an output "out".

use graph_eval::{Graph, Program};
use noise_core::internal::instruction_sets;

use crate::support::gpu;

pub const TIME: f32 = 1.37;
/// Between two planes of every lattice, where 3D noise takes all its corners.
pub const DEPTH: f32 = 0.2871;

/// Both sides of the origin, at a spacing that lands on no cell's edge. The width is no multiple of a vector's.
pub fn axes() -> [Vec<f32>; 2] {
    [(37, -0.4321, 0.04713), (9, -0.2873, 0.17137)]
        .map(|(count, start, step)| (0..count).map(|index| start + index as f32 * step).collect())
}

pub fn on_grid(program: &Program, axes: &[Vec<f32>; 2], time: f32) -> Vec<f32> {
    on_slice(program, axes, 0.0, time)
}

pub fn on_slice(program: &Program, [columns, rows]: &[Vec<f32>; 2], z: f32, time: f32) -> Vec<f32> {
    let mut values = vec![f32::NAN; columns.len() * rows.len() * program.value_type().components()];
    program.fill_grid(columns, rows, z, time, &mut values);
    values
}

/// Grids, batches, single points and every instruction set give identical, finite bits.
pub fn cpu_paths(graph: &Graph) -> Vec<f32> {
    let program = graph.compile("out").unwrap_or_else(|error| panic!("{error}\n{}", graph.text()));
    let axes = axes();
    let expected = on_slice(&program, &axes, DEPTH, TIME);
    assert!(expected.iter().all(|value| value.is_finite()), "{}", graph.text());
    let same = |path: &str, values: &[f32]| {
        assert!(
            values.iter().map(|value| value.to_bits()).eq(expected.iter().map(|value| value.to_bits())),
            "{path}:\n{}",
            graph.text()
        );
    };

    let (xs, ys): (Vec<f32>, Vec<f32>) =
        axes[1].iter().flat_map(|&y| axes[0].iter().map(move |&x| (x, y))).unzip();
    let components = program.value_type().components();
    // A point costs as much as a whole vector, so a spread of them stands for all.
    for ((&x, &y), expected) in xs.iter().zip(&ys).zip(expected.chunks(components)).step_by(7) {
        let point = program.sample([x, y, DEPTH], TIME);
        assert!(
            point.iter().zip(expected).all(|(a, b)| a.to_bits() == b.to_bits()),
            "single points:\n{}",
            graph.text()
        );
    }
    for level in instruction_sets() {
        let program = program.clone().on_instruction_set(level);
        same(&format!("grid on {level:?}"), &on_slice(&program, &axes, DEPTH, TIME));
        let mut batch = vec![f32::NAN; expected.len()];
        program.sample_batch(&[&xs, &ys, &vec![DEPTH; xs.len()]], TIME, &mut batch);
        same(&format!("batch on {level:?}"), &batch);
    }
    expected
}

/// Outputs that are compiled together have the bits that each has alone, on a grid and in a batch.
pub fn together(graph: &Graph, outputs: &[&str]) {
    let (set, axes) = (graph.compile_set(outputs, graph.size()).unwrap(), axes());
    let (xs, ys): (Vec<f32>, Vec<f32>) =
        axes[1].iter().flat_map(|&y| axes[0].iter().map(move |&x| (x, y))).unzip();
    let blank =
        || Vec::from_iter(set.value_types().iter().map(|ty| vec![f32::NAN; xs.len() * ty.components()]));
    let (mut grids, mut batches) = (blank(), blank());
    set.fill_volume(&axes[0], &axes[1], &[DEPTH], TIME, &mut buffers(&mut grids));
    set.sample_batch(&[&xs, &ys, &vec![DEPTH; xs.len()]], TIME, &mut buffers(&mut batches));
    for ((output, grid), batch) in outputs.iter().zip(grids).zip(batches) {
        let alone = bits(&on_slice(&graph.compile(output).unwrap(), &axes, DEPTH, TIME));
        assert!(
            bits(&grid) == alone && bits(&batch) == alone,
            "{output} among {outputs:?}:\n{}",
            graph.text()
        );
    }
}

pub fn buffers(all: &mut [Vec<f32>]) -> Vec<&mut [f32]> {
    all.iter_mut().map(Vec::as_mut_slice).collect()
}

pub fn bits(values: &[f32]) -> Vec<u32> {
    values.iter().map(|value| value.to_bits()).collect()
}

/// The largest magnitude, and at least 1: what tolerances are relative to.
pub fn range(values: &[f32]) -> f32 {
    values.iter().fold(1.0, |range, value| value.abs().max(range))
}

pub fn differences<'a>(a: &'a [f32], b: &'a [f32]) -> impl Iterator<Item = f32> + 'a {
    assert_eq!(a.len(), b.len());
    let range = range(a);
    a.iter().zip(b).map(move |(a, b)| (a / range - b / range).abs())
}

/// Infinite if either holds a NaN, so that no comparison passes.
pub fn largest_difference(a: &[f32], b: &[f32]) -> f32 {
    differences(a, b)
        .map(|difference| if difference.is_nan() { f32::INFINITY } else { difference })
        .fold(0.0, f32::max)
}

#[test]
fn a_value_that_is_not_finite_differs_from_everything() {
    for stray in [f32::NAN, f32::INFINITY] {
        assert!(largest_difference(&[0.0, stray, 0.0], &[0.0; 3]) > 1.0);
        assert!(largest_difference(&[0.0; 3], &[0.0, stray, 0.0]) > 1.0);
    }
}

pub fn optimiser(graph: &Graph, optimised: &[f32]) {
    let plain = graph.compile_unoptimised(graph.output("out").unwrap(), graph.size()).unwrap();
    let difference = largest_difference(optimised, &on_slice(&plain, &axes(), DEPTH, TIME));
    assert!(difference <= 2e-6, "optimising changed a value by {difference}:\n{}", graph.text());
}

pub fn on_gpu(graph: &Graph, output: &str, axes: &[Vec<f32>; 2], time: f32) -> Vec<f32> {
    on_gpu_slice(graph, output, axes, 0.0, time)
}

/// As the shader gives them, with any NaN or infinity.
pub fn on_gpu_slice(
    graph: &Graph,
    output: &str,
    [columns, rows]: &[Vec<f32>; 2],
    z: f32,
    time: f32,
) -> Vec<f32> {
    let output = graph.output(output).unwrap();
    let program = gpu()
        .compile(graph, output, graph.size())
        .unwrap_or_else(|error| panic!("{error}\n{}", graph.text()));
    let mut values = vec![f32::NAN; columns.len() * rows.len() * graph.type_of(output).components()];
    program.unguarded().fill_slice(columns, rows, z, time, &mut values).unwrap();
    values
}

/// The share of values that are within one 8-bit level.
pub fn share_within_a_level(a: &[f32], b: &[f32]) -> f32 {
    differences(a, b).filter(|&difference| difference <= 1.0 / 255.0).count() as f32 / a.len() as f32
}
