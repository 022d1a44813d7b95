//! Finds the numbers that tiling or a loop rounds by much.
//!
//! Each node is lowered on its own, at the periods that its readers hand it, with its uniform inputs as constants.
//! What it notes then folds to numbers. A layer node's source counts as its first layer.

use std::collections::HashMap;
use std::fmt;

use crate::check::Checked;
use crate::format::Value;
use crate::ir::{Builder, Expr, SharedModule, Ty};
use crate::node_api::{
    BakeContext, Bakes, Category, CheckedNode, Context, Cover, Lowering, Observer, Outside, Repeats, Source,
    Wire, Wiring,
};
use crate::space::{Raster, Space};

/// The share of its value by which a number may change unremarked.
const TOLERANCE: f32 = 0.1001;
/// Of one node. Any further ones are not looked at.
const MOST_PERIODS: usize = 4;

/// A field that runs at another value than it is given.
#[derive(Clone, Debug, PartialEq)]
pub struct Fitted {
    /// Its index among the checked nodes.
    pub node: usize,
    /// The field's name, or `copies` for how often an image or a bake repeats.
    pub field: &'static str,
    /// What the field holds, or what a Param gives it.
    pub given: Vec<f32>,
    /// What it runs at.
    pub fitted: Vec<f32>,
}

impl fmt::Display for Fitted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [given, fitted] = [&self.given, &self.fitted].map(|numbers| briefly(numbers));
        write!(formatter, "`{}` of {given} runs at {fitted}, so that it repeats with no seam", self.field)
    }
}

/// To three digits, and as one number if all are alike.
fn briefly(numbers: &[f32]) -> Value {
    let rounded = Vec::from_iter(
        numbers
            .iter()
            .map(|number| format!("{:.2e}", (number * 1e4).round() / 1e4).parse().unwrap_or(*number) + 0.0),
    );
    Value::vector(if rounded.iter().all(|&number| number == rounded[0]) { &rounded[..1] } else { &rounded })
}

/// The outputs that are the same everywhere and always.
type Constants = HashMap<Source, Vec<f32>>;

/// Of the nodes that are wanted, in their order, with one at most for each field.
pub(crate) fn fitted_fields(
    graph: &Checked,
    raster: Raster,
    is_wanted: impl Fn(&CheckedNode) -> bool,
) -> Vec<Fitted> {
    let space = if graph.settings.tile { raster.period(graph.space) } else { [0.0; 3] };
    let root = Repeats { space, time: graph.settings.loop_seconds.unwrap_or(0.0) };
    if root == Repeats::default() {
        return Vec::new();
    }
    let nodes = graph.order.iter().filter(|&&index| graph.is_sound(index));
    let nodes = Vec::from_iter(
        nodes.filter_map(|&index| graph.nodes[index].as_ref()).filter(|node| node.results.is_empty()),
    );
    let mut constants = Constants::new();
    for node in
        nodes.iter().filter(|node| !node.outgoing[0].varies_with_position && !node.outgoing[0].reads_clock)
    {
        let (_, values) = observe(graph, node, root, &constants, &[]);
        let known = values
            .into_iter()
            .enumerate()
            .filter_map(|(port, value)| Some((Source { node: node.index, port }, value?)));
        constants.extend(known);
    }

    let (mut periods, mut found) = (HashMap::<usize, Vec<Repeats>>::new(), Vec::new());
    let mut read_ports = vec![Vec::new(); graph.nodes.len()];
    for node in nodes.into_iter().rev() {
        graph.sources_of(node).for_each(|(_, source)| read_ports[source.node].push(source.port));
        for own in periods.remove(&node.index).unwrap_or_else(|| vec![root]) {
            // Any other node only hands its own periods on.
            let matters = is_wanted(node) || node.fields().any(|field| field.wiring == Wiring::Resampled);
            let observed = matters.then(|| observe(graph, node, own, &constants, &read_ports[node.index]).0);
            let observer = observed.unwrap_or_default();
            let reads = observer.reads.into_inner();
            for (slot, source) in graph.sources_of(node) {
                let (handed, known) =
                    (reads.iter().find(|read| read.0 == slot), periods.entry(source.node).or_default());
                let handed = handed.map_or(own, |read| read.1);
                let handed =
                    if covers_image(node) { Repeats { space: root.space, ..handed } } else { handed };
                known.extend((known.len() < MOST_PERIODS && !known.contains(&handed)).then_some(handed));
            }
            let fits = observer.fits.into_inner().into_iter();
            let fits = fits.map(|(field, given, fitted)| Fitted { node: node.index, field, given, fitted });
            let fits = fits.chain(whole_copies(node, own, root));
            found.extend(
                fits.filter(|fit| {
                    is_wanted(node) && is_far_off(fit) && can_be_changed(graph, node, fit.field)
                }),
            );
        }
    }
    found.sort_by_key(|fit| (fit.node, fit.field));
    found.dedup_by_key(|fit| (fit.node, fit.field));
    found
}

