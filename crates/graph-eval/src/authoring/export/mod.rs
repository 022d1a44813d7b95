//! How the editor writes a graph's textures or its material, as that is saved in the graph's `export` section.

mod material;
mod text;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub use self::material::{maps_and_others, plan_material};
pub use crate::engines::{Engine, MaterialOptions, MaterialPlan, MaterialReport};
use crate::save::Sources;
use crate::texture::{Destinations, Format, Options, Plan, Report};
use crate::{Error, Graph, Type};

/// What `render`'s flags say, with a format for each output, or else what `material`'s say.
#[derive(Clone, Debug, PartialEq)]
pub struct ExportSettings {
    /// A pattern of paths, from the graph's folder. Its extension is the format of any output that has none of its own.
    pub files: String,
    /// The outputs that have a format of their own.
    pub formats: Vec<(String, FileFormat)>,
    /// The outputs that are left out.
    pub skipped: Vec<String>,
    /// Its `outputs` and `depth` are not used.
    pub options: Options,
    /// The engine that gets a material, in place of those files.
    pub material: Option<Engine>,
    /// Where that material goes, from the graph's folder.
    pub folder: String,
}

/// How one output is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileFormat {
    /// The kind of file.
    pub format: Format,
    /// Bits per channel.
    pub depth: u8,
}

impl FileFormat {
    /// At the depth that `render` gives a value of this type.
    pub fn usual(format: Format, ty: Type) -> Self {
        Self { format, depth: format.default_depth(ty) }
    }
}

impl Default for ExportSettings {
    fn default() -> Self {
        let (formats, skipped, options, material, folder) = Default::default();
        Self { files: "{graph}-{output}.png".to_owned(), formats, skipped, options, material, folder }
    }
}

impl ExportSettings {
    /// That of an output of this name and type, whether or not it is skipped.
    pub fn format_of(&self, output: &str, ty: Type) -> FileFormat {
        let own = self.formats.iter().find(|(name, _)| name == output).map(|&(_, format)| format);
        own.unwrap_or_else(|| {
            FileFormat::usual(Format::of_path(self.files.as_ref()).unwrap_or(Format::Png), ty)
        })
    }

    /// Where it writes, from the graph's folder: a material's folder, or else the pattern of its files.
    pub fn destination(&self) -> &str {
        if self.material.is_some() { self.folder.trim() } else { self.files.trim() }
    }

    /// Checks it against a graph whose folder is `folder`, and changes no file.
    pub fn plan(&self, graph: &Graph, name: &str, folder: &Path) -> Result<ExportPlan, Error> {
        let Some(engine) = self.material else {
            return self.plan_textures(graph, name, folder).map(ExportPlan::Textures);
        };
        let Options { size, time, supersample, compress, .. } = self.options;
        let (size, compress) =
            (size.map(|[width, height, _]| [width, height]), compress && engine.takes_compressed_maps());
        let options = MaterialOptions { size, time, supersample, compress };
        let plan = plan_material(graph, name, engine, &folder.join(self.destination()), options)?;
        Ok(ExportPlan::Material(Box::new(plan)))
    }

    fn plan_textures(&self, graph: &Graph, name: &str, folder: &Path) -> Result<TexturesPlan, Error> {
        let mut groups: Vec<(FileFormat, Vec<String>)> = Vec::new();
        for (output, source) in graph.outputs().zip(graph.all_outputs()?) {
            let format = self.format_of(output, graph.type_of(source));
            match groups.iter_mut().find(|(other, _)| *other == format) {
                _ if self.skipped.iter().any(|skipped| skipped == output) => {}
                Some((_, outputs)) => outputs.push(output.to_owned()),
                None => groups.push((format, vec![output.to_owned()])),
            }
        }
        if groups.is_empty() {
            return Err(Error::Request("No output is chosen.".to_owned()));
        }
        // An option is for the files that can have it. If none can, the plan says why.
        let is_for = |file: FileFormat, can: fn(FileFormat) -> bool| {
            can(file) || !groups.iter().any(|group| can(group.0))
        };
        let plan = |(file, outputs): &(FileFormat, Vec<String>)| {
            let compress = self.options.compress && is_for(*file, |file| file.format.is_for_gpus());
            let options = Options {
                compress,
                outputs: outputs.clone(),
                depth: Some(file.depth),
                mips: self.options.mips && is_for(*file, |file| file.format.is_for_gpus()),
                dither: self.options.dither && !compress && is_for(*file, |file| file.depth == 8),
                ..self.options.clone()
            };
            Plan::new(graph, name, &self.pattern(folder, file.format), &options)
        };
        let plans = groups.iter().map(plan).collect::<Result<Vec<_>, _>>()?;
        Destinations::new(&plans, Sources::new(graph.files()))?;
        Ok(TexturesPlan { plans })
    }

    fn pattern(&self, folder: &Path, format: Format) -> PathBuf {
        // A brace in the folder's name is no placeholder.
        let folder = folder
            .to_str()
            .map_or(folder.into(), |text| PathBuf::from(text.replace('{', "{{").replace('}', "}}")));
        let path = folder.join(self.files.trim());
        match Format::of_path(&path) {
            Some(typed) if typed == format => path,
            Some(_) => path.with_extension(format.extension()),
            None => path.with_added_extension(format.extension()),
        }
    }
}

/// The files of one export.
#[derive(Debug)]
pub enum ExportPlan {
    /// One for each output.
    Textures(TexturesPlan),
    /// Those that an engine wants.
    Material(Box<MaterialPlan>),
}

/// The textures of one export, in all of its formats.
#[derive(Debug)]
pub struct TexturesPlan {
    plans: Vec<Plan>,
}

impl TexturesPlan {
    /// The files that it writes, format by format.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.plans.iter().flat_map(Plan::paths)
    }

    /// As [`Plan::run`].
    pub fn run(&self, progress: impl Fn(f32) -> ControlFlow<()> + Sync) -> Result<Report, Error> {
        let mut total = Report::default();
        for (done, plan) in self.plans.iter().enumerate() {
            let report = plan.run(|share| progress((done as f32 + share) / self.plans.len() as f32))?;
            total.written += report.written;
            total.skipped += report.skipped;
            total.clipped |= report.clipped;
        }
        Ok(total)
    }
}
