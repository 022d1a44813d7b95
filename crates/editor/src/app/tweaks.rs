//! Applies the edits of a drag in the background, since each has the whole graph read and checked again.
//!
//! The widget keeps its own value meanwhile. Before anything else happens to the document, and when the button goes
//! up, the last such edit is made on the spot, so nothing else can tell.

use std::collections::HashSet;
use std::sync::Arc;

use graph_eval::Graph;
use graph_eval::authoring::Scope;

use super::App;
use crate::derived::{Background, Worker};
use crate::document::{Edit, edited};
use crate::ui::Status;
use crate::view::canvas::board::Board;

pub struct Tweaks {
    worker: Worker<Job, Done>,
    /// Freeing a large graph takes a while too.
    disposal: Worker<(Arc<Scope>, Board), ()>,
    /// The last edit, until the document has it.
    pending: Option<Edit>,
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
}

impl Tweaks {
    pub fn new(background: &Background) -> Self {
        let worker = Worker::new(background, |job: Job, outbox| {
            job.run().into_iter().for_each(|done| outbox.send(done))
        });
        Self { worker, disposal: Worker::new(background, |_, _| {}), pending: None, serials: [0; 2] }
    }

    pub fn is_pending(&self) -> bool {
        self.pending.is_some() && self.worker.is_busy()
    }
}

impl Job {
    /// `None` if the edit is refused, which is reported when it is made on the spot.
    fn run(self) -> Option<Done> {
        let (graph, _) = edited(&self.graph, &self.edit, &self.path).ok()?;
        let scope =
            self.path.iter().try_fold(Scope::root(&Arc::new(graph)), |scope, name| scope.enter(name))?;
        // The scope keeps what the inspector is about to ask for.
        self.inspected
            .and_then(|name| scope.contents().find(&name))
            .inspect(|node| _ = scope.fitted(node.id()));
        Some(Done { serial: self.serial, board: Board::new(&scope, &self.opened), scope })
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
        tweaks.worker.ask(Job {
            serial: tweaks.serials[0],
            graph: Arc::clone(tab.document.graph()),
            edit: edit.clone(),
            path: tab.scope.path(),
            opened: tab.view.canvas.opened.clone(),
            inspected: tab.view.selection.last().cloned(),
        });
        true
    }

    pub(super) fn collect_tweak(&mut self) {
        let (tab, tweaks) = (&mut self.tab, &mut self.tweaks);
        tweaks.disposal.results().for_each(drop);
        let Some(Done { serial, scope, board }) =
            tweaks.worker.results().last().filter(|done| done.serial > tweaks.serials[1])
        else {
            return;
        };
        tweaks.pending.take_if(|_| serial == tweaks.serials[0]);
        if tab.document.replace(Arc::clone(scope.root_graph())) {
            let board = tab.view.canvas.show(&scope, board);
            tweaks.disposal.push(0, (std::mem::replace(&mut tab.scope, scope), board));
        }
    }

    /// Brings the document up to date with a drag.
    pub(super) fn finish_tweak(&mut self) {
        self.tweaks.serials[1] = self.tweaks.serials[0];
        if let Some(Err(error)) = self.tweaks.pending.take().map(|edit| self.edit(edit)) {
            self.status = Status::Refused(error.to_string());
        }
    }
}
