//! Noiseloom against other noise libraries on one thread, in million samples a second.
//!
//! All take turns, and each keeps its best time. quick-noise runs in several set-ups, and its fastest counts.
//! Arguments such as `W2` pick workloads.

mod others;
mod peer;
#[path = "../timing.rs"]
mod timing;

use std::hint::black_box;

use graph_eval::{Error, Graph, Program};
use noise_core::Hash;

use crate::peer::Workload;
use crate::timing::{best_seconds, is_wanted};

const SIDE: usize = 1024;
const VOLUME_SIDE: usize = 128;
const CHUNK_SIDE: usize = 32;
const SAMPLES: usize = SIDE * SIDE;
const OCTAVES: usize = 5;
const BASE_CELLS: f32 = 4.0;
const LONE_CELLS: f32 = 32.0;
const WARP_PIXELS: f32 = 64.0;
/// Libraries that take a point at a time are timed on this many, so that they leave the others their turns.
const FEW_SAMPLES: usize = 1 << 16;

type Fill<'a> = Box<dyn Fn(&mut [f32]) + 'a>;

fn main() -> Result<(), Error> {
    let compile = |text| Graph::parse(text)?.compile("value");
    let (layers, perlin) =
        (compile(include_str!("../graphs/layers.ron"))?, compile(include_str!("../graphs/perlin.ron"))?);
    let [xs, ys] = [0, 1].map(|axis| -> Vec<f32> {
        (0..SAMPLES as i32).map(|index| Hash::Xx.bits([index], axis) as f32 / u32::MAX as f32).collect()
    });
    let scattered = Workload::Scattered([&xs, &ys]);

    race("W1", image(&compile(include_str!("../graphs/value.ron"))?), Workload::Value);
    race("W2", image(&layers), Workload::Layers);
    race("W3", volume(&perlin, VOLUME_SIDE), Workload::Perlin);
    race("W4", image(&compile(include_str!("../graphs/simplex.ron"))?), Workload::Simplex);
    race("W5", image(&compile(include_str!("../graphs/cellular.ron"))?), Workload::Cellular);
    race("W6", image(&compile(include_str!("../graphs/warp.ron"))?), Workload::Warp { by_builder: false });
    race("W7", Box::new(|out| layers.sample_batch(&[&xs, &ys], 0.0, out)), scattered);

    let turbulence = compile(include_str!("../graphs/turbulence.ron"))?;
    compare("general", [("turbulence", image(&turbulence), SAMPLES), ("W2", image(&layers), SAMPLES)]);
    let points: Fill = Box::new(|out| {
        for ((out, &x), &y) in out.iter_mut().zip(&xs).zip(&ys) {
            *out = layers.sample([x, y, 0.0], 0.0)[0];
        }
    });
    compare(
        "point",
        [("ours", points, FEW_SAMPLES), ("fastnoise-lite", others::fastnoise_lite(scattered), FEW_SAMPLES)],
    );
    let [chunk, whole] = [("chunk", CHUNK_SIDE), ("W3", VOLUME_SIDE)]
        .map(|(name, side)| (name, volume(&perlin, side), side.pow(3)));
    compare("chunk", [chunk, whole]);
    Ok(())
}

fn image(program: &Program) -> Fill<'_> {
    Box::new(|out| program.fill(0.0, out))
}

/// A cube of W3's voxels.
fn volume(program: &Program, side: usize) -> Fill<'_> {
    let centers: Vec<f32> = (0..side).map(|index| (index as f32 + 0.5) / VOLUME_SIDE as f32).collect();
    Box::new(move |out| program.fill_volume(&centers, &centers, &centers, 0.0, out))
}

fn race(name: &str, ours: Fill, workload: Workload) {
    if !is_wanted(name) {
        return;
    }
    let samples = if matches!(workload, Workload::Perlin) { VOLUME_SIDE.pow(3) } else { SAMPLES };
    let mut runners: Vec<(Fill, usize)> =
        [ours].into_iter().chain(workload.set_ups()).map(|fill| (fill, samples)).collect();
    let mut out = vec![0.0; samples];
    for (fill, _) in &runners {
        out.fill(f32::NAN);
        fill(&mut out);
        if matches!(workload, Workload::Perlin | Workload::Scattered(_)) {
            _ = spread(&out)
        } else {
            check_image(&out)
        }
    }
    for fill in [others::noise(workload), others::fastnoise_lite(workload)] {
        out.fill(f32::NAN);
        fill(&mut out[..FEW_SAMPLES]);
        spread(&out[..FEW_SAMPLES]);
        runners.push((fill, FEW_SAMPLES));
    }
    runners.push((Box::new(|out| out.fill(black_box(0.5))), samples));

    let rates = rates(&runners, &mut out);
    let [ours, set_ups @ .., noise, fastnoise_lite, fill] = &rates[..] else {
        unreachable!("these were all run")
    };
    let peer = set_ups.iter().copied().fold(0.0, f64::max);
    println!("{name} ours={ours:.0} peer={peer:.0} ratio={:.2}", ours / peer);
    println!("beside {name}: noise={noise:.1} fastnoise-lite={fastnoise_lite:.1} fill={fill:.0}");
}

/// Prints two rates, and how many times as fast the first is.
fn compare(name: &str, [first, second]: [(&str, Fill, usize); 2]) {
    if is_wanted(name) {
        let mut out = vec![0.0; first.2.max(second.2)];
        let rates = rates(&[(first.1, first.2), (second.1, second.2)], &mut out);
        println!(
            "{name}: {}={:.1} {}={:.1} ratio={:.2}",
            first.0,
            rates[0],
            second.0,
            rates[1],
            rates[0] / rates[1]
        );
    }
}

/// Each runner comes with the samples that it is to write.
fn rates(runners: &[(Fill, usize)], out: &mut [f32]) -> Vec<f64> {
    let seconds =
        best_seconds(runners.len(), |index| runners[index].0(black_box(&mut out[..runners[index].1])));
    runners.iter().zip(seconds).map(|((_, samples), seconds)| *samples as f64 / seconds / 1e6).collect()
}

/// The standard deviation, which must be that of noise. The peer's cellular distances pass 1.
fn spread(values: &[f32]) -> f64 {
    assert!(values.iter().all(|value| value.abs() <= 1.5), "a sample is missing or out of range");
    let mean = values.iter().copied().map(f64::from).sum::<f64>() / values.len() as f64;
    let spread = (values.iter().map(|&value| (f64::from(value) - mean).powi(2)).sum::<f64>()
        / values.len() as f64)
        .sqrt();
    assert!(spread > 0.05, "the values are flat");
    spread
}

/// Noise changes along both axes, and smoothly, across tile edges too.
fn check_image(values: &[f32]) {
    let spread = spread(values) as f32;
    for stride in [1, SIDE] {
        let pairs = (0..SAMPLES - SIDE).filter(|index| index % SIDE != SIDE - 1);
        let largest_step =
            pairs.map(|index| (values[index + stride] - values[index]).abs()).fold(0.0, f32::max);
        assert!(
            largest_step > 0.01 * spread && largest_step < 0.6 * spread,
            "a step of {largest_step} is not smooth noise"
        );
    }
}
