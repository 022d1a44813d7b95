//! Results on standard output, and messages on standard error.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use graph_eval::Problem;

/// A file that is wrong throughout would otherwise scroll its first problem away.
const MOST_SHOWN: usize = 100;
const LONGEST_QUOTED_LINE: usize = 1000;

/// A failure whose message has been printed.
pub struct Reported;

pub type Outcome<T = ()> = Result<T, Reported>;

fn emit(group: Group) {
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}

pub fn error(message: impl Display) -> Reported {
    emit(Group::with_title(Level::ERROR.primary_title(message.to_string())));
    Reported
}

pub fn warning(message: impl Display) {
    emit(Group::with_title(Level::WARNING.primary_title(message.to_string())));
}

pub fn note(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

/// Shows each problem at its place in `text`.
pub fn problems<'a>(
    level: &Level,
    origin: &str,
    text: &str,
    problems: impl IntoIterator<Item = &'a Problem>,
) {
    let mut problems = problems.into_iter();
    let shown: Vec<&Problem> = problems.by_ref().take(MOST_SHOWN).collect();
    let lines = lines_of(text, &shown);
    for problem in shown {
        let group = Group::with_title(level.clone().primary_title(&problem.message));
        let quoted = lines.get(&problem.line).filter(|line| {
            line.len() <= LONGEST_QUOTED_LINE && !line.contains(|c: char| c.is_control() && c != '\t')
        });
        emit(match quoted {
            Some(line) => {
                let start =
                    line.char_indices().nth(problem.column - 1).map_or(line.len(), |(start, _)| start);
                let span = start..line.floor_char_boundary(start + problem.span.len());
                group.element(
                    Snippet::source(*line)
                        .line_start(problem.line)
                        .path(origin)
                        .annotation(AnnotationKind::Primary.span(span)),
                )
            }
            None => group.element(Origin::path(origin).line(problem.line).char_column(problem.column)),
        });
    }
    if problems.next().is_some() {
        note(format!("{origin} has more problems than these first {MOST_SHOWN}"));
    }
}

/// The lines that have these problems, by their numbers.
fn lines_of<'a>(text: &'a str, problems: &[&Problem]) -> HashMap<usize, &'a str> {
    let mut wanted: Vec<usize> = problems.iter().map(|problem| problem.line).collect();
    wanted.sort_unstable();
    let numbered = (1..=wanted.last().copied().unwrap_or(0)).zip(text.lines());
    numbered.filter(|(number, _)| wanted.binary_search(number).is_ok()).collect()
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no failure.
pub fn print(text: &str) -> Outcome {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(self::error(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
