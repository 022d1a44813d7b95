//! The workloads through the libraries that most Rust programs use, which take a point at a time.
//! Each fills as many of the first samples as it is given room for.

use fastnoise_lite::{CellularDistanceFunction, FastNoiseLite, FractalType, NoiseType};
use noise::core::worley::ReturnType;
use noise::{Fbm, MultiFractal, NoiseFn, Perlin, Simplex, Value, Worley};

use crate::peer::Workload;
use crate::{BASE_CELLS, Fill, LONE_CELLS, OCTAVES, SIDE, VOLUME_SIDE, WARP_PIXELS};

/// How far a push of 1 moves a point.
const PUSH: f32 = WARP_PIXELS / SIDE as f32;

pub fn noise(workload: Workload<'_>) -> Fill<'_> {
    fn layers<T: Default + noise::Seedable>(seed: u32) -> Fbm<T> {
        Fbm::new(seed).set_octaves(OCTAVES).set_frequency(BASE_CELLS.into()).set_lacunarity(2.0)
    }
    fn flat(noise: impl NoiseFn<f64, 2>) -> impl Fn([f32; 3]) -> f32 {
        move |[x, y, _]| noise.get([x.into(), y.into()]) as f32
    }
    match workload {
        Workload::Value => {
            let value = flat(Value::new(0));
            each(workload, move |at| value(at.map(|along| along * LONE_CELLS)))
        }
        Workload::Layers | Workload::Scattered(_) => each(workload, flat(layers::<Value>(0))),
        Workload::Perlin => {
            let perlin = layers::<Perlin>(0);
            each(workload, move |at| perlin.get(at.map(f64::from)) as f32)
        }
        Workload::Simplex => each(workload, flat(layers::<Simplex>(0))),
        Workload::Cellular => each(
            workload,
            flat(Worley::new(0).set_frequency(LONE_CELLS.into()).set_return_type(ReturnType::Distance)),
        ),
        Workload::Warp { .. } => each(workload, warped([0, 10, 20].map(|seed| flat(layers::<Value>(seed))))),
    }
}

pub fn fastnoise_lite(workload: Workload<'_>) -> Fill<'_> {
    let noise = |kind, seed, is_layered: bool| {
        let mut noise = FastNoiseLite::with_seed(seed);
        noise.set_noise_type(Some(kind));
        noise.set_cellular_distance_function(Some(CellularDistanceFunction::Euclidean));
        noise.set_frequency(Some(if is_layered { BASE_CELLS } else { LONE_CELLS }));
        noise.set_fractal_type(is_layered.then_some(FractalType::FBm));
        noise.set_fractal_octaves(Some(OCTAVES as i32));
        noise
    };
    let flat = |noise: FastNoiseLite| move |[x, y, _]: [f32; 3]| noise.get_noise_2d(x, y);
    match workload {
        Workload::Value => each(workload, flat(noise(NoiseType::Value, 0, false))),
        Workload::Layers | Workload::Scattered(_) => each(workload, flat(noise(NoiseType::Value, 0, true))),
        Workload::Perlin => {
            let perlin = noise(NoiseType::Perlin, 0, true);
            each(workload, move |[x, y, z]| perlin.get_noise_3d(x, y, z))
        }
        Workload::Simplex => each(workload, flat(noise(NoiseType::OpenSimplex2, 0, true))),
        Workload::Cellular => each(workload, flat(noise(NoiseType::Cellular, 0, false))),
        Workload::Warp { .. } => {
            each(workload, warped([0, 10, 20].map(|seed| flat(noise(NoiseType::Value, seed, true)))))
        }
    }
}

fn warped([source, push_x, push_y]: [impl Fn([f32; 3]) -> f32; 3]) -> impl Fn([f32; 3]) -> f32 {
    move |at @ [x, y, z]| source([x + push_x(at) * PUSH, y + push_y(at) * PUSH, z])
}

fn each<'a>(workload: Workload<'a>, value: impl Fn([f32; 3]) -> f32 + 'a) -> Fill<'a> {
    Box::new(move |out| {
        if let Workload::Scattered([xs, ys]) = workload {
            return out
                .iter_mut()
                .zip(xs.iter().zip(ys))
                .for_each(|(out, (&x, &y))| *out = value([x, y, 0.0]));
        }
        let side = if matches!(workload, Workload::Perlin) { VOLUME_SIDE } else { SIDE };
        let center = |index: usize| (index as f32 + 0.5) * (1.0 / side as f32);
        for (row, out) in out.chunks_mut(side).enumerate() {
            let [y, z] = [row % side, row / side].map(center);
            out.iter_mut().enumerate().for_each(|(column, out)| *out = value([center(column), y, z]));
        }
    })
}
