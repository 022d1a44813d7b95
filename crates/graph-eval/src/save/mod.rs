//! Writes files whole or not at all, and never over one that was read.

mod atomic;
mod handle;
#[cfg(feature = "signals")]
mod signals;
mod sources;

pub(crate) use self::atomic::{Unfinished, make_folder_for};
pub use self::atomic::{abandon_unfinished_files, write_bytes, write_text};
pub(crate) use self::handle::Handle;
#[cfg(feature = "signals")]
pub use self::signals::tidy_up_on_signals;
pub use self::sources::Sources;

/// In bytes, on every usual file system.
pub(crate) const LONGEST_FILE_NAME: usize = 255;

/// A name from a graph as one part of a path. It has no character that any platform refuses, to be the same on all.
pub(crate) fn file_name(name: &str) -> String {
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
