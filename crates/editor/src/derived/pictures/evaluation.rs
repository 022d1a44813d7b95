//! Where the evaluator runs: on a thread, or in a page's helper.

use std::sync::Arc;

use super::evaluator::{Evaluator, Job};
use super::order::{Order, Outcome};
use super::remote::Remote;
use super::uploader::{Delivery, Uploader};
use crate::derived::background::{Background, Worker};

pub enum Evaluation {
    Worker(Worker<Job, (Arc<Order>, Delivery)>),
    Helper(Box<Remote>),
}

impl Evaluation {
    pub fn new(background: &Background, uploader: Uploader, is_for_thumbnails: bool) -> Self {
        let mut uploader = match Remote::new(uploader, is_for_thumbnails) {
            Ok(remote) => return Self::Helper(remote),
            Err(uploader) => uploader,
        };
        let mut evaluator = Evaluator::new(is_for_thumbnails);
        Self::Worker(Worker::new(background, move |job: Job, outbox| {
            let order = Arc::clone(&job.order);
            let mut deliver = |mut outcome: Outcome| {
                let pages = uploader.pages_of(&mut outcome);
                uploader
                    .deliver(outcome, pages)
                    .map(|delivery| outbox.send((Arc::clone(&order), delivery)))
                    .is_some()
            };
            let show_progress = |progress| {
                *order.progress.lock() = progress;
                true
            };
            if let Some(rest) = evaluator.run(job, &mut deliver, &show_progress) {
                outbox.resume_later(rest.rank(), rest);
            }
        }))
    }

    pub fn push(&mut self, order: &Arc<Order>, wants_gpu: bool) {
        match self {
            Self::Worker(worker) => worker.push(0, Job::new(order, wants_gpu)),
            Self::Helper(remote) => remote.push(order, wants_gpu),
        }
    }

    /// No more than `most`, and none that is no longer wanted.
    pub fn deliveries(&mut self, most: usize) -> Vec<(Arc<Order>, Delivery)> {
        match self {
            Self::Worker(worker) => {
                worker.results().filter(|(order, _)| order.is_wanted()).take(most).collect()
            }
            Self::Helper(remote) => remote.deliveries(most),
        }
    }

    /// Passes on which orders were given up. A thread sees that by itself.
    pub fn end_frame(&mut self) {
        if let Self::Helper(remote) = self {
            remote.cancel_unwanted();
        }
    }

    pub fn is_busy(&self) -> bool {
        match self {
            Self::Worker(worker) => worker.is_busy(),
            Self::Helper(remote) => remote.is_busy(),
        }
    }
}
