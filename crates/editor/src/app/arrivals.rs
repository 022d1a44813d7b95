//! What a web page is handed: links, and files that come as bytes. Each file gets a path, and is then like any other.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use graph_eval::authoring::files::{
    Place, canonical_path, exists, has_extension, is_image, read_bytes, write_bytes,
};
use graph_eval::{Error, Graph};

use super::App;
use crate::action::{Action, FileTask, Opening};
use crate::derived::{Answerer, Unpacking, is_archive, is_mesh};
use crate::document::Edit;
use crate::platform::{self, Arrival, NamedFile};
use crate::ui::Status;

impl App {
    pub(super) fn receive(&mut self, arrival: Arrival) -> Result<(), Error> {
        match arrival {
            Arrival::Example(name) => self.open(Opening::Graph(Graph::example(&name)?.place().clone())),
            Arrival::Link(link) => self.open(Opening::Link(link)),
            Arrival::Text(text) => {
                let canvas = &self.tab.view.canvas;
                self.edit(Edit::Paste {
                    text,
                    at: canvas.to_scene(canvas.target(&self.background.context)).into(),
                })
            }
            Arrival::Dropped(files) | Arrival::Picked(files) if files.iter().any(is_archive) => {
                self.unpacking.push_mut(Answerer::new(&self.background)).ask(Unpacking(files));
                self.status = Status::Done("Unpacking…".to_owned());
                Ok(())
            }
            Arrival::Picked(files) => match (self.picking.take(), files.first()) {
                (Some(task @ FileTask::ChangeImage(_)), Some(file)) => {
                    let path = self.put_beside_graph(file)?;
                    // The node may name that very file already.
                    self.tab.document.reload_files()?;
                    self.use_path(task, &path)
                }
                _ => self.receive_files(files),
            },
            Arrival::Dropped(files) => self.receive_files(files),
            Arrival::Failure(reason) => Err(Error::Request(reason)),
        }
    }

    /// What has come since the last frame.
    pub(super) fn arrivals(&mut self) -> Vec<Arrival> {
        let mut arrivals = platform::arrivals();
        self.unpacking.retain_mut(|unpacking| {
            let Some((_, unpacked)) = unpacking.latest() else { return true };
            self.status = Status::None;
            arrivals.push(unpacked.map_or_else(Arrival::Failure, |mut files| {
                // An archive can hold itself.
                files.retain(|file| !is_archive(file));
                Arrival::Dropped(files)
            }));
            false
        });
        arrivals
    }

    /// Beside a graph or a mesh, other files are those that it needs.
    fn receive_files(&mut self, mut files: Vec<NamedFile>) -> Result<(), Error> {
        let has = |files: &[NamedFile], is_kind: fn(&Path) -> bool| {
            files.iter().any(|file| is_kind(file.name.as_ref()))
        };
        if !has_whole_graph(self.tab.document.graph(), &files) {
            self.supply_missing(&mut files)?;
        }
        if has(&files, is_graph) {
            return self.open_graphs(files);
        }
        if has(&files, is_mesh) {
            let mesh = put_in_new_folder(&files)?.into_iter().find(|path| is_mesh(path)).unwrap_or_default();
            return self.use_path(FileTask::LoadMesh, &mesh);
        }
        let (images, others): (Vec<_>, Vec<_>) = files.iter().partition(|file| is_image(file.name.as_ref()));
        if !images.is_empty() {
            let paths =
                images.into_iter().map(|file| self.put_beside_graph(file)).collect::<Result<Vec<_>, _>>()?;
            self.add_images(&paths)?;
        }
        match others.first() {
            Some(file) => Err(Error::Request(format!("{} is not a graph, an image or a mesh.", file.name))),
            None => Ok(()),
        }
    }

    /// Opens each graph that is no other's subgraph.
    fn open_graphs(&mut self, files: Vec<NamedFile>) -> Result<(), Error> {
        let mut graphs = put_in_new_folder(&files)?;
        graphs.retain(|path| is_graph(path));
        let mut subgraphs = Vec::new();
        for path in &graphs {
            let Ok(graph) = Graph::load(path) else { continue };
            let named = supplied(graph, &files)?.0.files();
            subgraphs.extend(named.iter().filter(|&file| file != path).filter_map(|file| lower_name(file)));
        }
        let is_subgraph = |path: &PathBuf| lower_name(path).is_some_and(|name| subgraphs.contains(&name));
        if !graphs.iter().all(is_subgraph) {
            graphs.retain(|path| !is_subgraph(path));
        }
        graphs.into_iter().for_each(|path| self.carry_out(Action::Open(Opening::Graph(Place::File(path)))));
        Ok(())
    }

