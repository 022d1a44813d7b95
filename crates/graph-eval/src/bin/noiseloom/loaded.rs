//! A GRAPH argument, read and with its overrides applied.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use annotate_snippets::Level;
use graph_eval::internal::{Place, Source, Sources};
use graph_eval::{Error, Graph, Problem};

use crate::arguments::Overrides;
use crate::report::{self, Outcome, Reported};

pub struct Loaded {
    /// The argument, for messages.
    pub origin: String,
    /// The file's stem, or the example's name.
    pub name: String,
    pub graph: Graph,
}

/// Prints an error about the graph whose text this is.
pub fn fail(origin: &str, text: &str, error: &Error) -> Reported {
    match error {
        Error::Invalid(problems) => {
            report::problems(&Level::ERROR, origin, text, problems);
            Reported
        }
        Error::Request(message) => report::error(format!("{origin}: {message}")),
        _ => report::error(error),
    }
}

/// The file that a GRAPH argument stands for, unless it is an example.
pub fn file_of(argument: &Path) -> Option<PathBuf> {
    matches!(Place::of_argument(argument), Ok(Place::File(_))).then(|| argument.to_owned())
}

/// Loads and plans each graph, and gives all the files that they were read from.
pub fn plan_each<T>(
    graphs: &[PathBuf],
    overrides: &Overrides,
    plan: impl Fn(Loaded) -> Outcome<T>,
) -> (Vec<Outcome<T>>, Sources) {
    // The files of a graph that fails are no less worth keeping.
    let mut files: BTreeSet<PathBuf> = graphs.iter().filter_map(|graph| file_of(graph)).collect();
    let load_and_plan = |graph: &PathBuf| {
        let loaded = Loaded::new(graph, overrides)?;
        files.extend(loaded.graph.files());
        plan(loaded)
    };
    let plans = graphs.iter().map(load_and_plan).collect();
    (plans, Sources::new(files))
}

impl Loaded {
    pub fn new(argument: &Path, overrides: &Overrides) -> Outcome<Self> {
        let origin = argument.display().to_string();
        let place = Place::of_argument(argument).map_err(|error| fail(&origin, "", &error))?;
        let text = place.read().map_err(|error| fail(&origin, "", &error))?;
        let mut graph = Graph::parse_at(&text, place).map_err(|error| fail(&origin, &text, &error))?;
        if let Some(seed) = overrides.seed {
            graph.set_seed(seed).map_err(|error| fail(&origin, &text, &error))?;
        }
        for (target, value) in &overrides.set {
            graph
                .set(target, value)
                .map_err(|error| report::error(format!("{origin}: --set {target}: {error}")))?;
        }
        let name = argument.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { origin, name, graph })
    }

    pub fn fail(&self, error: &Error) -> Reported {
        fail(&self.origin, self.graph.text(), error)
    }

    /// The outputs of these names, or all of them. Problems that they depend on are errors, and the rest warnings.
    pub fn select(&self, names: &[String]) -> Outcome<Vec<Source>> {
        let graph = &self.graph;
        let outputs = if names.is_empty() { graph.all_outputs() } else { graph.outputs_named(names) };
        let required = outputs.and_then(|outputs| {
            graph
                .checked()
                .require(graph.document(), outputs.iter().map(|output| output.node))
                .map(|()| outputs)
        });
        let errors: &[Problem] = if let Err(Error::Invalid(problems)) = &required { problems } else { &[] };
        let mut errors = errors.iter().peekable();
        let problems = graph.problems_with_seams_of(required.as_deref().unwrap_or_default());
        let warnings = problems.iter().filter(|problem| errors.next_if_eq(problem).is_none());
        report::problems(&Level::WARNING, &self.origin, graph.text(), warnings);
        required.map_err(|error| self.fail(&error))
    }
}
