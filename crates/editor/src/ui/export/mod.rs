//! The forms of the export dialogs. They fill in what the command line's flags do.

mod material;
mod options;
mod shader;
mod textures;

pub use self::shader::ShaderForm;
pub use self::textures::TextureForm;
