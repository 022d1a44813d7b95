use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui;

use crate::document::OpenGraph;
use crate::platform::Watcher;

/// Wakes the window when a graph's file, or that of one of its subgraphs or images, is written.
pub struct Watch {
    watcher: Watcher,
    is_touched: Arc<AtomicBool>,
}

impl Watch {
    pub fn new(context: &egui::Context) -> Self {
        let is_touched = Arc::<AtomicBool>::default();
        let (context, shared) = (context.clone(), Arc::clone(&is_touched));
        let watcher = Watcher::new(move |_| {
            shared.store(true, Ordering::Relaxed);
            context.request_repaint();
        });
        Self { watcher, is_touched }
    }

    pub fn follow(&self, document: &OpenGraph) {
        let mut files = document.graph().files();
        files.extend(document.path().map(Path::to_owned));
        if self.watcher.follow(files) {
            self.look_again();
        }
    }

    /// For a graph that was not being watched.
    pub fn look_again(&self) {
        self.is_touched.store(true, Ordering::Relaxed);
    }

    /// Whether a file may have been written since the last call.
    pub fn was_touched(&self) -> bool {
        self.is_touched.swap(false, Ordering::Relaxed)
    }
}
