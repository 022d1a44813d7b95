//! Whether results gain by sharing a shader. A driver's time to compile one grows faster than its size does.

use super::limits::{INSTRUCTIONS_A_NOISE, inlined_size};
use crate::ir::{Module, Op};
use crate::node_api::Source;

/// Any driver compiles this many quickly.
const QUICK_INSTRUCTIONS: usize = 500;
/// Two shaders are better than a large one if they repeat less than this share of its work.
const NEGLIGIBLE_SHARE: f64 = 0.125;

/// `module` gives all the results, and `lower` makes one for some of them.
pub(super) fn is_better_halved(
    module: &Module,
    results: &[Source],
    lower: impl Fn(&[Source]) -> Option<Module>,
) -> bool {
    if results.len() < 2 || inlined_size(module).is_ok_and(|size| size <= QUICK_INSTRUCTIONS) {
        return false;
    }
    let (first, second) = results.split_at(results.len() / 2);
    let apart: Option<f64> = [first, second].into_iter().map(|half| Some(work(&lower(half)?))).sum();
    apart.is_some_and(|apart| apart < work(module) * (1.0 + NEGLIGIBLE_SHARE))
}

/// Roughly how many instructions a sample runs.
fn work(module: &Module) -> f64 {
    let mut totals: Vec<f64> = Vec::with_capacity(module.functions.len());
    for function in &module.functions {
        let once = |op: Op| match op {
            Op::Call(callee) => totals[callee],
            Op::Noise(kernel) => INSTRUCTIONS_A_NOISE as f64 * kernel.loop_iterations().max(1) as f64,
            _ => 1.0,
        };
        let code = function.code.iter().zip(function.repeats());
        totals.push(code.map(|(instruction, times)| once(instruction.op) * times as f64).sum());
    }
    totals[module.entries[0]]
}
