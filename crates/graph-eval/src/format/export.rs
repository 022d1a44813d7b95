//! The `export` section, where the editor keeps how a graph's textures are written. It stops no render.

use super::syntax::{self, Members};
use super::{Document, Value};
use crate::{Error, Problem};

const SECTION: &str = "export";

pub(super) fn check(text: &str, root: &Members) -> Option<Problem> {
    let section =
        root.get(SECTION).filter(|section| syntax::fields(text, section.value.clone()).is_none())?;
    let message = r#"expected export settings such as `(files: "{graph}-{output}.png")`"#;
    Some(Problem { blocks_nothing: true, ..Problem::new(section.value.clone(), message) })
}

impl Document {
    /// The name and value of each export setting, or `None` if the graph has no such section.
    pub fn export_settings(&self) -> Option<Vec<(String, Value)>> {
        let members = self.export_members()?;
        let read = |entry: &syntax::Entry| (entry.key.clone(), Value::read(&self.text[entry.value.clone()]));
        Some(members.given(&self.text).map(read).collect())
    }

    /// Makes these the export settings. Those that stay the same keep their spelling and their comments.
    pub fn set_export_settings(&mut self, settings: &[(&str, Value)]) -> Result<(), Error> {
        let Some((members, before)) = self.export_members().zip(self.export_settings()) else {
            let written = Vec::from_iter(settings.iter().map(|(name, value)| format!("{name}: {value}")));
            let text = format!("({})", written.join(", "));
            return self.apply(match self.root.get(SECTION) {
                Some(faulty) => self.replace(faulty.key_span.start, faulty.value.clone(), &Value::Word(text)),
                None => self.add_section(SECTION, &text),
            });
        };
        let is_new = |(name, value): &&(&str, Value)| {
            !before.iter().any(|(old, was)| old.eq_ignore_ascii_case(name) && was == value)
        };
        let mut edited = self.clone();
        edited.apply(
            self.set_members(&members, settings.iter().filter(is_new).map(|(name, value)| (*name, value))),
        )?;
        let is_stale = |key: &str| !settings.iter().any(|(name, _)| name.eq_ignore_ascii_case(key));
        let removals = edited.export_members().map(|members| edited.remove(&members, is_stale));
        edited.apply(removals.unwrap_or_default())?;
        *self = edited;
        Ok(())
    }

    fn export_members(&self) -> Option<Members> {
        syntax::fields(&self.text, self.root.get(SECTION)?.value.clone())
    }
}
