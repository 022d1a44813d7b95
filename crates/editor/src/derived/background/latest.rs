//! The answer to a question that takes a while, and that may change in any frame.

use super::{Answerer, Background, Question};

type Answer<Q> = Result<<Q as Question>::Answer, String>;

pub struct Latest<Q: Question> {
    answerer: Answerer<Q>,
    asked: Option<Q>,
    answered: Option<(Q, Answer<Q>)>,
}

impl<Q: Question + Clone + PartialEq> Latest<Q> {
    pub fn new(background: &Background) -> Self {
        Self { answerer: Answerer::new(background), asked: None, answered: None }
    }

    /// The last answer, which may be to an earlier question.
    pub fn any_answer(&mut self, question: &Q) -> Option<&(Q, Answer<Q>)> {
        if self.asked.as_ref() != Some(question) {
            self.asked = Some(question.clone());
            self.answerer.ask(question.clone());
        }
        self.answered = self.answerer.latest().or(self.answered.take());
        self.answered.as_ref()
    }

    /// `None` until this very question is answered.
    pub fn answer(&mut self, question: &Q) -> Option<&Answer<Q>> {
        self.any_answer(question).filter(|(answered, _)| answered == question).map(|(_, answer)| answer)
    }

    /// For when the same question may have another answer by now.
    pub fn forget(&mut self) {
        self.answerer.latest();
        (self.asked, self.answered) = (None, None);
    }

    pub fn is_busy(&self) -> bool {
        self.answerer.is_busy()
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
