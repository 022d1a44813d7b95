use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::check::{Checked, Source};
use crate::error::{locate, suggestion};
use crate::format::Document;
use crate::ir::Overrun;
use crate::lower::{Lowered, Numbers, lower, refusal};
use crate::place::{Place, settled};
use crate::seams::Verdict;
use crate::space::{Raster, Space};
use crate::subgraph::{Loader, Reference, Texts, relocate};
use crate::{Error, Problem, Program, Type, cpu, examples, nodes};

/// A graph of nodes, with the text that it was read from.
///
/// A graph with [`problems`](Self::problems) still loads, and outputs that do not depend on them still compile.
#[derive(Clone, Debug)]
pub struct Graph {
    document: Document,
    checked: Checked,
    place: Place,
    subgraphs: Texts,
    /// The files that it named before [`set`](Self::set) changed a Subgraph node. Its own file still names them.
    pub(crate) former_files: BTreeSet<PathBuf>,
    /// The space that it has unless its settings name one.
    implied_space: Space,
    /// Those of `checked` and its seams, once they have been measured.
    problems: OnceLock<Vec<Problem>>,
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

    /// Compiles an output for the CPU, at the graph's own size.
    pub fn compile(&self, output: &str) -> Result<Program, Error> {
        self.compile_for_size(output, self.size())
    }

    /// Compiles an output as if the graph had another size. That sets its pixel, and where a tiling graph repeats.
    pub fn compile_for_size(&self, output: &str, size: [u32; 2]) -> Result<Program, Error> {
        self.compile_source(self.output(output)?, size)
    }

    fn assemble(text: &str, place: Place, subgraphs: Texts) -> Result<Self, Error> {
        let (document, checked) = (Document::parse(text)?, Checked::default());
        let mut graph = Self {
            document,
            checked,
            place,
            subgraphs,
            former_files: BTreeSet::new(),
            implied_space: Space::Flat,
            problems: OnceLock::new(),
        };
        graph.check();
        Ok(graph)
    }

    fn check(&mut self) {
        self.problems = OnceLock::new();
        let space = self.document.settings().space.unwrap_or(self.implied_space);
        self.checked =
            Checked::new(&self.document, &mut Loader::new(&self.place, &mut self.subgraphs), space);
    }

    pub(crate) fn lower(
        &self,
        targets: &[Source],
        raster: Raster,
        numbers: Numbers,
    ) -> Result<Lowered, Error> {
        raster.check()?;
        let lowered = lower(&self.document, &self.checked, targets, raster, numbers)?;
        // No tape is made of an export, and it has the same limits.
        for (entry, &target) in targets.iter().enumerate().filter(|_| numbers == Numbers::Exported) {
            cpu::check_limits(&lowered.module, entry, self.checked.space_of(target).dimensions())
                .map_err(|overrun| self.refusal(target.node, overrun))?;
        }
        Ok(lowered)
    }

    pub(crate) fn refusal(&self, target: usize, overrun: Overrun) -> Error {
        refusal(&self.document, &self.checked, target, overrun)
    }

    fn program(&self, source: Source, raster: Raster, optimise: bool) -> Result<Program, Error> {
        let lowered =
            self.lower(&[source], raster, if optimise { Numbers::Folded } else { Numbers::Uploaded })?;
        Program::new(&lowered, self.type_of(source), raster.size, self.checked.space_of(source), optimise)
            .map_err(|overrun| self.refusal(source.node, overrun))
    }
}

#[doc(hidden)]
impl Graph {
    pub fn open(place: Place) -> Result<Self, Error> {
        Self::parse_at(&place.read()?, place)
    }

    pub fn parse_at(text: &str, place: Place) -> Result<Self, Error> {
        Self::assemble(text, place.settled(), Texts::new())
    }

    /// The graph that a Subgraph node stands for, as it is written.
    pub fn subgraph(&self, node: usize) -> Result<Self, Error> {
        let node = &self.document.nodes()[node];
        let text = match Reference::of(node) {
            Some(Reference::Inline(text, _)) => text,
            Some(Reference::Default) => nodes::PASS_THROUGH,
            Some(Reference::File(file, _)) => {
                let place = self.place.beside(file).map_err(Error::Request)?;
                let unread = || Error::Request(format!("cannot read {file:?}"));
                let (place, text) = self.subgraphs.get(&place).ok_or_else(unread)?;
                return Self::assemble(text, place.clone(), self.subgraphs.clone());
            }
            None => return Err(Error::Request(format!("{:?} is not a subgraph", node.name))),
        };
        Self::assemble(text, self.place.clone(), self.subgraphs.clone())
    }

    /// The files that its subgraphs were read from, each with the text that it had.
    pub fn subgraph_files(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.subgraphs.values().filter_map(|(place, text)| match place {
            Place::File(path) => Some((path.as_path(), &**text)),
            _ => None,
        })
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The same graph, as it must be written in another file. With none, all subgraphs are inline.
    pub fn moved_to(&self, file: Option<&Path>) -> Result<Self, Error> {
        // The file may be a link to another folder, or not exist yet.
        let folder = file.map(|file| settled(&settled(file).with_file_name("")));
        let mut document = self.document.clone();
        relocate(&mut document, &self.place, folder.as_deref(), 0)?;
        Self::parse_at(document.text(), file.map_or(Place::Nowhere, |file| Place::File(file.to_owned())))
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

    /// Its problems, with only these outputs measured for seams.
    pub fn problems_with_seams_of(&self, outputs: &[Source]) -> Vec<Problem> {
        let measure = |&output: &Source| Some((output, self.verdicts(output, self.size().into()).ok()?));
        self.problems_given(outputs.iter().filter_map(measure))
    }

    /// Its problems, with the seams among these [`verdicts`](Self::verdicts) on its outputs.
    pub fn problems_given(&self, verdicts: impl Iterator<Item = (Source, [Verdict; 2])>) -> Vec<Problem> {
        let mut problems = self.checked.problems.clone();
        problems.extend(verdicts.flat_map(|(output, verdicts)| self.seam_problems(output, verdicts)));
        locate(&mut problems, self.text());
        problems
    }

    pub fn space(&self) -> Space {
        self.checked.space
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn checked(&self) -> &Checked {
        &self.checked
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Document) -> Result<(), Error>) -> Result<(), Error> {
        let outcome = change(&mut self.document);
        self.check();
        outcome
    }

    pub fn output(&self, name: &str) -> Result<Source, Error> {
        let node = self.checked.outputs().find(|node| node.public_name() == name);
        let unknown =
            || Error::Request(format!("there is no output `{name}`{}", suggestion(name, self.outputs())));
        node.map(|node| Source { node: node.index, port: 0 }).ok_or_else(unknown)
    }

    /// At least one.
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

    /// Compiles any output of any node.
    pub fn compile_source(&self, source: Source, raster: impl Into<Raster>) -> Result<Program, Error> {
        self.program(source, raster.into(), true)
    }

    /// The reference that optimisations are tested against.
    pub fn compile_unoptimised(&self, source: Source, size: [u32; 2]) -> Result<Program, Error> {
        self.program(source, size.into(), false)
    }
}
