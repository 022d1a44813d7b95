//! Checked nodes to the IR.

mod distance;
mod plan;
mod root;

use std::collections::HashMap;

use self::plan::{Placement, Scope, is_leaf};
use crate::check::Checked;
use crate::ir::{Builder, Expr, Module, Overrun, Parameter, SharedModule, Ty, bits_of};
use crate::limits;
use crate::node_api::{CheckedNode, Context, Distance, Lowering, Source, Wire, Wiring};
use crate::space::{Raster, Space};

/// What becomes of the numbers in a graph.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Numbers {
    /// All are constants, for the CPU.
    Folded,
    /// Params and the seed are a shader's parameters, and the rest constants.
    Exported,
    /// All are read from a buffer, so that the code depends on wiring and choices alone.
    Uploaded,
}

/// A module with an entry for each list of targets, which gives them as its results.
///
/// The targets must depend on no problem, and those of one entry must be able to share a pass.
pub(crate) fn lower(
    graph: &Checked,
    entries: &[&[Source]],
    raster: Raster,
    numbers: Numbers,
) -> Result<Module, Overrun> {
    let needed = graph.nodes.iter().zip(graph.upstream(entries.concat().iter().map(|target| target.node)));
    let makes_period = needed
        .filter_map(|(node, is_needed)| node.as_ref().filter(|_| is_needed))
        .any(|node| node.descriptor.makes_period);
    let mut lowerer = Lowerer {
        graph,
        has_periods: makes_period || graph.settings.tile,
        raster,
        numbers,
        shared: SharedModule::new(numbers == Numbers::Uploaded),
        functions: HashMap::new(),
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
    Ok(Module { entries: lowerer.lower_all(&origins)?, ..lowerer.shared.module.take() })
}

struct Lowerer<'g> {
    graph: &'g Checked,
    /// Whether contexts carry a period of space.
    has_periods: bool,
    raster: Raster,
    numbers: Numbers,
    shared: SharedModule,
    functions: HashMap<Source, usize>,
    /// The nearest and the farthest, for each node whose slope is taken.
    distances: HashMap<usize, [Distance; 2]>,
    /// From a Param's node to its place among the module's parameters.
    parameters: HashMap<usize, usize>,
}

impl<'g> Lowerer<'g> {
    fn node(&self, index: usize) -> &'g CheckedNode {
        self.graph.nodes[index].as_ref().expect("an unknown kind is a problem, and was refused")
    }

    fn declare_parameters(&mut self) {
        let parameters = &mut self.shared.module.borrow_mut().parameters;
        parameters.push(Parameter {
            name: "seed".to_owned(),
            ty: Ty::Uint,
            default: [self.graph.settings.seed, 0, 0, 0],
        });
        for node in self.graph.params() {
            let value = node.literal("value").unwrap_or_default();
            self.parameters.insert(node.index, parameters.len());
            parameters.push(Parameter {
                name: node.public_name().to_owned(),
                ty: Ty::Float(value.len()),
                default: bits_of(value),
            });
        }
    }

    /// Builds every function after those that it calls, and returns the entries.
    fn lower_all(&mut self, entries: &[Vec<Source>]) -> Result<Vec<usize>, Overrun> {
        let is_measured = plan::measured(self.graph, &entries.concat());
        let placements = plan::plan(self.graph, entries, &is_measured);
        let mut members: HashMap<Scope, Vec<usize>> = HashMap::new();
        for &node in &self.graph.order {
            if is_measured[node] {
                self.distances.insert(node, self.distances_of(self.node(node)));
            }
            match &placements[node] {
                Placement::OnDemand => {}
                Placement::Inside(scope) => members.entry(*scope).or_default().push(node),
                Placement::Functions(ports) => {
                    for source in ports.iter().map(|&port| Source { node, port }) {
                        let scope = Scope::Function(source);
                        let members = members.remove(&scope).unwrap_or_default().into_iter().chain([node]);
                        self.functions.insert(source, self.lower_function(scope, members, &[source])?);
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

    fn lower_function(
        &self,
        scope: Scope,
        members: impl Iterator<Item = usize>,
        results: &[Source],
    ) -> Result<usize, Overrun> {
        let (builder, first) = (Builder::new(&self.shared), results[0]);
        let context = match scope {
            Scope::Entry(_) => self.root_context(&builder, first),
            Scope::Function(_) => self.declare_context(&builder),
        };
        let mut body = Body { lowerer: self, builder: &builder, context, lowered: HashMap::new() };
        for node in members {
            body.lower_node(node);
            if self.shared.size.get() > limits::INSTRUCTIONS {
                let message = format!("past the limit of {} instructions in one graph", limits::INSTRUCTIONS);
                return Err(Overrun { node: Some(node), message });
            }
        }
        let values: Vec<Expr> = results.iter().map(|&result| body.pull(result)).collect();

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
        Ok(builder.finish(&name, comment, &values, body.lowered.into_keys().collect()))
    }

    fn declare_context<'b>(&self, builder: &'b Builder) -> Context<'b> {
        let (loops, is_sphere) =
            (self.graph.settings.loop_seconds.is_some(), self.graph.space == Space::Sphere);
        Context::declare(builder, self.has_periods, loops, is_sphere)
    }

    /// The wire of a resampled field.
    fn resampled<'b>(&self, source: Source) -> Wire<'b> {
        let distances = self.distances.get(&source.node).copied().unwrap_or([Distance::ZERO; 2]);
        Wire::Resampled { function: self.functions[&source], distances }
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
            if !is_leaf(node) {
                self.builder.node.set(Some(source.node));
                let call = self.builder.call(self.lowerer.functions[&source], &self.context.arguments());
                return call.named(&port_name(node, source.port));
            }
            self.lower_node(source.node);
        }
        self.lowered[&source.node][source.port]
    }

    fn lower_node(&mut self, index: usize) {
        let node = self.lowerer.node(index);
        let mut wires = vec![None; node.inputs.len()];
        for (slot, source) in self.lowerer.graph.sources_of(node) {
            wires[slot] = Some(match node.descriptor.fields[slot].wiring {
                Wiring::Resampled => self.lowerer.resampled(source),
                _ => Wire::Pulled(self.pull(source)),
            });
        }
        self.builder.node.set(Some(index));
        let parameter = self.lowerer.parameters.get(&index).copied();
        let lowering = Lowering { builder: self.builder, context: self.context, node, wires, parameter };
        let outputs = (node.descriptor.lower)(&lowering);
        for (port, output) in outputs.iter().enumerate() {
            output.named(&port_name(node, port));
        }
        self.lowered.insert(index, outputs);
    }
}

fn port_name(node: &CheckedNode, port: usize) -> String {
    if port == 0 { node.name.clone() } else { format!("{} {}", node.name, node.port(port).name) }
}
