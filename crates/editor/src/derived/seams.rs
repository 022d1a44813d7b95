//! Measures, in the background, the seams that the compiler has no proof against.

use std::sync::Arc;

use eframe::egui;
use graph_eval::Graph;
use graph_eval::authoring::draw::{Jump, PictureKey, Repetition, Subject};

use super::Worker;

/// A subject's key, and its jump at the image's edge and at the loop's end.
type Measured = (PictureKey, [Option<Jump>; 2]);

pub struct Seams {
    of_outputs: Worker<Arc<Graph>, ()>,
    graph: Option<Arc<Graph>>,
    of_preview: Worker<Subject, Measured>,
    requested: Option<PictureKey>,
    measured: Option<Measured>,
}

impl Seams {
    pub fn new(context: &egui::Context) -> Self {
        let of_outputs = Worker::spawn(context, |(): &mut (), graph: Arc<Graph>, outbox| {
            let before = graph.known_problems().len();
            // The graph keeps what this finds.
            if graph.problems().len() > before {
                outbox.send(());
            }
        });
        let of_preview = Worker::spawn(context, |(): &mut (), subject: Subject, outbox| {
            outbox.send((
                subject.key(),
                Repetition::ALL.map(|repetition| subject.measure_seam(repetition).ok()?),
            ));
        });
        Self { of_outputs, graph: None, of_preview, requested: None, measured: None }
    }

    /// Has the seams of the graph's outputs join its known problems.
    pub fn follow(&mut self, graph: &Arc<Graph>) {
        self.of_outputs.results().for_each(drop);
        if !self.graph.as_ref().is_some_and(|known| Arc::ptr_eq(known, graph)) {
            self.graph = Some(Arc::clone(graph));
            self.of_outputs.ask(self.graph.clone());
        }
    }

    /// `None` until it has been measured, or if it cannot be.
    pub fn jump(&mut self, subject: &Subject, repetition: Repetition) -> Option<Jump> {
        if self.requested.replace(subject.key()) != Some(subject.key()) {
            self.of_preview.ask([subject.clone()]);
        }
        self.measured = self.of_preview.results().last().or(self.measured);
        self.measured.filter(|(key, _)| *key == subject.key())?.1[repetition as usize]
    }

    pub fn is_busy(&self) -> bool {
        self.of_outputs.is_busy() || self.of_preview.is_busy()
    }
}
