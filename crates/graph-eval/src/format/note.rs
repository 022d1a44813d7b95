use super::{Value, syntax};
use crate::color;

/// A titled box on the editor's canvas. It frames the nodes that lie in it, and never affects a picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    /// Its heading, which no other note of the graph has.
    pub title: String,
    /// Its top left corner.
    pub at: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
    /// What is shown under the title.
    pub text: String,
    /// Its tint as linear RGBA, unless it has the usual one.
    pub color: Option<[f32; 4]>,
}

impl Note {
    pub(super) fn read(text: &str, entry: &syntax::Entry) -> Option<Self> {
        let members = syntax::fields(text, entry.value.clone())?;
        let mut note = Self { title: entry.key.clone(), size: [240.0, 120.0], ..Self::default() };
        for field in &members.entries {
            match (field.key.to_ascii_lowercase().as_str(), Value::read(&text[field.value.clone()])) {
                ("at", value) => note.at = value.to_pair()?,
                ("size", value) => note.size = value.to_pair()?,
                ("text", Value::Text(text)) => note.text = text,
                ("color", Value::Text(hex) | Value::NumberOrHex(_, hex)) => {
                    note.color = Some(color::from_hex(&hex)?)
                }
                _ => return None,
            }
        }
        Some(note)
    }

    pub(super) fn written(&self) -> String {
        let text = if self.text.is_empty() {
            String::new()
        } else {
            format!(", text: {}", syntax::quoted(&self.text))
        };
        let tint = self.color.map(|tint| format!(", color: {:?}", color::to_hex(tint))).unwrap_or_default();
        format!("(at: {}, size: {}{tint}{text})", Value::on_canvas(self.at), Value::on_canvas(self.size))
    }
}
