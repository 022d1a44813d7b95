//! A ball in a valley. One graph, `terrain.ron`, gives both what is drawn and what the ball rolls on.

pub mod ball;
pub mod controls;
pub mod ground;
pub mod material;
pub mod scene;
pub mod terrain;

/// The graph's Rust export, which `build.rs` writes.
pub mod export {
    include!(concat!(env!("OUT_DIR"), "/terrain.rs"));
}