fn covers_image(node: &CheckedNode) -> bool {
    node.descriptor.filter.is_some_and(|filter| filter.cover != Cover::Endless)
}

/// A picture that covers the image and repeats has no frequency, but fits whole copies of itself into a period.
fn whole_copies(node: &CheckedNode, own: Repeats, root: Repeats) -> Option<Fitted> {
    let given = [0, 1].map(|axis| (own.space[axis] / root.space[axis]).abs());
    let fitted = given.map(|copies| if copies == 0.0 { 0.0 } else { copies.round().max(1.0) });
    let repeats = root.space[0] != 0.0
        && covers_image(node)
        && matches!(node.outside(), Outside::Auto | Outside::Repeat);
    repeats.then(|| Fitted { node: node.index, field: "copies", given: given.into(), fitted: fitted.into() })
}

/// Inside a part, only a number that comes from its Params can.
fn can_be_changed(graph: &Checked, node: &CheckedNode, field: &str) -> bool {
    let owner = node.owner.and_then(|owner| graph.nodes[owner].as_ref());
    owner.is_none_or(|owner| owner.descriptor.category != Category::Parts)
        || node.wires().any(|(slot, _)| node.field(slot).name == field)
}

fn is_far_off(Fitted { given, fitted, .. }: &Fitted) -> bool {
    given.iter().zip(fitted).any(|(given, fitted)| (fitted - given).abs() > TOLERANCE * given.abs())
}

/// What a node notes, and those of its outputs that are constant.
fn observe(
    graph: &Checked,
    node: &CheckedNode,
    periods: Repeats,
    constants: &Constants,
    read_ports: &[usize],
) -> (Observer, Vec<Option<Vec<f32>>>) {
    let observer = Observer { read_ports: read_ports.to_vec(), ..Observer::default() };
    let builder = &Builder::new(&SharedModule::default());
    // It cannot be lowered before it has measured its source.
    if node.curve_maker().is_some() {
        return (observer, Vec::new());
    }
    let mut wires = vec![None; node.inputs.len()];
    for (slot, source) in graph.sources_of(node) {
        let unknown = || builder.argument("input", Ty::Float(node.incoming[slot].ty.components()));
        wires[slot] =
            Some(Wire::Pulled(constants.get(&source).map_or_else(unknown, |value| builder.constant(value))));
    }
    let context = Context {
        period: Some(builder.constant(&periods.space)),
        duration: graph.settings.loop_seconds.map(|_| builder.constant(&[periods.time])),
        bake: Some(BakeContext::declare(builder)),
        ..Context::declare(builder, false, false, graph.space == Space::Sphere)
    };
    let bakes = Bakes::Unknown;
    let lowering = Lowering {
        builder,
        context,
        node,
        wires,
        parameter: None,
        bakes,
        curve: &[],
        observer: Some(&observer),
    };
    let values = (node.descriptor.lower)(&lowering).into_iter().map(Expr::constant).collect();
    (observer, values)
}
