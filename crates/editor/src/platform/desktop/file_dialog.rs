//! The system's file dialog. It belongs to the window, and the window goes on drawing while it is open.

use std::path::Path;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use eframe::egui::{self, Id};
use rfd::{AsyncFileDialog, FileHandle};

use crate::platform::{Picked, Wanted};

type Picking = Pin<Box<dyn Future<Output = Option<FileHandle>>>>;

#[derive(Default)]
pub struct FileDialog {
    /// It knows the window.
    blank: AsyncFileDialog,
    /// With the widget that opened it.
    open: Option<(Id, Picking)>,
    is_missing: bool,
}

/// `rfd` answers a missing dialog as it does Cancel, and tells them apart only in its log.
static HAS_FAILED: AtomicBool = AtomicBool::new(false);

struct FailureLog;

impl log::Log for FailureLog {
    fn enabled(&self, record: &log::Metadata) -> bool {
        record.target().starts_with("rfd") && record.level() == log::Level::Error
    }

    fn log(&self, record: &log::Record) {
        // Its last resort is zenity. An earlier error only sends it on to that.
        let is_last_resort = || record.args().to_string().contains("zenity");
        HAS_FAILED.fetch_or(self.enabled(record.metadata()) && is_last_resort(), Ordering::Relaxed);
    }

    fn flush(&self) {}
}

struct Repaint(egui::Context);

impl Wake for Repaint {
    fn wake(self: Arc<Self>) {
        self.0.request_repaint();
    }
}

impl FileDialog {
    pub fn of_window(window: &eframe::CreationContext) -> Self {
        Self { blank: AsyncFileDialog::new().set_parent(window), ..Self::default() }
    }

    /// It starts in the folder of `near`.
    pub fn open(&mut self, widget: Id, wanted: Wanted, near: &Path) {
        if log::set_logger(&FailureLog).is_ok() {
            log::set_max_level(log::LevelFilter::Error);
        }
        HAS_FAILED.store(false, Ordering::Relaxed);
        let dialog = self.blank.clone().set_directory(if near.is_dir() {
            near
        } else {
            near.parent().unwrap_or(near)
        });
        let picking: Picking = match wanted {
            Wanted::File(extensions) => Box::pin(
                dialog
                    .add_filter(extensions.join(", "), extensions)
                    .add_filter("All files", &["*"])
                    .pick_file(),
            ),
            Wanted::NewFile(extension) => {
                let name = near.file_name().unwrap_or_default().to_string_lossy();
                Box::pin(dialog.add_filter(extension, &[extension]).set_file_name(name).save_file())
            }
            Wanted::Folder => Box::pin(dialog.pick_folder()),
        };
        self.open = Some((widget, picking));
    }

    /// What was picked for a widget, in the one frame in which that is known.
    pub fn picked(&mut self, context: &egui::Context, widget: Id) -> Option<Picked> {
        let (_, picking) = self.open.as_mut().filter(|(owner, _)| *owner == widget)?;
        let waker = Waker::from(Arc::new(Repaint(context.clone())));
        let Poll::Ready(file) = picking.as_mut().poll(&mut Context::from_waker(&waker)) else {
            return None;
        };
        (self.open, self.is_missing) = (None, HAS_FAILED.load(Ordering::Relaxed));
        file.map(|file| Picked::Path(file.path().to_owned())).or(self.is_missing.then_some(Picked::NoDialog))
    }

    /// Whether the system had no dialog for the last request.
    pub fn is_missing(&self) -> bool {
        self.is_missing
    }
}
