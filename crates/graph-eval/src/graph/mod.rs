//! The public face of the pipeline: a document, what `check` made of it, and a way into each later stage.

mod bakes;
#[doc(hidden)]
mod catalogue;
mod compile;
mod curves;
mod export;
#[doc(hidden)]
mod filtering;
mod inspect;
#[doc(hidden)]
mod inspect_bakes;
mod margins;
mod overrides;
mod seams;
mod textures;
mod typed_color;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

#[doc(hidden)]
pub use self::catalogue::catalogue;
#[doc(hidden)]
pub use self::export::Exported;
#[doc(hidden)]
pub use self::inspect::Inspection;
#[doc(hidden)]
pub use self::inspect_bakes::{BakeReport, BakeSummary};
use crate::bake::Cache;
use crate::check::Checked;
use crate::error::suggestion;
use crate::files::{Disk, FileCache, Place};
use crate::format::Document;
use crate::node_api::Source;
use crate::passes::{Key, Keys};
use crate::space::{Raster, Space};
use crate::subgraph::{Destination, Reference, named_files, relocate};
use crate::{Error, Files, Problem, Type, examples, nodes};

/// A graph of nodes, with the text that it was read from.
///
/// A graph with [`problems`](Self::problems) still loads, and outputs that do not depend on them still compile.
#[derive(Clone, Debug)]
pub struct Graph {
    document: Document,
    checked: Checked,
    place: Place,
    files: FileCache,
    cache: Arc<Cache>,
    /// See [`as_exported`](Self::as_exported).
    estimates: bool,
    /// See [`filtered`](Self::filtered).
    footprint: Option<f32>,
    /// The files that it named before [`set`](Self::set) changed a Subgraph node. Its own file still names them.
    former_files: BTreeSet<PathBuf>,
    /// The space that it has unless its settings name one.
    implied_space: Space,
    /// Those of `checked` and its seams, once they have been measured.
    problems: OnceLock<Vec<Problem>>,
    keys: OnceLock<Keys>,
}

impl Graph {
    /// Reads RON text. Its subgraphs must be inline, or at absolute paths.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::parse_at(text, Place::Nowhere)
    }

    /// Reads a file in UTF-8, or in UTF-16 with a byte-order mark, and any subgraphs that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open(Place::File(path.as_ref().to_owned()))
    }

    /// As [`load`](Self::load), with every file supplied by `files` and none by the disk.
    pub fn load_from(files: Arc<dyn Files>, path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut files = FileCache::new(files);
        let (place, text) = files.read(&Place::File(path.as_ref().to_owned()))?;
        Self::assemble(&text, &place, files.emptied())
    }

    /// One of the built-in [`examples`].
    pub fn example(name: &str) -> Result<Self, Error> {
        let names = || examples().map(|example| example.name);
        let example = examples().find(|example| example.name.eq_ignore_ascii_case(name));
        let unknown = || Error::Request(format!("there is no example `{name}`{}", suggestion(name, names())));
        Self::open(Place::Example(example.ok_or_else(unknown)?))
    }

    /// The graph as RON: the text that was read, with LF line ends and any changes since.
    pub fn text(&self) -> &str {
        self.document.text()
    }

    /// Everything that is wrong with the graph, in file order.
    ///
    /// If an output is meant to tile or loop and is not proved to, the first call samples its edges.
    pub fn problems(&self) -> &[Problem] {
        self.problems.get_or_init(|| self.problems_with_seams_of(&self.all_outputs().unwrap_or_default()))
    }

    /// The width and height in its settings.
    pub fn size(&self) -> [u32; 2] {
        self.document.settings().size
    }

    /// The names of its outputs, in file order.
    pub fn outputs(&self) -> impl Iterator<Item = &str> {
        self.checked.outputs().map(|node| node.public_name())
    }

    /// The names and values of its Params, in file order.
    pub fn params(&self) -> impl Iterator<Item = (&str, &[f32])> {
        self.checked.params().map(|node| (node.public_name(), node.literal("value").unwrap_or_default()))
    }

    fn assemble(text: &str, place: &Place, files: FileCache) -> Result<Self, Error> {
        let mut graph = Self {
            document: Document::parse(text)?,
            checked: Checked::default(),
            place: place.canonical(files.files()),
            files,
            cache: Arc::default(),
            estimates: false,
            footprint: None,
            former_files: BTreeSet::new(),
            implied_space: Space::Flat,
            problems: OnceLock::new(),
            keys: OnceLock::new(),
        };
        graph.check();
        Ok(graph)
    }

    /// Another graph, which shares this one's bakes.
    fn beside(&self, text: &str, place: &Place, files: FileCache) -> Result<Self, Error> {
        Ok(Self { cache: Arc::clone(&self.cache), ..Self::assemble(text, place, files)? })
    }

    fn keys(&self) -> &Keys {
        self.keys.get_or_init(|| Keys::new(&self.checked))
    }

    fn check(&mut self) {
        (self.problems, self.keys) = Default::default();
        let space = self.document.settings().space.unwrap_or(self.implied_space);
        self.checked = Checked::new(&self.document, &self.place, &mut self.files, space);
    }
}

#[doc(hidden)]
impl Graph {
    /// Reads a file or an example, and any subgraphs that it names.
    pub fn open(place: Place) -> Result<Self, Error> {
        Self::parse_at(&place.read()?, place)
    }

    /// Reads RON text as if it came from `place`, from which its subgraphs are found.
    pub fn parse_at(text: &str, place: Place) -> Result<Self, Error> {
        Self::assemble(text, &place, FileCache::new(Arc::new(Disk)))
    }

