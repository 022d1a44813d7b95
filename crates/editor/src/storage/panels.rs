//! Which panels are open, and where they are docked. This is saved with the preferences.

use egui_tiles::{Container, Linear, LinearDir, Tile, TileId, Tiles, Tree};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Panel {
    Canvas,
    Library,
    Preview,
    Stage,
    Variations,
    Shader,
    Inspector,
    Problems,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Panels(Tree<Panel>);

impl Panel {
    pub const ALL: [Self; 8] = [
        Self::Canvas,
        Self::Library,
        Self::Preview,
        Self::Stage,
        Self::Variations,
        Self::Shader,
        Self::Inspector,
        Self::Problems,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Canvas => "Graph",
            Self::Library => "Library",
            Self::Preview => "2D",
            Self::Stage => "3D",
            Self::Variations => "Variations",
            Self::Shader => "Shader",
            Self::Inspector => "Inspector",
            Self::Problems => "Problems",
        }
    }
}

impl Default for Panels {
    fn default() -> Self {
        Self::side_by_side()
    }
}

fn tabs(tiles: &mut Tiles<Panel>, panels: &[Panel]) -> TileId {
    let tabs = panels.iter().map(|&panel| tiles.insert_pane(panel)).collect();
    tiles.insert_tab_tile(tabs)
}

fn split(tiles: &mut Tiles<Panel>, direction: LinearDir, parts: &[(TileId, f32)]) -> TileId {
    let mut line = Linear::new(direction, parts.iter().map(|&(tile, _)| tile).collect());
    parts.iter().for_each(|&(tile, share)| line.shares.set_share(tile, share));
    tiles.insert_new(Tile::Container(Container::Linear(line)))
}

impl Panels {
    /// The 2D and the 3D view are both under the canvas.
    pub fn side_by_side() -> Self {
        use Panel::*;
        let mut tiles = Tiles::default();
        let groups: [&[Panel]; 5] =
            [&[Library], &[Canvas], &[Preview, Variations, Shader], &[Stage], &[Inspector, Problems]];
        let [library, canvas, flat, stage, details] = groups.map(|panels| tabs(&mut tiles, panels));
        let viewers = split(&mut tiles, LinearDir::Horizontal, &[(flat, 0.5), (stage, 0.5)]);
        let middle = split(&mut tiles, LinearDir::Vertical, &[(canvas, 0.53), (viewers, 0.47)]);
        let root =
            split(&mut tiles, LinearDir::Horizontal, &[(library, 0.125), (middle, 0.635), (details, 0.24)]);
        Self(Tree::new("panels", root, tiles))
    }

    /// The canvas has the whole height, and the views share one place beside it.
    pub fn large_canvas() -> Self {
        use Panel::*;
        let mut tiles = Tiles::default();
        let groups: [&[Panel]; 4] =
            [&[Library], &[Canvas], &[Preview, Stage, Variations, Shader], &[Inspector, Problems]];
        let [library, canvas, viewers, details] = groups.map(|panels| tabs(&mut tiles, panels));
        let side = split(&mut tiles, LinearDir::Vertical, &[(viewers, 0.61), (details, 0.39)]);
        let root =
            split(&mut tiles, LinearDir::Horizontal, &[(library, 0.125), (canvas, 0.575), (side, 0.3)]);
        Self(Tree::new("panels", root, tiles))
    }

    pub(super) fn has_all(&self) -> bool {
        Panel::ALL.iter().all(|panel| self.0.tiles.find_pane(panel).is_some())
    }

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
        self.0.tiles.find_pane(&panel).into_iter().for_each(|tile| self.0.set_visible(tile, true));
        self.0.make_active(|_, tile| matches!(tile, Tile::Pane(other) if *other == panel));
    }
}
