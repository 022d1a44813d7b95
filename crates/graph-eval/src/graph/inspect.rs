//! What `noiseloom check` says of each output.

use super::Graph;
use crate::Error;
use crate::ir::Cost;
use crate::lower::Numbers;
use crate::node_api::{CheckedNode, Source, Wiring};
use crate::passes::Pass;
use crate::space::Raster;

/// Up to this many outputs are examined one by one. More are examined in this many groups, so that the time stays
/// in proportion to the graph even if each output reads most of it.
const MOST_GROUPS: usize = 16;

/// What compiling an output shows.
#[derive(Clone, Copy)]
pub struct Inspection {
    /// The most work that a sample takes.
    pub cost: Cost,
    /// Whether it changes with time.
    pub is_animated: bool,
}

#[doc(hidden)]
impl Graph {
    /// For each output, what compiling it shows or why it is refused.
    pub fn inspect(&self, outputs: &[Source], raster: Raster) -> Vec<Result<Inspection, Error>> {
        self.examine(outputs, raster, |Pass { results, .. }| {
            let lowered = self.lower(&[results], raster, Numbers::Folded)?;
            let tape = self.pass_program(&lowered, results, raster, true)?.tape;
            let shares = lowered.module.costs_by_node(&lowered.costs);
            let costs = self.checked.gather(
                results,
                |node, slot| node.field(slot).wiring != Wiring::Resampled,
                |node: &CheckedNode| shares.get(&node.index).copied().unwrap_or_default(),
                |sum, &share| *sum += share,
            );
            let inspection = |(result, cost)| Inspection { cost, is_animated: tape.reads_time(result) };
            Ok(costs.into_iter().enumerate().map(inspection).collect())
        })
    }

    /// The IR and the CPU's tape of each pass that gives these outputs. One that is refused is left out.
    pub fn explain(&self, outputs: &[Source], raster: Raster) -> String {
        let name = |node: usize| self.checked.nodes[node].as_ref().map_or("", |node| node.name.as_str());
        let listings = self.passes(outputs, raster, |Pass { results, key, .. }| {
            let lowered = self.lower(&[results], raster, Numbers::Folded)?;
            let tape = self.pass_program(&lowered, results, raster, true)?.tape;
            Ok(format!(
                "\n# IR of pass {key}\n{}\n# Tape\n{}",
                lowered.module.listing(name),
                tape.listing(&name)
            ))
        });
        listings.filter_map(|(_, listing)| listing.ok()).collect()
    }

    /// For each output, what `examine` finds of it in a pass that may give others too.
    pub(super) fn examine<T>(
        &self,
        outputs: &[Source],
        raster: Raster,
        examine: impl Fn(&Pass) -> Result<Vec<T>, Error>,
    ) -> Vec<Result<T, Error>> {
        let groups = outputs.chunks(outputs.len().div_ceil(MOST_GROUPS).max(1));
        let findings = groups.flat_map(|group| {
            let mut findings = Vec::new();
            for (pass, outcome) in self.passes(group, raster, &examine) {
                match outcome {
                    Ok(found) => findings.extend(pass.places.into_iter().zip(found.into_iter().map(Ok))),
                    Err(error) => findings.push((pass.places[0], Err(error))),
                }
            }
            findings.sort_by_key(|&(place, _)| place);
            findings
        });
        findings.map(|(_, finding)| finding).collect()
    }
}
