use std::path::{Path, PathBuf};

use eframe::egui::{self, Key};

use super::widgets;
use crate::storage::{Browser, Wanted};

/// A path that can be typed as well as browsed for, because a desktop without a portal has no file dialog.
pub struct PathBox {
    text: String,
    is_new: bool,
}

impl PathBox {
    pub fn new(suggested: &Path) -> Self {
        Self { text: suggested.display().to_string(), is_new: true }
    }

    /// As it was typed, without any quotes that it was copied with, and with `~` as the home folder.
    pub fn path(&self) -> PathBuf {
        let text = self.text.trim();
        let path = Path::new(text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text));
        let in_home = path.strip_prefix("~").ok().zip(dirs::home_dir());
        in_home.map_or(path.to_owned(), |(rest, home)| home.join(rest))
    }

    pub fn set_path(&mut self, path: &Path) {
        self.text = path.display().to_string();
    }

    /// Returns whether Enter was pressed on it, or something that exists was picked. A relative path is from `folder`.
    pub fn show(&mut self, ui: &mut egui::Ui, browser: &mut Browser, wanted: Wanted, folder: &Path) -> bool {
        let id = egui::Id::new("path");
        if self.is_new && !ui.is_sizing_pass() {
            widgets::select_all(ui.ctx(), id, &self.text);
            self.is_new = false;
        }
        let row = |ui: &mut egui::Ui| {
            let field =
                egui::TextEdit::singleline(&mut self.text).id(id).desired_width(ui.available_width() - 90.0);
            (widgets::named(ui.add(field), "Path"), ui.button("Browse…"))
        };
        let both = ui.vertical(|ui| {
            let row = ui.horizontal(row).inner;
            if browser.is_missing(id) {
                ui.colored_label(ui.visuals().warn_fg_color, Browser::MISSING);
            }
            row
        });
        let (field, browse) = both.inner;
        if browse.clicked() {
            browser.open(id, wanted, &folder.join(self.path()));
        }
        let picked = browser.picked(id).inspect(|picked| self.set_path(picked));
        (picked.is_some() && !matches!(wanted, Wanted::NewFile(_)))
            || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)))
    }
}
