//! The system's fonts.

use std::collections::BTreeSet;

use eframe::egui::{self, FontData, FontFamily};
use eframe::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use skrifa::MetadataProvider;

#[derive(Default)]
pub struct FontSearch {
    looked_for: BTreeSet<char>,
    /// The system's fonts that have been sent, by name.
    sent: BTreeSet<String>,
}

impl FontSearch {
    /// Calls `found` with each further font that it takes to show the letters.
    pub fn run(&mut self, letters: BTreeSet<char>, found: impl Fn(FontInsert)) {
        let mut missing = &letters - &self.looked_for;
        self.looked_for = letters;
        let built_in = egui::FontDefinitions::default();
        for font in built_in.families[&FontFamily::Proportional].iter().map(|name| &built_in.font_data[name])
        {
            strike_covered(&mut missing, &font.font, font.index);
        }
        if missing.is_empty() {
            return;
        }

        let mut system = fontdb::Database::new();
        system.load_system_fonts();
        let mut faces: Vec<_> = system.faces().filter(|face| face.style == fontdb::Style::Normal).collect();
        faces.sort_by_key(|face| (face.weight.0.abs_diff(fontdb::Weight::NORMAL.0), &face.post_script_name));
        for face in faces {
            let name = &face.post_script_name;
            system.with_face_data(face.id, |bytes, index| {
                if strike_covered(&mut missing, bytes, index) && self.sent.insert(name.clone()) {
                    found(fallback(name, FontData { index, ..FontData::from_owned(bytes.to_vec()) }));
                }
            });
            if missing.is_empty() {
                break;
            }
        }
    }
}

/// Whether the font had any of the letters.
fn strike_covered(letters: &mut BTreeSet<char>, font: &[u8], index: u32) -> bool {
    let Ok(font) = skrifa::FontRef::from_index(font, index) else { return false };
    let (glyphs, outlines, count) = (font.charmap(), font.outline_glyphs(), letters.len());
    letters.retain(|&letter| glyphs.map(letter).and_then(|glyph| outlines.get(glyph)).is_none());
    letters.len() < count
}

fn fallback(name: &str, font: FontData) -> FontInsert {
    let last_in = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
    FontInsert::new(name, font, [FontFamily::Proportional, FontFamily::Monospace].map(last_in).into())
}
