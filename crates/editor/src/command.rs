//! What a menu item or a shortcut does. Menus, keys and the list of shortcuts all come from here.

use eframe::egui::{self, Key, KeyboardShortcut, Modifiers};

use crate::platform::IS_WEB;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    Start,
    Save,
    SaveAs,
    CopyLink,
    ExportTextures,
    ExportAgain,
    ExportShader,
    CloseTab,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    Dissolve,
    SelectAll,
    Find,
    AddNode,
    AddImage,
    AddFrame,
    AddNote,
    Rename,
    Bypass,
    Pin,
    Group,
    Ungroup,
    Enter,
    Exit,
    SaveToLibrary,
    Tidy,
    Align(Axis, Alignment),
    Distribute(Axis),
    ShowSelection,
    ShowAll,
    Play,
    NextTab,
    PreviousTab,
    Reference,
    Shortcuts,
    Tutorial,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    X,
    Y,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alignment {
    Start,
    Middle,
    End,
}

use Alignment::{End, Middle};
use Axis::{X, Y};
use Command::*;

type Keys = &'static [(Modifiers, Key)];

const ALONE: Modifiers = Modifiers::NONE;
const CONTROL: Modifiers = Modifiers::COMMAND;
const BOTH: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const ALT: Modifiers = Modifiers::ALT;

/// Each menu, with its items in groups.
pub const MENUS: [(&str, &[&[Command]]); 6] = [
    (
        "File",
        &[
            &[New, Open, Start],
            &[Save, SaveAs, CopyLink],
            &[ExportTextures, ExportAgain, ExportShader],
            &[CloseTab, Quit],
        ],
    ),
    ("Edit", &[&[Undo, Redo], &[Cut, Copy, Paste, Duplicate], &[Delete, Dissolve], &[SelectAll, Find]]),
    (
        "Node",
        &[
            &[AddNode, AddImage, AddFrame, AddNote],
            &[Rename, Bypass, Pin],
            &[Group, Ungroup, Enter, Exit, SaveToLibrary],
        ],
    ),
    (
        "Arrange",
        &[
            &[Tidy],
            &[
                Align(X, Alignment::Start),
                Align(X, End),
                Align(Y, Alignment::Start),
                Align(Y, Middle),
                Align(Y, End),
            ],
            &[Distribute(X), Distribute(Y)],
        ],
    ),
    ("View", &[&[ShowSelection, ShowAll, Play, NextTab, PreviousTab]]),
    ("Help", &[&[Reference, Shortcuts, Tutorial]]),
];

