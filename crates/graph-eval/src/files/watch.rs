//! Notices when files change.
//!
//! It looks at each path ten times a second. The system's notifications belong to a folder and not to a path, so
//! they end for good when any folder on the way is removed, renamed or linked elsewhere.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::{Disk, Files};
use crate::limits;

const INTERVAL: Duration = Duration::from_millis(100);
/// One save is often several writes.
const SAVING_TIME: Duration = Duration::from_millis(100);

/// `None` where there is no file.
type Versions = BTreeMap<PathBuf, Option<Version>>;

/// Watches until it is dropped.
pub struct Watcher {
    files: Arc<dyn Files>,
    versions: Arc<Mutex<Versions>>,
}

impl Watcher {
    /// Watches the disk.
    pub fn new(on_change: impl Fn(BTreeSet<PathBuf>) + Send + 'static) -> Self {
        Self::of(Arc::new(Disk), on_change)
    }

    /// `on_change` is called on another thread, with the files that were written, made, replaced or removed.
    pub fn of(files: Arc<dyn Files>, on_change: impl Fn(BTreeSet<PathBuf>) + Send + 'static) -> Self {
        let versions = Arc::<Mutex<Versions>>::default();
        let (shared, watched) = (Arc::downgrade(&versions), Arc::clone(&files));
        thread::spawn(move || {
            while let Some(versions) = shared.upgrade() {
                thread::sleep(INTERVAL);
                let mut changed = refresh(&*watched, &versions);
                if !changed.is_empty() {
                    thread::sleep(SAVING_TIME);
                    changed.extend(refresh(&*watched, &versions));
                    on_change(changed);
                }
            }
        });
        Self { files, versions }
    }

    /// Watches just these files, which need not exist.
    ///
    /// Returns whether any is new to it. Such a file may have changed unseen since the caller read it.
    pub fn follow(&self, files: BTreeSet<PathBuf>) -> bool {
        let mut versions = lock(&self.versions);
        versions.retain(|file, _| files.contains(file));
        let known = versions.len();
        for file in files {
            versions.entry(file).or_insert_with_key(|file| self.files.version(file));
        }
        versions.len() > known
    }
}

fn lock(versions: &Mutex<Versions>) -> MutexGuard<'_, Versions> {
    versions.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Brings the versions up to date, and returns the files that had changed.
fn refresh(files: &dyn Files, versions: &Mutex<Versions>) -> BTreeSet<PathBuf> {
    let mut changed = BTreeSet::new();
    for (file, before) in lock(versions).iter_mut() {
        let now = files.version(file);
        let is_same = match (&*before, &now) {
            (Some(before), Some(now)) => before.is_same_as(now),
            (before, now) => before.is_none() && now.is_none(),
        };
        if !is_same {
            changed.insert(file.clone());
        }
        *before = now;
    }
    changed
}

pub struct Version {
    pub(super) metadata: u64,
    /// A hash, unless the metadata is enough to tell two saves apart.
    pub(super) contents: Option<u64>,
}

impl Version {
    pub(super) fn of_contents(files: &(impl Files + ?Sized), path: &Path) -> Option<Self> {
        let bytes = files.read(&files.canonical_path(path), limits::FILE_BYTES).ok()?;
        Some(Self { metadata: 0, contents: Some(hash_of(bytes)) })
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.metadata == other.metadata && self.contents.zip(other.contents).is_none_or(|(a, b)| a == b)
    }
}

pub(super) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
