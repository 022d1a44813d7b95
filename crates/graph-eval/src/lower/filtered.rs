//! Lowers a node as its mean over a footprint, in the way that its [`Filtering`] names.

use std::collections::{BTreeSet, HashMap};

use super::Lowerer;
use crate::Type;
use crate::ir::{Builder, Expr};
use crate::node_api::{
    Cells, CheckedNode, Context, Filtering, Grain, Lowering, Role, SPREAD_A_WIDTH, Signal, Source, Wire,
    Wiring,
};
use crate::nodes::fade;

/// The width of a pixel of the screen, in units of space.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Footprint {
    /// The picture is not filtered.
    None,
    Fixed(f32),
    /// Every entry comes again after the plain ones, and takes it as an argument.
    Argument,
}

/// What was measured of each port that a filtered picture reads.
pub(crate) type Measurements = HashMap<Source, Statistics>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Statistics {
    pub(crate) mean: [f32; 4],
    /// Of a Float, about that mean and its `trends`.
    pub(crate) deviation: f32,
    /// The least and the most that a Float was.
    pub(crate) range: [f32; 2],
    pub(crate) trends: Vec<Trend>,
    /// If filtering its node and all upstream would go wrong: the footprint at which it fades as a whole instead.
    pub(crate) unfiltered: Option<f32>,
}

/// How a mean follows a picture that steers its node, as that of spots follows a map of their density.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trend {
    pub(crate) slot: usize,
    /// The picture's own mean.
    pub(crate) about: f32,
    pub(crate) slope: [f32; 4],
}

/// In standard deviations: four readings of three values. Each column has a mean of 0 and a variance of 1, and no two
/// are related. The first two are a rotated grid.
const READINGS: [[f32; 3]; 4] =
    [[-OUTER, INNER, 1.0], [-INNER, -OUTER, -1.0], [INNER, OUTER, -1.0], [OUTER, -INNER, 1.0]];
const OUTER: f32 = 1.341_640_8;
const INNER: f32 = 0.447_213_6;

/// Whether a node's value comes from its inputs and its position alone, at its own context.
fn is_pointwise(node: &CheckedNode) -> bool {
    let resamples = node.fields().any(|field| field.wiring == Wiring::Resampled);
    node.descriptor.role == Role::Compute && (node.descriptor.is_baked() || !resamples)
}

fn pulled<'b>(node: &Lowering<'b>) -> impl Iterator<Item = Expr<'b>> {
    node.wires
        .iter()
        .filter_map(|wire| if let Some(Wire::Pulled(value)) = wire { Some(*value) } else { None })
}

/// The node's outputs at another context, with `change` made to what each slot pulls.
fn lowered_with<'b>(
    node: &Lowering<'b>,
    context: Context<'b>,
    mut change: impl FnMut(usize, Expr<'b>) -> Expr<'b>,
) -> Vec<Expr<'b>> {
    let wire = |(slot, wire): (usize, &Option<Wire<'b>>)| match *wire {
        Some(Wire::Pulled(value)) => Some(Wire::Pulled(change(slot, value))),
        other => other,
    };
    let wires = node.wires.iter().enumerate().map(wire).collect();
    (node.node.descriptor.lower)(&Lowering { context, wires, ..*node })
}

fn grain_of_port<'b>(node: &Lowering<'b>, grain: Grain<'b>, port: usize) -> Grain<'b> {
    if node.node.port(port).is_of_cell { grain.of_flat_cells() } else { grain }
}

/// Whether a port fades to one value everywhere.
pub(super) fn fades_evenly(node: &CheckedNode, port: usize) -> bool {
    let is_steered = node.fields().any(|field| !field.is_source() && node.varies(field.name));
    matches!(node.descriptor.filtering, Filtering::Fades(_)) && !is_steered && !node.port(port).is_place
}

/// For a port that fades: its footprint, against the one at which it is gone.
pub(super) fn fade_progress<'b>(node: &Lowering<'b>, port: usize) -> Option<Expr<'b>> {
    let Filtering::Fades(grain) = node.node.descriptor.filtering else { return None };
    Some(grain_of_port(node, grain(node), port).progress())
}

