//! How the picture is being looked at, flat and in 3D.

use eframe::egui::Vec2;
use graph_eval::authoring::draw::Subject;

use crate::derived::Scene;

pub struct Viewer {
    /// Nine copies lie side by side.
    pub is_tiled: bool,
    pub zoom: f32,
    /// From the middle of the picture to that of the panel, in the graph's space.
    pub pan: Vec2,
    /// One component alone, in grey.
    pub channel: Option<usize>,
    pub marks_clipping: bool,
    /// Whether the levels are fitted to the values. `None` does that for a picture that needs it.
    pub fits_range: Option<bool>,
    pub wipe: Option<Wipe>,
    pub scene: Scene,
    pub time: f32,
    pub z: f32,
    pub is_playing: bool,
}

/// A picture that was kept, to compare the preview with.
pub struct Wipe {
    pub kept: Subject,
    /// The share of the panel's width that shows it.
    pub share: f32,
}

impl Default for Viewer {
    fn default() -> Self {
        Self {
            is_tiled: false,
            zoom: 1.0,
            pan: Vec2::ZERO,
            channel: None,
            marks_clipping: false,
            fits_range: None,
            wipe: None,
            scene: Scene::default(),
            time: 0.0,
            z: 0.0,
            is_playing: true,
        }
    }
}

impl Viewer {
    pub fn show_all(&mut self) {
        (self.zoom, self.pan) = (1.0, Vec2::ZERO);
    }
}
