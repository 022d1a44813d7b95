//! A copy of unsaved work, renewed after every gesture. Each tab has a claim on its copy, so a copy with none is one
//! that a crash or a kill left behind.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use graph_eval::{Error, Graph};
use serde::{Deserialize, Serialize};
use web_time::UNIX_EPOCH;

use crate::derived::{Background, Worker};
use crate::document::OpenGraph;
use crate::platform::{self, Claim, IS_WEB};

/// A page cannot tell whether a download was kept, and so holds on to this many graphs that were saved.
const MOST_SAVED_COPIES: usize = if IS_WEB { 10 } else { 0 };

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub name: String,
    pub path: Option<PathBuf>,
    pub text: String,
    /// It has no changes, and is only for the tab to come back with.
    #[serde(default)]
    pub is_saved: bool,
    /// When it was made, in milliseconds from 1970.
    #[serde(default)]
    time: u64,
}

#[derive(Clone, Debug)]
pub struct Orphan {
    pub snapshot: Snapshot,
    file: PathBuf,
}

/// Where to write, and the graph with all but its text, unless no copy is needed.
type Job = (PathBuf, Option<(Arc<Graph>, Snapshot)>);

pub struct Recovery {
    file: PathBuf,
    claim: Option<Claim>,
    kept: Option<Arc<Graph>>,
    worker: Worker<Job, Error>,
}

impl Recovery {
    pub fn new(background: &Background, home: &Path) -> Self {
        let file = home.join("recovery").join(format!("{:016x}.ron", fastrand::u64(..)));
        let worker =
            Worker::new(background, |job, outbox| write(job).unwrap_or_else(|error| outbox.send(error)));
        Self { file, claim: None, kept: None, worker }
    }

    /// The copies that no running editor owns, the newest first: those with changes, and those without.
    pub fn orphans(&self) -> (Vec<Orphan>, Vec<Orphan>) {
        let files = platform::files_in(&self.file.with_file_name("")).into_iter().map(|(file, _)| file);
        let files = files.filter(|file| file.extension() == self.file.extension() && !Claim::is_held(file));
        let mut orphans = Vec::from_iter(files.filter_map(Orphan::read));
        orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.snapshot.time));
        let (mut saved, unsaved): (Vec<_>, _) =
            orphans.into_iter().partition(|orphan| orphan.snapshot.is_saved);
        saved.iter().skip(MOST_SAVED_COPIES).for_each(Orphan::remove);
        saved.truncate(MOST_SAVED_COPIES);
        (unsaved, saved)
    }

    /// Goes on with the copy that a document was recovered from, unless another editor was quicker.
    pub fn take_over(&mut self, orphan: Orphan, document: &OpenGraph) {
        if let Some(claim) = Claim::on(&orphan.file) {
            (self.file, self.claim, self.kept) =
                (orphan.file, Some(claim), Some(Arc::clone(document.graph())));
        }
    }

    /// Brings the copy up to date in the background, or removes it if nothing is unsaved. A page keeps saved graphs
    /// too, since it cannot read their files again after a reload.
    pub fn follow(&mut self, document: &OpenGraph) {
        self.keep(document, document.has_changes() || (IS_WEB && !document.is_blank()));
    }

    /// Writes a copy, saved or not, for another process to go on from. Returns its file.
    pub fn hand_over(&mut self, document: &OpenGraph) -> PathBuf {
        self.keep(document, true);
        self.worker.wait();
        self.file.clone()
    }

    fn keep(&mut self, document: &OpenGraph, is_needed: bool) {
        let needed = is_needed.then(|| document.graph());
        if needed.map(Arc::as_ptr) == self.kept.as_ref().map(Arc::as_ptr) {
            return;
        }
        self.claim = self.claim.take().or_else(|| Claim::on(&self.file));
        self.kept = needed.cloned();
        let snapshot = Snapshot {
            name: document.name().to_owned(),
            path: document.path().map(Path::to_owned),
            text: String::new(),
            is_saved: !document.has_changes(),
            time: UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64,
        };
        self.worker.ask((self.file.clone(), needed.map(|graph| (Arc::clone(graph), snapshot))));
        // A page may get no further frame.
        if IS_WEB {
            self.worker.wait();
        }
    }

    /// Why the copy is out of date, once.
    pub fn failure(&self) -> Option<String> {
        self.worker.results().last().map(|error| error.to_string()).or_else(platform::failure_to_keep)
    }

    /// For when the artist has chosen to drop the work.
    pub fn forget(&mut self) {
        self.worker.ask((self.file.clone(), None));
        self.worker.wait();
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.worker.wait();
    }
}

impl Orphan {
    pub fn read(file: PathBuf) -> Option<Self> {
        Some(Self { snapshot: super::read(&file)?, file })
    }

    pub fn remove(&self) {
        platform::remove_unclaimed(&self.file);
    }
}

fn write((file, work): Job) -> Result<(), Error> {
    let Some((graph, snapshot)) = work else {
        platform::remove(&file);
        return Ok(());
    };
    // With no file to find them from, an example's subgraphs must be inline.
    let text = if snapshot.path.is_some() {
        graph.text().to_owned()
    } else {
        graph.moved_to(None)?.text().to_owned()
    };
    super::write(&file, &Snapshot { text, ..snapshot }, &graph.files())
}
