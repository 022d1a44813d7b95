//! Puts the WESL in `docs/bevy.md` through Bevy 0.20's own shader composer, with each graph that it is given, and
//! validates the result. The rest of that Bevy is not built.

use std::error::Error;
use std::fs;

use bevy_asset::Assets;
use bevy_shader::{Shader, ShaderCache, ShaderCacheSource, ShaderDefVal};
use graph_eval::Graph;
use graph_eval::shader::{Options, Target};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use walkdir::WalkDir;

type Outcome<T> = Result<T, Box<dyn Error>>;

const MANUAL: &str = include_str!("../../docs/bevy.md");

/// Every shader in Bevy's crates, under the name that its plugins give it.
fn bevys_shaders() -> Outcome<Vec<Shader>> {
    let metadata = cargo_metadata::MetadataCommand::new().current_dir(env!("CARGO_MANIFEST_DIR")).exec()?;
    let mut shaders = Vec::new();
    for package in metadata.packages.iter().filter(|package| package.name.starts_with("bevy_")) {
        let folder = package.manifest_path.with_file_name("src");
        for entry in WalkDir::new(&folder) {
            let file = entry?.into_path();
            if file.extension().is_some_and(|extension| extension == "wesl") {
                let name = format!("embedded://{}/{}", package.name, file.strip_prefix(&folder)?.display());
                shaders.push(Shader::from_wesl(fs::read_to_string(file)?, name));
            }
        }
    }
    Ok(shaders)
}

/// The WGSL that Bevy would hand to wgpu for the manual's material, on a mesh with texture coordinates.
fn compose(library: &[Shader], export: String) -> Outcome<String> {
    let material = MANUAL.split("```wesl\n").nth(1).and_then(|rest| rest.split("```").next());
    let material = material.ok_or("the manual has no WESL")?;

    let mut cache = ShaderCache::new((), |(), source, _| match source {
        ShaderCacheSource::Wgsl(wgsl) => Ok(wgsl),
        ShaderCacheSource::SpirV(_) => unreachable!("WESL becomes WGSL"),
    });
    let assets = Assets::<Shader>::default();
    let mut add = |shader| {
        let handle = assets.reserve_handle();
        cache.set_shader(handle.id(), shader);
        handle.id()
    };
    for shader in library {
        add(shader.clone());
    }
    add(Shader::from_wesl(export, "shaders/rock.wesl"));
    let material = add(Shader::from_wesl(material, "shaders/rock_material.wesl"));

    let definitions = [ShaderDefVal::UInt("MATERIAL_BIND_GROUP".into(), 3), "VERTEX_UVS_A".into()];
    Ok(cache.get(0, material, &definitions)?.to_string())
}

/// Validates it, and gives the size of its struct of Params in bytes.
fn params_size(wgsl: &str) -> Outcome<u32> {
    let module = naga::front::wgsl::parse_str(wgsl).map_err(|error| error.emit_to_string(wgsl))?;
    Validator::new(ValidationFlags::all(), Capabilities::default())
        .validate(&module)
        .map_err(|error| error.emit_to_string(wgsl))?;
    let mut types = module.types.iter().map(|(_, ty)| ty);
    let params = types.find(|ty| ty.name.as_ref().is_some_and(|name| name.ends_with("RockParams")));
    Ok(params.ok_or("it has no RockParams")?.inner.size(module.to_ctx()))
}

fn main() -> Outcome<()> {
    let library = bevys_shaders()?;
    for path in std::env::args().skip(1) {
        let export = Graph::load(&path)?.export(Target::Wgsl, &Options::new("rock"))?;
        let size = params_size(&export)?;
        assert_eq!(params_size(&compose(&library, export)?)?, size, "{path}");
        println!("{path}: Bevy 0.20 composes it, and its Params keep their {size} bytes");
    }
    Ok(())
}
