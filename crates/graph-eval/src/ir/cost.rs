use super::{Module, Op};
use crate::limits;

/// The most work that one sample can take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub node_evaluations: u64,
    pub loop_iterations: u64,
}

/// A limit that was passed, and the node at which it happened.
pub(crate) struct Overrun {
    pub(crate) node: Option<usize>,
    pub(crate) message: String,
}

impl Module {
    /// The cost of each entry.
    pub(crate) fn costs(&self) -> Result<Vec<Cost>, Overrun> {
        let mut costs: Vec<Cost> = Vec::with_capacity(self.functions.len());
        for function in &self.functions {
            let mut cost = Cost { node_evaluations: function.nodes, loop_iterations: 0 };
            let mut repeats = vec![1];
            for instruction in &function.code {
                let times = repeats.last().copied().unwrap_or(1);
                match instruction.op {
                    Op::Loop { limit } => {
                        repeats.push(times * u64::from(limit));
                        cost.loop_iterations += times * u64::from(limit);
                    }
                    Op::EndLoop => drop(repeats.pop()),
                    Op::Noise(kernel) => cost.loop_iterations += times * kernel.loop_iterations(),
                    Op::Call(callee) => {
                        cost.node_evaluations += times * costs[callee].node_evaluations;
                        cost.loop_iterations += times * costs[callee].loop_iterations;
                    }
                    _ => continue,
                }
                cost.check().map_err(|message| Overrun { node: instruction.node, message })?;
            }
            costs.push(cost);
        }
        Ok(self.entries.iter().map(|&entry| costs[entry]).collect())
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
