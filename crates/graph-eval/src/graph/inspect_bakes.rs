//! What `noiseloom check` says of bakes. It makes none.

use std::sync::Arc;

use indexmap::IndexMap;

use super::Graph;
use crate::Error;
use crate::bake::{Bake, Placement, Product};
use crate::node_api::Source;
use crate::passes::Pass;
use crate::space::{Raster, pixel_centers};

#[derive(Default)]
pub struct BakeReport {
    /// In file order.
    pub bakes: Vec<BakeSummary>,
    /// Roughly the most memory that they take at once, while the whole image is drawn.
    pub peak_bytes: u64,
}

pub struct BakeSummary {
    /// The node of the document that is, or holds, the one that is baked.
    pub node: usize,
    /// `None` for the node's first, and "simulation" for what its ports are made from.
    pub port: Option<String>,
    /// Along an endless axis, the pixels in the image's span.
    pub size: [u32; 2],
    pub bytes: u64,
    pub is_endless: bool,
    pub is_animated: bool,
    /// A node of the document whose layers, stamps or wired variants all read this one bake.
    pub shared_by: Option<usize>,
}

#[doc(hidden)]
impl Graph {
    /// Every bake that these outputs need. It refuses them if that is too much at once.
    pub fn inspect_bakes(&self, outputs: &[Source], raster: Raster) -> Result<BakeReport, Error> {
        if !self.checked.reads_bakes(outputs) {
            return Ok(BakeReport::default());
        }
        let (mut pending, mut peak_bytes) = (Vec::<Arc<Bake>>::new(), 0);
        let [columns, rows] = raster.size.map(|side| pixel_centers(raster.size, 0..side as i32));
        for (_, program) in
            self.passes(outputs, raster, |Pass { results, .. }| self.compile_pass(results, raster))
        {
            let program = program?;
            let Some(supply) = &program.supply else { continue };
            let bytes = supply.peak_bytes(|pixels| program.survey([&columns, &rows, &[0.0]], 0.0, pixels));
            peak_bytes = peak_bytes.max(bytes.map_err(|stop| self.error_of(stop))?);
            pending.extend(supply.bakes.iter().rev().cloned());
        }
        let (mut bakes, sharers) = (IndexMap::new(), self.sharers(outputs));
        while let Some(bake) = pending.pop() {
            if !bakes.contains_key(&bake.key) {
                bakes.insert(bake.key, self.summary(&bake, raster, &sharers));
                pending.extend(bake.upstream.iter().cloned());
            }
        }
        bakes.sort_by_cached_key(|_, bake| bake.node);
        Ok(BakeReport { bakes: bakes.into_values().collect(), peak_bytes })
    }

    /// For each node, one between it and the outputs that reads it in ways that a bake cannot follow.
    fn sharers(&self, outputs: &[Source]) -> Vec<Option<usize>> {
        let checked = &self.checked;
        let (mut is_read, mut sharers) = (vec![false; checked.nodes.len()], vec![None; checked.nodes.len()]);
        outputs.iter().for_each(|&output| is_read[checked.origin(output).node] = true);
        for node in checked.order.iter().rev().filter_map(|&index| checked.nodes[index].as_ref()) {
            if !is_read[node.index] {
                continue;
            }
            for (slot, source) in checked.sources_of(node) {
                let shares = node.field(slot).name == "source" && (node.descriptor.shares_bakes)(node);
                is_read[source.node] = true;
                sharers[source.node] =
                    sharers[source.node].or(shares.then_some(node.index)).or(sharers[node.index]);
            }
        }
        sharers
    }

    fn summary(&self, bake: &Bake, raster: Raster, sharers: &[Option<usize>]) -> BakeSummary {
        let (recipe, span) = (&bake.recipe, Placement { graph: &self.checked, raster }.span());
        let size = recipe.layout.bounded(span).size.map(|pixels| pixels as u32);
        BakeSummary {
            node: self.checked.owner(recipe.node.index),
            port: match recipe.product {
                Product::Port(port) => (port > 0).then(|| recipe.node.port(port).name.to_owned()),
                Product::Simulation(_) => Some("simulation".to_owned()),
            },
            size,
            bytes: u64::from(size[0]) * u64::from(size[1]) * (bake.channels * size_of::<f32>()) as u64,
            is_endless: recipe.size().contains(&None),
            is_animated: bake.is_animated,
            shared_by: sharers[recipe.node.index].map(|node| self.checked.owner(node)),
        }
    }
}
