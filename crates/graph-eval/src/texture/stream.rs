//! Draws the bands of a group's files on all threads, and hands them to the files' sinks in order.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::{self, BufWriter};
use std::ops::Range;
use std::path::{Path, PathBuf};

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::Format;
use super::draw::Drawer;
use super::image::{Band, Image};
use super::write::{self, Sink};
use crate::Error;
use crate::save::{Handle, Unfinished, make_folder_for};

/// In a batch, all of which is held in memory.
const BANDS_PER_THREAD: usize = 4;
/// Bounds the memory of a batch of bands, however many threads there are. Each file adds as much, up to a few.
const BATCH_FLOATS_A_FILE: usize = 12 << 20;
const MOST_BUDGETED_FILES: usize = 4;
/// More files than this are opened for each write, so that no limit on open files is met.
const MOST_OPEN_FILES: usize = 8;

/// Each file, whole but without its name, or why it failed. Or else the error that stopped them all.
type Outcomes = Result<Vec<Result<Unfinished, Error>>, Error>;

pub(super) struct Stream<'a> {
    pub(super) drawer: Drawer<'a>,
    pub(super) images: &'a [Image<'a>],
    pub(super) paths: &'a [PathBuf],
}

struct OpenFile<S> {
    sink: S,
    unfinished: Unfinished,
}

/// What one band of the group comes to: for each file, a packet for each band of its own.
type Packets<S> = Vec<Vec<io::Result<<S as Sink>::Packet>>>;

impl Stream<'_> {
    /// A file that fails does not stop the others.
    pub(super) fn write(&self, format: Format) -> Outcomes {
        match format {
            Format::Png => self.write_to::<write::Png>(),
            Format::Tiff => self.write_to::<write::Tiff>(),
            Format::Exr => self.write_to::<write::Exr>(),
            Format::R16 | Format::R32 => self.write_to::<write::Heights>(),
            Format::Raw => self.write_to::<write::HeightsFromBottom>(),
            Format::Dds => self.write_to::<write::Levels<write::Dds>>(),
            Format::Ktx2 => self.write_to::<write::Levels<write::Ktx2>>(),
            Format::Jpeg => self.write_to::<write::WholePages<write::Jpeg>>(),
            Format::WebP => self.write_to::<write::WholePages<write::WebP>>(),
            Format::Tga => self.write_to::<write::Tga>(),
            Format::Gif => self.write_to::<write::WholePages<write::Gif>>(),
        }
    }

    fn write_to<S: Sink>(&self) -> Outcomes {
        let targets = || self.images.iter().zip(self.paths);
        let mut files: Vec<_> = targets().map(|(image, path)| self.open::<S>(image, path)).collect();
        if files.iter().any(Result::is_ok) {
            self.draw_all::<S>(|packets| {
                for ((file, packets), (image, path)) in files.iter_mut().zip(packets).zip(targets()) {
                    let Ok(OpenFile { sink, .. }) = file else { continue };
                    if let Err(error) = packets.into_iter().try_for_each(|packet| sink.write(image, packet?))
                    {
                        *file = Err(failed(path, error));
                    }
                }
                files.iter().any(Result::is_ok)
            })?;
        }
        let finished = files.into_iter().zip(targets()).map(|(file, (image, path))| {
            let OpenFile { sink, unfinished } = file?;
            sink.finish(image).map(|()| unfinished).map_err(|error| failed(path, error))
        });
        Ok(finished.collect())
    }

    fn open<S: Sink>(&self, image: &Image, path: &Path) -> Result<OpenFile<S>, Error> {
        make_folder_for(path)?;
        let opened = Unfinished::create(path).and_then(|(unfinished, file)| {
            let stays_open = self.paths.len() <= MOST_OPEN_FILES;
            let handle = if stays_open { Handle::Open(file) } else { Handle::closed(unfinished.path()) };
            Ok(OpenFile { sink: S::start(image, BufWriter::new(handle))?, unfinished })
        });
        opened.map_err(|error| failed(path, error))
    }

    /// Gives `write` every band in order, on this thread, for as long as it says to go on.
    fn draw_all<S: Sink>(&self, mut write: impl FnMut(Packets<S>) -> bool) -> Result<(), Error> {
        let [width, height] = self.drawer.plan.image_size();
        let band_rows = self.images.iter().map(Image::band_rows).fold(1, usize::max);
        let components: usize = self.images.iter().map(|image| image.encoding.ty.components()).sum();
        let budget = BATCH_FLOATS_A_FILE * self.images.len().min(MOST_BUDGETED_FILES);
        let (threads, most_bands) =
            (rayon::current_num_threads(), (budget / (band_rows * width * components)).max(1));
        let batch_bands = most_bands.min(BANDS_PER_THREAD * threads);
        // Allocators keep what each thread frees, so huge bands must not wander over many threads.
        let few_threads =
            (threads > most_bands).then(|| ThreadPoolBuilder::new().num_threads(most_bands).build());
        let few_threads =
            few_threads.transpose().map_err(|error| failed(&self.paths[0], io::Error::other(error)))?;
        let mut bands = (0..self.drawer.plan.request.pages()).flat_map(|page| {
            (0..height).step_by(band_rows).map(move |top| (page, top..height.min(top + band_rows)))
        });

        // Each batch is written while the next is being made.
        let (mut ready, mut baked) = (Vec::new(), BTreeMap::new());
        loop {
            let batch: Vec<_> = bands.by_ref().take(batch_bands).collect();
            if batch.is_empty() {
                ready.into_iter().all(write);
                return Ok(());
            }
            for &(page, _) in &batch {
                if let Entry::Vacant(entry) = baked.entry(page) {
                    entry.insert(self.drawer.bake(page)?);
                }
            }
            // Only now, since the next page may read what the last one did.
            baked.retain(|&page, _| page >= batch[0].0);
            let mut next = Ok(Vec::new());
            let make = || batch.into_par_iter().map(|(page, rows)| self.packets::<S>(page, rows)).collect();
            let goes_on = rayon::in_place_scope(|scope| {
                scope.spawn(|_| {
                    next = match &few_threads {
                        Some(pool) => pool.install(make),
                        None => make(),
                    }
                });
                ready.into_iter().all(&mut write)
            });
            ready = next?;
            if !goes_on {
                return Ok(());
            }
        }
    }

    fn packets<S: Sink>(&self, page: usize, rows: Range<usize>) -> Result<Packets<S>, Error> {
        let values = self.drawer.draw(page, rows.clone())?;
        let packets = self.images.iter().zip(values).map(|(image, values)| {
            let bands = Band { page, rows: rows.clone(), values }.split(image.band_rows());
            bands.into_iter().map(|band| S::pack(image, band)).collect()
        });
        Ok(packets.collect())
    }
}

/// An error of our own may come back inside that of a sink.
fn failed(path: &Path, error: io::Error) -> Error {
    error.downcast().unwrap_or_else(|error| Error::Write(path.to_owned(), error))
}
