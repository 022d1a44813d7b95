//! The graph's WGSL, as it is exported.

use std::sync::Arc;

use eframe::egui::{self, RichText, TextStyle};

use super::context::EditorContext;
use super::theme;
use crate::command::Command;
use crate::derived::{Code, Same};

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    let colors = theme::colors(ui);
    let question = Code(Same(Arc::clone(editor.document.graph())), editor.document.name().to_owned());
    let text = match editor.derived.code.any_answer(&question) {
        Some((_, Ok(text))) => text,
        Some((_, Err(reason))) => return drop(ui.colored_label(colors.problem, reason)),
        None => return,
    };
    let lines: Vec<&str> = text.lines().collect();
    let wants_export = ui.horizontal(|ui| {
        if ui.button("Copy the WGSL").clicked() {
            ui.ctx().copy_text(text.clone());
        }
        let export = ui
            .button("Export…")
            .on_hover_text("Also as GLSL, HLSL, a web page or Rust, and for Godot or Unity");
        ui.weak(format!("{} lines", lines.len()));
        export.clicked()
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    egui::ScrollArea::both().auto_shrink(false).show_rows(
        ui,
        ui.text_style_height(&TextStyle::Monospace),
        lines.len(),
        |ui, rows| {
            for line in &lines[rows] {
                let color = match line.split_whitespace().next() {
                    Some("//") => colors.faint,
                    Some("fn" | "struct") => colors.accent,
                    _ => colors.text,
                };
                ui.label(RichText::new(*line).monospace().color(color));
            }
        },
    );
    if wants_export.inner && editor.can_run(Command::ExportShader) {
        editor.run(Command::ExportShader);
    }
}
