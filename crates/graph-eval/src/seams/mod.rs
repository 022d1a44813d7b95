//! Whether a value tiles and loops: by proof, or else by measuring its edges.

mod ruler;

use self::ruler::Ruler;
use crate::check::{Seam, Source};
use crate::space::{Raster, Space};
use crate::{Error, Graph, Problem};

const TIME_AXIS: usize = 3;
/// Between coarser pixels, a busy picture changes as much everywhere as at its seam.
const COARSEST_RESOLUTION: u32 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Repetition {
    Tiling,
    Looping,
}

#[derive(Clone, Copy, Debug)]
pub enum Verdict {
    /// The settings do not ask for it.
    Off,
    /// For all values of the Params.
    Proved,
    /// With the Params as they are. `seam` stands in the way of a proof.
    Measured { seam: Seam, jump: Jump },
}

#[derive(Clone, Copy, Debug)]
pub struct Jump {
    /// The mean change from the last pixel or frame to the first.
    pub size: f32,
    /// Whether that stands out from the changes inside the picture.
    pub shows: bool,
}

impl Repetition {
    pub const ALL: [Self; 2] = [Self::Tiling, Self::Looping];

    pub fn verb(self) -> &'static str {
        if self == Self::Tiling { "tile" } else { "loop" }
    }
}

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
        if !self.asks_for(repetition) {
            return Ok(Verdict::Off);
        }
        let unproved: Vec<(usize, Seam)> = self.unproved_axes(source, repetition).collect();
        if unproved.is_empty() {
            return Ok(Verdict::Proved);
        }
        let raster = Raster { resolution: raster.resolution.max(COARSEST_RESOLUTION), ..raster };
        let [width, height, depth] = raster.period(self.space());
        let ruler = Ruler {
            program: self.compile_source(source, raster)?,
            periods: [width, height, depth, self.document().settings().loop_seconds.unwrap_or(0.0)],
            pixel: raster.pixel(self.space()),
            is_solid: self.space() != Space::Flat,
        };
        let jumps = unproved.into_iter().map(|(axis, seam)| (seam, ruler.jump(axis)));
        let worst = jumps.max_by(|(_, a), (_, b)| a.shows.cmp(&b.shows).then(a.size.total_cmp(&b.size)));
        Ok(worst.map_or(Verdict::Proved, |(seam, jump)| Verdict::Measured { seam, jump }))
    }

    fn unproved_axes(&self, source: Source, repetition: Repetition) -> impl Iterator<Item = (usize, Seam)> {
        let seams = self.checked().signal(source).map(|signal| signal.seams).unwrap_or_default();
        let axes = match repetition {
            Repetition::Tiling => 0..self.space().dimensions(),
            Repetition::Looping => TIME_AXIS..TIME_AXIS + 1,
        };
        axes.filter_map(move |axis| {
            Some((axis, if axis == TIME_AXIS { seams.looping? } else { seams.along(axis)? }))
        })
    }

    /// One for each of [`Repetition::ALL`].
    pub fn verdicts(&self, source: Source, raster: Raster) -> Result<[Verdict; 2], Error> {
        let [tiling, looping] = Repetition::ALL.map(|repetition| self.verdict(source, repetition, raster));
        Ok([tiling?, looping?])
    }

    /// One for each seam that shows in an output. They have no lines and columns yet.
    pub(crate) fn seam_problems(&self, output: Source, verdicts: [Verdict; 2]) -> Vec<Problem> {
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
