//! Saving, the paths that dialogs ask for, and keeping up with the disk.

use std::path::{Path, PathBuf};

use graph_eval::Error;
use graph_eval::authoring::files::{Place, write_text};
use graph_eval::authoring::values::Value;

use super::App;
use crate::action::{Action, Departure, FileTask, Opening};
use crate::derived::Shape;
use crate::document::Edit;
use crate::storage::{Panel, Recovery};
use crate::ui::{Dialog, Status};

impl App {
    pub(super) fn save_then(&mut self, departure: Option<Departure>) -> Result<(), Error> {
        match self.tab.document.path().map(Path::to_owned) {
            Some(_) if matches!(self.tab.document.changed_on_disk(), Ok(Some(_))) => {
                self.dialog = Some(Dialog::Conflict)
            }
            Some(path) => self.use_path(FileTask::SaveAs(departure), &path)?,
            None => self.ask_for_path(FileTask::SaveAs(departure)),
        }
        Ok(())
    }

    /// Where to suggest that files go.
    pub(super) fn folder(&self) -> PathBuf {
        let beside = self.tab.document.path().or(self.preferences.recent.first().map(PathBuf::as_path));
        let folder = beside.and_then(Path::parent).filter(|folder| folder.is_dir());
        folder.map(Path::to_owned).or_else(|| std::env::current_dir().ok()).unwrap_or_default()
    }

    pub(super) fn ask_for_path(&mut self, task: FileTask) {
        let library = self.library.folder().map_or_else(|| self.folder(), Path::to_owned);
        let (folder, suggested) = match task {
            FileTask::SaveAs(_) => (self.folder(), format!("{}.ron", self.tab.document.name())),
            FileTask::SaveGroup => {
                let name = self.tab.view.selection.last().map_or("group", String::as_str);
                let is_unfit = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
                (library, format!("{}.ron", name.replace(is_unfit, "_")))
            }
            FileTask::ChooseLibrary => (self.folder(), library.display().to_string()),
            _ => (self.folder(), String::new()),
        };
        self.dialog = Some(Dialog::path(task, &folder, &suggested));
    }

    pub(super) fn use_path(&mut self, task: FileTask, path: &Path) -> Result<(), Error> {
        match task {
            FileTask::Open => self.open(Opening::Graph(Place::File(path.to_owned())))?,
            FileTask::SaveAs(departure) => {
                self.tab.document.save_as(path)?;
                self.tab.document.path().inspect(|path| self.preferences.remember(path));
                self.status = Status::Done(format!("Saved {}", path.display()));
                departure.map_or(Ok(()), |departure| self.go(departure))?;
            }
            FileTask::ChangeImage(slot) => {
                self.edit(Edit::Set(slot, Value::Text(self.tab.scope.graph().place().way_to(path))))?
            }
            FileTask::AddImage => self.add_images(&[path.to_owned()])?,
            FileTask::LoadMesh => {
                self.derived.stage.load_mesh(path);
                self.tab.view.viewer.scene.shape = Some(Shape::Mesh);
                self.preferences.panels.reveal(Panel::Stage);
            }
            FileTask::SaveGroup => self.save_group(path)?,
            FileTask::ChooseLibrary => {
                self.preferences.library = Some(std::path::absolute(path).unwrap_or(path.to_owned()));
                self.open_library();
            }
        }
        Ok(())
    }

    pub(super) fn open_library(&mut self) {
        self.library
            .open(self.preferences.library.clone().or(self.home.as_ref().map(|home| home.join("groups"))));
    }

    fn save_group(&mut self, path: &Path) -> Result<(), Error> {
        let Some(group) = self.tab.view.selected(&self.tab.scope) else { return Ok(()) };
        let (graph, folder) = (group.subgraph()?, path.with_file_name(""));
        std::fs::create_dir_all(&folder).map_err(|error| Error::Write(folder, error))?;
        write_text(path, graph.moved_to(Some(path))?.text())?;
        self.open_library();
        self.status =
            Status::Done(format!("Saved {}. The Library lists its folder under My groups.", path.display()));
        Ok(())
    }

    pub(super) fn offer_recovery(&mut self) {
        if let Some(orphan) = self.tab.recovery.as_ref().and_then(Recovery::orphan) {
            self.dialog.get_or_insert(Dialog::Recover(orphan));
        }
    }

    pub(super) fn follow_disk(&mut self, actions: &mut Vec<Action>) {
        if let Some(error) = self.tab.recovery.as_ref().and_then(Recovery::failure) {
            self.status = Status::Refused(format!("Unsaved work is not being backed up: {error}"));
        }
        if self.dialog.is_some() || !actions.is_empty() || !self.watch.was_touched() {
            return;
        }
        self.finish_tweak();
        let outcome =
            self.tab.document.reload_files().and_then(|()| match self.tab.document.changed_on_disk()? {
                Some(_) if self.tab.document.has_changes() => {
                    self.dialog = Some(Dialog::Conflict);
                    Ok(())
                }
                Some(_) => self.reconcile(true),
                None => Ok(()),
            });
        if let Err(error) = outcome {
            self.status = Status::Refused(format!("The file has changed, and cannot be read: {error}"));
        }
        actions.push(Action::Show(self.tab.scope.path()));
    }

    pub(super) fn reconcile(&mut self, takes_file: bool) -> Result<(), Error> {
        match self.tab.document.changed_on_disk()? {
            Some(on_disk) if takes_file => {
                self.tab.document.reload(on_disk)?;
                self.status = Status::Done(
                    "Reloaded, because the file changed. Undo brings back what was here.".to_owned(),
                );
            }
            Some(on_disk) => self.tab.document.acknowledge(on_disk),
            None => {}
        }
        Ok(())
    }

    /// Writes the copy of unsaved work and the preferences, where they have changed.
    pub(super) fn store(&mut self) {
        self.tab.recovery.iter_mut().for_each(|recovery| recovery.follow(&self.tab.document));
        self.preferences.scale = self.background.context.zoom_factor();
        if self.preferences != self.stored_preferences {
            self.stored_preferences = self.preferences.clone();
            if let Some(Err(error)) = self.home.as_deref().map(|home| self.preferences.save(home)) {
                self.status = Status::Refused(error.to_string());
            }
        }
    }
}
