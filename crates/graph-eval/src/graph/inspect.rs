//! What `noiseloom check` says of each output.

use super::Graph;
use super::compile::Lowered;
use crate::Error;
use crate::ir::Cost;
use crate::lower::{Fitted, Numbers, fitted_fields};
use crate::node_api::{CheckedNode, Source, Wiring};
use crate::passes::Pass;
use crate::space::Raster;

/// The outputs of a graph with no more nodes than this are examined one by one, which gives exact costs.
const SMALL_GRAPH_NODES: usize = 256;
/// Those of a larger one are examined in up to this many groups, so that the time stays in proportion to the graph
/// even if each output reads most of it.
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
            let costs = self.costs_of(results, &lowered);
            let inspection = |(result, cost)| Inspection { cost, is_animated: tape.reads_time(result) };
            Ok(costs.into_iter().enumerate().map(inspection).collect())
        })
    }

    /// The fields that tiling or the loop rounds by more than a tenth.
    pub fn fitted_fields(&self, raster: Raster) -> Vec<Fitted> {
        fitted_fields(&self.checked, raster, |_| true)
    }

    /// Where there are several results, the sum over the nodes that each reads.
    fn costs_of(&self, results: &[Source], lowered: &Lowered) -> Vec<Cost> {
        if let [_] = results {
            return vec![lowered.cost()];
        }
        let shares = lowered.module.costs_by_node(&lowered.costs);
        self.checked.gather(
            results,
            |node, slot| node.field(slot).wiring != Wiring::Resampled,
            |node: &CheckedNode| shares.get(&node.index).copied().unwrap_or_default(),
            |sum, &share| *sum += share,
        )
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
        let is_small = self.checked.nodes.len() <= SMALL_GRAPH_NODES;
        let groups = outputs.chunks(if is_small { 1 } else { outputs.len().div_ceil(MOST_GROUPS).max(1) });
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
