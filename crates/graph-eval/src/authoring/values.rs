//! What fields, notes and settings hold.
//!
//! A [`Value`] is what a file says, and what an edit writes. A [`FieldValue`] is what a field makes of that.

use super::PortId;
/// Linear RGBA from the bytes of an sRGB colour.
pub use crate::color::from_srgb_bytes;
/// The bytes of the sRGB colour that is nearest to linear RGBA.
pub use crate::color::to_srgb_bytes;
pub use crate::color::{from_hex, to_hex};
pub use crate::format::{Link, Note, Settings, Value};
pub use crate::node_api::{Literal, Stop};

/// What a field holds, in the form that its widget needs. It is always valid for the field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldValue<'g> {
    /// A wire from this port.
    Wire(PortId),
    /// A number, a vector or a colour.
    Literal(Literal),
    /// The seed of a noise.
    Seed(u32),
    /// On or off.
    Flag(bool),
    /// One word from a list.
    Choice {
        /// One of the options.
        chosen: &'static str,
        /// Every word that the field takes.
        options: &'static [&'static str],
    },
    /// How many coordinates a noise reads.
    Dimensions {
        /// From `least` to 3.
        count: u32,
        /// The fewest that the field takes.
        least: u32,
    },
    /// The colours of a ramp: one or more, in order of position.
    Stops(&'g [Stop]),
    /// The points of a curve: one or more, in order of x.
    Points(&'g [[f32; 2]]),
    /// A name or a path.
    Text(&'g str),
    /// The text of a formula, even one that has a fault.
    Formula(&'g str),
    /// A graph that is written in place. [`NodeView::subgraph`](super::NodeView::subgraph) reads it.
    Graph,
}