/// What a right click on a node offers.
pub const ON_A_NODE: &[&[Command]] = &[
    &[Rename, Bypass, Pin],
    &[Copy, Duplicate, Delete, Dissolve],
    &[AddFrame, Group, Ungroup, Enter, SaveToLibrary],
    &[Reference],
];

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        MENUS.into_iter().flat_map(|(_, groups)| groups.concat()).filter(|command| command.is_offered())
    }

    /// Only a page has an address to link to, and only a window can close itself.
    pub fn is_offered(self) -> bool {
        self != if IS_WEB { Quit } else { CopyLink }
    }

    pub fn label(self) -> &'static str {
        self.describe().0
    }

    /// The first is the one that menus show.
    pub fn shortcuts(self) -> impl Iterator<Item = KeyboardShortcut> {
        let keys = self.keys_in_a_page().filter(|_| IS_WEB).unwrap_or(self.describe().1);
        keys.iter().map(|&(modifiers, key)| KeyboardShortcut::new(modifiers, key))
    }

    /// Its first shortcut, as the system writes it.
    pub fn shortcut_text(self, context: &egui::Context) -> String {
        self.shortcuts().next().map(|keys| context.format_shortcut(&keys)).unwrap_or_default()
    }

    /// Whether its keys count even while text is being typed.
    pub fn interrupts_typing(self) -> bool {
        MENUS[0].1.concat().contains(&self)
    }

    /// Whether it makes sense on the start screen, where there is no graph.
    pub fn needs_no_graph(self) -> bool {
        matches!(self, New | Open | Start | Quit | NextTab | PreviousTab | Reference | Shortcuts | Tutorial)
    }

    /// In place of those that a browser keeps for itself.
    fn keys_in_a_page(self) -> Option<Keys> {
        Some(match self {
            New => &[(ALT, Key::N)],
            CloseTab => &[(ALT, Key::W)],
            ExportAgain => &[(ALT, Key::E)],
            SaveToLibrary => &[(ALT, Key::L)],
            NextTab => &[(ALT, Key::PageDown)],
            PreviousTab => &[(ALT, Key::PageUp)],
            _ => return None,
        })
    }

    fn describe(self) -> (&'static str, Keys) {
        match self {
            New => ("New", &[(CONTROL, Key::N)]),
            Open => ("Open…", &[(CONTROL, Key::O)]),
            Start => ("Templates and examples", &[(BOTH, Key::O)]),
            Save => ("Save", &[(CONTROL, Key::S)]),
            SaveAs => ("Save as…", &[(BOTH, Key::S)]),
            CopyLink => ("Copy link", &[(ALT, Key::C)]),
            ExportTextures => ("Export textures or a material…", &[(CONTROL, Key::E)]),
            ExportAgain => ("Export the textures again", &[(ALONE, Key::F5)]),
            CloseTab => ("Close the tab", &[(CONTROL, Key::W)]),
            ExportShader => ("Export a shader…", &[(BOTH, Key::E)]),
            Quit => ("Quit", &[(CONTROL, Key::Q)]),
            Undo => ("Undo", &[(CONTROL, Key::Z)]),
            Redo => ("Redo", &[(BOTH, Key::Z), (CONTROL, Key::Y)]),
            Cut => ("Cut", &[(CONTROL, Key::X)]),
            Copy => ("Copy", &[(CONTROL, Key::C)]),
            Paste => ("Paste", &[(CONTROL, Key::V)]),
            Duplicate => ("Duplicate", &[(CONTROL, Key::D), (Modifiers::SHIFT, Key::D)]),
            Delete => ("Delete", &[(ALONE, Key::Delete), (ALONE, Key::Backspace)]),
            Dissolve => ("Delete and keep the chain", &[(CONTROL, Key::Delete), (CONTROL, Key::Backspace)]),
            SelectAll => ("Select all", &[(CONTROL, Key::A)]),
            AddNode => ("Add a node…", &[(ALONE, Key::Tab), (ALONE, Key::Space), (Modifiers::SHIFT, Key::A)]),
            Find => ("Find a node…", &[(CONTROL, Key::F)]),
            AddImage => ("Add an image…", &[(CONTROL, Key::I)]),
            AddFrame => ("Put the selection in a frame", &[(CONTROL, Key::J)]),
            AddNote => ("Add a note", &[(ALONE, Key::N)]),
            Rename => ("Rename", &[(ALONE, Key::F2)]),
            Bypass => ("Bypass", &[(ALONE, Key::M)]),
            Pin => ("Pin to the preview", &[(ALONE, Key::P)]),
            Group => ("Group", &[(CONTROL, Key::G)]),
            Ungroup => ("Ungroup", &[(BOTH, Key::G)]),
            Enter => ("Enter the subgraph", &[(ALONE, Key::I)]),
            Exit => ("Leave the subgraph", &[(ALONE, Key::U)]),
            SaveToLibrary => ("Save the group to the Library…", &[(CONTROL, Key::L)]),
            Tidy => ("Tidy up", &[(ALONE, Key::L)]),
            Align(X, Alignment::Start) => ("Align left edges", &[(ALT, Key::ArrowLeft)]),
            Align(X, _) => ("Align right edges", &[(ALT, Key::ArrowRight)]),
            Align(Y, Alignment::Start) => ("Align tops", &[(ALT, Key::ArrowUp)]),
            Align(Y, Middle) => ("Align middles", &[(ALT, Key::M)]),
            Align(Y, End) => ("Align bottoms", &[(ALT, Key::ArrowDown)]),
            Distribute(X) => ("Distribute across", &[(ALT, Key::H)]),
            Distribute(Y) => ("Distribute down", &[(ALT, Key::J)]),
            ShowSelection => ("Show the selection", &[(ALONE, Key::F)]),
            ShowAll => ("Show all nodes", &[(ALONE, Key::Home)]),
            Play => ("Play or pause", &[(ALONE, Key::K)]),
            NextTab => ("Next tab", &[(CONTROL, Key::PageDown), (Modifiers::CTRL, Key::Tab)]),
            PreviousTab => ("Previous tab", &[(CONTROL, Key::PageUp)]),
            Reference => ("Help on the node", &[(ALONE, Key::F1)]),
            Shortcuts => ("Shortcuts", &[(Modifiers::SHIFT, Key::F1)]),
            Tutorial => ("Tutorial", &[]),
        }
    }
}
