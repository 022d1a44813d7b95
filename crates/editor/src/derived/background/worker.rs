//! Work that is done beside the window: on a thread or, where there are none, a little in each frame.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use eframe::egui;
use web_time::Instant;

use crate::platform::give_way;

/// A worker with no thread starts no further job in a frame once it has had this long.
const TURN: Duration = Duration::from_millis(8);

/// What every worker needs to know.
#[derive(Clone)]
pub struct Background {
    /// To wake the window with.
    pub context: egui::Context,
    pub has_threads: bool,
}

pub struct Worker<Job, Done> {
    shared: Arc<SharedQueue<Job>>,
    results: Receiver<Done>,
    runner: Runner<Job>,
    context: egui::Context,
}

enum Runner<Job> {
    Thread(Option<JoinHandle<()>>),
    InFrames(RefCell<Box<dyn FnMut(Job)>>),
}

struct SharedQueue<Job> {
    queue: Mutex<Queue<Job>>,
    changed: Condvar,
}

struct Queue<Job> {
    jobs: RankedQueue<Job>,
    is_working: bool,
    is_closed: bool,
}

/// Jobs in order of their ranks, and then of their coming.
pub struct RankedQueue<Job>(VecDeque<(usize, Job)>);

impl<Job> Default for RankedQueue<Job> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<Job> RankedQueue<Job> {
    pub fn push(&mut self, rank: usize, job: Job) {
        self.0.insert(self.0.partition_point(|(other, _)| *other <= rank), (rank, job));
    }

    pub fn pop(&mut self) -> Option<Job> {
        self.0.pop_front().map(|(_, job)| job)
    }

    pub fn retain(&mut self, is_wanted: impl Fn(&Job) -> bool) {
        self.0.retain(|(_, job)| is_wanted(job));
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A running job's way back to the window.
pub struct Outbox<Job, Done> {
    shared: Arc<SharedQueue<Job>>,
    results: Sender<Done>,
    context: egui::Context,
}

impl<Job> SharedQueue<Job> {
    fn lock(&self) -> MutexGuard<'_, Queue<Job>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, condition: impl FnMut(&mut Queue<Job>) -> bool) -> MutexGuard<'_, Queue<Job>> {
        self.changed.wait_while(self.lock(), condition).unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, rank: usize, job: Job) {
        self.lock().jobs.push(rank, job);
        self.changed.notify_all();
    }

    fn pop(&self) -> Option<Job> {
        self.lock().jobs.pop()
    }

    /// `None` once the worker is dropped.
    fn wait_for_job(&self) -> Option<Job> {
        self.lock().is_working = false;
        self.changed.notify_all();
        let mut queue = self.wait_while(|queue| queue.jobs.is_empty() && !queue.is_closed);
        queue.is_working = !queue.is_closed;
        queue.jobs.pop().filter(|_| queue.is_working)
    }
}

impl<Job, Done> Outbox<Job, Done> {
    pub fn send(&self, done: Done) {
        if self.results.send(done).is_ok() {
            self.context.request_repaint();
        }
    }

    /// Queues the rest of a job, as [`Worker::push`] does.
    pub fn resume_later(&self, rank: usize, job: Job) {
        self.shared.push(rank, job);
    }
}

impl<Job: Send + 'static, Done: Send + 'static> Worker<Job, Done> {
    pub fn new(
        background: &Background,
        mut run: impl FnMut(Job, &Outbox<Job, Done>) + Send + 'static,
    ) -> Self {
        let queue = Mutex::new(Queue { jobs: RankedQueue::default(), is_working: false, is_closed: false });
        let shared = Arc::new(SharedQueue { queue, changed: Condvar::new() });
        let (sender, results) = mpsc::channel();
        let outbox =
            Outbox { shared: Arc::clone(&shared), results: sender, context: background.context.clone() };
        // One job that fails this badly must not end all later ones.
        let mut run_job = move |job| drop(catch_unwind(AssertUnwindSafe(|| run(job, &outbox))));
        let runner = if background.has_threads {
            let shared = Arc::clone(&shared);
            Runner::Thread(Some(thread::spawn(move || {
                give_way();
                while let Some(job) = shared.wait_for_job() {
                    run_job(job);
                }
            })))
        } else {
            Runner::InFrames(RefCell::new(Box::new(run_job)))
        };
        Self { shared, results, runner, context: background.context.clone() }
    }

    /// Replaces any jobs that have not begun.
    pub fn ask(&self, job: Job) {
        self.shared.lock().jobs = RankedQueue::default();
        self.push(0, job);
    }

    /// Adds a job behind those of its own rank or a lower one.
    pub fn push(&self, rank: usize, job: Job) {
        self.shared.push(rank, job);
        if matches!(self.runner, Runner::InFrames(_)) {
            self.context.request_repaint();
        }
    }

    /// With no thread, this is when the work is done.
    pub fn results(&self) -> impl Iterator<Item = Done> {
        if let Runner::InFrames(run) = &self.runner {
            let start = Instant::now();
            while start.elapsed() < TURN
                && let Some(job) = self.shared.pop()
            {
                run.borrow_mut()(job);
                self.context.request_repaint();
            }
        }
        self.results.try_iter()
    }

    pub fn is_busy(&self) -> bool {
        let queue = self.shared.lock();
        queue.is_working || !queue.jobs.is_empty()
    }

    /// Until every job is done. No picture is waited for, only files.
    pub fn wait(&self) {
        match &self.runner {
            Runner::Thread(_) => {
                drop(self.shared.wait_while(|queue| queue.is_working || !queue.jobs.is_empty()))
            }
            Runner::InFrames(run) => {
                std::iter::from_fn(|| self.shared.pop()).for_each(&mut *run.borrow_mut())
            }
        }
    }
}

/// A driver can crash if the process ends while a thread still uses it.
impl<Job, Done> Drop for Worker<Job, Done> {
    fn drop(&mut self) {
        self.shared.lock().is_closed = true;
        self.shared.changed.notify_all();
        if let Runner::Thread(thread) = &mut self.runner {
            drop(thread.take().map(JoinHandle::join));
        }
    }
}
