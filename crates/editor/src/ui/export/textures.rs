use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{self, RichText};
use graph_eval::Type;
use graph_eval::authoring::export::{ExportSettings, FileFormat};
use graph_eval::authoring::kinds::Role;
use graph_eval::texture::Format;

use super::{material, options};
use crate::action::Action;
use crate::command::Command;
use crate::derived::{Forecast, Same, TextureRequest};
use crate::platform::Wanted;
use crate::ui::context::EditorContext;
use crate::ui::offer::{Offer, verb_for};
use crate::ui::path_box::PathBox;
use crate::ui::widgets::{choice, row};

const PLACEHOLDERS: &str =
    "{graph}, {output}, {seed}, {frame}, {slice}, {face}, {x} and {y} stand for each file's own.";

pub struct TextureForm {
    path: PathBox,
    material_folder: PathBox,
    settings: ExportSettings,
    /// What was wrong with the settings that were saved.
    fault: Option<String>,
    /// Enter was pressed before the files had been counted.
    is_waiting: bool,
}

impl TextureForm {
    pub fn new(folder: PathBuf, settings: ExportSettings, fault: Option<String>) -> Box<Self> {
        let [path, material_folder] =
            [&settings.files, &settings.folder].map(|text| PathBox::new(&folder, text));
        Box::new(Self { path, material_folder, settings, fault, is_waiting: false })
    }

    pub fn show(&mut self, ui: &mut egui::Ui, editor: &mut EditorContext, is_entered: bool) -> Offer {
        self.fault.iter().for_each(|fault| drop(ui.colored_label(ui.visuals().warn_fg_color, fault)));
        material::choose_engine(ui, &mut self.settings.material);
        let is_accepted = match self.settings.material {
            Some(_) => material::show(ui, editor, &mut self.material_folder, &mut self.settings),
            None => self.textures(ui, editor),
        } || is_entered;

        let (graph, name) = (Same(Arc::clone(editor.document.graph())), editor.document.name().to_owned());
        let request = TextureRequest {
            graph,
            name,
            folder: self.path.folder().to_owned(),
            settings: self.settings.clone(),
        };
        let was_waiting = std::mem::take(&mut self.is_waiting);
        match editor.derived.forecast.answer(&request) {
            Some(Ok(Forecast { files, replaced, kept })) => {
                kept.iter()
                    .for_each(|name| drop(ui.label(format!("{name} has been edited, and will be kept."))));
                let (verb, warning) = verb_for(ui, *replaced, "Export");
                let count = format!(
                    "This writes {files} file{}. {} will write them again.",
                    if *files == 1 { "" } else { "s" },
                    Command::ExportAgain.shortcut_text(ui.ctx())
                );
                Offer {
                    buttons: vec![(verb, Action::ExportTextures(request.folder, Box::new(request.settings)))],
                    // Nothing is replaced before the warning has been seen.
                    is_accepted: is_accepted || (was_waiting && *replaced == 0),
                    withheld: None,
                    remark: warning.or(Some(RichText::new(count).weak())),
                }
            }
            Some(Err(reason)) => Offer::refusal(ui, "Export", reason),
            None => {
                self.is_waiting = was_waiting || is_accepted;
                Offer::withholding("Export", RichText::new("Counting the files…").weak())
            }
        }
    }

    /// Returns whether Enter was pressed on the path.
    fn textures(&mut self, ui: &mut egui::Ui, editor: &mut EditorContext) -> bool {
        let is_accepted = row(ui, "Files", PLACEHOLDERS, |ui| ui.vertical(|ui| self.files(ui, editor)).inner);
        row(ui, "Outputs", "Each becomes a texture.", |ui| ui.vertical(|ui| self.outputs(ui, editor)));
        ui.separator();
        options::show(ui, &mut self.settings.options, editor.document.graph());
        is_accepted
    }

    fn files(&mut self, ui: &mut egui::Ui, editor: &mut EditorContext) -> bool {
        let format = |files: &str| Format::of_path(files.as_ref());
        let before = format(&self.settings.files).unwrap_or(Format::Png);
        let is_accepted = self.path.show(ui, editor.file_dialog, Wanted::NewFile(before.extension()));
        // A path from the graph's folder still holds when that folder moves.
        let mut path = self.path.short_path();
        match Format::of_path(&path) {
            Some(typed) if typed != before => self.settings.formats.clear(),
            Some(_) => {}
            None => _ = path.add_extension(before.extension()),
        }
        self.settings.files = options::portable(&path);
        is_accepted
    }

    fn outputs(&mut self, ui: &mut egui::Ui, editor: &EditorContext) {
        ui.spacing_mut().item_spacing.y = 3.0;
        for output in editor.document.contents().nodes_with(Role::Output) {
            ui.horizontal(|ui| self.output(ui, output.public_name(), output.first_port().value_type()));
        }
    }

    fn output(&mut self, ui: &mut egui::Ui, name: &str, ty: Type) {
        let (settings, size) = (&mut self.settings, egui::vec2(150.0, ui.spacing().interact_size.y));
        let mut is_on = !settings.skipped.iter().any(|skipped| skipped == name);
        let tick = ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_size(size);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.checkbox(&mut is_on, name)
        });
        if tick.inner.changed() {
            settings.skipped.retain(|skipped| skipped != name);
            settings.skipped.extend((!is_on).then(|| name.to_owned()));
        }
        if !is_on {
            ui.disable();
        }
        let current = settings.format_of(name, ty);
        let formats = Vec::from_iter(Format::ALL.iter().map(|&format| (format, format.name())));
        let format = choice(ui, &format!("Format of {name}"), &formats, current.format, 90.0);
        let mut depths = vec![(8, "8 bits a channel"), (16, "16 bits a channel"), (32, "32-bit floats")];
        depths.retain(|(depth, _)| current.format.depths().contains(depth));
        let depth = choice(ui, &format!("Bits of {name}"), &depths, current.depth, 140.0);
        if let Some(chosen) = format
            .map(|format| FileFormat::usual(format, ty))
            .or(depth.map(|depth| FileFormat { depth, ..current }))
        {
            settings.formats.retain(|(output, _)| output != name);
            if settings.format_of(name, ty) != chosen {
                settings.formats.push((name.to_owned(), chosen));
            }
        }
    }
}
