use std::sync::Arc;

use eframe::egui;
use graph_eval::Graph;
use graph_eval::shader::{Options, Target};

use super::Worker;

/// A graph's WGSL, written in the background while it is on the screen.
pub struct Code {
    worker: Worker<(Arc<Graph>, String), Result<String, String>>,
    requested: Option<(Arc<Graph>, String)>,
    written: Result<String, String>,
}

impl Code {
    pub fn new(context: &egui::Context) -> Self {
        let worker = Worker::spawn(context, |(): &mut (), (graph, prefix): (Arc<Graph>, String), outbox| {
            outbox.send(graph.export(Target::Wgsl, &Options::new(prefix)).map_err(|error| error.to_string()));
        });
        Self { worker, requested: None, written: Ok(String::new()) }
    }

    /// The latest text, or why there is none.
    pub fn of(&mut self, graph: &Arc<Graph>, prefix: &str) -> &Result<String, String> {
        if !self.requested.as_ref().is_some_and(|(known, name)| Arc::ptr_eq(known, graph) && name == prefix) {
            self.requested = Some((Arc::clone(graph), prefix.to_owned()));
            self.worker.ask(self.requested.clone());
        }
        if let Some(written) = self.worker.results().last() {
            self.written = written;
        }
        &self.written
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
