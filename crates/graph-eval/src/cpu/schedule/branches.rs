//! Finds work whose result is thrown away wherever a test fails, and moves it into a *branch*.
//!
//! A stamp of a `Scatter` is such work: most samples lie outside it. The choice stays on the tape, so a branch may leave
//! anything in the samples that it skips.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::phases::suits_grid;
use super::rates::{Arrangement, Rate, Rates, Stage};
use crate::cpu::step::{COORDINATES, Id, MOST_BRANCH_INPUTS, MOST_COMPONENTS, Steps, TIME, Work, X};
use crate::ir::Primitive;

// What things cost, in primitives.
const NOISE_COST: usize = 8;
const ENTRY_COST: usize = 16;
/// An input or a result is copied once. This is more than that costs, so that a branch that all take loses little.
const COPY_COST: usize = 3;

/// `a < b`, or its opposite.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Test {
    operands: [Id; 2],
    wants_less: bool,
}

/// Where a step's value is read.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    Nowhere,
    /// Only where the test of this candidate passes.
    Under(usize),
    Everywhere,
}

impl Need {
    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nowhere, need) | (need, Self::Nowhere) => need,
            _ if self == other => self,
            _ => Self::Everywhere,
        }
    }
}

/// A test, and the steps that are needed only where it passes.
struct Candidate {
    test: Test,
    /// The branch would come just before this, the first step that chooses by the test.
    first_choice: Id,
    /// From the last to the first.
    body: Vec<Id>,
    results: IndexSet<Id>,
}

/// The steps that remain, and those of each [`Work::Branch`] among them.
pub(super) fn take_out(steps: &Steps, arrangement: Arrangement) -> (Steps, Vec<Steps>) {
    let rates = Rates::new(steps, arrangement);
    let mut is_moved = vec![false; steps.steps.len()];
    let mut branches_before = HashMap::new();
    for candidate in candidates(steps, &rates) {
        let inputs = candidate.inputs(steps);
        if candidate.pays(steps, inputs.len()) {
            candidate.body.iter().for_each(|&id| is_moved[id] = true);
            branches_before.insert(candidate.first_choice, (candidate, inputs));
        }
    }

    let (mut rest, mut bodies, uses) = (Steps::new(), Vec::new(), steps.use_counts());
    let mut moved_to = Vec::from_iter(0..steps.steps.len());
    for id in (COORDINATES..steps.steps.len()).filter(|&id| uses[id] > 0) {
        if let Some((branch, inputs)) = branches_before.get(&id) {
            let operands = Vec::from_iter(branch.test.operands.iter().chain(inputs).map(|&id| moved_to[id]));
            let work = Work::Branch { index: bodies.len(), wants_less: branch.test.wants_less };
            let first = rest.push(work, &operands, steps.origins[id]);
            moved_to[branch.results[0]] = first;
            for (index, &result) in branch.results.iter().enumerate().skip(1) {
                moved_to[result] = rest.push(Work::Component(index), &[first], steps.origins[id]);
            }
            bodies.push(branch.steps(steps, &rates, inputs));
        }
        if !is_moved[id] {
            let operands = Vec::from_iter(steps.steps[id].operands.iter().map(|&operand| moved_to[operand]));
            moved_to[id] =
                rest.push_on(steps.axes[id], steps.steps[id].work.clone(), &operands, steps.origins[id]);
        }
    }
    let moved = |components: &Vec<Id>| components.iter().map(|&id| moved_to[id]).collect();
    (Steps { results: steps.results.iter().map(moved).collect(), ..rest }, bodies)
}

/// For a choice between a constant and something else: the test that picks the latter, and its place as an operand.
fn choice(steps: &Steps, id: Id) -> Option<(Test, usize)> {
    let &[a, b, then, otherwise] = steps.operands_if(id, Primitive::IfLess)? else { return None };
    let wants_less = steps.constant(otherwise).is_some();
    (wants_less != steps.constant(then).is_some())
        .then_some((Test { operands: [a, b], wants_less }, if wants_less { 2 } else { 3 }))
}

