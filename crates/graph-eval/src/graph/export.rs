//! Picks the outputs that an export holds, and hands them to `shader`.

use super::Graph;
use crate::lower::{Numbers, Request};
use crate::node_api::Source;
use crate::passes::Pass;
use crate::shader::{Embedded, Export, Options, Target};
use crate::space::Raster;
use crate::subgraph::{Destination, embedded_name, relocate};
use crate::{Error, cpu};

impl Graph {
    /// The graph as the text of one source file.
    ///
    /// It holds every output, except that a Shadertoy holds only the one that it shows. A shader that reads an
    /// image or a filter needs the [`export_textures`](Self::export_textures) too.
    pub fn export(&self, target: Target, options: &Options) -> Result<String, Error> {
        self.export_for(self.size().into(), target, options)
    }

    /// With the depth of a volume, which settings do not hold.
    #[doc(hidden)]
    pub fn export_for(&self, raster: Raster, target: Target, options: &Options) -> Result<String, Error> {
        let has_own_depth = raster.period(self.space()) != Raster::from(self.size()).period(self.space());
        if target == Target::Rust && self.document().settings().tile && has_own_depth {
            let reason =
                "a Rust module tiles along z after the image's shorter side, so the depth must equal that";
            return Err(Error::Request(reason.to_owned()));
        }
        let mut outputs = self.all_outputs()?;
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
        let lowered = match target {
            Target::Rust => self.lower(&outputs.chunks(1).collect::<Vec<_>>(), raster, Numbers::Exported)?,
            _ => self.lower_for_shader(&outputs, raster)?,
        };
        let export = Export {
            graph: &self.checked,
            module: &lowered.module,
            types: outputs.iter().map(|&output| self.type_of(output)).collect(),
            target,
            options,
            shown,
        };
        export.check_limits().map_err(|overrun| match overrun.node {
            Some(node) => self.refusal(node, overrun),
            None => Error::Request(overrun.message),
        })?;
        export.text(|| self.embedded(), || self.bake_textures(&lowered))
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
