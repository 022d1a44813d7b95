//! What the noises write their WGSL twins with.

mod specialize;
mod syntax;

pub(crate) use self::specialize::Specialization;
pub(crate) use self::syntax::{Function, parse_functions};
use crate::kernel::{Animation, Kernel};

/// Starts every function's name, until a shader's own prefix replaces it.
pub(crate) const PLACEHOLDER: &str = "lib_";

/// A kernel in WGSL.
pub(crate) struct Twin {
    /// The function to call.
    pub(crate) name: String,
    /// It, and any helpers that were made for this kernel. They may call the functions that all kernels share.
    pub(crate) functions: Vec<Function>,
}

/// The part of a function's name that says whether it tiles.
pub(crate) fn tiling_name(kernel: Kernel) -> &'static str {
    if kernel.tiles { "Tiling" } else { "" }
}

/// The part of a function's name that says how it changes in time.
pub(crate) fn motion_name(kernel: Kernel) -> &'static str {
    match (kernel.animation, kernel.loops) {
        (Animation::Still, _) => "",
        (Animation::Together, false) => "Animated",
        (Animation::Together, true) => "Looping",
        (Animation::Staggered, false) => "Staggered",
        (Animation::Staggered, true) => "LoopingStaggered",
    }
}

pub(crate) fn float_type(width: usize) -> &'static str {
    ["f32", "vec2f", "vec3f", "vec4f"][width - 1]
}

pub(crate) fn integer_type(width: usize) -> &'static str {
    ["i32", "vec2i", "vec3i", "vec4i"][width - 1]
}
