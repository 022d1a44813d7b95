//! Simulations of what weather does to land, as functions over planes. They know nothing of nodes.
//!
//! [`erode`] runs four stages, each on what the one before leaves:
//!
//! | Stage | Does |
//! |---|---|
//! | `valleys` | Rivers cut into rock that rises as it is worn away, by `stream_power` |
//! | `sediment` | What they carry settles as floors and fans |
//! | `scree` | Steep rock crumbles, and `heap` lets it slide to rest. [`crumble`] is this alone |
//! | `waters` | Lakes and the sea fill up, and rivers find their beds |
//!
//! Each works from a coarse grid to finer ones, in few steps on each. So time grows linearly with the pixels, and a
//! higher resolution only adds smaller features. Whatever carries water downhill runs on one thread in a fixed order,
//! and only `sqrt` and `libm` are called, so the bits are the same everywhere.

mod benchmark;
mod drain;
mod erode;
mod grid;
mod heap;
mod map;
mod margin;
mod pace;
mod pits;
mod resample;
mod scree;
mod sea;
mod sediment;
mod snow;
mod stream_power;
mod streams;
mod valleys;
mod waters;

pub use self::benchmark::ErosionSteps;
pub(crate) use self::erode::{Erosion, Land, effect, erode};
use self::grid::Grid;
pub(crate) use self::map::Map;
pub(crate) use self::margin::Margin;
pub(crate) use self::pace::{Pace, Stopped};
pub(crate) use self::pits::{open_pits, pit_margin};
pub(crate) use self::scree::{Crumbling, crumble};
pub(crate) use self::snow::{Snowfall, snow};
pub(crate) use self::waters::DRY;

/// For a mask: an S-curve that is a half at 1, and nears 1.
pub(crate) fn saturated(amount: f32) -> f32 {
    let amount = amount.min(1e3);
    amount * amount / (1.0 + amount * amount)
}
