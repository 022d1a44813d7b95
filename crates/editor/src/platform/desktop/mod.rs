//! A window on Linux, Windows or macOS.

mod clipboard;
mod file_dialog;
mod fonts;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::UNIX_EPOCH;

use eframe::egui::{self, ViewportCommand};
use eframe::wgpu;
use graph_eval::Error;
pub use graph_eval::authoring::files::Watcher;

pub use self::clipboard::{clipboard_image, request_paste};
pub use self::file_dialog::FileDialog;
pub use self::fonts::FontSearch;
use super::{Arrival, NamedFile};

/// Where to suggest that files go, if nothing else does.
pub fn working_folder() -> PathBuf {
    std::env::current_dir().unwrap_or_default()
}

/// Each with a number that changes when it is written.
pub fn files_in(folder: &Path) -> Vec<(PathBuf, u128)> {
    let dated = |file: PathBuf| {
        let changed = file.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()?;
        Some((file, changed.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos()))
    };
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| dated(entry.path())).collect()
}

/// Has a file outlast the program, with the files that it names. On a disk they do.
pub fn keep(_: &Path, _: &BTreeSet<PathBuf>) {}

/// Why the last file could not be [kept](keep).
pub fn failure_to_keep() -> Option<String> {
    None
}

pub fn remove(file: &Path) {
    drop(fs::remove_file(file));
}

/// Leaves it if another editor has a [`Claim`] on it.
pub fn remove_unclaimed(file: &Path) {
    let _claim = Claim::on(file).inspect(|_| remove(file));
}

/// Tells other editors that a file is in use, until this is dropped or the program ends in any way.
pub struct Claim {
    lock: Option<File>,
    path: PathBuf,
}

impl Claim {
    pub fn on(file: &Path) -> Option<Self> {
        let path = file.with_extension("lock");
        let lock = fs::create_dir_all(file.with_file_name("")).and_then(|()| File::create(&path)).ok()?;
        lock.try_lock().ok().map(|()| Self { lock: Some(lock), path })
    }

    pub fn is_held(file: &Path) -> bool {
        File::open(file.with_extension("lock")).is_ok_and(|lock| lock.try_lock().is_err())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.lock = None;
        remove(&self.path);
    }
}

/// Files that were just written, as one to [`download`]. On a disk they are where they should be.
pub fn pack(_: &str, _: &[PathBuf]) -> Result<Option<NamedFile>, Error> {
    Ok(None)
}

pub fn unzip(_: &[u8]) -> io::Result<Vec<NamedFile>> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn download(_: &NamedFile) {}

/// Files come to a window as paths, through egui.
pub fn arrivals() -> Vec<Arrival> {
    Vec::new()
}

/// Only a page has an address to link to.
pub fn copy_link(_: &str) {}

pub fn set_title(context: &egui::Context, title: &str) {
    context.send_viewport_cmd(ViewportCommand::Title(title.to_owned()));
}

/// Says whether closing now would cut work short. A window is asked before it closes, and so need not be told.
pub fn set_at_stake(_: bool, _: bool) {}

/// `main` then starts another editor.
pub fn close_without_device(context: &egui::Context) {
    context.send_viewport_cmd(ViewportCommand::Close);
}

/// Has a shader compiled without holding up the window, and says whether that worked. Here a thread builds pipelines.
pub fn compile_ahead(_: &wgpu::Device, _text: &str, _reads_bakes: bool) -> Arc<OnceLock<bool>> {
    Arc::new(true.into())
}

/// Lets the window's thread go first when cores are few. Other systems favour it by themselves, and on them this call
/// would slow the whole process.
pub fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(7);
}

/// What a page has in place of a thread. A desktop has none.
pub enum Helper {}

impl Helper {
    pub fn new(_: &str) -> Option<Self> {
        None
    }

    pub fn send(&self, _: &[u8], _: &BTreeSet<PathBuf>) {
        match *self {}
    }

    pub fn receive(&self) -> Option<Result<Vec<u8>, String>> {
        match *self {}
    }

    pub fn has_mail(&self) -> bool {
        match *self {}
    }

    pub fn interrupt(&self) {
        match *self {}
    }
}
