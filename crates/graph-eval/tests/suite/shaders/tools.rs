//! Other people's compilers, and a browser. `scripts/setup/shader-tools` installs them.

use std::io::{Seek, Write};
use std::process::Command;

use graph_eval::shader::Target;
use serde_json::{Value, json};

use crate::harness::Texture;
use crate::support::Sandbox;

/// Standard output, or all that it printed if it failed.
fn run(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}; run scripts/test"));
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(stdout) } else { Err(stdout + &stderr) }
}

/// Compiles the file `name`, and gives the errors or warnings with the first line that they name.
pub fn glslang(folder: &Sandbox, name: &str, source: &str, arguments: &str) -> Result<(), String> {
    folder.write(name, source);
    let mut command = Command::new("glslangValidator");
    let printed = match run(command.args(arguments.split_whitespace()).arg(name).current_dir(folder.path())) {
        Ok(printed) if !printed.contains("WARNING") => return Ok(()),
        Ok(printed) | Err(printed) => printed,
    };
    let line = printed.split(':').filter_map(|part| part.parse::<usize>().ok()).find(|&line| line > 0);
    Err(format!("{printed}\n{}", line.and_then(|line| source.lines().nth(line - 1)).unwrap_or_default()))
}

const FROM_HLSL: &str = "-D -V -Od -S frag -e main -o shader.spv";

/// What glslang says against a library, in each version and stage that it is meant for.
pub fn check(target: Target, library: &str) -> Result<(), String> {
    let folder = &Sandbox::new();
    if target == Target::Hlsl {
        let source = format!("{library}\nfloat4 main() : SV_Target {{ return 0.0; }}\n");
        return glslang(folder, "shader.hlsl", &source, FROM_HLSL);
    }
    [("300 es", "frag"), ("330 core", "vert"), ("460", "comp")].into_iter().try_for_each(
        |(version, stage)| {
            glslang(
                folder,
                &format!("shader.{stage}"),
                &format!("#version {version}\n{library}\nvoid main() {{}}\n"),
                "",
            )
        },
    )
}

#[track_caller]
pub fn assert_valid(target: Target, library: &str) {
    check(target, library).unwrap_or_else(|complaint| panic!("{}: {complaint}", target.name()));
}

/// A pixel shader as GLSL ES, by way of SPIR-V.
pub fn compile_hlsl(source: &str) -> String {
    let folder = &Sandbox::new();
    // SPIR-V takes a texture as an argument only once the optimiser has inlined the call.
    let arguments = if source.contains("Texture2D") { &FROM_HLSL.replace("-Od", "") } else { FROM_HLSL };
    glslang(folder, "shader.hlsl", source, arguments).unwrap_or_else(|complaint| panic!("{complaint}"));
    let arguments = ["shader.spv", "--es", "--version", "300"];
    run(Command::new("spirv-cross").args(arguments).current_dir(folder.path())).unwrap()
}

/// What one of `scripts/browser` answers to a job.
pub fn browse(script: &str, job: &Value) -> Value {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(job.to_string().as_bytes()).unwrap();
    input.rewind().unwrap();
    let script = format!("{}/../../scripts/browser/{script}.mjs", env!("CARGO_MANIFEST_DIR"));
    let answer = run(Command::new("node").arg(script).stdin(input)).unwrap_or_else(|error| panic!("{error}"));
    serde_json::from_str(&answer).unwrap()
}

/// The pixels that fragment shaders give in WebGL 2 at these sizes, bottom row first.
pub fn shade(shaders: impl IntoIterator<Item = (String, [usize; 2])>, time: f32) -> Vec<Vec<[f32; 4]>> {
    shade_with(shaders, &[], time)
}

/// As [`shade`]. Each texture goes to the sampler whose name has "input" and its index in it.
pub fn shade_with(
    shaders: impl IntoIterator<Item = (String, [usize; 2])>,
    textures: &[Texture],
    time: f32,
) -> Vec<Vec<[f32; 4]>> {
    let textures = Value::from_iter(
        textures
            .iter()
            .map(|texture| json!({"width": texture.width, "values": texture.pixels.as_flattened()})),
    );
    let job = (shaders.into_iter())
        .map(|(source, size)| json!({"source": source, "size": size, "time": time, "textures": textures}));
    let images: Vec<Vec<u32>> = serde_json::from_value(browse("shade", &job.collect())).unwrap();
    images.iter().map(|bits| bytemuck::cast_slice(bits).to_vec()).collect()
}

#[test]
fn glslang_rejects_what_a_careless_translation_would_write() {
    let complaint = |target, library| check(target, library).unwrap_err();
    assert!(
        complaint(Target::Glsl, "highp float half_of(highp float x) { return x / 2; }")
            .contains("wrong operand types")
    );
    assert!(complaint(Target::Hlsl, "float part(float x) { return fract(x); }").contains("fract"));
}
