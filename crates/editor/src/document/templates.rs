//! The graphs that a new one can start from.

/// Its picture is drawn by the `gallery` example.
#[derive(Debug)]
pub struct Template {
    pub name: &'static str,
    pub text: &'static str,
    /// A PNG.
    pub picture: &'static [u8],
}

macro_rules! template {
    ($name:literal, $file:literal) => {
        Template {
            name: $name,
            text: include_str!(concat!("../../graphs/templates/", $file, ".ron")),
            picture: include_bytes!(concat!("../../graphs/templates/", $file, ".png")),
        }
    };
}

pub static TEMPLATES: [Template; 5] = [
    template!("material", "material"),
    template!("effect", "effect"),
    template!("terrain", "terrain"),
    template!("planet", "planet"),
    template!("cloud volume", "cloud-volume"),
];

impl Template {
    /// Its opening comment.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches('/').trim()
    }
}
