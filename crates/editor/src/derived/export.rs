//! Planning and writing an export, and what to say of it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use graph_eval::authoring::export::{ExportPlan, ExportSettings, MaterialReport, TexturesPlan};
use graph_eval::authoring::files::write_shader;
use graph_eval::shader::{Options, Target};
use graph_eval::{Error, Graph};
use serde::{Deserialize, Serialize};

use super::background::{Answerer, Background, Progress, Question, Same};
use crate::platform::{self, NamedFile};

const CANCELLED: &str = "The export was cancelled.";

/// All that the textures of an export depend on. Its answer is a [`Forecast`].
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TextureRequest {
    pub graph: Same<Graph>,
    pub name: String,
    pub folder: PathBuf,
    #[serde(with = "settings_as_text")]
    pub settings: ExportSettings,
}

/// How many files an export would write.
#[derive(Clone, Serialize, Deserialize)]
pub struct Forecast {
    pub files: usize,
    pub replaced: usize,
    /// The name of a material's file that it would leave, because that has been edited.
    pub kept: Option<String>,
}

/// What the shader dialog chooses.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShaderRequest {
    pub path: PathBuf,
    /// A place in [`Target::ALL`].
    pub target: usize,
    pub outputs: Vec<String>,
    pub is_filtered: bool,
    pub has_all: bool,
}

#[derive(Serialize, Deserialize)]
pub enum ExportJob {
    Textures(Box<TextureRequest>),
    Shader(Same<Graph>, ShaderRequest),
}

#[derive(Serialize, Deserialize)]
pub struct Exported {
    /// What to tell the artist.
    message: String,
    download: Option<NamedFile>,
}

/// Files being written in the background.
pub struct Export {
    answerer: Answerer<ExportJob>,
    has_stopped: bool,
}

impl Export {
    pub fn start(background: &Background, job: ExportJob) -> Self {
        let mut answerer = Answerer::new(background);
        answerer.ask(job);
        Self { answerer, has_stopped: false }
    }

    pub fn progress(&self) -> f32 {
        self.answerer.progress()
    }

    pub fn cancel(&mut self) {
        self.has_stopped = self.answerer.cancel();
    }

    /// What to tell the artist, once it is over. In a page, this starts the download.
    pub fn finish(&mut self) -> Option<Result<String, String>> {
        if self.has_stopped {
            return Some(Ok(CANCELLED.to_owned()));
        }
        Some(self.answerer.latest()?.1.map(|Exported { message, download }| {
            download.iter().for_each(platform::download);
            message
        }))
    }
}

impl TextureRequest {
    /// This compiles every output.
    fn plan(&self) -> Result<ExportPlan, Error> {
        self.settings.plan(&self.graph.0, &self.name, &self.folder)
    }
}

impl Question for TextureRequest {
    type Answer = Forecast;

    fn files(&self) -> BTreeSet<PathBuf> {
        self.graph.0.files()
    }

    fn answer(&self, _: Progress) -> Result<Forecast, Error> {
        Ok(match self.plan()? {
            ExportPlan::Textures(plan) => {
                let replaces = !self.settings.options.skip_existing;
                let replaced = plan.paths().filter(|path| replaces && path.exists()).count();
                Forecast { files: plan.paths().count(), replaced, kept: None }
            }
            ExportPlan::Material(plan) => {
                let (paths, material) = (plan.paths(), plan.material_path());
                let name = material.file_name().unwrap_or_default().display().to_string();
                let replaced = paths.iter().filter(|path| path.exists()).count();
                Forecast { files: paths.len(), replaced, kept: plan.keeps_material()?.then_some(name) }
            }
        })
    }
}

impl Question for ExportJob {
    type Answer = Exported;

    fn files(&self) -> BTreeSet<PathBuf> {
        match self {
            Self::Textures(request) => request.files(),
            Self::Shader(graph, _) => graph.0.files(),
        }
    }

