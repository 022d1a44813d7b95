//! The mesh that a `.glb` shows its material on.

mod heights;
mod mesh;

pub(super) use self::mesh::{Mesh, Vertex};
