//! From a checked graph to the IR and to programs, with each refusal placed in the text.

use std::sync::Arc;

use super::Graph;
use super::bakes::{BakeCompiler, PassBakes};
use crate::bake::{Stop, Supply, too_large};
use crate::cpu::Tape;
use crate::ir::{Cost, Module, Overrun};
use crate::lower::{Footprint, Numbers, Request, lower};
use crate::node_api::{Bakes, Source};
use crate::passes::{Pass, Planner};
use crate::program::PassProgram;
use crate::space::Raster;
use crate::{Error, Problem, Program, ProgramSet};

pub(crate) struct Lowered {
    pub(crate) module: Module,
    /// Of each of the module's functions.
    pub(crate) costs: Vec<Cost>,
    /// By the places that the module reads them at.
    pub(crate) bakes: PassBakes,
}

impl Lowered {
    /// Of the first entry.
    pub(crate) fn cost(&self) -> Cost {
        self.costs[self.module.entries[0]]
    }
}

impl Graph {
    /// Compiles an output for the CPU, at the graph's own size.
    pub fn compile(&self, output: &str) -> Result<Program, Error> {
        self.compile_for_size(output, self.size())
    }

    /// Compiles an output as if the graph had another size. That sets its pixel, and where a tiling graph repeats.
    pub fn compile_for_size(&self, output: &str, size: [u32; 2]) -> Result<Program, Error> {
        self.compile_source(self.output(output)?, size)
    }

    /// Compiles several outputs together, as [`compile_for_size`](Self::compile_for_size) does one.
    pub fn compile_set(&self, outputs: &[&str], size: [u32; 2]) -> Result<ProgramSet, Error> {
        let (outputs, raster) = (self.outputs_named(outputs)?, Raster::from(size));
        raster.check()?;
        let passes = self.passes(&outputs, raster, |pass| self.compile_pass(&pass.results, raster));
        Ok(ProgramSet {
            passes: passes
                .map(|(pass, program)| Ok((program?, pass.places)))
                .collect::<Result<_, Error>>()?,
            types: outputs.iter().map(|&output| self.type_of(output)).collect(),
            size,
        })
    }

    /// The passes that give the targets, each with what `compile` makes of it. See [`Planner::compile`].
    pub(crate) fn passes<T>(
        &self,
        targets: &[Source],
        raster: Raster,
        compile: impl FnMut(&Pass) -> Result<T, Error>,
    ) -> impl Iterator<Item = (Pass, Result<T, Error>)> {
        Planner { graph: &self.checked, keys: self.keys(), raster }.compile(targets, compile)
    }

    pub(crate) fn compile_pass(&self, results: &[Source], raster: Raster) -> Result<PassProgram, Error> {
        self.pass_program(&self.lower(&[results], raster, Numbers::Folded)?, results, raster, true)
    }

    /// A module with an entry for each list of results. It refuses those that depend on a problem or are past a limit.
    pub(crate) fn lower(
        &self,
        entries: &[&[Source]],
        raster: Raster,
        numbers: Numbers,
    ) -> Result<Lowered, Error> {
        let footprint = self.footprint.map_or(Footprint::None, Footprint::Fixed);
        let request = Request { estimates: self.estimates, footprint, ..Request::new(raster, numbers) };
        self.lower_sound(entries, request, false)
    }

    /// As [`lower`](Self::lower). With `as_textures`, each bake is a texture of an export.
    pub(super) fn lower_sound(
        &self,
        entries: &[&[Source]],
        request: Request,
        as_textures: bool,
    ) -> Result<Lowered, Error> {
        request.raster.check()?;
        self.checked.require(&self.document, entries.concat().iter().map(|target| target.node))?;
        let needs_measuring = request.footprint != Footprint::None && request.measurements.is_none();
        let measured = needs_measuring
            .then(|| self.measure_for_filtering(&entries.concat(), request.raster))
            .transpose()?;
        let request = Request { measurements: measured.as_ref().or(request.measurements), ..request };
        BakeCompiler::new(self, request.raster).lower(entries, request, as_textures)
    }

    /// One run of `lower`, for a request that knows of these bakes.
    pub(super) fn lower_as(
        &self,
        entries: &[&[Source]],
        request: Request,
        bakes: PassBakes,
    ) -> Result<Lowered, Error> {
        let refused = |overrun| self.refusal(entries[0][0].node, overrun);
        let mut module = lower(&self.checked, entries, request).map_err(refused)?;
        if let Bakes::Textures(by_port) = request.bakes {
            module.textures = self.describe_textures(&bakes, by_port);
        }
        module
            .validate()
            .map_err(|fault| Error::Request(format!("this is a fault in Noiseloom: {fault}")))?;
        Ok(Lowered { costs: module.costs().map_err(refused)?, module, bakes })
    }

    /// What gives a module's tape or shader the pixels that it reads, if it reads any.
    pub(crate) fn supply(&self, lowered: &Lowered) -> Option<Arc<Supply>> {
        let bakes: Vec<_> = lowered.bakes.iter().map(|(_, bake)| Arc::clone(bake)).collect();
        (!bakes.is_empty()).then(|| Arc::new(Supply::new(bakes, &self.cache)))
    }

    #[cfg(feature = "files")]
    pub(crate) fn retainer(&self) -> Arc<crate::bake::Retainer> {
        self.cache.retainer()
    }

    pub(crate) fn error_of(&self, stop: Stop) -> Error {
        match stop {
            Stop::Cancelled => Error::Cancelled,
            Stop::TooLarge { node } => self.refusal(node, Overrun { node: None, message: too_large() }),
        }
    }

    /// A limit that was passed, as a problem of its node or else of the target.
    pub(crate) fn refusal(&self, target: usize, overrun: Overrun) -> Error {
        let node = &self.document.nodes()[self.checked.owner(overrun.node.unwrap_or(target))];
        Problem::new(node.name_span.clone(), overrun.message).in_node(&node.name).into_error(self.text())
    }

    pub(super) fn pass_program(
        &self,
        lowered: &Lowered,
        results: &[Source],
        raster: Raster,
        optimise: bool,
    ) -> Result<PassProgram, Error> {
        let space = self.checked.space_of(results[0]);
        let tape = Tape::new(&lowered.module, space.dimensions(), optimise);
        Ok(PassProgram {
            tape: tape.map_err(|overrun| self.refusal(results[0].node, overrun))?,
            types: results.iter().map(|&result| self.type_of(result)).collect(),
            size: raster.size,
            space,
            cost: lowered.cost(),
            supply: self.supply(lowered),
        })
    }
}

#[doc(hidden)]
impl Graph {
    /// Compiles any output of any node.
    pub fn compile_source(&self, source: Source, raster: impl Into<Raster>) -> Result<Program, Error> {
        self.compile_pass(&[source], raster.into()).map(Program)
    }

    /// The same graph, whose programs give what an exported shader does: optional filters do without their bakes.
    pub fn as_exported(&self) -> Self {
        Self { estimates: true, ..self.clone() }
    }

    /// The same graph, whose programs give what an exported `_Filtered` function does for this footprint.
    pub fn filtered(&self, footprint: f32) -> Self {
        Self { footprint: Some(footprint), ..self.clone() }
    }

    /// The reference that optimisations are tested against.
    pub fn compile_unoptimised(&self, source: Source, size: [u32; 2]) -> Result<Program, Error> {
        let lowered = self.lower(&[&[source]], size.into(), Numbers::Uploaded)?;
        self.pass_program(&lowered, &[source], size.into(), false).map(Program)
    }
}
