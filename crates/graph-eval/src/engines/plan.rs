//! A material's files, checked before any is written.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::checksum::is_edited;
use super::export::{Edges, Export, portable_folder};
use super::pack::pack;
use super::presets::{MaterialFile, Preset};
use super::survey::Survey;
use super::texture::Texture;
use super::{Engine, Material};
use crate::files::{Place, canonical_path};
use crate::material::Map;
use crate::save::{LONGEST_FILE_NAME, Sources, file_name};
use crate::seams::Repetition;
use crate::space::Space;
use crate::texture::{Options, Stills};
use crate::{Error, Graph, Type};

/// How a material's maps are rendered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MaterialOptions {
    /// The width and height. By default, the graph's.
    pub size: Option<[u32; 2]>,
    /// In seconds.
    pub time: f32,
    /// Averages this many samples along each axis of a pixel.
    pub supersample: u32,
    /// Compresses the maps in blocks, for an engine that [takes them so](Engine::takes_compressed_maps).
    pub compress: bool,
}

/// The files of one material for one engine. Making a plan changes no file.
#[derive(Debug)]
pub struct MaterialPlan {
    graph: Graph,
    pub(super) preset: &'static Preset,
    options: MaterialOptions,
    /// Its survey is yet to be made.
    pub(super) export: Export,
    pub(super) may_be_clear: bool,
}

impl MaterialPlan {
    pub(crate) fn new(
        graph: &Graph,
        (graph_name, material): (&str, Material),
        (engine, folder): (Engine, &Path),
        options: MaterialOptions,
    ) -> Result<Self, Error> {
        engine.check(options)?;
        check_maps(graph, &material)?;
        let preset = engine.preset();
        let (name, may_be_clear) = (safe_name(graph_name, preset), may_be_clear(graph, &material, options)?);
        let used = preset.textures.iter().filter(|texture| texture.is_used(&material, may_be_clear));
        let export = Export {
            folder: folder.to_owned(),
            portable_folder: portable_folder(
                &canonical_folder(folder),
                &folder_of(graph),
                preset.is_project_root,
            ),
            material_file: (preset.material_file)(&name),
            textures: used.map(|&texture| (texture, (preset.texture_file)(&name, texture))).collect(),
            size: [0; 2],
            edges: match graph.space() {
                Space::Sphere => Edges::Around,
                _ if graph.asks_for(Repetition::Tiling) => Edges::Tiling,
                _ => Edges::Open,
            },
            survey: Survey::UNCHANGED,
            name,
            material,
        };
        let mut plan = Self { graph: graph.clone(), preset, options, export, may_be_clear };
        plan.export.size = plan.stills(&plan.textures(), Survey::UNCHANGED)?.size();
        Self::check_destinations([&plan], &Sources::new(graph.files()))?;
        plan.keeps_material()?;
        Ok(plan)
    }

