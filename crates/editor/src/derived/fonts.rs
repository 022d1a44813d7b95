//! Finds fonts on the system for the letters that the built-in ones lack, such as Chinese or Thai.

use std::collections::BTreeSet;

use eframe::egui;
use eframe::epaint::text::FontInsert;

use super::{Background, Worker};
use crate::platform::FontSearch;

pub struct Fonts {
    worker: Worker<BTreeSet<char>, FontInsert>,
    /// Every letter beyond ASCII that has been in a graph.
    letters: BTreeSet<char>,
    context: egui::Context,
}

impl Fonts {
    pub fn new(background: &Background) -> Self {
        let mut search = FontSearch::default();
        let worker =
            Worker::new(background, move |letters, outbox| search.run(letters, |font| outbox.send(font)));
        Self { worker, letters: BTreeSet::new(), context: background.context.clone() }
    }

    pub fn cover(&mut self, text: &str) {
        if text.is_ascii() {
            return;
        }
        let known = self.letters.len();
        self.letters.extend(text.chars().filter(|letter| !letter.is_ascii()));
        if self.letters.len() > known {
            self.worker.ask(self.letters.clone());
        }
    }

    pub fn collect(&self) {
        self.worker.results().for_each(|font| self.context.add_font(font));
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
