//! Starts exports, and says how they went.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use graph_eval::Error;
use graph_eval::authoring::export::ExportSettings;

use super::App;
use crate::derived::{Export, ExportJob, Same, ShaderRequest, TextureRequest};
use crate::document::Edit;
use crate::ui::{Dialog, Status, TextureForm};

impl App {
    /// Where the textures go. A graph with no file keeps to the folder that it was last exported to.
    fn export_folder(&self) -> PathBuf {
        let last = self.tab.agreed_export.as_ref().filter(|_| self.tab.document.path().is_none());
        last.map_or_else(|| self.folder(), |(folder, _)| folder.clone())
    }

    pub(super) fn ask_for_export(&mut self) {
        let (saved, viewer) = (ExportSettings::of(self.tab.document.graph()), &self.tab.view.viewer);
        let fault =
            saved.as_ref().err().map(|error| format!("The usual settings are shown, because {error}."));
        let settings = saved.ok().flatten().unwrap_or_else(|| {
            let mut usual = ExportSettings::default();
            usual.options.time = if viewer.is_playing { 0.0 } else { viewer.time };
            usual
        });
        self.derived.forecast.forget();
        self.dialog = Some(Dialog::Textures(TextureForm::new(self.export_folder(), settings, fault)));
    }

    /// A graph may come from anyone, so its settings write beyond its own folder only once they have been seen.
    pub(super) fn export_again(&mut self) {
        let folder = self.export_folder();
        let needs_no_dialog = |settings: &ExportSettings| {
            let stays_inside = Path::new(settings.destination())
                .components()
                .all(|part| matches!(part, Component::Normal(_)));
            (stays_inside && self.tab.document.path().is_some())
                || self.tab.agreed_export == Some((folder.clone(), settings.destination().to_owned()))
        };
        match ExportSettings::of(self.tab.document.graph()).ok().flatten().filter(needs_no_dialog) {
            Some(settings) => self.start_export(folder, settings),
            None => self.ask_for_export(),
        }
    }

    pub(super) fn export_textures(&mut self, folder: PathBuf, settings: ExportSettings) -> Result<(), Error> {
        self.edit(Edit::Export(Box::new(settings.clone())))?;
        self.tab.agreed_export = Some((folder.clone(), settings.destination().to_owned()));
        self.start_export(folder, settings);
        Ok(())
    }

    fn start_export(&mut self, folder: PathBuf, settings: ExportSettings) {
        let (graph, name) =
            (Same(Arc::clone(self.tab.document.graph())), self.tab.document.name().to_owned());
        let job = ExportJob::Textures(Box::new(TextureRequest { graph, name, folder, settings }));
        self.derived.export = Some(Export::start(&self.background, job));
    }

    pub(super) fn export_shader(&mut self, request: ShaderRequest) {
        let job = ExportJob::Shader(Same(Arc::clone(self.tab.document.graph())), request);
        self.derived.export = Some(Export::start(&self.background, job));
    }

    pub(super) fn finish_export(&mut self) {
        match self.derived.export.as_mut().and_then(Export::finish) {
            Some(Ok(message)) => self.status = Status::Done(message),
            Some(Err(reason)) => self.dialog = Some(Dialog::Failure(reason)),
            None => return,
        }
        self.derived.export = None;
        self.background.context.request_repaint();
    }
}
