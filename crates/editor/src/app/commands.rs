//! What menu items and shortcuts do.

use eframe::egui::{Rect, vec2};
use graph_eval::Error;
use graph_eval::authoring::files::{Place, is_image};
use graph_eval::authoring::values::Note;

use super::App;
use crate::action::{Action, Departure, FileTask, Opening};
use crate::command::Command;
use crate::document::{Edit, Names, copy};
use crate::platform;
use crate::storage::Panel;
use crate::ui::{Dialog, ShaderForm, Status};

impl App {
    pub(super) fn run(&mut self, command: Command) -> Result<(), Error> {
        let (selection, mut path) = (self.tab.view.selection.clone(), self.tab.scope.path());
        match command {
            Command::New => self.open(Opening::Graph(Place::Nowhere))?,
            Command::Start => self.is_on_start = true,
            Command::CloseTab => self.leave(Departure::CloseTab)?,
            Command::Quit => self.leave(Departure::Quit)?,
            Command::NextTab => self.switch_by(1),
            Command::PreviousTab => self.switch_by(-1),
            Command::Save => self.save_then(None)?,
            Command::Open => self.ask_for_path(FileTask::Open),
            Command::SaveAs => self.ask_for_path(FileTask::SaveAs(None)),
            Command::CopyLink => self.copy_link()?,
            Command::AddImage => self.ask_for_path(FileTask::AddImage),
            Command::SaveToLibrary => self.ask_for_path(FileTask::SaveGroup),
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            Command::Reference => {
                let node = self.tab.view.selected(&self.tab.scope).filter(|_| !self.is_on_start);
                self.dialog = Some(
                    node.and_then(|node| node.descriptor()).map_or(Dialog::Shortcuts, Dialog::Reference),
                );
            }
            Command::Tutorial => {
                self.tutorial = Some(0);
                self.open(Opening::Graph(Place::Nowhere))?;
            }
            Command::ExportTextures => self.ask_for_export(),
            Command::ExportAgain => self.export_again(),
            Command::ExportShader => {
                self.dialog = Some(Dialog::Shader(ShaderForm::new(&self.tab.document, &self.folder())))
            }
            Command::Undo => self.tab.document.undo()?,
            Command::Redo => self.tab.document.redo()?,
            Command::Copy | Command::Cut => {
                self.background.context.copy_text(copy(self.tab.scope.graph(), &selection)?);
                self.status =
                    Status::Done("Copied as text, which also pastes into another window.".to_owned());
                self.ask((command == Command::Cut).then_some(Edit::Remove(selection)));
            }
            Command::Paste if self.paste_image()? => {}
            Command::Paste => platform::request_paste(&self.background.context),
            Command::Duplicate => self.ask(Some(Edit::Duplicate(selection))),
            Command::Dissolve => self.ask(Some(Edit::Dissolve(selection))),
            Command::Bypass => self.ask(Some(Edit::Bypass(selection))),
            Command::Group => self.ask(Some(Edit::Group(selection))),
            Command::Ungroup => self.ask(selection.last().cloned().map(Edit::Ungroup)),
            Command::Tidy => {
                self.ask(Some(self.tab.view.canvas.tidied(self.tab.scope.contents().notes(), &selection)));
                if selection.len() < 2 {
                    self.tab.view.canvas.frame_all();
                }
            }
            Command::Align(axis, alignment) => {
                self.ask(Some(self.tab.view.canvas.aligned(&selection, axis, alignment)))
            }
            Command::Distribute(axis) => self.ask(Some(self.tab.view.canvas.distributed(&selection, axis))),
            Command::Delete => {
                let (note, wire) = (
                    self.tab.view.note.take().map(Edit::RemoveNote),
                    self.tab.view.canvas.selected_wire.take().map(Edit::Reset),
                );
                self.ask(Some(Edit::All(
                    [
                        Some(Edit::Remove(selection)),
                        note,
                        wire.filter(|_| self.tab.view.selection.is_empty()),
                    ]
                    .into_iter()
                    .flatten()
                    .collect(),
                )));
            }
            Command::SelectAll => self
                .tab
                .view
                .select(self.tab.scope.contents().nodes().map(|node| node.name().to_owned()).collect()),
            Command::AddNode | Command::Find => self.tab.view.open_palette(
                &self.background.context,
                &self.tab.scope,
                command == Command::Find,
            ),
            Command::AddFrame => self.add_note("Frame", self.tab.view.canvas.frame_around(&selection)),
            Command::AddNote => self.add_note("Note", None),
            Command::Rename => self.start_renaming(),
            Command::Pin => self.tab.view.toggle_pin(&self.tab.scope),
            Command::Play => self.tab.view.viewer.is_playing ^= true,
            Command::ShowAll => self.tab.view.canvas.frame_all(),
            Command::ShowSelection => self.tab.view.canvas.zoom_to(&selection),
            Command::Enter => {
                self.tab.show(&[path, selection.last().cloned().into_iter().collect()].concat())
            }
            Command::Exit => {
                path.pop();
                self.tab.show(&path);
            }
        }
        Ok(())
    }

    fn copy_link(&mut self) -> Result<(), Error> {
        platform::copy_link(&self.tab.document.to_link()?);
        let has_images = self.tab.document.graph().files().iter().any(|file| is_image(file));
        let remark = if has_images {
            "It names the graph's images, so send their files too."
        } else {
            "It holds the whole graph."
        };
        self.status = Status::Done(format!("Copied the link. {remark}"));
        Ok(())
    }

    fn ask(&mut self, edit: Option<Edit>) {
        edit.into_iter().for_each(|edit| self.carry_out(Action::Edit(edit)));
    }

    fn add_note(&mut self, title: &str, area: Option<Rect>) {
        let canvas = &self.tab.view.canvas;
        let area = area.unwrap_or(Rect::from_min_size(
            canvas.to_scene(canvas.target(&self.background.context)),
            vec2(220.0, 110.0),
        ));
        let title = Names::taking(self.tab.scope.contents().notes().iter().map(|note| note.title.as_str()))
            .claim(title);
        self.tab.view.select_note(&title);
        self.start_renaming();
        self.ask(Some(Edit::SetNotes(vec![Note {
            title,
            at: area.min.into(),
            size: area.size().into(),
            ..Note::default()
        }])));
    }

    fn start_renaming(&mut self) {
        self.tab.view.is_renaming = true;
        self.preferences.panels.reveal(Panel::Inspector);
    }
}
