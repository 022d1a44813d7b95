//! The evaluator in a page's helper: the page's half of that, and then the helper's.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use eframe::egui::Id;
use eframe::egui::mutex::Mutex;
use graph_eval::Graph;
use graph_eval::authoring::draw::PageBuffers;
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::Framing;
use super::evaluator::{Evaluator, Job};
use super::order::{BakeProgress, Order, Outcome};
use super::source::SentSource;
use super::uploader::{Delivery, Uploader};
use crate::derived::background::message::{decode, encode};
use crate::derived::background::{Page, RankedQueue, Same, Service};
use crate::platform::{self, Helper};

/// For large pictures, and for thumbnails.
const ROLES: [&str; 2] = ["pictures", "thumbnails"];
/// How often a long bake says how far it is, and asks whether to go on.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// Counts the orders.
type Serial = u32;

#[derive(Serialize, Deserialize)]
enum Request {
    /// It holds the source, the framing and whether the GPU is wanted. Reading that is work, which may never be needed.
    Order(Serial, #[serde(with = "serde_bytes")] Vec<u8>),
    Cancel(Vec<Serial>),
}

#[derive(Serialize, Deserialize)]
enum Reply {
    /// A step of this order is under way.
    Step(Serial),
    Progress(Serial, Option<BakeProgress>),
    Outcome(Serial, Outcome),
}

pub struct Remote {
    helper: Helper,
    uploader: Uploader,
    /// With whether the GPU is wanted.
    orders: HashMap<Serial, (Arc<Order>, bool)>,
    /// The order of the helper's last step.
    running: Option<Serial>,
    last_serial: Serial,
    /// The last graph whose files were sent.
    supplied: Option<Same<Graph>>,
    /// In the order that they came.
    waiting: Vec<Waiting>,
}

struct Waiting {
    order: Arc<Order>,
    outcome: Outcome,
    pages: Option<PageBuffers>,
    /// Whether the GPU takes it, once the browser has compiled any shader.
    is_fit: Arc<OnceLock<bool>>,
}

impl Remote {
    /// Gives the uploader back where there are no helpers.
    pub fn new(uploader: Uploader, is_for_thumbnails: bool) -> Result<Box<Self>, Box<Uploader>> {
        let Some(helper) = Helper::new(ROLES[usize::from(is_for_thumbnails)]) else {
            return Err(uploader.into());
        };
        let (orders, running, last_serial, supplied, waiting) = Default::default();
        Ok(Box::new(Self { helper, uploader, orders, running, last_serial, supplied, waiting }))
    }

    pub fn push(&mut self, order: &Arc<Order>, wants_gpu: bool) {
        let (source, graph) = match order.source.to_send() {
            Ok(sent) => sent,
            Err(error) => return self.take(Arc::clone(order), Outcome::Failure(error.to_string()), None),
        };
        let files = graph.clone().filter(|_| graph != self.supplied).map(|graph| graph.0.files());
        (self.supplied, self.last_serial) = (graph.or(self.supplied.take()), self.last_serial + 1);
        let request = Request::Order(self.last_serial, encode(&(source, order.framing, wants_gpu)));
        self.helper.send(&encode(&request), &files.unwrap_or_default());
        self.orders.insert(self.last_serial, (Arc::clone(order), wants_gpu));
    }

    pub fn cancel_unwanted(&mut self) {
        let unwanted = Vec::from_iter(self.orders.extract_if(|_, (order, _)| !order.is_wanted()));
        if unwanted.is_empty() {
            return;
        }
        let serials = unwanted.iter().map(|&(serial, _)| serial).collect();
        self.helper.send(&encode(&Request::Cancel(serials)), &BTreeSet::new());
    }

    pub fn deliveries(&mut self, most: usize) -> Vec<(Arc<Order>, Delivery)> {
        while let Some(message) = self.helper.receive() {
            self.read(message.and_then(|message| decode(&message)));
        }
        self.waiting.retain(|waiting| waiting.order.is_wanted());
        let ready = self.waiting.extract_if(.., |waiting| waiting.is_fit.get().is_some());
        let mut deliveries = Vec::new();
        for Waiting { order, outcome, pages, is_fit } in Vec::from_iter(ready.take(most)) {
            match (is_fit.get() == Some(&true)).then(|| self.uploader.deliver(outcome, pages)).flatten() {
                Some(delivery) => deliveries.push((order, delivery)),
                None => self.push(&order, false),
            }
        }
        deliveries
    }

