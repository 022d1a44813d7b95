//! `noiseloom render`. Every graph is planned before anything is written, and one that fails stops no other.

mod watch;

use std::path::{Path, PathBuf};

use graph_eval::Error;
use graph_eval::internal::{DEFAULT_EXAMPLE, Destinations, tidy_up_on_signals};
use graph_eval::texture::{Options, Plan, Report};

use crate::arguments;
use crate::cache::Cache;
use crate::loaded::{Loaded, plan_each};
use crate::progress::Progress;
use crate::report::{self, Outcome, Reported};
use crate::threads::run_in_pool;

struct Renderer<'a> {
    arguments: &'a arguments::Render,
    path: PathBuf,
    options: Options,
    cache: Cache,
}

pub fn run(arguments: &arguments::Render) -> Outcome {
    let (path, options) = (arguments.path(), arguments.options());
    Plan::check_request(&path, &options).map_err(report::error)?;
    let default = [PathBuf::from(DEFAULT_EXAMPLE)];
    let graphs = if arguments.graphs.is_empty() { &default[..] } else { &arguments.graphs };

    tidy_up_on_signals().map_err(report::error)?;
    let renderer = Renderer { arguments, path, options, cache: Cache::open(&arguments.caching)? };
    run_in_pool(arguments.threads, || {
        if arguments.watch { watch::run(renderer, graphs) } else { renderer.render_once(graphs) }
    })
}

impl Renderer<'_> {
    fn render_once(&self, graphs: &[PathBuf]) -> Outcome {
        let (plans, sources) = plan_each(graphs, &self.arguments.overrides, |loaded| self.plan(&loaded));
        let destinations = Destinations::new(plans.iter().flatten(), sources).map_err(report::error)?;
        let written = self.write(plans.iter().flatten(), destinations);
        if plans.iter().all(Result::is_ok) { written } else { Err(Reported) }
    }

    fn plan(&self, loaded: &Loaded) -> Outcome<Plan> {
        self.cache.serve(&loaded.graph);
        loaded.select(&self.options.outputs)?;
        Plan::new(&loaded.graph, &loaded.name, &self.path, &self.options).map_err(|error| loaded.fail(&error))
    }

    fn write<'a>(
        &self,
        plans: impl IntoIterator<Item = &'a Plan>,
        mut destinations: Destinations,
    ) -> Outcome {
        let plans: Vec<&Plan> = plans.into_iter().collect();
        let progress = Progress::new(plans.len());
        let mut log = Log::default();
        let outcome = plans.iter().enumerate().try_for_each(|(index, plan)| {
            let mut finished = |path: &Path, outcome| progress.suspend(|| log.file(path, outcome));
            plan.run_each(&mut destinations, &progress.of_job(index), &mut finished)
        });
        drop(progress);
        self.cache.report();
        if log.skipped > 0 {
            report::note(format!("skipped {} that already existed", files(log.skipped)));
        }
        if log.clipped > 1 {
            report::warning(format!("values were also clipped in {}", files(log.clipped - 1)));
        }
        outcome.map_err(report::error)?;
        log.latest_error.map_or(Ok(()), |_| Err(Reported))
    }
}

fn files(count: u64) -> String {
    format!("{count} file{}", if count == 1 { "" } else { "s" })
}

/// Says what became of each file, without saying the same thing for every one of a batch.
#[derive(Default)]
struct Log {
    skipped: u64,
    clipped: u64,
    latest_error: Option<String>,
}

impl Log {
    fn file(&mut self, path: &Path, outcome: Result<Report, Error>) {
        match outcome {
            Ok(done) if done.skipped > 0 => self.skipped += 1,
            Ok(done) => {
                if done.clipped && self.clipped == 0 {
                    report::warning(format!(
                        "{}: values outside its range were clipped; a Remap can bring them into 0..1, and a \
                         32-bit EXR keeps them",
                        path.display()
                    ));
                }
                self.clipped += u64::from(done.clipped);
                report::note(format!("wrote {}", path.display()));
            }
            Err(error) => {
                let message = Some(error.to_string());
                if message != self.latest_error {
                    report::error(error);
                }
                self.latest_error = message;
            }
        }
    }
}
