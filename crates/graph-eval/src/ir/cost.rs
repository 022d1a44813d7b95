//! How much work a sample takes, and the limits on that.

use std::collections::HashMap;
use std::ops::AddAssign;

use super::{Function, Module, Op};
use crate::limits;

/// The most work that one sample can take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub node_evaluations: u64,
    pub loop_iterations: u64,
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.node_evaluations += other.node_evaluations;
        self.loop_iterations += other.loop_iterations;
    }
}

/// A limit that was passed, and the node at which it happened.
pub(crate) struct Overrun {
    pub(crate) node: Option<usize>,
    pub(crate) message: String,
}

impl Function {
    /// For each instruction, the most times that one call runs it.
    pub(crate) fn repeats(&self) -> impl Iterator<Item = u64> {
        let mut open_loops = Vec::new();
        self.code.iter().map(move |instruction| {
            let times = open_loops.last().copied().unwrap_or(1);
            match instruction.op {
                Op::Loop { limit } => open_loops.push(times * u64::from(limit)),
                Op::EndLoop => _ = open_loops.pop(),
                _ => {}
            }
            times
        })
    }

    /// What its loops, noises and calls cost, each with its node. `callees` has the costs of earlier functions.
    fn spending(&self, callees: &[Cost]) -> impl Iterator<Item = (Option<usize>, Cost)> {
        self.code.iter().zip(self.repeats()).filter_map(|(instruction, times)| {
            let (evaluations, iterations) = match instruction.op {
                Op::Loop { limit } => (0, limit.into()),
                Op::Noise(kernel) => (0, kernel.loop_iterations()),
                Op::Call(callee) => (callees[callee].node_evaluations, callees[callee].loop_iterations),
                _ => return None,
            };
            Some((
                instruction.node,
                Cost { node_evaluations: times * evaluations, loop_iterations: times * iterations },
            ))
        })
    }
}

impl Module {
    /// The cost of each function.
    pub(crate) fn costs(&self) -> Result<Vec<Cost>, Overrun> {
        let mut costs: Vec<Cost> = Vec::with_capacity(self.functions.len());
        for function in &self.functions {
            let mut total = Cost { node_evaluations: function.nodes.len() as u64, loop_iterations: 0 };
            for (node, cost) in function.spending(&costs) {
                total += cost;
                total.check().map_err(|message| Overrun { node, message })?;
            }
            costs.push(total);
        }
        Ok(costs)
    }

    /// What one evaluation of each node costs, with what it resamples and without its other inputs, given the
    /// [`costs`](Self::costs). A node that is in several functions counts as in the costliest.
    pub(crate) fn costs_by_node(&self, costs: &[Cost]) -> HashMap<usize, Cost> {
        let evaluation = Cost { node_evaluations: 1, loop_iterations: 0 };
        let mut most: HashMap<usize, Cost> = HashMap::new();
        for function in &self.functions {
            let mut own: HashMap<usize, Cost> =
                function.nodes.iter().map(|&node| (node, evaluation)).collect();
            // A call that only fetches an input belongs to that input, which is not among the function's nodes.
            for (node, cost) in function.spending(costs) {
                node.and_then(|node| own.get_mut(&node)).into_iter().for_each(|own| *own += cost);
            }
            for (node, cost) in own {
                most.entry(node).and_modify(|most| *most = cost.max(*most)).or_insert(cost);
            }
        }
        most
    }

    /// For each function, whether an entry calls it, however indirectly.
    pub(crate) fn called_functions(&self) -> Vec<bool> {
        let mut is_called = vec![false; self.functions.len()];
        let mut pending = self.entries.clone();
        while let Some(function) = pending.pop() {
            for instruction in &self.functions[function].code {
                if let Op::Call(callee) = instruction.op
                    && !std::mem::replace(&mut is_called[callee], true)
                {
                    pending.push(callee);
                }
            }
        }
        is_called
    }

    pub(crate) fn check_call_depth(&self, limit: usize) -> Result<(), Overrun> {
        // For each function, its longest chain of calls and the node that makes the first of them.
        let mut chains: Vec<(usize, Option<usize>)> = Vec::with_capacity(self.functions.len());
        for function in &self.functions {
            let calls = function.code.iter().filter_map(|instruction| match instruction.op {
                Op::Call(callee) => Some((chains[callee].0 + 1, instruction.node)),
                _ => None,
            });
            chains.push(calls.max().unwrap_or_default());
        }
        match self.entries.iter().map(|&entry| chains[entry]).find(|&(depth, _)| depth > limit) {
            Some((depth, node)) => Err(Overrun {
                node,
                message: format!(
                    "past the limit of {limit} nested calls: it takes {depth}, about one for each node \
                 that resamples the one before"
                ),
            }),
            None => Ok(()),
        }
    }
}

impl Cost {
    fn check(self) -> Result<(), String> {
        for (spent, limit, what) in [
            (self.node_evaluations, limits::NODE_EVALUATIONS, "node evaluations"),
            (self.loop_iterations, limits::LOOP_ITERATIONS, "loop iterations"),
        ] {
            if spent > limit {
                return Err(format!(
                    "past the limit of {limit} {what} per sample: it takes at least {spent}"
                ));
            }
        }
        Ok(())
    }
}
