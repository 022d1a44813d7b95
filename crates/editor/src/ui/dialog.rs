use std::path::Path;

use eframe::egui::{self, Key, RichText};
use graph_eval::authoring::files::{Place, has_extension};

use super::context::EditorContext;
use super::export::{ShaderForm, TextureForm};
use super::offer::{Offer, verb_for};
use super::path_box::PathBox;
use super::{examples, shortcuts, theme};
use crate::action::{Action, Destination, FileTask};
use crate::storage::Orphan;

const WIDTH: f32 = 500.0;

pub enum Dialog {
    Path(FileTask, PathBox),
    Unsaved(Destination),
    Recover(Orphan),
    /// The file changed on disk, and there are edits.
    Conflict,
    Failure(String),
    Examples,
    Shortcuts,
    Textures(Box<TextureForm>),
    Shader(ShaderForm),
}

impl Dialog {
    pub fn path(suggested: &Path, task: FileTask) -> Self {
        Self::Path(task, PathBox::new(suggested))
    }

    /// Returns the dialog, unless it has closed.
    pub fn show(mut self, context: &egui::Context, editor: &mut EditorContext) -> Option<Self> {
        let (title, way_out) = self.headings(editor.document.name());
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(16).corner_radius(8);
        let mut is_cancelled = false;
        let modal = egui::Modal::new(egui::Id::new(("dialog", &title))).frame(frame).show(context, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 7.0;
            ui.label(RichText::new(title).size(17.0).strong());
            // Enter presses the first button, unless it is meant for what has the focus.
            let is_entered = ui.memory(|memory| memory.focused().is_none())
                && ui.input(|input| input.key_pressed(Key::Enter));
            let Offer { buttons, is_accepted } = self.body(ui, editor);
            let is_accepted = is_accepted || is_entered;
            ui.add_space(4.0);
            ui.spacing_mut().button_padding = egui::vec2(14.0, 4.0);
            let row = ui.horizontal(|ui| {
                let mut chosen = None;
                for (index, (label, action)) in buttons.into_iter().enumerate() {
                    if (index == 0 && is_accepted)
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
        let stays = !is_cancelled && !modal.should_close();
        if !stays && matches!(self, Self::Conflict) {
            editor.actions.push(Action::Reconcile { takes_file: false });
        }
        stays.then_some(self)
    }

    /// Its title, and the label of the button that does nothing.
    fn headings(&self, graph: &str) -> (String, &'static str) {
        match self {
            Self::Path(FileTask::Open, _) => ("Open a graph".to_owned(), "Cancel"),
            Self::Path(FileTask::SaveAs(_), _) => ("Save the graph".to_owned(), "Cancel"),
            Self::Unsaved(_) => (format!("Save the changes to {graph}?"), "Cancel"),
            Self::Recover(orphan) => (format!("Recover the changes to {}?", orphan.snapshot.name), "Later"),
            Self::Conflict => (format!("The file of {graph} has changed"), "Keep mine"),
            Self::Failure(_) => ("That did not work".to_owned(), "Close"),
            Self::Examples => ("Open an example".to_owned(), "Cancel"),
            Self::Shortcuts => ("Shortcuts".to_owned(), "Close"),
            Self::Textures(_) => ("Export textures".to_owned(), "Cancel"),
            Self::Shader(_) => ("Export a shader".to_owned(), "Cancel"),
        }
    }

    fn body(&mut self, ui: &mut egui::Ui, editor: &mut EditorContext) -> Offer {
        match self {
            Self::Path(task, path_box) => {
                let is_opening = matches!(task, FileTask::Open);
                let is_accepted = path_box.show(ui, "ron", is_opening);
                let mut path = path_box.path().to_owned();
                if !is_opening && !has_extension(&path, "ron") {
                    path.add_extension("ron");
                }
                if !is_opening && let Err(error) = editor.document.check_save_as(&path) {
                    return Offer::refusal(ui, &error.to_string());
                }
                let verb = if is_opening { "Open" } else { verb_for(ui, usize::from(path.exists()), "Save") };
                Offer { buttons: vec![(verb, Action::UsePath(task.clone(), path))], is_accepted }
            }
            Self::Unsaved(destination) => Offer::of(vec![
                ("Save", Action::SaveAndGo(destination.clone())),
                ("Discard", Action::Go(destination.clone())),
            ]),
            Self::Recover(orphan) => {
                ui.label("The editor stopped before they were saved. Recovering them changes no file until you save.");
                Offer::of(vec![
                    ("Recover", Action::Leave(Destination::Recovered(orphan.clone()))),
                    ("Discard", Action::Discard(orphan.clone())),
                ])
            }
            Self::Conflict => {
                ui.label("Another program wrote it, and there are unsaved changes here. After a reload, Undo brings them back.");
                Offer::of(vec![("Reload", Action::Reconcile { takes_file: true })])
            }
            Self::Failure(message) => {
                egui::ScrollArea::vertical()
                    .max_height(300.0)
                    .show(ui, |ui| ui.colored_label(theme::colors(ui).problem, message.as_str()));
                Offer::default()
            }
            Self::Examples => {
                let open = |example| ("Open", Action::Leave(Destination::Graph(Place::Example(example))));
                Offer {
                    buttons: examples::browser(ui, editor).map(open).into_iter().collect(),
                    is_accepted: true,
                }
            }
            Self::Shortcuts => {
                ui.set_max_width(f32::INFINITY);
                shortcuts::list(ui);
                Offer::default()
            }
            Self::Textures(form) => form.show(ui, editor.document),
            Self::Shader(form) => form.show(ui, editor.document),
        }
    }
}
