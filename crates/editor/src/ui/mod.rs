//! The widgets. They are driven by node descriptors, so a new kind of node needs none of its own.

mod canvas;
mod code;
mod context;
mod curve;
mod dialog;
mod dock;
mod examples;
mod export;
mod field_row;
mod fields;
mod handle;
mod inspector;
mod library;
mod menu;
mod offer;
mod palette;
mod path_box;
mod preview;
mod problems;
mod ramp;
mod search;
mod settings;
mod shortcuts;
mod status;
mod theme;
mod variations;
mod widgets;

pub use self::context::EditorContext;
pub use self::dialog::Dialog;
pub use self::dock::dock;
pub use self::export::{ShaderForm, TextureForm};
pub use self::menu::menu_bar;
pub use self::palette::palette;
pub use self::shortcuts::shortcuts;
pub use self::status::{Status, status_bar};
pub use self::theme::install as install_themes;
