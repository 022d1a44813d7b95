//! The dockable panels.

use eframe::egui::{self, Color32, Stroke, Visuals};
use egui_tiles::{
    Container, Linear, LinearDir, SimplificationOptions, TabState, Tile, TileId, Tiles, Tree, UiResponse,
};
use serde::{Deserialize, Serialize};

use super::{Desk, canvas, code, inspector, library, preview, problems, theme, variations};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Panel {
    Canvas,
    Library,
    Preview,
    Variations,
    Shader,
    Inspector,
    Problems,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Panels(Tree<Panel>);

impl Panel {
    pub const ALL: [Self; 7] = [
        Self::Canvas,
        Self::Library,
        Self::Preview,
        Self::Variations,
        Self::Shader,
        Self::Inspector,
        Self::Problems,
    ];
}

impl Default for Panels {
    fn default() -> Self {
        let mut tiles = Tiles::default();
        let groups: [&[Panel]; 4] = [
            &[Panel::Library],
            &[Panel::Canvas],
            &[Panel::Preview, Panel::Variations, Panel::Shader],
            &[Panel::Inspector, Panel::Problems],
        ];
        let [library, canvas, viewers, details] = groups.map(|panels| {
            let tabs = panels.iter().map(|&panel| tiles.insert_pane(panel)).collect();
            tiles.insert_tab_tile(tabs)
        });
        let mut split = |direction, parts: &[(TileId, f32)]| {
            let mut line = Linear::new(direction, parts.iter().map(|&(tile, _)| tile).collect());
            parts.iter().for_each(|&(tile, share)| line.shares.set_share(tile, share));
            tiles.insert_new(Tile::Container(Container::Linear(line)))
        };
        let side = split(LinearDir::Vertical, &[(viewers, 0.61), (details, 0.39)]);
        let root = split(LinearDir::Horizontal, &[(library, 0.115), (canvas, 0.585), (side, 0.3)]);
        Self(Tree::new("panels", root, tiles))
    }
}

impl Panels {
    pub fn show(&mut self, ui: &mut egui::Ui, desk: &mut Desk) {
        ui.painter().rect_filled(ui.max_rect(), 0, theme::colors(ui).panel);
        self.0.ui(&mut Dock { desk, colors: theme::colors(ui) }, ui);
    }

    pub fn is_open(&self, panel: Panel) -> bool {
        self.0.tiles.find_pane(&panel).is_some_and(|tile| self.0.is_visible(tile))
    }

    pub fn close(&mut self, panel: Panel) {
        self.0.tiles.find_pane(&panel).into_iter().for_each(|tile| self.0.set_visible(tile, false));
    }

    /// Opens it, and brings its tab to the front.
    pub fn reveal(&mut self, panel: Panel) {
        match self.0.tiles.find_pane(&panel) {
            Some(tile) => self.0.set_visible(tile, true),
            None => *self = Self::default(),
        }
        self.0.make_active(|_, tile| matches!(tile, Tile::Pane(other) if *other == panel));
    }
}

struct Dock<'a, 'b> {
    desk: &'a mut Desk<'b>,
    colors: &'static theme::Colors,
}

impl egui_tiles::Behavior<Panel> for Dock<'_, '_> {
    fn pane_ui(&mut self, ui: &mut egui::Ui, _: TileId, panel: &mut Panel) -> UiResponse {
        let show = match panel {
            Panel::Canvas => canvas::show,
            Panel::Library => library::show,
            Panel::Preview => preview::show,
            Panel::Variations => variations::show,
            Panel::Shader => code::show,
            Panel::Inspector => inspector::show,
            Panel::Problems => problems::show,
        };
        let margin = if *panel == Panel::Canvas { egui::Vec2::ZERO } else { egui::vec2(8.0, 5.0) };
        ui.set_clip_rect(ui.max_rect());
        ui.scope_builder(egui::UiBuilder::new().max_rect(ui.max_rect().shrink2(margin)), |ui| {
            show(ui, self.desk)
        });
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, panel: &Panel) -> egui::WidgetText {
        match (panel, self.desk.document.graph().known_problems().len()) {
            (Panel::Problems, count @ 1..) => {
                egui::RichText::new(format!("Problems ({count})")).color(self.colors.problem).into()
            }
            _ => format!("{panel:?}").into(),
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
