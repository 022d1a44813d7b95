use std::fmt::{self, Debug};
use std::path::Path;

use crate::engines::export::{Export, Sidecar};
use crate::engines::texture::Texture;
use crate::material::Map;
use crate::node_api::Green;
use crate::texture::Format;

pub(super) const NORMAL: Texture = Texture::Normal(Green::Up);
pub(super) const HEIGHT: Texture = Texture::Grey(Map::Height);

pub(in crate::engines) struct Preset {
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    pub(super) summary: &'static str,
    /// Those that it has a use for.
    pub(in crate::engines) textures: &'static [Texture],
    pub(in crate::engines) format: Format,
    /// Every other texture has 8 bits a channel.
    pub(in crate::engines) height_bits: u8,
    /// Whether it can have a character that any file name can.
    pub(in crate::engines) allows_in_names: fn(char) -> bool,
    /// The name of a texture's file, given the material's name.
    pub(in crate::engines) texture_file: fn(&str, Texture) -> String,
    pub(in crate::engines) material_file: fn(&str) -> String,
    pub(in crate::engines) material: MaterialFile,
    /// How the material's file refers to that of a texture.
    pub(in crate::engines) reference: fn(&Export, &str) -> String,
    pub(in crate::engines) sidecars: fn(&Export) -> Vec<Sidecar>,
    /// What a sidecar that was saved by someone else becomes, given its text and the one that would be written.
    pub(in crate::engines) mend_sidecar: fn(&str, &str) -> String,
    /// Whether a folder is the one within which the engine's ids must differ.
    pub(in crate::engines) is_project_root: fn(&Path) -> bool,
}

pub(in crate::engines) enum MaterialFile {
    /// It refers to the textures beside it.
    Text(fn(&Export) -> String),
    /// It holds them.
    Glb,
}

impl Preset {
    /// PNG files with no settings. A preset starts from this.
    pub(super) const PLAIN: Self = Self {
        name: "",
        title: "",
        summary: "",
        textures: &[Texture::Color, NORMAL, Texture::Orm, Texture::Emission, HEIGHT],
        format: Format::Png,
        height_bits: 16,
        allows_in_names: |_| true,
        texture_file: |name, texture| format!("{name}_{}.png", texture.name()),
        material_file: str::to_owned,
        material: MaterialFile::Glb,
        reference: |_, file| file.to_owned(),
        sidecars: |_| Vec::new(),
        mend_sidecar: |existing, _| existing.to_owned(),
        is_project_root: |_| false,
    };
}

impl Debug for Preset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.title)
    }
}
