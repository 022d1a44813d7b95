use std::path::{Path, PathBuf};

use eframe::egui;
use graph_eval::authoring::files::{check_shader_path, has_extension, shader_target_of};
use graph_eval::shader::Target;

use crate::action::Action;
use crate::derived::ShaderRequest;
use crate::document::OpenGraph;
use crate::platform::Wanted;
use crate::ui::context::EditorContext;
use crate::ui::offer::{Offer, verb_for};
use crate::ui::path_box::PathBox;
use crate::ui::widgets::row;

pub struct ShaderForm {
    path: PathBox,
    target: Target,
    /// The outputs that are left out.
    skipped: Vec<String>,
    is_filtered: bool,
    has_all: bool,
}

impl ShaderForm {
    pub fn new(document: &OpenGraph, folder: &Path) -> Self {
        let target = Target::ALL[0];
        let path = PathBox::new(folder, &format!("{}.{}", document.name(), target.extension()));
        Self { path, target, skipped: Vec::new(), is_filtered: false, has_all: false }
    }

    pub fn show(&mut self, ui: &mut egui::Ui, editor: &mut EditorContext) -> Offer {
        row(ui, "Target", "The language, or the place where it is to run.", |ui| {
            ui.horizontal_wrapped(|ui| {
                for &target in Target::ALL.iter() {
                    if ui.selectable_label(target == self.target, target.name()).clicked() {
                        self.path.set_path(&self.file().with_extension(target.extension()));
                        self.target = target;
                    }
                }
            })
        });
        let outputs = self.pick_outputs(ui, editor.document);
        self.pick_functions(ui);
        let is_accepted = row(ui, "File", "Its name starts the name of every function.", |ui| {
            self.path.show(ui, editor.file_dialog, Wanted::NewFile(self.target.extension()))
        });
        let path = self.file();
        // GLSL and Shadertoy share an extension.
        if !has_extension(&path, self.target.extension()) {
            self.target = shader_target_of(&path).unwrap_or(self.target);
        }
        if let Err(error) = check_shader_path(&path, editor.document.graph(), self.target) {
            return Offer::refusal(ui, "Export", &error.to_string());
        }
        if outputs.is_empty() {
            return Offer::refusal(ui, "Export", "No output is chosen.");
        }
        let (verb, remark) = verb_for(ui, usize::from(path.exists()), "Export");
        let target = Target::ALL.iter().position(|&target| target == self.target).unwrap_or_default();
        let request =
            ShaderRequest { path, target, outputs, is_filtered: self.is_filtered, has_all: self.has_all };
        Offer { buttons: vec![(verb, Action::ExportShader(request))], is_accepted, remark, withheld: None }
    }

    /// Returns those that are ticked.
    fn pick_outputs(&mut self, ui: &mut egui::Ui, document: &OpenGraph) -> Vec<String> {
        let names = Vec::from_iter(document.graph().outputs().map(str::to_owned));
        row(ui, "Outputs", "A shader with fewer is shorter, and may need fewer textures.", |ui| {
            ui.horizontal_wrapped(|ui| {
                for name in &names {
                    let mut is_ticked = !self.skipped.contains(name);
                    if ui.checkbox(&mut is_ticked, name).changed() {
                        self.skipped.retain(|skipped| skipped != name);
                        self.skipped.extend((!is_ticked).then(|| name.clone()));
                    }
                }
            })
        });
        names.into_iter().filter(|name| !self.skipped.contains(name)).collect()
    }

    /// A page is always filtered, and a whole material always shares its work.
    fn pick_functions(&mut self, ui: &mut egui::Ui) {
        if matches!(self.target, Target::Html | Target::Rust) {
            return;
        }
        row(ui, "For a game", "More functions, beside the plain one of each output.", |ui| {
            ui.checkbox(&mut self.is_filtered, "Filtered")
                .on_hover_text("Fades what is finer than a pixel of the screen, so that it does not shimmer in the distance.");
            if self.target.is_library() {
                ui.checkbox(&mut self.has_all, "All at once")
                    .on_hover_text("Gives every output, and does their shared work once.");
            }
        });
    }

    /// What was typed, with the target's extension if it has none at all.
    fn file(&self) -> PathBuf {
        match self.path.path().extension() {
            Some(_) => self.path.path(),
            None => self.path.path().with_extension(self.target.extension()),
        }
    }
}
