//! Checked nodes to the IR.

mod averaged;
mod bake;
mod distance;
mod even_fade;
mod fading;
mod filtered;
mod fits;
mod linear;
mod plan;
mod request;
mod root;
mod statistics;

use std::collections::{BTreeSet, HashMap};

use self::bake::Boundary;
pub(crate) use self::bake::{BakePart, BakeRoot};
pub use self::fits::Fitted;
pub(crate) use self::fits::fitted_fields;
use self::plan::{Placement, Scope, is_leaf};
pub(crate) use self::request::{Curves, Footprint, Numbers, Request};
pub(crate) use self::statistics::{Measurements, Statistics, Trend};
use crate::check::Checked;
use crate::ir::{Builder, Expr, Module, Overrun, Parameter, SharedModule, Ty, bits_of};
use crate::limits;
use crate::node_api::{
    AxisSeed, BakeContext, Bakes, CheckedNode, Context, Distance, EvenFade, Lowering, Source, Wire, Wiring,
};
use crate::space::{Raster, Space};

/// A module with an entry for each list of targets, which gives them as its results.
///
/// The targets must depend on no problem, and those of one entry must be able to share a pass.
pub(crate) fn lower(graph: &Checked, entries: &[&[Source]], request: Request) -> Result<Module, Overrun> {
    let Request { raster, numbers, bakes, curves, estimates, root, measurements, .. } = request;
    let needed = Vec::from_iter(graph.nodes_read_by(&entries.concat()));
    let makes_period = needed.iter().any(|node| node.descriptor.makes_period);
    let mut lowerer = Lowerer {
        graph,
        has_periods: makes_period || graph.settings.tile || root.is_some(),
        has_axis_seeds: needed.iter().any(|node| (node.descriptor.keeps_cells_whole)(node)),
        has_bakes: graph.reads_bakes(&entries.concat()),
        raster,
        numbers,
        bakes,
        curves,
        estimates,
        root,
        footprint: Footprint::None,
        measurements,
        boundary: Boundary {
            baked_node: root
                .filter(|root| matches!(root.part, BakePart::Inputs(_)))
                .map(|_| entries[0][0].node),
        },
        shared: SharedModule::new(numbers == Numbers::Uploaded),
        functions: HashMap::new(),
        earlier_functions: HashMap::new(),
        even_fades: HashMap::new(),
        plain_functions: HashMap::new(),
        distances: HashMap::new(),
        parameters: HashMap::new(),
    };
    if numbers == Numbers::Exported {
        lowerer.declare_parameters();
        let names = graph.nodes.iter().map(|node| node.as_ref().map_or("", |node| &node.name).to_owned());
        lowerer.shared.module.borrow_mut().node_names = names.collect();
    }
    let origins: Vec<Vec<Source>> =
        entries.iter().map(|targets| targets.iter().map(|&target| graph.origin(target)).collect()).collect();
    let (joint, mut entries) = ([origins.concat()], Vec::new());
    let groups = [&origins[..]].into_iter().chain(request.adds_joint_entry.then_some(&joint[..]));
    if !matches!(request.footprint, Footprint::Fixed(_)) {
        for group in groups.clone() {
            entries.extend(lowerer.lower_all(group, &BTreeSet::new())?);
        }
    }
    if request.footprint != Footprint::None {
        let unfiltered = lowerer.lower_unfiltered(&joint)?;
        lowerer.footprint = request.footprint;
        for group in groups {
            entries.extend(lowerer.lower_all(group, &unfiltered)?);
        }
    }
    Ok(Module { entries, ..lowerer.shared.module.take() })
}

struct Lowerer<'g> {
    graph: &'g Checked,
    /// Whether contexts carry a period of space.
    has_periods: bool,
    has_axis_seeds: bool,
    has_bakes: bool,
    raster: Raster,
    numbers: Numbers,
    bakes: Bakes<'g>,
    curves: Option<&'g Curves>,
    estimates: bool,
    root: Option<BakeRoot>,
    /// Of the entries that are being built.
    footprint: Footprint,
    measurements: Option<&'g Measurements>,
    boundary: Boundary,
    shared: SharedModule,
    /// For the entries that are being built.
    functions: HashMap<Source, usize>,
    /// For all entries so far, so that a function is not written twice.
    earlier_functions: HashMap<Source, Vec<usize>>,
    /// For each port that a filtered picture leaves unfiltered.
    plain_functions: HashMap<Source, usize>,
    even_fades: HashMap<Source, EvenFade>,
    /// The nearest and the farthest, for each node whose slope is taken.
    distances: HashMap<usize, [Distance; 2]>,
    /// From a Param's node to its place among the module's parameters.
    parameters: HashMap<usize, usize>,
}

