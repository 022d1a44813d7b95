//! Finds the steps that make up a [`Compound`], and puts it in their place.

use std::cell::RefCell;
use std::sync::LazyLock;

use smallvec::{SmallVec, smallvec};

use super::rates::{Arrangement, Rates};
use crate::cpu::compound::{Compound, Recorder, with_compound};
use crate::cpu::step::{Id, Step, Steps, Work};
use crate::ir::Primitive;

static SHAPES: LazyLock<Vec<Shape>> =
    LazyLock::new(|| Compound::ALL.iter().copied().map(Shape::of).collect());

pub(super) fn fuse(steps: &mut Steps, arrangement: Arrangement) {
    let (rates, mut uses, mut fused) = (Rates::new(steps, arrangement), steps.use_counts(), Vec::new());
    // From the last step back, so that a long compound is found before the short ones in it.
    for id in (0..steps.steps.len()).rev() {
        let shapes = SHAPES.iter().filter(|_| uses[id] > 0);
        let mut matches = shapes.filter_map(|shape| Match::of(shape, steps, id));
        if let Some(found) = matches.find(|found| found.saves_work(steps, &rates, &uses, id)) {
            found.inner_steps().for_each(|inner| uses[inner] = 0);
            fused.push((id, found.step()));
        }
    }
    fused.into_iter().for_each(|(id, step)| steps.steps[id] = step);
}

/// What a compound does, as a list of terms. Its operands come first, and its result last.
struct Shape {
    compound: Compound,
    terms: Vec<Term>,
}

#[derive(Clone, Copy)]
enum Term {
    Operand,
    ConstantOperand,
    Literal(f32),
    /// Of earlier terms.
    Primitive(Primitive, [usize; 4]),
}

/// A term of a shape that is being written down.
#[derive(Clone, Copy)]
struct Recorded<'t> {
    terms: &'t RefCell<Vec<Term>>,
    index: usize,
}

impl<'t> Recorded<'t> {
    fn new(terms: &'t RefCell<Vec<Term>>, term: Term) -> Self {
        terms.borrow_mut().push(term);
        Self { terms, index: terms.borrow().len() - 1 }
    }
}

impl Recorder for Recorded<'_> {
    fn primitive(primitive: Primitive, operands: &[Self]) -> Self {
        let terms = std::array::from_fn(|place| operands.get(place).map_or(0, |operand| operand.index));
        Self::new(operands[0].terms, Term::Primitive(primitive, terms))
    }

    fn literal(self, value: f32) -> Self {
        Self::new(self.terms, Term::Literal(value))
    }
}

impl Shape {
    fn of(compound: Compound) -> Self {
        let terms = RefCell::default();
        macro_rules! record {
            (|$($operand:ident),+ $(; $($constant:ident),+)?| $result:expr) => {{
                $(let $operand = Recorded::new(&terms, Term::Operand);)+
                $($(let $constant = Recorded::new(&terms, Term::ConstantOperand);)+)?
                $result
            }};
        }
        with_compound!(compound, record);
        Self { compound, terms: terms.into_inner() }
    }
}

/// A shape, and the step that each of its terms is.
struct Match {
    shape: &'static Shape,
    ids: SmallVec<[Option<Id>; 32]>,
}

impl Match {
    fn of(shape: &'static Shape, steps: &Steps, result: Id) -> Option<Self> {
        let &Term::Primitive(last, _) = shape.terms.last()? else { return None };
        steps.operands_if(result, last)?;
        let mut found = Self { shape, ids: smallvec![None; shape.terms.len()] };
        found.bind(steps, shape.terms.len() - 1, result).then_some(found)
    }

    /// Whether a step can be a term, beside all that are bound already.
    fn bind(&mut self, steps: &Steps, term: usize, id: Id) -> bool {
        if let Some(earlier) = self.ids[term].replace(id) {
            return earlier == id;
        }
        match self.shape.terms[term] {
            Term::Operand => true,
            Term::ConstantOperand => steps.constant(id).is_some(),
            Term::Literal(value) => steps.constant(id).map(f32::to_bits) == Some(value.to_bits()),
            Term::Primitive(primitive, terms) => steps.operands_if(id, primitive).is_some_and(|operands| {
                operands.iter().zip(terms).all(|(&operand, term)| self.bind(steps, term, operand))
            }),
        }
    }

    fn steps_where(&self, is_wanted: fn(&Term) -> bool) -> impl DoubleEndedIterator<Item = Id> {
        self.shape.terms.iter().zip(&self.ids).filter_map(move |(term, id)| id.filter(|_| is_wanted(term)))
    }

    fn primitives(&self) -> impl DoubleEndedIterator<Item = Id> {
        self.steps_where(|term| matches!(term, Term::Primitive(..)))
    }

    fn inner_steps(&self) -> impl Iterator<Item = Id> {
        self.primitives().rev().skip(1)
    }

    /// Not if an inner step would still have to run for another reader, or would run more often than it does.
    fn saves_work(&self, steps: &Steps, rates: &Rates, uses: &[u32], result: Id) -> bool {
        self.inner_steps().all(|inner| {
            let reads = self.primitives().flat_map(|id| &steps.steps[id].operands);
            rates.stage(inner) == rates.stage(result)
                && reads.filter(|&&operand| operand == inner).count() == uses[inner] as usize
                && self.operands().all(|operand| operand != inner)
        })
    }

    fn operands(&self) -> impl Iterator<Item = Id> {
        self.steps_where(|term| matches!(term, Term::Operand | Term::ConstantOperand))
    }

    fn step(&self) -> Step {
        Step { work: Work::Compound(self.shape.compound), operands: self.operands().collect() }
    }
}
