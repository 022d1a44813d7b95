//! The command line, whose pictures Bevy's are held to.

use std::process::Command;

use image::RgbaImage;

use crate::headless::SCRATCH;

/// Runs it in the example's folder, and gives its standard output.
pub fn run(arguments: &[&str]) -> String {
    let program = std::env::var_os("NOISELOOM").unwrap_or("noiseloom".into());
    let output = Command::new(program).args(arguments).output().expect("NOISELOOM names the program");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Holds every channel of every pixel to two 8-bit levels of what these arguments of `render` give.
#[track_caller]
pub fn assert_renders(name: &str, arguments: &[&str], frame: &RgbaImage) {
    let file = format!("{SCRATCH}/{name}-rendered.png");
    run(&[&["render", "--output", "color", "-o", &file], arguments].concat());
    let rendered = image::open(file).unwrap().into_rgba8();
    assert_eq!(frame.dimensions(), rendered.dimensions());

    let differences = frame.iter().zip(rendered.iter()).map(|(drawn, rendered)| drawn.abs_diff(*rendered));
    let worst = differences.max().unwrap();
    println!("{name}: at worst {worst} levels from the render");
    assert!(worst <= 2, "{name}.png and {name}-rendered.png differ by {worst} levels, in {SCRATCH}");
}