impl<'g> Lowerer<'g> {
    fn node(&self, index: usize) -> &'g CheckedNode {
        self.graph.nodes[index].as_ref().expect("an unknown kind is a problem, and was refused")
    }

    /// What computes the value on each of a node's wires within this pass, by slot.
    fn sources_of(&self, node: &'g CheckedNode) -> impl Iterator<Item = (usize, Source)> + use<'g> {
        self.boundary.sources_of(self.graph, node)
    }

    fn lowering<'b>(
        &'b self,
        builder: &'b Builder,
        context: Context<'b>,
        node: &'b CheckedNode,
        wires: Vec<Option<Wire<'b>>>,
    ) -> Lowering<'b> {
        let parameter = self.parameters.get(&node.index).copied();
        let curve = self.curves.and_then(|curves| curves.get(&node.index)).map_or(&[][..], |curve| curve);
        Lowering { builder, context, node, wires, parameter, bakes: self.bakes, curve, observer: None }
    }

    fn declare_parameters(&mut self) {
        let parameters = &mut self.shared.module.borrow_mut().parameters;
        parameters.push(Parameter {
            name: "seed".to_owned(),
            ty: Ty::Uint,
            default: [self.graph.settings.seed, 0, 0, 0],
            help: String::new(),
        });
        for node in self.graph.params() {
            let value = node.literal("value").unwrap_or_default();
            self.parameters.insert(node.index, parameters.len());
            parameters.push(Parameter {
                name: node.public_name().to_owned(),
                ty: Ty::Float(value.len()),
                default: bits_of(value),
                help: described(node),
            });
        }
    }

    /// Builds a plain function for each port that a filtered picture leaves unfiltered, and returns their nodes.
    fn lower_unfiltered(&mut self, entries: &[Vec<Source>]) -> Result<BTreeSet<usize>, Overrun> {
        let ports = self.unfiltered_ports();
        let nodes = BTreeSet::from_iter(ports.iter().map(|port| port.node));
        if !nodes.is_empty() {
            self.lower_all(entries, &nodes)?;
        }
        self.plain_functions =
            ports.into_iter().filter_map(|port| Some((port, *self.functions.get(&port)?))).collect();
        Ok(nodes)
    }

    /// Builds every function after those that it calls, and returns the entries. The nodes that are `apart` become
    /// functions, whatever reads them.
    fn lower_all(&mut self, entries: &[Vec<Source>], apart: &BTreeSet<usize>) -> Result<Vec<usize>, Overrun> {
        let is_measured = plan::measured(self.graph, self.boundary, &entries.concat());
        let placements =
            plan::plan(self.graph, self.boundary, entries, &is_measured, self.has_axis_seeds, apart);
        let mut members: HashMap<Scope, Vec<usize>> = HashMap::new();
        for &node in &self.graph.order {
            if is_measured[node] && !self.distances.contains_key(&node) {
                self.distances.insert(node, self.distances_of(self.node(node)));
            }
            match &placements[node] {
                Placement::OnDemand => {}
                Placement::Inside(scope) => members.entry(*scope).or_default().push(node),
                Placement::Functions(ports) => {
                    for source in ports.iter().map(|&port| Source { node, port }) {
                        let mut members = members.remove(&Scope::Function(source)).unwrap_or_default();
                        members.push(node);
                        self.define_function(source, &members)?;
                    }
                }
            }
        }
        let functions = entries.iter().enumerate().map(|(index, targets)| {
            let scope = Scope::Entry(index);
            self.lower_function(scope, members.remove(&scope).unwrap_or_default().into_iter(), targets)
        });
        functions.collect()
    }

    fn define_function(&mut self, source: Source, members: &[usize]) -> Result<(), Overrun> {
        let plain = self.plain_functions.get(&source).copied();
        let new = match plain {
            Some(plain) => self.fading_as_a_whole(source, plain),
            None => self.lower_function(Scope::Function(source), members.iter().copied(), &[source])?,
        };
        let (earlier, module) =
            (self.earlier_functions.entry(source).or_default(), self.shared.module.borrow());
        let equal = earlier.iter().copied().find(|&known| module.functions[known] == module.functions[new]);
        drop(module);
        earlier.extend(equal.is_none().then_some(new));
        self.functions.insert(source, equal.unwrap_or(new));
        if self.footprint != Footprint::None && plain.is_none() && !self.even_fades.contains_key(&source) {
            let fade = self.lower_even_fade(source, members);
            self.even_fades.extend(fade.map(|fade| (source, fade)));
        }
        Ok(())
    }

    fn lower_function(
        &self,
        scope: Scope,
        members: impl Iterator<Item = usize>,
        results: &[Source],
    ) -> Result<usize, Overrun> {
        let (builder, first) = (Builder::new(&self.shared), results[0]);
        let context = match scope {
            Scope::Entry(_) => self.root_context(&builder, results),
            Scope::Function(_) => self.declare_context(&builder),
        };
        let mut body = Body { lowerer: self, builder: &builder, context, lowered: HashMap::new() };
        let root = self.root.filter(|_| matches!(scope, Scope::Entry(_)));
        for node in members.filter(|&node| root.is_none() || node != first.node) {
            body.lower_node(node);
            if self.shared.size.get() > limits::INSTRUCTIONS {
                let message = format!("past the limit of {} instructions in one graph", limits::INSTRUCTIONS);
                return Err(Overrun { node: Some(node), message });
            }
        }
        let values: Vec<Expr> = match root {
            Some(root) => root.part.lower(&body.lowering(first.node)),
            None if matches!(scope, Scope::Function(_)) => vec![body.pull(first).packed()],
            None => results.iter().map(|&result| body.pull(result)).collect(),
        };

        let node = self.node(first.node);
        let (name, comment) = match scope {
            Scope::Entry(_) => {
                let names = results.iter().map(|result| self.node(result.node).public_name());
                (names.collect::<Vec<_>>().join(", "), String::new())
            }
            Scope::Function(_) => {
                (port_name(node, first.port), format!("The {} node {:?}.", node.descriptor.kind, node.name))
            }
        };
        let mut nodes = Vec::from_iter(body.lowered.into_keys());
        nodes.sort_unstable();
        Ok(builder.finish(&name, comment, &values, nodes))
    }

    fn declare_context<'b>(&self, builder: &'b Builder) -> Context<'b> {
        let (loops, is_sphere) =
            (self.graph.settings.loop_seconds.is_some(), self.graph.space == Space::Sphere);
        let context = Context::declare(builder, self.has_periods, loops, is_sphere);
        let axis_seed = self.has_axis_seeds.then(|| AxisSeed::declare(builder));
        let bake = self.has_bakes.then(|| BakeContext::declare(builder));
        let widths = Ty::Float(self.graph.space.dimensions());
        let footprint = (self.footprint != Footprint::None).then(|| builder.argument("footprint", widths));
        Context { axis_seed, bake, footprint, ..context }
    }

    /// The wire of a resampled field.
    fn resampled<'b>(&self, source: Source) -> Wire<'b> {
        let distances = self.distances.get(&source.node).copied().unwrap_or([Distance::ZERO; 2]);
        let fade = self.even_fades.get(&source).copied();
        Wire::Resampled { function: self.functions[&source], distances, fade }
    }

    /// The value of a port that has become a function.
    fn call<'b>(&self, source: Source, context: Context<'b>) -> Expr<'b> {
        let (node, builder) = (self.node(source.node), context.position.builder);
        let result = builder.call(self.functions[&source], &context.arguments());
        result.unpacked(node.outgoing[source.port].ty.components())
    }
}

