//! Image files, as outside readers see them.

mod animation;
mod batches;
mod bleeding;
mod compression;
mod formats;
mod library;
mod quality;
pub mod readers;
mod recipes;
mod refusals;
mod space;
mod tiles;
mod together;

#[cfg(unix)]
mod destinations;
#[cfg(target_os = "linux")]
mod processes;

use crate::support::{Sandbox, text};

/// The same noise as each type. It has three dimensions, and no symmetry.
const EVERY_TYPE: &str = r##"(nodes: {
    "a": ValueNoise(frequency: 2, dimensions: 3, animate: true),
    "b": ValueNoise(frequency: 3, dimensions: 3, seed: 1),
    "two": Combine(type: Vec2, x: Link("a"), y: Link("b")),
    "three": Combine(type: Vec3, x: Link("b"), y: Link("a"), z: 0.1),
    "four": Combine(type: Vec4, x: Link("a", "color"), y: 0.9, z: Link("b"), w: Link("a")),
    "tint": Colorize(value: Link("a"), stops: [(0, "#c04010"), (1, "#2080e0")]),
    "veil": Colorize(value: Link("b"), stops: [(0, "#c0401020"), (1, "#2080e0ff")]),
    "float": Output(value: Link("a")),
    "vec2": Output(value: Link("two")),
    "vec3": Output(value: Link("three")),
    "vec4": Output(value: Link("four")),
    "opaque": Output(value: Link("tint")),
    "clear": Output(value: Link("veil")),
})"##;

const POSITION: &str = r#""it": Position()"#;

/// A folder whose "g.ron" has these nodes, and an Output "out" of the one called "it".
fn sandbox(settings: &str, nodes: &str) -> Sandbox {
    sandbox_of(&text(settings, nodes))
}

fn sandbox_of(graph: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("g.ron", graph);
    sandbox
}

fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

/// The values of "g.ron", which must be a Float.
fn heights(sandbox: &Sandbox, flags: &str) -> Vec<f32> {
    sandbox.ok(&format!("render g.ron -o out.r32 {flags}"));
    floats(&sandbox.read("out.r32"))
}

fn to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}
