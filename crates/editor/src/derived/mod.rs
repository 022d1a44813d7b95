//! What is computed from the document. All that takes time runs away from the UI thread.

mod code;
mod export;
mod fonts;
mod grid;
mod material;
mod picture;
mod preview;
mod renderer;
mod response;
mod sampler;
mod seams;
mod thumbnails;
mod worker;

use eframe::egui;

pub use self::code::Code;
pub use self::export::Export;
pub use self::fonts::Fonts;
pub use self::material::{Orbit, Shape};
pub use self::picture::{BINS, Filter, Picture, Values};
pub use self::preview::{Drawn, Look, Preview, Shot};
pub use self::response::response_curve;
pub use self::seams::Seams;
pub use self::thumbnails::{Thumbnail, ThumbnailSource, Thumbnails};
pub use self::worker::Worker;

pub struct Derived {
    pub preview: Preview,
    pub thumbnails: Thumbnails,
    pub code: Code,
    pub seams: Seams,
    pub fonts: Fonts,
    pub export: Option<Export>,
}

impl Derived {
    pub fn new(context: &egui::Context) -> Self {
        Self {
            preview: Preview::new(context),
            thumbnails: Thumbnails::new(context),
            code: Code::new(context),
            seams: Seams::new(context),
            fonts: Fonts::new(context),
            export: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.preview.is_busy()
            || self.thumbnails.is_busy()
            || self.code.is_busy()
            || self.seams.is_busy()
            || self.fonts.is_busy()
            || self.export.is_some()
    }
}