/// The function being built.
struct Body<'b> {
    lowerer: &'b Lowerer<'b>,
    builder: &'b Builder,
    context: Context<'b>,
    lowered: HashMap<usize, Vec<Expr<'b>>>,
}

impl<'b> Body<'b> {
    /// A node's output at this function's own context.
    fn pull(&mut self, source: Source) -> Expr<'b> {
        let node = self.lowerer.node(source.node);
        if !self.lowered.contains_key(&source.node) {
            if !is_leaf(node) || self.lowerer.plain_functions.contains_key(&source) {
                self.builder.node.set(Some(source.node));
                return self.lowerer.call(source, self.context).named(&port_name(node, source.port));
            }
            self.lower_node(source.node);
        }
        self.lowered[&source.node][source.port]
    }

    /// A node with the values on its wires.
    fn lowering(&mut self, index: usize) -> Lowering<'b> {
        let node = self.lowerer.node(index);
        let mut wires = vec![None; node.inputs.len()];
        let places_cells = self.lowerer.has_axis_seeds && node.places_cells();
        let context = if places_cells { self.context.without_axis_seed() } else { self.context };
        for (slot, source) in self.lowerer.sources_of(node) {
            wires[slot] = Some(match node.descriptor.fields[slot].wiring {
                Wiring::Resampled => self.lowerer.resampled(source),
                _ if places_cells && node.incoming[slot].varies_with_position => {
                    Wire::Pulled(self.lowerer.call(source, context))
                }
                _ => Wire::Pulled(self.pull(source)),
            });
        }
        self.builder.node.set(Some(index));
        self.lowerer.lowering(self.builder, context, node, wires)
    }

    fn lower_node(&mut self, index: usize) {
        let node = self.lowerer.node(index);
        let lowering = self.lowering(index);
        let outputs = match self.context.footprint {
            Some(footprint) => self.lowerer.filtered(&lowering, footprint),
            None => (node.descriptor.lower)(&lowering),
        };
        for (port, output) in outputs.iter().enumerate() {
            output.without_note().named(&port_name(node, port));
        }
        self.lowered.insert(index, outputs);
    }
}

fn port_name(node: &CheckedNode, port: usize) -> String {
    if port == 0 { node.name.clone() } else { format!("{} {}", node.name, node.port(port).name) }
}

/// A Param's group and help, on one line.
fn described(param: &CheckedNode) -> String {
    let parts = ["group", "help"].map(|field| Vec::from_iter(param.text(field).split_whitespace()).join(" "));
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(": ")
}
