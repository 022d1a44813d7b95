//! Samples a graph's ports for `filtering`.

use super::Graph;
use crate::filtering::{Places, Samples, measure, varying_ports};
use crate::ir::Overrun;
use crate::lower::{Measurements, Request};
use crate::node_api::Source;
use crate::space::Raster;
use crate::{Error, limits};

impl Graph {
    /// With the current seed and Params.
    pub(super) fn measure_for_filtering(
        &self,
        targets: &[Source],
        raster: Raster,
    ) -> Result<Measurements, Error> {
        let targets = Vec::from_iter(targets.iter().map(|&target| self.checked.origin(target)));
        let ports = varying_ports(&self.checked, &targets);
        if let Some(port) = ports.get(limits::FILTERED_PORTS) {
            let message =
                format!("past the limit of {} varying values in a filtered picture", limits::FILTERED_PORTS);
            return Err(self.refusal(port.node, Overrun { node: None, message }));
        }
        measure(&self.checked, &targets, raster, |request, places| self.sample_ports(&ports, request, places))
    }

    fn sample_ports(&self, ports: &[Source], request: Request, places: Places) -> Samples {
        let passes = self.passes(ports, request.raster, |pass| {
            let lowered = self.lower_sound(&[&pass.results], request, false)?;
            self.pass_program(&lowered, &pass.results, request.raster, true)
        });
        let mut samples = Samples::new();
        for (pass, program) in passes {
            let values = program.map(|program| {
                let [xs, ys, zs] = places(program.space);
                let mut values = program.buffers(xs.len());
                let mut buffers = Vec::from_iter(values.iter_mut().map(Vec::as_mut_slice));
                program.sample_batch(&[&xs, &ys, &zs], 0.0, &mut buffers);
                values
            });
            match values {
                Ok(values) => samples.extend(pass.results.into_iter().zip(values.into_iter().map(Ok))),
                Err(error) => _ = samples.insert(pass.results[0], Err(error)),
            }
        }
        samples
    }
}
