//! The answer to a question that takes a while, and that may change in any frame.

use super::{Background, Worker};

pub struct Latest<Question, Answer> {
    worker: Worker<Question, (Question, Answer)>,
    asked: Option<Question>,
    answered: Option<(Question, Answer)>,
}

impl<Question: Clone + PartialEq + Send + 'static, Answer: Send + 'static> Latest<Question, Answer> {
    pub fn new(background: &Background, answer: fn(&Question) -> Answer) -> Self {
        let worker = Worker::new(background, move |question, outbox| {
            let answer = answer(&question);
            outbox.send((question, answer));
        });
        Self { worker, asked: None, answered: None }
    }

    /// The last answer, which may be to an earlier question.
    pub fn any_answer(&mut self, question: &Question) -> Option<&(Question, Answer)> {
        if self.asked.as_ref() != Some(question) {
            self.asked = Some(question.clone());
            self.worker.ask(question.clone());
        }
        self.answered = self.worker.results().last().or(self.answered.take());
        self.answered.as_ref()
    }

    /// `None` until this very question is answered.
    pub fn answer(&mut self, question: &Question) -> Option<&Answer> {
        self.any_answer(question).filter(|(answered, _)| answered == question).map(|(_, answer)| answer)
    }

    /// For when the same question may have another answer by now.
    pub fn forget(&mut self) {
        self.worker.results().for_each(drop);
        (self.asked, self.answered) = (None, None);
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}

/// A shared value that equals only itself, and so is quick to compare.
#[derive(Debug)]
pub struct Same<T>(pub std::sync::Arc<T>);

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        std::sync::Arc::ptr_eq(&self.0, &other.0)
    }
}
