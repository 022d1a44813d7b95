//! One run of a filter, over a rectangle of its bake.

use std::ops::Range;
use std::sync::Arc;

use super::reader::{Reader, Wants};
use super::schedule::{Progress, Stop};
use super::supply::sparse;
use super::tiles::{Tile, TileId, Tiles, covering, places};
use super::{Bake, Product};
use crate::cpu::{Pixels, Tape};
use crate::node_api::{Baking, Simulated};
use crate::plane::{Plane, Rect, threads};
use crate::terrain::{Pace, Stopped};

/// Of the inputs, on one thread at a time.
const BAND_PIXELS: usize = 1 << 16;
/// Filters work in about this many planes of their own for each that they are given.
const COPIES_OF_INPUTS: u64 = 4;
/// A pixel of a simulation takes about as long as this many of any other filter.
const SIMULATION_WORK: u64 = 64;

pub(super) struct Job {
    pub(super) bake: Arc<Bake>,
    pub(super) time: f32,
    area: Rect,
    /// With all that the filter reaches.
    padded: Rect,
    /// The tiles that its inputs are expected to read.
    pub(super) reads: Vec<TileId>,
}

impl Job {
    /// Also gives what its inputs want.
    pub(super) fn new(bake: &Arc<Bake>, time: f32, tiles: Rect, reach: [i32; 2]) -> (Self, Wants) {
        let area = bake.pixels_of(tiles);
        let job = Self { bake: Arc::clone(bake), time, area, padded: area.grown(reach), reads: Vec::new() };
        let mut wants = job.wants_of_inputs();
        if let Some(simulation) = bake.simulation() {
            places(simulation.all_tiles())
                .for_each(|place| wants.add(simulation, simulation.tile_id(time, place)));
        }
        (Self { reads: wants.ids().collect(), ..job }, wants)
    }

    fn wants_of_inputs(&self) -> Wants {
        let Some(tape) = self.bake.inputs.as_ref().filter(|_| !self.bake.upstream.is_empty()) else {
            return Wants::default();
        };
        let [columns, rows] = [0, 1].map(|axis| sparse(&self.centres(axis, self.drawn().along(axis))));
        let mut unused = vec![vec![0.0; columns.len() * rows.len()]; tape.results()];
        let mut buffers = Vec::from_iter(unused.iter_mut().map(Vec::as_mut_slice));
        let fill =
            |pixels: &dyn Pixels| tape.fill([&columns, &rows, &[0.0]], self.time, pixels, &mut buffers);
        Reader::run(&self.bake.upstream, &Tiles::new(), fill).1
    }

    /// Roughly how long it takes, in pixels of an ordinary filter.
    pub(super) fn work(&self) -> u64 {
        let is_simulation = matches!(self.bake.recipe.product, Product::Simulation(_));
        self.padded.pixels() as u64 * if is_simulation { SIMULATION_WORK } else { 1 }
    }

    /// Roughly the most that it holds while it runs.
    pub(super) fn bytes(&self) -> u64 {
        let inputs = self.bake.inputs.as_ref().map_or(0, Tape::results) as u64;
        let planes = match self.bake.recipe.product {
            Product::Simulation(simulation) => simulation.planes,
            Product::Port(_) => inputs * if self.padded == self.area { 1 } else { COPIES_OF_INPUTS },
        };
        let floats = planes * self.padded.pixels() as u64 + (self.bake.channels * self.area.pixels()) as u64;
        floats * size_of::<f32>() as u64
    }

    pub(super) fn makes(&self) -> impl Iterator<Item = TileId> {
        places(covering(self.area)).map(|place| self.bake.tile_id(self.time, place))
    }

