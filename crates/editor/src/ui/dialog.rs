use std::path::Path;

use eframe::egui::{self, Key, RichText};
use graph_eval::authoring::files::{canonical_path, exists, has_extension};
use graph_eval::authoring::kinds::Descriptor;

use super::context::EditorContext;
use super::export::{ShaderForm, TextureForm};
use super::mend::MendForm;
use super::offer::{Offer, verb_for};
use super::path_box::PathBox;
use super::{reference, shortcuts, theme};
use crate::action::{Action, Departure, FileTask, Opening};
use crate::platform::{IS_WEB, Wanted};
use crate::storage::Orphan;
use crate::view::labels;

/// The room round a dialog's body: for its margins, its title, its remark and its buttons.
const SURROUND: egui::Vec2 = egui::vec2(56.0, 160.0);

pub enum Dialog {
    Path(FileTask, PathBox),
    Unsaved(Departure),
    Recover(Orphan),
    /// The file changed on disk, and there are edits.
    Conflict,
    Failure(String),
    Mend(MendForm),
    Reference(&'static Descriptor),
    Shortcuts,
    Textures(Box<TextureForm>),
    Shader(ShaderForm),
}

impl Dialog {
    pub fn path(task: FileTask, folder: &Path, suggested: &str) -> Self {
        Self::Path(task, PathBox::new(folder, suggested))
    }

    /// Returns the dialog, unless it has closed.
    pub fn show(mut self, context: &egui::Context, editor: &mut EditorContext) -> Option<Self> {
        let (title, way_out) = self.headings(editor.document.name());
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(16).corner_radius(8);
        let (window, id, mut is_cancelled) =
            (context.content_rect().size(), egui::Id::new(("dialog", &title)), false);
        // It hangs from the top, so that nothing moves under the pointer when it grows.
        let drop_by = egui::Vec2::Y * (0.2 * (window.y - 500.0)).max(0.0);
        let area =
            egui::Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, drop_by + egui::Vec2::Y * 10.0);
        let room = window - SURROUND - drop_by;
        let modal = egui::Modal::new(id).area(area).frame(frame).show(context, |ui| {
            ui.set_width(self.width().min(room.x));
            ui.spacing_mut().item_spacing.y = 7.0;
            // A bar that shows only under the pointer would hide that there is more.
            ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
            ui.label(RichText::new(title).size(17.0).strong());
            // Enter presses the first button, unless it is meant for what has the focus.
            let is_entered = ui.memory(|memory| memory.focused().is_none())
                && ui.input(|input| input.key_pressed(Key::Enter));
            let scroller = egui::ScrollArea::vertical()
                .max_height(room.y)
                .min_scrolled_height(room.y)
                .auto_shrink([false, true]);
            let Offer { buttons, withheld, is_accepted, remark } =
                scroller.show(ui, |ui| self.body(ui, editor, is_entered)).inner;
            remark.into_iter().for_each(|remark| drop(ui.label(remark)));
            ui.spacing_mut().button_padding = egui::vec2(14.0, 4.0);
            let row = ui.horizontal(|ui| {
                let mut chosen = None;
                withheld.into_iter().for_each(|verb| drop(ui.add_enabled(false, egui::Button::new(verb))));
                for (index, (label, action)) in buttons.into_iter().enumerate() {
                    if (index == 0 && (is_accepted || is_entered))
                        || ui.add(egui::Button::new(label).selected(index == 0)).clicked()
                    {
                        chosen = Some(action);
                    }
                }
                is_cancelled = ui.button(way_out).clicked();
                chosen
            });
            row.inner
        });
        if let Some(action) = modal.inner {
            editor.actions.push(action);
            return None;
        }
        // A stray click must not drop what was typed into a whole file.
        let stays = !is_cancelled && (matches!(self, Self::Mend(_)) || !modal.should_close());
        if !stays && matches!(self, Self::Conflict) {
            editor.actions.push(Action::Reconcile { takes_file: false });
        }
        stays.then_some(self)
    }

    fn width(&self) -> f32 {
        match self {
            Self::Shortcuts => 1040.0,
            Self::Mend(_) => 900.0,
            Self::Reference(_) | Self::Textures(_) => 580.0,
            _ => 500.0,
        }
    }

