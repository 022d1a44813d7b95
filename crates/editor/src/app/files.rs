//! Saving, the paths that dialogs ask for, and keeping up with the disk.

use std::path::{Path, PathBuf};

use eframe::egui::Id;
use graph_eval::Error;
use graph_eval::authoring::files::{IMAGE_EXTENSIONS, Place, exists, file_name, make_folder_for, write_text};
use graph_eval::authoring::values::Value;

use super::App;
use crate::action::{Action, Departure, FileTask, Opening};
use crate::derived::{MESH_EXTENSIONS, Shape};
use crate::document::Edit;
use crate::platform::{self, IS_WEB, Wanted};
use crate::storage::{Orphan, Panel, Recovery};
use crate::ui::{Dialog, Status};

impl App {
    pub(super) fn save_then(&mut self, departure: Option<Departure>) -> Result<(), Error> {
        // In a page, a graph has a path as soon as it has an image, and perhaps no name yet.
        match self.tab.document.path().filter(|path| !IS_WEB || exists(path)).map(Path::to_owned) {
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
        let folder = beside.and_then(Path::parent).filter(|folder| IS_WEB || folder.is_dir());
        folder.map_or_else(platform::working_folder, Path::to_owned)
    }

    pub(super) fn ask_for_path(&mut self, task: FileTask) {
        if let (true, Wanted::File(extensions)) = (IS_WEB, task.wanted()) {
            // A page can find no file by itself, so those that this one needs may be picked with it.
            let any = [&["ron", "zip", "bin"], IMAGE_EXTENSIONS, MESH_EXTENSIONS].concat();
            let takes_more = matches!(task, FileTask::Open | FileTask::LoadMesh);
            self.file_dialog.open(
                Id::NULL,
                Wanted::File(if takes_more { &any } else { extensions }),
                Path::new(""),
            );
            return self.picking = Some(task);
        }
        let library = self.library.folder().map_or_else(|| self.folder(), Path::to_owned);
        let (folder, suggested) = match task {
            FileTask::SaveAs(_) => (self.folder(), format!("{}.ron", self.tab.document.name())),
            FileTask::SaveGroup => {
                let name = self.tab.view.selection.last().map_or("group", String::as_str);
                (library, format!("{}.ron", file_name(name)))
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
                let files = Vec::from_iter(self.tab.document.graph().files());
                let download = platform::pack(self.tab.document.name(), &files)?.inspect(platform::download);
                self.status = Status::Done(match download {
                    Some(download) => format!("Downloaded {}", download.name),
                    None => format!("Saved {}", path.display()),
                });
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
        let graph = group.subgraph()?;
        make_folder_for(path)?;
        let graph = graph.moved_to(Some(path))?;
        write_text(path, graph.text())?;
        platform::keep(path, &graph.files());
        self.open_library();
        self.status = Status::Done(match IS_WEB {
            true => "Saved in this browser. The Library lists it under My groups.".to_owned(),
            false => format!("Saved {}. The Library lists its folder under My groups.", path.display()),
        });
        Ok(())
    }

    pub(super) fn offer_recovery(&mut self) {
        if let Some(orphan) = self.list_copies().into_iter().next() {
            self.dialog.get_or_insert(Dialog::Recover(orphan));
        }
    }

    /// Notes those of saved graphs, and gives those with changes.
    pub(super) fn list_copies(&mut self) -> Vec<Orphan> {
        let (unsaved, saved) = self.tab.recovery.as_ref().map(Recovery::orphans).unwrap_or_default();
        self.recent_copies = saved;
        unsaved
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
