//! A copy of unsaved work, renewed after every gesture. Each window holds a lock on a file beside its
//! copy, so a copy with no lock held is one that a crash or a kill left behind.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use graph_eval::{Error, Graph};
use serde::{Deserialize, Serialize};

use crate::derived::{Background, Worker};
use crate::document::OpenGraph;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub name: String,
    pub path: Option<PathBuf>,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Orphan {
    pub snapshot: Snapshot,
    file: PathBuf,
}

/// Where to write, and the graph with its name and path, unless nothing is unsaved.
type Job = (PathBuf, Option<(Arc<Graph>, String, Option<PathBuf>)>);

pub struct Recovery {
    file: PathBuf,
    lock: Option<File>,
    kept: Option<Arc<Graph>>,
    worker: Worker<Job, Error>,
}

impl Recovery {
    pub fn new(background: &Background, home: &Path) -> Self {
        let file = home.join("recovery").join(format!("{:016x}.ron", fastrand::u64(..)));
        let worker =
            Worker::new(background, |job, outbox| write(job).unwrap_or_else(|error| outbox.send(error)));
        Self { file, lock: None, kept: None, worker }
    }

    /// The newest copy that no running editor owns.
    pub fn orphan(&self) -> Option<Orphan> {
        let files = fs::read_dir(self.file.with_file_name("")).ok()?.flatten().map(|entry| entry.path());
        let is_owned =
            |file: &Path| File::open(file.with_extension("lock")).is_ok_and(|lock| lock.try_lock().is_err());
        let orphans = files.filter(|file| file.extension() == self.file.extension() && !is_owned(file));
        let orphans = orphans.filter_map(Orphan::read);
        orphans.max_by_key(|orphan| fs::metadata(&orphan.file).and_then(|file| file.modified()).ok())
    }

    /// Brings the copy up to date in the background, or removes it if nothing is unsaved.
    pub fn follow(&mut self, document: &OpenGraph) {
        self.keep(document, document.has_changes());
    }

    /// Writes a copy, saved or not, for another process to go on from. Returns its file.
    pub fn hand_over(&mut self, document: &OpenGraph) -> PathBuf {
        self.keep(document, true);
        self.wait();
        self.file.clone()
    }

    fn keep(&mut self, document: &OpenGraph, is_needed: bool) {
        let unsaved = is_needed.then(|| document.graph());
        if unsaved.map(Arc::as_ptr) == self.kept.as_ref().map(Arc::as_ptr) {
            return;
        }
        if self.lock.is_none() {
            let lock = fs::create_dir_all(self.file.with_file_name(""))
                .and_then(|()| File::create(self.file.with_extension("lock")));
            self.lock = lock.ok().filter(|lock| lock.try_lock().is_ok());
        }
        self.kept = unsaved.cloned();
        let work = unsaved.map(|graph| {
            (Arc::clone(graph), document.name().to_owned(), document.path().map(Path::to_owned))
        });
        self.worker.ask((self.file.clone(), work));
    }

    pub fn failure(&self) -> Option<Error> {
        self.worker.results().last()
    }

    pub fn wait(&self) {
        self.worker.wait();
    }

    /// For when the artist has chosen to drop the work.
    pub fn forget(&mut self) {
        self.worker.ask((self.file.clone(), None));
        self.wait();
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.wait();
        if self.lock.take().is_some() {
            drop(fs::remove_file(self.file.with_extension("lock")));
        }
    }
}

impl Orphan {
    pub fn read(file: PathBuf) -> Option<Self> {
        Some(Self { snapshot: super::read(&file)?, file })
    }

    pub fn remove(&self) {
        drop([self.file.clone(), self.file.with_extension("lock")].map(fs::remove_file));
    }
}

fn write((file, work): Job) -> Result<(), Error> {
    let Some((graph, name, path)) = work else {
        drop(fs::remove_file(file));
        return Ok(());
    };
    // With no file to find them from, an example's subgraphs must be inline.
    let text = if path.is_some() { graph.text().to_owned() } else { graph.moved_to(None)?.text().to_owned() };
    super::write(&file, &Snapshot { name, path, text })
}
