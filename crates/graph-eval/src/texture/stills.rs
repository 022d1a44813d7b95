//! One picture of each of some outputs, for a caller that names the files itself and decides when they appear.

use std::ops::ControlFlow;
use std::path::PathBuf;

use rayon::prelude::*;

use super::average::Averaging;
use super::draw::Drawer;
use super::format::Storage;
use super::groups::band_rows;
use super::image::Image;
use super::meter::Meter;
use super::sampler::Sampler;
use super::stream::Stream;
use super::{Format, Options, Plan};
use crate::node_api::{Green, Signal, Source};
use crate::save::Unfinished;
use crate::{Error, Graph};

/// Told the share that is done, from any thread. It breaks to cancel.
pub(crate) type Progress<'a> = &'a (dyn Fn(f32) -> ControlFlow<()> + Sync);

/// How one output is to be stored.
pub(crate) struct Still {
    pub(crate) path: PathBuf,
    pub(crate) bits: u8,
    /// It is averaged and compressed as one, whatever made it.
    pub(crate) is_normal_map: bool,
}

/// A whole file that does not have its name yet.
pub(crate) struct Rendered {
    pub(crate) file: Unfinished,
    pub(crate) is_clipped: bool,
}

pub(crate) struct Stills(Plan);

impl Stills {
    /// Compiles the outputs that `options` names, and refuses what they or the format cannot give.
    pub(crate) fn new(graph: &Graph, format: Format, options: &Options) -> Result<Self, Error> {
        let unused_pattern = PathBuf::from("{output}").with_extension(format.extension());
        Plan::without_destinations(graph, "", &unused_pattern, options).map(Self)
    }

    /// The width and height of each picture.
    pub(crate) fn size(&self) -> [usize; 2] {
        self.0.image_size()
    }

    /// What `summarise` makes of each band of an output's values.
    pub(crate) fn scan<T: Send>(
        &self,
        output: usize,
        progress: Progress,
        summarise: impl Fn(&[f32]) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let (plan, sampler, meter) = (&self.0, &self.sampler(&[output])?, &self.meter(progress, 1));
        meter.start_files(1)?;
        let drawer = Drawer { plan, job: plan.first_job(output), sampler, meter, bleeding: vec![None] };
        let _bakes = drawer.bake(0)?;
        let (height, rows) = (self.size()[1], band_rows(self.size(), sampler.program().types[0]));
        let band = |top: usize| Ok(summarise(&drawer.draw(0, top..height.min(top + rows))?[0]));
        (0..height).into_par_iter().step_by(rows).map(band).collect()
    }

    /// Writes a temporary file for each output, beside the path of its still, and stops at the first that fails.
    pub(crate) fn render(&self, stills: &[Still], progress: Progress) -> Result<Vec<Rendered>, Error> {
        let (plan, meter) = (&self.0, &self.meter(progress, stills.len()));
        let mut rendered = Vec::new();
        for group in &plan.groups {
            let (job, mut sampler) = (plan.first_job(group[0]), self.sampler(group)?);
            let mut images = Vec::new();
            for (result, &output) in group.iter().enumerate() {
                if stills[output].is_normal_map {
                    sampler.averagings[result] = Averaging::Normal;
                }
                let storage = self.storage(output, &stills[output], sampler.program().is_opaque(result))?;
                images.push(Image::new(plan, job, storage, sampler.averagings[result], meter));
            }
            let paths: Vec<PathBuf> = group.iter().map(|&output| stills[output].path.clone()).collect();
            let bleeding = images.iter().map(Image::bleeding).collect();
            let drawer = Drawer { plan, job, sampler: &sampler, meter, bleeding };
            meter.start_files(group.len())?;
            let files = Stream { drawer, images: &images, paths: &paths }.write(plan.request.format)?;
            for ((&output, file), image) in group.iter().zip(files).zip(&images) {
                rendered.push((output, Rendered { file: file?, is_clipped: image.is_clipped() }));
            }
            meter.add_files(group.len())?;
        }
        rendered.sort_by_key(|&(output, _)| output);
        Ok(rendered.into_iter().map(|(_, file)| file).collect())
    }

    fn storage(&self, output: usize, still: &Still, is_opaque: bool) -> Result<Storage, Error> {
        let signal = Signal { normal_map: still.is_normal_map.then_some(Green::Up), ..self.0.signal(output) };
        let request = &self.0.request;
        request
            .format
            .storage(signal, is_opaque, Some(still.bits), request.options.compress)
            .map_err(Error::Request)
    }

    fn sampler(&self, outputs: &[usize]) -> Result<Sampler, Error> {
        let sources: Vec<Source> = outputs.iter().map(|&output| self.0.outputs[output].1).collect();
        Sampler::new(&self.0.graph, &sources, self.0.pixels)
    }

    fn meter<'a>(&self, progress: Progress<'a>, files: usize) -> Meter<'a> {
        let [width, height] = self.size().map(|side| side as f64);
        Meter::new(progress, files as f64, width * height * self.0.pixels.offsets().len() as f64)
    }
}
