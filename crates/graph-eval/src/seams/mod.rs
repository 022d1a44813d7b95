//! What can be said of a value's tiling and its loop, and the measure for where there is no proof.

mod ruler;

pub(crate) use self::ruler::Ruler;
use crate::node_api::Seam;

pub(crate) const TIME_AXIS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Repetition {
    Tiling,
    Looping,
}

#[derive(Clone, Copy, Debug)]
pub enum Verdict {
    /// The settings do not ask for it.
    Off,
    /// For all values of the Params.
    Proved,
    /// With the Params as they are. `seam` stands in the way of a proof.
    Measured { seam: Seam, jump: Jump },
}

#[derive(Clone, Copy, Debug)]
pub struct Jump {
    /// The mean change from the last pixel or frame to the first.
    pub size: f32,
    /// Whether that stands out from the changes inside the picture.
    pub shows: bool,
}

impl Repetition {
    pub const ALL: [Self; 2] = [Self::Tiling, Self::Looping];

    pub fn verb(self) -> &'static str {
        if self == Self::Tiling { "tile" } else { "loop" }
    }
}
