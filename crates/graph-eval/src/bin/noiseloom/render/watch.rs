//! `--watch`: renders a graph again whenever its file, or a subgraph's, is saved.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use graph_eval::internal::{Place, TEMPORARY_PREFIX, has_extension, settled};
use graph_eval::texture::Plan;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::Renderer;
use crate::report::{self, Outcome};

/// One save is often several events.
const SETTLING: Duration = Duration::from_millis(100);

struct Watched<'a> {
    argument: &'a Path,
    /// Its own, and those of its subgraphs.
    files: HashSet<PathBuf>,
    plan: Option<Plan>,
    is_stale: bool,
}

/// Folders are watched, and not files, because many editors save by replacing the file.
struct Folders {
    watcher: RecommendedWatcher,
    changes: Receiver<PathBuf>,
}

/// Returns only if it cannot go on watching.
pub fn run(mut renderer: Renderer, graphs: &[PathBuf]) -> Outcome {
    let mut folders = Folders::new()?;
    let mut graphs: Vec<Watched> = (graphs.iter())
        .map(|argument| {
            let place = Place::of_argument(argument);
            let is_file = matches!(place, Ok(Place::File(_)));
            let files = if is_file { folders.add(argument)? } else { Vec::new() };
            Ok(Watched { argument, files: files.into_iter().collect(), plan: None, is_stale: true })
        })
        .collect::<Outcome<_>>()?;
    if graphs.iter().all(|graph| graph.files.is_empty()) {
        return Err(report::error("--watch needs a graph that is in a file"));
    }

    loop {
        for graph in graphs.iter_mut().filter(|graph| graph.is_stale) {
            let loaded = renderer.load(graph.argument).ok();
            for (file, _) in loaded.iter().flat_map(|loaded| loaded.graph.subgraph_files()) {
                graph.files.extend(folders.add(file)?);
            }
            graph.plan = loaded.and_then(|loaded| renderer.plan(&loaded).ok());
        }
        // Failures have been reported, and the next save may mend them.
        let _ = Plan::check_paths(graphs.iter().flat_map(|graph| &graph.plan))
            .map_err(report::error)
            .and_then(|()| {
                renderer.write(graphs.iter().filter(|graph| graph.is_stale).flat_map(|graph| &graph.plan))
            });
        // From now on, the files that exist are the ones to replace.
        renderer.options.skip_existing = false;
        report::note("watching for changes");

        graphs.iter_mut().for_each(|graph| graph.is_stale = false);
        while !graphs.iter().any(|graph| graph.is_stale) {
            let changed = folders.wait()?;
            // A graph that failed may be waiting for a subgraph that did not exist.
            let has_graph = changed.iter().any(|path| has_extension(path, "ron"));
            for graph in &mut graphs {
                graph.is_stale = !graph.files.is_disjoint(&changed) || (has_graph && graph.plan.is_none());
            }
        }
    }
}

impl Folders {
    fn new() -> Outcome<Self> {
        let (sender, changes) = mpsc::channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // Reading a graph is an event too, and so is every write to an image.
            let paths =
                event.into_iter().filter(|event| !event.kind.is_access()).flat_map(|event| event.paths);
            let is_temporary = |path: &Path| {
                path.file_name()
                    .is_some_and(|name| name.as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes()))
            };
            paths.filter(|path| !is_temporary(path)).for_each(|path| drop(sender.send(path)));
        });
        Ok(Self { watcher: watcher.map_err(report::error)?, changes })
    }

    /// Gives the names that changes to a file come under: its own and, for a link, its target's.
    fn add(&mut self, file: &Path) -> Outcome<Vec<PathBuf>> {
        let failed = |error: &dyn std::error::Error| {
            report::error(format!("cannot watch {}: {error}", file.display()))
        };
        let folder = settled(&Path::new(".").join(file).with_file_name(""));
        let own = folder.join(file.file_name().unwrap_or_default());
        let names = vec![settled(&own), own];
        for folder in names.iter().filter_map(|name| name.parent()) {
            self.watcher.watch(folder, RecursiveMode::NonRecursive).map_err(|error| failed(&error))?;
        }
        Ok(names)
    }

    /// The files that changed since the last call, of which there is at least one.
    fn wait(&self) -> Outcome<HashSet<PathBuf>> {
        let first = self.changes.recv().map_err(|_| report::error("the watcher has stopped"))?;
        std::thread::sleep(SETTLING);
        Ok(self.changes.try_iter().chain([first]).collect())
    }
}
