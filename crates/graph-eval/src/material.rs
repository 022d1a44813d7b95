//! The names that make a graph's outputs a material, for the 3D view and the exporters alike.

/// One of the pictures that a material is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Map {
    /// The surface's own colour. Its alpha counts as opacity.
    Color,
    /// A tangent-space normal map.
    Normal,
    /// 0 is a mirror, and 1 is matt.
    Roughness,
    /// 1 on bare metal.
    Metallic,
    /// The share of the surrounding light that arrives.
    Occlusion,
    /// How far the surface stands out, from 0 to 1.
    Height,
    /// The light that the surface gives off.
    Emission,
    /// 0 is clear.
    Opacity,
}

/// Of a material that has no map for it.
pub(crate) const USUAL_ROUGHNESS: f32 = 0.7;
/// How far a height of 1 stands above 0 where no NormalMap says, as a share of the picture's shorter side.
pub(crate) const USUAL_RELIEF: f32 = 0.04;

/// The spellings of `normal` that say its green points down.
const DIRECTX_NORMALS: [&str; 2] = ["normal_dx", "normal_directx"];

impl Map {
    /// Every map.
    pub const ALL: [Self; 8] = [
        Self::Color,
        Self::Normal,
        Self::Roughness,
        Self::Metallic,
        Self::Occlusion,
        Self::Height,
        Self::Emission,
        Self::Opacity,
    ];

    /// What an output is usually called to be this map.
    pub fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// Its name, and then the others that mean it. Letter case, spaces, hyphens and underscores do not count.
    pub fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Color => &["color", "colour", "albedo", "base_color", "base_colour", "diffuse"],
            Self::Normal => &[
                "normal",
                "normals",
                "normal_map",
                "normal_gl",
                "normal_opengl",
                DIRECTX_NORMALS[0],
                DIRECTX_NORMALS[1],
            ],
            Self::Roughness => &["roughness", "rough"],
            Self::Metallic => &["metallic", "metalness", "metal"],
            Self::Occlusion => &["occlusion", "ao", "ambient_occlusion"],
            Self::Height => &["height", "height_map", "displacement", "bump"],
            Self::Emission => &["emission", "emissive"],
            Self::Opacity => &["opacity", "alpha"],
        }
    }

    /// Whether it is one number at each place, and not a colour or a direction.
    pub fn is_number(self) -> bool {
        !matches!(self, Self::Color | Self::Normal | Self::Emission)
    }

    /// Which of these outputs is this map: the one with its earliest spelling.
    pub fn among<T>(self, outputs: &[T], name_of: impl Fn(&T) -> &str) -> Option<&T> {
        let spelt = |spelling: &&str| outputs.iter().find(|output| is_spelt(name_of(output), spelling));
        self.spellings().iter().find_map(spelt)
    }
}

/// Whether an output's name says that it is a normal map whose green points down.
pub fn is_named_as_directx(name: &str) -> bool {
    DIRECTX_NORMALS.iter().any(|spelling| is_spelt(name, spelling))
}

fn is_spelt(name: &str, spelling: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(name).eq(letters(spelling))
}
