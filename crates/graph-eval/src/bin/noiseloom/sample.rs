use graph_eval::internal::{Gpu, Raster, Source, tidy_up_on_signals};
use graph_eval::{Error, Graph};

use crate::arguments::{Backend, Sample};
use crate::cache::Cache;
use crate::loaded::Loaded;
use crate::report::{self, Outcome};

pub fn run(arguments: &Sample) -> Outcome {
    tidy_up_on_signals().map_err(report::error)?;
    let cache = Cache::open(&arguments.caching)?;
    let mut loaded = Loaded::new(&arguments.graph, &arguments.overrides)?;
    cache.serve(&loaded.graph);
    let raster = arguments.extent.apply(&mut loaded.graph).map_err(|error| loaded.fail(&error))?;
    let name = arguments.output.clone().or_else(|| loaded.graph.outputs().next().map(str::to_owned));
    let output = loaded.select(name.as_slice())?[0];
    let values = evaluate(&loaded.graph, output, raster, arguments).map_err(|error| loaded.fail(&error))?;
    cache.report();
    // Adding 0 keeps "-0" out of the text.
    let line = |value: &[f32]| {
        value.iter().map(|component| (component + 0.0).to_string()).collect::<Vec<_>>().join(",") + "\n"
    };
    report::print(&values.chunks(loaded.graph.type_of(output).components()).map(line).collect::<String>())
}

fn evaluate(graph: &Graph, output: Source, raster: Raster, arguments: &Sample) -> Result<Vec<f32>, Error> {
    // The CPU's limits hold on the GPU too.
    let program = graph.compile_source(output, raster)?;
    if arguments.backend == Backend::Gpu {
        return Gpu::new()?.compile(graph, output, raster)?.sample(&arguments.at);
    }
    let components = program.value_type().components();
    Ok(arguments
        .at
        .iter()
        .flat_map(|&[x, y, z, time]| program.sample([x, y, z], time).into_iter().take(components))
        .collect())
}
