//! `--watch`: renders a graph again whenever its file, a subgraph's or an image is saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use graph_eval::internal::{Destinations, Sources, Watcher};
use graph_eval::texture::Plan;

use super::Renderer;
use crate::loaded::{Loaded, file_of};
use crate::report::{self, Outcome};

struct Watched<'a> {
    argument: &'a Path,
    /// Its own, and those of its subgraphs and images.
    files: BTreeSet<PathBuf>,
    plan: Option<Plan>,
    is_stale: bool,
}

/// Returns only if it cannot go on watching.
pub fn run(mut renderer: Renderer, arguments: &[PathBuf]) -> Outcome {
    let mut graphs: Vec<Watched> = (arguments.iter())
        .map(|argument| Watched {
            argument,
            files: file_of(argument).into_iter().collect(),
            plan: None,
            is_stale: true,
        })
        .collect();
    let (sender, changes) = mpsc::channel();
    let watcher = Watcher::new(move |changed| drop(sender.send(changed)));
    if !watcher.follow(all_files(&graphs)) {
        return Err(report::error("--watch needs a graph that is in a file"));
    }

    loop {
        for index in 0..graphs.len() {
            if graphs[index].is_stale {
                let loaded = load_watched(&renderer, &watcher, &mut graphs, index);
                graphs[index].plan = loaded.and_then(|loaded| renderer.plan(&loaded)).ok();
            }
        }
        // Failures are reported, and the next save may mend them.
        let _ = write_stale(&renderer, &graphs);
        // From now on, the files that exist are the ones to replace.
        renderer.options.skip_existing = false;
        report::note("watching for changes");

        let mut changed = changes.recv().map_err(|_| report::error("the watcher has stopped"))?;
        changed.extend(changes.try_iter().flatten());
        graphs.iter_mut().for_each(|graph| graph.is_stale = !graph.files.is_disjoint(&changed));
    }
}

fn all_files(graphs: &[Watched]) -> BTreeSet<PathBuf> {
    graphs.iter().flat_map(|graph| &graph.files).cloned().collect()
}

/// Reads a graph until all its files were being watched as they were read, so that no save is missed.
fn load_watched(
    renderer: &Renderer,
    watcher: &Watcher,
    graphs: &mut [Watched],
    index: usize,
) -> Outcome<Loaded> {
    let argument = graphs[index].argument;
    loop {
        let loaded = Loaded::new(argument, &renderer.arguments.overrides)?;
        graphs[index].files = loaded.graph.files().into_iter().chain(file_of(argument)).collect();
        if !watcher.follow(all_files(graphs)) {
            return Ok(loaded);
        }
    }
}

fn write_stale(renderer: &Renderer, graphs: &[Watched]) -> Outcome {
    let plans = graphs.iter().flat_map(|graph| &graph.plan);
    let destinations = Destinations::new(plans, Sources::new(all_files(graphs))).map_err(report::error)?;
    renderer.write(graphs.iter().filter(|graph| graph.is_stale).flat_map(|graph| &graph.plan), destinations)
}