    /// The graph that a Subgraph node stands for, as it is written.
    pub fn subgraph(&self, node: usize) -> Result<Self, Error> {
        let node = &self.document.nodes()[node];
        let text = match Reference::of(node) {
            Some(Reference::Inline(text, _)) => text,
            Some(Reference::Default) => nodes::PASS_THROUGH,
            Some(Reference::Part(part)) => {
                return self.beside(part.text, &Place::Example(part), self.files.clone());
            }
            Some(Reference::File(file, _)) => {
                let place = self.place.beside(file).map_err(Error::Request)?;
                let unread = || Error::Request(format!("cannot read {file:?}"));
                let (place, text) = self.files.get(&place).ok_or_else(unread)?;
                return self.beside(text, place, self.files.clone());
            }
            None => return Err(Error::Request(format!("{:?} is not a subgraph", node.name))),
        };
        self.with_text(text)
    }

    /// Its own file, and every file that it or a subgraph names, even one that is missing or cannot be read.
    pub fn files(&self) -> BTreeSet<PathBuf> {
        &named_files(&self.document, &self.place, &self.files) | &self.former_files
    }

    /// Where it was read from.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The same graph, as it must be written in another file. With none, all subgraphs are inline.
    pub fn moved_to(&self, file: Option<&Path>) -> Result<Self, Error> {
        // The file may be a link to another folder, or not exist yet.
        let files = self.files.files();
        let folder = file.map(|file| files.canonical_path(&files.canonical_path(file).with_file_name("")));
        let mut document = self.document.clone();
        let mut destination = folder.as_deref().map_or(Destination::Nowhere, Destination::Folder);
        relocate(&mut document, &self.place, &mut destination, &mut self.files.clone(), 0)?;
        let place = file.map_or(Place::Nowhere, |file| Place::File(file.to_owned()));
        self.beside(document.text(), &place, self.files.emptied())
    }

    /// Its text for someone who has none of its files: subgraphs are inline, and an image's path is only its name.
    pub fn text_to_share(&self) -> Result<String, Error> {
        let mut document = self.document.clone();
        relocate(&mut document, &self.place, &mut Destination::Stranger, &mut self.files.clone(), 0)?;
        Ok(document.text().to_owned())
    }

    /// Other text in the same place. It finds what this graph has read and baked.
    pub fn with_text(&self, text: &str) -> Result<Self, Error> {
        self.beside(text, &self.place, self.files.clone())
    }

    /// The same text with its subgraphs and images read again, unless they are all as they were.
    pub fn reread(&self) -> Result<Option<Self>, Error> {
        let reread = self.beside(self.text(), &self.place, self.files.emptied())?;
        let is_same = reread.files.is_within(&self.files) && reread.checked.problems == self.checked.problems;
        Ok((!is_same).then_some(reread))
    }

    /// From now on it and its clones look for their bakes in a folder, and leave there those that they make.
    #[cfg(feature = "cli")]
    pub fn keep_bakes_in(&self, folder: Arc<crate::bake::BakeFolder>) {
        folder.attach_to(&self.cache);
    }

    /// How many tiles of bakes it and the graphs that it came from have made.
    pub fn tiles_baked(&self) -> u64 {
        self.cache.tiles_made()
    }

    /// Puts it in the space that a render's size or projection asks for, unless its settings name one.
    pub fn imply_space(&mut self, space: Space) {
        if std::mem::replace(&mut self.implied_space, space) != space {
            self.check();
        }
    }

    /// Its problems without waiting: they lack its seams until [`problems`](Self::problems) has measured those.
    pub fn known_problems(&self) -> &[Problem] {
        self.problems.get().unwrap_or(&self.checked.problems)
    }

    pub(crate) fn know_problems(&self, measured: impl FnOnce() -> Vec<Problem>) {
        self.problems.get_or_init(measured);
    }

    /// The space that its settings name, or else the one that is implied.
    pub fn space(&self) -> Space {
        self.checked.space
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn checked(&self) -> &Checked {
        &self.checked
    }

    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Document) -> Result<T, Error>) -> Result<T, Error> {
        let outcome = change(&mut self.document);
        self.check();
        outcome
    }

    pub fn output(&self, name: &str) -> Result<Source, Error> {
        Ok(self.outputs_named(&[name])?[0])
    }

    /// The first Output of each name.
    pub fn outputs_named(&self, names: &[impl AsRef<str>]) -> Result<Vec<Source>, Error> {
        let mut known = HashMap::new();
        for node in self.checked.outputs() {
            known.entry(node.public_name()).or_insert(Source { node: node.index, port: 0 });
        }
        let unknown =
            |name| Error::Request(format!("there is no output `{name}`{}", suggestion(name, self.outputs())));
        names
            .iter()
            .map(|name| known.get(name.as_ref()).copied().ok_or_else(|| unknown(name.as_ref())))
            .collect()
    }

    /// Every Output, or an error if the graph has none.
    pub fn all_outputs(&self) -> Result<Vec<Source>, Error> {
        let outputs: Vec<Source> =
            self.checked.outputs().map(|node| Source { node: node.index, port: 0 }).collect();
        match (outputs.is_empty(), &self.checked.problems[..]) {
            (false, _) => Ok(outputs),
            (true, []) => Err(Error::Request("the graph has no Output node".to_owned())),
            // A misspelt `Output` is likely to be among them.
            (true, problems) => Err(Error::Invalid(problems.to_vec())),
        }
    }

    pub fn type_of(&self, source: Source) -> Type {
        self.checked.signal(source).map_or(Type::Float, |signal| signal.ty)
    }

    /// Equal for equal pictures. A field with a problem counts as its default.
    pub fn key(&self, results: &[Source], raster: Raster) -> Key {
        self.keys().of_results(&self.checked, results, raster)
    }
}
