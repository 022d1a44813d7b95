//! Exports the graph twice: as WGSL for the material, and as Rust for the ground under the ball.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use graph_eval::Graph;
use graph_eval::shader::{Options, Target};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=terrain.ron");
    let graph = Graph::load("terrain.ron")?;
    let options = Options::new("terrain");
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(folder.join("terrain.wgsl"), graph.export(Target::Wgsl, &options)?)?;
    fs::write(folder.join("terrain.rs"), graph.export(Target::Rust, &options)?)?;
    Ok(())
}
