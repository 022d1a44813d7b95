//! Opening graphs in tabs, going from one to another, and closing them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::ViewportCommand;
use graph_eval::Error;
use graph_eval::authoring::Scope;
use graph_eval::authoring::files::{Place, canonical_path, exists};

use super::App;
use crate::action::{Departure, Opening};
use crate::derived::Background;
use crate::document::OpenGraph;
use crate::platform::{self, IS_WEB};
use crate::storage::{Orphan, Recovery, Snapshot};
use crate::ui::{Dialog, MendForm, Status};
use crate::view::View;

/// One open graph, and how it is being looked at.
pub struct Tab {
    pub document: OpenGraph,
    /// The graph on the canvas.
    pub scope: Arc<Scope>,
    pub view: View,
    pub(super) recovery: Option<Recovery>,
    /// The folder and the pattern of the last export that the artist saw the dialog for.
    pub(super) agreed_export: Option<(PathBuf, String)>,
}

impl Tab {
    pub(super) fn new(document: OpenGraph, background: &Background, home: Option<&Path>) -> Self {
        let (scope, recovery) =
            (Scope::root(document.graph()), home.map(|home| Recovery::new(background, home)));
        Self { document, scope, view: View::default(), recovery, agreed_export: None }
    }

    /// Goes as far along a path of Subgraph nodes as the document allows.
    pub(super) fn show(&mut self, path: &[String]) {
        let (before, root) = (self.scope.path(), Scope::root(self.document.graph()));
        let entered = path.iter().try_fold(root, |scope, name| scope.enter(name).ok_or(scope));
        self.scope = entered.unwrap_or_else(|reached| reached);
        let after = self.scope.path();
        if after != before {
            self.view.canvas.change_depth(before.len(), after.len());
            self.view.select(before.get(after.len()).cloned().into_iter().collect());
        }
        self.view.selection.retain(|name| self.scope.contents().find(name).is_some());
    }
}

impl App {
    /// From left to right.
    pub fn tabs(&self) -> impl Iterator<Item = &Tab> {
        let (before, after) = self.others.split_at(self.place);
        before.iter().chain([&self.tab]).chain(after)
    }

    pub(super) fn open(&mut self, opening: Opening) -> Result<(), Error> {
        let document = match &opening {
            Opening::Graph(Place::File(path)) => return self.open_file(path),
            Opening::Graph(place) => OpenGraph::open(place.clone())?,
            Opening::Template(template) => OpenGraph::from_template(template)?,
            Opening::Mended(path, text) => OpenGraph::mended(path, text)?,
            Opening::Link(link) => OpenGraph::from_link(link, &platform::working_folder())?,
            Opening::Recovered(orphan) => {
                self.reopen(orphan.clone(), !IS_WEB)?;
                if orphan.snapshot.is_saved {
                    _ = self.list_copies()
                } else {
                    self.offer_recovery()
                }
                return Ok(());
            }
        };
        self.add_in_place(document);
        Ok(())
    }

    /// A page can claim only the copies that it had before a reload. Another page may have taken any other meanwhile.
    pub(super) fn reopen(&mut self, orphan: Orphan, can_claim: bool) -> Result<(), Error> {
        let Snapshot { name, path, text, is_saved, .. } = &orphan.snapshot;
        let mut document = OpenGraph::recovered(text, name, path.clone())?;
        if *is_saved && !path.as_deref().is_some_and(exists) {
            document.count_as_saved();
        }
        self.add_in_place(document);
        match &mut self.tab.recovery {
            Some(recovery) if can_claim => recovery.take_over(orphan, &self.tab.document),
            Some(recovery) => {
                recovery.follow(&self.tab.document);
                orphan.remove();
            }
            None => {}
        }
        Ok(())
    }

    /// It takes the place of its own file, if that was opened meanwhile and is untouched.
    fn add_in_place(&mut self, document: OpenGraph) {
        let same_file = document.path().and_then(|path| self.place_of(path));
        same_file.into_iter().for_each(|place| self.switch_to(place));
        self.add_tab(document, same_file.is_some() && !self.tab.document.has_changes());
    }

