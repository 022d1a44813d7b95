use std::path::{Path, PathBuf};

use eframe::egui;
use graph_eval::authoring::files::{check_shader_path, has_extension, shader_target_of};
use graph_eval::shader::Target;

use crate::action::Action;
use crate::document::OpenGraph;
use crate::storage::Wanted;
use crate::ui::context::EditorContext;
use crate::ui::offer::{Offer, verb_for};
use crate::ui::path_box::PathBox;
use crate::ui::widgets::row;

pub struct ShaderForm {
    path: PathBox,
    target: Target,
}

impl ShaderForm {
    pub fn new(document: &OpenGraph, folder: &Path) -> Self {
        let target = Target::ALL[0];
        Self { path: PathBox::new(folder, &format!("{}.{}", document.name(), target.extension())), target }
    }

    pub fn show(&mut self, ui: &mut egui::Ui, editor: &mut EditorContext) -> Offer {
        row(ui, "Target", "The language, or the place where it is to run.", |ui| {
            for &target in Target::ALL.iter() {
                if ui.selectable_label(target == self.target, target.name()).clicked() {
                    self.path.set_path(&self.file().with_extension(target.extension()));
                    self.target = target;
                }
            }
        });
        let is_accepted = row(ui, "File", "Its name starts the name of every function.", |ui| {
            self.path.show(ui, editor.browser, Wanted::NewFile(self.target.extension()))
        });
        let path = self.file();
        // GLSL and Shadertoy share an extension.
        if !has_extension(&path, self.target.extension()) {
            self.target = shader_target_of(&path).unwrap_or(self.target);
        }
        if let Err(error) = check_shader_path(&path, editor.document.graph(), self.target) {
            return Offer::refusal(ui, "Export", &error.to_string());
        }
        let (verb, remark) = verb_for(ui, usize::from(path.exists()), "Export");
        Offer {
            buttons: vec![(verb, Action::ExportShader(path, self.target))],
            is_accepted,
            remark,
            withheld: None,
        }
    }

    /// What was typed, with the target's extension if it has none at all.
    fn file(&self) -> PathBuf {
        match self.path.path().extension() {
            Some(_) => self.path.path(),
            None => self.path.path().with_extension(self.target.extension()),
        }
    }
}