    /// Takes those of the files that the graph in front names and lacks.
    fn supply_missing(&mut self, files: &mut Vec<NamedFile>) -> Result<(), Error> {
        let missing = missing_files(self.tab.document.graph());
        if let Some(file) = files.iter().find(|file| namesakes(&missing, file).count() > 1) {
            let remedy = "Pick each in the inspector, or open a zip that has the graph and its folders";
            return Err(Error::Request(format!(
                "The graph names several files called {}. {remedy}.",
                file.name
            )));
        }
        let (_, used) = supplied(Graph::clone(self.tab.document.graph()), files)?;
        if !used.is_empty() {
            files.retain(|file| !used.contains(&file.name));
            self.tab.document.reload_files()?;
            self.status = Status::Done(format!("The graph now has {}", used.join(", ")));
        }
        Ok(())
    }

    /// Under its own name, unless a different file has that.
    fn put_beside_graph(&mut self, file: &NamedFile) -> Result<PathBuf, Error> {
        if self.tab.document.path().is_none() {
            self.tab
                .document
                .move_to(&platform::working_folder().join(format!("{}.ron", self.tab.document.name())))?;
            self.follow_document();
        }
        let own = self.folder().join(Path::new(&file.name).file_name().unwrap_or_default());
        let [stem, extension] =
            [own.file_stem(), own.extension()].map(|part| part.unwrap_or_default().display());
        let numbered = (2..u32::MAX).map(|number| own.with_file_name(format!("{stem} {number}.{extension}")));
        let is_free = |path: &PathBuf| {
            !exists(path) || read_bytes(path, file.bytes.len()).is_ok_and(|bytes| bytes == file.bytes)
        };
        let path = [own.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        write_bytes(&path, &file.bytes).map(|()| path)
    }
}

fn is_graph(path: &Path) -> bool {
    has_extension(path, "ron")
}

fn lower_name(path: &Path) -> Option<String> {
    Some(path.file_name()?.to_string_lossy().to_lowercase())
}

/// Whether a graph among the files is one to open, and not a subgraph that `front` lacks.
fn has_whole_graph(front: &Graph, files: &[NamedFile]) -> bool {
    let lacking = Vec::from_iter(missing_files(front).iter().map(|file| lower_name(file)));
    files
        .iter()
        .map(|file| Path::new(&file.name))
        .any(|name| is_graph(name) && !lacking.contains(&lower_name(name)))
}

fn missing_files(graph: &Graph) -> BTreeSet<PathBuf> {
    let files = graph.files().into_iter().map(|file| canonical_path(&file));
    files.filter(|file| !exists(file) && *graph.place() != Place::File(file.clone())).collect()
}

fn namesakes<'a>(paths: &'a BTreeSet<PathBuf>, file: &NamedFile) -> impl Iterator<Item = &'a PathBuf> {
    paths.iter().filter(|path| lower_name(path) == lower_name(file.name.as_ref()))
}

/// Puts each file at the one place where a graph looks in vain for its name, since a browser tells no folders.
/// Also gives the names of those.
fn supplied(mut graph: Graph, files: &[NamedFile]) -> Result<(Graph, Vec<String>), Error> {
    let mut used = Vec::new();
    loop {
        let (count, missing) = (used.len(), missing_files(&graph));
        for file in files {
            if let [path] = Vec::from_iter(namesakes(&missing, file))[..] {
                write_bytes(path, &file.bytes)?;
                used.push(file.name.clone());
            }
        }
        // A subgraph may name more.
        match (used.len() > count).then(|| graph.reread()).transpose()?.flatten() {
            Some(reread) => graph = reread,
            None => return Ok((graph, used)),
        }
    }
}

fn put_in_new_folder(files: &[NamedFile]) -> Result<Vec<PathBuf>, Error> {
    let folder = platform::working_folder();
    let put = |file: &NamedFile| {
        let path = folder.join(&file.name);
        write_bytes(&path, &file.bytes).map(|()| path)
    };
    files.iter().map(put).collect()
}
