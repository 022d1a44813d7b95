//! Which bakes the rest of a run will read, so that a whole-image one is made once for all its tiles and outputs.

use std::sync::Arc;

use super::Plan;
use super::sampler::Sampler;
use crate::bake::{Bake, Retainer};
use crate::node_api::Source;

pub(super) struct Upcoming<'a> {
    plan: &'a Plan,
    retainer: Arc<Retainer>,
    /// For one seed, what some of the plan's groups read, from the last group backwards.
    later: Option<(u32, Vec<Vec<Arc<Bake>>>)>,
}

impl<'a> Upcoming<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        Self { plan, retainer: plan.graph.retainer(), later: None }
    }

    /// These samplers are about to draw a group, which is given by its place in the plan.
    pub(super) fn start<'s>(&mut self, seed: u32, group: usize, samplers: impl Iterator<Item = &'s Sampler>) {
        let groups = &self.plan.groups[group + 1..];
        let known = self.later.take().filter(|&(known, _)| known == seed);
        let mut later = known.map_or_else(|| self.bakes_backwards(seed, groups), |(_, later)| later);
        later.truncate(groups.len());
        self.retainer.expect_reads_of(samplers.flat_map(Sampler::bakes).chain(later.concat()).collect());
        self.later = Some((seed, later));
    }

    /// A group that does not compile reads nothing. Its turn will tell why.
    fn bakes_backwards(&self, seed: u32, groups: &[Vec<usize>]) -> Vec<Vec<Arc<Bake>>> {
        let plan = self.plan;
        let bakes_of = |group: &Vec<usize>| {
            let sources: Vec<Source> = group.iter().map(|&output| plan.outputs[output].1).collect();
            let graph = plan.graph.checked().reads_bakes(&sources).then(|| plan.seeded_graph(seed))?.ok()?;
            let passes = graph
                .passes(&sources, plan.raster(), |pass| Sampler::new(&graph, &pass.results, plan.pixels));
            let samplers: Vec<Sampler> = passes.flat_map(|(_, sampler)| sampler).collect();
            Some(samplers.iter().flat_map(Sampler::bakes).collect())
        };
        groups.iter().rev().map(|group| bakes_of(group).unwrap_or_default()).collect()
    }
}
