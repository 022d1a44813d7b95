//! Refuses a program that would crash a shader compiler, or have it take gigabytes.

use crate::ir::{Module, Op, Overrun};

/// naga recurses on calls, and the memory that a driver takes to inline them grows with their depth squared.
const CALL_DEPTH: usize = 256;
/// Once every call is inlined, as drivers do.
const INSTRUCTIONS: usize = 200_000;
pub(super) const INSTRUCTIONS_A_NOISE: usize = 50;

pub(super) fn check(module: &Module) -> Result<(), Overrun> {
    let outcome = module.check_call_depth(CALL_DEPTH).and_then(|()| inlined_size(module).map(drop));
    outcome.map_err(|Overrun { node, message }| Overrun {
        node,
        message: format!("on a GPU it is {message}; the CPU can draw it"),
    })
}

/// Of the first entry.
pub(super) fn inlined_size(module: &Module) -> Result<usize, Overrun> {
    let mut sizes: Vec<usize> = Vec::with_capacity(module.functions.len());
    for function in &module.functions {
        let mut size = 0;
        for instruction in &function.code {
            size += match instruction.op {
                Op::Call(callee) => sizes[callee],
                Op::Noise(_) | Op::Read => INSTRUCTIONS_A_NOISE,
                _ => 1,
            };
            if size > INSTRUCTIONS {
                let message =
                    format!("past the limit of {INSTRUCTIONS} instructions, with every call written out");
                return Err(Overrun { node: instruction.node, message });
            }
        }
        sizes.push(size);
    }
    Ok(sizes[module.entries[0]])
}
