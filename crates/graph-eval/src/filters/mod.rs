//! The maths of filters, as functions over planes. They know nothing of nodes.
//!
//! A pixel's bits depend on its neighbours and on where it lies, and never on the rectangle that was asked for. So any
//! two regions fit together.

mod bare;
mod blue_noise;
mod disc;
mod distance;
mod envelope;
mod gaussian;
mod integrate;
mod islands;
mod make_tile;
mod mask;
mod optical_flow;
mod resize;
mod rows;
mod shadow;
mod slide;

pub use self::bare::BareFilters;
pub(crate) use self::blue_noise::blue_noise;
pub(crate) use self::disc::{BEND_TAPS, Disc, FULL_BEND, OCCLUSION_SPREAD};
pub(crate) use self::distance::{nearest_edges, signed_distances};
pub(crate) use self::gaussian::{Gaussian, spline};
pub(crate) use self::integrate::integrate_slopes;
pub(crate) use self::islands::{Island, Islands};
pub(crate) use self::make_tile::make_tile;
pub(crate) use self::optical_flow::optical_flow;
pub(crate) use self::resize::{cubic_weights, enlarged, shrunk, under};
pub(crate) use self::rows::weighted_sum;
pub(crate) use self::shadow::Sun;
pub(crate) use self::slide::{Kept, Slide};

/// The pixels after which a picture repeats along x and y, where it does.
pub(crate) type Periods = [Option<i32>; 2];
