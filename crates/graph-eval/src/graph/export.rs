//! Picks the outputs that an export holds, and hands them to `shader`.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::Graph;
use super::compile::Lowered;
use crate::ir::Cost;
use crate::lower::{Footprint, Numbers, Request};
use crate::material::is_named_as_directx;
use crate::node_api::{Green, Source};
use crate::passes::Pass;
use crate::shader::{Embedded, Export, Options, OutputFacts, Target, Texture};
use crate::space::{Raster, image_size};
use crate::subgraph::{Destination, embedded_name, relocate};
use crate::{Error, Type, cpu};

/// A sample that costs more than this takes milliseconds of a frame in which it fills the screen.
const HEAVY: Cost = Cost { node_evaluations: 1000, loop_iterations: 1000 };

/// An export, with what its author should know of it.
pub struct Exported<'g> {
    /// The source file.
    pub text: String,
    /// What it is for.
    pub target: Target,
    /// Of each function that can be called, but for a Rust module.
    pub costs: Vec<(String, Cost)>,
    /// If a function is too heavy for a frame, the node that costs most.
    pub heaviest_node: Option<&'g str>,
    /// The nodes that it only estimates, though a render bakes them.
    pub estimated_nodes: Vec<&'g str>,
    /// What the shader calls each of its textures.
    pub texture_names: Vec<String>,
    pub(crate) graph: &'g Graph,
    lowered: Lowered,
}

impl Exported<'_> {
    /// Bakes what its functions are handed.
    pub fn textures(&self) -> Result<Vec<Texture>, Error> {
        if self.target.takes_textures() { self.graph.bake_textures(&self.lowered) } else { Ok(Vec::new()) }
    }
}

impl Graph {
    /// The graph as the text of one source file.
    ///
    /// It holds every output, or those of [`Options::outputs`], except that a Shadertoy holds only the one that it shows.
    /// A shader that reads an image or a filter needs the [`export_textures`](Self::export_textures) too.
    pub fn export(&self, target: Target, options: &Options) -> Result<String, Error> {
        Ok(self.export_for(self.size().into(), target, options)?.text)
    }

    /// As [`export_textures`](Self::export_textures), for an export of only the [`Options::outputs`].
    pub fn export_textures_with(&self, options: &Options) -> Result<Vec<Texture>, Error> {
        let request = Request::new(self.size().into(), Numbers::Exported);
        self.bake_textures(&self.lower_for_shader(&self.chosen_outputs(options)?, request)?)
    }

    /// With the depth of a volume, which settings do not hold.
    #[doc(hidden)]
    pub fn export_for(
        &self,
        raster: Raster,
        target: Target,
        options: &Options,
    ) -> Result<Exported<'_>, Error> {
        let has_own_depth = raster.period(self.space()) != Raster::from(self.size()).period(self.space());
        if target == Target::Rust && self.document().settings().tile && has_own_depth {
            let reason =
                "a Rust module tiles along z after the image's shorter side, so the depth must equal that";
            return Err(Error::Request(reason.to_owned()));
        }
        let mut outputs = self.chosen_outputs(options)?;
        let shown = match (target, &options.output) {
            (Target::Shadertoy | Target::Html, Some(name)) => {
                let named = self.output(name)?;
                outputs.iter().position(|&output| output == named).unwrap_or_default()
            }
            _ => 0,
        };
        if target == Target::Shadertoy {
            outputs = vec![outputs[shown]];
        }
        self.check_cpu_limits(&outputs, raster, target != Target::Rust)?;

