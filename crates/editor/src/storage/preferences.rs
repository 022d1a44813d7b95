use std::path::{Path, PathBuf};

use graph_eval::Error;
use serde::{Deserialize, Serialize};

use super::panels::Panels;
use crate::platform::IS_WEB;

const FILE: &str = "editor.ron";
const MOST_RECENT: usize = 10;

/// What is remembered from one run to the next.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub is_light: bool,
    pub scale: f32,
    pub panels: Panels,
    /// The latest first.
    pub recent: Vec<PathBuf>,
    /// The folder of the artist's own groups, if it is not the usual one.
    pub library: Option<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { is_light: false, scale: 1.0, panels: Panels::default(), recent: Vec::new(), library: None }
    }
}

impl Preferences {
    pub fn load(home: &Path) -> Self {
        let stored: Self = super::read(&home.join(FILE)).unwrap_or_default();
        Self { panels: Some(stored.panels).filter(Panels::has_all).unwrap_or_default(), ..stored }
    }

    pub fn save(&self, home: &Path) -> Result<(), Error> {
        super::write(&home.join(FILE), self, &Default::default())
    }

    /// A page cannot open a file again by its path.
    pub fn remember(&mut self, path: &Path) {
        if IS_WEB {
            return;
        }
        self.recent.retain(|other| other != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(MOST_RECENT);
    }
}
