//! Whether a graph's values tile and loop: by proof, or else by measuring their edges.

use std::collections::{BTreeSet, HashMap};

use super::Graph;
use crate::error::locate;
use crate::node_api::{Seam, Source};
use crate::seams::{Jump, Repetition, Ruler, TIME_AXIS, Verdict};
use crate::space::{Raster, Space};
use crate::{Error, Problem};

/// Between coarser pixels, a busy picture changes as much everywhere as at its seam.
const COARSEST_RESOLUTION: u32 = 1024;
/// A loop is measured over some hundred frames, each of which may have to be baked.
const MOVING_BAKE_RESOLUTION: u32 = 128;

#[doc(hidden)]
impl Graph {
    /// A sphere has no edges to tile at.
    pub fn asks_for(&self, repetition: Repetition) -> bool {
        let settings = self.document().settings();
        match repetition {
            Repetition::Tiling => settings.tile && self.space() != Space::Sphere,
            Repetition::Looping => settings.loop_seconds.is_some(),
        }
    }

    /// What stands in the way of a proof, whether or not the settings ask for one.
    pub fn unproved(&self, source: Source, repetition: Repetition) -> Option<Seam> {
        self.unproved_axes(source, repetition).next().map(|(_, seam)| seam)
    }

    /// This samples the graph where there is no proof.
    pub fn verdict(&self, source: Source, repetition: Repetition, raster: Raster) -> Result<Verdict, Error> {
        Ok(self.measure(&[source], [repetition], raster)?[0][0])
    }

    /// For each output, one for each of [`Repetition::ALL`].
    pub fn verdicts(&self, outputs: &[Source], raster: Raster) -> Vec<Result<[Verdict; 2], Error>> {
        self.examine(outputs, raster, |pass| self.measure(&pass.results, Repetition::ALL, raster))
    }

    /// The verdicts on each result of a pass. It is compiled only if one of them has no proof.
    fn measure<const N: usize>(
        &self,
        results: &[Source],
        repetitions: [Repetition; N],
        raster: Raster,
    ) -> Result<Vec<[Verdict; N]>, Error> {
        let unproved = |result, repetition| {
            self.unproved_axes(result, repetition).filter(move |_| self.asks_for(repetition))
        };
        let cases =
            results.iter().flat_map(|&result| repetitions.map(|repetition| unproved(result, repetition)));
        let axes: BTreeSet<usize> = cases.flatten().map(|(axis, _)| axis).collect();
        let ruler = axes.last().map(|&axis| self.ruler(results, raster, axis == TIME_AXIS)).transpose()?;
        let jumps: HashMap<usize, Vec<Jump>> =
            ruler.iter().flat_map(|ruler| axes.iter().map(|&axis| (axis, ruler.jumps(axis)))).collect();

        let verdict = |index: usize, repetition| {
            let jumps = unproved(results[index], repetition).map(|(axis, seam)| (seam, jumps[&axis][index]));
            match jumps.max_by(|(_, a), (_, b)| a.shows.cmp(&b.shows).then(a.size.total_cmp(&b.size))) {
                Some((seam, jump)) => Verdict::Measured { seam, jump },
                None if self.asks_for(repetition) => Verdict::Proved,
                None => Verdict::Off,
            }
        };
        Ok((0..results.len()).map(|index| repetitions.map(|repetition| verdict(index, repetition))).collect())
    }

    fn ruler(&self, results: &[Source], raster: Raster, measures_time: bool) -> Result<Ruler, Error> {
        let raster = match measures_time && self.checked.reads_bakes(results) {
            true => Raster { resolution: MOVING_BAKE_RESOLUTION, is_draft: true, ..raster },
            false => Raster { resolution: raster.resolution.max(COARSEST_RESOLUTION), ..raster },
        };
        let [width, height, depth] = raster.period(self.space());
        Ok(Ruler {
            program: self.compile_pass(results, raster)?,
            periods: [width, height, depth, self.document().settings().loop_seconds.unwrap_or(0.0)],
            pixel: raster.pixel(self.space()),
            is_solid: self.space() != Space::Flat,
        })
    }

    fn unproved_axes(&self, source: Source, repetition: Repetition) -> impl Iterator<Item = (usize, Seam)> {
        let seams = self.checked().signal(source).map(|signal| signal.seams).unwrap_or_default();
        let axes = match repetition {
            Repetition::Tiling => 0..self.space().dimensions(),
            Repetition::Looping => TIME_AXIS..TIME_AXIS + 1,
        };
        axes.filter_map(move |axis| {
            Some((axis, if axis == TIME_AXIS { seams.looping? } else { seams.doubt(axis)? }))
        })
    }

    /// Its problems, with only these outputs measured for seams.
    pub fn problems_with_seams_of(&self, outputs: &[Source]) -> Vec<Problem> {
        let sound: Vec<Source> =
            outputs.iter().copied().filter(|output| self.checked.is_sound(output.node)).collect();
        let verdicts = sound.iter().zip(self.verdicts(&sound, self.size().into()));
        self.problems_given(verdicts.filter_map(|(&output, verdicts)| Some((output, verdicts.ok()?))))
    }

    /// Its problems, with the seams among these [`verdicts`](Self::verdicts) on its outputs.
    pub fn problems_given(&self, verdicts: impl Iterator<Item = (Source, [Verdict; 2])>) -> Vec<Problem> {
        let mut problems = self.checked.problems.clone();
        problems.extend(verdicts.flat_map(|(output, verdicts)| self.seam_problems(output, verdicts)));
        locate(&mut problems, self.text());
        problems
    }

    /// One for each seam that shows in an output. They have no lines and columns yet.
    fn seam_problems(&self, output: Source, verdicts: [Verdict; 2]) -> Vec<Problem> {
        let (checked, mut problems) = (self.checked(), Vec::new());
        let Some(output) = &checked.nodes[output.node] else { return problems };
        for (repetition, verdict) in Repetition::ALL.into_iter().zip(verdicts) {
            let Verdict::Measured { seam, jump: Jump { size, shows: true } } = verdict else { continue };
            let inner = checked.nodes[seam.node].as_ref().filter(|node| node.owner.is_some());
            let inside = inner.map(|inner| format!(" (at its node {:?})", inner.name)).unwrap_or_default();
            let message = format!(
                "output {:?} does not {}, because {}{inside}; its seam measures {size:.3}",
                output.public_name(),
                repetition.verb(),
                seam.reason,
            );
            let node = &self.document().nodes()[checked.owner(seam.node)];
            let problem = Problem::new(node.name_span.clone(), message).in_node(&node.name);
            problems.push(Problem { blocks_nothing: true, ..problem });
        }
        problems
    }
}