    /// `supply` makes the tiles that its inputs read unexpectedly.
    pub(super) fn run(
        &self,
        held: &Tiles,
        supply: impl Fn(Wants) -> Result<Tiles, Stop>,
        progress: Progress,
    ) -> Result<Vec<(TileId, Tile)>, Stop> {
        let go_on = || progress(0.0).continue_value().ok_or(Stop::Cancelled);
        let inputs = self.bake.inputs.as_ref().map(|tape| self.draw(tape, held, supply, go_on));
        let inputs = inputs.transpose()?.into_iter().flatten().map(|plane| self.repeated(plane)).collect();
        let recipe = &self.bake.recipe;
        let planes = recipe.with_settings(self.time, |baking| match recipe.product {
            Product::Simulation(simulation) => (simulation.run)(baking, inputs, Pace::new(progress)),
            Product::Port(_) => Ok(self.filter(baking, inputs, held)),
        });
        let planes = planes.map_err(|Stopped| Stop::Cancelled)?;
        Ok(self.makes().map(|id| (id, self.bake.cut_tile(&planes, id.place))).collect())
    }

    fn filter(&self, baking: &Baking, inputs: Vec<Plane>, held: &Tiles) -> Vec<Plane> {
        let run = |baking: &Baking| (self.bake.recipe.filter.run)(baking, inputs, self.area);
        let Some(simulation) = self.bake.simulation() else { return run(baking) };
        let plane = |channel: usize, rect: Rect| simulation.plane(held, self.time, channel, rect);
        let size = simulation.recipe.size().map(Option::unwrap_or_default);
        run(&Baking { simulated: Some(Simulated { size, plane: &plane }), ..*baking })
    }

    /// The padded rectangle, but no more than one period of it.
    fn drawn(&self) -> Rect {
        let [columns, rows] =
            [0, 1].map(|axis| match (self.bake.recipe.periods()[axis], self.padded.along(axis)) {
                (Some(period), pixels) if pixels.len() > period as usize => 0..period,
                (_, pixels) => pixels,
            });
        Rect::new(columns, rows)
    }

    /// The positions of some columns or rows.
    fn centres(&self, axis: usize, pixels: Range<i32>) -> Vec<f32> {
        let (period, density) = (self.bake.recipe.periods()[axis], self.bake.recipe.layout.density[axis]);
        pixels
            .map(|pixel| (period.map_or(pixel, |period| pixel.rem_euclid(period)) as f32 + 0.5) / density)
            .collect()
    }

    fn draw(
        &self,
        tape: &Tape,
        held: &Tiles,
        supply: impl Fn(Wants) -> Result<Tiles, Stop>,
        go_on: impl Fn() -> Result<(), Stop> + Sync,
    ) -> Result<Vec<Plane>, Stop> {
        let rect = self.drawn();
        let mut planes: Vec<Plane> = (0..tape.results()).map(|_| Plane::zeros(rect)).collect();
        let (columns, mut held) = (self.centres(0, rect.columns()), std::borrow::Cow::Borrowed(held));
        let mut bands = Plane::bands(&mut planes, (BAND_PIXELS / rect.width()).max(1));
        while !bands.is_empty() {
            let outcomes = threads::map(std::mem::take(&mut bands), |(top, mut buffers)| {
                go_on()?;
                let rows = self.centres(1, top..top + (buffers[0].len() / columns.len()) as i32);
                let ((), misses) = Reader::run(&self.bake.upstream, &held, |pixels| {
                    tape.fill([&columns, &rows, &[0.0]], self.time, pixels, &mut buffers);
                });
                Ok(((top, buffers), misses))
            });
            let mut wants = Wants::default();
            for outcome in outcomes {
                let (band, misses) = outcome?;
                bands.extend((!misses.is_empty()).then_some(band));
                wants.merge(misses);
            }
            if !wants.is_empty() {
                held.to_mut().extend(supply(wants)?);
            }
        }
        Ok(planes)
    }

    /// A plane of the [`drawn`](Self::drawn) rectangle, over all of the padded one.
    fn repeated(&self, plane: Plane) -> Plane {
        let drawn = plane.rect;
        if drawn == self.padded {
            return plane;
        }
        let within =
            |axis: usize, pixel: i32| (pixel - drawn.start[axis]).rem_euclid(drawn.along(axis).len() as i32);
        Plane::from_rows(self.padded, |y, mut out| {
            let row = plane.row(drawn.start[1] + within(1, y));
            let mut from = &row[within(0, self.padded.start[0]) as usize..];
            while let Some(part) =
                out.split_off_mut(..from.len().min(out.len())).filter(|part| !part.is_empty())
            {
                part.copy_from_slice(&from[..part.len()]);
                from = row;
            }
        })
    }
}
