//! What each engine wants. A preset is one table of that, and the functions that write its files.

mod bevy;
mod glb;
mod gltf;
mod godot;
mod materialx;
mod preset;
mod unity;
mod unreal;

pub(super) use self::glb::write_glb;
pub(super) use self::preset::{MaterialFile, Preset};

/// What a material can be written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// A `.tres` with its maps and their import settings.
    Godot,
    /// A `.mat` for the Lit shader of the Universal Render Pipeline, with its maps and their import settings.
    Unity,
    /// Maps, and a script that imports them and makes a material.
    Unreal,
    /// KTX2 maps with mipmaps, and a `.gltf` that loads as a `StandardMaterial`.
    Bevy,
    /// One `.glb`, with a mesh to show the material on.
    Gltf,
    /// A `.mtlx` with its maps.
    MaterialX,
}

impl Engine {
    /// Every one.
    pub const ALL: [Self; 6] =
        [Self::Godot, Self::Unity, Self::Unreal, Self::Bevy, Self::Gltf, Self::MaterialX];

    /// The one of that [`name`](Self::name), in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|engine| engine.name().eq_ignore_ascii_case(name))
    }

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        self.preset().name
    }

    /// What people call it.
    pub fn title(self) -> &'static str {
        self.preset().title
    }

    /// What it gets, in a line.
    pub fn summary(self) -> &'static str {
        self.preset().summary
    }

    /// Whether it loads block-compressed maps. The others compress theirs when they import them.
    pub fn takes_compressed_maps(self) -> bool {
        self.preset().format.is_for_gpus()
    }

    pub(super) fn preset(self) -> &'static Preset {
        match self {
            Self::Godot => &godot::PRESET,
            Self::Unity => &unity::PRESET,
            Self::Unreal => &unreal::PRESET,
            Self::Bevy => &bevy::PRESET,
            Self::Gltf => &glb::PRESET,
            Self::MaterialX => &materialx::PRESET,
        }
    }
}
