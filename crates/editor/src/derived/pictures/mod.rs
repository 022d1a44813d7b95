//! Pictures of graphs, which are drawn into textures on the window's device and stay there.
//!
//! A widget asks in every frame for what its *place* is to show, and gets that place's `Slot` as it is by then. An
//! order goes to the `evaluator`, which either samples it on the CPU or compiles it for the `gpu_queue`. Both work from
//! coarse to fine, in short steps. `display` turns the values into colours.

mod display;
mod evaluation;
mod evaluator;
mod gauge;
mod gpu_queue;
mod grid;
mod measures;
mod order;
mod picture;
mod remote;
mod slot;
mod source;
mod uploader;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use eframe::egui::Id;

use self::display::Display;
pub use self::display::{Filter, Fit};
use self::evaluation::Evaluation;
use self::gauge::Gauge;
use self::gpu_queue::GpuQueue;
pub use self::grid::{Framing, Layout};
pub use self::measures::Measures;
pub use self::order::BakeProgress;
use self::order::Order;
pub use self::picture::Picture;
pub(super) use self::remote::service;
pub use self::slot::Slot;
pub use self::source::{Source, SourceKey};
use self::uploader::{Delivery, Uploader};
use super::{Background, Graphics, ScreenTexture};

/// The most pictures that one frame takes in, and the most thumbnails during a drag.
const MOST_DELIVERIES: [usize; 2] = [32, 1];

pub struct Pictures {
    /// Before the evaluation, so that their orders are given up before it is waited for.
    slots: HashMap<Id, Slot>,
    evaluation: Evaluation,
    gpu_queue: GpuQueue,
    display: Display,
    gauge: Gauge,
    graphics: Graphics,
    background: Background,
    are_thumbnails: bool,
    shows_animation: bool,
    pipelines_built: Arc<AtomicU32>,
}

impl Pictures {
    pub fn large(background: &Background, graphics: &Graphics) -> Self {
        Self::new(background, graphics, false)
    }

    pub(super) fn small(background: &Background, graphics: &Graphics) -> Self {
        Self::new(background, graphics, true)
    }

    fn new(background: &Background, graphics: &Graphics, are_thumbnails: bool) -> Self {
        let pipelines_built = Arc::<AtomicU32>::default();
        let uploader = Uploader::new(graphics, Arc::clone(&pipelines_built));
        Self {
            slots: HashMap::new(),
            evaluation: Evaluation::new(background, uploader, are_thumbnails),
            gpu_queue: GpuQueue::new(graphics),
            display: Display::new(graphics),
            gauge: Gauge::new(graphics),
            graphics: graphics.clone(),
            background: background.clone(),
            are_thumbnails,
            shows_animation: false,
            pipelines_built,
        }
    }

    /// Says what a place is to show. What no frame asks for any longer is given up.
    pub fn want(&mut self, place: Id, source: &Source, framing: Framing) -> &Slot {
        let (slot, key) = (self.slots.entry(place).or_default(), source.key());
        if slot.wants(key, framing) {
            slot.give_up();
            // A CPU has drawn a thumbnail long before a driver has built its pipeline, unless the thumbnail moves.
            let is_next_frame = slot.picture.as_ref().is_some_and(|picture| picture.source == key);
            let is_worth_it = !self.are_thumbnails || is_next_frame || !self.background.has_threads;
            let wants_gpu = self.graphics.evaluates() && is_worth_it && slot.missed != Some(key);
            let order = Order::new(place, source.clone(), framing);
            match slot.drawable_for(key, framing).filter(|_| wants_gpu) {
                Some(drawable) => self.gpu_queue.push(Arc::clone(&order), drawable, !self.are_thumbnails),
                None => self.evaluation.push(&order, wants_gpu),
            }
            (slot.ordered, slot.running) = (Some((key, framing)), Some(order));
            (slot.has_begun, slot.is_up_to_date) = (false, true);
        }
        slot
    }

    pub fn slot(&self, place: Id) -> Option<&Slot> {
        self.slots.get(&place)
    }

    /// A place's picture, as the screen is to show it.
    pub fn display(&mut self, place: Id, filter: Filter) -> Option<&Arc<ScreenTexture>> {
        let slot = self.slots.get_mut(&place)?;
        slot.screen.take_if(|(shown, _)| *shown != filter);
        let picture = slot.picture.as_ref()?;
        Some(&slot.screen.get_or_insert_with(|| (filter, Arc::new(self.display.develop(picture, filter)))).1)
    }

