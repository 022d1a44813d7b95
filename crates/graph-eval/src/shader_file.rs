//! Where an exported shader goes, with its textures beside it.

use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use exr::prelude::{Encoding, Image, SpecificChannels, Vec2, WritableImage};

use crate::files::has_extension;
use crate::save::{Sources, Unfinished, make_folder_for, write_text};
use crate::shader::{Target, Texture};
use crate::space::Raster;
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

/// Writes `text`, which is `graph` exported for `target` and `raster`, with its textures and any folders that it needs.
///
/// It gives the paths of the textures. No file is replaced until all are whole.
pub fn write_shader(
    path: &Path,
    graph: &Graph,
    (target, raster): (Target, Raster),
    text: &str,
) -> Result<Vec<PathBuf>, Error> {
    check_shader_path(path, graph, target)?;
    let textures = if target.takes_textures() { graph.export_textures_for(raster)? } else { Vec::new() };
    let paths: Vec<PathBuf> = textures.iter().map(|texture| texture_path(path, texture)).collect();
    let sources = Sources::new(graph.files());
    paths.iter().try_for_each(|path| sources.protect(path))?;
    make_folder_for(path)?;
    let failed = |path: &Path, error| Error::Write(path.to_owned(), error);
    let files = paths
        .iter()
        .zip(&textures)
        .map(|(path, texture)| write_exr(path, texture).map_err(|error| failed(path, error)));
    let files: Vec<Unfinished> = files.collect::<Result<_, _>>()?;
    write_text(path, text)?;
    paths
        .iter()
        .zip(files)
        .try_for_each(|(path, file)| file.finish().map_err(|error| failed(path, error)))?;
    Ok(paths)
}

fn texture_path(shader: &Path, texture: &Texture) -> PathBuf {
    let mut name = shader.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{}.exr", texture.name));
    shader.with_file_name(name)
}

/// Always with all four channels, since some engines read no EXR without them.
fn write_exr(path: &Path, texture: &Texture) -> io::Result<Unfinished> {
    let [width, height] = texture.size.map(|side| side as usize);
    let pixels =
        SpecificChannels::rgba(|Vec2(x, y)| <(f32, f32, f32, f32)>::from(texture.rgba(y * width + x)));
    let (unfinished, file) = Unfinished::create(path)?;
    let image = Image::from_encoded_channels((width, height), Encoding::SMALL_LOSSLESS, pixels);
    let mut out = BufWriter::new(file);
    image.write().non_parallel().to_buffered(&mut out).map_err(io::Error::other)?;
    io::Write::flush(&mut out)?;
    Ok(unfinished)
}
