//! Finds the tutorial, which the editor shows step by step.

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo package` follows the crate's link to the manual. A Windows checkout may have no links.
    let root = PathBuf::from(std::env::var("CARGO_MANIFEST_DIR")?);
    let places = ["docs/tutorial.md", "../../docs/tutorial.md"].map(|place| root.join(place));
    let tutorial = places.iter().find(|file| file.is_file()).ok_or("docs/tutorial.md is missing")?;
    println!("cargo::rerun-if-changed={}", tutorial.display());
    println!("cargo::rustc-env=TUTORIAL={}", tutorial.display());
    Ok(())
}
