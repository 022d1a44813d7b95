//! Several files as one zip.

use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use graph_eval::Error;
use graph_eval::authoring::files::{IMAGE_BYTES, canonical_path, memory};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::platform::NamedFile;

/// Of an archive that is read.
const MOST_FILES: usize = 1000;
/// A download is copied on its way out, and a page has 4 GiB in all.
const MOST_DOWNLOAD_BYTES: u64 = 1 << 30;

/// Those of the files that exist, as one to download. An archive is named after `name`.
pub fn pack(name: &str, files: &[PathBuf]) -> Result<Option<NamedFile>, Error> {
    let files = files.iter().filter_map(|file| Some((canonical_path(file), memory::contents(file)?)));
    let mut files = Vec::from_iter(files);
    files.sort_by(|a, b| a.0.cmp(&b.0));
    files.dedup_by(|a, b| a.0 == b.0);
    if files.iter().map(|(_, bytes)| bytes.len() as u64).sum::<u64>() > MOST_DOWNLOAD_BYTES {
        let limit = MOST_DOWNLOAD_BYTES >> 30;
        return Err(Error::Request(format!(
            "A download is at most {limit} GiB. The command line has no such limit."
        )));
    }
    Ok(match &files[..] {
        [] => None,
        [(path, bytes)] => Some(NamedFile {
            name: path.file_name().unwrap_or_default().display().to_string(),
            bytes: bytes.to_vec(),
        }),
        files => {
            let name = format!("{name}.zip");
            let bytes = zip(files).map_err(|error| Error::Write(name.clone().into(), error))?;
            Some(NamedFile { name, bytes })
        }
    })
}

/// From the innermost folder that has them all. Most are compressed already, and none crosses a network.
fn zip(files: &[(PathBuf, memory::Bytes)]) -> io::Result<Vec<u8>> {
    let has_all = |folder: &&Path| files.iter().all(|(path, _)| path.starts_with(folder));
    let root = files[0].0.ancestors().find(has_all).unwrap_or(Path::new(""));
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (path, bytes) in files {
        archive.start_file(path.strip_prefix(root).unwrap_or(path).display(), options)?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// The files of an archive, without those that macOS adds.
pub fn unzip(bytes: &[u8]) -> io::Result<Vec<NamedFile>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    if archive.len() > MOST_FILES || archive.decompressed_size().unwrap_or(0) > IMAGE_BYTES as u128 {
        let limits = format!("{MOST_FILES} files and {} GiB", IMAGE_BYTES >> 30);
        return Err(io::Error::other(format!("it is past the limits of {limits}")));
    }
    let (mut files, mut room) = (Vec::new(), IMAGE_BYTES as u64);
    for index in 0..archive.len() {
        let file = archive.by_index(index)?;
        let name = file.enclosed_name().filter(|name| file.is_file() && !name.starts_with("__MACOSX"));
        let Some(name) = name else { continue };
        let (mut bytes, size) = (Vec::new(), file.size());
        room = room.checked_sub(size).ok_or(io::ErrorKind::FileTooLarge)?;
        // A file may hold more than its header says.
        if file.take(size + 1).read_to_end(&mut bytes)? as u64 != size {
            return Err(io::Error::other("it is damaged"));
        }
        files.push(NamedFile { name: name.display().to_string(), bytes });
    }
    Ok(files)
}
