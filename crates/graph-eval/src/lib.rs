//! Loads Noiseloom graphs, samples them on the CPU and exports them as shaders.
//!
//! With `default-features = false` this is the light runtime for games: no GPU, image or GUI crates.
//!
//! ```
//! use graph_eval::Graph;
//!
//! let mut graph = Graph::example("marble")?; // or Graph::load("rock.ron")
//! graph.set_param("swirl", &[0.3])?;
//! let program = graph.compile_for_size("height", [256, 256])?;
//! let mut heights = vec![0.0; 256 * 256];
//! program.fill(0.0, &mut heights);
//!
//! // Collision code finds the same value at the centre of the first pixel.
//! assert_eq!(program.sample([0.5 / 256.0, 0.5 / 256.0, 0.0], 0.0)[0], heights[0]);
//! # Ok::<(), graph_eval::Error>(())
//! ```

// `docs/architecture.md` gives the order of these modules. None imports one that imports it.

#[doc(hidden)]
pub mod authoring;
mod bake;
#[doc(hidden)]
mod check;
#[doc(hidden)]
mod color;
#[cfg(feature = "cli")]
mod compare;
mod cpu;
#[cfg(feature = "files")]
mod engines;
mod error;
mod examples;
mod files;
mod filtering;
mod filters;
#[doc(hidden)]
mod format;
#[doc(hidden)]
mod formula;
#[cfg(feature = "gpu")]
#[doc(hidden)]
mod gpu;
mod graph;
#[doc(hidden)]
mod ir;
#[doc(hidden)]
mod limits;
mod lower;
mod material;
#[doc(hidden)]
mod node_api;
#[doc(hidden)]
mod nodes;
#[doc(hidden)]
mod passes;
mod picture;
mod plane;
mod program;
#[cfg(feature = "files")]
#[doc(hidden)]
mod save;
#[doc(hidden)]
mod seams;
pub mod shader;
#[cfg(feature = "files")]
#[doc(hidden)]
mod shader_file;
#[doc(hidden)]
mod space;
mod subgraph;
mod terrain;
#[cfg(feature = "files")]
pub mod texture;
mod types;

pub use error::{Error, Problem};
pub use examples::{Example, examples};
pub use files::Files;
pub use graph::Graph;
pub use picture::{Picture, Samples};
pub use program::{Program, ProgramSet};
pub use types::Type;

/// What Noiseloom's own programs and tests build on. Like every hidden item, not part of the stable API.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::bake::BakeFolder;
    pub use crate::color::{from_hex, to_srgb_bytes};
    #[cfg(feature = "cli")]
    pub use crate::compare::compare;
    pub use crate::examples::DEFAULT_EXAMPLE;
    pub use crate::files::Place;
    #[cfg(feature = "files")]
    pub use crate::files::Watcher;
    pub use crate::filters::BareFilters;
    pub use crate::format::{DECIMAL_COMMA, Document, Link, Value};
    #[cfg(feature = "gpu")]
    pub use crate::gpu::Gpu;
    pub use crate::graph::{BakeReport, BakeSummary, Exported, Inspection, catalogue};
    pub use crate::lower::Fitted;
    pub use crate::node_api::{Category, Descriptor, Field, FieldKind, Input, Source, Wiring};
    pub use crate::nodes::{REGISTRY, unknown_kind};
    #[cfg(feature = "signals")]
    pub use crate::save::tidy_up_on_signals;
    #[cfg(feature = "files")]
    pub use crate::save::{Sources, write_text};
    pub use crate::seams::{Jump, Repetition, Verdict};
    #[cfg(feature = "files")]
    pub use crate::shader_file::{shader_target_of, write_shader};
    pub use crate::space::{CubeFace, Raster, Space, equirect_directions, pixel_centers};
    pub use crate::terrain::ErosionSteps;
    #[cfg(feature = "files")]
    pub use crate::texture::{Depth, Destinations, Encoding};
}
