//! Hashes and noise kernels: Rust SIMD, each with its WGSL twin beside it.
//!
//! A [`Noise`] gives the same bits for a point whether it is asked for alone, in a batch or in a
//! grid, on every instruction set. The instruction set is chosen at run time.
//!
//! ```
//! use noise_core::{Blend, Hash, Noise};
//!
//! let height = noise_core::value_2d(3.7, -1.2, 42);
//! assert!((0.0..=1.0).contains(&height));
//!
//! let noise = Noise::value(Blend::Smoother).hash(Hash::Murmur2).frequency([8.0; 3]);
//! let centres: Vec<f32> = (0..64).map(|pixel| (pixel as f32 + 0.5) / 64.0).collect();
//! let mut image = vec![0.0; 64 * 64];
//! noise.fill_grid(&centres, &centres, 0.0, 0.0, &mut image);
//! assert_eq!(image[64 * 5 + 9], noise.sample([centres[9], centres[5], 0.0], 0.0));
//! ```

// A module imports only from those that come before it here.
//
// 1. Vectors and the lattice: `fused`, `lanes`, `block`, `runs`, `hash`, `lattice`.
// 2. What to compute: a `kernel` picks a noise function, and a `layer` gives it its numbers.
// 3. What a noise is written with: the random `field` at the lattice points, the traits in `formula`, the
//    weighted `sum` that its outcome goes into, and `wgsl` for its twin.
// 4. The noises, each in Rust and in WGSL: `value` and `points`.
// 5. Steps that the loops share: `locate` the samples, and `draw` the lattice points into a `table`.
// 6. The three ways to run a sum: `abreast` for one point, in a `batch`, or on a `grid`.
// 7. The `library` that collects a shader's functions, and the public `noise`.

#[macro_use]
#[doc(hidden)]
mod lanes;

#[doc(hidden)]
mod abreast;
mod batch;
#[doc(hidden)]
mod block;
mod draw;
mod field;
mod formula;
mod fused;
#[doc(hidden)]
mod grid;
mod hash;
#[doc(hidden)]
mod kernel;
mod lattice;
#[doc(hidden)]
mod layer;
mod library;
mod locate;
mod noise;
mod points;
mod runs;
#[doc(hidden)]
mod sum;
mod table;
mod value;
mod wgsl;

pub use hash::Hash;
pub use lattice::Blend;
pub use noise::{Noise, value_1d, value_2d, value_3d};

/// What Noiseloom's compiler builds on. Not part of the stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::abreast::Abreast;
    pub use crate::block::BLOCK;
    pub use crate::fused::Fused;
    pub use crate::grid::Grid;
    pub use crate::hash::{mix_seed, mix_seeds};
    pub use crate::kernel::{Animation, Aspect, Feature, GridKind, Kernel, Metric, Pattern};
    pub use crate::lanes::{Input, at_least, at_most, instruction_sets, run_length};
    pub use crate::layer::{Axis, Layer};
    pub use crate::library::WgslLibrary;
    pub use crate::sum::Sum;
}
