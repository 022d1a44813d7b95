//! Pictures of any port of any node, and whether they tile and loop.
//!
//! [`Scope::subject`](super::Scope::subject) gives a [`Subject`], which compiles to a [`Program`](crate::Program).
//! [`Graph::space`](crate::Graph::space) and [`Graph::asks_for`](crate::Graph::asks_for) speak for a whole graph.

pub use super::subject::{PictureKey, SeamCause, Subject};
/// A device, with the pipelines that were built on it.
#[cfg(feature = "gpu")]
pub use crate::gpu::Gpu;
#[cfg(feature = "gpu")]
pub use crate::gpu::{PageBuffers, PageContents, SampleRow, TextureProgram, TextureShader};
/// The most pixels that a side of a picture may have.
pub use crate::limits::PIXELS_A_SIDE;
/// How much a picture changes across its seam.
pub use crate::seams::Jump;
/// Tiling in space, or looping in time.
pub use crate::seams::Repetition;
pub use crate::space::{Space, equirect_directions, image_size};
#[cfg(feature = "files")]
pub use crate::texture::CLIP_MARGIN;

/// The four levels that an 8-bit file has for each pixel of some samples. Components that the type lacks are 0.
#[cfg(feature = "files")]
pub fn eight_bit_levels(ty: crate::Type, samples: &[f32]) -> Vec<[u8; 4]> {
    use crate::texture::{Depth, Encoding};

    let (bytes, _) = Encoding { ty, channels: 4, depth: Depth::Eight }.encode(samples);
    bytes.as_chunks().0.to_vec()
}
