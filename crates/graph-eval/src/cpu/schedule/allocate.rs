//! Gives each step a register, and takes it back after its last reader in the same stage.

use std::collections::HashMap;

use super::rates::{RATES, Rates, Stage};
use super::{Operand, Register};
use crate::cpu::step::{Id, Steps};

pub(super) struct Allocation {
    /// How a task reads each step.
    pub(super) operands: Vec<Operand>,
    /// How many registers each rate has.
    pub(super) registers: [usize; RATES],
}

impl Allocation {
    pub(super) fn new(
        steps: &Steps,
        rates: &Rates,
        uses: &[u32],
        tasks: impl Iterator<Item = Id> + Clone,
    ) -> Self {
        let constant = |id| Operand::Constant(steps.constant(id).unwrap_or_default());
        let (mut operands, mut registers) =
            (Vec::from_iter((0..steps.steps.len()).map(constant)), [0; RATES]);
        // Reads from a later stage, and by the results, are never counted off: those registers stay.
        let mut unread = uses.to_vec();
        for id in tasks.clone() {
            if let Stage::Cell { floor } = rates.stage(id) {
                unread[floor] += 1;
            }
        }
        // Cell stages run at different times, so none may reuse another's registers.
        let mut free_by_stage: HashMap<Stage, Vec<u32>> = HashMap::new();
        for id in tasks {
            let stage = rates.stage(id);
            let (rate, free) = (stage.rate(), free_by_stage.entry(stage).or_default());
            let index = free.pop().unwrap_or_else(|| {
                registers[rate as usize] += 1;
                registers[rate as usize] as u32 - 1
            });
            operands[id] = Operand::Register(Register { rate, index });
            for &operand in &steps.steps[id].operands {
                if let Operand::Register(register) = operands[operand]
                    && register.rate == rate
                {
                    unread[operand] -= 1;
                    free.extend((unread[operand] == 0).then_some(register.index));
                }
            }
        }
        Self { operands, registers }
    }
}
