//! Writes files whole or not at all, and never over one that was read.

#[cfg_attr(all(target_family = "wasm", target_os = "unknown"), path = "in_memory.rs")]
mod atomic;
mod handle;
#[cfg(feature = "signals")]
mod signals;
mod sources;

use std::io::Write;
use std::path::Path;

pub(crate) use self::atomic::Unfinished;
#[cfg(feature = "signals")]
pub use self::atomic::abandon_unfinished_files;
pub use self::atomic::make_folder_for;
pub(crate) use self::handle::Handle;
#[cfg(feature = "signals")]
pub use self::signals::tidy_up_on_signals;
pub use self::sources::Sources;
use crate::Error;

/// In bytes, on every usual file system.
pub(crate) const LONGEST_FILE_NAME: usize = 255;

pub fn write_text(path: &Path, text: &str) -> Result<(), Error> {
    write_bytes(path, text.as_bytes())
}

/// For what cannot be rendered again, and so is on the disk before it replaces anything.
pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let written = Unfinished::create(path).and_then(|(unfinished, mut file)| {
        file.write_all(bytes)?;
        file.sync_all()?;
        unfinished.finish()
    });
    written.map_err(|error| Error::Write(path.to_owned(), error))
}

/// A name from a graph as one part of a path. It has no character that any platform refuses, to be the same on all.
pub fn file_name(name: &str) -> String {
    match name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_") {
        // Windows drops the spaces and dots that end a name.
        dots if dots.chars().all(|c| c == '.' || c == ' ') => "_".repeat(dots.len().max(1)),
        name if cfg!(windows) => for_windows(name),
        name => name,
    }
}

/// To Windows, `nul` and `nul.png` are a device and not a file, and `a.` is `a`.
fn for_windows(mut name: String) -> String {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or_else(|| stem.strip_prefix("LPT"));
    let is_port = port.is_some_and(|number| number.chars().count() == 1 && "123456789¹²³".contains(number));
    if is_port || ["CON", "PRN", "AUX", "NUL"].contains(&stem.as_str()) {
        name.insert(stem.len(), '_');
    }
    if name.ends_with(['.', ' ']) { name + "_" } else { name }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_name_is_one_that_windows_takes_for_a_device_or_shortens() {
        let names = ["Aux", "com", "com1", "com10", "console", "end.", "lpt².x", "nul .a"];
        let expected = ["Aux_", "com", "com1_", "com10", "console", "end._", "lpt²_.x", "nul_ .a"];
        assert_eq!(names.map(|name| super::for_windows(name.to_owned())), expected);
    }
}
