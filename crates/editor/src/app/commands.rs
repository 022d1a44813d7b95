//! What menu items and shortcuts do.

use eframe::egui::{Rect, ViewportCommand, vec2};
use graph_eval::Error;
use graph_eval::authoring::files::Place;
use graph_eval::authoring::values::Note;

use super::App;
use crate::action::{Action, Destination, FileTask};
use crate::command::Command;
use crate::document::{Edit, Join, Names, copy};
use crate::storage::Panel;
use crate::ui::{Dialog, ShaderForm, Status, TextureForm};
use crate::view::Palette;

impl App {
    pub(super) fn run(&mut self, command: Command) -> Result<(), Error> {
        let (selection, mut path) = (self.view.selection.clone(), self.scope.path());
        match command {
            Command::New => self.try_action(Action::Leave(Destination::Graph(Place::Nowhere)))?,
            Command::Quit => self.try_action(Action::Leave(Destination::Quit))?,
            Command::Save => self.save_then(None)?,
            Command::Open => self.ask_for_path(FileTask::Open),
            Command::SaveAs => self.ask_for_path(FileTask::SaveAs(None)),
            Command::Examples => self.dialog = Some(Dialog::Examples),
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            Command::ExportTextures => {
                self.dialog =
                    Some(Dialog::Textures(TextureForm::new(&self.document, &self.folder(), &self.view)))
            }
            Command::ExportShader => {
                self.dialog = Some(Dialog::Shader(ShaderForm::new(&self.document, &self.folder())))
            }
            Command::Undo => self.document.undo()?,
            Command::Redo => self.document.redo()?,
            Command::Copy | Command::Cut => {
                self.context.copy_text(copy(self.scope.graph(), &selection)?);
                self.status =
                    Status::Done("Copied as text, which also pastes into another window.".to_owned());
                self.ask((command == Command::Cut).then_some(Edit::Remove(selection)));
            }
            Command::Paste if self.paste_image()? => {}
            Command::Paste => self.context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Duplicate => self.ask(Some(Edit::Duplicate(selection))),
            Command::Dissolve => self.ask(Some(Edit::Dissolve(selection))),
            Command::Bypass => self.ask(Some(Edit::Bypass(selection))),
            Command::Group => self.ask(Some(Edit::Group(selection))),
            Command::Ungroup => self.ask(selection.last().cloned().map(Edit::Ungroup)),
            Command::Tidy => self.ask(Some(self.view.canvas.tidied(&self.scope, &selection))),
            Command::Delete => {
                let (note, wire) = (
                    self.view.note.take().map(Edit::RemoveNote),
                    self.view.canvas.selected_wire.take().map(Edit::Reset),
                );
                self.ask(Some(Edit::All(
                    [Some(Edit::Remove(selection)), note, wire.filter(|_| self.view.selection.is_empty())]
                        .into_iter()
                        .flatten()
                        .collect(),
                )));
            }
            Command::SelectAll => {
                self.view.select(self.scope.contents().nodes().map(|node| node.name().to_owned()).collect())
            }
            Command::AddNode => {
                self.view.palette = Some(Palette::new(self.view.canvas.target(&self.context), Join::Nothing))
            }
            Command::AddFrame => self.add_note("Frame", self.view.canvas.frame_around(&selection)),
            Command::AddNote => self.add_note("Note", None),
            Command::Rename => self.start_renaming(),
            Command::Pin => self.view.toggle_pin(&self.scope),
            Command::Play => self.view.viewer.is_playing ^= true,
            Command::FrameAll => self.view.canvas.frame_all(),
            Command::Enter => self.show(&[path, selection.last().cloned().into_iter().collect()].concat()),
            Command::Exit => {
                path.pop();
                self.show(&path);
            }
        }
        Ok(())
    }

    fn ask(&mut self, edit: Option<Edit>) {
        edit.into_iter().for_each(|edit| self.carry_out(Action::Edit(edit)));
    }

    fn add_note(&mut self, title: &str, area: Option<Rect>) {
        let canvas = &self.view.canvas;
        let area = area.unwrap_or(Rect::from_min_size(
            canvas.to_scene(canvas.target(&self.context)),
            vec2(220.0, 110.0),
        ));
        let title =
            Names::taking(self.scope.contents().notes().iter().map(|note| note.title.as_str())).claim(title);
        self.view.select_note(&title);
        self.start_renaming();
        self.ask(Some(Edit::SetNote(Note {
            title,
            at: area.min.into(),
            size: area.size().into(),
            text: String::new(),
        })));
    }

    fn start_renaming(&mut self) {
        self.view.is_renaming = true;
        self.preferences.panels.reveal(Panel::Inspector);
    }
}
