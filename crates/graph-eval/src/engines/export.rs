//! One material on its way to one folder: all that a preset writes its files from.

use std::fs;
use std::path::{Path, PathBuf};

use siphasher::sip128::SipHasher13;

use super::Material;
use super::survey::{Survey, Transparency};
use super::texture::Texture;

#[derive(Clone, Debug)]
pub(super) struct Export {
    /// The graph's, with only what the engine allows. It has no quote, backslash, colon or line break.
    pub(super) name: String,
    pub(super) folder: PathBuf,
    /// The folder as it is known on any machine: from the root of the engine's project, or else from the graph.
    pub(super) portable_folder: PathBuf,
    pub(super) material: Material,
    /// The name of the file that is the material.
    pub(super) material_file: String,
    /// With the name of each one's file.
    pub(super) textures: Vec<(Texture, String)>,
    pub(super) size: [usize; 2],
    pub(super) edges: Edges,
    pub(super) survey: Survey,
}

/// Which edges of the picture meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Edges {
    Tiling,
    /// The left and the right, as on a map of a sphere.
    Around,
    Open,
}

impl Edges {
    /// One of two values for across, and one for down.
    pub(super) fn choose<T: Copy>(self, repeat: T, clamp: T) -> [T; 2] {
        match self {
            Self::Tiling => [repeat, repeat],
            Self::Around => [repeat, clamp],
            Self::Open => [clamp, clamp],
        }
    }
}

/// A file of import settings, which lies beside the file that they are for.
pub(super) struct Sidecar {
    pub(super) name: String,
    pub(super) text: String,
}

impl Export {
    pub(super) fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }

    /// The name of a texture's file, if it has one.
    pub(super) fn file(&self, texture: Texture) -> Option<&str> {
        self.textures.iter().find(|(own, _)| *own == texture).map(|(_, file)| file.as_str())
    }

    /// What a text file in its folder holds now.
    pub(super) fn existing(&self, file: &str) -> Option<String> {
        let bytes =
            Some(self.path(file)).filter(|path| path.is_file()).and_then(|path| fs::read(path).ok())?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The same for each export of a file, and different for any other file of the project.
    pub(super) fn id(&self, file: &str) -> u128 {
        let path = self.portable_folder.join(file);
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        SipHasher13::new().hash(parts.join("/").as_bytes()).as_u128()
    }

    pub(super) fn is_opaque(&self) -> bool {
        self.survey.transparency == Transparency::Opaque
    }

    /// A cut-out shows its far side through its holes. A blended surface cannot, since engines do not sort its sides.
    pub(super) fn is_double_sided(&self) -> bool {
        self.survey.transparency == Transparency::Cutout
    }

    /// Parallax slides the picture about, so it suits only a covering that has no edge and no holes.
    pub(super) fn suits_parallax(&self) -> bool {
        self.edges == Edges::Tiling && self.is_opaque() && !self.material.is_terrain
    }
}

/// `folder` from the nearest folder around it that `is_root`, or else from `graph_folder`. All are canonical.
pub(super) fn portable_folder(folder: &Path, graph_folder: &Path, is_root: fn(&Path) -> bool) -> PathBuf {
    let start = folder.ancestors().find(|&ancestor| is_root(ancestor)).unwrap_or(graph_folder);
    pathdiff::diff_paths(folder, start).unwrap_or_else(|| folder.to_owned())
}
