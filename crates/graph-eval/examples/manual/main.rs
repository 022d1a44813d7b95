//! Writes the gallery page and the node reference, with their pictures, into `docs/`.
//!
//! `cargo run --release --example manual`

mod pages;
mod pictures;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use graph_eval::authoring::showcase::{demonstration, presented};
use graph_eval::examples;
use graph_eval::internal::catalogue;

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs")
}

fn main() -> Result<(), Box<dyn Error>> {
    for (name, text) in pages::all()? {
        fs::write(docs().join(name), text)?;
    }
    for folder in ["images/gallery", "images/nodes"].map(|folder| docs().join(folder)) {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir(folder)?;
    }
    for example in examples() {
        pictures::write(&presented(example)?, 256, &docs().join(pages::example_picture(&example)))?;
    }
    for kind in catalogue() {
        pictures::write(&demonstration(kind)?, 96, &docs().join(pages::node_picture(kind)))?;
    }
    Ok(())
}

#[test]
fn the_pages_are_not_stale_and_have_their_pictures() {
    for (name, text) in pages::all().unwrap() {
        let written = fs::read_to_string(docs().join(name)).unwrap().replace('\r', "");
        assert!(written == text, "docs/{name} is stale: run `cargo run --release --example manual`");
    }
    let both = |example| [Some(pages::example_picture(&example)), pages::picture_in_3d(&example)];
    let pictures = examples().flat_map(both).flatten();
    for picture in pictures.chain(catalogue().iter().map(|kind| pages::node_picture(kind))) {
        assert!(docs().join(&picture).is_file(), "docs/{picture} is missing");
    }
}
