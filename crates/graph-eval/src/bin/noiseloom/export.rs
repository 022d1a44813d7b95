use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use graph_eval::internal::{shader_target_of, tidy_up_on_signals, write_shader};
use graph_eval::shader::{EntryPoint, Options, Target};

use crate::arguments::{self, Entry, Export};
use crate::cache::Cache;
use crate::loaded::Loaded;
use crate::report::{self, Outcome};

pub fn run(arguments: &Export) -> Outcome {
    let target = target(arguments);
    if arguments.entry.is_some() && target != Target::Wgsl {
        misused("--entry is only for --target wgsl");
    }
    if arguments.output.is_some() && !matches!(target, Target::Shadertoy | Target::Html) {
        misused("--output is only for --target shadertoy or html; the others hold every output");
    }

    tidy_up_on_signals().map_err(report::error)?;
    let cache = Cache::open(&arguments.caching)?;
    let outcome = export(arguments, target, &cache);
    cache.report();
    outcome
}

fn export(arguments: &Export, target: Target, cache: &Cache) -> Outcome {
    let mut loaded = Loaded::new(&arguments.graph, &arguments.overrides)?;
    cache.serve(&loaded.graph);
    let raster = arguments.extent.apply(&mut loaded.graph).map_err(|error| loaded.fail(&error))?;
    let shown = arguments.output.clone().or_else(|| loaded.graph.outputs().next().map(str::to_owned));
    loaded.select(shown.filter(|_| target == Target::Shadertoy).as_slice())?;
    let mut options = Options::new(arguments.prefix.as_ref().unwrap_or(&loaded.name));
    options.output.clone_from(&arguments.output);
    options.entry = arguments.entry.map(|entry| match entry {
        Entry::Compute => EntryPoint::Compute,
        Entry::Fragment => EntryPoint::Fragment,
    });
    let text = loaded.graph.export_for(raster, target, &options).map_err(|error| loaded.fail(&error))?;

    // A Rust module is the graph itself, and a Shadertoy may leave out an output that cannot be exported.
    let remarks = (target != Target::Rust).then(|| loaded.graph.export_remarks(raster).ok());
    let (textures, estimated) = remarks.flatten().unwrap_or_default();
    for node in estimated {
        report::note(format!(
            "{node:?} has a fine grain in a shader; a Bake after it exports the smooth picture"
        ));
    }

    let Some(path) = arguments.path.as_ref().map(|path| PathBuf::from(path.replace("{graph}", &loaded.name)))
    else {
        if target.takes_textures() && textures > 0 {
            report::note("this shader reads textures, which only an export with -o writes");
        }
        return report::print(&text);
    };
    let textures =
        write_shader(&path, &loaded.graph, (target, raster), &text).map_err(|error| loaded.fail(&error))?;
    textures.iter().for_each(|path| report::note(format!("wrote {}", path.display())));
    Ok(())
}

fn target(arguments: &Export) -> Target {
    let path = Path::new(arguments.path.as_deref().unwrap_or_default());
    match arguments.target {
        Some(arguments::Target::Wgsl) => Target::Wgsl,
        Some(arguments::Target::Glsl) => Target::Glsl,
        Some(arguments::Target::Hlsl) => Target::Hlsl,
        Some(arguments::Target::Shadertoy) => Target::Shadertoy,
        Some(arguments::Target::Html) => Target::Html,
        Some(arguments::Target::Rust) => Target::Rust,
        None => shader_target_of(path).unwrap_or(Target::Wgsl),
    }
}

/// Ends the program as any other bad usage does.
fn misused(message: &str) -> ! {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{message}\n")).exit()
}
