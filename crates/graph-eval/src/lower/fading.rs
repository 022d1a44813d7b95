//! Nodes that fade to their means as their cells shrink, and are then not computed.

use std::collections::BTreeSet;

use super::Lowerer;
use super::filtered::lowered_with;
use super::statistics::{Statistics, Trend};
use crate::Type;
use crate::ir::{Builder, Expr};
use crate::node_api::{Cells, Context, Grain, Lowering, Port, Signal, Source};
use crate::nodes::fade;

pub(super) fn grain_of_port<'b>(node: &Lowering<'b>, grain: Grain<'b>, port: usize) -> Grain<'b> {
    match node.node.port(port) {
        Port { is_of_cell: true, .. } => grain.of_flat_cells(),
        Port { gone_after: Some(cells), .. } => grain.gone_after(cells),
        _ => grain,
    }
}

impl Lowerer<'_> {
    /// The ports that are left unfiltered, in order.
    pub(super) fn unfiltered_ports(&self) -> BTreeSet<Source> {
        let measured = self.measurements.into_iter().flatten();
        measured.filter(|(_, statistics)| statistics.unfiltered.is_some()).map(|(&port, _)| port).collect()
    }

    /// For a port that is left unfiltered: a function that calls its `plain` one, and fades that as a whole.
    pub(super) fn fading_as_a_whole(&self, source: Source, plain: usize) -> usize {
        let (builder, node) = (&Builder::new(&self.shared), self.node(source.node));
        builder.node.set(Some(source.node));
        let (context, signal) = (self.declare_context(builder), node.outgoing[source.port]);
        let statistics = self.statistics(source).expect("it was measured");
        let grain = Grain::gone_at(context, builder.floats(&[statistics.unfiltered.unwrap_or(f32::MAX)]));
        let mean = builder.floats(&statistics.mean[..signal.ty.components()]);
        let shown = only_if_shown(context, 1.0 - grain.hidden, &[mean], |context| {
            vec![builder.call(plain, &context.arguments())]
        });
        let faded = faded(shown[0], mean, grain, signal, statistics).packed();
        let comment = format!("{:?}, whose parts cannot be filtered one by one.", node.name);
        builder.finish(&format!("{} far", node.name), comment, &[faded], Vec::new())
    }

    fn means<'b>(&self, node: &Lowering<'b>) -> Vec<Expr<'b>> {
        let ports = 0..node.node.outgoing.len();
        ports.map(|port| mean(node, port, self.statistics(Source { node: node.node.index, port }))).collect()
    }

    /// The node's outputs. It is not computed once all that are read have faded.
    pub(super) fn fading<'b>(&self, node: &Lowering<'b>, grain: Grain<'b>) -> Vec<Expr<'b>> {
        let is_read = |&port: &usize| self.statistics(Source { node: node.node.index, port }).is_some();
        let read = (0..node.node.outgoing.len()).filter(is_read);
        // A place has no mean to stand in for it.
        let has_means = read.clone().all(|port| !node.node.port(port).is_place);
        let least_hidden = read.map(|port| grain_of_port(node, grain, port).hidden).reduce(Expr::min);
        let Some(least_hidden) = least_hidden.filter(|_| has_means) else {
            return self.fading_unskipped(node, grain);
        };
        let lower = |context| lowered_with(node, context, |_, value| value);
        self.faded_outputs(
            node,
            grain,
            only_if_shown(node.context, 1.0 - least_hidden, &self.means(node), lower),
        )
    }

    /// The same outputs, with no branch.
    pub(super) fn fading_unskipped<'b>(&self, node: &Lowering<'b>, grain: Grain<'b>) -> Vec<Expr<'b>> {
        self.faded_outputs(node, grain, (node.node.descriptor.lower)(node))
    }

    fn faded_outputs<'b>(
        &self,
        node: &Lowering<'b>,
        grain: Grain<'b>,
        values: Vec<Expr<'b>>,
    ) -> Vec<Expr<'b>> {
        let output = |(port, (value, mean))| match self.statistics(Source { node: node.node.index, port }) {
            Some(statistics) if !node.node.port(port).is_place => {
                faded(value, mean, grain_of_port(node, grain, port), node.node.outgoing[port], statistics)
            }
            _ => value,
        };
        values.into_iter().zip(self.means(node)).enumerate().map(output).collect()
    }
}

/// A `value` on its way to its `mean`. What it loses of its contrast, it gains in spread.
fn faded<'b>(
    value: Expr<'b>,
    mean: Expr<'b>,
    grain: Grain<'b>,
    signal: Signal,
    statistics: &Statistics,
) -> Expr<'b> {
    let (builder, hidden) = (value.builder, grain.hidden);
    let faded = fade(signal.ty, value, mean, hidden);
    if signal.ty != Type::Float {
        return faded;
    }
    let (own, lost) =
        (value.spread().unwrap_or(builder.constant(&[0.0])), builder.floats(&[statistics.deviation]));
    let kept = ((1.0 - hidden) * (1.0 - hidden)).named("kept");
    let faded = faded.with_spread((lost * lost).mix(own * own, kept).sqrt().named("spread"));
    if signal.cells == Cells::None { faded } else { faded.of_cells(value, grain.blur) }
}

/// What a port fades to.
fn mean<'b>(node: &Lowering<'b>, port: usize, statistics: Option<&Statistics>) -> Expr<'b> {
    let (ty, zero) = (node.output_type(port), node.constant(&[0.0]));
    let Some(Statistics { mean, range, trends, .. }) = statistics else {
        return zero.widened(ty.components());
    };
    let number = |components: &[f32; 4]| node.number(&components[..ty.components()]);
    let steered = trends.iter().fold(number(mean), |mean, Trend { slot, about, slope }| {
        let steering = node.resample(node.node.field(*slot).name, node.context);
        number(slope).mul_add(steering - node.number(&[*about]), mean)
    });
    match ty {
        _ if trends.is_empty() => steered,
        Type::Float => steered.max(node.number(&range[..1])).min(node.number(&range[1..])),
        Type::Color => node.join(&[steered.first(3).max(0.0), steered.component(3).saturate()]),
        _ => steered,
    }
}

/// What `lower` gives where `shown` is above 0. Elsewhere they are the `means`, and are not computed.
fn only_if_shown<'b>(
    context: Context<'b>,
    shown: Expr<'b>,
    means: &[Expr<'b>],
    lower: impl FnOnce(Context<'b>) -> Vec<Expr<'b>>,
) -> Vec<Expr<'b>> {
    let zero = shown.builder.constant(&[0.0]);
    let outputs = means.iter().flat_map(|&mean| [("detail", mean), ("detail_spread", zero)]);
    // As a variable, the position keeps all the work that reads it inside the branch.
    let variables = [("place", context.position)].into_iter().chain(outputs).collect();
    let mut has_spread = Vec::new();
    let results = shown.builder.repeat_all(("shown", shown, 1), variables, |_, variables| {
        let values = lower(context.at(variables[0]));
        has_spread.extend(values.iter().map(|value| value.spread().is_some()));
        let outputs = values.into_iter().flat_map(|value| [value, value.spread().unwrap_or(zero)]);
        [variables[0]].into_iter().chain(outputs).collect()
    });
    let output = |(pair, has_spread): (&[Expr<'b>], bool)| {
        if has_spread { pair[0].with_spread(pair[1]) } else { pair[0] }
    };
    results[1..].chunks(2).zip(has_spread).map(output).collect()
}
