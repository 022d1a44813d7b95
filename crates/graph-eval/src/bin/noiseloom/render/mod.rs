//! `noiseloom render`. Every graph is planned before anything is written, and one that fails stops no other.

mod threads;
mod watch;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use graph_eval::Error;
use graph_eval::internal::{DEFAULT_EXAMPLE, Destinations, Place, Sources, tidy_up_on_signals};
use graph_eval::texture::{Options, Plan, Report};
use indicatif::{ProgressBar, ProgressStyle};

use self::threads::run_in_pool;
use crate::arguments;
use crate::cache::Cache;
use crate::loaded::Loaded;
use crate::report::{self, Outcome, Reported};

/// More threads than this only cost memory.
const MOST_THREADS: usize = 256;
const PROGRESS_STEPS: f32 = 10_000.0;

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

    let threads = arguments.threads.map_or(0, |threads| threads.get().min(MOST_THREADS));
    tidy_up_on_signals().map_err(report::error)?;
    let renderer = Renderer { arguments, path, options, cache: Cache::open(&arguments.caching)? };
    run_in_pool(threads, || {
        if arguments.watch { watch::run(renderer, graphs) } else { renderer.render_once(graphs) }
    })
}

/// The file that a GRAPH argument stands for, unless it is an example.
fn file_of(argument: &Path) -> Option<PathBuf> {
    matches!(Place::of_argument(argument), Ok(Place::File(_))).then(|| argument.to_owned())
}

impl Renderer<'_> {
    fn render_once(&self, graphs: &[PathBuf]) -> Outcome {
        // The files of a graph that fails are no less worth keeping.
        let mut files: BTreeSet<PathBuf> = graphs.iter().filter_map(|graph| file_of(graph)).collect();
        let plan = |graph: &PathBuf| {
            let loaded = self.load(graph)?;
            files.extend(loaded.graph.files());
            self.plan(&loaded)
        };
        let plans: Vec<_> = graphs.iter().map(plan).collect();
        let destinations =
            Destinations::new(plans.iter().flatten(), Sources::new(files)).map_err(report::error)?;
        let written = self.write(plans.iter().flatten(), destinations);
        if plans.iter().all(Result::is_ok) { written } else { Err(Reported) }
    }

    fn load(&self, graph: &Path) -> Outcome<Loaded> {
        Loaded::new(graph, &self.arguments.overrides).inspect(|loaded| self.cache.serve(&loaded.graph))
    }

    fn plan(&self, loaded: &Loaded) -> Outcome<Plan> {
        loaded.select(&self.options.outputs)?;
        Plan::new(&loaded.graph, &loaded.name, &self.path, &self.options).map_err(|error| loaded.fail(&error))
    }

    fn write<'a>(
        &self,
        plans: impl IntoIterator<Item = &'a Plan>,
        mut destinations: Destinations,
    ) -> Outcome {
        let plans: Vec<&Plan> = plans.into_iter().collect();
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(plans.len() as u64 * PROGRESS_STEPS as u64).with_style(style);
        let mut log = Log::default();
        let outcome = plans.iter().enumerate().try_for_each(|(index, plan)| {
            let progress = |share: f32| {
                bar.set_position(((index as f32 + share) * PROGRESS_STEPS) as u64);
                ControlFlow::Continue(())
            };
            let mut finished = |path: &Path, outcome| bar.suspend(|| log.file(path, outcome));
            plan.run_each(&mut destinations, &progress, &mut finished)
        });
        bar.finish_and_clear();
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
