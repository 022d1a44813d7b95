//! Builds the files in the folders of `graphs/` into the library.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo package` follows the crate's link to the folder. A Windows checkout may have no links.
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let graphs = [root.join("graphs"), root.join("../../graphs")]
        .into_iter()
        .find(|folder| folder.is_dir())
        .ok_or("graphs/ is missing")?;
    println!("cargo::rerun-if-changed={}", graphs.display());

    let (mut examples, mut images) = (Vec::new(), Vec::new());
    for folder in
        fs::read_dir(graphs)?.collect::<Result<Vec<_>, _>>()?.iter().filter(|entry| entry.path().is_dir())
    {
        for file in fs::read_dir(folder.path())? {
            let (folder, path) = (folder.file_name(), file?.path());
            let (stem, name) = (path.file_stem().unwrap_or_default(), path.file_name().unwrap_or_default());
            match path.extension().and_then(|extension| extension.to_str()) {
                Some("ron") => examples.push(format!("({folder:?}, {stem:?}, include_str!({path:?})),")),
                Some("png") => images.push(format!("({name:?}, include_bytes!({path:?})),")),
                _ => {}
            }
        }
    }
    for (file, mut items) in [("examples.rs", examples), ("images.rs", images)] {
        items.sort();
        fs::write(Path::new(&env::var("OUT_DIR")?).join(file), format!("[{}]", items.concat()))?;
    }
    Ok(())
}