    /// It is a frame or two behind the pointer.
    pub fn value_at(&mut self, picture: &Arc<Picture>, pixel: [u32; 2]) -> Option<[f32; 4]> {
        self.gauge.value_at(picture, pixel)
    }

    /// So that no picture of one document stands in for another's.
    pub fn clear(&mut self) {
        self.slots.clear();
    }

    pub(super) fn forget_idle(&mut self) {
        self.slots.retain(|_, slot| slot.is_in_frame);
    }

    pub fn begin_frame(&mut self) {
        let is_dragging = self.background.context.input(|input| input.pointer.any_down());
        let most = MOST_DELIVERIES[usize::from(is_dragging && self.are_thumbnails)];
        let deliveries = self.evaluation.deliveries(most);
        if deliveries.len() == most {
            self.graphics.keep_awake();
        }
        deliveries.into_iter().for_each(|(order, delivery)| self.take(order, delivery));
        for (order, picture) in self.gpu_queue.step() {
            let Some(slot) = self.slots.get_mut(&order.place) else { continue };
            let Some(picture) = picture else {
                slot.missed = Some(order.source.key());
                self.evaluation.push(&order, false);
                continue;
            };
            // One fit serves all the frames of a thumbnail.
            let is_next_frame = slot.picture.as_ref().is_some_and(|last| last.source == picture.source);
            slot.needs_measuring |= !(self.are_thumbnails && is_next_frame);
            slot.show(picture);
        }
        self.gauge.begin_frame();
        self.slots.values_mut().for_each(|slot| measure(slot, &self.gauge, &self.graphics));
    }

    fn take(&mut self, order: Arc<Order>, delivery: Delivery) {
        let Some(slot) = self.slots.get_mut(&order.place) else { return };
        match delivery {
            Delivery::Values { traits, values, measures, is_coarse } => {
                slot.show(Picture::new(&order, traits, values, is_coarse));
                (slot.measures, slot.needs_measuring, slot.reading) = (Some(measures), false, None);
            }
            Delivery::Drawable(drawable) => {
                let reads_no_bake = drawable.program.miss().is_none();
                slot.drawable = reads_no_bake.then(|| (order.source.key(), drawable.clone()));
                self.gpu_queue.push(order, drawable, !self.are_thumbnails);
            }
            Delivery::Failure(reason) => slot.fail(order.source.key(), reason),
        }
    }

    pub fn end_frame(&mut self) {
        self.shows_animation = false;
        for slot in self.slots.values_mut() {
            match std::mem::take(&mut slot.is_in_frame) {
                true => {
                    self.shows_animation |= slot.picture.as_ref().is_some_and(|picture| picture.is_animated)
                }
                false => slot.give_up(),
            }
        }
        self.evaluation.end_frame();
    }

    pub(super) fn shows_animation(&self) -> bool {
        self.shows_animation
    }

    pub fn pipelines_built(&self) -> u32 {
        self.pipelines_built.load(Ordering::Relaxed)
    }

    pub fn is_busy(&self) -> bool {
        let is_at_work = |slot: &Slot| slot.running.is_some() || slot.is_being_measured();
        self.slots.values().any(is_at_work)
            || self.evaluation.is_busy()
            || self.gpu_queue.is_busy()
            || self.gauge.is_busy()
    }
}

/// Collects a slot's measures from the GPU, and asks for those of its latest picture.
fn measure(slot: &mut Slot, gauge: &Gauge, graphics: &Graphics) {
    if let Some((ty, samples)) =
        slot.reading.as_ref().and_then(|(picture, reading)| Some((picture.ty, reading.pixels()?)))
    {
        slot.measures = (!samples.is_empty()).then(|| Arc::new(Measures::of(ty, &samples)));
        slot.reading = None;
    }
    if slot.reading.is_none() && std::mem::take(&mut slot.needs_measuring) {
        slot.reading = slot.picture.as_ref().map(|picture| (Arc::clone(picture), gauge.sample(picture)));
    }
    if slot.reading.is_some() {
        graphics.keep_awake();
    }
}
