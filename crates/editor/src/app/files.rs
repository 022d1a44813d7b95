//! Opening, saving, exporting, and keeping up with the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::ViewportCommand;
use graph_eval::Error;
use graph_eval::authoring::Scope;
use graph_eval::authoring::files::{Place, write_shader};
use graph_eval::shader::{self, Target};
use graph_eval::texture::{Options, Plan};

use super::App;
use crate::action::{Action, Destination, FileTask};
use crate::derived::Export;
use crate::document::OpenGraph;
use crate::storage::Recovery;
use crate::ui::{Dialog, Status};
use crate::view::View;

impl App {
    pub(super) fn go(&mut self, destination: Destination) -> Result<(), Error> {
        self.document = match &destination {
            Destination::Graph(place) => {
                OpenGraph::open(place.clone()).map_err(|error| match (place, error) {
                    (Place::File(path), error @ (Error::Invalid(_) | Error::Request(_))) => {
                        Error::Request(format!("cannot open {}\n{error}", path.display()))
                    }
                    (_, error) => error,
                })?
            }
            Destination::Recovered(orphan) => OpenGraph::recovered(
                &orphan.snapshot.text,
                &orphan.snapshot.name,
                orphan.snapshot.path.clone(),
            )?,
            Destination::Quit => return self.quit(),
        };
        if let (Destination::Recovered(orphan), Some(recovery)) = (destination, &mut self.recovery) {
            // The old copy goes only once there is a new one.
            recovery.follow(&self.document);
            recovery.wait();
            recovery.failure().map_or(Ok(()), Err)?;
            orphan.remove();
        }
        self.document.path().inspect(|path| self.preferences.remember(path));
        (self.scope, self.view, self.status) =
            (Scope::root(self.document.graph()), View::default(), Status::None);
        self.watch.follow(&self.document);
        Ok(())
    }

    fn quit(&mut self) -> Result<(), Error> {
        if self.derived.export.is_some() {
            return Err(Error::Request(
                "An export is still running. Wait for it, or cancel it in the status bar.".to_owned(),
            ));
        }
        self.recovery.take().iter_mut().for_each(Recovery::forget);
        self.store();
        self.may_close = true;
        self.context.send_viewport_cmd(ViewportCommand::Close);
        Ok(())
    }

    pub(super) fn save_then(&mut self, destination: Option<Destination>) -> Result<(), Error> {
        match self.document.path().map(Path::to_owned) {
            Some(_) if matches!(self.document.changed_on_disk(), Ok(Some(_))) => {
                self.dialog = Some(Dialog::Conflict)
            }
            Some(path) => self.use_path(FileTask::SaveAs(destination), &path)?,
            None => self.ask_for_path(FileTask::SaveAs(destination)),
        }
        Ok(())
    }

    /// Where to suggest that files go.
    pub(super) fn folder(&self) -> PathBuf {
        let beside = self.document.path().or(self.preferences.recent.first().map(PathBuf::as_path));
        let folder = beside.and_then(Path::parent).filter(|folder| folder.is_dir());
        folder.map(Path::to_owned).or_else(|| std::env::current_dir().ok()).unwrap_or_default()
    }

    pub(super) fn ask_for_path(&mut self, task: FileTask) {
        self.dialog = Some(Dialog::path(&self.folder().join(format!("{}.ron", self.document.name())), task));
    }

    pub(super) fn use_path(&mut self, task: FileTask, path: &Path) -> Result<(), Error> {
        let FileTask::SaveAs(destination) = task else {
            return self.try_action(Action::Leave(Destination::Graph(Place::File(path.to_owned()))));
        };
        self.document.save_as(path)?;
        self.document.path().inspect(|path| self.preferences.remember(path));
        self.status = Status::Done(format!("Saved {}", path.display()));
        destination.map_or(Ok(()), |destination| self.go(destination))
    }

    pub(super) fn export_textures(&mut self, pattern: &Path, options: &Options) -> Result<(), Error> {
        let plan = Plan::new(self.document.graph(), self.document.name(), pattern, options)?;
        let (first, count) =
            (plan.paths().next().map(|path| path.display().to_string()), plan.paths().count());
        self.derived.export = Some(Export::start(move |progress| {
            let report = plan.run(|share| progress.report(share))?;
            if report.skipped > 0 {
                return Ok(format!(
                    "Exported {} of {count} files. The others were there already.",
                    report.written
                ));
            }
            let others = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            let warning = if report.clipped { ". Values outside 0..1 were clipped." } else { "" };
            Ok(format!("Exported {}{others}{warning}", first.unwrap_or_default()))
        }));
        Ok(())
    }

    pub(super) fn export_shader(&mut self, path: PathBuf, target: Target) {
        let graph = Arc::clone(self.document.graph());
        self.derived.export = Some(Export::start(move |_| {
            let options = shader::Options::new(path.file_stem().unwrap_or_default().to_string_lossy());
            let text = graph.export(target, &options)?;
            let textures = write_shader(&path, &graph, (target, graph.size().into()), &text)?;
            let beside = if textures.is_empty() { "" } else { ", with its textures beside it" };
            Ok(format!("Exported {}{beside}", path.display()))
        }));
    }

    pub(super) fn offer_recovery(&mut self) {
        if let Some(orphan) = self.recovery.as_ref().and_then(Recovery::orphan) {
            self.dialog.get_or_insert(Dialog::Recover(orphan));
        }
    }

    pub(super) fn follow_disk(&mut self, actions: &mut Vec<Action>) {
        if let Some(error) = self.recovery.as_ref().and_then(Recovery::failure) {
            self.status = Status::Refused(format!("Unsaved work is not being backed up: {error}"));
        }
        if self.dialog.is_some() || !actions.is_empty() || !self.watch.was_touched() {
            return;
        }
        let outcome = self.document.reload_files().and_then(|()| match self.document.changed_on_disk()? {
            Some(_) if self.document.has_changes() => {
                self.dialog = Some(Dialog::Conflict);
                Ok(())
            }
            Some(_) => self.reconcile(true),
            None => Ok(()),
        });
        if let Err(error) = outcome {
            self.status = Status::Refused(format!("The file has changed, and cannot be read: {error}"));
        }
        actions.push(Action::Show(self.scope.path()));
    }

    pub(super) fn reconcile(&mut self, takes_file: bool) -> Result<(), Error> {
        match self.document.changed_on_disk()? {
            Some(on_disk) if takes_file => {
                self.document.reload(on_disk)?;
                self.status = Status::Done(
                    "Reloaded, because the file changed. Undo brings back what was here.".to_owned(),
                );
            }
            Some(on_disk) => self.document.acknowledge(on_disk),
            None => {}
        }
        Ok(())
    }

    /// Writes the copy of unsaved work and the preferences, where they have changed.
    pub(super) fn store(&mut self) {
        self.recovery.iter_mut().for_each(|recovery| recovery.follow(&self.document));
        self.preferences.scale = self.context.zoom_factor();
        if self.preferences != self.stored_preferences {
            self.stored_preferences = self.preferences.clone();
            if let Some(Err(error)) = self.home.as_deref().map(|home| self.preferences.save(home)) {
                self.status = Status::Refused(error.to_string());
            }
        }
    }
}
