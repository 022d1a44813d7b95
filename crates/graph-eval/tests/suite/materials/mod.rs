//! `noiseloom material`. `scripts/check-materials` gives its files to the real programs, outside CI.

mod exporting_again;
mod gltf;
mod maps;
mod refusals;
mod settings;

use graph_eval::authoring::export::Engine;

use crate::support::Sandbox;

/// Every map, each with a value of its own.
const EVERY_MAP: &str = r##"
    "hills": Perlin(frequency: 2),
    "bumps": NormalMap(height: Link("hills"), depth: 0.05),
    "color": Output(value: "#c04010"),
    "normal": Output(value: Link("bumps")),
    "height": Output(value: Link("hills")),
    "roughness": Output(value: 0.2),
    "metallic": Output(value: 0.4),
    "occlusion": Output(value: 0.6),
    "emission": Output(value: Color(4.0, 2.0, 0.0)),"##;

/// A folder whose "g.ron" has these nodes.
fn sandbox(settings: &str, nodes: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    write_graph(&sandbox, settings, nodes);
    sandbox
}

fn write_graph(sandbox: &Sandbox, settings: &str, nodes: &str) {
    sandbox.write("g.ron", format!("(settings: (size: 16, {settings}), nodes: {{{nodes}}})"));
}

fn exported(engine: &str, settings: &str, nodes: &str) -> Sandbox {
    let sandbox = sandbox(settings, nodes);
    sandbox.ok(&format!("material g.ron --for {engine}"));
    sandbox
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

/// The name and the bytes of each file.
fn contents(sandbox: &Sandbox) -> Vec<(String, Vec<u8>)> {
    let files = sandbox.files().into_iter().filter(|name| sandbox.path().join(name).is_file());
    files.map(|name| (name.clone(), sandbox.read(&name))).collect()
}

fn material_file(engine: Engine) -> &'static str {
    match engine {
        Engine::Godot => "g.tres",
        Engine::Unity => "g.mat",
        Engine::Unreal => "M_g.py",
        Engine::Bevy => "g.gltf",
        Engine::Gltf => "g.glb",
        Engine::MaterialX => "g.mtlx",
    }
}
