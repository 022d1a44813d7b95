//! Renders graphs to image files. `noiseloom render` and the editor both go through this.
//!
//! A [`Plan`] checks a request and names its files, and [`Plan::run`] writes them.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use graph_eval::Graph;
//! use graph_eval::texture::{Options, Plan};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let folder = folder.path();
//! let mut options = Options::default();
//! options.size = Some([64, 64, 1]);
//! options.mips = true;
//! let plan = Plan::new(&Graph::example("marble")?, "marble", &folder.join("{output}.ktx2"), &options)?;
//! plan.run(|_share_done| ControlFlow::Continue(()))?;
//! assert!(plan.paths().all(|path| path.is_file()));
//! # Ok::<(), graph_eval::Error>(())
//! ```

// A `request` is what can be checked without a graph, and a `plan` adds the graph. To `run` it, each of its
// `groups` of outputs gets a `sampler`, which `draw`s bands of rows for all of them at once. `stream` does that on
// all threads, and hands each `image` its part through the sink of its format, in `write`.

mod average;
mod bleed;
mod blocks;
mod destinations;
mod dither;
mod draw;
mod format;
mod groups;
mod image;
mod meter;
mod mips;
mod motion;
mod options;
mod pattern;
mod pixels;
mod plan;
#[doc(hidden)]
mod quantize;
mod request;
mod run;
mod sampler;
mod stills;
mod stream;
mod template;
mod tile_grid;
mod upcoming;
mod write;

#[doc(hidden)]
pub use self::destinations::Destinations;
pub use self::format::Format;
pub use self::options::{Options, Projection};
pub use self::plan::Plan;
#[doc(hidden)]
pub use self::quantize::{CLIP_MARGIN, Depth, Encoding};
pub use self::run::Report;
pub(crate) use self::stills::{Progress, Rendered, Still, Stills};
