//! Reads a path backwards, to the seed, frame, layer and tile that would be written there.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::path::Path;

use super::Plan;
use super::pattern::{FACES, Part, Placeholder};
use super::plan::Job;

/// Of `u32::MAX`.
const MOST_DIGITS: usize = 10;

/// The paths of one plan. Each is a text, then a counter and a text in turn, and only the texts differ by output.
pub(super) struct Template<'a> {
    pub(super) plan: &'a Plan,
    counters: Vec<Placeholder>,
    root: Branch,
}

/// The outputs whose paths have the same texts so far. A path is looked up among them, and not tried against each.
#[derive(Default)]
struct Branch {
    outputs: Vec<usize>,
    /// By the next text, which is spelt as by [`comparable`].
    next: BTreeMap<String, Branch>,
    text_lengths: BTreeSet<usize>,
}

/// A path in lower case, since Windows and macOS do not tell names apart by case, and with `/` after each name.
pub(super) fn comparable(path: &Path) -> String {
    path.iter().map(|name| lower_case(&name.to_string_lossy()) + "/").collect()
}

/// Unlike `str::to_lowercase`, it treats a letter the same wherever it stands.
fn lower_case(text: &str) -> String {
    text.chars().flat_map(char::to_lowercase).collect()
}

impl<'a> Template<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        let mut root = Branch::default();
        for output in 0..plan.outputs.len() {
            let mut branch = &mut root;
            for text in texts_and_counters(plan, output).0 {
                branch.text_lengths.insert(text.len());
                branch = branch.next.entry(text).or_default();
                branch.outputs.push(output);
            }
        }
        Self { plan, counters: texts_and_counters(plan, 0).1, root }
    }

    /// The jobs that write to a [`comparable`] path. For a folder, the first job of each way to spell it.
    pub(super) fn jobs_at(&self, path: &str) -> Vec<Job> {
        let mut jobs = Vec::new();
        self.read(&self.root, 0, path, self.plan.first_job(0), &mut jobs);
        jobs.sort_by_key(|job| job.output);
        jobs
    }

    /// Matches `rest` to the text before the counter at `index`, and to all after. `job` has the numbers so far.
    fn read(&self, branch: &Branch, index: usize, rest: &str, job: Job, found: &mut Vec<Job>) {
        let from_rest = branch.next.range::<str, _>((Bound::Included(rest), Bound::Unbounded));
        for (_, ending_here) in from_rest.take_while(|(text, _)| text.starts_with(rest)) {
            found.extend(ending_here.outputs.iter().map(|&output| Job { output, ..job }));
        }
        let Some(&counter) = self.counters.get(index) else { return };
        for &length in branch.text_lengths.range(..rest.len()) {
            let Some((text, rest)) = rest.split_at_checked(length) else { continue };
            let Some(next) = branch.next.get(text) else { continue };
            let jobs =
                if self.is_read_before(index) { vec![job] } else { self.candidates(counter, rest, job) };
            for job in jobs {
                if let Some(rest) = rest.strip_prefix(&self.plan.names(job).text(counter)) {
                    self.read(next, index + 1, rest, job, found);
                }
            }
        }
    }

    /// Whether an earlier counter has given the number of the one at `index`.
    fn is_read_before(&self, index: usize) -> bool {
        let what_it_counts = |counter| match counter {
            Placeholder::Face => Placeholder::Slice,
            Placeholder::Z => Placeholder::Y,
            other => other,
        };
        let counted = what_it_counts(self.counters[index]);
        self.counters[..index].iter().any(|&earlier| what_it_counts(earlier) == counted)
    }

    /// The plan's jobs that are `job` but for a counter, which `text` might start with.
    fn candidates(&self, counter: Placeholder, text: &str, job: Job) -> Vec<Job> {
        let mut numbers: Vec<u32> = match counter {
            Placeholder::Face => (0..FACES.len() as u32).collect(),
            _ => (1..=MOST_DIGITS).map_while(|digits| text.get(..digits)?.parse().ok()).collect(),
        };
        numbers.dedup();
        let ([x, y], grid) = (job.tile, &self.plan.request.grid);
        let with = |number| {
            Some(match counter {
                Placeholder::Seed => Job { seed: number, ..job },
                Placeholder::Frame => Job { frame: number, ..job },
                Placeholder::X => Job { tile: [number, y], ..job },
                Placeholder::Y => Job { tile: [x, number], ..job },
                Placeholder::Z => Job { tile: [x, grid.mirrored_row(number)?], ..job },
                _ => Job { layer: number, ..job },
            })
        };
        numbers.into_iter().filter_map(with).filter(|&job| self.plan.has_job(job)).collect()
    }
}

fn texts_and_counters(plan: &Plan, output: usize) -> (Vec<String>, Vec<Placeholder>) {
    let names = plan.names(plan.first_job(output));
    let (mut texts, mut counters, mut text) = (Vec::new(), Vec::new(), String::new());
    for parts in plan.request.pattern.components() {
        for part in parts {
            match part {
                Part::Text(fixed) => text += &lower_case(&fixed.to_string_lossy()),
                Part::Placeholder(name @ (Placeholder::Graph | Placeholder::Output)) => {
                    text += &lower_case(&names.text(*name));
                }
                Part::Placeholder(counter) => {
                    texts.push(std::mem::take(&mut text));
                    counters.push(*counter);
                }
            }
        }
        text.push('/');
    }
    texts.push(text);
    (texts, counters)
}
