//! From a checked graph to the IR and to programs, with each refusal placed in the text.

use super::Graph;
use crate::ir::{Cost, Module, Overrun};
use crate::lower::{Numbers, lower};
use crate::node_api::Source;
use crate::space::Raster;
use crate::{Error, Problem, Program, cpu};

pub(crate) struct Lowered {
    pub(crate) module: Module,
    /// One per target.
    pub(crate) costs: Vec<Cost>,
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

    pub(crate) fn lower(
        &self,
        targets: &[Source],
        raster: Raster,
        numbers: Numbers,
    ) -> Result<Lowered, Error> {
        raster.check()?;
        self.checked.require(&self.document, targets.iter().map(|target| target.node))?;
        let refused = |overrun| self.refusal(targets[0].node, overrun);
        let module = lower(&self.checked, targets, raster, numbers).map_err(refused)?;
        module
            .validate()
            .map_err(|fault| Error::Request(format!("this is a fault in Noiseloom: {fault}")))?;
        let costs = module.costs().map_err(refused)?;
        // No tape is made of an export, and it has the same limits.
        for (entry, &target) in targets.iter().enumerate().filter(|_| numbers == Numbers::Exported) {
            cpu::check_limits(&module, entry, self.checked.space_of(target).dimensions())
                .map_err(|overrun| self.refusal(target.node, overrun))?;
        }
        Ok(Lowered { module, costs })
    }

    /// A limit that was passed, as a problem of its node or else of the target.
    pub(crate) fn refusal(&self, target: usize, overrun: Overrun) -> Error {
        let node = &self.document.nodes()[self.checked.owner(overrun.node.unwrap_or(target))];
        Problem::new(node.name_span.clone(), overrun.message).in_node(&node.name).into_error(self.text())
    }

    fn program(&self, source: Source, raster: Raster, optimise: bool) -> Result<Program, Error> {
        let lowered =
            self.lower(&[source], raster, if optimise { Numbers::Folded } else { Numbers::Uploaded })?;
        Program::new(
            &lowered.module,
            lowered.costs[0],
            self.type_of(source),
            raster.size,
            self.checked.space_of(source),
            optimise,
        )
        .map_err(|overrun| self.refusal(source.node, overrun))
    }
}

#[doc(hidden)]
impl Graph {
    /// Compiles any output of any node.
    pub fn compile_source(&self, source: Source, raster: impl Into<Raster>) -> Result<Program, Error> {
        self.program(source, raster.into(), true)
    }

    /// The reference that optimisations are tested against.
    pub fn compile_unoptimised(&self, source: Source, size: [u32; 2]) -> Result<Program, Error> {
        self.program(source, size.into(), false)
    }
}
