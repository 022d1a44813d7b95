//! Where an exported shader goes, with its textures beside it.

mod companions;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use exr::prelude::{Encoding, Image, SpecificChannels, Vec2, WritableImage};

use self::companions::companions;
use crate::files::has_extension;
use crate::graph::Exported;
use crate::save::{Sources, Unfinished, make_folder_for, write_text};
use crate::shader::{Target, Texture};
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

/// What an export has written beside its shader.
pub struct Beside {
    /// Its textures, and the files by which an engine imports and binds them.
    pub written: Vec<PathBuf>,
    /// A file that was there to bind the textures, and has been kept although it leaves one out.
    pub outdated: Option<PathBuf>,
}

/// Writes an export, with its textures and any folders that it needs. No file is replaced until all are whole.
pub fn write_shader(path: &Path, export: &Exported) -> Result<Beside, Error> {
    check_shader_path(path, export.graph, export.target)?;
    let textures = export.textures()?;
    let mut written: Vec<PathBuf> = textures.iter().map(|texture| texture_path(path, texture)).collect();
    let sources = Sources::new(export.graph.files());
    written.iter().try_for_each(|path| sources.protect(path))?;
    let mut companions =
        companions(path, export.target, &Vec::from_iter(written.iter().zip(&export.texture_names)));
    let leaves_one_out = |binder: &PathBuf| {
        let binds_all = |text: String| export.texture_names.iter().all(|name| text.contains(name));
        export.target.is_material() && std::fs::read_to_string(binder).is_ok_and(|text| !binds_all(text))
    };
    let outdated = companions.last().map(|(binder, _)| binder.clone()).filter(leaves_one_out);
    companions.retain(|(path, _)| !path.exists());

    make_folder_for(path)?;
    let failed = |path: &Path, error| Error::Write(path.to_owned(), error);
    let pixels = written
        .iter()
        .zip(&textures)
        .map(|(path, texture)| write_exr(path, texture).map_err(|error| failed(path, error)));
    let texts =
        companions.iter().map(|(path, text)| stage_text(path, text).map_err(|error| failed(path, error)));
    let files: Vec<Unfinished> = pixels.chain(texts).collect::<Result<_, _>>()?;
    written.extend(companions.into_iter().map(|(path, _)| path));
    write_text(path, &export.text)?;
    written
        .iter()
        .zip(files)
        .try_for_each(|(path, file)| file.finish().map_err(|error| failed(path, error)))?;
    Ok(Beside { written, outdated })
}

fn stage_text(path: &Path, text: &str) -> io::Result<Unfinished> {
    let (unfinished, mut file) = Unfinished::create(path)?;
    file.write_all(text.as_bytes()).map(|()| unfinished)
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
    out.flush()?;
    Ok(unfinished)
}
