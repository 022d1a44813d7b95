use std::path::{Path, PathBuf};

use eframe::egui::{self, Key, RichText};

use super::widgets;
use crate::platform::{FileDialog, IS_WEB, Picked, Wanted};
use crate::storage::{Listing, typed_path};

const NO_DIALOG: &str =
    "This system has no file dialog. Choose here, or install xdg-desktop-portal or zenity.";
const LIST_HEIGHT: f32 = 180.0;

/// A path that can be typed as well as browsed for, because a desktop without a portal has no file dialog. In a
/// page it is the name of a download.
pub struct PathBox {
    /// Where a relative path starts.
    folder: PathBuf,
    text: String,
    is_new: bool,
    listing: Listing,
}

impl PathBox {
    pub fn new(folder: &Path, suggested: &str) -> Self {
        Self {
            folder: folder.to_owned(),
            text: suggested.to_owned(),
            is_new: true,
            listing: Listing::default(),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(typed_path(&self.text))
    }

    /// From its folder, if it lies in that.
    pub fn short_path(&self) -> PathBuf {
        let path = self.path();
        path.strip_prefix(&self.folder).unwrap_or(&path).to_owned()
    }

    pub fn set_path(&mut self, path: &Path) {
        self.text = path.strip_prefix(&self.folder).unwrap_or(path).display().to_string();
    }

    /// Returns whether Enter was pressed on it, or something that exists was picked.
    pub fn show(&mut self, ui: &mut egui::Ui, file_dialog: &mut FileDialog, wanted: Wanted) -> bool {
        let id = egui::Id::new("path");
        if self.is_new && !ui.is_sizing_pass() {
            widgets::select_all(ui.ctx(), id, &self.text);
            self.is_new = false;
        }
        let mut is_accepted = false;
        ui.vertical(|ui| {
            ui.horizontal(|ui| {
                let width = ui.available_width() - if IS_WEB { 8.0 } else { 90.0 };
                let field = egui::TextEdit::singleline(&mut self.text).id(id).desired_width(width);
                let field = widgets::named(ui.add(field), "Path");
                is_accepted = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                // A path that is refused can then be typed on.
                if is_accepted {
                    field.request_focus();
                }
                if !IS_WEB && ui.button("Browse…").clicked() {
                    file_dialog.open(id, wanted, &self.path());
                }
            });
            if !IS_WEB && typed_path(&self.text).is_relative() {
                let place = RichText::new(format!("In {}", self.folder.display())).small().weak();
                ui.add(egui::Label::new(place).truncate());
            }
            if file_dialog.is_missing() {
                is_accepted |= self.list(ui, wanted);
            }
        });
        if let Some(Picked::Path(path)) = file_dialog.picked(ui.ctx(), id) {
            self.set_path(&path);
            is_accepted |= !matches!(wanted, Wanted::NewFile(_));
        }
        is_accepted
    }

    /// Stands in for the system's dialog. Returns whether a file was double-clicked.
    fn list(&mut self, ui: &mut egui::Ui, wanted: Wanted) -> bool {
        ui.label(RichText::new(NO_DIALOG).small().color(ui.visuals().warn_fg_color));
        let path = self.path();
        let (folder, name) = match path.parent().zip(path.file_name()).filter(|_| !path.is_dir()) {
            Some((folder, name)) => (folder, Some(name)),
            None => (path.as_path(), None),
        };
        let (entries, mut clicked) = (self.listing.of(folder, wanted), None);
        let scroller = egui::ScrollArea::vertical().id_salt(folder).auto_shrink(false);
        let scroller = scroller.max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT);
        egui::Frame::canvas(ui.style()).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            scroller.show_rows(ui, ui.spacing().interact_size.y, entries.len(), |ui, rows| {
                for entry in &entries[rows] {
                    let label = format!("{}{}", if entry.is_folder { "🗀 " } else { "" }, entry.name);
                    let button = egui::Button::selectable(entry.path == path, label).truncate();
                    let response = ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0)));
                    if response.clicked() {
                        clicked = Some((entry.clone(), response.double_clicked() && entry.path == path));
                    }
                }
            })
        });
        let Some((entry, is_twice)) = clicked else { return false };
        // A file that is being saved keeps its name from folder to folder.
        let kept = name.filter(|_| entry.is_folder && matches!(wanted, Wanted::NewFile(_)));
        self.set_path(&kept.map_or(entry.path.clone(), |name| entry.path.join(name)));
        is_twice && !entry.is_folder && matches!(wanted, Wanted::File(_))
    }
}
