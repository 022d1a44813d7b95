//! Carries out a plan. Every file is whole before the first takes its name.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::MaterialPlan;
use super::checksum::{fill_in, is_edited};
use super::export::{Export, Sidecar};
use super::presets::{MaterialFile, write_glb};
use super::survey::{Survey, Transparency, emission_strength, transparency};
use super::texture::Texture;
use crate::Error;
use crate::files::disk::File;
use crate::material::Map;
use crate::save::{Unfinished, make_folder_for};
use crate::texture::{Progress, Rendered, Still};

/// How much of the time each of the two parts of a survey is taken to need.
const SURVEY_SHARE: f32 = 0.2;

/// What a run did.
#[derive(Debug, Default)]
pub struct MaterialReport {
    /// The files that it wrote, with the material's own last.
    pub written: Vec<PathBuf>,
    /// What the artist should know: that an edited material was kept, or that values were clipped.
    pub warnings: Vec<String>,
}

impl MaterialPlan {
    /// Writes all of the files or none, using the current rayon pool.
    ///
    /// `progress` is told the share that is done, from any thread. If it breaks, the run ends with
    /// [`Error::Cancelled`].
    pub fn run(&self, progress: impl Fn(f32) -> ControlFlow<()> + Sync) -> Result<MaterialReport, Error> {
        make_folder_for(&self.material_path())?;
        let (survey, surveyed) = self.survey(&progress)?;
        let export = Export { survey, ..self.export.clone() };
        let rendered = self.render(&export, &|share| progress(surveyed + share * (1.0 - surveyed)))?;

        let clipped = export.textures.iter().zip(&rendered).filter(|(_, rendered)| rendered.is_clipped);
        let mut warnings: Vec<String> = clipped
            .map(|((texture, _), _)| {
                format!("values outside 0..1 were clipped in the {} map", texture.name())
            })
            .collect();
        // Asked only now, since the file may have been saved during the render.
        let keeps_material = self.keeps_material()?;

        let mut files = Vec::new();
        match self.preset.material {
            MaterialFile::Glb => {
                files.push(stage(self.material_path(), |file| write_glb(&export, &rendered, file))?);
            }
            MaterialFile::Text(text) => {
                // Settings come before their files, so that an engine that is watching never imports with others.
                for sidecar in (self.preset.sidecars)(&export) {
                    files.extend(self.stage_sidecar(sidecar)?);
                }
                let paths = export.textures.iter().map(|(_, file)| export.path(file));
                files.extend(paths.zip(rendered.into_iter().map(|rendered| rendered.file)));
                if keeps_material {
                    warnings.push(self.kept_warning(&export, &text(&export)));
                } else {
                    files.push(stage_text(self.material_path(), &text(&export))?);
                }
            }
        }
        let (written, files): (Vec<PathBuf>, Vec<Unfinished>) = files.into_iter().unzip();
        Unfinished::finish_together(&files)?;
        Ok(MaterialReport { written, warnings })
    }

    /// It also gives the share of the progress that it took.
    fn survey(&self, progress: Progress) -> Result<(Survey, f32), Error> {
        let (mut survey, mut done) =
            (Survey { transparency: Transparency::Opaque, ..Survey::UNCHANGED }, 0.0);
        let alone = |texture| self.stills(&[texture], Survey::UNCHANGED);
        if self.may_be_clear {
            survey.transparency =
                transparency(&alone(Texture::Opacity)?, &|share| progress(share * SURVEY_SHARE))?;
            done += SURVEY_SHARE;
        }
        if self.export.material.has(Map::Emission) {
            let progress = |share| progress(done + share * SURVEY_SHARE);
            survey.emission_strength = emission_strength(&alone(Texture::Emission)?, &progress)?;
            done += SURVEY_SHARE;
        }
        Ok((survey, done))
    }

    fn render(&self, export: &Export, progress: Progress) -> Result<Vec<Rendered>, Error> {
        let still = |(texture, file): &(Texture, String)| Still {
            path: match self.preset.material {
                MaterialFile::Glb => self.material_path(),
                MaterialFile::Text(_) => export.path(file),
            },
            bits: if *texture == Texture::Grey(Map::Height) { self.preset.height_bits } else { 8 },
            is_normal_map: texture.is_normal_map(),
        };
        let stills: Vec<Still> = export.textures.iter().map(still).collect();
        self.stills(&self.textures(), export.survey)?.render(&stills, progress)
    }

    /// Settings that the engine or the artist has saved are theirs, and are only mended where they cannot be right.
    fn stage_sidecar(&self, Sidecar { name, text }: Sidecar) -> Result<Option<(PathBuf, Unfinished)>, Error> {
        let path = self.export.path(&name);
        if !is_edited(&path).map_err(|error| Error::Read(path.clone(), error))? {
            return stage_text(path, &text).map(Some);
        }
        let existing = self.export.existing(&name).unwrap_or_default();
        let mended = Some((self.preset.mend_sidecar)(&existing, &text)).filter(|mended| *mended != existing);
        mended.map(|mended| stage(path, |file| file.write_all(mended.as_bytes()))).transpose()
    }

    fn kept_warning(&self, export: &Export, wanted: &str) -> String {
        let kept = export.existing(&export.material_file).unwrap_or_default();
        let unused = export.textures.iter().filter(|(_, file)| {
            let reference = (self.preset.reference)(export, file);
            wanted.contains(&reference) && !kept.contains(&reference)
        });
        let mut remarks: Vec<String> = unused.map(|(_, file)| format!(" It does not use {file}.")).collect();
        if export.survey.emission_strength != 1.0 {
            remarks.push(format!(" Its emission needs a strength of {}.", export.survey.emission_strength));
        }
        let (path, remarks) = (self.material_path(), remarks.concat());
        format!("{} has been edited, so it was kept.{remarks} Delete it to get a new one", path.display())
    }
}

fn stage_text(path: PathBuf, text: &str) -> Result<(PathBuf, Unfinished), Error> {
    stage(path, |file| file.write_all(text.as_bytes()).and_then(|()| fill_in(file)))
}

/// A whole file that has yet to take the place of `path`.
fn stage(
    path: PathBuf,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(PathBuf, Unfinished), Error> {
    let staged = |path: &Path| {
        let (unfinished, mut file) = Unfinished::create(path)?;
        write(&mut file)?;
        // It may replace settings that cannot be rendered again.
        file.sync_all().map(|()| unfinished)
    };
    match staged(&path) {
        Ok(unfinished) => Ok((path, unfinished)),
        Err(error) => Err(Error::Write(path, error)),
    }
}
