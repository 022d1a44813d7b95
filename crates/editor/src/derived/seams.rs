//! Measures, in the background, the seams that the compiler has no proof against.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use graph_eval::authoring::draw::{Jump, Repetition, Subject};
use graph_eval::authoring::problems::{self, PlainProblem};
use graph_eval::{Error, Graph};
use serde::{Deserialize, Serialize};

use super::background::{Background, Latest, Progress, Question, Same, message};

pub struct Seams {
    of_outputs: Latest<Problems>,
    of_preview: Latest<Jumps>,
}

/// A graph's problems, with the seams of its outputs.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Problems(Same<Graph>);

/// The jumps at an image's edge and at its loop's end.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Jumps(#[serde(with = "message::subject")] Subject);

impl Question for Problems {
    type Answer = Vec<PlainProblem>;

    fn files(&self) -> BTreeSet<PathBuf> {
        self.0.0.files()
    }

    fn answer(&self, _: Progress) -> Result<Self::Answer, Error> {
        Ok(problems::measure(&self.0.0))
    }
}

impl Question for Jumps {
    /// Each one's size, and whether it shows.
    type Answer = [Option<(f32, bool)>; 2];

    fn files(&self) -> BTreeSet<PathBuf> {
        self.0.scope().root_graph().files()
    }

    fn answer(&self, _: Progress) -> Result<Self::Answer, Error> {
        let measure = |repetition| self.0.measure_seam(repetition).ok()?.map(|jump| (jump.size, jump.shows));
        Ok(Repetition::ALL.map(measure))
    }
}

impl Seams {
    pub fn new(background: &Background) -> Self {
        Self { of_outputs: Latest::new(background), of_preview: Latest::new(background) }
    }

    /// Has the seams of the graph's outputs join its known problems.
    pub fn follow(&mut self, graph: &Arc<Graph>) {
        if let Some(Ok(measured)) = self.of_outputs.answer(&Problems(Same(Arc::clone(graph)))) {
            problems::adopt(graph, measured);
        }
    }

    /// `None` until it has been measured, or if it cannot be.
    pub fn jump(&mut self, subject: &Subject, repetition: Repetition) -> Option<Jump> {
        let jumps = self.of_preview.answer(&Jumps(subject.clone()))?.as_ref().ok()?;
        jumps[repetition as usize].map(|(size, shows)| Jump { size, shows })
    }

    pub fn is_busy(&self) -> bool {
        self.of_outputs.is_busy() || self.of_preview.is_busy()
    }
}
