//! What is computed from the document. None of it makes the window wait.

mod background;
mod export;
mod fonts;
mod graphics;
mod pictures;
mod response;
mod seams;
mod stage;
mod thumbnails;
mod unpacking;

pub use self::background::message::note_new_files;
use self::background::service_of;
pub use self::background::{Answerer, Background, Latest, Page, Same, Service, Worker};
pub use self::export::{Code, Export, ExportJob, Forecast, ShaderRequest, TextureRequest};
pub use self::fonts::Fonts;
pub use self::graphics::{Graphics, Reading, ScreenTexture, device_descriptor};
pub use self::pictures::{
    BakeProgress, Filter, Fit, Framing, Layout, Measures, Picture, Pictures, Slot, Source,
};
pub use self::response::{Response, response_curve};
pub use self::seams::Seams;
pub use self::stage::{
    Environment, MESH_EXTENSIONS, Material, Quality, Request, Scene, Shape, Stage, Tone, is_mesh,
};
pub use self::thumbnails::{Thumbnail, Thumbnails};
pub use self::unpacking::{Unpacking, is_archive};

pub struct Derived {
    pub graphics: Graphics,
    /// Those of the preview, of the 3D view's maps, and of the inspector.
    pub pictures: Pictures,
    pub stage: Stage,
    pub thumbnails: Thumbnails,
    pub code: Latest<Code>,
    pub forecast: Latest<TextureRequest>,
    pub seams: Seams,
    pub fonts: Fonts,
    pub export: Option<Export>,
}

/// What a helper that was started for this role is to do.
pub fn service_for(role: &str) -> Option<Box<dyn Service>> {
    let services = [
        pictures::service,
        service_of::<Code>,
        service_of::<TextureRequest>,
        service_of::<ExportJob>,
        service_of::<seams::Problems>,
        service_of::<seams::Jumps>,
        service_of::<Unpacking>,
        service_of::<stage::MeshFile>,
    ];
    services.into_iter().find_map(|service| service(role))
}

impl Derived {
    pub fn new(background: &Background, graphics: Graphics) -> Self {
        Self {
            pictures: Pictures::large(background, &graphics),
            stage: Stage::new(background, &graphics),
            thumbnails: Thumbnails::new(background, &graphics),
            code: Latest::new(background),
            forecast: Latest::new(background),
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
