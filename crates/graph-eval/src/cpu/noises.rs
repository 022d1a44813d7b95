//! Hands a task's noise to its kernel. `read` gives the values of an operand.

use fearless_simd::Level;
use noise_core::internal::{Input, Kernel, Layer, Sum, run_length};

use super::schedule::{Operand, Task};
use super::step::{COORDINATES, NoiseScalars};

/// The x, y, z and time of the layer with an index.
pub(super) fn coordinates<'a>(
    task: &Task,
    read: impl Fn(Operand) -> Input<'a>,
) -> impl Fn(usize) -> [Input<'a>; 4] {
    move |layer| {
        let at = task.operands.as_chunks::<COORDINATES>().0;
        at[layer.min(at.len() - 1)].map(&read)
    }
}

pub(super) fn run_sum<'a>(
    level: Level,
    sum: Sum,
    task: &Task,
    read: impl Fn(Operand) -> Input<'a>,
    out: &mut [f32],
) {
    match task.operands[..] {
        [x, y, z, time] => sum.sample(level, &[read(x), read(y), read(z), read(time)], out),
        _ => sum.sample_apart(level, coordinates(task, read), out),
    }
}

/// Seeds, periods and controls that vary do so in steps, so each run of equal ones is a batch.
pub(super) fn run_noise<'a>(
    level: Level,
    kernel: Kernel,
    task: &Task,
    read: impl Fn(Operand) -> Input<'a>,
    mut out: [&mut [f32]; 3],
) {
    let NoiseScalars { coordinates: at, periods, seed, controls } =
        NoiseScalars::from_list(&task.operands).map(read);
    let (mut start, len) = (0, out[0].len());
    // The direct loop takes a seed for each sample.
    let own_seeds =
        if let (Input::Each(seeds), true) = (seed, kernel.has_direct_loop()) { Some(seeds) } else { None };
    let seed = if own_seeds.is_some() { Input::Same(0.0) } else { seed };
    while start < len {
        let end = periods.iter().chain([&seed]).chain(&controls).fold(len, |end, number| match number {
            Input::Same(_) => end,
            Input::Each(values) => start + run_length(&values[start..end], f32::to_bits),
        });
        let controls = controls.map(|control| control.get(start));
        let mut layer = Layer { controls, ..Layer::new(kernel, seed.get(start).to_bits()) };
        layer.axes.iter_mut().zip(periods).for_each(|(axis, period)| axis.period = period.get(start));
        let (at, mut out) =
            (at.map(|input| input.skip(start)), out.each_mut().map(|out| &mut out[start..end]));
        match (kernel.width(), own_seeds) {
            (_, Some(seeds)) => layer.sample_seeded(level, &at, &seeds[start..], out[0]),
            (1, _) => Sum::of(&layer).sample(level, &at, out[0]),
            (width, _) => layer.sample_components(level, &at, &mut out[..width]),
        }
        start = end;
    }
}
