//! Which panels are open, and where they are docked. This is saved with the preferences.

use egui_tiles::{Container, Linear, LinearDir, Tile, TileId, Tiles, Tree};
use serde::{Deserialize, Serialize};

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
    pub fn tree_mut(&mut self) -> &mut Tree<Panel> {
        &mut self.0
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