    /// Its title, and the label of the button that does nothing.
    fn headings(&self, graph: &str) -> (String, &'static str) {
        match self {
            Self::Path(task, _) => (purpose_of(task).0.to_owned(), "Cancel"),
            Self::Unsaved(_) => (format!("Save the changes to {graph}?"), "Cancel"),
            Self::Recover(orphan) => (format!("Recover the changes to {}?", orphan.snapshot.name), "Later"),
            Self::Conflict => (format!("The file of {graph} has changed"), "Keep mine"),
            Self::Failure(_) => ("That did not work".to_owned(), "Close"),
            Self::Mend(form) => {
                (format!("Mend {}", form.path.file_name().unwrap_or_default().display()), "Cancel")
            }
            Self::Reference(kind) => (labels::of_word(kind.kind), "Close"),
            Self::Shortcuts => ("Shortcuts".to_owned(), "Close"),
            Self::Textures(_) => ("Export textures or a material".to_owned(), "Cancel"),
            Self::Shader(_) => ("Export a shader".to_owned(), "Cancel"),
        }
    }

    fn body(&mut self, ui: &mut egui::Ui, editor: &mut EditorContext, is_entered: bool) -> Offer {
        match self {
            Self::Path(task, path_box) => return ask_for_path(ui, editor, task, path_box),
            Self::Textures(form) => return form.show(ui, editor, is_entered),
            Self::Shader(form) => return form.show(ui, editor),
            Self::Mend(form) => return form.show(ui),
            Self::Unsaved(departure) => {
                return Offer::of(vec![
                    ("Save", Action::SaveAndGo(*departure)),
                    ("Discard", Action::Go(*departure)),
                ]);
            }
            Self::Recover(orphan) => {
                ui.label("The editor stopped before they were saved. Recovering them changes no file until you save.");
                let recover = Action::Open(Opening::Recovered(orphan.clone()));
                return Offer::of(vec![("Recover", recover), ("Discard", Action::Discard(orphan.clone()))]);
            }
            Self::Conflict => {
                ui.label("Another program wrote it, and there are unsaved changes here. After a reload, Undo brings them back.");
                return Offer::of(vec![("Reload", Action::Reconcile { takes_file: true })]);
            }
            Self::Failure(message) => drop(ui.colored_label(theme::colors(ui).problem, message.as_str())),
            Self::Reference(kind) => reference::show(ui, editor, kind),
            Self::Shortcuts => shortcuts::list(ui),
        }
        Offer::default()
    }
}

/// A task's title and its button.
fn purpose_of(task: &FileTask) -> (&'static str, &'static str) {
    match task {
        FileTask::Open => ("Open a graph", "Open"),
        FileTask::SaveAs(_) => ("Save the graph", "Save"),
        FileTask::AddImage => ("Add an image", "Add"),
        FileTask::ChangeImage(_) => ("Choose an image", "Use it"),
        FileTask::LoadMesh => ("Show it on a glTF or OBJ mesh", "Load"),
        FileTask::SaveGroup => ("Save the group to the Library", "Save"),
        FileTask::ChooseLibrary => ("The folder of your groups", "Use it"),
    }
}

fn ask_for_path(
    ui: &mut egui::Ui,
    editor: &mut EditorContext,
    task: &FileTask,
    path_box: &mut PathBox,
) -> Offer {
    let ((_, verb), wanted) = (purpose_of(task), task.wanted());
    let is_accepted = path_box.show(ui, editor.file_dialog, wanted);
    let (mut path, is_new) = (path_box.path(), matches!(wanted, Wanted::NewFile(_)));
    let lacks_a_name =
        if is_new { path.to_string_lossy().ends_with(std::path::is_separator) } else { path.is_dir() };
    if lacks_a_name && !matches!(wanted, Wanted::Folder) {
        return Offer::withholding(verb, RichText::new("Type a file's name, or its whole path.").weak());
    }
    if matches!(wanted, Wanted::File(_)) && !path.exists() {
        return Offer::refusal(ui, verb, "There is no such file.");
    }
    if is_new && !has_extension(&path, "ron") {
        path.add_extension("ron");
    }
    if is_new && let Err(error) = editor.document.check_save_as(&path) {
        return Offer::refusal(ui, verb, &error.to_string());
    }
    if *task == FileTask::SaveGroup
        && editor.document.path().is_some_and(|own| canonical_path(&path) == canonical_path(own))
    {
        return Offer::refusal(ui, verb, "That would replace the graph that the group is in.");
    }
    // A download replaces nothing.
    let is_download = IS_WEB && *task != FileTask::SaveGroup;
    let (verb, remark) = verb_for(ui, usize::from(is_new && !is_download && exists(&path)), verb);
    Offer { buttons: vec![(verb, Action::UsePath(task.clone(), path))], is_accepted, remark, withheld: None }
}
