use std::path::{Path, PathBuf};

use eframe::egui::{self, Key};
use graph_eval::internal::has_extension;
use graph_eval::texture::Format;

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

    pub fn set_extension(&mut self, old: &str, new: &str) {
        self.text =
            with_extension(Path::new(self.text.trim()), old).with_extension(new).display().to_string();
    }

    /// Returns the path, and whether Enter was pressed on it or a file to open was picked.
    pub fn show(&mut self, ui: &mut egui::Ui, extension: &str, is_opening: bool) -> (PathBuf, bool) {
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
        let typed = Path::new(self.text.trim());
        (if is_opening { typed.to_owned() } else { with_extension(typed, extension) }, is_accepted)
    }

    fn browse(&self, extension: &str, is_opening: bool) -> Option<PathBuf> {
        let path = Path::new(self.text.trim());
        let browser = rfd::FileDialog::new()
            .add_filter(extension, &[extension])
            .set_directory(path.parent().unwrap_or(path))
            .set_file_name(path.file_name().unwrap_or_default().to_string_lossy());
        if is_opening { browser.pick_file() } else { browser.save_file() }
    }
}

/// Adds the extension unless it is there, so that an export never takes a graph's place.
fn with_extension(path: &Path, extension: &str) -> PathBuf {
    let format = Format::of_path(path).map(Format::extension);
    match has_extension(path, extension) || format == Some(extension) {
        true => path.to_owned(),
        false => path.with_added_extension(extension),
    }
}
