//! Carries out a plan. The files that differ only in their output are written together.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::draw::Drawer;
use super::image::Image;
use super::meter::Meter;
use super::plan::Job;
use super::request::Packing;
use super::sampler::Sampler;
use super::stream::Stream;
use super::upcoming::Upcoming;
use super::{Destinations, Plan};
use crate::Error;
#[cfg(feature = "gpu")]
use crate::gpu::Gpu;
use crate::node_api::Source;
use crate::passes::Pass;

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
        let mut run = Run {
            plan: self,
            meter: self.meter(progress),
            finished,
            #[cfg(feature = "gpu")]
            gpu: self.request.options.gpu.then(Gpu::new).transpose()?,
            compiled: None,
            upcoming: Upcoming::new(self),
        };
        run.meter.add_samples(0)?;
        for (seed, group) in
            self.seeds().flat_map(|seed| (0..self.groups.len()).map(move |group| (seed, group)))
        {
            for job in self.jobs_with(seed, self.groups[group][0]) {
                let outputs = run.outputs_to_write(destinations, job, &self.groups[group])?;
                run.write_outputs(job, group, outputs)?;
            }
        }
        Ok(())
    }

    fn meter<'a>(&self, progress: &'a (dyn Fn(f32) -> ControlFlow<()> + Sync)) -> Meter<'a> {
        let mut files =
            (f64::from(self.seeds().end() - self.seeds().start()) + 1.0) * self.outputs.len() as f64;
        files *= self.request.grid.wanted.iter().map(|tiles| tiles.len() as f64).product::<f64>();
        let pixels: f64 = self.region_size().iter().map(|&side| side as f64).product();
        let mut samples_a_file = pixels * self.pixels.offsets().len() as f64;
        for sequence in [&self.request.frames, &self.request.layers] {
            let total = if sequence.packing == Packing::Files { &mut files } else { &mut samples_a_file };
            *total *= sequence.wanted.len() as f64;
        }
        Meter::new(progress, files, samples_a_file)
    }
}

/// Its methods fail only when it is cancelled.
struct Run<'a> {
    plan: &'a Plan,
    meter: Meter<'a>,
    finished: &'a mut dyn FnMut(&Path, Result<Report, Error>),
    #[cfg(feature = "gpu")]
    gpu: Option<Gpu>,
    /// Kept for the next frame or slice.
    compiled: Option<(SeedAndOutputs, Vec<Compiled>)>,
    upcoming: Upcoming<'a>,
}

type SeedAndOutputs = (u32, Vec<usize>);

/// Some outputs, and what draws them. There are several only where a seed or the GPU takes a group past a limit.
type Compiled = (Vec<usize>, Result<Sampler, Error>);

impl Run<'_> {
    /// Those of a group whose file for this job is neither refused nor skipped.
    fn outputs_to_write(
        &mut self,
        destinations: &mut Destinations,
        job: Job,
        group: &[usize],
    ) -> Result<Vec<usize>, Error> {
        let mut outputs = Vec::new();
        for &output in group {
            let path = self.plan.path(Job { output, ..job });
            match destinations.check(self.plan, Job { output, ..job }) {
                Err(error) => (self.finished)(&path, Err(error)),
                Ok(()) if self.plan.request.options.skip_existing && path.is_file() => {
                    (self.finished)(&path, Ok(Report { skipped: 1, ..Report::default() }));
                }
                Ok(()) => outputs.push(output),
            }
        }
        self.meter.add_files(group.len() - outputs.len())?;
        Ok(outputs)
    }

    fn write_outputs(&mut self, job: Job, group: usize, outputs: Vec<usize>) -> Result<(), Error> {
        if outputs.is_empty() {
            return Ok(());
        }
        let key = (job.seed, outputs);
        let known = self.compiled.take().filter(|(known, _)| *known == key);
        let compiled = known.map_or_else(|| self.compile(job.seed, &key.1), |(_, compiled)| compiled);
        self.upcoming.start(job.seed, group, compiled.iter().flat_map(|(_, sampler)| sampler));
        let (count, mut kept) = (compiled.len(), Vec::new());
        for (outputs, sampler) in compiled {
            let paths: Vec<PathBuf> =
                outputs.iter().map(|&output| self.plan.path(Job { output, ..job })).collect();
            self.meter.start_files(paths.len())?;
            let outcomes = sampler.and_then(|sampler| {
                let outcomes = self.write_files(job, &outputs, &sampler, &paths);
                kept.push((outputs, Ok(sampler)));
                outcomes
            });
            // What stops all the files is told once.
            for (path, outcome) in paths.iter().zip(outcomes.unwrap_or_else(|error| vec![Err(error)])) {
                if let Err(Error::Cancelled) = outcome {
                    return Err(Error::Cancelled);
                }
                (self.finished)(path, outcome);
            }
            self.meter.add_files(paths.len())?;
        }
        self.compiled = (kept.len() == count).then_some((key, kept));
        Ok(())
    }

    fn compile(&mut self, seed: u32, outputs: &[usize]) -> Vec<Compiled> {
        let plan = self.plan;
        let graph = match plan.seeded_graph(seed) {
            Ok(graph) => graph,
            Err(error) => return vec![(outputs.to_vec(), Err(error))],
        };
        let compile = |Pass { results, .. }: &Pass| {
            let sampler = Sampler::new(&graph, results, plan.pixels)?;
            #[cfg(feature = "gpu")]
            if let Some(gpu) = &mut self.gpu {
                return sampler.on_gpu(gpu, &graph, results);
            }
            Ok(sampler)
        };
        let sources: Vec<Source> = outputs.iter().map(|&output| plan.outputs[output].1).collect();
        let passes = graph.passes(&sources, plan.raster(), compile);
        passes
            .map(|(pass, sampler)| (pass.places.iter().map(|&place| outputs[place]).collect(), sampler))
            .collect()
    }

    fn write_files(
        &self,
        job: Job,
        outputs: &[usize],
        sampler: &Sampler,
        paths: &[PathBuf],
    ) -> Result<Vec<Result<Report, Error>>, Error> {
        let (plan, meter) = (self.plan, &self.meter);
        let images: Vec<Image> = (plan.storages(outputs, sampler)?.into_iter().zip(&sampler.averagings))
            .map(|(storage, &averaging)| Image::new(plan, job, storage, averaging, meter))
            .collect();
        let drawer =
            Drawer { plan, job, sampler, meter, bleeding: images.iter().map(Image::bleeding).collect() };
        let files = Stream { drawer, images: &images, paths }.write(plan.request.format)?;
        let reports = files.into_iter().zip(paths).zip(&images).map(|((file, path), image)| {
            file?.finish().map_err(|error| Error::Write(path.clone(), error))?;
            Ok(Report { written: 1, skipped: 0, clipped: image.is_clipped() })
        });
        Ok(reports.collect())
    }
}