    fn answer(&self, progress: Progress) -> Result<Exported, Error> {
        let outcome = match self {
            Self::Textures(request) => match request.plan()? {
                ExportPlan::Textures(plan) => write_textures(&request.name, &plan, progress),
                ExportPlan::Material(plan) => {
                    plan.run(progress).and_then(|report| report_material(&request.name, report))
                }
            },
            Self::Shader(graph, request) => request.write(&graph.0),
        };
        match outcome {
            Err(Error::Cancelled) => Ok(Exported { message: CANCELLED.to_owned(), download: None }),
            outcome => outcome,
        }
    }
}

impl Exported {
    /// The first of the files is the one to name.
    fn of(name: &str, files: &[PathBuf]) -> Result<Self, Error> {
        let download = platform::pack(name, files)?;
        let first = files.first().map_or(Path::new(""), PathBuf::as_path).display();
        let message = match (&download, files.len()) {
            (Some(download), ..=1) => format!("Downloaded {}", download.name),
            (Some(download), count) => format!("Downloaded {}, with {count} files", download.name),
            (None, ..=1) => format!("Exported {first}"),
            (None, count) => format!("Exported {first} and {} more", count - 1),
        };
        Ok(Self { message, download })
    }
}

fn write_textures(name: &str, plan: &TexturesPlan, progress: Progress) -> Result<Exported, Error> {
    let (report, files) = (plan.run(progress)?, Vec::from_iter(plan.paths()));
    let mut exported = Exported::of(name, &files)?;
    if report.skipped > 0 {
        exported.message =
            format!("Exported {} of {} files. The others were there already.", report.written, files.len());
    } else if report.clipped {
        exported.message += ". Values outside 0..1 were clipped.";
    }
    Ok(exported)
}

/// A warning comes first, where a narrow window cannot cut it off.
fn report_material(
    name: &str,
    MaterialReport { mut written, warnings }: MaterialReport,
) -> Result<Exported, Error> {
    written.reverse();
    let mut exported = Exported::of(name, &written)?;
    if !warnings.is_empty() {
        exported.message = format!("Note: {}. {}", warnings.join("; "), exported.message);
    }
    Ok(exported)
}

impl ShaderRequest {
    fn write(&self, graph: &Graph) -> Result<Exported, Error> {
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let mut options = Options::new(name.as_ref());
        (options.outputs, options.filtered, options.all) =
            (self.outputs.clone(), self.is_filtered, self.has_all);
        let export = graph.export_for(graph.size().into(), Target::ALL[self.target], &options)?;
        let beside = write_shader(&self.path, &export)?;
        let mut exported = Exported::of(&name, &[vec![self.path.clone()], beside.written].concat())?;
        let outdated =
            beside.outdated.map(|kept| format!(". Delete {} to bind its textures anew", kept.display()));
        let heavy = |node| format!(". It is heavy for a frame: a Bake after {node:?} would help");
        exported.message.extend(outdated.into_iter().chain(export.heaviest_node.map(heavy)));
        Ok(exported)
    }
}

/// A graph's WGSL, under a prefix.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Code(pub Same<Graph>, pub String);

impl Question for Code {
    type Answer = String;

    fn files(&self) -> BTreeSet<PathBuf> {
        self.0.0.files()
    }

    fn answer(&self, _: Progress) -> Result<String, Error> {
        self.0.0.export(Target::Wgsl, &Options::new(&self.1))
    }
}

/// As they are saved in a graph.
mod settings_as_text {
    use graph_eval::Graph;
    use graph_eval::authoring::edit::Draft;
    use graph_eval::authoring::export::ExportSettings;
    use serde::{Deserialize, Deserializer, Serializer, de, ser};

    pub fn serialize<S: Serializer>(settings: &ExportSettings, serializer: S) -> Result<S::Ok, S::Error> {
        let mut draft = Draft::blank();
        settings.write_to(&mut draft).map_err(ser::Error::custom)?;
        serializer.serialize_str(draft.text())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ExportSettings, D::Error> {
        let saved =
            Graph::parse(&String::deserialize(deserializer)?).and_then(|graph| ExportSettings::of(&graph));
        saved.map(Option::unwrap_or_default).map_err(de::Error::custom)
    }
}
