//! One place that shows a picture. It keeps its last one until the next has come.

use std::sync::Arc;

use super::order::{BakeProgress, Order};
use super::uploader::Drawable;
use super::{Filter, Framing, Measures, Picture, SourceKey};
use crate::derived::graphics::{Reading, ScreenTexture};

#[derive(Default)]
pub struct Slot {
    pub picture: Option<Arc<Picture>>,
    /// Why there is no picture, and of which source.
    pub(super) failure: Option<(SourceKey, String)>,
    /// Those of a picture that the GPU drew come a frame or two after it.
    pub measures: Option<Arc<Measures>>,
    /// The picture on the screen, once it has been asked for.
    pub screen: Option<(Filter, Arc<ScreenTexture>)>,
    /// What was last ordered, unless that was given up.
    pub(super) ordered: Option<(SourceKey, Framing)>,
    pub(super) running: Option<Arc<Order>>,
    /// What the GPU last drew here, which it can draw again without the evaluator.
    pub(super) drawable: Option<(SourceKey, Drawable)>,
    /// A source for which the GPU lacked a tile of a bake, and which the CPU therefore draws.
    pub missed: Option<SourceKey>,
    /// The running order has given a coarse picture.
    pub(super) has_begun: bool,
    pub(super) needs_measuring: bool,
    pub(super) reading: Option<(Arc<Picture>, Reading)>,
    pub(super) is_in_frame: bool,
    pub(super) is_up_to_date: bool,
}

impl Slot {
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_ref().map(|(_, reason)| reason.as_str())
    }

    /// Whether it has the finest picture of what is wanted, or the reason why there is none.
    pub fn is_final(&self) -> bool {
        self.is_up_to_date && self.running.is_none()
    }

    pub fn progress(&self) -> Option<BakeProgress> {
        *self.running.as_ref()?.progress.lock()
    }

    /// Notes what is wanted, and says whether to order it now.
    ///
    /// An order's first pass is always finished, or a drag would show nothing. So is a long bake that the next order
    /// would only start again.
    pub(super) fn wants(&mut self, source: SourceKey, framing: Framing) -> bool {
        let is_still =
            self.picture.as_ref().is_some_and(|picture| picture.source == source && !picture.is_animated)
                || self.failure.as_ref().is_some_and(|(failed, _)| *failed == source);
        let same_values =
            self.ordered.filter(|(key, old)| *key == source && (is_still || old.time == framing.time));
        self.is_up_to_date =
            same_values.is_some_and(|(_, old)| old.layout == framing.layout && old.z == framing.z);
        self.is_in_frame = true;
        let is_baking = self.progress().is_some();
        let must_wait =
            if is_baking { same_values.is_some() } else { self.running.is_some() && !self.has_begun };
        !self.is_up_to_date && !must_wait
    }

    pub(super) fn drawable_for(&self, source: SourceKey, framing: Framing) -> Option<Drawable> {
        let (_, drawable) = self.drawable.as_ref().filter(|(drawn, _)| *drawn == source)?;
        (framing.layout.resolution(drawable.traits.extent) == drawable.traits.resolution)
            .then(|| drawable.clone())
    }

    pub(super) fn give_up(&mut self) {
        if let Some(order) = self.running.take() {
            order.cancel();
            self.ordered = None;
        }
    }

    pub(super) fn show(&mut self, picture: Picture) {
        self.running = self.running.take().filter(|_| picture.is_coarse);
        (self.picture, self.screen, self.failure, self.has_begun) =
            (Some(Arc::new(picture)), None, None, true);
    }

    pub(super) fn fail(&mut self, source: SourceKey, reason: String) {
        (self.picture, self.screen, self.measures, self.running) = (None, None, None, None);
        self.failure = Some((source, reason));
    }

    pub(in crate::derived) fn is_being_measured(&self) -> bool {
        self.needs_measuring || self.reading.is_some()
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.give_up();
    }
}
