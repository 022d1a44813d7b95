//! Sums something over the nodes upstream of each of many targets, without a walk for each.

use std::collections::BTreeMap;

use super::Checked;
use crate::node_api::{CheckedNode, Source};

/// One sweep follows this many targets, each as a bit.
const TARGETS_A_SWEEP: usize = u64::BITS as usize;

impl Checked {
    /// For each target, what `add` makes of the `value` of every node that it reads, its own included. A node's wire
    /// counts if `follows` accepts its slot. The targets must not depend on a cycle.
    pub(crate) fn gather<T: Clone + Default>(
        &self,
        targets: &[Source],
        follows: impl Fn(&CheckedNode, usize) -> bool,
        value: impl Fn(&CheckedNode) -> T,
        add: impl Fn(&mut T, &T),
    ) -> Vec<T> {
        let mut sums = vec![T::default(); targets.len()];
        for (targets, sums) in targets.chunks(TARGETS_A_SWEEP).zip(sums.chunks_mut(TARGETS_A_SWEEP)) {
            let mut readers = vec![0_u64; self.nodes.len()];
            for (bit, &target) in targets.iter().enumerate() {
                readers[self.origin(target).node] |= 1 << bit;
            }
            let mut by_readers = BTreeMap::<u64, T>::new();
            for &index in self.order.iter().rev() {
                let own = readers[index];
                let Some(node) = self.nodes[index].as_ref().filter(|_| own != 0) else { continue };
                add(by_readers.entry(own).or_default(), &value(node));
                let followed = self.sources_of(node).filter(|&(slot, _)| follows(node, slot));
                followed.for_each(|(_, source)| readers[source.node] |= own);
            }
            for (readers, part) in by_readers {
                let reading = sums.iter_mut().enumerate().filter(|(bit, _)| readers >> bit & 1 == 1);
                reading.for_each(|(_, sum)| add(sum, &part));
            }
        }
        sums
    }
}
