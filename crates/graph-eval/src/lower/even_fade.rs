//! What a loop of layers needs of a source that fades to one value everywhere, so that it can end early.

use std::collections::HashMap;

use super::fading::grain_of_port;
use super::{Body, Lowerer, port_name};
use crate::ir::{Builder, Expr};
use crate::node_api::{EvenFade, Filtering, Lowering, Source};

impl Lowerer<'_> {
    /// `None` if the port does not fade, or if a picture steers its node.
    pub(super) fn lower_even_fade(&self, source: Source, members: &[usize]) -> Option<EvenFade> {
        let (node, statistics) = (self.node(source.node), self.statistics(source)?);
        let Filtering::Fades(grain) = node.descriptor.filtering else { return None };
        let is_steered = node.fields().any(|field| !field.is_source() && node.varies(field.name));
        if is_steered || node.port(source.port).is_place {
            return None;
        }

        let function = |suffix: &str,
                        comment: String,
                        nodes: &[usize],
                        lower: &dyn for<'b> Fn(&Lowering<'b>) -> Expr<'b>| {
            let builder = &Builder::new(&self.shared);
            let context = self.declare_context(builder);
            let mut body = Body { lowerer: self, builder, context, lowered: HashMap::new() };
            members
                .iter()
                .filter(|&&member| member != source.node)
                .for_each(|&member| body.lower_node(member));
            let result = lower(&body.lowering(source.node));
            builder.finish(
                &format!("{} {suffix}", port_name(node, source.port)),
                comment,
                &[result],
                nodes.to_vec(),
            )
        };
        let comment = format!("At 1, nothing is left of {:?} but its mean.", node.name);
        let progress =
            function("fade", comment, &[], &|node| grain_of_port(node, grain(node), source.port).progress());
        let comment =
            format!("The {} node {:?}, where it has not yet faded.", node.descriptor.kind, node.name);
        let shown = function("shown", comment, members, &|node| {
            self.fading_unskipped(node, grain(node))[source.port].packed()
        });
        Some(EvenFade { progress, shown, mean: statistics.mean, spread: statistics.deviation })
    }
}
