//! Image nodes from files that are dropped on the window, and from pictures on the clipboard.

use std::path::{Path, PathBuf};

use graph_eval::Error;
use graph_eval::authoring::files::{Place, write_bytes};
use graph_eval::authoring::values::Value;

use super::App;
use crate::document::Edit;
use crate::platform;
use crate::ui::Status;

/// How far below the one before each further dropped file lands.
const ROW: f32 = 190.0;
const LONGEST_NAME: usize = 40;

impl App {
    pub(super) fn add_images(&mut self, paths: &[PathBuf]) -> Result<(), Error> {
        let corner = self.tab.view.canvas.to_scene(self.tab.view.canvas.target(&self.background.context));
        let additions = paths.iter().zip(0_u16..).map(|(path, row)| {
            let name =
                path.file_stem().unwrap_or_default().to_string_lossy().chars().take(LONGEST_NAME).collect();
            let [name, file] = [name, self.tab.scope.graph().place().way_to(path)].map(Value::Text);
            Edit::Paste {
                text: format!("{name}: Image(file: {file})"),
                at: [corner.x, corner.y + ROW * f32::from(row)],
            }
        });
        self.edit(Edit::All(additions.collect()))
    }

    /// Saves the clipboard's picture beside the graph, and adds its node. Returns whether there was one.
    pub(super) fn paste_image(&mut self) -> Result<bool, Error> {
        let Some(png) = platform::clipboard_image() else { return Ok(false) };
        let Place::File(graph) = self.tab.document.graph().place() else {
            self.status = Status::Refused(
                "Save the graph first, so that a pasted image has a folder to go in.".to_owned(),
            );
            return Ok(true);
        };
        let path = free_path(graph);
        write_bytes(&path, &png.map_err(|error| Error::Write(path.clone(), error))?)?;
        self.add_images(std::slice::from_ref(&path))?;
        self.status = Status::Done(format!("Saved the image as {}", path.display()));
        Ok(true)
    }
}

fn free_path(graph: &Path) -> PathBuf {
    let mut paths = (1..u32::MAX).map(|number| graph.with_file_name(format!("pasted {number}.png")));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
