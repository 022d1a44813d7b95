//! A thread that works on what was asked for last, and wakes the window when it has something.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use eframe::egui;

pub struct Worker<Job, Done> {
    shared: Arc<SharedQueue<Job>>,
    results: Receiver<Done>,
    thread: Option<JoinHandle<()>>,
}

struct SharedQueue<Job> {
    queue: Mutex<Queue<Job>>,
    changed: Condvar,
}

struct Queue<Job> {
    jobs: VecDeque<Job>,
    is_working: bool,
    is_closed: bool,
    /// What the running job last reported.
    progress: Option<f32>,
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

    /// `None` once the worker is dropped.
    fn next_job(&self) -> Option<Job> {
        let mut queue = self.lock();
        (queue.is_working, queue.progress) = (false, None);
        drop(queue);
        self.changed.notify_all();
        let mut queue = self.wait_while(|queue| queue.jobs.is_empty() && !queue.is_closed);
        queue.is_working = !queue.is_closed;
        queue.jobs.pop_front().filter(|_| queue.is_working)
    }
}

impl<Job, Done> Outbox<Job, Done> {
    pub fn send(&self, done: Done) {
        if self.results.send(done).is_ok() {
            self.context.request_repaint();
        }
    }

    /// Says what share of some long step is done. It does not wake the window.
    pub fn report(&self, progress: Option<f32>) {
        self.shared.lock().progress = progress;
    }

    /// Whether something else is wanted by now.
    pub fn is_superseded(&self) -> bool {
        let queue = self.shared.lock();
        queue.is_closed || !queue.jobs.is_empty()
    }
}

impl<Job: Send + 'static, Done: Send + 'static> Worker<Job, Done> {
    /// `State` lives on the thread from job to job.
    pub fn spawn<State: Default + 'static>(
        context: &egui::Context,
        run: fn(&mut State, Job, &Outbox<Job, Done>),
    ) -> Self {
        let queue =
            Mutex::new(Queue { jobs: VecDeque::new(), is_working: false, is_closed: false, progress: None });
        let (shared, (sender, results)) =
            (Arc::new(SharedQueue { queue, changed: Condvar::new() }), mpsc::channel());
        let outbox = Outbox { shared: Arc::clone(&shared), results: sender, context: context.clone() };
        let thread = thread::spawn(move || {
            let mut state = State::default();
            while let Some(job) = outbox.shared.next_job() {
                // One job that fails this badly must not end all later ones.
                if catch_unwind(AssertUnwindSafe(|| run(&mut state, job, &outbox))).is_err() {
                    state = State::default();
                }
            }
        });
        Self { shared, results, thread: Some(thread) }
    }

    /// Replaces any jobs that have not begun.
    pub fn ask(&self, jobs: impl IntoIterator<Item = Job>) {
        self.shared.lock().jobs = jobs.into_iter().collect();
        self.shared.changed.notify_all();
    }

    pub fn results(&self) -> impl Iterator<Item = Done> {
        self.results.try_iter()
    }

    pub fn is_busy(&self) -> bool {
        let queue = self.shared.lock();
        queue.is_working || !queue.jobs.is_empty()
    }

    pub fn progress(&self) -> Option<f32> {
        self.shared.lock().progress
    }

    pub fn wait(&self) {
        drop(self.shared.wait_while(|queue| queue.is_working || !queue.jobs.is_empty()));
    }
}

/// A driver can crash if the process ends while a thread still uses it.
impl<Job, Done> Drop for Worker<Job, Done> {
    fn drop(&mut self) {
        self.shared.lock().is_closed = true;
        self.shared.changed.notify_all();
        drop(self.thread.take().map(JoinHandle::join));
    }
}
