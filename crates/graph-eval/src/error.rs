use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;
use std::io;
use std::ops::Range;
use std::path::PathBuf;

/// In characters. A message quotes what a file says, which may be of any length.
const LONGEST_MESSAGE: usize = 600;
const LONGEST_QUOTED_NAME: usize = 60;
/// Past this many problems, a graph keeps only those that it takes to know which outputs work.
pub(crate) const MOST_PROBLEMS: usize = 1000;

/// Why an operation failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The graph has problems that stand in the way.
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
    Invalid(Vec<Problem>),
    /// What was asked for does not exist, or is past a limit.
    #[error("{0}")]
    Request(String),
    /// A file could not be read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    /// A file could not be written. Any earlier file of that name is untouched.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    /// There is no usable GPU, or it failed.
    #[error("{0}")]
    Gpu(String),
    /// The caller stopped a render. Only whole files were written.
    #[error("the render was cancelled")]
    Cancelled,
}

/// Something wrong at one place in a graph's text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The cause and, where one is likely, the remedy.
    pub message: String,
    /// The bytes of the text that are at fault.
    pub span: Range<usize>,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The node at fault, or `None` if the problem concerns the whole graph.
    pub node: Option<String>,
    /// Every output can still be rendered.
    pub(crate) blocks_nothing: bool,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}: {}", self.line, self.column, self.message)
    }
}

impl Problem {
    /// A problem that still needs [`locate`].
    pub(crate) fn new(span: Range<usize>, message: impl AsRef<str>) -> Self {
        let message = shortened(message.as_ref(), LONGEST_MESSAGE);
        Self { message, span, line: 0, column: 0, node: None, blocks_nothing: false }
    }

    pub(crate) fn in_node(self, name: &str) -> Self {
        let mut message = format!("node {:?}: {}", shortened(name, LONGEST_QUOTED_NAME), self.message);
        // A faulty file may have tens of thousands.
        message.shrink_to_fit();
        Self { message, node: Some(name.to_owned()), ..self }
    }

    pub(crate) fn into_error(self, text: &str) -> Error {
        let mut problems = vec![self];
        locate(&mut problems, text);
        Error::Invalid(problems)
    }
}

/// The text, without its middle if it has more than `most` characters.
fn shortened(text: &str, most: usize) -> String {
    let starts = || text.char_indices().map(|(start, _)| start);
    match (starts().nth(most), starts().nth(most / 2), starts().nth_back(most / 2)) {
        (Some(_), Some(head), Some(tail)) => format!("{}...{}", &text[..head], &text[tail..]),
        _ => text.to_owned(),
    }
}

/// Drops the problems past [`MOST_PROBLEMS`], but for the first that blocks each node.
fn thin_out(problems: &mut Vec<Problem>) {
    let (mut count, mut blocked) = (0, HashSet::new());
    problems.retain(|problem| {
        count += 1;
        let blocks_anew = !problem.blocks_nothing && blocked.insert(problem.node.clone());
        blocks_anew || count <= MOST_PROBLEMS
    });
}

/// Puts problems in file order and gives them lines and columns, in one pass over the text.
pub(crate) fn locate(problems: &mut Vec<Problem>, text: &str) {
    problems.sort_by_key(|problem| problem.span.start);
    thin_out(problems);
    let (mut offset, mut line, mut column) = (0, 1, 1);
    for problem in problems {
        for character in text[offset..problem.span.start].chars() {
            (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        (offset, problem.line, problem.column) = (problem.span.start, line, column);
    }
}

/// The end of a message about an unknown name: the likeliest candidate, or else all of a short list.
pub fn suggestion<'a>(unknown: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST_COMPARED: usize = 32;
    const MOST_COMPARED: usize = 128;
    const MOST_LISTED: usize = 12;
    const LEAST_LIKENESS: f64 = 0.55;
    let fold = |name: &str| name.chars().take(LONGEST_COMPARED).collect::<String>().to_lowercase();
    let quoted = |name: &str| format!("`{}`", shortened(name, LONGEST_QUOTED_NAME).escape_debug());
    let mut candidates: Vec<&str> = candidates.into_iter().collect();
    if candidates.len() > MOST_COMPARED {
        // Comparing is slow. A name with one slip in it still has its start and its end.
        candidates.sort_by_cached_key(|name| Reverse(shared_ends(unknown, name)));
        candidates.truncate(MOST_LISTED + 1);
    }
    let unknown = fold(unknown);
    let likeness = |name: &str| {
        let name = fold(name);
        let is_cut_short = unknown.len() > 2 && name.starts_with(&unknown);
        strsim::normalized_damerau_levenshtein(&unknown, &name).max(if is_cut_short { 0.6 } else { 0.0 })
    };
    // Reversed, so that the first of equals wins.
    match candidates.iter().rev().map(|name| (likeness(name), name)).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, name)) if likeness >= LEAST_LIKENESS => format!("; did you mean {}?", quoted(name)),
        Some(_) if candidates.len() <= MOST_LISTED => {
            let names: Vec<String> = candidates.iter().copied().map(quoted).collect();
            format!("; expected {}{}", if names.len() > 1 { "one of " } else { "" }, names.join(", "))
        }
        _ => String::new(),
    }
}

/// How many bytes two names have in common at their starts and at their ends, in any letter case.
fn shared_ends(a: &str, b: &str) -> usize {
    let is_same = |(a, b): &(u8, u8)| a.eq_ignore_ascii_case(b);
    let at_start = a.bytes().zip(b.bytes()).take_while(is_same).count();
    at_start + a.bytes().rev().zip(b.bytes().rev()).take_while(is_same).count()
}
