//! Finds the step that already does some work, so that equal work is done once.

use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;
use noise_core::internal::Kernel;

use super::step::{Id, Origin, Steps, Work};
use crate::ir::Primitive;

/// It holds only ids, and compares the steps themselves: a copy of each would double the memory of a long tape.
#[derive(Default)]
pub(super) struct KnownSteps {
    ids: HashTable<u32>,
    hasher: RandomState,
}

impl KnownSteps {
    /// The step that does this work on these operands. It is added to `steps` if there is none yet.
    pub(super) fn find_or_push(
        &mut self,
        steps: &mut Steps,
        work: Work,
        operands: &[Id],
        origin: Origin,
    ) -> Id {
        let wanted = (WorkKey::of(&work), operands);
        let key_of = |&id: &u32| {
            let step = &steps.steps[id as Id];
            (WorkKey::of(&step.work), &step.operands[..])
        };
        let hash = self.hasher.hash_one(&wanted);
        let entry = self.ids.entry(hash, |id| key_of(id) == wanted, |id| self.hasher.hash_one(key_of(id)));
        *entry.or_insert_with(|| steps.push(work, operands, origin) as u32).get() as Id
    }
}

/// [`Work`] that can be compared, with a constant as its bits.
#[derive(PartialEq, Eq, Hash)]
enum WorkKey {
    Constant(u32),
    Primitive(Primitive),
    Noise(Kernel),
    Component(usize),
    Read(usize),
}

impl WorkKey {
    fn of(work: &Work) -> Self {
        match *work {
            Work::Constant(value) => Self::Constant(value.to_bits()),
            Work::Primitive(primitive) => Self::Primitive(primitive),
            Work::Noise(kernel) => Self::Noise(kernel),
            Work::Component(index) => Self::Component(index),
            Work::Read(channel) => Self::Read(channel),
            _ => unreachable!("flattening makes no other work"),
        }
    }
}
