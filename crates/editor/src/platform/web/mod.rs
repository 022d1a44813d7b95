//! A web page. `desktop` says what each item is for.

mod archive;
mod files;
mod host;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use eframe::egui::{self, Id};
use eframe::epaint::text::FontInsert;
use eframe::wgpu;
use js_sys::{Array, Uint8Array};

pub use self::archive::{pack, unzip};
pub use self::files::{
    Claim, Watcher, failure_to_keep, files_in, keep, remove, remove as remove_unclaimed, restore,
    working_folder,
};
pub use self::host::{copy_link, set_at_stake, show_stopped};
use super::{Arrival, NamedFile, Picked, Wanted};

pub fn download(file: &NamedFile) {
    host::download(&file.name, &file.bytes);
}

pub fn arrivals() -> Vec<Arrival> {
    let arrival = |parts: Array| {
        let [kind, text] = [0, 1].map(|index| parts.get(index).as_string().unwrap_or_default());
        let files = || Array::from(&parts.get(2)).iter().map(|pair| file_of(&Array::from(&pair))).collect();
        match kind.as_str() {
            "dropped" => Arrival::Dropped(files()),
            "picked" => Arrival::Picked(files()),
            "text" => Arrival::Text(text),
            "example" => Arrival::Example(text),
            "link" => Arrival::Link(text),
            _ => Arrival::Failure(text),
        }
    };
    std::iter::from_fn(host::take_arrival).map(arrival).collect()
}

/// From a name and bytes.
fn file_of(pair: &Array) -> NamedFile {
    NamedFile {
        name: pair.get(0).as_string().unwrap_or_default(),
        bytes: Uint8Array::new(&pair.get(1)).to_vec(),
    }
}

/// A picture that is pasted [arrives](arrivals) as a file.
pub fn clipboard_image() -> Option<std::io::Result<Vec<u8>>> {
    None
}

pub fn request_paste(_: &egui::Context) {
    host::read_clipboard();
}

pub fn set_title(_: &egui::Context, title: &str) {
    host::set_title(title);
}

pub fn close_without_device(_: &egui::Context) {
    show_stopped("The browser lost its connection to the GPU.");
}

/// A browser compiles a pipeline that wgpu asks for between two frames, unless it has an equal one by then.
pub fn compile_ahead(device: &wgpu::Device, text: &str, reads_bakes: bool) -> Arc<OnceLock<bool>> {
    let Some(device) = device.as_webgpu() else { return Arc::new(true.into()) };
    let (compiling, outcome) =
        (host::compile_ahead(device, text, reads_bakes), Arc::<OnceLock<bool>>::default());
    let shared = Arc::clone(&outcome);
    wasm_bindgen_futures::spawn_local(async move { _ = shared.set(compiling.await.is_ok()) });
    outcome
}

pub fn give_way() {}

/// What it finds [arrives](arrivals) later.
#[derive(Default)]
pub struct FileDialog {}

impl FileDialog {
    pub fn open(&mut self, _: Id, wanted: Wanted, _: &Path) {
        if let Wanted::File(extensions) = wanted {
            host::pick(&Vec::from_iter(extensions.iter().map(|extension| format!(".{extension}"))).join(","));
        }
    }

    pub fn picked(&mut self, _: &egui::Context, _: Id) -> Option<Picked> {
        None
    }

    pub fn is_missing(&self) -> bool {
        false
    }
}

/// A page cannot read the system's fonts.
#[derive(Default)]
pub struct FontSearch {}

impl FontSearch {
    pub fn run(&mut self, _: BTreeSet<char>, _: impl Fn(FontInsert)) {}
}

/// Another copy of this program, in a web worker. It shares no memory, since that takes headers from the server.
pub struct Helper(host::Helper);

impl Helper {
    /// It starts with its first message, and again after a crash. `role` says what it is to do.
    pub fn new(role: &str) -> Option<Self> {
        Some(Self(host::Helper::new(role)))
    }

    /// It has the `files` by the time that it reads the message.
    pub fn send(&self, message: &[u8], files: &BTreeSet<PathBuf>) {
        self.0.send(message, files::mirror(files));
    }

    /// Its next message, or why it crashed. It has then forgotten all that it was sent.
    pub fn receive(&self) -> Option<Result<Vec<u8>, String>> {
        self.0.receive().map_err(|reason| reason.as_string().unwrap_or_default()).transpose()
    }

    pub fn has_mail(&self) -> bool {
        self.0.has_mail()
    }

    /// Asks it to break off a long step, and read its messages.
    pub fn interrupt(&self) {
        self.0.interrupt();
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.0.stop();
    }
}
