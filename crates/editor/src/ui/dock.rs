//! Shows the panels where they are docked.

use eframe::egui::{self, Color32, Stroke, Visuals};
use egui_tiles::{SimplificationOptions, TabState, TileId, Tiles, UiResponse};

use super::context::EditorContext;
use super::{canvas, code, inspector, library, preview, problems, stage, theme, variations};
use crate::storage::{Panel, Panels};

pub fn dock(ui: &mut egui::Ui, editor: &mut EditorContext, panels: &mut Panels) {
    ui.painter().rect_filled(ui.max_rect(), 0, theme::colors(ui).panel);
    panels.tree_mut().ui(&mut Dock { editor, colors: theme::colors(ui) }, ui);
}

struct Dock<'a, 'b> {
    editor: &'a mut EditorContext<'b>,
    colors: &'static theme::Colors,
}

impl egui_tiles::Behavior<Panel> for Dock<'_, '_> {
    fn pane_ui(&mut self, ui: &mut egui::Ui, _: TileId, panel: &mut Panel) -> UiResponse {
        let show = match panel {
            Panel::Canvas => canvas::show,
            Panel::Library => library::show,
            Panel::Preview => preview::show,
            Panel::Stage => stage::show,
            Panel::Variations => variations::show,
            Panel::Shader => code::show,
            Panel::Inspector => inspector::show,
            Panel::Problems => problems::show,
        };
        let margin = if *panel == Panel::Canvas { egui::Vec2::ZERO } else { egui::vec2(8.0, 5.0) };
        ui.set_clip_rect(ui.max_rect());
        ui.scope_builder(egui::UiBuilder::new().max_rect(ui.max_rect().shrink2(margin)), |ui| {
            show(ui, self.editor)
        });
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, panel: &Panel) -> egui::WidgetText {
        match (panel, self.editor.document.graph().known_problems().len()) {
            (Panel::Problems, count @ 1..) => {
                egui::RichText::new(format!("Problems ({count})")).color(self.colors.problem).into()
            }
            _ => panel.title().into(),
        }
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }

    fn min_size(&self) -> f32 {
        120.0
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        2.0
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        self.colors.canvas.lerp_to_gamma(self.colors.panel, 0.35)
    }

    fn tab_outline_stroke(&self, _: &Visuals, _: &Tiles<Panel>, _: TileId, _: &TabState) -> Stroke {
        Stroke::NONE
    }

    fn tab_bar_hline_stroke(&self, _: &Visuals) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(&self, _: &Visuals, _: &Tiles<Panel>, _: TileId, state: &TabState) -> Color32 {
        if state.active { self.colors.strong } else { self.colors.faint }
    }
}
