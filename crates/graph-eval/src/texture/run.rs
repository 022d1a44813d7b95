//! Carries out a plan, a file at a time.

use std::ops::ControlFlow;
use std::path::Path;

use super::image::Image;
use super::meter::Meter;
use super::plan::Job;
use super::request::Packing;
use super::sampler::Sampler;
use super::{Destinations, Plan, write};
use crate::Error;
#[cfg(feature = "gpu")]
use crate::gpu::Gpu;
use crate::save::{make_folder_for, write_atomically};

/// What a run did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How many files were written.
    pub written: u64,
    /// How many were already there, and left alone.
    pub skipped: u64,
    /// Some values were outside what the format holds, which for integers is 0..1.
    pub clipped: bool,
}

impl Plan {
    /// Writes the files, and any folders that they need, using the current rayon pool.
    ///
    /// `progress` is told the share that is done, from any thread. If it breaks, the run ends with
    /// [`Error::Cancelled`]. A file that fails does not stop the others, and the first such error is returned
    /// at the end. A file appears under its name only once it is whole.
    pub fn run(&self, progress: impl Fn(f32) -> ControlFlow<()> + Sync) -> Result<Report, Error> {
        let (mut total, mut failure) = (Report::default(), None);
        self.run_each(&mut self.destinations()?, &progress, &mut |_, outcome| match outcome {
            Ok(report) => {
                total.written += report.written;
                total.skipped += report.skipped;
                total.clipped |= report.clipped;
            }
            Err(error) => drop(failure.get_or_insert(error)),
        })?;
        failure.map_or(Ok(total), Err)
    }

    /// Tells `finished` how each file went. It fails only with what stops them all.
    ///
    /// This plan must be among those of `destinations`.
    #[doc(hidden)]
    pub fn run_each(
        &self,
        destinations: &mut Destinations,
        progress: &(dyn Fn(f32) -> ControlFlow<()> + Sync),
        finished: &mut dyn FnMut(&Path, Result<Report, Error>),
    ) -> Result<(), Error> {
        let meter = self.meter(progress);
        let mut compiler = Compiler {
            #[cfg(feature = "gpu")]
            gpu: self.request.options.gpu.then(Gpu::new).transpose()?,
            latest: None,
        };
        meter.add_samples(0)?;
        for job in self.jobs() {
            let path = self.path(job);
            let outcome = destinations.check(self, job).and_then(|()| {
                if self.request.options.skip_existing && path.is_file() {
                    return Ok(Report { skipped: 1, ..Report::default() });
                }
                self.write(job, compiler.sampler(self, job)?, &path, &meter)
            });
            if let Err(Error::Cancelled) = outcome {
                return Err(Error::Cancelled);
            }
            finished(&path, outcome);
            meter.add_file()?;
        }
        Ok(())
    }

    fn meter<'a>(&self, progress: &'a (dyn Fn(f32) -> ControlFlow<()> + Sync)) -> Meter<'a> {
        let mut files =
            (f64::from(self.seeds().end() - self.seeds().start()) + 1.0) * self.outputs.len() as f64;
        let pixels: f64 = self.region().iter().map(|side| side.len() as f64).product();
        let mut samples_a_file = pixels * self.pixels.offsets().len() as f64;
        for sequence in [&self.request.frames, &self.request.layers] {
            let total = if sequence.packing == Packing::Files { &mut files } else { &mut samples_a_file };
            *total *= sequence.wanted.len() as f64;
        }
        Meter::new(progress, files, samples_a_file)
    }

    fn write(&self, job: Job, sampler: &Sampler, path: &Path, meter: &Meter) -> Result<Report, Error> {
        let image = Image::new(self, job, sampler, meter)?;
        make_folder_for(path)?;
        write_atomically(path, |file| {
            write::write(self.request.format, &image, file).map_err(|error| {
                error.downcast().unwrap_or_else(|error| Error::Write(path.to_owned(), error))
            })
        })?;
        Ok(Report { written: 1, skipped: 0, clipped: image.is_clipped() })
    }
}

/// Compiles once for all the frames and slices of an output, and not at all for files that are skipped.
struct Compiler {
    #[cfg(feature = "gpu")]
    gpu: Option<Gpu>,
    /// With its seed and output.
    latest: Option<((u32, usize), Sampler)>,
}

impl Compiler {
    fn sampler(&mut self, plan: &Plan, job: Job) -> Result<&Sampler, Error> {
        let key = (job.seed, job.output);
        let latest = match self.latest.take().filter(|(known, _)| *known == key) {
            Some(latest) => latest,
            None => (key, self.compile(plan, job)?),
        };
        Ok(&self.latest.insert(latest).1)
    }

    fn compile(&mut self, plan: &Plan, job: Job) -> Result<Sampler, Error> {
        let (mut graph, output) = (plan.graph.clone(), plan.outputs[job.output].1);
        if plan.request.options.seeds.is_some() {
            graph.set_seed(job.seed)?;
        }
        let sampler = Sampler::new(&graph, output, plan.pixels)?;
        #[cfg(feature = "gpu")]
        if let Some(gpu) = &mut self.gpu {
            return sampler.on_gpu(gpu, &graph, output);
        }
        Ok(sampler)
    }
}
