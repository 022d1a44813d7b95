//! `noiseloom material`. Every graph is planned before anything is written, and one that fails stops no other.

use graph_eval::authoring::export::{MaterialPlan, MaterialReport, maps_and_others, plan_material};
use graph_eval::internal::tidy_up_on_signals;

use crate::arguments;
use crate::cache::Cache;
use crate::loaded::{Loaded, plan_each};
use crate::progress::Progress;
use crate::report::{self, Outcome, Reported};
use crate::threads::run_in_pool;

pub fn run(arguments: &arguments::Material) -> Outcome {
    arguments.engine.check(arguments.options()).map_err(report::error)?;
    tidy_up_on_signals().map_err(report::error)?;
    let cache = Cache::open(&arguments.caching)?;
    run_in_pool(arguments.threads, || {
        let (plans, sources) = plan_each(&arguments.graphs, &arguments.overrides, |loaded| {
            cache.serve(&loaded.graph);
            plan(arguments, &loaded).map(|plan| (loaded, plan))
        });
        MaterialPlan::check_destinations(plans.iter().flatten().map(|(_, plan)| plan), &sources)
            .map_err(report::error)?;
        let written = write(&plans.iter().flatten().collect::<Vec<_>>());
        cache.report();
        if plans.iter().all(Result::is_ok) { written } else { Err(Reported) }
    })
}

fn plan(arguments: &arguments::Material, loaded: &Loaded) -> Outcome<MaterialPlan> {
    let (maps, others) = maps_and_others(&loaded.graph);
    loaded.select(&maps.into_iter().map(str::to_owned).collect::<Vec<_>>())?;
    let folder = arguments.folder.clone().unwrap_or_default();
    let plan = plan_material(&loaded.graph, &loaded.name, arguments.engine, &folder, arguments.options())
        .map_err(|error| loaded.fail(&error))?;
    if !others.is_empty() {
        let names: Vec<String> = others.iter().map(|name| format!("{name:?}")).collect();
        let (origin, names) = (&loaded.origin, names.join(", "));
        report::note(format!("{origin}: a material has no use for {names}, which `render` can write"));
    }
    Ok(plan)
}

fn write(plans: &[&(Loaded, MaterialPlan)]) -> Outcome {
    let (progress, mut outcome) = (Progress::new(plans.len()), Ok(()));
    for (index, (loaded, plan)) in plans.iter().enumerate() {
        let result = plan.run(progress.of_job(index));
        progress.suspend(|| match result {
            Ok(MaterialReport { written, warnings }) => {
                written.iter().for_each(|path| report::note(format!("wrote {}", path.display())));
                warnings.iter().for_each(|warning| report::warning(format!("{}: {warning}", loaded.origin)));
            }
            Err(error) => outcome = Err(loaded.fail(&error)),
        });
    }
    outcome
}
