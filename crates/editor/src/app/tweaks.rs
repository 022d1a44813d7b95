//! Applies the edits of a drag in the background, since each has the whole graph read and checked again.
//!
//! The widget keeps its own value meanwhile. Before anything else happens to the document, and when the button goes
//! up, the last such edit is made on the spot, so nothing else can tell.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use graph_eval::Graph;
use graph_eval::authoring::Scope;
use web_time::Instant;

use super::App;
use crate::derived::{Background, Worker};
use crate::document::{Edit, edited};
use crate::ui::Status;
use crate::view::canvas::board::Board;

/// A job is followed by a rest so many times as long, which leaves a core free to draw what it made.
const REST: u32 = 3;
/// It is over well before an eye would notice.
const LONGEST_REST: Duration = Duration::from_millis(25);

pub struct Tweaks {
    worker: Worker<Job, Done>,
    /// Freeing a large graph takes a while too.
    disposal: Worker<Box<dyn Send>, ()>,
    /// Scopes that are no longer shown. Each waits here until the pictures let go of it, so that they never free it.
    retired: Vec<Arc<Scope>>,
    /// The last edit, until the document has it.
    pending: Option<Edit>,
    /// The job for it, until that is handed over.
    next: Option<Job>,
    rests_until: Instant,
    /// Counts the edits. Results up to the second number are out of date.
    serials: [u64; 2],
}

struct Job {
    serial: u64,
    graph: Arc<Graph>,
    edit: Edit,
    path: Vec<String>,
    opened: HashSet<String>,
    inspected: Option<String>,
}

struct Done {
    serial: u64,
    scope: Arc<Scope>,
    board: Board,
    rests_until: Instant,
}

impl Tweaks {
    pub fn new(background: &Background) -> Self {
        let worker = Worker::new(background, |job: Job, outbox| {
            job.run().into_iter().for_each(|done| outbox.send(done))
        });
        let disposal = Worker::new(background, |_, _| {});
        Self {
            worker,
            disposal,
            retired: Vec::new(),
            pending: None,
            next: None,
            rests_until: Instant::now(),
            serials: [0; 2],
        }
    }

    pub fn is_pending(&self) -> bool {
        self.next.is_some() || (self.pending.is_some() && self.worker.is_busy())
    }

    fn hand_over(&mut self, background: &Background) {
        let rest = self.rests_until.saturating_duration_since(Instant::now());
        if let Some(job) = self.next.take_if(|_| rest.is_zero() && !self.worker.is_busy()) {
            self.worker.ask(job);
        } else if self.next.is_some() {
            background.context.request_repaint_after(rest);
        }
    }
}

impl Job {
    /// `None` if the edit is refused, which is reported when it is made on the spot.
    fn run(self) -> Option<Done> {
        let start = Instant::now();
        let (graph, _) = edited(&self.graph, &self.edit, &self.path).ok()?;
        let scope =
            self.path.iter().try_fold(Scope::root(&Arc::new(graph)), |scope, name| scope.enter(name))?;
        // The scope keeps what the inspector is about to ask for.
        self.inspected
            .and_then(|name| scope.contents().find(&name))
            .inspect(|node| _ = scope.fitted(node.id()));
        let board = Board::new(&scope, &self.opened);
        let rests_until = Instant::now() + LONGEST_REST.min(start.elapsed() * REST);
        Some(Done { serial: self.serial, scope, board, rests_until })
    }
}

impl App {
    /// Takes an edit on, if it is a part of a drag.
    pub(super) fn tweak(&mut self, edit: &Edit) -> bool {
        if !edit.is_tweak() || !self.background.context.input(|input| input.pointer.any_down()) {
            return false;
        }
        if self.tweaks.pending.as_ref().is_some_and(|pending| !edit.replaces(pending)) {
            self.finish_tweak();
        }
        let (tab, tweaks) = (&self.tab, &mut self.tweaks);
        tweaks.serials[0] += 1;
        tweaks.pending = Some(edit.clone());
        tweaks.next = Some(Job {
            serial: tweaks.serials[0],
            graph: Arc::clone(tab.document.graph()),
            edit: edit.clone(),
            path: tab.scope.path(),
            opened: tab.view.canvas.opened.clone(),
            inspected: tab.view.selection.last().cloned(),
        });
        tweaks.hand_over(&self.background);
        true
    }

    pub(super) fn collect_tweak(&mut self) {
        let (tab, tweaks) = (&mut self.tab, &mut self.tweaks);
        tweaks.disposal.results().for_each(drop);
        for scope in tweaks.retired.extract_if(.., |scope| Arc::strong_count(scope) == 1) {
            tweaks.disposal.push(0, Box::new(scope));
        }
        let mut results = Vec::from_iter(tweaks.worker.results());
        let latest = results.pop_if(|done| done.serial > tweaks.serials[1]);
        results.into_iter().for_each(|stale| tweaks.disposal.push(0, Box::new(stale)));
        tweaks.rests_until = latest.as_ref().map_or(tweaks.rests_until, |done| done.rests_until);
        tweaks.hand_over(&self.background);
        let Some(Done { serial, scope, board, .. }) = latest else { return };
        tweaks.pending.take_if(|_| serial == tweaks.serials[0]);
        if tab.document.replace(Arc::clone(scope.root_graph())) {
            tweaks.disposal.push(0, Box::new(tab.view.canvas.show_tweaked(&scope, board)));
            tweaks.retired.push(std::mem::replace(&mut tab.scope, scope));
        }
    }

    /// Brings the document up to date with a drag.
    pub(super) fn finish_tweak(&mut self) {
        (self.tweaks.serials[1], self.tweaks.next) = (self.tweaks.serials[0], None);
        if let Some(Err(error)) = self.tweaks.pending.take().map(|edit| self.edit(edit)) {
            self.status = Status::Refused(error.to_string());
        }
    }
}
