//! Writes a graph as a material for an engine: its maps as that engine wants them, and the files that tie them together.
//!
//! A [`Material`] says which outputs are which maps. A [`MaterialPlan`] adds nodes to a copy of the graph, which
//! `pack` those into each `texture` of the engine's preset. To run it is to `survey` what only the pixels can tell,
//! render the textures, and hand all of that to the preset as an `export`, from which it writes its own files.

mod checksum;
mod export;
mod material;
mod pack;
mod plan;
mod presets;
mod preview;
mod run;
mod survey;
mod texture;

pub(crate) use self::material::{MapOutput, Material};
pub use self::plan::{MaterialOptions, MaterialPlan};
pub use self::presets::Engine;
pub use self::run::MaterialReport;
