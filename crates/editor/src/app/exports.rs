//! Starts exports, and says how they went.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use graph_eval::Error;
use graph_eval::authoring::export::{ExportPlan, ExportSettings, MaterialReport, TexturesPlan};
use graph_eval::authoring::files::write_shader;
use graph_eval::shader::{self, Target};
use graph_eval::texture::Report;

use super::App;
use crate::derived::{Export, ExportRequest, Same};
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
        self.derived.export = Some(Export::start(move |progress| {
            let progress = |share| progress.report(share);
            match (ExportRequest { graph, name, folder, settings }).plan()? {
                ExportPlan::Textures(plan) => {
                    plan.run(progress).map(|report| textures_message(&plan, &report))
                }
                ExportPlan::Material(plan) => plan.run(progress).map(material_message),
            }
        }));
    }

    pub(super) fn export_shader(&mut self, path: PathBuf, target: Target, options: shader::Options) {
        let graph = Arc::clone(self.tab.document.graph());
        self.derived.export = Some(Export::start(move |_| {
            let export = graph.export_for(graph.size().into(), target, &options)?;
            let beside = write_shader(&path, &export)?;
            let mut message = format!("Exported {}", path.display());
            message += if beside.written.is_empty() { "" } else { ", with its textures beside it" };
            message
                .extend(beside.outdated.map(|kept| format!(". Delete {} to bind them anew", kept.display())));
            message.extend(
                export
                    .heaviest_node
                    .map(|node| format!(". It is heavy for a frame: a Bake after {node:?} would help")),
            );
            Ok(message)
        }));
    }

    pub(super) fn finish_export(&mut self) {
        match self.derived.export.take_if(|export| export.is_finished()).map(Export::finish) {
            Some(Ok(message)) => self.status = Status::Done(message),
            Some(Err(Error::Cancelled)) => self.status = Status::Done("The export was cancelled.".to_owned()),
            Some(Err(error)) => self.dialog = Some(Dialog::Failure(error.to_string())),
            None => return,
        }
        self.background.context.request_repaint();
    }
}

fn textures_message(plan: &TexturesPlan, report: &Report) -> String {
    let count = plan.paths().count();
    if report.skipped > 0 {
        return format!("Exported {} of {count} files. The others were there already.", report.written);
    }
    let warning = if report.clipped { ". Values outside 0..1 were clipped." } else { "" };
    format!("{}{warning}", exported(&plan.paths().next().unwrap_or_default(), count))
}

/// A warning comes first, where a narrow window cannot cut it off.
fn material_message(MaterialReport { mut written, warnings }: MaterialReport) -> String {
    let count = written.len();
    let done = exported(&written.pop().unwrap_or_default(), count);
    if warnings.is_empty() { done } else { format!("Note: {}. {done}", warnings.join("; ")) }
}

fn exported(one: &Path, count: usize) -> String {
    let others = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
    format!("Exported {}{others}", one.display())
}
