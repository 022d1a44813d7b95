//! The noises that give each lattice point a random vector: Perlin, simplex and cellular.
//!
//! Cellular noise is a search of a table of points, so its loops are in `batch` and `grid`.

mod metric;
pub(crate) mod perlin;
mod shader;
pub(crate) mod simplex;

pub(crate) use self::perlin::{Perlin, PerlinSlope};
pub(crate) use self::shader::twin;
pub(crate) use self::simplex::Simplex;
