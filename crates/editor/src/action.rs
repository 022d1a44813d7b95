//! What widgets ask for.

use std::path::PathBuf;

use graph_eval::authoring::files::Place;
use graph_eval::shader::Target;
use graph_eval::texture::Options;

use crate::command::Command;
use crate::document::Edit;
use crate::storage::Orphan;

#[derive(Clone, Debug)]
pub enum Action {
    Edit(Edit),
    Command(Command),
    /// Goes inside the Subgraph nodes of these names, outermost first.
    Show(Vec<String>),
    /// Asks first, if that would drop changes.
    Leave(Destination),
    /// Drops any changes.
    Go(Destination),
    SaveAndGo(Destination),
    UsePath(FileTask, PathBuf),
    /// An Image node for each file.
    AddImages(Vec<PathBuf>),
    /// Does nothing unless the clipboard has a picture.
    PasteImage,
    /// The path may hold `{output}` and the like.
    ExportTextures(PathBuf, Options),
    ExportShader(PathBuf, Target),
    /// Settles a change on disk, for the file or for what is in the window.
    Reconcile {
        takes_file: bool,
    },
    Discard(Orphan),
}

/// What replaces the open graph.
#[derive(Clone, Debug)]
pub enum Destination {
    Graph(Place),
    Recovered(Orphan),
    Quit,
}

#[derive(Clone, Debug)]
pub enum FileTask {
    Open,
    /// And then go on to the destination, if there is one.
    SaveAs(Option<Destination>),
}
