//! Notices when files change.
//!
//! It looks at each path ten times a second. The system's notifications belong to a folder and not to a path, so
//! they end for good when any folder on the way is removed, renamed or linked elsewhere.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Permissions};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

use file_id::{FileId, get_file_id};

use crate::place::Place;

const INTERVAL: Duration = Duration::from_millis(100);
/// One save is often several writes.
const SAVING_TIME: Duration = Duration::from_millis(100);
/// FAT rounds a file's time to two seconds, so for this long another save may leave it as it is.
const COARSEST_CLOCK: Duration = Duration::from_secs(3);

/// `None` where there is no file.
type States = BTreeMap<PathBuf, Option<State>>;

/// Watches until it is dropped.
pub struct Watcher(Arc<Mutex<States>>);

impl Watcher {
    /// `on_change` is called on another thread, with the files that were written, made, replaced or removed.
    pub fn new(on_change: impl Fn(BTreeSet<PathBuf>) + Send + 'static) -> Self {
        let states = Arc::<Mutex<States>>::default();
        let shared = Arc::downgrade(&states);
        thread::spawn(move || {
            while let Some(states) = shared.upgrade() {
                thread::sleep(INTERVAL);
                let mut changed = refresh(&states);
                if !changed.is_empty() {
                    thread::sleep(SAVING_TIME);
                    changed.extend(refresh(&states));
                    on_change(changed);
                }
            }
        });
        Self(states)
    }

    /// Watches just these files, which need not exist.
    ///
    /// Returns whether any is new to it. Such a file may have changed unseen since the caller read it.
    pub fn follow(&self, files: BTreeSet<PathBuf>) -> bool {
        let mut states = lock(&self.0);
        states.retain(|file, _| files.contains(file));
        let known = states.len();
        for file in files {
            states.entry(file).or_insert_with_key(|file| State::of(file));
        }
        states.len() > known
    }
}

fn lock(states: &Mutex<States>) -> MutexGuard<'_, States> {
    states.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Brings the states up to date, and returns the files that had changed.
fn refresh(states: &Mutex<States>) -> BTreeSet<PathBuf> {
    let mut changed = BTreeSet::new();
    for (file, before) in lock(states).iter_mut() {
        let now = State::of(file);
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

struct State {
    metadata: (FileId, u64, SystemTime, Permissions),
    /// Only while the file is too new for its time to tell two saves apart.
    text_hash: Option<u64>,
}

impl State {
    fn of(file: &Path) -> Option<Self> {
        let metadata = fs::metadata(file).ok().filter(fs::Metadata::is_file)?;
        let modified = metadata.modified().ok()?;
        // A server's clock may be ahead of this one.
        let is_new = modified.elapsed().unwrap_or_default() < COARSEST_CLOCK;
        let text_hash = is_new.then(|| {
            let mut hasher = DefaultHasher::new();
            Place::File(file.to_owned()).read().ok().hash(&mut hasher);
            hasher.finish()
        });
        let id = get_file_id(file).ok()?;
        Some(Self { metadata: (id, metadata.len(), modified, metadata.permissions()), text_hash })
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.metadata == other.metadata && self.text_hash.zip(other.text_hash).is_none_or(|(a, b)| a == b)
    }
}
