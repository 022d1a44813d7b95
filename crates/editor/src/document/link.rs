//! A graph in a link: its name and its text, compressed with zlib, in the Base64 that suits an address.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use graph_eval::authoring::files::{GRAPH_BYTES, canonical_path, file_name, is_image};
use graph_eval::{Error, Files, Graph};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::OpenGraph;

/// Chromium opens no address of more than 2 MiB.
const LONGEST_LINK: usize = 2_000_000;
const LONGEST_NAME: usize = 60;
const BEST_COMPRESSION: u8 = 9;

impl OpenGraph {
    /// Its subgraphs are in that, but of an image there is only the name.
    pub fn to_link(&self) -> Result<String, Error> {
        let files = self.graph.files().into_iter().filter(|file| is_image(file));
        let (images, mut names) =
            (BTreeSet::from_iter(files.map(|file| canonical_path(&file))), BTreeSet::new());
        if let Some(name) =
            images.iter().filter_map(|image| image.file_name()).find(|&name| !names.insert(name))
        {
            let name = name.display();
            return Err(Error::Request(format!(
                "A link cannot tell apart the images called {name}. Send the graph's file."
            )));
        }
        let contents = format!("{}\n{}", file_name(&self.name), self.graph.text_to_share()?);
        let compressed = miniz_oxide::deflate::compress_to_vec_zlib(contents.as_bytes(), BEST_COMPRESSION);
        Some(URL_SAFE_NO_PAD.encode(compressed))
            .filter(|link| link.len() <= LONGEST_LINK)
            .ok_or_else(|| Error::Request("The graph is too large for a link. Send its file.".to_owned()))
    }

    /// `folder` is new and empty. The graph can name files only there, and so reads none until it is given them.
    pub fn from_link(link: &str, folder: &Path) -> Result<Self, Error> {
        let contents = unpack(link)?;
        let (name, text) = contents.split_once('\n').ok_or_else(damaged)?;
        let name = file_name(&String::from_iter(name.chars().take(LONGEST_NAME)));
        let path = folder.join(format!("{name}.ron"));
        let alone = Graph::load_from(Arc::new(OneFile { path: path.clone(), text: text.to_owned() }), &path)?;
        if let Some(file) = alone.files().iter().find(|file| !is_directly_in(file, folder)) {
            let file = file.strip_prefix(folder).unwrap_or(file).display();
            return Err(Error::Request(format!(
                "The link was not opened, because its graph would read {file}."
            )));
        }
        let mut document = Self::recovered(text, &name, Some(path))?;
        document.count_as_saved();
        Ok(document)
    }
}

fn is_directly_in(file: &Path, folder: &Path) -> bool {
    file.parent() == Some(folder) && canonical_path(file).parent() == Some(&canonical_path(folder))
}

fn damaged() -> Error {
    Error::Request("The link is damaged. Perhaps only a part of it was copied.".to_owned())
}

fn unpack(link: &str) -> Result<String, Error> {
    let compressed = URL_SAFE_NO_PAD.decode(link).map_err(|_| damaged())?;
    match decompress_to_vec_zlib_with_limit(&compressed, GRAPH_BYTES) {
        Ok(bytes) => String::from_utf8(bytes).map_err(|_| damaged()),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            Err(Error::Request(format!("The link's graph is past the limit of {} MiB.", GRAPH_BYTES >> 20)))
        }
        Err(_) => Err(damaged()),
    }
}

struct OneFile {
    path: PathBuf,
    text: String,
}

impl Files for OneFile {
    fn read(&self, path: &Path, _: usize) -> io::Result<Vec<u8>> {
        (path == self.path).then(|| self.text.clone().into_bytes()).ok_or(io::ErrorKind::NotFound.into())
    }
}
