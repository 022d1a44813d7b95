//! Opens the archives among some files that a page was handed.

use std::collections::BTreeSet;
use std::path::PathBuf;

use graph_eval::Error;
use graph_eval::authoring::files::has_extension;
use serde::{Deserialize, Serialize};

use super::background::{Progress, Question};
use crate::platform::{self, NamedFile};

/// Its answer has the files of each archive in that one's place.
#[derive(Serialize, Deserialize)]
pub struct Unpacking(pub Vec<NamedFile>);

pub fn is_archive(file: &NamedFile) -> bool {
    has_extension(file.name.as_ref(), "zip")
}

impl Question for Unpacking {
    type Answer = Vec<NamedFile>;

    fn files(&self) -> BTreeSet<PathBuf> {
        BTreeSet::new()
    }

    fn answer(&self, _: Progress) -> Result<Self::Answer, Error> {
        let mut files = Vec::new();
        for file in &self.0 {
            let unpacked =
                if is_archive(file) { platform::unzip(&file.bytes) } else { Ok(vec![file.clone()]) };
            files.extend(unpacked.map_err(|error| Error::Read(file.name.clone().into(), error))?);
        }
        Ok(files)
    }
}
