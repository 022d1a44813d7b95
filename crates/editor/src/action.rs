//! What widgets ask for.

use std::path::PathBuf;

use graph_eval::authoring::export::ExportSettings;
use graph_eval::authoring::files::{IMAGE_EXTENSIONS, Place};

use crate::command::Command;
use crate::derived::{MESH_EXTENSIONS, ShaderRequest};
use crate::document::{Edit, Slot, Template};
use crate::platform::{Arrival, Wanted};
use crate::storage::Orphan;

#[derive(Clone, Debug)]
pub enum Action {
    Edit(Edit),
    Command(Command),
    /// Goes inside the Subgraph nodes of these names, outermost first.
    Show(Vec<String>),
    /// In a tab of its own.
    Open(Opening),
    /// To the tab at this place.
    Switch(usize),
    /// Asks first, if that would drop changes.
    Leave(Departure),
    /// Drops the changes of the tab that is in front.
    Go(Departure),
    SaveAndGo(Departure),
    AskForPath(FileTask),
    UsePath(FileTask, PathBuf),
    /// An Image node for each file.
    AddImages(Vec<PathBuf>),
    /// Does nothing unless the clipboard has a picture.
    PasteImage,
    /// Saves the settings in the graph, and writes the files from this folder.
    ExportTextures(PathBuf, Box<ExportSettings>),
    ExportShader(ShaderRequest),
    Receive(Arrival),
    /// Settles a change on disk, for the file or for what is in the window.
    Reconcile {
        takes_file: bool,
    },
    Discard(Orphan),
}

#[derive(Clone, Debug)]
pub enum Opening {
    Graph(Place),
    Template(&'static Template),
    Recovered(Orphan),
    /// What follows `#graph=` in an address.
    Link(String),
    /// A file that could not be read, and the text that the artist has made of it.
    Mended(PathBuf, String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Departure {
    CloseTab,
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FileTask {
    Open,
    /// And then leave, if there is a departure.
    SaveAs(Option<Departure>),
    AddImage,
    /// For the `file` of an Image node.
    ChangeImage(Slot),
    LoadMesh,
    /// Saves the selected group.
    SaveGroup,
    ChooseLibrary,
}

impl FileTask {
    pub fn wanted(&self) -> Wanted<'static> {
        match self {
            Self::Open => Wanted::File(&["ron"]),
            Self::SaveAs(_) | Self::SaveGroup => Wanted::NewFile("ron"),
            Self::AddImage | Self::ChangeImage(_) => Wanted::File(IMAGE_EXTENSIONS),
            Self::LoadMesh => Wanted::File(MESH_EXTENSIONS),
            Self::ChooseLibrary => Wanted::Folder,
        }
    }
}
