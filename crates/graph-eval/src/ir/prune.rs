//! Drops what a function's results do not need: instructions, loop variables and arguments.

use super::{Function, Op, Value};

impl Function {
    /// The live instructions, in the given order.
    pub(super) fn pruned(self, order: &[Value]) -> Self {
        let is_live = self.liveness();
        let mut moved_to = vec![Value(0); self.code.len()];
        let (mut code, mut arguments) = (Vec::new(), Vec::new());
        for &value in order.iter().filter(|value| is_live[value.0]) {
            let mut instruction = self[value].clone();
            match &mut instruction.op {
                Op::Argument(index) => {
                    arguments.push(self.arguments[*index].clone());
                    *index = arguments.len() - 1;
                }
                Op::EndLoop => {
                    let updates = instruction.operands.split_off(1);
                    instruction
                        .operands
                        .extend(updates.chunks(2).filter(|update| is_live[update[0].0]).flatten());
                }
                _ => {}
            }
            instruction.operands.iter_mut().for_each(|operand| *operand = moved_to[operand.0]);
            moved_to[value.0] = Value(code.len());
            code.push(instruction);
        }
        let results = self.results.iter().map(|result| moved_to[result.0]).collect();
        Self { arguments, code, results, ..self }
    }

    fn liveness(&self) -> Vec<bool> {
        let mut next_of = vec![None; self.code.len()];
        for end in self.code.iter().filter(|instruction| instruction.op == Op::EndLoop) {
            end.operands[1..].chunks(2).for_each(|update| next_of[update[0].0] = Some(update[1]));
        }
        let mut is_live = vec![false; self.code.len()];
        let mut pending = self.results.clone();
        while let Some(value) = pending.pop() {
            if !std::mem::replace(&mut is_live[value.0], true) {
                // A loop needs a variable's next value only if something needs the variable.
                let operands = &self[value].operands;
                pending.extend(if self[value].op == Op::EndLoop { &operands[..1] } else { operands });
                pending.extend(next_of[value.0]);
            }
        }
        is_live
    }
}
