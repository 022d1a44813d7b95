//! Planning and writing an export.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::{self, JoinHandle};

use graph_eval::authoring::export::{ExportPlan, ExportSettings};
use graph_eval::{Error, Graph};

use super::Same;

/// All that the textures of an export depend on.
#[derive(Clone, PartialEq)]
pub struct ExportRequest {
    pub graph: Same<Graph>,
    pub name: String,
    pub folder: PathBuf,
    pub settings: ExportSettings,
}

/// How many files an export would write.
#[derive(Clone)]
pub struct Forecast {
    pub files: usize,
    pub replaced: usize,
    /// The name of a material's file that it would leave, because that has been edited.
    pub kept: Option<String>,
}

impl ExportRequest {
    /// This compiles every output.
    pub fn plan(&self) -> Result<ExportPlan, Error> {
        self.settings.plan(&self.graph.0, &self.name, &self.folder)
    }

    pub(super) fn forecast(&self) -> Result<Forecast, Error> {
        Ok(match self.plan()? {
            ExportPlan::Textures(plan) => {
                let replaces = !self.settings.options.skip_existing;
                let replaced = plan.paths().filter(|path| replaces && path.exists()).count();
                Forecast { files: plan.paths().count(), replaced, kept: None }
            }
            ExportPlan::Material(plan) => {
                let (paths, material) = (plan.paths(), plan.material_path());
                let name = material.file_name().unwrap_or_default().display().to_string();
                let replaced = paths.iter().filter(|path| path.exists()).count();
                Forecast { files: paths.len(), replaced, kept: plan.keeps_material()?.then_some(name) }
            }
        })
    }
}

/// Files being written in the background.
pub struct Export {
    progress: Arc<Progress>,
    thread: JoinHandle<Result<String, Error>>,
}

#[derive(Default)]
pub struct Progress {
    share: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    pub fn report(&self, share: f32) -> ControlFlow<()> {
        self.share.store(share.to_bits(), Ordering::Relaxed);
        if self.is_cancelled.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

impl Export {
    /// `work` returns what to tell the artist.
    pub fn start(work: impl FnOnce(&Progress) -> Result<String, Error> + Send + 'static) -> Self {
        let progress = Arc::<Progress>::default();
        Self { progress: Arc::clone(&progress), thread: thread::spawn(move || work(&progress)) }
    }

    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.share.load(Ordering::Relaxed))
    }

    pub fn cancel(&self) {
        self.progress.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the files, and says how it went.
    pub fn finish(self) -> Result<String, Error> {
        self.thread
            .join()
            .unwrap_or_else(|_| Err(Error::Request("the export stopped unexpectedly".to_owned())))
    }
}