        let mut options = options.clone();
        options.all = target.is_material() || (options.all && target.is_library());
        options.filtered = target == Target::Html || (options.filtered && target != Target::Rust);
        self.export_outputs(&outputs, shown, raster, target, &options).or_else(|error| match target {
            // A page whose filtered functions are past a limit does without them.
            Target::Html => {
                self.export_outputs(&outputs, shown, raster, target, &Options { filtered: false, ..options })
            }
            _ => Err(error),
        })
    }

    /// In file order, each once.
    fn chosen_outputs(&self, options: &Options) -> Result<Vec<Source>, Error> {
        let (mut outputs, named) =
            (self.all_outputs()?, IndexSet::<Source>::from_iter(self.outputs_named(&options.outputs)?));
        outputs.retain(|output| named.is_empty() || named.contains(output));
        Ok(outputs)
    }

    fn export_outputs(
        &self,
        outputs: &[Source],
        shown: usize,
        raster: Raster,
        target: Target,
        options: &Options,
    ) -> Result<Exported<'_>, Error> {
        let footprint = if options.filtered { Footprint::Argument } else { Footprint::None };
        let request =
            Request { footprint, adds_joint_entry: options.all, ..Request::new(raster, Numbers::Exported) };
        let lowered = match target {
            Target::Rust => self.lower(&outputs.chunks(1).collect::<Vec<_>>(), raster, Numbers::Exported)?,
            _ => self.lower_for_shader(outputs, request)?,
        };
        let size = image_size(raster.size, self.space());
        let export = Export {
            graph: &self.checked,
            module: &lowered.module,
            outputs: outputs.iter().map(|&output| self.output_facts(output, raster, target)).collect(),
            span: size.map(|side| side as f32 / size[0].min(size[1]) as f32),
            target,
            options,
            shown,
        };
        export.check_limits().map_err(|overrun| match overrun.node {
            Some(node) => self.refusal(node, overrun),
            None => Error::Request(overrun.message),
        })?;
        let text = export.text(|| self.embedded(), || self.bake_textures(&lowered))?;

        let is_shader = target != Target::Rust;
        let costs = lowered.module.entries.iter().map(|&entry| lowered.costs[entry]);
        Ok(Exported {
            text,
            target,
            costs: export.function_names().into_iter().zip(costs).filter(|_| is_shader).collect(),
            heaviest_node: self.heaviest_node(&lowered, outputs.len()).filter(|_| is_shader),
            estimated_nodes: if is_shader { self.estimated_nodes(&lowered) } else { Vec::new() },
            texture_names: export.texture_names(),
            graph: self,
            lowered,
        })
    }

    fn output_facts(&self, output: Source, raster: Raster, target: Target) -> OutputFacts {
        let (ty, name) =
            (self.type_of(output), self.checked.nodes[output.node].as_ref().map(|node| node.public_name()));
        let green = self.checked.signal(output).and_then(|signal| signal.normal_map);
        let is_opaque =
            || self.as_exported().compile_source(output, raster).is_ok_and(|program| program.is_opaque());
        OutputFacts {
            ty,
            is_given: self.document.nodes()[output.node].field("value").is_some(),
            is_opaque: target.is_material() && ty == Type::Color && is_opaque(),
            is_directx_normal: green
                .map_or(name.is_some_and(is_named_as_directx), |green| green == Green::Down),
        }
    }

    /// The first entries are the plain function of each output.
    fn heaviest_node(&self, Lowered { module, costs, .. }: &Lowered, outputs: usize) -> Option<&str> {
        let is_heavy = |cost: Cost| {
            cost.node_evaluations > HEAVY.node_evaluations || cost.loop_iterations > HEAVY.loop_iterations
        };
        module.entries[..outputs].iter().find(|&&entry| is_heavy(costs[entry]))?;
        let work = |(node, cost): (usize, Cost)| (cost.node_evaluations + cost.loop_iterations, node);
        let (_, node) = module.costs_by_node(costs).into_iter().map(work).max()?;
        Some(&self.document.nodes()[self.checked.owner(node)].name)
    }

    fn estimated_nodes(&self, lowered: &Lowered) -> Vec<&str> {
        let nodes = lowered.module.functions.iter().flat_map(|function| &function.nodes);
        let optional = nodes.filter_map(|&node| self.checked.nodes[node].as_ref()).filter(|node| {
            node.can_be_baked() && node.descriptor.filter.is_some_and(|filter| filter.is_optional)
        });
        let owners = BTreeSet::from_iter(optional.map(|node| self.checked.owner(node.index)));
        owners.into_iter().map(|node| self.document.nodes()[node].name.as_str()).collect()
    }

    /// Its text with no file named in it, and the pictures that stand in for its images.
    fn embedded(&self) -> Result<Embedded, Error> {
        let (mut document, mut pictures) = (self.document.clone(), Vec::new());
        relocate(
            &mut document,
            &self.place,
            &mut Destination::Embedded(&mut pictures),
            &mut self.files.clone(),
            0,
        )?;
        let pictures =
            pictures.into_iter().enumerate().map(|(index, picture)| (embedded_name(index), picture));
        Ok(Embedded { text: document.text().to_owned(), pictures: pictures.collect() })
    }

    /// No tape is made of an export, and it has the same limits.
    fn check_cpu_limits(&self, outputs: &[Source], raster: Raster, estimates: bool) -> Result<(), Error> {
        self.checked.require(&self.document, outputs.iter().map(|output| output.node))?;
        let mut passes = self.passes(outputs, raster, |Pass { results, .. }| {
            let request = Request { estimates, ..Request::new(raster, Numbers::Exported) };
            let module = self.lower_sound(&[results], request, false)?.module;
            let dimensions = self.checked.space_of(results[0]).dimensions();
            cpu::check_limits(&module, dimensions).map_err(|overrun| self.refusal(results[0].node, overrun))
        });
        passes.try_for_each(|(_, outcome)| outcome)
    }
}
