//! Where an exported shader goes.

use std::io;
use std::path::Path;

use crate::files::has_extension;
use crate::save::{Sources, make_folder_for, write_text};
use crate::shader::Target;
use crate::texture::Format;
use crate::{Error, Graph};

/// The first target whose extension the path has.
pub fn shader_target_of(path: &Path) -> Option<Target> {
    // Unreal's name for an include file.
    let unreal = has_extension(path, "ush").then_some(Target::Hlsl);
    unreal.or(Target::ALL.iter().copied().find(|target| has_extension(path, target.extension())))
}

/// Refuses the name of a graph or an image, and any file that `graph` was read from.
pub fn check_shader_path(path: &Path, graph: &Graph, target: Target) -> Result<(), Error> {
    let mistake = if has_extension(path, "ron") {
        "an export must not replace a graph"
    } else if Format::of_path(path).is_some() {
        "that is the name of an image, and this export is source code"
    } else {
        return Sources::new(graph.files()).protect(path);
    };
    let reason = format!("{mistake}; end the name in .{}", target.extension());
    Err(Error::Write(path.to_owned(), io::Error::other(reason)))
}

/// Writes `text`, which is `graph` exported for `target`, and any folders that it needs.
pub fn write_shader(path: &Path, graph: &Graph, target: Target, text: &str) -> Result<(), Error> {
    check_shader_path(path, graph, target)?;
    make_folder_for(path)?;
    write_text(path, text)
}