impl Lowerer<'_> {
    pub(super) fn filtered<'b>(&self, node: &Lowering<'b>, footprint: Expr<'b>) -> Vec<Expr<'b>> {
        let varies = node.node.reads_position() || pulled(node).any(|value| value.spread().is_some());
        let means = match node.node.descriptor.filtering {
            // What does not vary was not measured.
            _ if !node.node.outgoing.iter().any(|signal| signal.varies_with_position) => {
                return (node.node.descriptor.lower)(node);
            }
            Filtering::Fades(grain) => return self.fading(node, grain(node)),
            _ if !varies || !is_pointwise(node.node) => return (node.node.descriptor.lower)(node),
            Filtering::Own => (node.node.descriptor.lower)(node),
            Filtering::Averaged => self.averaged(node, footprint),
        };
        let sharp = lowered_with(node, Context { footprint: None, ..node.context }, |_, value| {
            value.sharp().without_note()
        });
        let blur = pulled(node).map(Expr::cell_blur).fold(node.constant(&[0.0]), Expr::max);
        let output = |(port, (mean, sharp)): (usize, (Expr<'b>, Expr<'b>))| match node.node.outgoing[port] {
            _ if node.node.port(port).is_place => sharp,
            signal if signal.ty == Type::Float && signal.cells != Cells::None => mean.of_cells(sharp, blur),
            _ => mean,
        };
        means.into_iter().zip(sharp).enumerate().map(output).collect()
    }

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
        let shown = only_if_shown(context, 1.0 - grain.hidden(), &[mean], |context| {
            vec![builder.call(plain, &context.arguments())]
        });
        let faded = faded(shown[0], mean, grain, signal, statistics).packed();
        let comment = format!("{:?}, whose parts cannot be filtered one by one.", node.name);
        builder.finish(&format!("{} far", node.name), comment, &[faded], Vec::new())
    }

    fn statistics(&self, source: Source) -> Option<&Statistics> {
        self.measurements.and_then(|measurements| measurements.get(&source))
    }

    /// A running mean and variance over the [`READINGS`].
    fn averaged<'b>(&self, node: &Lowering<'b>, footprint: Expr<'b>) -> Vec<Expr<'b>> {
        let rows = node.shared_table("readings", READINGS.into_iter());
        let count = READINGS.len() as u32;
        let counter = ("reading", footprint.fold(Expr::max).if_equal(0.0, 1.0, count as f32), count);
        let zero = |width| node.constant(&[0.0]).widened(width);
        let types = Vec::from_iter(node.node.outgoing.iter().map(|signal| signal.ty));
        let variables = types.iter().flat_map(|ty| [("mean", zero(ty.components())), ("squares", zero(1))]);

        let sums = node.builder.repeat_all(counter, variables.collect(), |reading, sums| {
            let values = self.reading(node, footprint, rows(reading).named("offsets"));
            let share = node.constant(&[1.0]).divide_by_nonzero(reading.to_float() + 1.0).named("share");
            let added = |((sums, value), &ty): ((&[Expr<'b>], Expr<'b>), &Type)| {
                let mean = fade(ty, sums[0], value, share).named("next_mean");
                [mean, ((value - sums[0]) * (value - mean)).component(0) + sums[1]]
            };
            sums.chunks(2).zip(values).zip(&types).flat_map(added).collect()
        });
        sums.chunks(2).map(|sums| sums[0].with_spread((sums[1] * (1.0 / count as f32)).sqrt())).collect()
    }

    /// The node's outputs, with its position and each of its inputs moved by one of the `offsets`.
    fn reading<'b>(&self, node: &Lowering<'b>, footprint: Expr<'b>, offsets: Expr<'b>) -> Vec<Expr<'b>> {
        let axes = if node.node.reads_position() { footprint.width() } else { 0 };
        let mut context = node.context.with_footprint(|footprint| footprint * 0.5);
        if axes > 0 {
            context = context
                .at(offsets.first(axes).mul_add(footprint * SPREAD_A_WIDTH, context.position.first(axes)));
        }
        let sources: HashMap<usize, Source> = self.sources_of(node.node).collect();
        // Two wires from one port move together.
        let mut moved = Vec::new();
        lowered_with(node, context, |slot, value| {
            let (Some(spread), source) = (value.spread(), sources[&slot]) else { return value };
            let column = moved.iter().position(|&earlier| earlier == source).unwrap_or_else(|| {
                moved.push(source);
                moved.len() - 1
            });
            // A mask near 0 has a wide spread, and still no values below 0.
            let room = self.statistics(source).map_or(spread, |statistics| {
                let [least, most] = node.number(&statistics.range).xy();
                spread.min(((value - least).min(most - value) * OUTER.recip()).max(0.0))
            });
            offsets.component((axes + column) % 3).mul_add(room.named("room"), value)
        })
    }

    fn fading<'b>(&self, node: &Lowering<'b>, grain: Grain<'b>) -> Vec<Expr<'b>> {
        let ports = 0..node.node.outgoing.len();
        let statistics = |port| self.statistics(Source { node: node.node.index, port });
        let means = Vec::from_iter(ports.clone().map(|port| mean(node, port, statistics(port))));
        let grain = |port| grain_of_port(node, grain, port);

        // A place has no mean to stand in for it.
        let read = ports.clone().filter(|&port| statistics(port).is_some());
        let lower = |context| lowered_with(node, context, |_, value| value);
        let values = match read.clone().any(|port| node.node.port(port).is_place) {
            true => lower(node.context),
            false => {
                let least_hidden =
                    read.map(|port| grain(port).hidden()).fold(node.constant(&[1.0]), Expr::min);
                only_if_shown(node.context, 1.0 - least_hidden, &means, lower)
            }
        };
        let output = |port: usize| match statistics(port).filter(|_| !node.node.port(port).is_place) {
            Some(statistics) => {
                faded(values[port], means[port], grain(port), node.node.outgoing[port], statistics)
            }
            None => values[port],
        };
        ports.clone().map(output).collect()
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
    let (builder, hidden) = (value.builder, grain.hidden());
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