    pub fn is_busy(&self) -> bool {
        !self.orders.is_empty() || !self.waiting.is_empty()
    }

    fn read(&mut self, reply: Result<Reply, String>) {
        match reply {
            Ok(Reply::Step(serial)) => self.running = Some(serial),
            Ok(Reply::Progress(serial, progress)) => match self.orders.get(&serial) {
                Some((order, _)) => *order.progress.lock() = progress,
                // It is baking for an order that was cancelled.
                None if progress.is_some() => self.helper.interrupt(),
                None => {}
            },
            Ok(Reply::Outcome(serial, mut outcome)) => {
                let pages = self.uploader.pages_of(&mut outcome);
                let order = match outcome.is_last() {
                    true => self.orders.remove(&serial),
                    false => self.orders.get(&serial).cloned(),
                };
                if let Some((order, _)) = order {
                    self.take(order, outcome, pages);
                }
            }
            Err(reason) => self.recover(&reason),
        }
    }

    /// The order that crashed the helper fails, and the next helper gets the others. If it never began, all fail.
    fn recover(&mut self, reason: &str) {
        self.supplied = None;
        let culprit = self.running.take();
        for (serial, (order, wants_gpu)) in std::mem::take(&mut self.orders) {
            match culprit.is_none_or(|culprit| culprit == serial) {
                true => self.take(order, Outcome::Failure(format!("It cannot be drawn: {reason}.")), None),
                false => self.push(&order, wants_gpu),
            }
        }
    }

    fn take(&mut self, order: Arc<Order>, outcome: Outcome, pages: Option<PageBuffers>) {
        let is_fit = match &outcome {
            Outcome::Shader { text, .. } if !self.uploader.has_pipeline(text) => {
                platform::compile_ahead(self.uploader.graphics.device(), text, pages.is_some())
            }
            _ => Arc::new(true.into()),
        };
        self.uploader.graphics.keep_awake();
        self.waiting.push(Waiting { order, outcome, pages, is_fit });
    }
}

struct Evaluating {
    evaluator: Evaluator,
    queue: RankedQueue<(Serial, Task)>,
}

enum Task {
    Unread(Vec<u8>),
    Begun(Job),
}

/// The helper's half, if that is its role.
pub fn service(role: &str) -> Option<Box<dyn Service>> {
    let evaluator = ROLES.contains(&role).then(|| Evaluator::new(role == ROLES[1]))?;
    Some(Box::new(Evaluating { evaluator, queue: RankedQueue::default() }))
}

impl Task {
    fn into_job(self) -> Result<Job, String> {
        match self {
            Self::Begun(job) => Ok(job),
            Self::Unread(message) => {
                let (source, framing, wants_gpu): (SentSource, Framing, bool) = decode(&message)?;
                let source = source.received().map_err(|error| error.to_string())?;
                Ok(Job::new(&Order::new(Id::NULL, source, framing), wants_gpu))
            }
        }
    }
}

impl Service for Evaluating {
    fn receive(&mut self, message: &[u8], _: &dyn Page) {
        match decode(message) {
            Ok(Request::Order(serial, order)) => self.queue.push(0, (serial, Task::Unread(order))),
            Ok(Request::Cancel(serials)) => self.queue.retain(|(serial, _)| !serials.contains(serial)),
            Err(_) => {}
        }
    }

    fn step(&mut self, page: &dyn Page) -> bool {
        let Some((serial, task)) = self.queue.pop() else { return false };
        page.post(&encode(&Reply::Step(serial)));
        let mut deliver = |outcome| {
            page.post(&encode(&Reply::Outcome(serial, outcome)));
            true
        };
        let last_report = Mutex::new(None::<Instant>);
        let report = |progress: Option<BakeProgress>| {
            let mut last = last_report.lock();
            let is_due = match progress {
                Some(_) => last.is_none_or(|last| last.elapsed() > REPORT_INTERVAL),
                None => last.is_some(),
            };
            if is_due {
                *last = Some(Instant::now());
                page.post(&encode(&Reply::Progress(serial, progress)));
            }
            !(is_due && page.is_interrupted())
        };
        match task.into_job().map(|job| self.evaluator.run(job, &mut deliver, &report)) {
            Ok(Some(rest)) => self.queue.push(rest.rank(), (serial, Task::Begun(rest))),
            Ok(None) => {}
            Err(reason) => _ = deliver(Outcome::Failure(reason)),
        }
        true
    }
}
