//! Answers one question at a time, on a thread or in a helper.

use std::any::type_name;
use std::collections::BTreeSet;
use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use graph_eval::Error;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::message::{decode, encode};
use super::{Background, Page, Service, Worker};
use crate::platform::Helper;

/// A helper reports its progress in so many steps.
const PROGRESS_STEPS: f32 = 200.0;

/// It is told the share that is done, from any thread, and breaks if the answer is no longer wanted.
pub type Progress<'a> = &'a (dyn Fn(f32) -> ControlFlow<()> + Sync);

/// Each is listed in `derived::service_for`.
pub trait Question: Serialize + DeserializeOwned + Send + 'static {
    type Answer: Serialize + DeserializeOwned + Send + 'static;

    /// Those that the answer is read from.
    fn files(&self) -> BTreeSet<PathBuf>;

    fn answer(&self, progress: Progress) -> Result<Self::Answer, Error>;
}

/// A question with its answer, or with why it has none.
type Answered<Q> = (Q, Result<<Q as Question>::Answer, String>);

pub struct Answerer<Q: Question> {
    shared: Arc<Shared>,
    runner: Runner<Q>,
}

#[derive(Default)]
struct Shared {
    /// The bits of a share.
    progress: AtomicU32,
    is_cancelled: AtomicBool,
}

enum Runner<Q: Question> {
    Worker(Worker<Q, Answered<Q>>),
    Helper { helper: Helper, running: Option<Q>, next: Option<Q> },
}

#[derive(Serialize, Deserialize)]
enum Reply<Answer> {
    Progress(f32),
    Done(Result<Answer, String>),
}

impl<Q: Question> Answerer<Q> {
    pub fn new(background: &Background) -> Self {
        let shared = Arc::<Shared>::default();
        if let Some(helper) = Helper::new(type_name::<Q>()) {
            return Self { shared, runner: Runner::Helper { helper, running: None, next: None } };
        }
        let listener = Arc::clone(&shared);
        let worker = Worker::new(background, move |question: Q, outbox| {
            let answer = catch_unwind(AssertUnwindSafe(|| question.answer(&|share| listener.hear(share))));
            let answer = answer.unwrap_or_else(|_| Err(Error::Request("it stopped unexpectedly".to_owned())));
            outbox.send((question, answer.map_err(|error| error.to_string())));
        });
        Self { shared, runner: Runner::Worker(worker) }
    }

    /// Replaces any question that it has not begun on.
    pub fn ask(&mut self, question: Q) {
        match &mut self.runner {
            Runner::Worker(worker) => worker.ask(question),
            Runner::Helper { next, .. } => *next = Some(question),
        }
        self.send_next();
    }

    /// The last of the answers that have come since the last call.
    pub fn latest(&mut self) -> Option<Answered<Q>> {
        let (helper, running) = match &mut self.runner {
            Runner::Worker(worker) => return worker.results().last(),
            Runner::Helper { helper, running, .. } => (helper, running),
        };
        let mut latest = None;
        while let Some(message) = helper.receive() {
            match message
                .and_then(|message| decode(&message))
                .unwrap_or_else(|reason| Reply::Done(Err(reason)))
            {
                Reply::Progress(share) => _ = self.shared.hear(share),
                Reply::Done(answer) => latest = running.take().map(|question| (question, answer)),
            }
        }
        self.send_next();
        latest
    }

    pub fn progress(&self) -> f32 {
        f32::from_bits(self.shared.progress.load(Ordering::Relaxed))
    }

    /// For good. Returns whether it has stopped: a thread goes on until it has tidied up, and then answers.
    pub fn cancel(&self) -> bool {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
        matches!(self.runner, Runner::Helper { .. })
    }

    pub fn is_busy(&self) -> bool {
        match &self.runner {
            Runner::Worker(worker) => worker.is_busy(),
            Runner::Helper { helper, running, .. } => running.is_some() && !helper.has_mail(),
        }
    }

    fn send_next(&mut self) {
        if let Runner::Helper { helper, running: running @ None, next } = &mut self.runner {
            *running = next.take().inspect(|question| helper.send(&encode(question), &question.files()));
        }
    }
}

impl<Q: Question> Drop for Answerer<Q> {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Shared {
    fn hear(&self, share: f32) -> ControlFlow<()> {
        self.progress.store(share.to_bits(), Ordering::Relaxed);
        if self.is_cancelled.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

struct Answering<Q>(PhantomData<Q>);

/// The helper's half of an [`Answerer`], if that is its role.
pub fn service_of<Q: Question>(role: &str) -> Option<Box<dyn Service>> {
    (role == type_name::<Q>()).then(|| Box::new(Answering::<Q>(PhantomData)) as _)
}

impl<Q: Question> Service for Answering<Q> {
    fn receive(&mut self, message: &[u8], page: &dyn Page) {
        let last_step = AtomicU32::new(0);
        let progress = |share: f32| {
            let step = (share * PROGRESS_STEPS) as u32;
            if last_step.swap(step, Ordering::Relaxed) != step {
                page.post(&encode(&Reply::<Q::Answer>::Progress(share)));
            }
            ControlFlow::Continue(())
        };
        let answer = |question: Q| question.answer(&progress).map_err(|error| error.to_string());
        page.post(&encode(&Reply::Done(decode(message).and_then(answer))));
    }
}
