//! What a node is, and what it may call. It knows no kind of node, and walks no graph.
//!
//! A kind of node is a [`Descriptor`]. Its functions are given a [`CheckedNode`] to say what is known of its values,
//! and a [`Lowering`] to say how they are computed.

mod bake_context;
mod baked;
mod cells;
mod checked_node;
mod context;
mod descriptor;
mod filter;
mod footprint;
mod input;
mod interface;
mod lowering;
mod observer;
mod seams;
mod tangents;

pub(crate) use self::bake_context::{BakeContext, Variant};
pub(crate) use self::baked::{BakeEntry, Baked, Bakes, BakesByPort, Layout, PortBakes};
pub(crate) use self::cells::AxisSeed;
pub use self::cells::Cells;
pub use self::checked_node::{CheckedNode, Green, Signal};
pub(crate) use self::context::{Context, fit_to_period, seed_of_variant};
pub use self::descriptor::{
    BYPASS, Category, Descriptor, Field, FieldKind, Handle, Port, PortType, Role, Wiring,
};
pub(crate) use self::descriptor::{MakeCurve, choices};
pub(crate) use self::filter::{
    Baking, Cover, Filter, Fit, Inputs, Interpolation, Outside, Simulated, Simulation,
};
pub(crate) use self::footprint::{Filtering, Grain, SPREAD_A_WIDTH};
pub use self::input::{Input, Literal, Source, Stop};
pub(crate) use self::interface::{Inlet, Interface, Outlet};
pub(crate) use self::lowering::{Distance, EvenFade, Lowering, Wire};
pub(crate) use self::observer::{Observer, Repeats};
pub(crate) use self::seams::Cut;
pub use self::seams::{Seam, Seams};
pub(crate) use self::tangents::Tangents;
