//! Reads a path backwards, to the seed, frame and layer that would be written there.

use std::path::Path;

use super::Plan;
use super::pattern::{FACES, Part, Placeholder};
use super::plan::Job;

/// Of `u32::MAX`.
const MOST_DIGITS: usize = 10;

/// The paths of one output of one plan.
pub(super) struct Template<'a> {
    pub(super) plan: &'a Plan,
    pub(super) output: usize,
    /// Spelt as by [`comparable`].
    pieces: Vec<Piece>,
}

enum Piece {
    Text(String),
    Counter(Placeholder),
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
    pub(super) fn new(plan: &'a Plan, output: usize) -> Self {
        let names = plan.names(plan.first_job(output));
        let (mut pieces, mut text) = (Vec::new(), String::new());
        for parts in plan.request.pattern.components() {
            for part in parts {
                match part {
                    Part::Text(fixed) => text += &lower_case(&fixed.to_string_lossy()),
                    Part::Placeholder(name @ (Placeholder::Graph | Placeholder::Output)) => {
                        text += &lower_case(&names.text(*name));
                    }
                    Part::Placeholder(counter) => {
                        pieces.extend([Piece::Text(std::mem::take(&mut text)), Piece::Counter(*counter)]);
                    }
                }
            }
            text.push('/');
        }
        pieces.push(Piece::Text(text));
        Self { plan, output, pieces }
    }

    /// The jobs that write to a [`comparable`] path. For a folder, the first job of each way to spell it.
    pub(super) fn jobs_at(&self, path: &str) -> Vec<Job> {
        let mut jobs = Vec::new();
        self.read(0, path, self.plan.first_job(self.output), &mut jobs);
        jobs
    }

    /// Matches `rest` to the pieces from `index` on. `job` has the numbers that were read before.
    fn read(&self, index: usize, rest: &str, job: Job, found: &mut Vec<Job>) {
        match self.pieces.get(index) {
            _ if rest.is_empty() => found.push(job),
            Some(Piece::Text(text)) => match rest.strip_prefix(text) {
                Some(rest) => self.read(index + 1, rest, job, found),
                None => found.extend(text.starts_with(rest).then_some(job)),
            },
            Some(&Piece::Counter(counter)) => {
                let jobs = if self.is_read_before(index, counter) {
                    vec![job]
                } else {
                    self.candidates(counter, rest, job)
                };
                for job in jobs {
                    if let Some(rest) = rest.strip_prefix(&self.plan.names(job).text(counter)) {
                        self.read(index + 1, rest, job, found);
                    }
                }
            }
            None => {}
        }
    }

    fn is_read_before(&self, index: usize, counter: Placeholder) -> bool {
        let is_layer = |counter| matches!(counter, Placeholder::Slice | Placeholder::Face);
        self.pieces[..index].iter().any(|piece| match *piece {
            Piece::Counter(earlier) => earlier == counter || (is_layer(earlier) && is_layer(counter)),
            Piece::Text(_) => false,
        })
    }

    /// The plan's jobs that are `job` but for a counter, which `text` might start with.
    fn candidates(&self, counter: Placeholder, text: &str, job: Job) -> Vec<Job> {
        let mut numbers: Vec<u32> = match counter {
            Placeholder::Face => (0..FACES.len() as u32).collect(),
            _ => (1..=MOST_DIGITS).map_while(|digits| text.get(..digits)?.parse().ok()).collect(),
        };
        numbers.dedup();
        let with = |number| match counter {
            Placeholder::Seed => Job { seed: number, ..job },
            Placeholder::Frame => Job { frame: number, ..job },
            _ => Job { layer: number, ..job },
        };
        numbers.into_iter().map(with).filter(|&job| self.plan.has_job(job)).collect()
    }
}
