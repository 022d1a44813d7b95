//! Runs the outside readers in `scripts/readers`.

use std::process::Command;

use serde_json::Value;

use crate::support::Sandbox;

const READERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/readers");

#[derive(Debug, PartialEq)]
pub struct Found {
    pub size: [usize; 3],
    pub faces: usize,
    /// A letter each.
    pub channels: String,
    /// Their type, or the format of its compressed blocks.
    pub numbers: String,
    /// "srgb" or "linear" for a colour, and "none" for data.
    pub color: String,
    /// For each mipmap level, the samples of all its frames, slices or faces. Integers are scaled to 0..1.
    pub levels: Vec<Vec<f32>>,
    pub milliseconds: Vec<f32>,
    pub loops: bool,
}

/// Either all of the files are KTX2, or none is.
pub fn read_all(sandbox: &Sandbox, names: &[impl AsRef<str>]) -> Vec<Found> {
    let (program, script) = if names[0].as_ref().ends_with(".ktx2") {
        ("node".to_owned(), "read-ktx2.mjs")
    } else {
        (format!("{READERS}/venv/bin/python"), "read.py")
    };
    let output = Command::new(program)
        .arg(format!("{READERS}/{script}"))
        .args(names.iter().map(AsRef::as_ref))
        .env("PYTHONDONTWRITEBYTECODE", "1")
        .current_dir(sandbox.path())
        .output()
        .expect("the readers are missing: run scripts/setup/image-readers");
    // Their libraries also warn there of anything odd.
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice::<Vec<Value>>(&output.stdout).unwrap().iter().map(found).collect()
}

pub fn read<const COUNT: usize>(sandbox: &Sandbox, names: [&str; COUNT]) -> [Found; COUNT] {
    read_all(sandbox, &names).try_into().unwrap()
}

fn found(object: &Value) -> Found {
    let text = |key: &str| object[key].as_str().unwrap().to_owned();
    let whole = |number: &Value| number.as_u64().unwrap() as usize;
    let floats =
        |list: &Value| list.as_array().unwrap().iter().map(|one| one.as_f64().unwrap() as f32).collect();
    Found {
        size: [0, 1, 2].map(|axis| whole(&object["size"][axis])),
        faces: whole(&object["faces"]),
        channels: text("channels"),
        numbers: text("numbers"),
        color: text("color"),
        levels: object["levels"].as_array().unwrap().iter().map(floats).collect(),
        milliseconds: floats(&object["milliseconds"]),
        loops: object["loops"].as_bool().unwrap(),
    }
}
