//! Freezes whatever kind, field, choice or output has no frozen values yet.
//!
//! `cargo run --example freeze` changes no file. With `-- --correct` it also replaces the values that no longer
//! hold, which is for after a wrong result has been mended, and lists them for the changelog. With
//! `-- --check [SKIPPED...]` it only checks the frozen values, as its test does, for a platform that the test harness
//! is not built for. It leaves out the files whose names start with a SKIPPED.

mod cases;
mod coverage;
mod values;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use graph_eval::Graph;
use graph_eval::internal::catalogue;
use rayon::prelude::*;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/v1")
}

/// Each frozen graph, with the path of its values.
fn frozen() -> Outcome<Vec<(Graph, PathBuf)>> {
    let mut graphs = Vec::new();
    for file in fs::read_dir(folder())?.chain(fs::read_dir(folder().join("nodes"))?) {
        let path = file?.path();
        if path.extension().is_some_and(|extension| extension == "ron") {
            graphs.push((Graph::load(&path)?, path.with_extension("csv")));
        }
    }
    Ok(graphs)
}

fn main() -> Outcome<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    if let Some(("--check", skipped)) = arguments.split_first().map(|(flag, rest)| (flag.as_str(), rest)) {
        println!("{} frozen graphs keep their values", check_all(skipped)?);
        return Ok(());
    }
    let covered = coverage::of_graphs(frozen()?.iter().map(|(graph, _)| graph));
    for kind in catalogue().iter().filter(|kind| !coverage::of_kind(kind).is_subset(&covered)) {
        let mut paths = (1..).map(|edition| folder().join(format!("nodes/{}-{edition}.ron", kind.kind)));
        fs::write(paths.find(|path| !path.exists()).ok_or("no name is free")?, cases::graph(kind))?;
    }
    for (graph, path) in frozen()?.into_iter().filter(|(_, path)| !path.exists()) {
        let table = values::table(&graph).map_err(|error| format!("{}: {error}", path.display()))?;
        fs::write(&path, table)?;
        println!("wrote {}", path.display());
    }
    if arguments.iter().any(|argument| argument == "--correct") {
        frozen()?.iter().try_for_each(|(graph, path)| correct(graph, path))?;
    }
    Ok(())
}

fn correct(graph: &Graph, path: &Path) -> Outcome<()> {
    let (then, now) = (fs::read_to_string(path)?, values::table(graph)?);
    let mut table = String::new();
    for (then, now) in then.lines().zip(now.lines()) {
        if !values::agree(then, now) {
            println!("{}: {}", path.display(), now.split(',').next().unwrap_or_default());
        }
        table += &(values::corrected(then, now) + "\n");
    }
    Ok(fs::write(path, table)?)
}

/// Gives the number of graphs, and panics at a value that has changed.
fn check_all(skipped: &[String]) -> Outcome<usize> {
    let mut graphs = frozen()?;
    graphs.retain(|(_, path)| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !skipped.iter().any(|start| name.starts_with(start))
    });
    graphs.par_iter().try_for_each(|(graph, path)| {
        check(graph, path).map_err(|error| format!("{}: {error}", path.display()))
    })?;
    Ok(graphs.len())
}

fn check(graph: &Graph, path: &Path) -> Outcome<()> {
    assert_eq!(graph.problems(), [], "{}", path.display());
    let (then, now) = (fs::read_to_string(path)?, values::table(graph)?);
    assert_eq!(then.lines().count(), now.lines().count(), "{}", path.display());
    for (then, now) in then.lines().zip(now.lines()) {
        assert!(values::agree(then, now), "{} has\n{then}\nbut it is now\n{now}", path.display());
    }
    println!("{} holds", path.display());
    Ok(())
}

#[test]
fn frozen_graphs_open_whole_and_keep_their_values() {
    check_all(&[]).unwrap();
}

#[test]
fn every_kind_default_choice_and_output_is_frozen() {
    let covered = coverage::of_graphs(frozen().unwrap().iter().map(|(graph, _)| graph));
    let wanted = catalogue().iter().flat_map(|kind| coverage::of_kind(kind));
    let missing: Vec<String> = wanted.filter(|item| !covered.contains(item)).collect();
    assert!(missing.is_empty(), "{missing:?} have no frozen values: run `cargo run --example freeze`");
}