    /// Refuses plans that would write two results to one file, or replace one of the `sources`.
    pub fn check_destinations<'a>(
        plans: impl IntoIterator<Item = &'a Self>,
        sources: &Sources,
    ) -> Result<(), Error> {
        let mut taken = HashMap::new();
        for path in plans.into_iter().flat_map(Self::all_paths) {
            sources.protect(&path)?;
            if path.file_name().is_some_and(|name| name.len() > LONGEST_FILE_NAME) {
                let reason = format!("its name is past the limit of {LONGEST_FILE_NAME} bytes");
                return Err(Error::Write(path, io::Error::other(reason)));
            }
            // Windows and macOS do not tell names apart by case.
            if let Some(other) = taken.insert(canonical_path(&path).to_string_lossy().to_lowercase(), path) {
                return Err(Error::Request(format!(
                    "two results would be written to {}: rename a graph, or give each a folder of its own",
                    other.display()
                )));
            }
        }
        Ok(())
    }

    /// The files that it would write now, with the material's own first. Those that it would keep are left out.
    pub fn paths(&self) -> Vec<PathBuf> {
        let maps: Vec<PathBuf> = self.texture_paths().collect();
        let is_written = |path: &PathBuf| maps.contains(path) || !is_edited(path).unwrap_or(true);
        self.all_paths().into_iter().filter(is_written).collect()
    }

    /// The file that is the material.
    pub fn material_path(&self) -> PathBuf {
        self.export.path(&self.export.material_file)
    }

    /// Whether that file has been edited, and so stays. It is an error if the maps are inside it.
    pub fn keeps_material(&self) -> Result<bool, Error> {
        let path = self.material_path();
        match (is_edited(&path), &self.preset.material) {
            (Ok(true), MaterialFile::Glb) => {
                let reason =
                    "it has been edited, or is not an export; move it away, or choose another folder";
                Err(Error::Write(path, io::Error::other(reason)))
            }
            (outcome, _) => outcome.map_err(|error| Error::Read(path, error)),
        }
    }

    pub(super) fn textures(&self) -> Vec<Texture> {
        self.export.textures.iter().map(|&(texture, _)| texture).collect()
    }

    /// Compiles some textures, packed for what a survey has found.
    pub(super) fn stills(&self, textures: &[Texture], survey: Survey) -> Result<Stills, Error> {
        let (packed, outputs) = pack(&self.graph, &self.export.material, textures, survey)?;
        let MaterialOptions { size, time, supersample, compress } = self.options;
        let (size, mips) = (size.map(|[width, height]| [width, height, 1]), self.preset.format.is_for_gpus());
        let options = Options { outputs, size, time, supersample, compress, mips, ..Options::default() };
        Stills::new(&packed, self.preset.format, &options).map_err(|error| self.without_added_places(error))
    }

    /// A problem of a node that was added for packing has no place in the graph's own text.
    fn without_added_places(&self, error: Error) -> Error {
        let Error::Invalid(problems) = &error else { return error };
        let is_added = |node: &String| self.graph.document().find(node).is_none();
        let added = problems.iter().find(|problem| problem.node.as_ref().is_some_and(is_added));
        added.map(|problem| Error::Request(problem.message.clone())).unwrap_or(error)
    }

    fn texture_paths(&self) -> impl Iterator<Item = PathBuf> {
        let are_files = !matches!(self.preset.material, MaterialFile::Glb);
        self.export.textures.iter().filter(move |_| are_files).map(|(_, file)| self.export.path(file))
    }

    fn all_paths(&self) -> Vec<PathBuf> {
        let sidecars =
            (self.preset.sidecars)(&self.export).into_iter().map(|one| self.export.path(&one.name));
        std::iter::once(self.material_path()).chain(self.texture_paths()).chain(sidecars).collect()
    }
}

impl Engine {
    /// The refusals that would be the same for every graph.
    pub fn check(self, options: MaterialOptions) -> Result<(), Error> {
        if options.compress && !self.takes_compressed_maps() {
            let reason =
                "only Bevy takes compressed maps: the others get PNG files, and compress those themselves";
            return Err(Error::Request(reason.to_owned()));
        }
        Ok(())
    }
}

fn check_maps(graph: &Graph, material: &Material) -> Result<(), Error> {
    let names: Vec<&str> = material.outputs.iter().flatten().map(|output| output.name.as_str()).collect();
    if names.is_empty() {
        graph.all_outputs()?;
        let maps = Map::ALL.map(Map::name).join(", ");
        return Err(Error::Request(format!(
            "no output is a map of a material: call an Output one of {maps}"
        )));
    }
    graph
        .checked()
        .require(graph.document(), graph.outputs_named(&names)?.iter().map(|output| output.node))?;
    match material.output(Map::Normal) {
        Some(normal) if normal.ty == Type::Float => Err(Error::Request(format!(
            "output {:?} is a Float, and so no normal map: put a NormalMap before it, or call it \"height\"",
            normal.name
        ))),
        _ => Ok(()),
    }
}

/// Unless its colour is known to be opaque, only a survey can tell.
fn may_be_clear(graph: &Graph, material: &Material, options: MaterialOptions) -> Result<bool, Error> {
    match material.output(Map::Color) {
        Some(color) if color.ty == Type::Color && !material.has(Map::Opacity) => {
            Ok(!graph.compile_for_size(&color.name, options.size.unwrap_or(graph.size()))?.is_opaque())
        }
        _ => Ok(material.has(Map::Opacity)),
    }
}

fn safe_name(graph_name: &str, preset: &Preset) -> String {
    let safe = |(index, character): (usize, char)| {
        // Engines pass over a file whose name starts with a dot.
        let is_hidden = index == 0 && character == '.';
        let is_odd_space = character.is_whitespace() && character != ' ';
        if is_hidden || is_odd_space || !(preset.allows_in_names)(character) { '_' } else { character }
    };
    file_name(graph_name).char_indices().map(safe).collect()
}

fn canonical_folder(folder: &Path) -> PathBuf {
    canonical_path(&Path::new(".").join(folder))
}

/// An example counts as lying in the working folder.
fn folder_of(graph: &Graph) -> PathBuf {
    let file = if let Place::File(file) = graph.place() { file.parent() } else { None };
    canonical_folder(file.unwrap_or(Path::new("")))
}
