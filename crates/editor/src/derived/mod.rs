//! What is computed from the document. None of it makes the window wait.

mod export;
mod fonts;
mod graphics;
mod latest;
mod pictures;
mod response;
mod seams;
mod stage;
mod thumbnails;
mod worker;

use graph_eval::Graph;
use graph_eval::shader::{Options, Target};

pub use self::export::{Export, ExportRequest, Forecast};
pub use self::fonts::Fonts;
pub use self::graphics::{Graphics, Reading, ScreenTexture, device_descriptor};
pub use self::latest::{Latest, Same};
pub use self::pictures::{
    BakeProgress, Filter, Fit, Framing, Layout, Measures, Picture, Pictures, Slot, Source,
};
pub use self::response::{Response, response_curve};
pub use self::seams::Seams;
pub use self::stage::{Environment, MESH_EXTENSIONS, Material, Quality, Request, Scene, Shape, Stage, Tone};
pub use self::thumbnails::{Thumbnail, Thumbnails};
pub use self::worker::{Background, Worker};

pub struct Derived {
    pub graphics: Graphics,
    /// Those of the preview, of the 3D view's maps, and of the inspector.
    pub pictures: Pictures,
    pub stage: Stage,
    pub thumbnails: Thumbnails,
    /// A graph's WGSL under a prefix, or why it has none.
    pub code: Latest<(Same<Graph>, String), Result<String, String>>,
    pub forecast: Latest<ExportRequest, Result<Forecast, String>>,
    pub seams: Seams,
    pub fonts: Fonts,
    pub export: Option<Export>,
}

impl Derived {
    pub fn new(background: &Background, graphics: Graphics) -> Self {
        let write_code = |(graph, prefix): &(Same<Graph>, String)| {
            graph.0.export(Target::Wgsl, &Options::new(prefix)).map_err(|error| error.to_string())
        };
        Self {
            pictures: Pictures::large(background, &graphics),
            stage: Stage::new(background, &graphics),
            thumbnails: Thumbnails::new(background, &graphics),
            code: Latest::new(background, write_code),
            forecast: Latest::new(background, |request| {
                request.forecast().map_err(|error| error.to_string())
            }),
            seams: Seams::new(background),
            fonts: Fonts::new(background),
            export: None,
            graphics,
        }
    }

    /// Takes in what has been drawn since the last frame, and gives the GPU its next step.
    pub fn begin_frame(&mut self) {
        self.graphics.begin_frame();
        self.pictures.begin_frame();
        self.stage.begin_frame();
        self.thumbnails.begin_frame();
        self.fonts.collect();
    }

    /// Gives up on the pictures that this frame did not ask for.
    pub fn end_frame(&mut self) {
        self.pictures.end_frame();
        self.thumbnails.end_frame();
    }

    /// Whether any picture on the screen changes with time.
    pub fn shows_animation(&self) -> bool {
        self.pictures.shows_animation() || self.thumbnails.shows_animation()
    }

    pub fn is_busy(&self) -> bool {
        self.pictures.is_busy()
            || self.stage.is_busy()
            || self.thumbnails.is_busy()
            || self.code.is_busy()
            || self.forecast.is_busy()
            || self.seams.is_busy()
            || self.fonts.is_busy()
            || self.export.is_some()
    }
}