    fn open_file(&mut self, path: &Path) -> Result<(), Error> {
        if let Some(place) = self.place_of(path) {
            self.switch_to(place);
            return Ok(());
        }
        let file = Place::File(path.to_owned());
        match OpenGraph::open(file.clone()) {
            Ok(document) => self.add_tab(document, false),
            Err(error @ (Error::Invalid(_) | Error::Request(_))) => {
                let form = file.read().ok().and_then(|text| MendForm::new(path.to_owned(), &text));
                self.dialog =
                    Some(Dialog::Mend(form.ok_or_else(|| {
                        Error::Request(format!("cannot open {}\n{error}", path.display()))
                    })?));
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn place_of(&self, file: &Path) -> Option<usize> {
        let file = canonical_path(file);
        self.tabs().position(|tab| tab.document.path().is_some_and(|path| canonical_path(path) == file))
    }

    /// A graph that was never touched gives way to it too.
    fn add_tab(&mut self, document: OpenGraph, replaces: bool) {
        document.path().inspect(|path| self.preferences.remember(path));
        self.store();
        let before =
            std::mem::replace(&mut self.tab, Tab::new(document, &self.background, self.home.as_deref()));
        if !replaces && !before.document.is_blank() {
            self.others.insert(self.place, before);
            self.place = self.others.len();
        }
        self.bring_to_front();
    }

    pub(super) fn switch_to(&mut self, place: usize) {
        if place != self.place && place <= self.others.len() {
            self.store();
            let wanted = self.others.remove(place - usize::from(place > self.place));
            let before = std::mem::replace(&mut self.tab, wanted);
            self.others.insert(self.place - usize::from(self.place > place), before);
            self.place = place;
            self.bring_to_front();
        }
        self.is_on_start = false;
    }

    /// Round from the last to the first.
    pub(super) fn switch_by(&mut self, steps: isize) {
        self.switch_to((self.place as isize + steps).rem_euclid(self.others.len() as isize + 1) as usize);
    }

    fn bring_to_front(&mut self) {
        (self.is_on_start, self.status) = (false, Status::None);
        self.derived.pictures.clear();
        self.derived.stage.screen = None;
        self.watch.follow(&self.tab.document);
        self.watch.look_again();
    }

    /// Asks about the first changes that this would drop.
    pub(super) fn leave(&mut self, departure: Departure) -> Result<(), Error> {
        if departure == Departure::Quit && self.derived.export.is_some() {
            return Err(Error::Request(
                "An export is still running. Wait for it, or cancel it in the status bar.".to_owned(),
            ));
        }
        let is_at_stake = |(place, tab): (usize, &Tab)| {
            tab.document.has_changes() && (departure == Departure::Quit || place == self.place)
        };
        let at_stake = self.tabs().enumerate().position(is_at_stake);
        match (at_stake, departure) {
            (Some(place), _) => {
                self.switch_to(place);
                self.dialog = Some(Dialog::Unsaved(departure));
            }
            (None, Departure::CloseTab) => self.close_tab(),
            (None, Departure::Quit) => {
                self.store();
                self.may_close = true;
                self.background.context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
        Ok(())
    }

    pub(super) fn go(&mut self, departure: Departure) -> Result<(), Error> {
        self.close_tab();
        if departure == Departure::Quit { self.leave(departure) } else { Ok(()) }
    }

    fn close_tab(&mut self) {
        let document = &self.tab.document;
        match IS_WEB && !document.has_changes() && document.path().is_some() {
            true => self.store(),
            false => self.tab.recovery.iter_mut().for_each(Recovery::forget),
        }
        let is_last = self.others.is_empty();
        self.place = self.place.min(self.others.len().saturating_sub(1));
        self.tab = match is_last {
            true => Tab::new(OpenGraph::empty(), &self.background, self.home.as_deref()),
            false => self.others.remove(self.place),
        };
        self.bring_to_front();
        self.is_on_start = is_last;
        if IS_WEB {
            self.list_copies();
        }
    }
}
