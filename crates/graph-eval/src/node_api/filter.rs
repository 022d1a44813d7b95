//! What a node adds to its descriptor if it works on pixels: a filter, a bake or an image.
//!
//! Such a node's picture inputs are baked, a function over planes makes the node's own bake of them, and its `lower`
//! reads that.

use super::{CheckedNode, Lowering, choices};
use crate::filters::Periods;
use crate::ir::Expr;
use crate::plane::{Plane, Rect};
use crate::terrain::{Pace, Stopped};

choices!(pub(crate) Outside { Auto, Repeat, Mirror, Clamp, Clear });
choices!(pub(crate) Fit { Stretch, Contain, Cover });
choices!(pub(crate) Interpolation { Nearest, Linear, Cubic });

/// In units of space. No picture tells a longer radius from this one.
const LONGEST: f32 = 1000.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Filter {
    pub(crate) cover: Cover,
    /// The node can do without its bake, and does wherever that would lose something: see [`Lowering::choose_form`].
    pub(crate) is_optional: bool,
    /// What to bake first. `run` gets a plane for each component.
    pub(crate) inputs: Inputs,
    /// How many pixels `run` reads beyond each side of its area, along x and y. With none it takes the whole image.
    pub(crate) reach: Option<fn(&Baking) -> [f32; 2]>,
    /// The width in pixels of the finest detail that it leaves. Where that is large, it is baked with larger pixels.
    pub(crate) finest_detail: fn(&Baking) -> f32,
    /// Gives a plane of the area for each component of one port. Colours are multiplied by alpha.
    pub(crate) run: fn(&Baking, Vec<Plane>, Rect) -> Vec<Plane>,
    pub(crate) simulation: Option<&'static Simulation>,
}

pub(crate) type Inputs = for<'b> fn(&Lowering<'b>) -> Vec<Expr<'b>>;

/// Gives a plane for each channel.
type Simulate = fn(&Baking, Vec<Plane>, Pace) -> Result<Vec<Plane>, Stopped>;

/// Long work on the whole image, which is done once for all of a node's ports and sizes, at the node's `resolution`.
/// Each port's filter then makes the graph's pixels from [`Baking::simulated`].
#[derive(Debug)]
pub(crate) struct Simulation {
    pub(crate) inputs: Inputs,
    pub(crate) run: Simulate,
    pub(crate) channels: usize,
    /// The most planes that it works in at once, beside those.
    pub(crate) planes: u64,
    /// The ports whose filter has its inputs and its reach. Any other has neither.
    pub(crate) detailed_ports: &'static [usize],
}

/// What a [`Simulation`] gave.
#[derive(Clone, Copy)]
pub(crate) struct Simulated<'a> {
    /// In pixels.
    pub(crate) size: [i32; 2],
    /// Some pixels of a channel. Past the edge it repeats if it wraps, and otherwise the last pixel does.
    pub(crate) plane: &'a (dyn Fn(usize, Rect) -> Plane + Sync),
}

impl Filter {
    /// As it is for one port.
    pub(crate) fn of_port(self, port: usize) -> Self {
        match self.simulation {
            Some(simulation) if !simulation.detailed_ports.contains(&port) => {
                Self { inputs: |_| Vec::new(), reach: Some(|_| [0.0; 2]), ..self }
            }
            _ => self,
        }
    }
}

/// Which pixels a node has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cover {
    /// The graph's, and as many more in every direction as are read.
    Endless,
    /// Those of the image's span, at its `resolution`. Its `outside` says what lies beyond.
    Span,
    /// Those of its file, placed in the span by its `fit`.
    File,
}

/// What a filter's functions are told.
#[derive(Clone, Copy)]
pub(crate) struct Baking<'a> {
    pub(crate) node: &'a CheckedNode,
    /// The output being made.
    pub(crate) port: usize,
    /// For each field, its components at this time if it does not vary with position.
    pub(crate) numbers: &'a [[f32; 4]],
    pub(crate) seed: u32,
    /// Pixels in a unit of space.
    pub(crate) density: f32,
    pub(crate) periods: Periods,
    /// The pixels that the node has along x and y, unless it is endless.
    pub(crate) size: [i32; 2],
    /// For the `run` of a filter that has a simulation.
    pub(crate) simulated: Option<Simulated<'a>>,
}

impl Baking<'_> {
    /// A field that is the same all over the picture.
    pub(crate) fn float(&self, field: &str) -> f32 {
        self.numbers[self.node.slot(field)][0]
    }

    /// One that is a length, in pixels.
    pub(crate) fn pixels(&self, field: &str) -> f32 {
        self.pixels_per_axis(field)[0]
    }

    pub(crate) fn pixels_per_axis(&self, field: &str) -> [f32; 2] {
        let components = self.numbers[self.node.slot(field)];
        [0, 1].map(|axis| components[axis].clamp(-LONGEST, LONGEST) * self.density)
    }
}
