use std::path::{Path, PathBuf};

use eframe::egui::{self, Key};

use super::widgets;

/// A path that can be typed as well as browsed for, because a desktop without a portal has no file browser.
pub struct PathBox {
    text: String,
    is_new: bool,
}

impl PathBox {
    pub fn new(suggested: &Path) -> Self {
        Self { text: suggested.display().to_string(), is_new: true }
    }

    /// As it was typed.
    pub fn path(&self) -> &Path {
        Path::new(self.text.trim())
    }

    pub fn set_path(&mut self, path: &Path) {
        self.text = path.display().to_string();
    }

    /// Returns whether Enter was pressed on it, or a file to open was picked. Browsing shows files with `extension`.
    pub fn show(&mut self, ui: &mut egui::Ui, extension: &str, is_opening: bool) -> bool {
        let id = egui::Id::new("path");
        if self.is_new && !ui.is_sizing_pass() {
            widgets::select_all(ui.ctx(), id, &self.text);
            self.is_new = false;
        }
        let (field, browse) = ui
            .horizontal(|ui| {
                let field = egui::TextEdit::singleline(&mut self.text)
                    .id(id)
                    .desired_width(ui.available_width() - 84.0);
                (widgets::named(ui.add(field), "Path"), ui.button("Browse…"))
            })
            .inner;
        let mut is_accepted = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if let Some(picked) = browse.clicked().then(|| self.browse(extension, is_opening)).flatten() {
            (self.text, is_accepted) = (picked.display().to_string(), is_opening);
        }
        is_accepted
    }

    fn browse(&self, extension: &str, is_opening: bool) -> Option<PathBuf> {
        let path = self.path();
        let browser = rfd::FileDialog::new()
            .add_filter(extension, &[extension])
            .set_directory(path.parent().unwrap_or(path))
            .set_file_name(path.file_name().unwrap_or_default().to_string_lossy());
        if is_opening { browser.pick_file() } else { browser.save_file() }
    }
}
