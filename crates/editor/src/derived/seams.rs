//! Measures, in the background, the seams that the compiler has no proof against.

use std::sync::Arc;

use graph_eval::Graph;
use graph_eval::authoring::draw::{Jump, Repetition, Subject};

use super::{Background, Latest, Same};

pub struct Seams {
    /// The graph keeps what this finds.
    of_outputs: Latest<Same<Graph>, ()>,
    /// The jumps at the image's edge and at the loop's end.
    of_preview: Latest<Subject, [Option<Jump>; 2]>,
}

impl Seams {
    pub fn new(background: &Background) -> Self {
        let measure =
            |subject: &Subject| Repetition::ALL.map(|repetition| subject.measure_seam(repetition).ok()?);
        Self {
            of_outputs: Latest::new(background, |graph| _ = graph.0.problems()),
            of_preview: Latest::new(background, measure),
        }
    }

    /// Has the seams of the graph's outputs join its known problems.
    pub fn follow(&mut self, graph: &Arc<Graph>) {
        self.of_outputs.answer(&Same(Arc::clone(graph)));
    }

    /// `None` until it has been measured, or if it cannot be.
    pub fn jump(&mut self, subject: &Subject, repetition: Repetition) -> Option<Jump> {
        self.of_preview.answer(subject)?[repetition as usize]
    }

    pub fn is_busy(&self) -> bool {
        self.of_outputs.is_busy() || self.of_preview.is_busy()
    }
}
