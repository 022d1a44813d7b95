//! The page's files, which are in memory. Its scripts get a copy of each that is to be kept, or sent to a helper.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use graph_eval::authoring::files::{canonical_path, memory};

use super::host;

thread_local! {
    /// The contents that the scripts have of each file.
    static MIRRORED: RefCell<BTreeMap<PathBuf, Weak<Vec<u8>>>> = RefCell::default();
    static CLAIMED: RefCell<BTreeSet<PathBuf>> = RefCell::default();
}

/// A new one each time, so that no two graphs mix up their files. A graph may name some in the folder above its own.
pub fn working_folder() -> PathBuf {
    format!("/{:010x}/graph", fastrand::u64(..1 << 40)).into()
}

/// Each with a number that changes when it is written.
pub fn files_in(folder: &Path) -> Vec<(PathBuf, u128)> {
    let marked = |(path, bytes): (PathBuf, memory::Bytes)| (path, Arc::as_ptr(&bytes).addr() as u128);
    memory::files_under(folder).into_iter().map(marked).collect()
}

/// Takes a file that the scripts have already.
pub fn restore(path: &Path, bytes: Vec<u8>) {
    let bytes = Arc::new(bytes);
    MIRRORED.with_borrow_mut(|mirrored| mirrored.insert(path.to_owned(), Arc::downgrade(&bytes)));
    memory::put(path, bytes);
}

/// Brings the scripts' copies of some files up to date, and gives the paths of those that exist.
pub(super) fn mirror<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> Vec<String> {
    let mirror_one = |path: PathBuf| {
        let (bytes, name) = (memory::contents(&path)?, path.display().to_string());
        let before = MIRRORED.with_borrow_mut(|mirrored| mirrored.insert(path, Arc::downgrade(&bytes)));
        if before.is_none_or(|before| before.as_ptr() != Arc::as_ptr(&bytes)) {
            host::mirror(&name, &bytes);
        }
        Some(name)
    };
    files.into_iter().map(|file| canonical_path(file)).filter_map(mirror_one).collect()
}

/// Puts a file in the browser's storage, with the files that it names.
pub fn keep(file: &Path, named: &BTreeSet<PathBuf>) {
    host::keep(&file.to_string_lossy(), mirror(named.iter().chain([&file.to_owned()])));
}

pub fn failure_to_keep() -> Option<String> {
    host::take_failure()
}

/// The scripts leave it in storage if another page has claimed it since.
pub fn remove(file: &Path) {
    if memory::take(file).is_some() {
        host::forget(&file.to_string_lossy());
    }
}

/// A file that another page had claimed when this one started is not among this one's files at all.
pub struct Claim(PathBuf);

impl Claim {
    pub fn on(file: &Path) -> Option<Self> {
        CLAIMED.with_borrow_mut(|claimed| claimed.insert(file.to_owned())).then(|| {
            host::claim(&file.to_string_lossy());
            Self(file.to_owned())
        })
    }

    pub fn is_held(file: &Path) -> bool {
        CLAIMED.with_borrow(|claimed| claimed.contains(file))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        CLAIMED.with_borrow_mut(|claimed| claimed.remove(&self.0));
        host::release(&self.0.to_string_lossy());
    }
}

/// Nothing but the editor writes to a page's files.
pub struct Watcher;

impl Watcher {
    pub fn new(_: impl Fn(BTreeSet<PathBuf>)) -> Self {
        Self
    }

    pub fn follow(&self, _: BTreeSet<PathBuf>) -> bool {
        false
    }
}