/// Only the outermost: a choice within a body belongs to that body.
fn candidates(steps: &Steps, rates: &Rates) -> Vec<Candidate> {
    let (mut all, mut by_test, uses) = (Vec::new(), HashMap::new(), steps.use_counts());
    for id in (0..steps.steps.len()).filter(|&id| uses[id] > 0) {
        if let Some((test, _)) = choice(steps, id) {
            by_test.entry(test).or_insert_with(|| {
                all.push(Candidate { test, first_choice: id, body: Vec::new(), results: IndexSet::new() });
                all.len() - 1
            });
        }
    }

    let mut needs = vec![Need::Nowhere; steps.steps.len()];
    steps.results.iter().flatten().for_each(|&id| needs[id] = Need::Everywhere);
    for id in (0..steps.steps.len()).rev().filter(|&id| uses[id] > 0) {
        let need = match need_of(steps, &needs, id) {
            Need::Under(index) if can_move(steps, rates, id) && id < all[index].first_choice => {
                all[index].body.push(id);
                Need::Under(index)
            }
            _ => Need::Everywhere,
        };
        needs[id] = need;
        let choice = choice(steps, id).filter(|_| need == Need::Everywhere);
        for (place, &operand) in steps.steps[id].operands.iter().enumerate() {
            let chosen = choice.filter(|&(_, chosen)| chosen == place).map(|(test, _)| by_test[&test]);
            chosen.inspect(|&index| _ = all[index].results.insert(operand));
            needs[operand] = needs[operand].or(chosen.map_or(need, Need::Under));
        }
    }
    for (index, candidate) in all.iter_mut().enumerate() {
        candidate.results.retain(|&result| needs[result] == Need::Under(index));
    }
    all
}

/// A noise and its further components stay together.
fn need_of(steps: &Steps, needs: &[Need], id: Id) -> Need {
    let is_component = |id: &Id| matches!(steps.steps[*id].work, Work::Component(_));
    if !is_component(&id) {
        return needs[id];
    }
    let noise = steps.steps[id].operands[0];
    (noise + 1..steps.steps.len()).take_while(is_component).fold(needs[noise], |need, id| need.or(needs[id]))
}

/// Work that is shared between samples stays, and so does a read: what it would want of a bake must not hide.
fn can_move(steps: &Steps, rates: &Rates, id: Id) -> bool {
    let step = &steps.steps[id];
    rates.stage(id) == Stage::Every(Rate::Sample)
        && !matches!(step.work, Work::Input(_) | Work::Read(_))
        && !suits_grid(step, rates)
}

impl Candidate {
    /// What its body reads from outside, but for constants.
    fn inputs(&self, steps: &Steps) -> IndexSet<Id> {
        let is_inside = |id: Id| self.body.binary_search_by(|other| id.cmp(other)).is_ok();
        let reads = self.body.iter().rev().flat_map(|&id| steps.steps[id].operands.iter().copied());
        reads.filter(|&id| !is_inside(id) && steps.constant(id).is_none()).collect()
    }

    fn pays(&self, steps: &Steps, inputs: usize) -> bool {
        let cost = |&id: &Id| match &steps.steps[id].work {
            Work::Noise(_) => NOISE_COST,
            work => (NOISE_COST * work.layers().len()).max(1),
        };
        inputs <= MOST_BRANCH_INPUTS
            && self.results.len() <= MOST_COMPONENTS
            && self.body.iter().map(cost).sum::<usize>()
                >= ENTRY_COST + COPY_COST * (inputs + self.results.len())
    }

    /// Its body, for samples that lie anywhere. It has one result, with a component for each of the candidate's.
    fn steps(&self, outer: &Steps, rates: &Rates, inputs: &IndexSet<Id>) -> Steps {
        let (mut body, mut moved_to) = (Steps::new(), HashMap::new());
        for (index, &input) in inputs.iter().enumerate() {
            let axes = if rates.rate(input) == Rate::Once { TIME } else { X };
            moved_to.insert(input, body.push_on(axes, Work::Input(COORDINATES + index), &[], None));
        }
        for &id in self.body.iter().rev() {
            let mut moved = |&operand: &Id| {
                *moved_to
                    .entry(operand)
                    .or_insert_with(|| body.push(outer.steps[operand].work.clone(), &[], None))
            };
            let operands = Vec::from_iter(outer.steps[id].operands.iter().map(&mut moved));
            moved_to.insert(id, body.push(outer.steps[id].work.clone(), &operands, outer.origins[id]));
        }
        Steps { results: vec![self.results.iter().map(|result| moved_to[result]).collect()], ..body }
    }
}
