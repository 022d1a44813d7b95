//! Keeps each result from replacing another, or a graph.
//!
//! A batch may have billions of files, so no list of them is kept. Instead a file's path is followed through any
//! links, and then read backwards, to every job that would write there.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::Plan;
use super::plan::Job;
use super::template::{Template, comparable};
use crate::Error;
use crate::files::canonical_path;
use crate::save::Sources;

/// About how many files are checked before any is written. They are shared among the outputs.
const FILES_CHECKED_AHEAD: usize = 4096;

/// Where the plans of one command write.
pub struct Destinations<'a> {
    templates: Vec<Template<'a>>,
    sources: Sources,
    /// How the plans spell a canonical path. Only each pattern's fixed start is here, and the links met so far.
    spellings: HashMap<PathBuf, BTreeSet<PathBuf>>,
}

impl<'a> Destinations<'a> {
    /// Refuses plans that would write two results to one file, or replace one of the `sources`.
    pub fn new(plans: impl IntoIterator<Item = &'a Plan>, sources: Sources) -> Result<Self, Error> {
        let plans: Vec<&Plan> = plans.into_iter().collect();
        let mut destinations = Self { templates: Vec::new(), sources, spellings: HashMap::new() };
        for &plan in &plans {
            destinations.templates.push(Template::new(plan));
            destinations.note_spelling(&plan.request.pattern.fixed_start());
        }

        // Names run into each other where a number is at its shortest, which is among an output's first files.
        let share =
            FILES_CHECKED_AHEAD.div_ceil(plans.iter().map(|plan| plan.outputs.len()).sum::<usize>().max(1));
        for plan in plans {
            let outputs = 0..plan.outputs.len();
            for job in outputs.flat_map(|output| plan.jobs_of(output..output + 1).take(share)) {
                destinations.check(plan, job)?;
            }
            if plan.jobs_of(0..1).nth(share).is_some() {
                destinations.check_existing(plan, &plan.request.pattern.fixed_start())?;
            }
        }
        Ok(destinations)
    }

    /// Refuses a job whose file is another job's too, or a source. The disk may change, so ask again before writing.
    pub(super) fn check(&mut self, plan: &Plan, job: Job) -> Result<(), Error> {
        let path = plan.path(job);
        self.sources.protect(&path)?;
        path.ancestors().filter(|part| part.is_symlink()).for_each(|link| self.note_spelling(link));

        let is_another =
            |&(other_plan, other): &(&Plan, Job)| !std::ptr::eq(other_plan, plan) || other != job;
        let spellings = self.spellings_of(&canonical_path(&path));
        match spellings.iter().flat_map(|spelling| self.writers_of(spelling)).find(is_another) {
            Some(other) => Err(clash((plan, job), other)),
            None => Ok(()),
        }
    }

    /// Checks what is already in a folder where the plan writes: any of it may be a link or a source.
    fn check_existing(&mut self, plan: &Plan, folder: &Path) -> Result<(), Error> {
        let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
        for path in entries.map(|entry| folder.join(entry.file_name())) {
            let spelling = comparable(&path);
            let own = self.templates.iter().filter(|template| std::ptr::eq(template.plan, plan));
            let jobs: Vec<Job> = own.flat_map(|template| template.jobs_at(&spelling)).collect();
            if jobs.is_empty() {
                continue;
            }
            if path.is_symlink() || self.sources.protect(&path).is_err() {
                jobs.into_iter().try_for_each(|job| self.check(plan, job))?;
            }
            if path.iter().count() < plan.request.pattern.components().len() {
                self.check_existing(plan, &path)?;
            }
        }
        Ok(())
    }

    fn note_spelling(&mut self, path: &Path) {
        self.spellings.entry(canonical_path(&Path::new(".").join(path))).or_default().insert(path.to_owned());
    }

    /// The paths that are known to lead to a canonical one.
    fn spellings_of(&self, target: &Path) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for start in target.ancestors() {
            if let (Some(spellings), Ok(rest)) = (self.spellings.get(start), target.strip_prefix(start)) {
                paths.extend(spellings.iter().map(|spelling| spelling.join(rest)));
            }
        }
        paths
    }

    fn writers_of(&self, file: &Path) -> impl Iterator<Item = (&'a Plan, Job)> {
        let (spelling, depth) = (comparable(file), file.iter().count());
        (self.templates.iter())
            .filter(move |template| template.plan.request.pattern.components().len() == depth)
            .flat_map(move |template| template.jobs_at(&spelling).into_iter().map(|job| (template.plan, job)))
    }
}

fn clash(one: (&Plan, Job), other: (&Plan, Job)) -> Error {
    let [path, other_path] = [one, other].map(|(plan, job)| plan.path(job));
    let remedy = if comparable(&path) != comparable(&other_path) {
        format!("a link makes {} the same file", other_path.display())
    } else if one.1.tile != other.1.tile {
        "keep the placeholders apart, as in {output}-x{x}-y{y}".to_owned()
    } else if one.0.request.pattern.names_graph_and_output() || one.1.seed != other.1.seed && is_batch(one.0)
    {
        "keep the placeholders apart, as in {graph}/{output}-{seed}, or render them separately".to_owned()
    } else {
        "put {graph} and {output} in the path, or choose one output".to_owned()
    };
    let [one, other] = [one, other].map(|(plan, job)| {
        let names = plan.names(job);
        let seed = if is_batch(plan) { format!(" with seed {}", job.seed) } else { String::new() };
        let [x, y] = job.tile;
        let tile = plan.request.options.tiles.map_or_else(String::new, |_| format!("tile {x},{y} of "));
        format!("{tile}{:?} of {}{seed}", names.output, names.graph)
    });
    Error::Request(format!("{one} and {other} would both be written to {}: {remedy}", path.display()))
}

fn is_batch(plan: &Plan) -> bool {
    plan.request.options.seeds.is_some()
}
