use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use graph_eval::internal::{Exported, shader_target_of, tidy_up_on_signals, write_shader};
use graph_eval::shader::{EntryPoint, Options, Target};

use crate::arguments::{self, Entry, Export};
use crate::cache::Cache;
use crate::loaded::Loaded;
use crate::report::{self, Outcome};

/// A longer list would scroll the advice after it away.
const MOST_COSTS: usize = 40;

pub fn run(arguments: &Export) -> Outcome {
    let target = target(arguments);
    if arguments.entry.is_some() && target != Target::Wgsl {
        misused("--entry is only for --target wgsl");
    }
    if arguments.all && !target.is_library() && !target.is_material() {
        misused("--all is only for --target wgsl, glsl, hlsl, godot, godot-include or unity");
    }
    if arguments.filtered && target == Target::Rust {
        misused("--filtered is for shaders, and a Rust module has no screen");
    }
    if arguments.output.len() > 1 && target == Target::Shadertoy {
        misused("a Shadertoy shows one --output");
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
    let mut options = Options::new(arguments.prefix.as_ref().unwrap_or(&loaded.name));
    options.outputs.clone_from(&arguments.output);
    if target == Target::Shadertoy && options.outputs.is_empty() {
        options.outputs.extend(loaded.graph.outputs().next().map(str::to_owned));
    }
    loaded.select(&options.outputs)?;
    options.output = options.outputs.first().cloned();
    (options.filtered, options.all) = (arguments.filtered, arguments.all);
    options.entry = arguments.entry.map(|entry| match entry {
        Entry::Compute => EntryPoint::Compute,
        Entry::Fragment => EntryPoint::Fragment,
    });
    let export = loaded.graph.export_for(raster, target, &options).map_err(|error| loaded.fail(&error))?;

    match arguments.path.as_ref().map(|path| PathBuf::from(path.replace("{graph}", &loaded.name))) {
        Some(path) => {
            let beside = write_shader(&path, &export).map_err(|error| loaded.fail(&error))?;
            beside.written.iter().for_each(|path| report::note(format!("wrote {}", path.display())));
            if let Some(path) = beside.outdated {
                report::warning(format!(
                    "{} was kept, and does not bind every texture; delete it to get a new one",
                    path.display()
                ));
            }
        }
        None => {
            report::print(&export.text)?;
            if target.takes_textures() && !export.texture_names.is_empty() {
                report::note("this shader reads textures, which only an export with -o writes");
            }
        }
    }
    report_costs(&export);
    Ok(())
}

fn report_costs(export: &Exported) {
    for (function, cost) in export.costs.iter().take(MOST_COSTS) {
        report::note(format!(
            "{function} costs up to {} node evaluations and {} loop iterations a pixel",
            cost.node_evaluations, cost.loop_iterations
        ));
    }
    if export.costs.len() > MOST_COSTS {
        report::note(format!(
            "and {} more functions, whose costs `check` gives",
            export.costs.len() - MOST_COSTS
        ));
    }
    if let Some(node) = export.heaviest_node {
        report::note(format!(
            "that is too heavy to fill a screen in each frame; {node:?} costs most, and a Bake after it makes it one \
             read of a texture"
        ));
    }
    for node in &export.estimated_nodes {
        report::note(format!(
            "{node:?} has a fine grain in a shader; a Bake after it exports the smooth picture"
        ));
    }
}

fn target(arguments: &Export) -> Target {
    let path = Path::new(arguments.path.as_deref().unwrap_or_default());
    match arguments.target {
        Some(arguments::Target::Wgsl) => Target::Wgsl,
        Some(arguments::Target::Glsl) => Target::Glsl,
        Some(arguments::Target::Hlsl) => Target::Hlsl,
        Some(arguments::Target::Godot) if shader_target_of(path) == Some(Target::GodotInclude) => {
            Target::GodotInclude
        }
        Some(arguments::Target::Godot) => Target::Godot,
        Some(arguments::Target::GodotInclude) => Target::GodotInclude,
        Some(arguments::Target::Unity) => Target::Unity,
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
